/* Generates unary and binary operators, as values and as branches. */
#include "vm/compiler/generator/generator.h"

typedef struct {
    Opcode opcode, opcode_with_int; /* the opcodes that store the result in a register */
    Opcode jump, jump_with_int;
    Operator commuted; /* the equivalent operator for swapped operands, if one is a number */
    bool is_negated;
} OperatorOpcodes;

#define ARITHMETIC(name, ...) {OP_##name, OP_##name##_int, .commuted = __VA_ARGS__}
#define COMPARISON(name, ...) {OP_##name, 0, OP_jump_##name, OP_jump_##name##_int, __VA_ARGS__}

static const OperatorOpcodes operator_opcodes[] = {
    [OPERATOR_ADD] = ARITHMETIC(add, OPERATOR_NONE),
    [OPERATOR_SUBTRACT] = ARITHMETIC(subtract, OPERATOR_NONE),
    [OPERATOR_MULTIPLY] = ARITHMETIC(multiply, OPERATOR_MULTIPLY),
    [OPERATOR_DIVIDE] = ARITHMETIC(divide, OPERATOR_NONE),
    [OPERATOR_REMAINDER] = ARITHMETIC(remainder, OPERATOR_NONE),
    [OPERATOR_POWER] = {.opcode = OP_power},
    [OPERATOR_SHIFT_LEFT] = ARITHMETIC(shift_left, OPERATOR_NONE),
    [OPERATOR_SHIFT_RIGHT] = ARITHMETIC(shift_right, OPERATOR_NONE),
    [OPERATOR_SHIFT_RIGHT_UNSIGNED] = ARITHMETIC(shift_unsigned, OPERATOR_NONE),
    [OPERATOR_BIT_AND] = ARITHMETIC(bit_and, OPERATOR_BIT_AND),
    [OPERATOR_BIT_OR] = ARITHMETIC(bit_or, OPERATOR_BIT_OR),
    [OPERATOR_BIT_XOR] = ARITHMETIC(bit_xor, OPERATOR_BIT_XOR),
    [OPERATOR_EQUAL] = COMPARISON(equal, OPERATOR_EQUAL, false),
    [OPERATOR_NOT_EQUAL] = COMPARISON(equal, OPERATOR_NOT_EQUAL, true),
    [OPERATOR_STRICT_EQUAL] = COMPARISON(strict_equal, OPERATOR_STRICT_EQUAL, false),
    [OPERATOR_STRICT_NOT_EQUAL] = COMPARISON(strict_equal, OPERATOR_STRICT_NOT_EQUAL, true),
    [OPERATOR_LESS] = COMPARISON(less, OPERATOR_GREATER, false),
    [OPERATOR_LESS_EQUAL] = COMPARISON(less_equal, OPERATOR_GREATER_EQUAL, false),
    [OPERATOR_GREATER] = COMPARISON(greater, OPERATOR_LESS, false),
    [OPERATOR_GREATER_EQUAL] = COMPARISON(greater_equal, OPERATOR_LESS_EQUAL, false),
    [OPERATOR_IN] = {.opcode = OP_has_property},
    [OPERATOR_INSTANCEOF] = {.opcode = OP_instance_of},
};

Opcode operator_get_opcode(Operator op) {
    return operator_opcodes[op].opcode;
}

static bool is_int(const Node *node) {
    return node->kind == NODE_VALUE && value_is_int(node->value);
}

static bool is_equality(Operator op) {
    return op >= OPERATOR_EQUAL && op <= OPERATOR_STRICT_NOT_EQUAL;
}

/* Returns a copy of the binary `node`, with a constant left operand swapped to the right if that
 * preserves the result. */
static Node move_constant_to_right(const Node *node) {
    Node copy = {
        .kind = NODE_BINARY, .op = node->op, .offset = node->offset, .binary = node->binary};
    const Node *left = node->binary.left;
    Operator commuted = operator_opcodes[node->op].commuted;
    if (commuted && (is_int(left) || (left->kind == NODE_VALUE && is_equality(node->op)))) {
        copy.op = commuted;
        copy.binary.left = node->binary.right;
        copy.binary.right = node->binary.left;
    }
    return copy;
}

void generate_operation(Emitter *emitter, const Node *node, Register left, const Node *right,
                        Register result) {
    const OperatorOpcodes *opcodes = &operator_opcodes[node->op];
    if (opcodes->opcode_with_int && is_int(right)) {
        emit_position(emitter, node->offset);
        EMIT_WITH_LAYOUT(emitter, add_int, opcodes->opcode_with_int, .result = result, .left = left,
                         .right = value_to_int(right->value));
        return;
    }
    Register operand = generate_operand(emitter, right, 0);
    emit_position(emitter, node->offset);
    if (node->op == OPERATOR_INSTANCEOF)
        EMIT(emitter, instance_of, .result = result, .value = left, .constructor = operand);
    else
        EMIT_WITH_LAYOUT(emitter, add, opcodes->opcode, .result = result, .left = left,
                         .right = operand);
    if (opcodes->is_negated)
        EMIT(emitter, logical_not, .result = result, .operand = result);
}

static Register generate_typeof_operand(Emitter *emitter, const Node *operand) {
    if (operand->kind == NODE_DYNAMIC_NAME) {
        Lvalue lvalue = dynamic_name_prepare(emitter, operand);
        dynamic_name_load(emitter, &lvalue, GLOBAL_OR_UNDEFINED, lvalue.object);
        emit_release_registers(emitter, lvalue.object + 1);
        return lvalue.object;
    }
    if (operand->kind != NODE_IDENTIFIER || operand->identifier.variable)
        return generate_operand(emitter, operand, 0);
    Register result = emitter->top;
    generate_global_load(emitter, operand, GLOBAL_OR_UNDEFINED, result);
    return result;
}

/* If `comparison` is an equality of `typeof x` and a type name, returns that type's mask; otherwise
 * 0. */
static TypeMask get_typeof_mask(const Node *comparison) {
    static const struct {
        uint32_t atom;
        TypeMask mask;
    } types[] = {
        {ATOM_number, TYPE_NUMBER},
        {ATOM_boolean, TYPE_BOOLEAN},
        {ATOM_undefined, TYPE_UNDEFINED},
        {ATOM_string, TYPE_STRING},
        {ATOM_symbol, TYPE_SYMBOL},
        {ATOM_function, TYPE_FUNCTION},
        {ATOM_object, TYPE_NULL | TYPE_OBJECT},
    };
    const Node *left = comparison->binary.left, *right = comparison->binary.right;
    if (!is_equality(comparison->op) || left->kind != NODE_UNARY || left->op != OPERATOR_TYPEOF ||
        right->kind != NODE_VALUE)
        return 0;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (value_is_identical(right->value, atom_get_value(types[i].atom)))
            return types[i].mask;
    return 0;
}

void generate_binary_expression(Emitter *emitter, const Node *root, Register result) {
    Register saved_top = emitter->top;
    const Node *node = root;
    while (node->binary.left->kind == NODE_BINARY)
        node = node->binary.left;
    Node first = move_constant_to_right(node);
    Register destination = node == root ? result : saved_top;
    if (get_typeof_mask(&first)) {
        generate_boolean(emitter, node, destination);
    } else {
        Register left =
            generate_operand(emitter, first.binary.left, node_get_assignments(first.binary.right));
        generate_operation(emitter, &first, left, first.binary.right, destination);
    }
    while (node != root) {
        emit_release_registers(emitter, saved_top + 1);
        node = node->next;
        generate_operation(emitter, node, saved_top, node->binary.right,
                           node == root ? result : saved_top);
    }
}

void generate_unary_expression(Emitter *emitter, const Node *node, Register result) {
    if (node->op == OPERATOR_VOID) {
        generate_side_effects(emitter, node->operand);
        emit_value(emitter, result, VALUE_UNDEFINED);
        return;
    }
    if (node->op == OPERATOR_DELETE) {
        Register saved_top = emitter->top;
        generate_delete(emitter, node->operand);
        emit_move(emitter, result, saved_top);
        return;
    }
    if (node->op == OPERATOR_TYPEOF) {
        Register operand = generate_typeof_operand(emitter, node->operand);
        EMIT(emitter, type_of, .result = result, .operand = operand);
        return;
    }
    Register operand = generate_operand(emitter, node->operand, 0);
    if (node->op == OPERATOR_NOT) {
        EMIT(emitter, logical_not, .result = result, .operand = operand);
        return;
    }
    emit_position(emitter, node->offset);
    if (node->op == OPERATOR_BIT_NOT)
        EMIT(emitter, bit_not, .result = result, .operand = operand);
    else
        EMIT_WITH_LAYOUT(emitter, negate, node->op == OPERATOR_NEGATE ? OP_negate : OP_to_number,
                         .result = result, .operand = operand);
}

/* Returns `jump` if `jump_condition` is true, otherwise the negated jump. */
static Opcode select_jump_opcode(Opcode jump, bool jump_condition) {
    return jump + !jump_condition;
}

static void emit_compare_and_jump(Emitter *emitter, Operator op, Register left, const Node *right,
                                  uint32_t offset, bool jump_condition, Label *label) {
    const OperatorOpcodes *opcodes = &operator_opcodes[op];
    jump_condition ^= opcodes->is_negated;
    Value constant = right->kind == NODE_VALUE ? right->value : value_from_double(0);
    if (opcodes->opcode == OP_equal && value_is_nullish(constant)) {
        EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_nullish,
                              select_jump_opcode(OP_jump_nullish, jump_condition), .operand = left);
    } else if (opcodes->opcode == OP_strict_equal && !value_is_number(constant) &&
               !value_is_ref(constant)) {
        EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_identical,
                              select_jump_opcode(OP_jump_identical, jump_condition),
                              .operand = left, .value = constant);
    } else {
        Register operand = is_int(right) ? 0 : generate_operand(emitter, right, 0);
        if (opcodes->opcode != OP_strict_equal)
            emit_position(emitter, offset);
        if (is_int(right))
            EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_less_int,
                                  select_jump_opcode(opcodes->jump_with_int, jump_condition),
                                  .left = left, .right = value_to_int(constant));
        else
            EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_less,
                                  select_jump_opcode(opcodes->jump, jump_condition), .left = left,
                                  .right = operand);
    }
}

void generate_strict_equal_branch(Emitter *emitter, Register left, const Node *right,
                                  Label *label) {
    Register saved_top = emitter->top;
    emit_compare_and_jump(emitter, OPERATOR_STRICT_EQUAL, left, right, right->offset, true, label);
    emit_release_registers(emitter, saved_top);
}

static void emit_type_branch(Emitter *emitter, Register value, TypeMask mask, bool jump_condition,
                             Label *label) {
    EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_type,
                          select_jump_opcode(OP_jump_type, jump_condition), .operand = value,
                          .mask = mask);
}

static void emit_comparison_branch(Emitter *emitter, const Node *original, bool jump_condition,
                                   Label *label) {
    Node node = move_constant_to_right(original);
    const Node *left = node.binary.left, *right = node.binary.right;
    TypeMask mask = get_typeof_mask(&node);
    if (mask)
        emit_type_branch(emitter, generate_typeof_operand(emitter, left->operand), mask,
                         jump_condition ^ operator_opcodes[node.op].is_negated, label);
    else
        emit_compare_and_jump(emitter, node.op,
                              generate_operand(emitter, left, node_get_assignments(right)), right,
                              node.offset, jump_condition, label);
}

static void emit_logical_branch(Emitter *emitter, const Node *node, bool jump_condition,
                                Label *label) {
    bool short_circuit_condition = node->op == OPERATOR_OR;
    Label skip_label = {};
    const Node *operand = node->list;
    for (; operand->next; operand = operand->next)
        generate_branch(emitter, operand, short_circuit_condition,
                        short_circuit_condition == jump_condition ? label : &skip_label);
    generate_branch(emitter, operand, jump_condition, label);
    label_bind(emitter, &skip_label);
}

void generate_branch(Emitter *emitter, const Node *node, bool jump_condition, Label *label) {
    Register saved_top = emitter->top;
    if (node->kind == NODE_VALUE) {
        if (value_to_boolean(node->value) == jump_condition)
            emit_goto(emitter, label);
    } else if (node->kind == NODE_UNARY && node->op == OPERATOR_NOT) {
        generate_branch(emitter, node->operand, !jump_condition, label);
    } else if (node->kind == NODE_LOGICAL && node->op != OPERATOR_NULLISH) {
        emit_logical_branch(emitter, node, jump_condition, label);
    } else if (node->kind == NODE_BINARY && operator_opcodes[node->op].jump) {
        emit_comparison_branch(emitter, node, jump_condition, label);
    } else if (node->kind == NODE_CALL &&
               get_special_global(node->call.callee) == SPECIAL_$isObject) {
        emit_type_branch(emitter, generate_operand(emitter, node->call.arguments, 0),
                         TYPE_OBJECT | TYPE_FUNCTION, jump_condition, label);
    } else {
        Register value = generate_operand(emitter, node, 0);
        EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_true,
                              select_jump_opcode(OP_jump_true, jump_condition), .operand = value);
    }
    emit_release_registers(emitter, saved_top);
}

void generate_boolean(Emitter *emitter, const Node *node, Register result) {
    Label end = {};
    Register boolean_register = emit_push_value(emitter, VALUE_TRUE);
    generate_branch(emitter, node, true, &end);
    emit_value(emitter, boolean_register, VALUE_FALSE);
    label_bind(emitter, &end);
    emit_move(emitter, result, boolean_register);
}

void generate_short_circuit(Emitter *emitter, Operator op, Register value, Label *label) {
    Opcode jump = op == OPERATOR_NULLISH ? OP_jump_not_nullish
                                         : select_jump_opcode(OP_jump_true, op == OPERATOR_OR);
    EMIT_JUMP_WITH_LAYOUT(emitter, label, jump_true, jump, .operand = value);
}
