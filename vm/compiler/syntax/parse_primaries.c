/* Parses primary expressions, and the member syntax common to object literals and classes. */
#include "vm/compiler/syntax/parsing.h"

static Node *create_identifier(Parser *parser, Name *name, uint32_t offset) {
    parser_check_identifier(parser, name, offset);
    Node *node = ast_create_node(parser->scratch, NODE_IDENTIFIER, offset);
    node->identifier.name = name;
    return node;
}

Node *parse_identifier(Parser *parser) {
    if (get_token(parser)->kind < TOKEN_NAME)
        parser_fail_unexpected_token(parser, "a name");
    Node *node = create_identifier(parser, get_token(parser)->name, get_token(parser)->start);
    parser_skip_token(parser);
    return node;
}

/* Parses a numeric or string literal, or an identifier name used as a property key. */
static Node *parse_constant(Parser *parser) {
    const Token *constant = get_token(parser);
    if (constant->is_sloppy_only && parser->context->is_strict)
        parser_fail_legacy_octal(parser, constant->start);
    Node *node;
    if (constant->kind == TOKEN_NUMBER) {
        node = parser_create_node(parser, NODE_NUMBER);
        node->number = constant->number;
    } else {
        node =
            parser_create_node(parser, constant->kind == TOKEN_BIGINT ? NODE_BIGINT : NODE_STRING);
        node->string = constant->name;
    }
    parser_skip_token(parser);
    return node;
}

Node *parse_template(Parser *parser, bool is_tagged) {
    Node *parts = NULL, **tail = &parts;
    for (;;) {
        Node *text = list_append(&tail, parser_create_node(parser, NODE_TEMPLATE_TEXT));
        bool has_substitution = lexer_scan_template_text(&parser->lexer, text, is_tagged);
        parser_skip_token(parser);
        if (!has_substitution)
            return parts;
        list_append(&tail, parse_expression(parser, IN_ALLOWED));
        if (!token_has_kind(parser, TOKEN_CLOSE_BRACE))
            parser_fail_unexpected_token(parser, "'}'");
    }
}

static Node *parse_spread(Parser *parser, Node *owner) {
    owner->flags |= NODE_HAS_SPREAD;
    Node *node = parser_consume_as_node(parser, NODE_SPREAD);
    node->operand = parse_assignment_or_pattern(parser, IN_ALLOWED);
    if (token_has_kind(parser, TOKEN_COMMA))
        node->flags |= NODE_PRECEDES_COMMA;
    return node;
}

static Node *parse_element(Parser *parser, Node *owner) {
    if (token_has_kind(parser, TOKEN_ELLIPSIS))
        return parse_spread(parser, owner);
    if (token_has_kind(parser, TOKEN_COMMA) && owner->kind == NODE_ARRAY)
        return parser_create_node(parser, NODE_HOLE);
    return parse_assignment_or_pattern(parser, IN_ALLOWED);
}

Node *parse_elements(Parser *parser, Node *owner, TokenKind closing_token) {
    Node *list = NULL, **tail = &list;
    while (!parser_accept_token(parser, closing_token)) {
        list_append(&tail, parse_element(parser, owner));
        if (!token_has_kind(parser, closing_token))
            parser_expect_token(parser, TOKEN_COMMA,
                                closing_token == TOKEN_CLOSE_BRACKET ? "',' or ']'" : "',' or ')'");
    }
    return list;
}

/* Parses a parenthesized expression or an arrow function's parameter list. */
static NEVER_INLINE Node *parse_parentheses(Parser *parser) {
    Node group = {.kind = NODE_SEQUENCE, .offset = get_token(parser)->start}, **tail = &group.list;
    parser_skip_token(parser);
    CoverError outer = parser_begin_cover(parser);
    bool expects_operand = true;
    while (expects_operand && !token_has_kind(parser, TOKEN_CLOSE_PARENTHESIS)) {
        list_append(&tail, parse_element(parser, &group));
        expects_operand = parser_accept_token(parser, TOKEN_COMMA);
    }
    parser_expect_token(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    bool is_arrow = token_has_kind(parser, TOKEN_ARROW);
    parser_end_cover(parser, outer, is_arrow);
    if (!is_arrow && (expects_operand || group.flags & NODE_HAS_SPREAD))
        parser_fail_unexpected_token(parser, "'=>' after a parameter list");

    Node *node = group.list;
    if (is_arrow || node->next) {
        node = ast_create_node(parser->scratch, NODE_SEQUENCE, group.offset);
        node->list = group.list;
    }
    if (is_arrow)
        parser->arrow_head = (ArrowHead){node, group.list, false};
    node->flags |= NODE_IS_PARENTHESIZED;
    return node;
}

bool member_is_named(const Node *member, TokenKind word) {
    const Node *key = member->property.key;
    return !(member->flags & NODE_IS_COMPUTED) && key->kind == NODE_STRING &&
           key->string->word == word;
}

static bool is_key_start(TokenKind kind) {
    return kind >= TOKEN_NAME || kind == TOKEN_STRING || kind == TOKEN_NUMBER ||
           kind == TOKEN_BIGINT || kind == TOKEN_PRIVATE_NAME || kind == TOKEN_OPEN_BRACKET;
}

bool parser_accept_modifier(Parser *parser, TokenKind word) {
    if (!token_is_word(parser, word))
        return false;
    Token next = lexer_peek_token(&parser->lexer);
    bool is_star = next.kind == TOKEN_BINARY && next.op == OPERATOR_MULTIPLY;
    bool is_modifier = is_key_start(next.kind);
    if (word == WORD_ASYNC)
        is_modifier = (is_modifier || is_star) && !next.follows_newline;
    else if (word == WORD_STATIC)
        is_modifier = is_modifier || is_star || next.kind == TOKEN_OPEN_BRACE;
    return parser_skip_token_if(parser, is_modifier);
}

static void parse_key(Parser *parser, Node *member) {
    if (!is_key_start(get_token(parser)->kind))
        parser_fail_unexpected_token(parser, "a property name");
    if (token_has_kind(parser, TOKEN_OPEN_BRACKET) || token_has_kind(parser, TOKEN_BIGINT))
        member->flags |= NODE_IS_COMPUTED;
    if (parser_accept_token(parser, TOKEN_OPEN_BRACKET)) {
        member->property.key = parse_assignment(parser, IN_ALLOWED);
        parser_expect_token(parser, TOKEN_CLOSE_BRACKET, "']'");
    } else if (token_has_kind(parser, TOKEN_PRIVATE_NAME)) {
        Name *name = get_token(parser)->name;
        member->property.key = parser_consume_as_node(parser, NODE_PRIVATE_NAME);
        member->property.key->identifier.name = name;
    } else {
        member->property.key = parse_constant(parser);
    }
}

Node *parse_member(Parser *parser, FunctionKind constructor_kind) {
    Node *member = parser_create_node(parser, NODE_PROPERTY);
    bool is_async = parser_accept_modifier(parser, WORD_ASYNC);
    bool is_generator = parser_accept_star(parser);
    PropertyKind kind = is_async || is_generator                   ? PROPERTY_METHOD
                        : parser_accept_modifier(parser, WORD_GET) ? PROPERTY_GETTER
                        : parser_accept_modifier(parser, WORD_SET) ? PROPERTY_SETTER
                                                                   : PROPERTY_VALUE;
    parse_key(parser, member);
    if (kind == PROPERTY_VALUE && !token_has_kind(parser, TOKEN_OPEN_PARENTHESIS))
        return member;

    FunctionKind function_kind =
        member_is_named(member, WORD_CONSTRUCTOR) ? constructor_kind : FUNCTION_METHOD;
    if (function_kind != FUNCTION_METHOD && kind != PROPERTY_VALUE)
        parser_fail(parser, member->offset,
                    "a constructor cannot be an accessor, a generator or async");
    member->property_kind = kind == PROPERTY_VALUE ? PROPERTY_METHOD : kind;
    Node *method = member->property.value =
        parser_create_function_node(parser, function_kind, member->offset);
    FunctionNode *function = method->function;
    function->is_async = is_async;
    function->is_generator = is_generator;
    nesting_enter(parser);
    parse_parameters_and_body(parser, function);
    nesting_leave(parser);
    if (kind == PROPERTY_GETTER && function->parameters)
        parser_fail(parser, function->parameters->offset, "a getter takes no parameters");
    if (kind == PROPERTY_SETTER &&
        (function->parameter_count != 1 || function->parameters->kind == NODE_REST))
        parser_fail(parser, member->offset, "a setter takes exactly one parameter");
    return member;
}

static void record_cover_error(Parser *parser, uint32_t offset, const char *message) {
    if (!parser->cover_error.message)
        parser->cover_error = (CoverError){message, offset};
}

static Node *parse_shorthand_value(Parser *parser, const Node *key) {
    Node *name = create_identifier(parser, key->string, key->offset);
    if (!token_is_operator(parser, TOKEN_ASSIGN, OPERATOR_NONE))
        return name;
    Node *node = parser_consume_as_node(parser, NODE_ASSIGN);
    record_cover_error(parser, node->offset, "expected ':' in an object literal but found '='");
    node->assign.target = name;
    node->assign.value = parse_assignment(parser, IN_ALLOWED);
    return node;
}

static Node *parse_property(Parser *parser) {
    bool starts_with_word = get_token(parser)->kind >= TOKEN_NAME;
    Node *member = parse_member(parser, FUNCTION_METHOD);
    if (member->property.key->kind == NODE_PRIVATE_NAME)
        parser_fail(parser, member->offset, "a private name can only be declared in a class");
    if (member->property_kind != PROPERTY_VALUE)
        return member;
    if (starts_with_word && !token_has_kind(parser, TOKEN_COLON)) {
        member->property.value = parse_shorthand_value(parser, member->property.key);
        return member;
    }
    parser_expect_token(parser, TOKEN_COLON, "':'");
    member->property.value = parse_assignment_or_pattern(parser, IN_ALLOWED);
    if (member_is_named(member, WORD_PROTO))
        member->property_kind = PROPERTY_PROTOTYPE;
    return member;
}

static NEVER_INLINE Node *parse_object(Parser *parser) {
    Node *object = parser_consume_as_node(parser, NODE_OBJECT), **tail = &object->list;
    bool has_prototype = false;
    while (!parser_accept_token(parser, TOKEN_CLOSE_BRACE)) {
        Node *member =
            list_append(&tail, token_has_kind(parser, TOKEN_ELLIPSIS) ? parse_spread(parser, object)
                                                                      : parse_property(parser));
        if (member->property_kind == PROPERTY_PROTOTYPE) {
            if (has_prototype)
                record_cover_error(parser, member->offset,
                                   "an object literal can set __proto__ only once");
            has_prototype = true;
        }
        if (!token_has_kind(parser, TOKEN_CLOSE_BRACE))
            parser_expect_token(parser, TOKEN_COMMA, "',' or '}'");
    }
    return object;
}

/* Parses an async function, an async arrow function's single parameter, or the identifier
 * `async`. */
static NEVER_INLINE Node *parse_async_expression(Parser *parser) {
    if (parser_is_at_async_function(parser))
        return parse_function(parser, NODE_FUNCTION);
    Node *name = parse_identifier(parser);
    if (token_has_kind(parser, TOKEN_NAME) && !get_token(parser)->follows_newline &&
        lexer_peek_token(&parser->lexer).kind == TOKEN_ARROW)
        parser->arrow_head = (ArrowHead){name, parse_identifier(parser), true};
    return name;
}

Node *parse_primary_expression(Parser *parser) {
    Node *node;
    switch (get_token(parser)->kind) {
    case TOKEN_NAME:
        return token_is_word(parser, WORD_ASYNC) ? parse_async_expression(parser)
                                                 : parse_identifier(parser);
    case TOKEN_NUMBER:
    case TOKEN_BIGINT:
    case TOKEN_STRING:
        return parse_constant(parser);
    case TOKEN_THIS:
        return parser_consume_as_node(parser, NODE_THIS);
    case TOKEN_NULL:
        return parser_consume_as_node(parser, NODE_NULL);
    case TOKEN_TRUE:
        return parser_consume_as_node(parser, NODE_TRUE);
    case TOKEN_FALSE:
        return parser_consume_as_node(parser, NODE_FALSE);
    case TOKEN_OPEN_PARENTHESIS:
        return parse_parentheses(parser);
    case TOKEN_OPEN_BRACKET:
        node = parser_consume_as_node(parser, NODE_ARRAY);
        node->list = parse_elements(parser, node, TOKEN_CLOSE_BRACKET);
        return node;
    case TOKEN_OPEN_BRACE:
        return parse_object(parser);
    case TOKEN_BACKQUOTE:
        node = parser_create_node(parser, NODE_TEMPLATE);
        node->list = parse_template(parser, false);
        return node;
    case TOKEN_FUNCTION:
        return parse_function(parser, NODE_FUNCTION);
    case TOKEN_CLASS:
        return parse_class_expression(parser);
    case TOKEN_IMPORT:
        return parse_import_expression(parser);
    default:
        if (get_token(parser)->op != OPERATOR_DIVIDE)
            parser_fail_unexpected_token(parser, "an expression");
        node = parser_create_node(parser, NODE_REGEXP);
        lexer_scan_regexp(&parser->lexer, node);
        parser_skip_token(parser);
        return node;
    }
}
