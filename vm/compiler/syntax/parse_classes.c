/* Parses classes. An entire class is strict mode code, including its name and heritage. */
#include "vm/compiler/syntax/parsing.h"

/* Returns the initializer method that evaluates `member`, a field or static block, and creates it
 * on first use. */
static FunctionNode *ensure_fields_function(Parser *parser, ClassNode *class, const Node *member) {
    FunctionNode **function =
        member->flags & NODE_IS_STATIC ? &class->static_fields : &class->instance_fields;
    if (!*function)
        *function = parser_create_function(parser, FUNCTION_FIELDS, member->offset);
    return *function;
}

static void parse_field(Parser *parser, ClassNode *class, Node *member) {
    if (member_is_named(member, WORD_CONSTRUCTOR))
        parser_fail(parser, member->offset, "a field cannot be named 'constructor'");
    member->property_kind = PROPERTY_FIELD;
    FunctionNode *function = ensure_fields_function(parser, class, member);
    if (parser_accept_equals(parser)) {
        ParserContext context;
        parser_enter_function(parser, &context, function);
        member->property.value = parse_assignment(parser, IN_ALLOWED);
        parser_leave_function(parser);
    }
    parser_expect_semicolon(parser);
}

static Node *parse_static_block(Parser *parser, ClassNode *class) {
    Node *member = parser_consume_as_node(parser, NODE_PROPERTY);
    member->property_kind = PROPERTY_STATIC_BLOCK;
    member->flags |= NODE_IS_STATIC;
    ensure_fields_function(parser, class, member);
    member->property.value =
        parser_create_function_node(parser, FUNCTION_STATIC_BLOCK, member->offset);
    ParserContext context;
    parser_enter_function(parser, &context, member->property.value->function);
    parse_body(parser, TOKEN_CLOSE_BRACE);
    parser_leave_function(parser);
    return member;
}

static FunctionKind get_constructor_kind(const ClassNode *class) {
    return class->heritage ? FUNCTION_DERIVED_CONSTRUCTOR : FUNCTION_CONSTRUCTOR;
}

/* Returns NULL for the constructor, which is stored in `class->constructor`. */
static Node *parse_class_member(Parser *parser, ClassNode *class) {
    bool is_static = parser_accept_modifier(parser, WORD_STATIC);
    if (is_static && token_has_kind(parser, TOKEN_OPEN_BRACE))
        return parse_static_block(parser, class);
    Node *member = parse_member(parser, is_static ? FUNCTION_METHOD : get_constructor_kind(class));
    if (is_static) {
        member->flags |= NODE_IS_STATIC;
        if (member_is_named(member, WORD_PROTOTYPE))
            parser_fail(parser, member->offset, "a static member cannot be named 'prototype'");
    }
    if (member->property_kind == PROPERTY_VALUE) {
        parse_field(parser, class, member);
    } else if (member->property.value->function->kind != FUNCTION_METHOD) {
        if (class->constructor)
            parser_fail(parser, member->offset, "a class can have only one constructor");
        class->constructor = member->property.value->function;
        return NULL;
    }
    if (member->property.key->kind == NODE_PRIVATE_NAME) {
        if (member->property.key->identifier.name->word == WORD_PRIVATE_CONSTRUCTOR)
            parser_fail(parser, member->offset, "a member cannot be named '#constructor'");
        parser_declare_private_name(parser, member);
    }
    return member;
}

static void parse_class_body(Parser *parser, ClassNode *class) {
    parser_open_scope(parser, SCOPE_PRIVATE, get_token(parser)->start);
    parser->class_body_depth++;
    parser_expect_token(parser, TOKEN_OPEN_BRACE, "'{'");
    Node **tail = &class->members;
    while (!parser_accept_token(parser, TOKEN_CLOSE_BRACE)) {
        Node *member =
            parser_accept_token(parser, TOKEN_SEMICOLON) ? NULL : parse_class_member(parser, class);
        if (member)
            list_append(&tail, member);
    }
    class->private_scope = parser_close_scope(parser);
    parser->class_body_depth--;

    class->has_default_constructor = !class->constructor;
    if (class->has_default_constructor)
        class->constructor =
            parser_create_function(parser, get_constructor_kind(class), class->start);
    class->constructor->start = class->start;
    class->constructor->end = parser->lexer.previous_end;
}

/* Sets `*name` to the identifier after `class`, if there is one. */
static Node *parse_class(Parser *parser, Node **name) {
    bool was_strict = parser->context->is_strict;
    parser->context->is_strict = true;
    nesting_enter(parser);
    Node *node = parser_consume_as_node(parser, NODE_CLASS);
    ClassNode *class = node->class = SCRATCH_NEW(parser->scratch, ClassNode);
    class->start = node->offset;
    parser_open_scope(parser, SCOPE_CLASS_NAME, get_token(parser)->start);
    if (!token_has_kind(parser, TOKEN_EXTENDS) && !token_has_kind(parser, TOKEN_OPEN_BRACE)) {
        *name = parse_identifier(parser);
        class->name = (*name)->identifier.name;
        parser_check_strict_binding(parser, class->name, (*name)->offset);
        parser_declare_name(parser, class->name, (*name)->offset, DECLARE_CONST);
    }
    if (parser_accept_token(parser, TOKEN_EXTENDS)) {
        CoverError outer = parser_begin_cover(parser);
        class->heritage = parse_left_hand_side(parser);
        parser_end_cover(parser, outer, false);
    }
    parse_class_body(parser, class);
    class->name_scope = parser_close_scope(parser);
    nesting_leave(parser);
    parser->context->is_strict = was_strict;
    return node;
}

Node *parse_class_expression(Parser *parser) {
    Node *name;
    return parse_class(parser, &name);
}

Node *parse_class_declaration(Parser *parser) {
    Node *statement = parser_create_node(parser, NODE_LET), *name = NULL;
    Node *declarator = statement->list = parser_create_node(parser, NODE_DECLARATOR);
    declarator->assign.value = parse_class(parser, &name);
    if (!name)
        parser_fail(parser, statement->offset, "a class declaration needs a name");
    declarator->assign.target = name;
    parser_declare_pattern(parser, name, DECLARE_LET);
    return statement;
}
