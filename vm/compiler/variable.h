/* The resolver's results for variables, functions and classes.
 *
 * A variable is stored in a register of its function. A closure copies that register when it is
 * created, so a captured variable that may change afterwards is stored in a Box.
 *
 * By default, a variable's register is the one that receives its initializer, and a declared
 * function is created at its source position. A variable or function that may be referenced before
 * that point is eager: it is initialized on entry to its scope. */
#pragma once

#include "vm/compiler/compilation.h"

typedef uint16_t Register;
typedef struct FunctionInfo FunctionInfo;

struct Variable {
    Name *name;
    FunctionInfo *owner;
    struct ScopeInfo *scope;
    FunctionInfo *function; /* the function that the variable is initialized to, if known */
    union {
        Variable *initial_parameter; /* for a body var, the parameter that has its initial value */
        /* If `is_external`: the caller's var or eval object that holds it, or NULL for a global. */
        Variable *outer_storage;
        const ModuleEntry *import; /* if `is_namespace` */
    };
    const Node *constant;       /* the NODE_VALUE initializer of a const, or NULL */
    uint32_t initialized_epoch; /* `scope->epoch` once the resolver has visited the initializer */
    DeclarationKind kind;
    uint8_t assignment_bit; /* the variable's bit in an AssignmentMask */
    bool is_external : 1;   /* a global, or a var that sloppy direct eval declares in its caller */
    bool is_linked : 1;     /* imported or exported: the module receives its Box as an argument */
    bool is_namespace : 1;  /* declared by `import * as` */
    bool is_parameter : 1, is_used : 1, is_assigned : 1;
    bool is_eager : 1, has_dead_zone : 1;
    bool is_captured : 1, may_change_after_capture : 1;
    bool is_self_referenced : 1;          /* referenced from inside `function` */
    bool is_initialized_before_calls : 1; /* initialized before its scope calls any user code */
    bool may_be_object : 1;
    /* The remaining fields are set during code generation. */
    Register home_register; /* initially REGISTER_CALLEE, for a function's own name */
    uint16_t capture_index;
    uint32_t box_index;              /* if `is_linked`; set by the resolver */
    const FunctionInfo *captured_by; /* the function to which `capture_index` applies */
};

typedef struct ScopeInfo {
    uint32_t epoch; /* incremented for each clause of a switch */
    uint32_t loop_depth;
    uint32_t depth; /* the number of enclosing scopes, including this one */
    bool may_have_called_user_code;
    bool is_in_loop_update; /* true while resolving the update expression of the scope's for loop */
} ScopeInfo;

typedef struct VariableList {
    Variable *variable;
    struct VariableList *next;
} VariableList;

typedef struct NodeList {
    Node *node;
    struct NodeList *next;
} NodeList;

/* How a function uses its arguments object, in increasing order of cost. */
typedef enum {
    ARGUMENTS_UNUSED,
    ARGUMENTS_LENGTH_ONLY,
    ARGUMENTS_READ_ONLY,
    ARGUMENTS_ESCAPE
} ArgumentsUse;

enum { CONTEXT_VARIABLE_COUNT = 5 };

/* The state that a function shares with its nested arrow functions, including the hidden variables.
 * `receiver` is never NULL; the other variables may be. */
typedef struct {
    FunctionInfo *function;
    union {
        struct {
            Variable *receiver, *new_target, *callee, *home_object;
            /* Replaces the initialization check of `receiver` if that is boxed. */
            Variable *has_called_super;
        };
        Variable *variables[CONTEXT_VARIABLE_COUNT];
    };
    Variable *arguments;
    ArgumentsUse arguments_use;
    bool binds_arguments;   /* false for a script, and for eval code, whose caller binds the name */
    NodeList *length_reads; /* the `arguments.length` expressions */
    const ClassNode *class; /* the class of a constructor or field initializer */
    ScopeInfo scope;
} FunctionContext;

struct FunctionInfo {
    FunctionNode *node;
    FunctionContext *context;
    FunctionInfo *child;    /* the directly nested function that is being resolved */
    VariableList *captures; /* for a declaration, the parent's variables that it captures */
    FunctionInfo *next_eager;
    Value name; /* a string, or zero if the name is absent or computed */
    uint32_t id, depth;
    uint32_t this_property_count;
    bool is_eager, has_await, has_mapped_arguments;
    bool is_being_generated;
};

/* Returns false for an arrow function and for direct eval code, which use an outer context. */
ALWAYS_INLINE bool function_owns_context(const FunctionInfo *function) {
    return function->context->function == function;
}

/* The instance side or static side of a class. An object with private methods stores the method
 * table `methods` under the key `brand`. Both are NULL if the side has no private methods. */
typedef struct {
    Variable *home_object, *brand, *methods;
} ClassSide;

typedef struct ClassInfo {
    ClassSide sides[2]; /* indexed by `is_static` */
} ClassInfo;

/* Annotates the tree of `script`, and rewrites it so that:
 *   every constant primitive is a NODE_VALUE, except a name used as a property key;
 *   `next` of a NODE_BINARY that is the left operand of another points to that parent;
 *   the body of a class's field initializer is a list of NODE_PROPERTY. A computed key is replaced
 *   by a hidden identifier, which is also the `value` of the member in the class. */
void resolve_script(Compilation *compilation, FunctionNode *script);

/* Returns whether the resolver has visited the initializer of `variable`. */
ALWAYS_INLINE bool variable_is_initialized(const Variable *variable) {
    return variable->initialized_epoch == variable->scope->epoch;
}

ALWAYS_INLINE bool variable_is_boxed(const Variable *variable) {
    return variable->is_captured && variable->may_change_after_capture;
}

ALWAYS_INLINE bool variable_is_lexical(const Variable *variable) {
    return variable->kind == DECLARE_LET || variable->kind == DECLARE_CONST;
}

/* The union of the `assignment_bit` of each variable that a node may assign. Variables can share a
 * bit. */
typedef uint8_t AssignmentMask;

ALWAYS_INLINE AssignmentMask node_get_assignments(const Node *node) {
    return (AssignmentMask)(node->flags / NODE_FIRST_ASSIGNMENT_FLAG);
}

/* Returns whether the kind of `node` guarantees a primitive value. */
ALWAYS_INLINE bool node_is_primitive(const Node *node) {
    return node->kind == NODE_VALUE || node->kind == NODE_UNARY || node->kind == NODE_UPDATE ||
           node->kind == NODE_BINARY || node->kind == NODE_TEMPLATE;
}

ALWAYS_INLINE bool operator_is_logical(Operator op) {
    return op == OPERATOR_AND || op == OPERATOR_OR || op == OPERATOR_NULLISH;
}

/* Returns whether `node` is an anonymous function or class, which is named after its assignment
 * target. */
ALWAYS_INLINE bool node_is_anonymous(const Node *node) {
    return (node->kind == NODE_FUNCTION && !node->function->name) ||
           (node->kind == NODE_CLASS && !node->class->name);
}

/* Returns the prefix of the function name for a property of `kind`: "get ", "set " or "". */
ALWAYS_INLINE StringView property_get_name_prefix(PropertyKind kind) {
    return kind == PROPERTY_GETTER   ? STRING_VIEW("get ")
           : kind == PROPERTY_SETTER ? STRING_VIEW("set ")
                                     : STRING_VIEW("");
}

ALWAYS_INLINE bool property_is_method(const Node *property) {
    return property->property_kind >= PROPERTY_METHOD && property->property_kind <= PROPERTY_SETTER;
}

/* Returns the assignment target of `element`, a pattern element or a parameter. */
ALWAYS_INLINE const Node *element_get_target(const Node *element) {
    return element->kind == NODE_DEFAULT ? element->assign.target
           : element->kind == NODE_REST  ? element->operand
                                         : element;
}

ALWAYS_INLINE bool node_is_property(const Node *node) {
    return node->kind == NODE_MEMBER || node->kind == NODE_INDEX ||
           node->kind == NODE_PRIVATE_MEMBER;
}
