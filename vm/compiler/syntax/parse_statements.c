/* Parses statements, and resolves the targets of break and continue. */
#include "vm/compiler/syntax/parsing.h"

/* An enclosing loop, switch or labelled statement. */
struct JumpTarget {
    JumpTarget *outer;
    Node *node;
    Node *loop;          /* the target of a continue statement, or NULL */
    uint32_t body_start; /* the source offset of a labelled statement's body */
};

/* The syntactic context of a statement, which determines the declarations that are allowed. */
typedef enum {
    STATEMENT_IN_LIST, /* allows any declaration */
    /* Allows an ordinary function in sloppy code; the label is in a statement list. */
    STATEMENT_AFTER_LABEL,
    STATEMENT_AS_BODY, /* allows no declaration */
} StatementContext;

static Node *parse_statement(Parser *parser, StatementContext statement_context);

Node *parse_statement_or_declaration(Parser *parser) {
    return parse_statement(parser, STATEMENT_IN_LIST);
}

static Node *parse_condition(Parser *parser) {
    parser_expect_token(parser, TOKEN_OPEN_PARENTHESIS, "'('");
    Node *condition = parse_expression(parser, IN_ALLOWED);
    parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    return condition;
}

static void open_block_scope(Parser *parser) {
    parser_open_scope(parser, SCOPE_BLOCK, get_token(parser)->start);
}

static Node *parse_block(Parser *parser) {
    Node *block = parser_create_node(parser, NODE_BLOCK), **tail = &block->block.body;
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "'{'");
    open_block_scope(parser);
    while (!parser_accept_token(parser, TOKEN_CLOSE_BRACE))
        list_append(&tail, parse_statement(parser, STATEMENT_IN_LIST));
    block->block.scope = parser_close_scope(parser);
    return block;
}

/* In sloppy code, `let` is an identifier unless the next token can start a binding. */
static bool is_at_let_declaration(Parser *parser, StatementContext statement_context) {
    if (!token_is_word(parser, WORD_LET))
        return false;
    Token next = lexer_peek_token(&parser->lexer);
    if (next.kind == TOKEN_OPEN_BRACKET)
        return true;
    return (next.kind == TOKEN_NAME || next.kind == TOKEN_OPEN_BRACE) &&
           (statement_context == STATEMENT_IN_LIST || !next.follows_newline);
}

/* Parses a declaration list, starting at its var, let or const keyword. */
static Node *parse_declarators(Parser *parser, InOperator in_operator) {
    bool is_var = token_has_kind(parser, TOKEN_VAR), is_const = token_has_kind(parser, TOKEN_CONST);
    DeclarationKind kind = is_var ? DECLARE_VAR : is_const ? DECLARE_CONST : DECLARE_LET;
    Node *node = parser_consume_as_node(parser, is_var     ? NODE_VAR
                                                : is_const ? NODE_CONST
                                                           : NODE_LET);
    Node **tail = &node->list;
    do {
        Node *declarator = list_append(&tail, parser_create_node(parser, NODE_DECLARATOR));
        declarator->assign.target = parse_binding(parser, kind);
        if (parser_accept_equals(parser))
            declarator->assign.value = parse_assignment(parser, in_operator);
    } while (parser_accept_token(parser, TOKEN_COMMA));
    return node;
}

static void check_initializers(Parser *parser, const Node *declaration) {
    for (const Node *declarator = declaration->list; declarator; declarator = declarator->next)
        if (!declarator->assign.value &&
            (declaration->kind == NODE_CONST || declarator->assign.target->kind != NODE_IDENTIFIER))
            parser_fail(parser, declarator->offset, "a const or a pattern needs an initial value");
}

static Node *parse_variables(Parser *parser) {
    Node *node = parse_declarators(parser, IN_ALLOWED);
    check_initializers(parser, node);
    parser_expect_semicolon(parser);
    return node;
}

/* Annex B: in sloppy code an if branch may be a function declaration, which gets an implicit
 * block. */
static Node *parse_branch(Parser *parser) {
    if (!token_has_kind(parser, TOKEN_FUNCTION))
        return parse_statement(parser, STATEMENT_AS_BODY);
    Node *block = parser_create_node(parser, NODE_BLOCK);
    open_block_scope(parser);
    block->block.body = parse_statement(parser, STATEMENT_AFTER_LABEL);
    block->block.scope = parser_close_scope(parser);
    return block;
}

static Node *parse_if(Parser *parser) {
    Node *first, **link = &first;
    do {
        Node *node = *link = parser_consume_as_node(parser, NODE_IF);
        node->branch.test = parse_condition(parser);
        node->branch.consequent = parse_branch(parser);
        if (!parser_accept_token(parser, TOKEN_ELSE))
            return first;
        link = &node->branch.alternate;
    } while (token_has_kind(parser, TOKEN_IF));
    *link = parse_branch(parser);
    return first;
}

static Node *parse_loop_body(Parser *parser, Node *loop) {
    ParserContext *context = parser->context;
    uint32_t start = loop->offset;
    for (JumpTarget *label = context->jump_targets;
         label && label->node->kind == NODE_LABELLED && label->body_start == start;
         label = label->outer) {
        label->loop = loop;
        start = label->node->offset;
    }
    JumpTarget target = {.outer = context->jump_targets, .node = loop, .loop = loop};
    context->jump_targets = &target;
    Node *body = parse_statement(parser, STATEMENT_AS_BODY);
    context->jump_targets = target.outer;
    return body;
}

static Node *parse_while(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_WHILE);
    node->loop.test = parse_condition(parser);
    node->loop.body = parse_loop_body(parser, node);
    return node;
}

static Node *parse_do_while(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_DO_WHILE);
    node->loop.body = parse_loop_body(parser, node);
    parser_expect_token(parser, TOKEN_WHILE, "'while'");
    node->loop.test = parse_condition(parser);
    parser_accept_token(parser, TOKEN_SEMICOLON);
    return node;
}

static bool is_at_in_or_of(const Parser *parser) {
    return token_has_kind(parser, TOKEN_IN) || token_is_word(parser, WORD_OF);
}

static Node *parse_for_declaration(Parser *parser) {
    Node *node = parse_declarators(parser, IN_FORBIDDEN);
    if (!is_at_in_or_of(parser)) {
        check_initializers(parser, node);
        return node;
    }
    const Node *first = node->list;
    bool is_legacy = token_has_kind(parser, TOKEN_IN) && node->kind == NODE_VAR &&
                     first->assign.target->kind == NODE_IDENTIFIER && !parser->context->is_strict;
    if (first->next || (first->assign.value && !is_legacy))
        parser_fail(parser, first->offset,
                    "for-in and for-of declare one variable, with no initial value");
    return node;
}

/* Parses the first clause of a for header: a statement if a semicolon follows, otherwise a
 * target. */
static Node *parse_for_init(Parser *parser, bool is_await) {
    if (token_has_kind(parser, TOKEN_SEMICOLON))
        return NULL;
    if (token_has_kind(parser, TOKEN_VAR) || token_has_kind(parser, TOKEN_CONST) ||
        is_at_let_declaration(parser, STATEMENT_IN_LIST))
        return parse_for_declaration(parser);

    bool is_let = token_is_word(parser, WORD_LET), is_async = token_is_word(parser, WORD_ASYNC);
    uint32_t start = get_token(parser)->start;
    CoverError outer = parser_begin_cover(parser);
    Node *node = parse_assignment_or_pattern(parser, IN_FORBIDDEN);
    parser_end_cover(parser, outer, is_at_in_or_of(parser));
    if (!is_at_in_or_of(parser)) {
        Node *statement = ast_create_node(parser->scratch, NODE_EXPRESSION, start);
        statement->operand = parse_sequence(parser, node, IN_FORBIDDEN);
        if (!token_has_kind(parser, TOKEN_SEMICOLON))
            parser_fail_unexpected_token(parser, "';'");
        return statement;
    }
    if (!token_has_kind(parser, TOKEN_IN) &&
        (is_let || (is_async && !is_await && node->kind == NODE_IDENTIFIER)))
        parser_fail(parser, start, "'let' or 'async' needs parentheses as the target of for-of");
    parser_convert_target(parser, node);
    return node;
}

static Node *parse_for(Parser *parser) {
    /* Allocates the largest node kind of any for loop. */
    Node *node = parser_consume_as_node(parser, NODE_FOR);
    bool is_await = parser_skip_token_if(parser, token_is_word(parser, WORD_AWAIT) &&
                                                     parser->context->function->is_async);
    parser_expect_token(parser, TOKEN_OPEN_PARENTHESIS, "'('");
    open_block_scope(parser);
    Node *start = parse_for_init(parser, is_await);
    if (is_await && !token_is_word(parser, WORD_OF))
        parser_fail_unexpected_token(parser, "'of'");

    if (is_at_in_or_of(parser)) {
        node->kind = is_await                           ? NODE_FOR_AWAIT
                     : token_has_kind(parser, TOKEN_IN) ? NODE_FOR_IN
                                                        : NODE_FOR_OF;
        parser_skip_token(parser);
        node->for_each.target = start;
        node->for_each.subject = node->kind == NODE_FOR_IN ? parse_expression(parser, IN_ALLOWED)
                                                           : parse_assignment(parser, IN_ALLOWED);
        parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
        node->for_each.body = parse_loop_body(parser, node);
        node->for_each.scope = parser_close_scope(parser);
        return node;
    }
    node->loop.init = start;
    parser_expect_token(parser, TOKEN_SEMICOLON, "';'");
    if (!token_has_kind(parser, TOKEN_SEMICOLON))
        node->loop.test = parse_expression(parser, IN_ALLOWED);
    parser_expect_token(parser, TOKEN_SEMICOLON, "';'");
    if (!token_has_kind(parser, TOKEN_CLOSE_PARENTHESIS))
        node->loop.update = parse_expression(parser, IN_ALLOWED);
    parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    node->loop.body = parse_loop_body(parser, node);
    node->loop.scope = parser_close_scope(parser);
    return node;
}

static Node *parse_case(Parser *parser) {
    Node *node = parser_create_node(parser, NODE_CASE), **tail = &node->clause.body;
    if (!parser_accept_token(parser, TOKEN_DEFAULT)) {
        parser_expect_token(parser, TOKEN_CASE, "'case', 'default' or '}'");
        node->clause.test = parse_expression(parser, IN_ALLOWED);
    }
    parser_expect_token(parser, TOKEN_COLON, "':'");
    while (!token_has_kind(parser, TOKEN_CASE) && !token_has_kind(parser, TOKEN_DEFAULT) &&
           !token_has_kind(parser, TOKEN_CLOSE_BRACE))
        list_append(&tail, parse_statement(parser, STATEMENT_IN_LIST));
    return node;
}

static NEVER_INLINE Node *parse_switch(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_SWITCH),
         **tail = &node->switch_statement.cases;
    node->switch_statement.subject = parse_condition(parser);
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "'{'");
    open_block_scope(parser);
    JumpTarget target = {.outer = parser->context->jump_targets, .node = node};
    parser->context->jump_targets = &target;
    for (bool has_default = false; !parser_accept_token(parser, TOKEN_CLOSE_BRACE);) {
        const Node *clause = list_append(&tail, parse_case(parser));
        if (!clause->clause.test && has_default)
            parser_fail(parser, clause->offset, "a switch can have only one default");
        has_default |= !clause->clause.test;
    }
    parser->context->jump_targets = target.outer;
    node->switch_statement.scope = parser_close_scope(parser);
    return node;
}

static JumpTarget *find_label(const Parser *parser, const Name *label) {
    JumpTarget *target = parser->context->jump_targets;
    while (target && (target->node->kind != NODE_LABELLED || target->node->labelled.label != label))
        target = target->outer;
    return target;
}

static NEVER_INLINE Node *parse_labelled_statement(Parser *parser, const Node *label,
                                                   StatementContext statement_context) {
    Node *node = ast_create_node(parser->scratch, NODE_LABELLED, label->offset);
    node->labelled.label = label->identifier.name;
    if (find_label(parser, node->labelled.label))
        parser_fail_with_name(parser, node->offset, "the label '%s' is already in use",
                              node->labelled.label);
    JumpTarget target = {parser->context->jump_targets, node, NULL, get_token(parser)->start};
    parser->context->jump_targets = &target;
    node->labelled.body = parse_statement(
        parser, statement_context == STATEMENT_AS_BODY ? STATEMENT_AS_BODY : STATEMENT_AFTER_LABEL);
    parser->context->jump_targets = target.outer;
    return node;
}

static Node *parse_jump(Parser *parser, NodeKind kind) {
    Node *node = parser_consume_as_node(parser, kind);
    bool is_break = kind == NODE_BREAK;
    JumpTarget *target = parser->context->jump_targets;
    if (token_is_statement_end(parser)) {
        while (target && (target->node->kind == NODE_LABELLED || (!is_break && !target->loop)))
            target = target->outer;
        if (!target)
            parser_fail(parser, node->offset,
                        is_break ? "break must be inside a loop or switch"
                                 : "continue must be inside a loop");
    } else {
        const Node *label = parse_identifier(parser);
        target = find_label(parser, label->identifier.name);
        if (!target || (!is_break && !target->loop))
            parser_fail_with_name(parser, label->offset,
                                  is_break ? "no enclosing statement has the label '%s'"
                                           : "no enclosing loop has the label '%s'",
                                  label->identifier.name);
    }
    node->jump.target = is_break ? target->node : target->loop;
    parser_expect_semicolon(parser);
    return node;
}

static Node *parse_return(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_RETURN);
    FunctionKind kind = parser->context->function->kind;
    if (function_is_top_level(kind) || kind == FUNCTION_STATIC_BLOCK)
        parser_fail(parser, node->offset, "return must be inside a function");
    if (!token_is_statement_end(parser))
        node->operand = parse_expression(parser, IN_ALLOWED);
    parser_expect_semicolon(parser);
    return node;
}

static Node *parse_throw(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_THROW);
    if (get_token(parser)->follows_newline)
        parser_fail(parser, node->offset, "a line break is not allowed after throw");
    node->operand = parse_expression(parser, IN_ALLOWED);
    parser_expect_semicolon(parser);
    return node;
}

static Node *parse_try(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_TRY);
    node->try_statement.block = parse_block(parser);
    if (parser_accept_token(parser, TOKEN_CATCH)) {
        parser_open_scope(parser, SCOPE_CATCH, get_token(parser)->start);
        if (parser_accept_token(parser, TOKEN_OPEN_PARENTHESIS)) {
            node->try_statement.parameter = parse_binding(
                parser, token_has_kind(parser, TOKEN_NAME) ? DECLARE_CATCH : DECLARE_LET);
            parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
        }
        node->try_statement.handler = parse_block(parser);
        node->try_statement.scope = parser_close_scope(parser);
    }
    if (parser_accept_token(parser, TOKEN_FINALLY))
        node->try_statement.finalizer = parse_block(parser);
    else if (!node->try_statement.handler)
        parser_fail_unexpected_token(parser, "'catch' or 'finally'");
    return node;
}

static Node *parse_with(Parser *parser) {
    Node *node = parser_consume_as_node(parser, NODE_WITH);
    if (parser->context->is_strict)
        parser_fail(parser, node->offset, "the with statement is not allowed in strict mode");
    node->with_statement.object = parse_condition(parser);
    Scope *scope = parser_open_scope(parser, SCOPE_WITH, get_token(parser)->start);
    parser_declare_scope_object(parser, scope, DECLARE_WITH_OBJECT);
    node->with_statement.body = parse_statement(parser, STATEMENT_AS_BODY);
    node->with_statement.scope = parser_close_scope(parser);
    return node;
}

static Node *parse_expression_or_labelled_statement(Parser *parser,
                                                    StatementContext statement_context) {
    Node *node = parser_create_node(parser, NODE_EXPRESSION);
    node->operand = parse_expression(parser, IN_ALLOWED);
    if (node_is_unparenthesized(node->operand, NODE_IDENTIFIER) &&
        parser_accept_token(parser, TOKEN_COLON))
        return parse_labelled_statement(parser, node->operand, statement_context);
    parser_expect_semicolon(parser);
    return node;
}

static Node *parse_declaration(Parser *parser, StatementContext statement_context) {
    uint32_t start = get_token(parser)->start;
    bool is_variable = token_has_kind(parser, TOKEN_CONST) || token_is_word(parser, WORD_LET);
    Node *node = is_variable ? parse_variables(parser)
                 : token_has_kind(parser, TOKEN_CLASS)
                     ? parse_class_declaration(parser)
                     : parse_function(parser, NODE_FUNCTION_DECLARATION);
    bool is_legacy = statement_context == STATEMENT_AFTER_LABEL && !parser->context->is_strict &&
                     node->kind == NODE_FUNCTION_DECLARATION && !node->function->is_async &&
                     !node->function->is_generator;
    if (statement_context != STATEMENT_IN_LIST && !is_legacy)
        parser_fail(parser, start, "a declaration needs a block around it here");
    return node;
}

static Node *parse_statement_by_kind(Parser *parser, StatementContext statement_context) {
    Node *node;
    switch (get_token(parser)->kind) {
    case TOKEN_OPEN_BRACE:
        return parse_block(parser);
    case TOKEN_VAR:
        return parse_variables(parser);
    case TOKEN_CONST:
    case TOKEN_CLASS:
    case TOKEN_FUNCTION:
        return parse_declaration(parser, statement_context);
    case TOKEN_IF:
        return parse_if(parser);
    case TOKEN_WHILE:
        return parse_while(parser);
    case TOKEN_DO:
        return parse_do_while(parser);
    case TOKEN_FOR:
        return parse_for(parser);
    case TOKEN_SWITCH:
        return parse_switch(parser);
    case TOKEN_BREAK:
        return parse_jump(parser, NODE_BREAK);
    case TOKEN_CONTINUE:
        return parse_jump(parser, NODE_CONTINUE);
    case TOKEN_RETURN:
        return parse_return(parser);
    case TOKEN_THROW:
        return parse_throw(parser);
    case TOKEN_TRY:
        return parse_try(parser);
    case TOKEN_WITH:
        return parse_with(parser);
    case TOKEN_SEMICOLON:
        return parser_consume_as_node(parser, NODE_EMPTY);
    case TOKEN_DEBUGGER:
        node = parser_consume_as_node(parser, NODE_EMPTY);
        parser_expect_semicolon(parser);
        return node;
    case TOKEN_EXPORT:
        parser_fail(parser, get_token(parser)->start,
                    "export must be at the top level of a module");
    case TOKEN_END:
        parser_fail_unexpected_token(
            parser, statement_context == STATEMENT_IN_LIST ? "'}'" : "a statement");
    default:
        if (is_at_let_declaration(parser, statement_context) || parser_is_at_async_function(parser))
            return parse_declaration(parser, statement_context);
        return parse_expression_or_labelled_statement(parser, statement_context);
    }
}

static Node *parse_statement(Parser *parser, StatementContext statement_context) {
    nesting_enter(parser);
    Node *node = parse_statement_by_kind(parser, statement_context);
    nesting_leave(parser);
    return node;
}
