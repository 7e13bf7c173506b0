/* Internal interface of the parser.
 *
 * It is a single-pass recursive descent parser. Patterns and arrow function parameters are parsed
 * as expressions (a cover grammar), and converted when a later token disambiguates them. Every
 * parse function starts at its construct's first token, ends after the last, and calls longjmp on
 * an error. */
#pragma once

#include "vm/compiler/syntax/lexer.h"

typedef struct JumpTarget JumpTarget;

/* A node whose name is resolved when an enclosing scope closes. Lists are in reverse source
 * order. */
typedef struct PendingNode {
    struct PendingNode *next;
    Node *node;
} PendingNode;

/* The state of the function being parsed. */
typedef struct ParserContext {
    struct ParserContext *outer;
    FunctionNode *function;
    Scope *var_scope;
    JumpTarget *jump_targets;
    PendingNode *block_functions; /* candidates for an Annex B var */
    /* The source offsets of the last yield or await expression and of the last identifier `await`,
     * or 0. They are errors if they are inside a parameter list. */
    uint32_t suspension_offset, await_name_offset;
    uint32_t eval_offset;               /* the offset of the last sloppy direct eval, or 0 */
    uint32_t repeated_parameter_offset; /* the offset of the first duplicate, or 0 */
    bool is_strict;
    bool allows_new_target, allows_super_property, allows_super_call, forbids_arguments;
} ParserContext;

/* Sets which of `new.target`, `super` and `arguments` are allowed, as in a function of `kind`. */
ALWAYS_INLINE void parser_set_context_kind(ParserContext *context, FunctionKind kind) {
    context->allows_new_target = !function_is_top_level(kind);
    context->allows_super_property = !function_is_top_level(kind) && kind != FUNCTION_ORDINARY;
    context->allows_super_call = kind == FUNCTION_DERIVED_CONSTRUCTOR;
    context->forbids_arguments = kind == FUNCTION_FIELDS || kind == FUNCTION_STATIC_BLOCK;
}

/* A deferred error for syntax that is valid in a pattern but not in the literal that covers it. */
typedef struct {
    const char *message; /* NULL if there is no error */
    uint32_t offset;
} CoverError;

/* The parameters before a "=>", saved for the assignment expression that they must start. */
typedef struct {
    Node *placeholder; /* the expression node that represents `parameters` */
    Node *parameters;
    bool is_async;
} ArrowHead;

typedef struct {
    Lexer lexer;
    Scratch *scratch;
    ParserContext *context;
    Scope *scope;
    Scope *free_scopes;        /* a free list, linked through `parent` */
    PendingNode *private_uses; /* references to private names that are not yet declared */
    uint32_t class_body_depth;
    CoverError cover_error;
    ArrowHead arrow_head;
    uint32_t parameters_end; /* the expected end offset of the next parameter list, or 0 */
    uint32_t depth;          /* the nesting depth of the current node */
    uint32_t max_depth; /* an upper bound on the depth of the nodes parsed since the last reset */
} Parser;

typedef enum { IN_FORBIDDEN, IN_ALLOWED } InOperator;

#define parser_fail(parser, ...) lexer_fail(&(parser)->lexer, __VA_ARGS__)
#define parser_fail_with_name(parser, offset, format, name)                                        \
    lexer_fail_with_text(&(parser)->lexer, offset, format, (name)->text)

/* Reports a syntax error that names `expected` and the current token. */
[[noreturn]] COLD void parser_fail_unexpected_token(Parser *parser, const char *expected);
[[noreturn]] COLD void parser_fail_nesting_limit(Parser *parser);
[[noreturn]] COLD void parser_fail_legacy_octal(Parser *parser, uint32_t offset);

ALWAYS_INLINE const Token *get_token(const Parser *parser) {
    return &parser->lexer.token;
}

ALWAYS_INLINE bool token_has_kind(const Parser *parser, TokenKind kind) {
    return get_token(parser)->kind == kind;
}

ALWAYS_INLINE bool token_is_operator(const Parser *parser, TokenKind kind, Operator op) {
    return token_has_kind(parser, kind) && get_token(parser)->op == op;
}

/* Returns whether the current token is the contextual keyword `word`, written without escapes. */
ALWAYS_INLINE bool token_is_word(const Parser *parser, TokenKind word) {
    return token_has_kind(parser, TOKEN_NAME) && get_token(parser)->name->word == word &&
           !get_token(parser)->has_escape;
}

ALWAYS_INLINE void parser_skip_token(Parser *parser) {
    lexer_scan_next_token(&parser->lexer);
}

ALWAYS_INLINE bool parser_skip_token_if(Parser *parser, bool condition) {
    if (condition)
        parser_skip_token(parser);
    return condition;
}

ALWAYS_INLINE bool parser_accept_token(Parser *parser, TokenKind kind) {
    return parser_skip_token_if(parser, token_has_kind(parser, kind));
}

ALWAYS_INLINE bool parser_accept_star(Parser *parser) {
    return parser_skip_token_if(parser, token_is_operator(parser, TOKEN_BINARY, OPERATOR_MULTIPLY));
}

ALWAYS_INLINE bool parser_accept_equals(Parser *parser) {
    return parser_skip_token_if(parser, token_is_operator(parser, TOKEN_ASSIGN, OPERATOR_NONE));
}

ALWAYS_INLINE void parser_expect_token(Parser *parser, TokenKind kind, const char *expected) {
    if (!parser_accept_token(parser, kind))
        parser_fail_unexpected_token(parser, expected);
}

/* Returns whether the current token is a semicolon or triggers automatic semicolon insertion. */
ALWAYS_INLINE bool token_is_statement_end(const Parser *parser) {
    return token_has_kind(parser, TOKEN_SEMICOLON) || token_has_kind(parser, TOKEN_CLOSE_BRACE) ||
           token_has_kind(parser, TOKEN_END) || get_token(parser)->follows_newline;
}

ALWAYS_INLINE void parser_expect_semicolon(Parser *parser) {
    if (!parser_accept_token(parser, TOKEN_SEMICOLON) && !token_is_statement_end(parser))
        parser_fail_unexpected_token(parser, "';'");
}

/* Creates a node of `kind` at the current token's offset. */
ALWAYS_INLINE Node *parser_create_node(Parser *parser, NodeKind kind) {
    return ast_create_node(parser->scratch, kind, get_token(parser)->start);
}

/* Creates a node of `kind` at the current token's offset, and consumes the token. */
ALWAYS_INLINE Node *parser_consume_as_node(Parser *parser, NodeKind kind) {
    Node *node = parser_create_node(parser, kind);
    parser_skip_token(parser);
    return node;
}

ALWAYS_INLINE bool node_is_unparenthesized(const Node *node, NodeKind kind) {
    return node->kind == kind && !(node->flags & NODE_IS_PARENTHESIZED);
}

/* Appends `node` to a list. `*tail` is the address of the list's terminating NULL pointer. */
ALWAYS_INLINE Node *list_append(Node ***tail, Node *node) {
    **tail = node;
    *tail = &node->next;
    return node;
}

ALWAYS_INLINE void nesting_enter(Parser *parser) {
    if (++parser->depth > parser->max_depth &&
        (parser->max_depth = parser->depth) > AST_MAX_NESTING)
        parser_fail_nesting_limit(parser);
}

ALWAYS_INLINE void nesting_leave(Parser *parser) {
    parser->depth--;
}

/* Defined in parse_scopes.c. */

Scope *parser_open_scope(Parser *parser, ScopeKind kind, uint32_t start);

/* Closes the innermost scope and returns it, or NULL if it is empty and can be omitted. */
Scope *parser_close_scope(Parser *parser);

/* Declares `name` in the scope that `kind` selects, and reports an error on a redeclaration. */
Declaration *parser_declare_name(Parser *parser, Name *name, uint32_t offset, DeclarationKind kind);
void parser_declare_function(Parser *parser, Node *declaration, uint32_t name_offset);
void parser_declare_scope_object(Parser *parser, Scope *scope, DeclarationKind kind);

/* Records that `scope`, a var scope, has a sloppy direct eval, which may add vars to it. */
void parser_declare_eval_object(Parser *parser, Scope *scope);
void parser_declare_private_name(Parser *parser, const Node *member);
Node *parse_private_name_reference(Parser *parser);

/* Reports an error unless `name` is a valid identifier in the current context. */
void parser_check_identifier(Parser *parser, const Name *name, uint32_t offset);

/* Reports an error if `name` cannot be bound or assigned in strict mode. */
void parser_check_strict_binding(Parser *parser, const Name *name, uint32_t offset);

/* Defined in parse_patterns.c. */

/* Validates `node` as the target of a simple assignment, for-in or for-of, and converts a literal
 * to a pattern. */
void parser_convert_target(Parser *parser, Node *node);
void parser_check_simple_target(Parser *parser, const Node *node, bool allows_call);

/* Converts the expressions in `list` to pattern elements or parameters. */
void parser_convert_elements(Parser *parser, Node *list);
void parser_declare_pattern(Parser *parser, const Node *pattern, DeclarationKind kind);
Node *parse_binding(Parser *parser, DeclarationKind kind);

/* Defined in parse_expressions.c. */

Node *parse_expression(Parser *parser, InOperator in_operator);

/* Parses the rest of a comma expression whose first operand is `first`. */
Node *parse_sequence(Parser *parser, Node *first, InOperator in_operator);
Node *parse_assignment(Parser *parser, InOperator in_operator);

/* If the result is a literal, it may still be converted to a pattern, so `parser->cover_error`
 * stays pending. */
Node *parse_assignment_or_pattern(Parser *parser, InOperator in_operator);

/* Clears `parser->cover_error` and returns its previous value. */
CoverError parser_begin_cover(Parser *parser);

/* Reports a pending cover error unless `became_pattern`, and restores `parser->cover_error` to
 * `outer`. */
void parser_end_cover(Parser *parser, CoverError outer, bool became_pattern);

/* Parses a LeftHandSideExpression: member accesses, calls and `new`. */
Node *parse_left_hand_side(Parser *parser);

/* Defined in parse_primaries.c. */

Node *parse_primary_expression(Parser *parser);
Node *parse_identifier(Parser *parser);
Node *parse_template(Parser *parser, bool is_tagged);

/* Parses expressions and spreads up to `closing_token`, and sets NODE_HAS_SPREAD on `owner` if
 * there is a spread. `parser->cover_error` stays pending. */
Node *parse_elements(Parser *parser, Node *owner, TokenKind closing_token);

/* Parses a member of an object literal or class, after any `static`. A method or accessor is parsed
 * completely, and one named "constructor" gets `constructor_kind`. Any other member is parsed to
 * the end of its key, and is a PROPERTY_VALUE. */
Node *parse_member(Parser *parser, FunctionKind constructor_kind);
bool member_is_named(const Node *member, TokenKind word);

/* Consumes `word` (`static`, `async`, `get` or `set`) and returns true, unless it is absent or is
 * the member's name. */
bool parser_accept_modifier(Parser *parser, TokenKind word);

/* Defined in parse_functions.c. */

FunctionNode *parser_create_function(Parser *parser, FunctionKind kind, uint32_t start);
Node *parser_create_function_node(Parser *parser, FunctionKind kind, uint32_t start);
void parser_enter_function(Parser *parser, ParserContext *context, FunctionNode *function);
void parser_leave_function(Parser *parser);
bool parser_is_at_async_function(Parser *parser);

/* Parses a NODE_FUNCTION or NODE_FUNCTION_DECLARATION, starting at its `async` or `function`
 * keyword. */
Node *parse_function(Parser *parser, NodeKind kind);

/* Parses the function of `export default`, which declares `default_name` if it has no name. */
Node *parse_default_function(Parser *parser, Name *default_name);
void parse_parameters_and_body(Parser *parser, FunctionNode *function);
Node *parse_arrow(Parser *parser, ArrowHead head, uint32_t start, InOperator in_operator);

/* Parses the directives and statements of the current function, up to `closing_token`. */
void parse_body(Parser *parser, TokenKind closing_token);

/* Defined in parse_classes.c. */

Node *parse_class_expression(Parser *parser);
Node *parse_class_declaration(Parser *parser);

/* Defined in parse_modules.c. */

void parse_module_body(Parser *parser);

/* Parses `import(...)` or `import.meta`. */
Node *parse_import_expression(Parser *parser);

/* Defined in parse_statements.c. */

Node *parse_statement_or_declaration(Parser *parser);
