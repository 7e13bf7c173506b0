/* Constant folding. */
#include "vm/compiler/resolver/resolver.h"
#include "vm/interpreter/arithmetic.h"
#include "vm/runtime/bigint.h"

void fold_to_value(Node *node, Value value) {
    node->kind = NODE_VALUE;
    node->value = value;
}

void fold_literal(Node *node) {
    if (node->kind == NODE_NUMBER)
        fold_to_value(node, value_from_number(node->number));
    else if (node->kind == NODE_BIGINT)
        fold_to_value(node, bigint_from_view(node->string->text));
    else if (node->kind == NODE_STRING)
        fold_to_value(node, name_get_string(node->string));
}

static bool is_constant_name(StringView name) {
    if (view_get_unit(name, 0) == '$')
        return true;
    for (uint32_t i = 0; i < name.length; i++)
        if (view_get_unit(name, i) >= 'a')
            return false;
    return true;
}

/* Preceding library files have already been executed, so their constants can be inlined. */
static void fold_library_constant(Node *identifier) {
    Name *name = identifier->identifier.name;
    if (name->declaration || !is_constant_name(name->text))
        return;
    Value value = library_get_value(name_get_key(name).bits);
    if (value_is_number(value) || value_is_symbol(value))
        fold_to_value(identifier, value);
}

void fold_global_constant(Compilation *compilation, Node *identifier) {
    SpecialName special = get_special_global(identifier);
    if (special == SPECIAL_undefined)
        fold_to_value(identifier, VALUE_UNDEFINED);
    else if (special == SPECIAL_NaN)
        fold_to_value(identifier, value_from_double(__builtin_nan("")));
    else if (special == SPECIAL_Infinity)
        fold_to_value(identifier, value_from_double(__builtin_inf()));
    else if (special == SPECIAL_$hole)
        fold_to_value(identifier, VALUE_HOLE);
    else if (compilation->kind == SOURCE_LIBRARY)
        fold_library_constant(identifier);
}

void fold_unary_expression(Node *node) {
    if (node->operand->kind != NODE_VALUE)
        return;
    Value value = node->operand->value;
    if (node->op == OPERATOR_VOID)
        fold_to_value(node, VALUE_UNDEFINED);
    else if (node->op == OPERATOR_NOT)
        fold_to_value(node, value_from_bool(!value_to_boolean(value)));
    else if (node->op == OPERATOR_NEGATE && value_is_bigint(value))
        fold_to_value(node, apply_primitive_operator(OP_negate, value, VALUE_UNDEFINED));
    else if (!value_is_number(value))
        return;
    else if (node->op == OPERATOR_NEGATE)
        fold_to_value(node, value_from_number(-value_to_number(value)));
    else if (node->op == OPERATOR_PLUS)
        fold_to_value(node, value);
    else if (node->op == OPERATOR_BIT_NOT)
        fold_to_value(node, value_from_int(~value_to_int32(value)));
}

static bool is_number(const Node *node) {
    return node->kind == NODE_VALUE && value_is_number(node->value);
}

void fold_binary_expression(Node *node) {
    const Node *left = node->binary.left, *right = node->binary.right;
    if (!is_number(left) || !is_number(right) || node->op > OPERATOR_BIT_XOR)
        return;
    Value result =
        apply_primitive_operator(operator_get_opcode(node->op), left->value, right->value);
    fold_to_value(node, value_from_number(value_to_number(result)));
}
