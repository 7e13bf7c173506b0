/* Declarations and redeclaration errors, private names, and reserved word checks.
 *
 * A name's declarations in the open scopes form a linked list from `name->declaration` outwards, so
 * there is no per-scope symbol table. Of two open scopes in one function, the inner has the greater
 * `start`. */
#include "vm/compiler/syntax/parsing.h"

Scope *parser_open_scope(Parser *parser, ScopeKind kind, uint32_t start) {
    Scope *scope = parser->free_scopes;
    if (scope)
        parser->free_scopes = scope->parent;
    else
        scope = SCRATCH_NEW(parser->scratch, Scope);
    scope->kind = kind;
    scope->start = start;
    scope_enter(&parser->scope, scope);
    return scope;
}

static void add_pending_node(Parser *parser, PendingNode **list, Node *node) {
    PendingNode *pending = SCRATCH_NEW(parser->scratch, PendingNode);
    *pending = (PendingNode){*list, node};
    *list = pending;
}

/* Creates a declaration of `name` in `scope`, and inserts it into the name's list at `link`. */
static Declaration *add_declaration(Parser *parser, Scope *scope, Declaration **link, Name *name,
                                    DeclarationKind kind) {
    Declaration *declaration = SCRATCH_NEW(parser->scratch, Declaration);
    declaration->name = name;
    declaration->scope = scope;
    declaration->kind = kind;
    declaration->shadowed = *link;
    *link = declaration;
    *(scope->declarations ? &scope->last_declaration->next : &scope->declarations) = declaration;
    scope->last_declaration = declaration;
    return declaration;
}

/* The parser never looks up a scope object, so the declaration is not linked to its name. */
void parser_declare_scope_object(Parser *parser, Scope *scope, DeclarationKind kind) {
    Name *name = &parser->lexer.parse->scope_object;
    add_declaration(parser, scope, &(Declaration *){name->declaration}, name, kind);
}

void parser_declare_eval_object(Parser *parser, Scope *scope) {
    if (scope->kind == SCOPE_SCRIPT || scope->has_eval_object)
        return;
    scope->has_eval_object = true;
    parser_declare_scope_object(parser, scope, DECLARE_EVAL_OBJECT);
}

static bool is_in_scope(const Declaration *declaration, const Scope *scope) {
    return declaration && declaration->scope == scope;
}

static bool is_lexical(const Declaration *declaration) {
    return declaration->kind >= DECLARE_BLOCK_FUNCTION;
}

static bool is_in_block(const Parser *parser, const Declaration *declaration) {
    return declaration && declaration->scope->start > parser->context->var_scope->start;
}

[[noreturn]] static void fail_redeclaration(Parser *parser, const Name *name, uint32_t offset) {
    parser_fail_with_name(parser, offset, "'%s' has already been declared", name);
}

static Declaration *declare_var(Parser *parser, Name *name, uint32_t offset, DeclarationKind kind) {
    Scope *scope = parser->context->var_scope;
    Declaration **link = &name->declaration;
    for (; is_in_block(parser, *link); link = &(*link)->shadowed)
        if (is_lexical(*link))
            fail_redeclaration(parser, name, offset);
    if (!is_in_scope(*link, scope))
        return add_declaration(parser, scope, link, name, kind);
    if (is_lexical(*link))
        fail_redeclaration(parser, name, offset);
    if (kind == DECLARE_FUNCTION)
        (*link)->kind = kind;
    return *link;
}

/* Returns whether a lexical declaration of `name` in the innermost scope would be a
 * redeclaration. */
static bool has_lexical_conflict(const Parser *parser, const Name *name) {
    const Scope *scope = parser->scope;
    const Declaration *other = name->declaration;
    if (is_in_scope(other, scope))
        return true;
    bool follows_parameters = scope->kind == SCOPE_BODY ||
                              (scope->kind == SCOPE_BLOCK && scope->parent->kind == SCOPE_CATCH);
    if (follows_parameters && is_in_scope(other, scope->parent))
        return true;
    /* Check for a var that was hoisted out of `scope`. */
    while (is_in_block(parser, other))
        other = other->shadowed;
    return is_in_scope(other, parser->context->var_scope) && other->offset >= scope->start;
}

Declaration *parser_declare_name(Parser *parser, Name *name, uint32_t offset,
                                 DeclarationKind kind) {
    Declaration *declaration = name->declaration;
    if (kind == DECLARE_VAR || kind == DECLARE_FUNCTION) {
        declaration = declare_var(parser, name, offset, kind);
    } else if (kind == DECLARE_PARAMETER) {
        /* Whether a duplicate parameter is allowed is known only after the body's directives. */
        if (!is_in_scope(declaration, parser->scope))
            declaration = add_declaration(parser, parser->scope, &name->declaration, name, kind);
        else if (!parser->context->repeated_parameter_offset)
            parser->context->repeated_parameter_offset = offset;
        declaration->is_parameter = true;
    } else {
        if (has_lexical_conflict(parser, name))
            fail_redeclaration(parser, name, offset);
        declaration = add_declaration(parser, parser->scope, &name->declaration, name, kind);
    }
    declaration->offset = offset;
    return declaration;
}

void parser_declare_function(Parser *parser, Node *node, uint32_t name_offset) {
    FunctionNode *function = node->function;
    Scope *scope = parser->scope;
    Declaration *declaration = function->name->declaration;
    if (scope == parser->context->var_scope && parser->context->function->kind != FUNCTION_MODULE) {
        declaration = parser_declare_name(parser, function->name, name_offset, DECLARE_FUNCTION);
    } else {
        /* Annex B: in sloppy code, an ordinary function in a block may be redeclared, and also
         * declares a var. */
        bool is_legacy =
            !parser->context->is_strict && !function->is_async && !function->is_generator;
        if (!is_legacy || !is_in_scope(declaration, scope) ||
            declaration->kind != DECLARE_BLOCK_FUNCTION || declaration->is_generator_or_async)
            declaration =
                parser_declare_name(parser, function->name, name_offset, DECLARE_BLOCK_FUNCTION);
        declaration->is_generator_or_async = !is_legacy;
        if (is_legacy)
            add_pending_node(parser, &parser->context->block_functions, node);
    }
    function->declaration = declaration;
    *(scope->hoisted ? &scope->last_hoisted->next_hoisted : &scope->hoisted) = function;
    scope->last_hoisted = function;
}

/* Removes the pending block functions inside `scope` whose var would conflict with one of its
 * lexical declarations. */
static void filter_block_functions(Parser *parser, const Scope *scope) {
    PendingNode **link = &parser->context->block_functions;
    while (*link && (*link)->node->offset >= scope->start) {
        const FunctionNode *function = (*link)->node->function;
        const Declaration *other = function->name->declaration;
        if (is_in_scope(other, scope) && other != function->declaration && is_lexical(other))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

static void declare_block_function_vars(Parser *parser) {
    ParserContext *context = parser->context;
    const FunctionNode *owner = context->function;
    for (PendingNode *pending = context->block_functions; pending; pending = pending->next) {
        FunctionNode *function = pending->node->function;
        Name *name = function->name;
        Declaration *var = name->declaration;
        const Declaration *outer = is_in_scope(var, owner->body_scope) ? var->shadowed : var;
        if (is_in_scope(outer, owner->scope) && outer->is_parameter)
            continue;
        if (name->word == WORD_ARGUMENTS && owner->kind != FUNCTION_SCRIPT &&
            owner->kind != FUNCTION_ARROW)
            continue;
        if (!is_in_scope(var, context->var_scope)) {
            var = parser_declare_name(parser, name, function->start, DECLARE_VAR);
            var->is_block_function_var = true;
        }
        function->annex_b_var = var;
    }
    context->block_functions = NULL;
}

[[noreturn]] static void fail_undeclared_private_name(Parser *parser, const Node *use) {
    parser_fail_with_name(parser, use->offset, "'%s' is not declared in an enclosing class",
                          use->identifier.name);
}

/* Private name uses that `scope` does not declare stay pending for the enclosing classes. */
static void filter_private_uses(Parser *parser, const Scope *scope) {
    PendingNode **link = &parser->private_uses;
    while (*link && (*link)->node->offset >= scope->start) {
        if ((*link)->node->identifier.name->declaration)
            *link = (*link)->next;
        else if (parser->class_body_depth == 1)
            fail_undeclared_private_name(parser, (*link)->node);
        else
            link = &(*link)->next;
    }
}

Scope *parser_close_scope(Parser *parser) {
    Scope *scope = parser->scope;
    if (scope->kind == SCOPE_PRIVATE)
        filter_private_uses(parser, scope);
    else if (scope->declarations)
        filter_block_functions(parser, scope);
    if (scope == parser->context->var_scope)
        declare_block_function_vars(parser);
    scope_leave(&parser->scope, scope);
    if (scope->declarations || scope->kind < SCOPE_BLOCK)
        return scope;
    scope->parent = parser->free_scopes;
    parser->free_scopes = scope;
    return NULL;
}

void parser_declare_private_name(Parser *parser, const Node *member) {
    static const DeclarationKind kinds[] = {
        [PROPERTY_METHOD] = DECLARE_PRIVATE_METHOD,
        [PROPERTY_GETTER] = DECLARE_PRIVATE_GETTER,
        [PROPERTY_SETTER] = DECLARE_PRIVATE_SETTER,
        [PROPERTY_FIELD] = DECLARE_PRIVATE_FIELD,
    };
    const Node *key = member->property.key;
    DeclarationKind kind = kinds[member->property_kind];
    bool is_static = member->flags & NODE_IS_STATIC;
    Declaration *other = key->identifier.name->declaration;
    if (is_in_scope(other, parser->scope) && other->is_static == is_static &&
        ((kind == DECLARE_PRIVATE_GETTER && other->kind == DECLARE_PRIVATE_SETTER) ||
         (kind == DECLARE_PRIVATE_SETTER && other->kind == DECLARE_PRIVATE_GETTER)))
        other->kind = DECLARE_PRIVATE_ACCESSORS;
    else
        parser_declare_name(parser, key->identifier.name, key->offset, kind)->is_static = is_static;
}

Node *parse_private_name_reference(Parser *parser) {
    Node *use = parser_create_node(parser, NODE_PRIVATE_NAME);
    use->identifier.name = get_token(parser)->name;
    if (!use->identifier.name->declaration) {
        if (parser->class_body_depth == 0)
            fail_undeclared_private_name(parser, use);
        add_pending_node(parser, &parser->private_uses, use);
    }
    parser_skip_token(parser);
    return use;
}

static void check_strict_reserved_word(Parser *parser, const Name *name, uint32_t offset) {
    if (name->word >= WORD_IMPLEMENTS && name->word <= WORD_YIELD)
        parser_fail_with_name(parser, offset, "'%s' is a reserved word in strict mode", name);
}

void parser_check_identifier(Parser *parser, const Name *name, uint32_t offset) {
    if (!name->word)
        return;
    ParserContext *context = parser->context;
    const FunctionNode *function = context->function;
    if (name->word < WORD_IMPLEMENTS)
        parser_fail_with_name(parser, offset, "'%s' is a reserved word", name);
    if (context->is_strict)
        check_strict_reserved_word(parser, name, offset);
    if (name->word == WORD_YIELD && function->is_generator)
        parser_fail(parser, offset, "'yield' cannot be a name in a generator");
    if (name->word == WORD_ARGUMENTS && context->forbids_arguments)
        parser_fail(parser, offset, "'arguments' is not allowed in a class field or static block");
    if (name->word == WORD_AWAIT) {
        if (function->is_async || function->kind == FUNCTION_STATIC_BLOCK ||
            parser->lexer.is_module)
            parser_fail(parser, offset,
                        "'await' cannot be a name in a module, async function or static block");
        context->await_name_offset = offset;
    }
}

void parser_check_strict_binding(Parser *parser, const Name *name, uint32_t offset) {
    check_strict_reserved_word(parser, name, offset);
    if (name->word == WORD_EVAL || name->word == WORD_ARGUMENTS)
        parser_fail_with_name(parser, offset, "'%s' cannot be declared or assigned in strict mode",
                              name);
}
