/* Parses functions and arrow functions: parameters, directives and bodies. */
#include "vm/compiler/syntax/parsing.h"

FunctionNode *parser_create_function(Parser *parser, FunctionKind kind, uint32_t start) {
    FunctionNode *function = SCRATCH_NEW(parser->scratch, FunctionNode);
    function->kind = kind;
    function->start = function->end = start;
    function->is_strict = parser->context->is_strict;
    function->has_simple_parameters = true;
    function->scope = SCRATCH_NEW(parser->scratch, Scope);
    function->scope->kind = kind == FUNCTION_SCRIPT ? SCOPE_SCRIPT : SCOPE_FUNCTION;
    function->scope->start = start;
    return function;
}

Node *parser_create_function_node(Parser *parser, FunctionKind kind, uint32_t start) {
    Node *node = ast_create_node(parser->scratch, NODE_FUNCTION, start);
    node->function = parser_create_function(parser, kind, start);
    return node;
}

void parser_enter_function(Parser *parser, ParserContext *context, FunctionNode *function) {
    ParserContext *outer = parser->context;
    FunctionKind kind = function->kind;
    *context = (ParserContext){
        .outer = outer,
        .function = function,
        .var_scope = function->scope,
        .is_strict = function->is_strict,
    };
    if (kind == FUNCTION_ARROW) {
        context->allows_new_target = outer->allows_new_target;
        context->allows_super_property = outer->allows_super_property;
        context->allows_super_call = outer->allows_super_call;
        context->forbids_arguments = outer->forbids_arguments;
    } else {
        parser_set_context_kind(context, kind);
    }
    parser->context = context;
    scope_enter(&parser->scope, function->scope);
}

void parser_leave_function(Parser *parser) {
    FunctionNode *function = parser->context->function;
    if (function->body_scope)
        parser_close_scope(parser);
    parser_close_scope(parser);
    function->end = parser->lexer.previous_end;
    parser->context = parser->context->outer;
}

static void enter_strict_mode(Parser *parser, uint32_t offset) {
    FunctionNode *function = parser->context->function;
    if (!function->has_simple_parameters)
        parser_fail(parser, offset,
                    "\"use strict\" is not allowed after defaults, patterns or a rest parameter");
    function->is_strict = parser->context->is_strict = true;
    for (const Node *parameter = function->parameters; parameter; parameter = parameter->next)
        parser_check_strict_binding(parser, parameter->identifier.name, parameter->offset);
}

/* Returns the tail pointer of the function's statement list. */
static Node **parse_directives(Parser *parser) {
    Node **tail = &parser->context->function->body;
    Token octal = {};
    while (token_has_kind(parser, TOKEN_STRING)) {
        Token string = *get_token(parser);
        if (list_append(&tail, parse_statement_or_declaration(parser))->operand->kind !=
            NODE_STRING)
            break;
        if (string.is_sloppy_only)
            octal = string;
        if (string.name->word == WORD_USE_STRICT && !string.has_escape)
            enter_strict_mode(parser, string.start);
    }
    if (octal.is_sloppy_only && parser->context->is_strict)
        parser_fail_legacy_octal(parser, octal.start);
    return tail;
}

void parse_body(Parser *parser, TokenKind closing_token) {
    Node **tail = parse_directives(parser);
    while (!parser_accept_token(parser, closing_token))
        list_append(&tail, parse_statement_or_declaration(parser));
}

static void parse_braced_body(Parser *parser) {
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "'{'");
    parse_body(parser, TOKEN_CLOSE_BRACE);
}

/* `parameter_context` is the context in which the parameters were parsed. */
static void finish_parameters(Parser *parser, const ParserContext *parameter_context) {
    FunctionNode *function = parser->context->function;
    if (parameter_context->suspension_offset > function->start)
        parser_fail(parser, parameter_context->suspension_offset,
                    "yield and await are not allowed in parameters");
    bool is_optional = false;
    for (const Node *parameter = function->parameters; parameter; parameter = parameter->next) {
        is_optional |= parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST;
        function->parameter_count++;
        function->length += !is_optional;
        function->has_simple_parameters &= parameter->kind == NODE_IDENTIFIER;
    }
    if (!function->has_simple_parameters)
        function->body_scope = parser->context->var_scope =
            parser_open_scope(parser, SCOPE_BODY, get_token(parser)->start);
}

static void finish_function(Parser *parser) {
    const FunctionNode *function = parser->context->function;
    uint32_t repeated_offset = parser->context->repeated_parameter_offset;
    if (repeated_offset && (function->is_strict || !function->has_simple_parameters ||
                            function->kind != FUNCTION_ORDINARY))
        parser_fail(parser, repeated_offset, "a parameter's name is repeated");
    parser_leave_function(parser);
}

static Node *parse_parameter(Parser *parser) {
    if (token_has_kind(parser, TOKEN_ELLIPSIS)) {
        Node *rest = parser_consume_as_node(parser, NODE_REST);
        rest->operand = parse_binding(parser, DECLARE_PARAMETER);
        if (!token_has_kind(parser, TOKEN_CLOSE_PARENTHESIS))
            parser_fail_unexpected_token(parser, "')' after a rest parameter");
        return rest;
    }
    Node *target = parse_binding(parser, DECLARE_PARAMETER);
    if (!token_is_operator(parser, TOKEN_ASSIGN, OPERATOR_NONE))
        return target;
    Node *node = parser_consume_as_node(parser, NODE_DEFAULT);
    node->assign.target = target;
    node->assign.value = parse_assignment(parser, IN_ALLOWED);
    return node;
}

void parse_parameters_and_body(Parser *parser, FunctionNode *function) {
    uint32_t expected_end = parser->parameters_end;
    parser->parameters_end = 0;
    ParserContext context;
    parser_enter_function(parser, &context, function);
    parser_expect_token(parser, TOKEN_OPEN_PARENTHESIS, "'('");
    Node **tail = &function->parameters;
    while (!parser_accept_token(parser, TOKEN_CLOSE_PARENTHESIS)) {
        list_append(&tail, parse_parameter(parser));
        if (!token_has_kind(parser, TOKEN_CLOSE_PARENTHESIS))
            parser_expect_token(parser, TOKEN_COMMA, "',' or ')'");
    }
    if (expected_end && parser->lexer.previous_end != expected_end + 1)
        parser_fail(parser, parser->lexer.previous_end - 1,
                    "the function's parameters are malformed");
    finish_parameters(parser, &context);
    parse_braced_body(parser);
    finish_function(parser);
}

bool parser_is_at_async_function(Parser *parser) {
    if (!token_is_word(parser, WORD_ASYNC))
        return false;
    Token next = lexer_peek_token(&parser->lexer);
    return next.kind == TOKEN_FUNCTION && !next.follows_newline;
}

/* Whether a function expression may be named yield or await depends on the kind of `function`, not
 * of the enclosing function. */
static NEVER_INLINE Node *parse_function_expression_name(Parser *parser, FunctionNode *function) {
    ParserContext context;
    parser_enter_function(parser, &context, function);
    Node *name = parse_identifier(parser);
    parser_leave_function(parser);
    function->name_scope = parser_open_scope(parser, SCOPE_FUNCTION_NAME, function->start);
    parser_declare_name(parser, name->identifier.name, name->offset, DECLARE_FUNCTION_NAME);
    return name;
}

ALWAYS_INLINE Node *parse_function_with_default(Parser *parser, NodeKind kind, Name *default_name) {
    Node *node = parser_create_function_node(parser, FUNCTION_ORDINARY, get_token(parser)->start);
    node->kind = kind;
    FunctionNode *function = node->function;
    function->is_async = parser_accept_token(parser, TOKEN_NAME);
    parser_skip_token(parser);
    function->is_generator = parser_accept_star(parser);

    const Node *name = NULL;
    if (default_name && token_has_kind(parser, TOKEN_OPEN_PARENTHESIS)) {
        function->name = default_name;
        parser_declare_function(parser, node, node->offset);
    } else if (kind == NODE_FUNCTION_DECLARATION) {
        name = parse_identifier(parser);
        function->name = name->identifier.name;
        parser_declare_function(parser, node, name->offset);
    } else if (!token_has_kind(parser, TOKEN_OPEN_PARENTHESIS)) {
        name = parse_function_expression_name(parser, function);
        function->name = name->identifier.name;
    }
    nesting_enter(parser);
    parse_parameters_and_body(parser, function);
    nesting_leave(parser);
    if (name && function->is_strict)
        parser_check_strict_binding(parser, function->name, name->offset);
    if (function->name_scope)
        parser_close_scope(parser);
    return node;
}

Node *parse_function(Parser *parser, NodeKind kind) {
    return parse_function_with_default(parser, kind, NULL);
}

Node *parse_default_function(Parser *parser, Name *default_name) {
    return parse_function_with_default(parser, NODE_FUNCTION_DECLARATION, default_name);
}

Node *parse_arrow(Parser *parser, ArrowHead head, uint32_t start, InOperator in_operator) {
    if (get_token(parser)->follows_newline)
        parser_fail(parser, get_token(parser)->start, "a line break is not allowed before '=>'");
    if (head.is_async && parser->context->await_name_offset > start)
        parser_fail(parser, parser->context->await_name_offset,
                    "'await' is not allowed in the parameters of an async function");
    parser_convert_elements(parser, head.parameters);

    Node *node = parser_create_function_node(parser, FUNCTION_ARROW, start);
    FunctionNode *function = node->function;
    function->is_async = head.is_async;
    function->parameters = head.parameters;
    ParserContext context;
    parser_enter_function(parser, &context, function);
    for (const Node *parameter = head.parameters; parameter; parameter = parameter->next)
        parser_declare_pattern(parser, parameter, DECLARE_PARAMETER);
    if (context.outer->eval_offset > start)
        parser_declare_eval_object(parser, function->scope);
    finish_parameters(parser, context.outer);
    parser_skip_token(parser);
    nesting_enter(parser);
    if (token_has_kind(parser, TOKEN_OPEN_BRACE)) {
        parse_braced_body(parser);
    } else {
        function->body = parser_create_node(parser, NODE_RETURN);
        function->body->operand = parse_assignment(parser, in_operator);
    }
    nesting_leave(parser);
    finish_function(parser);
    return node;
}
