/* Generates non-local control flow: break, continue, return and try.
 *
 * Cleanup code is generated once per jump destination, after its statement and therefore outside
 * that statement's handler ranges. */
#include "vm/compiler/generator/generator.h"

void control_enter(Emitter *emitter, ControlScope *control, const Node *statement,
                   bool has_cleanup) {
    *control = (ControlScope){.outer = emitter->control,
                              .statement = statement,
                              .has_cleanup = has_cleanup,
                              .base = emitter->top};
    emitter->control = control;
}

void control_leave(Emitter *emitter, ControlScope *control) {
    emitter->control = control->outer;
}

/* Returns the innermost ControlScope with `has_cleanup` that is nested in `target`, or NULL. */
static ControlScope *find_cleanup_scope(const Emitter *emitter, const ControlScope *target) {
    ControlScope *control = emitter->control;
    while (control != target && !control->has_cleanup)
        control = control->outer;
    return control == target ? NULL : control;
}

static Label *resolve_jump_label(Emitter *emitter, ControlScope *target, Label *destination) {
    ControlScope *control = find_cleanup_scope(emitter, target);
    if (!control)
        return destination;
    ControlExit *exit = control->exits;
    while (exit && exit->destination != destination)
        exit = exit->next;
    if (!exit) {
        exit = COMPILATION_NEW(emitter->compilation, ControlExit);
        *exit = (ControlExit){.next = control->exits, .target = target, .destination = destination};
        control->exits = exit;
    }
    return &exit->label;
}

Label *control_get_jump_label(Emitter *emitter, const Node *jump) {
    ControlScope *target = emitter->control;
    while (target->statement != jump->jump.target)
        target = target->outer;
    return resolve_jump_label(
        emitter, target, jump->kind == NODE_BREAK ? &target->break_label : &target->continue_label);
}

void control_emit_return(Emitter *emitter, Register value) {
    Register saved_top = emitter->top;
    const ControlScope *control = find_cleanup_scope(emitter, NULL);
    if (control) {
        emit_move(emitter, control->base, value);
        emit_goto(emitter, resolve_jump_label(emitter, NULL, NULL));
    } else {
        EMIT(emitter, return_value, .value = value);
    }
    emit_release_registers(emitter, saved_top);
}

void control_emit_return_constant(Emitter *emitter, Value value) {
    Register saved_top = emitter->top;
    if (value_is_ref(value) || find_cleanup_scope(emitter, NULL))
        control_emit_return(emitter, emit_push_value(emitter, value));
    else
        EMIT(emitter, return_immediate, .value = value);
    emit_release_registers(emitter, saved_top);
}

void exit_begin(Emitter *emitter, const ControlScope *control, ControlExit *exit) {
    emit_set_top(emitter, control->base + (exit->target ? 0U : 1U));
    label_bind(emitter, &exit->label);
}

void exit_end(Emitter *emitter, const ControlScope *control, const ControlExit *exit) {
    if (exit->target)
        emit_goto(emitter, resolve_jump_label(emitter, exit->target, exit->destination));
    else
        control_emit_return(emitter, control->base);
}

static void generate_try_catch(Emitter *emitter, const Node *node) {
    Register exception = emitter->top;
    uint32_t start = emit_handler_boundary(emitter);
    generate_statement(emitter, node->try_statement.block);
    if (!node->try_statement.handler)
        return;
    Label end = {};
    uint32_t end_offset = emit_handler_boundary(emitter);
    emit_goto(emitter, &end);
    emit_handler(emitter, start, end_offset, exception);
    if (!node->try_statement.parameter)
        emit_release_registers(emitter, exception);
    generate_empty_completion(emitter);
    generate_scope(emitter, node->try_statement.scope);
    if (node->try_statement.parameter)
        generate_binding(emitter, node->try_statement.parameter, exception);
    generate_statement(emitter, node->try_statement.handler);
    emit_release_registers(emitter, exception);
    label_bind(emitter, &end);
}

/* The reason for entering a finally block. Exits are numbered from ENTERED_BY_EXIT. */
enum { ENTERED_NORMALLY, ENTERED_BY_THROW, ENTERED_BY_EXIT };

static void enter_finalizer(Emitter *emitter, const ControlScope *control, int32_t entry_reason) {
    emit_push_undefined(emitter, control->base + 1U - emitter->top);
    emit_push_value(emitter, value_from_int(entry_reason));
}

/* A `finalizer` that completes normally preserves the script's completion value. */
static void generate_finalizer(Emitter *emitter, const Node *finalizer) {
    Register saved = emitter->top;
    if (emitter->completion)
        emit_push_register(emitter, emitter->completion);
    generate_empty_completion(emitter);
    generate_statement(emitter, finalizer);
    if (emitter->completion)
        emit_move(emitter, emitter->completion, saved);
    emit_release_registers(emitter, saved);
}

void generate_try(Emitter *emitter, const Node *node) {
    if (!node->try_statement.finalizer) {
        generate_try_catch(emitter, node);
        return;
    }
    ControlScope control;
    control_enter(emitter, &control, NULL, true);
    uint32_t start = emit_handler_boundary(emitter);
    generate_try_catch(emitter, node);
    uint32_t end_offset = emit_handler_boundary(emitter);
    control_leave(emitter, &control);

    Label finalizer = {}, end = {};
    enter_finalizer(emitter, &control, ENTERED_NORMALLY);
    emit_goto(emitter, &finalizer);
    int32_t entry_reason = ENTERED_BY_EXIT;
    for (ControlExit *exit = control.exits; exit; exit = exit->next) {
        exit_begin(emitter, &control, exit);
        enter_finalizer(emitter, &control, entry_reason++);
        emit_goto(emitter, &finalizer);
    }
    emit_handler(emitter, start, end_offset, control.base);
    enter_finalizer(emitter, &control, ENTERED_BY_THROW);
    label_bind(emitter, &finalizer);
    generate_finalizer(emitter, node->try_statement.finalizer);

    Register entry_reason_register = control.base + 1;
    EMIT_JUMP(emitter, &end, jump_strict_equal_int, .left = entry_reason_register,
              .right = ENTERED_NORMALLY);
    entry_reason = ENTERED_BY_EXIT;
    for (const ControlExit *exit = control.exits; exit; exit = exit->next) {
        Label next_exit_label = {};
        EMIT_JUMP(emitter, &next_exit_label, jump_not_strict_equal_int,
                  .left = entry_reason_register, .right = entry_reason++);
        exit_end(emitter, &control, exit);
        label_bind(emitter, &next_exit_label);
    }
    EMIT(emitter, throw_value, .value = control.base);
    emit_release_registers(emitter, control.base);
    label_bind(emitter, &end);
}
