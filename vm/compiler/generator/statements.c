/* Generates statements. */
#include "vm/compiler/generator/generator.h"

void generate_empty_completion(Emitter *emitter) {
    if (emitter->completion)
        emit_value(emitter, emitter->completion, VALUE_UNDEFINED);
}

static void generate_declarator(Emitter *emitter, const Node *declarator, NodeKind kind) {
    const Node *target = declarator->assign.target;
    const Node undefined = {.kind = NODE_VALUE, .value = VALUE_UNDEFINED};
    const Node *value = declarator->assign.value ? declarator->assign.value : &undefined;
    if (kind == NODE_VAR && value == &undefined)
        return;
    Variable *variable = target->kind == NODE_IDENTIFIER ? target->identifier.variable : NULL;
    Register saved_top = emitter->top, home_register;
    if (variable && target->reference == REFERENCE_INITIALIZER && !variable->is_eager) {
        /* An unused variable still gets a register, so that its object stays reachable. */
        if (variable->is_used || value->kind != NODE_VALUE)
            variable_bind_register(emitter, variable, push_expression(emitter, value));
    } else if (reference_is_writable_register(emitter, target, &home_register)) {
        generate_expression(emitter, value, home_register);
    } else if (target->kind == NODE_DYNAMIC_NAME) {
        Lvalue lvalue = dynamic_name_prepare(emitter, target);
        dynamic_name_store(emitter, &lvalue, generate_operand(emitter, value, 0));
        emit_release_registers(emitter, saved_top);
    } else {
        generate_binding(emitter, target,
                         generate_operand(emitter, value, node_get_assignments(target)));
        emit_release_registers(emitter, saved_top);
    }
}

static void generate_function_declaration(Emitter *emitter, FunctionNode *function) {
    Variable *variable = function->declaration->variable;
    if (!function->info->is_eager && variable->is_used) {
        Register home_register = emitter->top;
        generate_closure(emitter, function, home_register);
        variable_bind_register(emitter, variable, home_register);
    }
    if (!function->annex_b_var)
        return;
    Register saved_top = emitter->top, value = variable_load_operand(emitter, variable);
    generate_function_store(emitter, function->annex_b_var->variable, value);
    emit_release_registers(emitter, saved_top);
}

/* Returns the break or continue if `node` consists of only that statement, otherwise NULL. */
static const Node *find_single_jump(const Node *node) {
    if (node->kind == NODE_BLOCK && node->block.body && !node->block.body->next)
        node = node->block.body;
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE ? node : NULL;
}

static void generate_if(Emitter *emitter, const Node *node) {
    Label end = {};
    for (; node && node->kind == NODE_IF; node = node->branch.alternate) {
        const Node *jump = find_single_jump(node->branch.consequent);
        if (jump) {
            generate_branch(emitter, node->branch.test, true,
                            control_get_jump_label(emitter, jump));
            continue;
        }
        Label else_label = {};
        generate_branch(emitter, node->branch.test, false, &else_label);
        generate_statement(emitter, node->branch.consequent);
        if (node->branch.alternate)
            emit_goto(emitter, &end);
        label_bind(emitter, &else_label);
    }
    if (node)
        generate_statement(emitter, node);
    label_bind(emitter, &end);
}

static void generate_return(Emitter *emitter, const Node *value) {
    const FunctionNode *function = emitter->function->node;
    Register saved_top = emitter->top;
    if (!value) {
        control_emit_return_constant(emitter, VALUE_UNDEFINED);
    } else if (function->is_async && function->is_generator) {
        control_emit_return(emitter, generate_await(emitter, generate_operand(emitter, value, 0)));
    } else if (value->kind == NODE_VALUE) {
        control_emit_return_constant(emitter, value->value);
    } else if (value->kind == NODE_CONDITIONAL) {
        Label else_label = {};
        generate_branch(emitter, value->branch.test, false, &else_label);
        generate_return(emitter, value->branch.consequent);
        label_bind(emitter, &else_label);
        generate_return(emitter, value->branch.alternate);
    } else {
        control_emit_return(emitter, generate_operand(emitter, value, 0));
    }
    emit_release_registers(emitter, saved_top);
}

static void generate_labelled_statement(Emitter *emitter, const Node *node) {
    ControlScope control;
    control_enter(emitter, &control, node, false);
    generate_statement(emitter, node->labelled.body);
    control_leave(emitter, &control);
    label_bind(emitter, &control.break_label);
}

/* Generates a statement whose completion value is undefined unless a substatement produces one. */
static void generate_compound_statement(Emitter *emitter, const Node *node) {
    generate_empty_completion(emitter);
    if (node->kind == NODE_IF)
        generate_if(emitter, node);
    else if (node->kind == NODE_SWITCH)
        generate_switch(emitter, node);
    else if (node->kind == NODE_WITH)
        generate_with(emitter, node);
    else if (node->kind == NODE_TRY)
        generate_try(emitter, node);
    else if (node->kind == NODE_WHILE || node->kind == NODE_DO_WHILE || node->kind == NODE_FOR)
        generate_loop(emitter, node);
    else
        generate_for_each(emitter, node);
}

void generate_statement(Emitter *emitter, const Node *node) {
    Register saved_top = emitter->top;
    switch (node->kind) {
    case NODE_EMPTY:
        break;
    case NODE_EXPRESSION:
        if (emitter->completion)
            generate_expression(emitter, node->operand, emitter->completion);
        else
            generate_side_effects(emitter, node->operand);
        break;
    case NODE_VAR:
    case NODE_LET:
    case NODE_CONST:
        for (const Node *declarator = node->list; declarator; declarator = declarator->next)
            generate_declarator(emitter, declarator, node->kind);
        break;
    case NODE_FUNCTION_DECLARATION:
        generate_function_declaration(emitter, node->function);
        break;
    case NODE_BLOCK:
        generate_scope(emitter, node->block.scope);
        generate_statements(emitter, node->block.body);
        emit_release_registers(emitter, saved_top);
        break;
    case NODE_LABELLED:
        generate_labelled_statement(emitter, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        emit_goto(emitter, control_get_jump_label(emitter, node));
        break;
    case NODE_RETURN:
        generate_return(emitter, node->operand);
        break;
    case NODE_THROW: {
        Register value = generate_operand(emitter, node->operand, 0);
        emit_position(emitter, node->offset);
        EMIT(emitter, throw_value, .value = value);
        emit_release_registers(emitter, saved_top);
        break;
    }
    default:
        generate_compound_statement(emitter, node);
    }
}

void generate_statements(Emitter *emitter, const Node *list) {
    while (list) {
        const Node *rest = generate_this_stores(emitter, list);
        if (rest == list) {
            generate_statement(emitter, list);
            rest = list->next;
        }
        list = rest;
    }
}
