/* Peephole optimizations that reduce dispatch count: batched stores to `this`, and
 * superinstructions. */
#include "vm/compiler/generator/generator.h"

enum { MAX_STORE_COUNT = 16 };

static bool is_initialized_register(const Emitter *emitter, const Node *node,
                                    Register *home_register) {
    return (node->kind == NODE_IDENTIFIER || node->kind == NODE_THIS) &&
           !needs_dead_zone_check(node) &&
           variable_find_register(emitter, node->identifier.variable, home_register);
}

/* Returns whether `statement` is `this.name = value`, where `value` is a constant or a register. */
static bool is_simple_this_store(const Emitter *emitter, const Node *statement) {
    if (!statement || statement->kind != NODE_EXPRESSION)
        return false;
    const Node *store = statement->operand;
    Register home_register;
    return store->kind == NODE_ASSIGN && store->op == OPERATOR_NONE &&
           store->assign.target->kind == NODE_MEMBER &&
           store->assign.target->member.object->kind == NODE_THIS &&
           is_initialized_register(emitter, store->assign.target->member.object, &home_register) &&
           (store->assign.value->kind == NODE_VALUE ||
            is_initialized_register(emitter, store->assign.value, &home_register));
}

const Node *generate_this_stores(Emitter *emitter, const Node *list) {
    const Node *assignments[MAX_STORE_COUNT], *rest = list;
    uint16_t count = 0;
    for (; count < MAX_STORE_COUNT && is_simple_this_store(emitter, rest); rest = rest->next)
        assignments[count++] = rest->operand;
    if (count < 2 || emitter->completion)
        return list;

    Register saved_top = emitter->top, values[MAX_STORE_COUNT];
    for (size_t i = 0; i < count; i++) {
        const Node *value = assignments[i]->assign.value,
                   *last = i ? assignments[i - 1]->assign.value : NULL;
        bool is_same_constant = last && last->kind == NODE_VALUE && value->kind == NODE_VALUE &&
                                value_is_identical(last->value, value->value);
        values[i] = is_same_constant ? values[i - 1] : generate_operand(emitter, value, 0);
    }
    Register object = generate_operand(emitter, assignments[0]->assign.target->member.object, 0);
    EMIT(emitter, add_properties, .object = object, .count = count);
    for (size_t i = 0; i < count; i++) {
        const Node *target = assignments[i]->assign.target;
        emit_position(emitter, target->offset);
        EMIT(emitter, set_property, .value = values[i], .object = object,
             .key = get_member_key(emitter->compilation, target->member.name));
    }
    emit_release_registers(emitter, saved_top);
    return rest;
}

void fuse_pairs(uint8_t *start, const uint8_t *end) {
#define OP(name, operands) sizeof(Op_##name),
    static const uint8_t sizes[] = {OPCODES(OP)};
#undef OP
    while (start < end) {
        Instruction *first = (Instruction *)start;
        start += sizes[first->opcode];
        if (start == end)
            return;
        switch (first->opcode << 16 | ((Instruction *)start)->opcode) {
#define FUSE(a, b)                                                                                 \
    case OP_##a << 16 | OP_##b:                                                                    \
        first->opcode = OP_##a##_then_##b;                                                         \
        break;
            FUSED_PAIRS(FUSE)
#undef FUSE
        default:
            break;
        }
    }
}
