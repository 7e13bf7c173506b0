/* Generates loops. The condition is emitted after the body, so each iteration takes one jump. */
#include "vm/compiler/generator/generator.h"

/* Creates per-iteration boxes for the let variables of `scope`; earlier closures keep the old
 * boxes. */
static void copy_iteration_boxes(Emitter *emitter, const Scope *scope) {
    for (const Declaration *declaration = scope ? scope->declarations : NULL; declaration;
         declaration = declaration->next) {
        Variable *variable = declaration->variable;
        if (variable->kind == DECLARE_LET && variable_is_boxed(variable)) {
            variable_load(emitter, variable, variable->home_register);
            variable_bind_register(emitter, variable, variable->home_register);
        }
    }
}

static bool is_always_entered(const Node *loop) {
    const Node *test = loop->loop.test;
    return loop->kind == NODE_DO_WHILE || !test ||
           (test->kind == NODE_VALUE && value_to_boolean(test->value));
}

void generate_loop(Emitter *emitter, const Node *node) {
    const Scope *scope = node->loop.scope;
    Register saved_top = emitter->top, completion = emitter->completion;
    generate_scope(emitter, scope);
    emitter->completion = 0;
    if (node->loop.init)
        generate_statement(emitter, node->loop.init);
    emitter->completion = completion;
    copy_iteration_boxes(emitter, scope);

    ControlScope control;
    Label body = {}, test = {};
    bool is_reachable = emitter->is_reachable;
    control_enter(emitter, &control, node, false);
    if (!is_always_entered(node))
        emit_goto(emitter, &test);
    label_bind_loop_header(emitter, &body, is_reachable);
    generate_statement(emitter, node->loop.body);
    label_bind(emitter, &control.continue_label);
    copy_iteration_boxes(emitter, scope);
    if (node->loop.update)
        generate_side_effects(emitter, node->loop.update);
    label_bind(emitter, &test);
    if (node->loop.test)
        generate_branch(emitter, node->loop.test, true, &body);
    else
        emit_goto(emitter, &body);
    control_leave(emitter, &control);
    /* If `scope` is NULL, the registers that `init` allocated belong to vars and stay allocated. */
    if (scope)
        emit_release_registers(emitter, saved_top);
    label_bind(emitter, &control.break_label);
}

Register generate_iterator(Emitter *emitter, const Node *position_node, Register iterable,
                           Register iterator) {
    emit_position(emitter, position_node->offset);
    EMIT(emitter, iterator_open, .result = iterator, .iterable = iterable);
    emit_release_registers(emitter, iterator + 1);
    emit_push_value(emitter, value_from_int(0));
    return iterator;
}

static void close_iterator(Emitter *emitter, Register iterator, bool is_async) {
    if (!is_async) {
        EMIT(emitter, iterator_close, .iterator = iterator);
        return;
    }
    Label closed_label = {};
    Register pending = CALL_HELPER(emitter, "callAsyncIteratorReturn", iterator);
    EMIT_JUMP(emitter, &closed_label, jump_identical, .operand = pending, .value = VALUE_HOLE);
    Register result = generate_await(emitter, pending);
    CALL_HELPER(emitter, "requireIteratorResult", result);
    emit_release_registers(emitter, pending);
    label_bind(emitter, &closed_label);
}

void generate_iterator_cleanup(Emitter *emitter, const ControlScope *control, Register iterator,
                               bool is_async) {
    /* The original exception takes precedence over one thrown while closing `iterator`. */
    uint32_t start = emit_handler_boundary(emitter);
    close_iterator(emitter, iterator, is_async);
    emit_handler(emitter, start, emit_handler_boundary(emitter), control->base + 1);
    emit_release_registers(emitter, control->base + 1);
    EMIT(emitter, throw_value, .value = control->base);
    for (ControlExit *exit = control->exits; exit; exit = exit->next) {
        exit_begin(emitter, control, exit);
        close_iterator(emitter, iterator, is_async);
        exit_end(emitter, control, exit);
    }
    emit_release_registers(emitter, control->base);
}

static bool has_dead_zone(const Scope *scope) {
    for (const Declaration *declaration = scope ? scope->declarations : NULL; declaration;
         declaration = declaration->next)
        if (declaration->variable->has_dead_zone)
            return true;
    return false;
}

/* Pushes the iteration state. For for-in: the object, its keys and an index. For for-of: an
 * iterator and an index. For for-await: an async iterator record. */
static void generate_iteration_state(Emitter *emitter, const Node *node) {
    const Node *subject = node->for_each.subject;
    Register first = emitter->top;
    if (has_dead_zone(node->for_each.scope))
        generate_scope(emitter, node->for_each.scope);
    Register value = generate_operand(emitter, subject, 0);
    if (node->kind == NODE_FOR_OF) {
        generate_iterator(emitter, subject, value, first);
    } else if (node->kind == NODE_FOR_IN) {
        finish_result(emitter, first, value, first);
        EMIT(emitter, for_in_prepare, .result = first + 1, .operand = first);
        emit_push_value(emitter, value_from_int(0));
    } else {
        emit_position(emitter, subject->offset);
        finish_result(emitter, first, CALL_HELPER(emitter, "getAsyncIterator", value), first);
    }
}

/* Pushes the next value and jumps to `body`, or falls through when the iteration is done. */
static void generate_iteration_step(Emitter *emitter, const Node *node, Register first,
                                    Label *body) {
    Register value = emitter->top;
    emit_position(emitter, node->for_each.subject->offset);
    if (node->kind == NODE_FOR_OF) {
        EMIT_JUMP(emitter, body, iterator_next, .result = value, .iterator = first,
                  .index = first + 1);
    } else if (node->kind == NODE_FOR_IN) {
        EMIT_JUMP(emitter, body, for_in_next, .result = value, .object = first, .keys = first + 1,
                  .index = first + 2);
    } else {
        Register result =
            generate_await(emitter, CALL_HELPER(emitter, "callAsyncIteratorNext", first));
        finish_result(emitter, value, CALL_HELPER(emitter, "getResultValue", result), value);
        EMIT_JUMP(emitter, body, jump_not_identical, .operand = value, .value = VALUE_HOLE);
    }
    emit_release_registers(emitter, value);
}

static void generate_iteration_body(Emitter *emitter, const Node *node, const Node *target,
                                    Register value) {
    generate_scope(emitter, node->for_each.scope);
    generate_binding(emitter, target, value);
    if (!node->for_each.scope)
        emit_release_registers(emitter, value);
    generate_statement(emitter, node->for_each.body);
    emit_release_registers(emitter, value);
}

void generate_for_each(Emitter *emitter, const Node *node) {
    const Node *target = node->for_each.target;
    if (target->kind == NODE_VAR && target->list->assign.value)
        generate_statement(emitter, target);
    if (target->kind == NODE_VAR || target->kind == NODE_LET || target->kind == NODE_CONST)
        target = target->list->assign.target;
    Register first = emitter->top;
    generate_iteration_state(emitter, node);

    ControlScope control;
    Label body = {}, end = {};
    bool is_reachable = emitter->is_reachable, is_async = node->kind == NODE_FOR_AWAIT;
    control_enter(emitter, &control, node, node->kind != NODE_FOR_IN);
    emit_goto(emitter, &control.continue_label);
    emit_set_top(emitter, control.base + 1U);
    label_bind_loop_header(emitter, &body, is_reachable);
    uint32_t start = emit_handler_boundary(emitter);
    generate_iteration_body(emitter, node, target, control.base);
    uint32_t end_offset = emit_handler_boundary(emitter);
    control_leave(emitter, &control);
    label_bind(emitter, &control.continue_label);
    generate_iteration_step(emitter, node, first, &body);
    if (control.has_cleanup) {
        emit_goto(emitter, &end);
        emit_handler(emitter, start, end_offset, control.base);
        generate_iterator_cleanup(emitter, &control, first, is_async);
    }
    label_bind(emitter, &control.break_label);
    if (control.has_cleanup)
        close_iterator(emitter, first, is_async);
    emit_release_registers(emitter, first);
    label_bind(emitter, &end);
}
