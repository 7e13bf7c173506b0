/* Generates the suspension points of generators and async functions. vm/library/generator.js and
 * async.js resume them, and use the same ResumeMode and SuspendReason values. */
#include "vm/compiler/generator/generator.h"

typedef enum { RESUME_NEXT, RESUME_THROW, RESUME_RETURN } ResumeMode;

/* SUSPEND_DELEGATE (yield*) suspends with the iterable, and resumes when its iteration is done. */
typedef enum { SUSPEND_START = 1, SUSPEND_YIELD, SUSPEND_DELEGATE, SUSPEND_AWAIT } SuspendReason;

/* Only the registers below `sent_value`, which is the top register or the next, are saved. */
static Register emit_suspend_into(Emitter *emitter, Register sent_value, Register value,
                                  SuspendReason reason) {
    Register mode = sent_value + 1;
    Label resume_label = {}, return_label = {};
    EMIT(emitter, suspend, .result = sent_value, .coroutine = emitter->coroutine, .value = value,
         .reason = reason);
    EMIT_JUMP(emitter, &resume_label, jump_strict_equal_int, .left = mode, .right = RESUME_NEXT);
    if (reason != SUSPEND_AWAIT)
        EMIT_JUMP(emitter, &return_label, jump_strict_equal_int, .left = mode,
                  .right = RESUME_RETURN);
    emit_release_registers(emitter, mode);
    EMIT(emitter, throw_value, .value = sent_value);
    label_bind(emitter, &return_label);
    control_emit_return(emitter, sent_value);
    label_bind(emitter, &resume_label);
    return sent_value;
}

static Register emit_suspend(Emitter *emitter, Register value, SuspendReason reason) {
    return emit_suspend_into(emitter, emitter->top, value, reason);
}

void generate_coroutine_start(Emitter *emitter) {
    const FunctionNode *function = emitter->function->node;
    emitter->coroutine = emitter->top;
    EMIT(emitter, new_coroutine, .result = emitter->coroutine);
    if (function->is_generator) {
        const char *helper = function->is_async ? "newAsyncGenerator" : "newGenerator";
        emit_suspend(emitter, CALL_HELPER(emitter, helper, REGISTER_CALLEE, emitter->coroutine),
                     SUSPEND_START);
        emit_release_registers(emitter, emitter->coroutine + 1);
    }
}

/* An async function has no driver, so it schedules its own resumption and returns its promise. */
Register generate_await(Emitter *emitter, Register value) {
    if (!emitter->promise)
        return emit_suspend(emitter, value, SUSPEND_AWAIT);
    emit_release_registers(emitter,
                           CALL_HELPER(emitter, "resumeAfterAwait", emitter->coroutine, value));
    return emit_suspend(emitter, emitter->promise, SUSPEND_AWAIT);
}

/* The driver of an async generator awaits the yielded value. */
Register generate_yield(Emitter *emitter, const Node *node) {
    Register first = emitter->top;
    Register value = node->operand ? generate_operand(emitter, node->operand, 0)
                                   : emit_push_undefined(emitter, 1);
    emit_position(emitter, node->offset);
    /* Reuse a temporary's register, so that the suspended frame does not retain its value. */
    return emit_suspend_into(emitter, emitter->top == first + 1 ? first : emitter->top, value,
                             node->kind == NODE_YIELD_STAR ? SUSPEND_DELEGATE : SUSPEND_YIELD);
}
