/* Generates expressions: into a given register, into any register, or only for side effects. */
#include "vm/compiler/generator/generator.h"
#include "vm/regexp/regexp.h"

void generate_throw(Emitter *emitter, const Node *node, ErrorType type, const char *message,
                    const Name *name) {
    Value text = string_from_view(view_from_ascii(message));
    if (name)
        text = string_concat(text, string_from_view(name->text));
    emit_position(emitter, node->offset);
    emit_throw(emitter, type, text);
}

void finish_result(Emitter *emitter, Register result, Register value, Register saved_top) {
    emit_move(emitter, result, value);
    emit_release_registers(emitter, result < saved_top ? saved_top : result + 1);
}

void generate_optional_check(Emitter *emitter, const Node *node, Register value) {
    if (node->flags & NODE_IS_OPTIONAL)
        EMIT_JUMP(emitter, emitter->short_circuit, jump_nullish, .operand = value);
}

void generate_optional_chain(Emitter *emitter, const Node *chain,
                             void (*generate)(Emitter *, const Node *), uint32_t count,
                             Value short_circuit_value) {
    Register saved_top = emitter->top;
    Label short_circuit_label = {}, end = {}, *outer = emitter->short_circuit;
    emitter->short_circuit = &short_circuit_label;
    generate(emitter, chain->operand);
    emitter->short_circuit = outer;
    emit_goto(emitter, &end);
    emit_release_registers(emitter, saved_top);
    label_bind(emitter, &short_circuit_label);
    for (uint32_t i = 0; i < count; i++)
        emit_push_value(emitter, short_circuit_value);
    label_bind(emitter, &end);
}

static void push_chain_value(Emitter *emitter, const Node *node) {
    push_expression(emitter, node);
}

static bool is_reference(const Node *node) {
    return node->kind >= NODE_THIS && node->kind <= NODE_PRIVATE_NAME;
}

static bool is_in_register(const Emitter *emitter, const Node *node, Register *home_register) {
    return is_reference(node) &&
           variable_find_register(emitter, node->identifier.variable, home_register);
}

static void generate_logical_expression(Emitter *emitter, const Node *node, Register result) {
    const Node *operand = node->list;
    Label end = {};
    Register home_register, value = emitter->top;
    if (!operand->next->next && is_in_register(emitter, operand, &home_register) &&
        home_register == result) {
        generate_short_circuit(emitter, node->op, generate_operand(emitter, operand, 0), &end);
        generate_expression(emitter, operand->next, result);
        label_bind(emitter, &end);
        return;
    }
    for (; operand->next; operand = operand->next) {
        generate_short_circuit(emitter, node->op, push_expression(emitter, operand), &end);
        emit_release_registers(emitter, value);
    }
    push_expression(emitter, operand);
    label_bind(emitter, &end);
    emit_move(emitter, result, value);
}

static void generate_conditional_expression(Emitter *emitter, const Node *node, Register result) {
    Register saved_top = emitter->top;
    Label else_label = {}, end = {};
    generate_branch(emitter, node->branch.test, false, &else_label);
    generate_expression(emitter, node->branch.consequent, result);
    emit_goto(emitter, &end);
    emit_release_registers(emitter, saved_top);
    label_bind(emitter, &else_label);
    generate_expression(emitter, node->branch.alternate, result);
    label_bind(emitter, &end);
}

static Register generate_regexp(Emitter *emitter, const Node *node) {
    Register window = begin_helper_call(emitter, "regExpLiteral");
    Value pattern = name_get_string(node->regexp.pattern);
    emit_push_value(emitter, pattern);
    emit_push_value(emitter, regexp_compile(pattern, name_get_string(node->regexp.flags)));
    emit_position(emitter, node->offset);
    return finish_call(emitter, window);
}

/* Handles the node kinds that choose their own result register, and returns that register. */
static Register generate_in_any_register(Emitter *emitter, const Node *node) {
    Register saved_top = emitter->top;
    switch (node->kind) {
    case NODE_ASSIGN:
    case NODE_UPDATE:
        return generate_assignment(emitter, node, true);
    case NODE_REGEXP:
        return generate_regexp(emitter, node);
    case NODE_CLASS:
        generate_class(emitter, node->class, 0);
        return saved_top;
    case NODE_OPTIONAL_CHAIN:
        generate_optional_chain(emitter, node, push_chain_value, 1, VALUE_UNDEFINED);
        return saved_top;
    case NODE_AWAIT: {
        Register value = generate_operand(emitter, node->operand, 0);
        emit_position(emitter, node->offset);
        return generate_await(emitter, value);
    }
    case NODE_YIELD:
    case NODE_YIELD_STAR:
        return generate_yield(emitter, node);
    default:
        assert(node->kind == NODE_IMPORT_CALL || node->kind == NODE_IMPORT_META);
        return generate_import_expression(emitter, node);
    }
}

void generate_expression(Emitter *emitter, const Node *node, Register result) {
    Register saved_top = emitter->top, value = result;
    switch (node->kind) {
    case NODE_VALUE:
        emit_value(emitter, result, node->value);
        break;
    case NODE_STRING:
        emit_value(emitter, result, name_get_string(node->string));
        break;
    case NODE_HOLE:
        emit_value(emitter, result, VALUE_HOLE);
        break;
    case NODE_THIS:
    case NODE_NEW_TARGET:
    case NODE_SUPER:
    case NODE_IDENTIFIER:
    case NODE_PRIVATE_NAME:
        generate_load(emitter, node, result);
        break;
    case NODE_TEMPLATE:
        generate_template(emitter, node, result);
        break;
    case NODE_ARRAY:
        generate_array(emitter, node->list, result);
        break;
    case NODE_OBJECT:
        generate_object(emitter, node, result);
        break;
    case NODE_FUNCTION:
        generate_closure(emitter, node->function, result);
        break;
    case NODE_EVAL_SCOPE:
        emit_value(emitter, result, create_eval_descriptor(emitter, node));
        break;
    case NODE_DYNAMIC_NAME:
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER: {
        Lvalue lvalue = lvalue_prepare(emitter, node, 0);
        lvalue_load(emitter, &lvalue, result);
        break;
    }
    case NODE_CALL:
    case NODE_TAGGED_TEMPLATE:
        generate_call(emitter, node, result);
        break;
    case NODE_NEW:
        generate_new(emitter, node, result);
        break;
    case NODE_UNARY:
        generate_unary_expression(emitter, node, result);
        break;
    case NODE_BINARY:
        generate_binary_expression(emitter, node, result);
        break;
    case NODE_LOGICAL:
        generate_logical_expression(emitter, node, result);
        break;
    case NODE_CONDITIONAL:
        generate_conditional_expression(emitter, node, result);
        break;
    case NODE_SEQUENCE:
        for (node = node->list; node->next; node = node->next)
            generate_side_effects(emitter, node);
        generate_expression(emitter, node, result);
        break;
    default:
        value = generate_in_any_register(emitter, node);
    }
    finish_result(emitter, result, value, saved_top);
}

Register push_expression(Emitter *emitter, const Node *node) {
    Register result = emitter->top;
    generate_expression(emitter, node, result);
    return result;
}

Register generate_operand(Emitter *emitter, const Node *node, AssignmentMask later_assignments) {
    Register home_register;
    if (is_in_register(emitter, node, &home_register) &&
        !(later_assignments & node->identifier.variable->assignment_bit)) {
        generate_dead_zone_check(emitter, node, home_register);
        return home_register;
    }
    if (!later_assignments && (node->kind == NODE_ASSIGN || node->kind == NODE_UPDATE))
        return generate_assignment(emitter, node, true);
    return push_expression(emitter, node);
}

static void generate_logical_side_effects(Emitter *emitter, const Node *node) {
    Label end = {};
    const Node *operand = node->list;
    for (; operand->next; operand = operand->next)
        generate_branch(emitter, operand, node->op == OPERATOR_OR, &end);
    generate_side_effects(emitter, operand);
    label_bind(emitter, &end);
}

static void generate_conditional_side_effects(Emitter *emitter, const Node *node) {
    Label else_label = {}, end = {};
    generate_branch(emitter, node->branch.test, false, &else_label);
    generate_side_effects(emitter, node->branch.consequent);
    emit_goto(emitter, &end);
    label_bind(emitter, &else_label);
    generate_side_effects(emitter, node->branch.alternate);
    label_bind(emitter, &end);
}

void generate_side_effects(Emitter *emitter, const Node *node) {
    Register saved_top = emitter->top;
    if (node->kind == NODE_ASSIGN || node->kind == NODE_UPDATE) {
        generate_assignment(emitter, node, false);
    } else if (node->kind == NODE_SEQUENCE) {
        for (node = node->list; node; node = node->next)
            generate_side_effects(emitter, node);
    } else if (node->kind == NODE_LOGICAL && node->op != OPERATOR_NULLISH) {
        generate_logical_side_effects(emitter, node);
    } else if (node->kind == NODE_CONDITIONAL) {
        generate_conditional_side_effects(emitter, node);
    } else if (node->kind != NODE_VALUE) {
        generate_operand(emitter, node, 0);
    }
    emit_release_registers(emitter, saved_top);
}
