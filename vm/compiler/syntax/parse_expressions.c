/* Parses operator expressions, from the comma operator to member accesses and calls. */
#include "vm/compiler/syntax/parsing.h"

enum { PRECEDENCE_NULLISH = 1, PRECEDENCE_BITWISE = 4, PRECEDENCE_RELATION = 8 };

static const uint8_t precedences[OPERATOR_DELETE + 1] = {
    [OPERATOR_NULLISH] = PRECEDENCE_NULLISH,
    [OPERATOR_OR] = 2,
    [OPERATOR_AND] = 3,
    [OPERATOR_BIT_OR] = PRECEDENCE_BITWISE,
    [OPERATOR_BIT_XOR] = 5,
    [OPERATOR_BIT_AND] = 6,
    [OPERATOR_EQUAL... OPERATOR_STRICT_NOT_EQUAL] = 7,
    [OPERATOR_LESS... OPERATOR_INSTANCEOF] = PRECEDENCE_RELATION,
    [OPERATOR_SHIFT_LEFT... OPERATOR_SHIFT_RIGHT_UNSIGNED] = 9,
    [OPERATOR_ADD... OPERATOR_SUBTRACT] = 10,
    [OPERATOR_MULTIPLY... OPERATOR_REMAINDER] = 11,
    [OPERATOR_POWER] = 12,
};

CoverError parser_begin_cover(Parser *parser) {
    CoverError outer_error = parser->cover_error;
    parser->cover_error.message = NULL;
    return outer_error;
}

void parser_end_cover(Parser *parser, CoverError outer_error, bool became_pattern) {
    if (parser->cover_error.message && !became_pattern)
        parser_fail(parser, parser->cover_error.offset, "%s", parser->cover_error.message);
    parser->cover_error = outer_error;
}

static void mark_direct_eval(Parser *parser, Node *call) {
    ParserContext *context = parser->context;
    call->flags |= NODE_CALLS_EVAL | (context->is_strict ? NODE_IS_STRICT : 0);
    if (context->is_strict)
        return;
    context->eval_offset = call->offset;
    parser_declare_eval_object(parser, context->var_scope);
}

/* The arguments after an unparenthesized `async` on the same line may be an arrow function's
 * parameters. */
static Node *parse_call(Parser *parser, NodeKind kind, Node *callee) {
    uint8_t word =
        kind == NODE_CALL && callee->kind == NODE_IDENTIFIER ? callee->identifier.name->word : 0;
    bool may_be_arrow = word == WORD_ASYNC && !(callee->flags & NODE_IS_PARENTHESIZED) &&
                        parser->lexer.previous_end - callee->offset == sizeof "async" - 1 &&
                        !get_token(parser)->follows_newline;
    Node *call = ast_create_node(parser->scratch, kind, callee->offset);
    call->call.callee = callee;
    if (word == WORD_EVAL)
        mark_direct_eval(parser, call);
    if (!parser_accept_token(parser, TOKEN_OPEN_PARENTHESIS))
        return call;
    CoverError outer_error = parser_begin_cover(parser);
    call->call.arguments = parse_elements(parser, call, TOKEN_CLOSE_PARENTHESIS);
    bool is_arrow = may_be_arrow && token_has_kind(parser, TOKEN_ARROW);
    parser_end_cover(parser, outer_error, is_arrow);
    if (is_arrow)
        parser->arrow_head = (ArrowHead){call, call->call.arguments, true};
    return call;
}

static Node *parse_dotted_member(Parser *parser, Node *object) {
    if (token_has_kind(parser, TOKEN_PRIVATE_NAME) && object->kind != NODE_SUPER) {
        Node *node = parser_create_node(parser, NODE_PRIVATE_MEMBER);
        node->index.object = object;
        node->index.key = parse_private_name_reference(parser);
        return node;
    }
    if (get_token(parser)->kind < TOKEN_NAME)
        parser_fail_unexpected_token(parser, "a property name");
    Node *node = parser_create_node(parser, NODE_MEMBER);
    node->member.object = object;
    node->member.name = get_token(parser)->name;
    parser_skip_token(parser);
    return node;
}

/* Returns NULL if no member access, call or template follows `object`. */
static Node *parse_chain_element(Parser *parser, Node *object) {
    Node *node;
    switch (get_token(parser)->kind) {
    case TOKEN_DOT:
        parser_skip_token(parser);
        return parse_dotted_member(parser, object);
    case TOKEN_OPEN_BRACKET:
        node = parser_consume_as_node(parser, NODE_INDEX);
        node->index.object = object;
        node->index.key = parse_expression(parser, IN_ALLOWED);
        parser_expect_token(parser, TOKEN_CLOSE_BRACKET, "']'");
        return node;
    case TOKEN_OPEN_PARENTHESIS:
        return parse_call(parser, NODE_CALL, object);
    case TOKEN_BACKQUOTE:
        node = ast_create_node(parser->scratch, NODE_TAGGED_TEMPLATE, object->offset);
        node->call.callee = object;
        node->call.arguments = parse_template(parser, true);
        return node;
    default:
        return NULL;
    }
}

static Node *parse_optional_chain_element(Parser *parser, Node *object) {
    bool is_bracketed = token_has_kind(parser, TOKEN_OPEN_BRACKET) ||
                        token_has_kind(parser, TOKEN_OPEN_PARENTHESIS);
    Node *node =
        is_bracketed ? parse_chain_element(parser, object) : parse_dotted_member(parser, object);
    node->flags = (uint16_t)((node->flags | NODE_IS_OPTIONAL) & ~NODE_CALLS_EVAL);
    return node;
}

static Node *parse_chain(Parser *parser, bool allows_calls);

static Node *parse_new(Parser *parser) {
    uint32_t start = get_token(parser)->start;
    parser_skip_token(parser);
    if (parser_accept_token(parser, TOKEN_DOT)) {
        if (!parser_skip_token_if(parser, token_is_word(parser, WORD_TARGET)))
            parser_fail_unexpected_token(parser, "'target'");
        if (!parser->context->allows_new_target)
            parser_fail(parser, start, "new.target is only allowed in a function");
        return ast_create_node(parser->scratch, NODE_NEW_TARGET, start);
    }
    if (token_has_kind(parser, TOKEN_IMPORT) && lexer_peek_token(&parser->lexer).kind != TOKEN_DOT)
        parser_fail_unexpected_token(parser, "a constructor");
    nesting_enter(parser);
    Node *node = parse_call(parser, NODE_NEW, parse_chain(parser, false));
    nesting_leave(parser);
    node->offset = start;
    return node;
}

static Node *parse_super(Parser *parser, bool allows_calls) {
    Node *node = parser_consume_as_node(parser, NODE_SUPER);
    if (allows_calls && token_has_kind(parser, TOKEN_OPEN_PARENTHESIS)) {
        if (!parser->context->allows_super_call)
            parser_fail(parser, node->offset,
                        "super() is only allowed in the constructor of a derived class");
    } else if (!token_has_kind(parser, TOKEN_DOT) && !token_has_kind(parser, TOKEN_OPEN_BRACKET)) {
        parser_fail_unexpected_token(parser, "a property of super");
    } else if (!parser->context->allows_super_property) {
        parser_fail(parser, node->offset, "super is only allowed in a method");
    }
    return node;
}

/* Each chain element becomes the new root, so it increases the depth of all previously parsed
 * elements by one. */
static Node *parse_chain(Parser *parser, bool allows_calls) {
    uint32_t outer_max_depth = parser->max_depth;
    parser->max_depth = parser->depth;
    Node *node = token_has_kind(parser, TOKEN_NEW)     ? parse_new(parser)
                 : token_has_kind(parser, TOKEN_SUPER) ? parse_super(parser, allows_calls)
                                                       : parse_primary_expression(parser);
    Node *chain = NULL;
    while (allows_calls || !token_has_kind(parser, TOKEN_OPEN_PARENTHESIS)) {
        Node *element;
        if (token_has_kind(parser, TOKEN_QUESTION_DOT)) {
            if (!allows_calls)
                parser_fail(parser, get_token(parser)->start,
                            "an optional chain cannot follow new");
            chain = chain ? chain : parser_create_node(parser, NODE_OPTIONAL_CHAIN);
            parser_skip_token(parser);
            element = parse_optional_chain_element(parser, node);
        } else if (chain && token_has_kind(parser, TOKEN_BACKQUOTE)) {
            parser_fail(parser, get_token(parser)->start,
                        "an optional chain cannot tag a template");
        } else if (!(element = parse_chain_element(parser, node))) {
            break;
        }
        node = element;
        if (++parser->max_depth > AST_MAX_NESTING)
            parser_fail_nesting_limit(parser);
    }
    if (parser->max_depth < outer_max_depth)
        parser->max_depth = outer_max_depth;
    if (!chain)
        return node;
    chain->operand = node;
    return chain;
}

Node *parse_left_hand_side(Parser *parser) {
    return parse_chain(parser, true);
}

static void check_delete(Parser *parser, const Node *node) {
    const Node *operand = node->operand;
    if (operand->kind == NODE_IDENTIFIER && parser->context->is_strict)
        parser_fail(parser, node->offset, "a variable cannot be deleted in strict mode");
    if ((operand->kind == NODE_OPTIONAL_CHAIN ? operand->operand : operand)->kind ==
        NODE_PRIVATE_MEMBER)
        parser_fail(parser, node->offset, "a private member cannot be deleted");
}

/* Parses a prefix operator and returns its node with `operand` unset, or NULL if there is none. */
ALWAYS_INLINE Node *parse_prefix_operator(Parser *parser) {
    NodeKind kind = NODE_UNARY;
    Operator op = get_token(parser)->op;
    switch (get_token(parser)->kind) {
    case TOKEN_UNARY:
        break;
    case TOKEN_UPDATE:
        kind = NODE_UPDATE;
        break;
    case TOKEN_TYPEOF:
        op = OPERATOR_TYPEOF;
        break;
    case TOKEN_VOID:
        op = OPERATOR_VOID;
        break;
    case TOKEN_DELETE:
        op = OPERATOR_DELETE;
        break;
    case TOKEN_BINARY:
        if (op != OPERATOR_ADD && op != OPERATOR_SUBTRACT)
            return NULL;
        op = op == OPERATOR_ADD ? OPERATOR_PLUS : OPERATOR_NEGATE;
        break;
    default:
        if (!token_is_word(parser, WORD_AWAIT) || !parser->context->function->is_async)
            return NULL;
        kind = NODE_AWAIT;
        parser->context->suspension_offset = get_token(parser)->start;
    }
    Node *node = parser_consume_as_node(parser, kind);
    node->op = op;
    return node;
}

static Node *parse_unary_expression(Parser *parser) {
    Node *node = parse_prefix_operator(parser);
    if (node) {
        nesting_enter(parser);
        node->operand = parse_unary_expression(parser);
        nesting_leave(parser);
        if (node->kind == NODE_UPDATE)
            node->flags |= NODE_IS_PREFIX;
        else if (token_is_operator(parser, TOKEN_BINARY, OPERATOR_POWER))
            parser_fail(parser, node->offset, "a unary expression before ** needs parentheses");
    } else {
        Node *operand = parse_left_hand_side(parser);
        if (!token_has_kind(parser, TOKEN_UPDATE) || get_token(parser)->follows_newline)
            return operand;
        Operator op = get_token(parser)->op;
        node = parser_consume_as_node(parser, NODE_UPDATE);
        node->op = op;
        node->operand = operand;
    }
    if (node->kind == NODE_UPDATE)
        parser_check_simple_target(parser, node->operand, true);
    else if (node->op == OPERATOR_DELETE)
        check_delete(parser, node);
    return node;
}

/* Returns 0 unless the current token is a binary operator. */
static int get_token_precedence(const Parser *parser, InOperator in_operator) {
    bool is_binary = token_has_kind(parser, TOKEN_BINARY) ||
                     token_has_kind(parser, TOKEN_INSTANCEOF) ||
                     (token_has_kind(parser, TOKEN_IN) && in_operator == IN_ALLOWED);
    return is_binary ? precedences[get_token(parser)->op] : 0;
}

static Node *parse_binary_expression(Parser *parser, int min_precedence, InOperator in_operator);

static Node *parse_right_operand(Parser *parser, int min_precedence, InOperator in_operator) {
    nesting_enter(parser);
    Node *operand = parse_binary_expression(parser, min_precedence, in_operator);
    nesting_leave(parser);
    return operand;
}

static Node *parse_logical_expression(Parser *parser, Node *first, InOperator in_operator) {
    Operator op = get_token(parser)->op;
    bool is_nullish = op == OPERATOR_NULLISH;
    if (node_is_unparenthesized(first, NODE_LOGICAL) &&
        is_nullish != (first->op == OPERATOR_NULLISH))
        parser_fail(parser, get_token(parser)->start, "mixing ?? with && or || needs parentheses");
    Node *node = parser_create_node(parser, NODE_LOGICAL), **tail = &node->list;
    node->op = op;
    list_append(&tail, first);
    while (parser_skip_token_if(parser, token_is_operator(parser, TOKEN_BINARY, op)))
        list_append(
            &tail, parse_right_operand(
                       parser, is_nullish ? PRECEDENCE_BITWISE : precedences[op] + 1, in_operator));
    return node;
}

/* Parses binary operators whose precedence is at least `min_precedence`. */
static Node *parse_binary_expression(Parser *parser, int min_precedence, InOperator in_operator) {
    Node *left;
    if (token_has_kind(parser, TOKEN_PRIVATE_NAME) && min_precedence <= PRECEDENCE_RELATION &&
        in_operator == IN_ALLOWED) {
        left = parse_private_name_reference(parser);
        if (!token_has_kind(parser, TOKEN_IN))
            parser_fail_unexpected_token(parser, "'in'");
    } else {
        left = parse_unary_expression(parser);
    }
    for (int precedence;
         (precedence = get_token_precedence(parser, in_operator)) >= min_precedence;) {
        if (precedence < PRECEDENCE_BITWISE) {
            left = parse_logical_expression(parser, left, in_operator);
            continue;
        }
        Operator op = get_token(parser)->op;
        Node *node = parser_consume_as_node(parser, NODE_BINARY);
        node->op = op;
        node->binary.left = left;
        node->binary.right =
            parse_right_operand(parser, precedence + (op != OPERATOR_POWER), in_operator);
        left = node;
    }
    return left;
}

static Node *parse_conditional_expression(Parser *parser, Node *test, InOperator in_operator) {
    Node *node = parser_consume_as_node(parser, NODE_CONDITIONAL);
    node->branch.test = test;
    node->branch.consequent = parse_assignment(parser, IN_ALLOWED);
    parser_expect_token(parser, TOKEN_COLON, "':'");
    node->branch.alternate = parse_assignment(parser, in_operator);
    return node;
}

static Node *parse_yield(Parser *parser, InOperator in_operator) {
    parser->context->suspension_offset = get_token(parser)->start;
    Node *node = parser_consume_as_node(parser, NODE_YIELD);
    if (token_is_statement_end(parser))
        return node;
    switch (get_token(parser)->kind) {
    case TOKEN_CLOSE_PARENTHESIS:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_COMMA:
    case TOKEN_COLON:
    case TOKEN_IN:
        return node;
    default:
        if (parser_accept_star(parser))
            node->kind = NODE_YIELD_STAR;
        node->operand = parse_assignment(parser, in_operator);
        return node;
    }
}

static Node *parse_assignment_operator(Parser *parser, Node *target, InOperator in_operator) {
    Operator op = get_token(parser)->op;
    if (op == OPERATOR_NONE)
        parser_convert_target(parser, target);
    else
        parser_check_simple_target(parser, target, precedences[op] >= PRECEDENCE_BITWISE);
    Node *node = parser_consume_as_node(parser, NODE_ASSIGN);
    node->op = op;
    node->assign.target = target;
    node->assign.value = parse_assignment(parser, in_operator);
    return node;
}

static Node *parse_arrow_from_cover(Parser *parser, Node *node, uint32_t start,
                                    InOperator in_operator) {
    if (node_is_unparenthesized(node, NODE_IDENTIFIER) && node != parser->arrow_head.placeholder)
        return parse_arrow(parser, (ArrowHead){.parameters = node}, start, in_operator);
    if (node != parser->arrow_head.placeholder)
        parser_fail(parser, get_token(parser)->start,
                    "what comes before '=>' is not a parameter list");
    return parse_arrow(parser, parser->arrow_head, start, in_operator);
}

ALWAYS_INLINE Node *parse_assignment_expression(Parser *parser, InOperator in_operator,
                                                bool may_be_pattern) {
    nesting_enter(parser);
    uint32_t start = get_token(parser)->start;
    CoverError outer_error = parser_begin_cover(parser);
    Node *node;
    if (token_is_word(parser, WORD_YIELD) && parser->context->function->is_generator) {
        node = parse_yield(parser, in_operator);
    } else {
        node = parse_binary_expression(parser, PRECEDENCE_NULLISH, in_operator);
        bool is_literal = node->kind == NODE_ARRAY || node->kind == NODE_OBJECT;
        if (token_has_kind(parser, TOKEN_QUESTION)) {
            node = parse_conditional_expression(parser, node, in_operator);
        } else if (token_has_kind(parser, TOKEN_ARROW)) {
            node = parse_arrow_from_cover(parser, node, start, in_operator);
        } else if (token_has_kind(parser, TOKEN_ASSIGN)) {
            node = parse_assignment_operator(parser, node, in_operator);
            if (is_literal)
                parser_begin_cover(parser);
        } else if (is_literal && may_be_pattern) {
            CoverError own_error = parser_begin_cover(parser);
            outer_error = outer_error.message ? outer_error : own_error;
        }
    }
    parser_end_cover(parser, outer_error, false);
    nesting_leave(parser);
    return node;
}

Node *parse_assignment(Parser *parser, InOperator in_operator) {
    return parse_assignment_expression(parser, in_operator, false);
}

Node *parse_assignment_or_pattern(Parser *parser, InOperator in_operator) {
    return parse_assignment_expression(parser, in_operator, true);
}

Node *parse_sequence(Parser *parser, Node *first, InOperator in_operator) {
    if (!token_has_kind(parser, TOKEN_COMMA))
        return first;
    Node *node = ast_create_node(parser->scratch, NODE_SEQUENCE, first->offset),
         **tail = &node->list;
    list_append(&tail, first);
    while (parser_accept_token(parser, TOKEN_COMMA))
        list_append(&tail, parse_assignment(parser, in_operator));
    return node;
}

Node *parse_expression(Parser *parser, InOperator in_operator) {
    return parse_sequence(parser, parse_assignment(parser, in_operator), in_operator);
}
