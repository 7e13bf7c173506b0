/* The abstract syntax tree of a script, with its scopes and declarations.
 *
 * A tree that the parser returns has no early errors. References are unresolved: a pass that calls
 * scope_enter() and scope_leave() during its traversal finds the binding in `name->declaration`.
 * The parser zero-initializes the fields that later passes set.
 *
 * The tree's depth is at most about AST_MAX_NESTING, except along `left` of nested NODE_BINARY and
 * `alternate` of nested NODE_IF. Those chains are unbounded, so a pass must iterate over them
 * without recursion. */
#pragma once

#include "gc/value.h"
#include "vm/compiler/names.h"
#include "vm/module_type.h"

enum { AST_MAX_NESTING = 2000 };

typedef struct Node Node;
typedef struct Scope Scope;
typedef struct FunctionNode FunctionNode;
typedef struct ClassNode ClassNode;
typedef struct Variable Variable;

typedef enum : uint8_t {
    DECLARE_VAR,
    DECLARE_PARAMETER,
    DECLARE_FUNCTION,      /* at function or script top level; may also be a var or parameter */
    DECLARE_FUNCTION_NAME, /* the name of a function expression */
    DECLARE_CATCH,         /* an identifier catch parameter; a pattern uses DECLARE_LET */
    /* These two declare ParseState.scope_object: an object whose properties are the dynamic
     * bindings of a scope. */
    DECLARE_WITH_OBJECT,
    DECLARE_EVAL_OBJECT, /* holds the vars that direct eval adds to a function */
    DECLARE_BLOCK_FUNCTION,
    DECLARE_LET,   /* a let or a class declaration */
    DECLARE_CONST, /* a const, or the inner binding of a class name */
    DECLARE_PRIVATE_FIELD,
    DECLARE_PRIVATE_METHOD,
    DECLARE_PRIVATE_GETTER,
    DECLARE_PRIVATE_SETTER,
    DECLARE_PRIVATE_ACCESSORS, /* a getter and a setter */
} DeclarationKind;

/* There is one Declaration per name and scope, even if the source redeclares the name. */
struct Declaration {
    Name *name; /* a private name includes its # prefix */
    Scope *scope;
    Declaration *next;     /* the next in `scope`, in order of first declaration */
    Declaration *shadowed; /* `name->declaration` before `scope` was entered */
    uint32_t offset;       /* the source offset of the last redeclaration */
    DeclarationKind kind;
    bool is_parameter : 1;
    bool is_static : 1;             /* true for a static private name */
    bool is_block_function_var : 1; /* declared only as a FunctionNode.annex_b_var */
    bool is_generator_or_async : 1; /* used by the parser, for block-level functions */
    bool is_import : 1;             /* a DECLARE_CONST that a ModuleEntry imports */
    union {
        Variable *variable;               /* set by the resolver */
        const struct ModuleEntry *import; /* before that, if `is_import` */
    };
};

typedef enum : uint8_t {
    SCOPE_SCRIPT,
    SCOPE_FUNCTION_NAME,
    SCOPE_FUNCTION, /* the parameters, and the body's declarations if the parameters are simple */
    SCOPE_BODY,     /* the body's declarations if the parameters are not simple */
    SCOPE_BLOCK,    /* a block, a switch body or a for loop's header */
    SCOPE_CATCH,    /* only the catch parameter */
    SCOPE_CLASS_NAME,
    SCOPE_PRIVATE,
    SCOPE_WITH,
} ScopeKind;

struct Scope {
    Scope *parent; /* set by scope_enter */
    Declaration *declarations, *last_declaration;
    FunctionNode *hoisted, *last_hoisted; /* hoisted functions, in source order */
    struct ScopeInfo *info;               /* set by the resolver */
    uint32_t start;
    ScopeKind kind;
    bool has_eval_object;
};

/* scope_enter() points `name->declaration` at each declaration of `scope`, and scope_leave()
 * restores it. Both do nothing if `scope` is NULL. */
void scope_enter(Scope **current_scope, Scope *scope);
void scope_leave(Scope **current_scope, Scope *scope);

typedef enum : uint8_t {
    FUNCTION_SCRIPT,
    FUNCTION_MODULE,
    FUNCTION_ORDINARY,
    FUNCTION_ARROW,
    FUNCTION_METHOD, /* a method, getter or setter */
    FUNCTION_CONSTRUCTOR,
    FUNCTION_DERIVED_CONSTRUCTOR,
    FUNCTION_FIELDS, /* a synthesized field initializer: see ClassNode */
    FUNCTION_STATIC_BLOCK,
} FunctionKind;

ALWAYS_INLINE bool function_is_top_level(FunctionKind kind) {
    return kind <= FUNCTION_MODULE;
}

/* vm/library/deferred/modules.js uses the same values. */
typedef enum : uint8_t {
    ENTRY_REQUEST, /* a module specifier */
    ENTRY_IMPORT,
    ENTRY_NAMESPACE_MEMBER, /* added by the resolver: an import that is undefined if it is absent */
    ENTRY_LOCAL_EXPORT,
    ENTRY_INDIRECT_EXPORT,
    ENTRY_STAR_EXPORT,
} ModuleEntryKind;

/* One item of a module's import and export declarations. */
typedef struct ModuleEntry {
    struct ModuleEntry *next;
    Name *import_name; /* NULL for the namespace; the specifier for an ENTRY_REQUEST */
    Name *export_name;
    Declaration *declaration; /* the binding that is imported or exported, or NULL */
    uint32_t request_index;   /* counts the ENTRY_REQUESTs before the one that this refers to */
    uint32_t offset;
    ModuleEntryKind kind;
    ModuleType type; /* only for an ENTRY_REQUEST */
} ModuleEntry;

/* `name_scope` encloses `scope`, which encloses `body_scope`. `arguments` has a Declaration only if
 * the source declares it. */
struct FunctionNode {
    Name *name;        /* the identifier after `function`, or NULL */
    Scope *name_scope; /* NULL unless this is a named expression */
    Scope *scope;
    Scope *body_scope; /* NULL if the parameters are simple */
    Node *parameters;  /* a list of targets, NODE_DEFAULT and a final NODE_REST */
    Node *body;        /* a statement list; an arrow's expression body is one NODE_RETURN */
    FunctionNode *next_hoisted;
    Declaration *declaration;  /* the binding of a function declaration */
    Declaration *annex_b_var;  /* Annex B.3.3: the var assigned when the declaration is evaluated */
    struct FunctionInfo *info; /* set by the resolver */
    uint32_t start, end;       /* the source range that toString returns */
    uint32_t parameter_count;
    uint32_t length; /* the parameter count before the first default or rest */
    FunctionKind kind;
    bool is_strict, is_async, is_generator;
    bool has_simple_parameters; /* identifiers only; a sloppy function may have duplicates */
};

/* `name_scope` encloses `heritage` and `members`; `private_scope` encloses only `members`. */
struct ClassNode {
    Name *name;           /* NULL for an anonymous class */
    Scope *name_scope;    /* NULL for an anonymous class */
    Scope *private_scope; /* NULL if the class declares no private names */
    Node *heritage;       /* the `extends` expression, or NULL */
    Node *members;        /* a list of NODE_PROPERTY, without the constructor */
    /* Never NULL. A default constructor has no parameters and no body, even in a derived class. */
    FunctionNode *constructor;
    bool has_default_constructor;
    /* Synthesized methods that evaluate field initializers and call static blocks. Each is NULL if
     * the class has no such member. */
    FunctionNode *instance_fields, *static_fields;
    struct ClassInfo *info; /* set by the resolver */
    uint32_t start;
};

/* Each node kind, with the union member that it uses; a node is allocated only up to that member.
 * Lists are linked through `next`. An assignment or binding target is a NODE_IDENTIFIER or a
 * pattern. In an assignment it may also be a NODE_MEMBER, NODE_INDEX or NODE_PRIVATE_MEMBER or, in
 * sloppy code and outside a pattern, a NODE_CALL, which is evaluated and then throws a
 * ReferenceError. */
#define NODE_KINDS(X)                                                                              \
    /* Expression nodes. */                                                                        \
    X(VALUE, value) /* a compile-time constant, created by the resolver */                         \
    X(NUMBER, number)                                                                              \
    X(BIGINT, string) /* the literal's text, without separators or the suffix */                   \
    X(STRING, string)                                                                              \
    X(REGEXP, regexp)                                                                              \
    X(NULL, value)                                                                                 \
    X(TRUE, value)                                                                                 \
    X(FALSE, value)                                                                                \
    X(THIS, identifier) /* `name` is NULL for THIS, NEW_TARGET and SUPER */                        \
    X(NEW_TARGET, identifier)                                                                      \
    X(SUPER, identifier) /* the object of NODE_MEMBER or NODE_INDEX, or the callee of NODE_CALL */ \
    X(IDENTIFIER, identifier)                                                                      \
    X(PRIVATE_NAME, identifier) /* a property key, or the left operand of OPERATOR_IN */           \
    X(DYNAMIC_NAME, dynamic)    /* created by the resolver from a NODE_IDENTIFIER */               \
    X(EVAL_SCOPE, eval_scope)   /* created by the resolver: see vm/compiler/direct_eval.h */       \
    X(TEMPLATE, list)           /* expressions, each between two NODE_TEMPLATE_TEXT */             \
    X(TEMPLATE_TEXT, text)                                                                         \
    X(TAGGED_TEMPLATE, call) /* `arguments` has the format of NODE_TEMPLATE's list */              \
    X(ARRAY, list)           /* expressions, NODE_SPREAD and NODE_HOLE */                          \
    X(HOLE, next)                                                                                  \
    X(SPREAD, operand)                                                                             \
    X(OBJECT, list) /* NODE_PROPERTY and NODE_SPREAD */                                            \
    X(PROPERTY, property)                                                                          \
    X(FUNCTION, function)                                                                          \
    X(CLASS, class)                                                                                \
    X(MEMBER, member)                                                                              \
    X(INDEX, index)                                                                                \
    X(PRIVATE_MEMBER, index) /* `key` is a NODE_PRIVATE_NAME */                                    \
    X(CALL, call)                                                                                  \
    X(NEW, call)                                                                                   \
    X(OPTIONAL_CHAIN, operand) /* the extent of NODE_IS_OPTIONAL short-circuiting */               \
    X(UNARY, operand)                                                                              \
    X(UPDATE, operand) /* `op` is OPERATOR_ADD or OPERATOR_SUBTRACT */                             \
    X(BINARY, binary)                                                                              \
    X(LOGICAL, list)  /* two or more operands of OPERATOR_AND, OPERATOR_OR or OPERATOR_NULLISH */  \
    X(SEQUENCE, list) /* two or more expressions */                                                \
    X(CONDITIONAL, branch)                                                                         \
    X(ASSIGN, assign) /* `op` is OPERATOR_NONE for a simple assignment */                          \
    X(YIELD, operand) /* `operand` may be NULL */                                                  \
    X(YIELD_STAR, operand)                                                                         \
    X(AWAIT, operand)                                                                              \
    X(IMPORT_CALL, list) /* the specifier, and the options if there are any */                     \
    X(IMPORT_META, value)                                                                          \
    /* A callee that the resolver creates: the function `left`, with `this` set to `right`. */     \
    X(NAMESPACE_METHOD, binary)                                                                    \
    /* Patterns. An element is a target or a NODE_DEFAULT. */                                      \
    X(ARRAY_PATTERN, list)  /* elements, NODE_HOLE and a final NODE_REST */                        \
    X(OBJECT_PATTERN, list) /* NODE_PROPERTY with element values, and a final NODE_REST */         \
    X(DEFAULT, assign)                                                                             \
    X(REST, operand)                                                                               \
    /* Statement nodes. */                                                                         \
    X(EMPTY, next) /* an empty or debugger statement */                                            \
    X(EXPRESSION, operand)                                                                         \
    X(VAR, list) /* VAR, LET and CONST have a list of NODE_DECLARATOR */                           \
    X(LET, list) /* a class declaration is parsed as let C = class C {} */                         \
    X(CONST, list)                                                                                 \
    X(DECLARATOR, assign)             /* `value` may be NULL */                                    \
    X(FUNCTION_DECLARATION, function) /* also listed in Scope.hoisted */                           \
    X(BLOCK, block)                                                                                \
    X(IF, branch)                                                                                  \
    X(WHILE, loop)                                                                                 \
    X(DO_WHILE, loop)                                                                              \
    X(FOR, loop)                                                                                   \
    X(FOR_IN, for_each)                                                                            \
    X(FOR_OF, for_each)                                                                            \
    X(FOR_AWAIT, for_each)                                                                         \
    X(SWITCH, switch_statement)                                                                    \
    X(CASE, clause)                                                                                \
    X(WITH, with_statement)                                                                        \
    X(LABELLED, labelled)                                                                          \
    X(BREAK, jump)                                                                                 \
    X(CONTINUE, jump)                                                                              \
    X(RETURN, operand) /* `operand` may be NULL */                                                 \
    X(THROW, operand)                                                                              \
    X(TRY, try_statement)

typedef enum : uint8_t {
#define X(kind, member) NODE_##kind,
    NODE_KINDS(X)
#undef X
} NodeKind;

typedef enum : uint8_t {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_SHIFT_RIGHT_UNSIGNED,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_STRICT_EQUAL,
    OPERATOR_STRICT_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_INSTANCEOF,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NULLISH,
    /* Unary operators. */
    OPERATOR_NEGATE,
    OPERATOR_PLUS,
    OPERATOR_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_TYPEOF,
    OPERATOR_VOID,
    OPERATOR_DELETE,
} Operator;

typedef enum : uint8_t {
    PROPERTY_VALUE,
    PROPERTY_PROTOTYPE, /* __proto__: value, in an object literal */
    PROPERTY_METHOD,    /* for a method, getter or setter, `value` is a NODE_FUNCTION */
    PROPERTY_GETTER,
    PROPERTY_SETTER,
    PROPERTY_FIELD,        /* `value` may be NULL */
    PROPERTY_STATIC_BLOCK, /* `key` is NULL; `value` is a NODE_FUNCTION */
} PropertyKind;

/* The resolver's classification of a reference to an identifier, `this` or `super`. */
typedef enum : uint8_t {
    REFERENCE_INITIALIZED,         /* always evaluated after the variable is initialized */
    REFERENCE_MAYBE_UNINITIALIZED, /* may be evaluated before the variable is initialized */
    REFERENCE_INITIALIZER,         /* initializes the variable */
} ReferenceKind;

enum {
    NODE_IS_PARENTHESIZED = 1 << 0,
    NODE_IS_OPTIONAL = 1 << 1,           /* on a member, index or call that follows ?. */
    NODE_IS_PREFIX = 1 << 2,             /* on NODE_UPDATE */
    NODE_IS_COMPUTED = 1 << 3,           /* on NODE_PROPERTY */
    NODE_IS_STATIC = 1 << 4,             /* on NODE_PROPERTY */
    NODE_HAS_SPREAD = 1 << 5,            /* on NODE_ARRAY, NODE_OBJECT, NODE_CALL or NODE_NEW */
    NODE_PRECEDES_COMMA = 1 << 6,        /* on a NODE_SPREAD, which then cannot be a rest element */
    NODE_CALLS_EVAL = 1 << 7,            /* on a NODE_CALL of the name `eval` */
    NODE_IS_STRICT = NODE_IS_PREFIX,     /* with NODE_CALLS_EVAL: the call is in strict mode code */
    NODE_FIRST_ASSIGNMENT_FLAG = 1 << 8, /* this bit and higher ones hold an AssignmentMask */
};

struct Node {
    NodeKind kind;
    union {
        Operator op;
        PropertyKind property_kind;
        ReferenceKind reference;
    };
    uint16_t flags;
    /* The source offset for error messages: the operator of a binary expression or assignment, the
     * name of a member, the bracket of an index, or the callee's offset for a call; otherwise the
     * first token. */
    uint32_t offset;
    Node *next;
    union {
        Value value;
        double number;
        Name *string;
        Node *operand;
        Node *list;
        FunctionNode *function;
        ClassNode *class;
        struct {
            Name *name;
            Variable *variable; /* set by the resolver; NULL for a global */
        } identifier;
        struct {
            struct VariableList *objects; /* the scope objects to search, innermost first */
            Node *identifier;             /* the binding if none of `objects` has the name */
        } dynamic;
        struct {
            struct EvalBinding *bindings;
            bool is_strict;
        } eval_scope;
        struct {
            Name *pattern, *flags;
        } regexp;
        struct {
            Name *cooked; /* NULL if a tagged template has an invalid escape */
            Name *raw;    /* NULL unless the template is tagged */
        } text;
        struct {
            Node *key; /* a NODE_STRING, NODE_NUMBER or NODE_PRIVATE_NAME, unless computed */
            Node *value;
        } property;
        struct {
            Node *object;
            Name *name;
        } member;
        struct {
            Node *object, *key;
        } index;
        struct {
            Node *callee, *arguments;
        } call;
        struct {
            Node *left, *right;
        } binary;
        struct {
            Node *target, *value;
        } assign;
        struct {
            Node *test, *consequent, *alternate; /* `alternate` is NULL for an if without else */
        } branch;
        struct {
            Node *object;
            Scope *scope; /* declares only the DECLARE_WITH_OBJECT */
            Node *body;
        } with_statement;
        /* In the members below, `scope` is NULL if it has no declarations. */
        struct {
            Scope *scope;
            Node *body; /* a statement list */
        } block;
        struct {
            Scope *scope;
            Node *init;          /* the initializer statement, or NULL */
            Node *test, *update; /* each is an expression or NULL */
            Node *body;
        } loop;
        struct {
            Scope *scope; /* encloses `subject`, where its bindings are uninitialized */
            /* A target, or a NODE_VAR, NODE_LET or NODE_CONST with one declarator. Only the
             * declarator of a sloppy for (var name = value in ...) has an initializer. */
            Node *target;
            Node *subject, *body;
        } for_each;
        struct {
            Node *subject; /* the discriminant, evaluated outside `scope` */
            Scope *scope;
            Node *cases;
        } switch_statement;
        struct {
            Node *test; /* NULL for the default clause */
            Node *body; /* a statement list */
        } clause;
        struct {
            Name *label;
            Node *body;
        } labelled;
        struct {
            /* The loop or switch that the statement exits or continues; for a labelled break, the
             * NODE_LABELLED. */
            Node *target;
        } jump;
        struct {
            Node *block; /* a NODE_BLOCK; `handler` and `finalizer` are each a NODE_BLOCK or NULL */
            Scope *scope;    /* encloses `parameter` and `handler` */
            Node *parameter; /* a binding target, or NULL */
            Node *handler, *finalizer;
        } try_statement;
    };
};

Node *ast_create_node(Scratch *scratch, NodeKind kind, uint32_t offset);

ALWAYS_INLINE bool node_is_pattern(const Node *node) {
    return node->kind == NODE_ARRAY_PATTERN || node->kind == NODE_OBJECT_PATTERN;
}

ALWAYS_INLINE bool declaration_is_scope_object(DeclarationKind kind) {
    return kind == DECLARE_WITH_OBJECT || kind == DECLARE_EVAL_OBJECT;
}
