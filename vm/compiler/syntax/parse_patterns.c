/* Converts literals to patterns in place, and declares the names that patterns bind. */
#include "vm/compiler/syntax/parsing.h"

void parser_check_simple_target(Parser *parser, const Node *node, bool allows_call) {
    bool is_strict = parser->context->is_strict;
    switch (node->kind) {
    case NODE_IDENTIFIER:
        if (is_strict)
            parser_check_strict_binding(parser, node->identifier.name, node->offset);
        return;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        return;
    default:
        if (node->kind != NODE_CALL || !allows_call || is_strict)
            parser_fail(parser, node->offset, "invalid assignment target");
    }
}

static void convert_object(Parser *parser, Node *object);

/* Returns false, and leaves `node` unchanged, unless it is an array or object literal or
 * pattern. */
static bool convert_literal(Parser *parser, Node *node) {
    if (node_is_unparenthesized(node, NODE_ARRAY)) {
        node->kind = NODE_ARRAY_PATTERN;
        parser_convert_elements(parser, node->list);
    } else if (node_is_unparenthesized(node, NODE_OBJECT)) {
        convert_object(parser, node);
    }
    return node_is_pattern(node);
}

static void convert_element(Parser *parser, Node *node) {
    if (node_is_unparenthesized(node, NODE_ASSIGN) && node->op == OPERATOR_NONE) {
        node->kind = NODE_DEFAULT;
        node = node->assign.target; /* parse_assignment_operator() has converted it */
    }
    if (!convert_literal(parser, node))
        parser_check_simple_target(parser, node, false);
}

static void convert_rest(Parser *parser, Node *spread, bool allows_pattern) {
    if (spread->flags & NODE_PRECEDES_COMMA)
        parser_fail(parser, spread->offset,
                    "a rest element must come last, with no comma after it");
    spread->kind = NODE_REST;
    if (!allows_pattern || !convert_literal(parser, spread->operand))
        parser_check_simple_target(parser, spread->operand, false);
}

static void convert_object(Parser *parser, Node *object) {
    object->kind = NODE_OBJECT_PATTERN;
    for (Node *member = object->list; member; member = member->next) {
        if (member->kind == NODE_SPREAD) {
            convert_rest(parser, member, false);
        } else {
            member->property_kind = PROPERTY_VALUE;
            convert_element(parser, member->property.value);
        }
    }
}

void parser_convert_elements(Parser *parser, Node *list) {
    for (Node *element = list; element; element = element->next) {
        if (element->kind == NODE_SPREAD)
            convert_rest(parser, element, true);
        else if (element->kind != NODE_HOLE)
            convert_element(parser, element);
    }
}

void parser_convert_target(Parser *parser, Node *node) {
    if (!convert_literal(parser, node))
        parser_check_simple_target(parser, node, true);
}

void parser_declare_pattern(Parser *parser, const Node *node, DeclarationKind kind) {
    switch (node->kind) {
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
        for (const Node *element = node->list; element; element = element->next)
            parser_declare_pattern(parser, element, kind);
        break;
    case NODE_PROPERTY:
        parser_declare_pattern(parser, node->property.value, kind);
        break;
    case NODE_DEFAULT:
        parser_declare_pattern(parser, node->assign.target, kind);
        break;
    case NODE_REST:
        parser_declare_pattern(parser, node->operand, kind);
        break;
    case NODE_HOLE:
        break;
    default:
        if (!node_is_unparenthesized(node, NODE_IDENTIFIER))
            parser_fail(parser, node->offset, "expected a name to declare");
        Name *name = node->identifier.name;
        if (name->word == WORD_LET && parser->scope->kind != SCOPE_CATCH &&
            (kind == DECLARE_LET || kind == DECLARE_CONST))
            parser_fail(parser, node->offset, "'let' cannot be declared by let or const");
        parser_declare_name(parser, name, node->offset, kind);
    }
}

Node *parse_binding(Parser *parser, DeclarationKind kind) {
    bool is_literal =
        token_has_kind(parser, TOKEN_OPEN_BRACKET) || token_has_kind(parser, TOKEN_OPEN_BRACE);
    CoverError outer = parser_begin_cover(parser);
    Node *target = is_literal ? parse_primary_expression(parser) : parse_identifier(parser);
    parser_end_cover(parser, outer, true);
    parser_convert_target(parser, target);
    parser_declare_pattern(parser, target, kind);
    return target;
}
