/* Suspending a frame into a Coroutine cell, whose flags hold the reason, and resuming it. */
#include "gc/bytes.h"
#include "vm/interpreter/machine.h"

void slow_new_coroutine(const Op_new_coroutine *op) {
    size_t registers = frame_get_code(machine.registers)->frame_size;
    Coroutine *coroutine =
        cell_new(CELL_COROUTINE, sizeof(Coroutine) + registers * sizeof(ValueSlot));
    machine_finish_instruction(make_continuation(sizeof *op, ACTION_STORE, op->result),
                               value_from_cell(coroutine));
}

void slow_suspend(const Op_suspend *op) {
    Value *registers = machine.registers;
    Coroutine *coroutine = value_to_cell(registers[op->coroutine]);
    slots_store_copy(coroutine, coroutine->registers, (ValueSlot *)registers, op->result);
    if (coroutine->saved > op->result)
        slots_store_fill(coroutine, &coroutine->registers[op->result], value_from_int(0),
                         coroutine->saved - op->result);
    coroutine->saved = op->result;
    coroutine->resume_at = (uint32_t)(machine.pc - (uint8_t *)frame_get_code(registers));
    coroutine->header.flags = (uint8_t)op->reason;

    Frame continuation = *machine.frame++;
    machine.registers -= continuation.window;
    machine_finish_instruction(continuation, registers[op->value]);
}

void slow_resume(const Op_resume *op) {
    Coroutine *coroutine = value_to_cell(machine.registers[op->coroutine]);
    const Code *code = frame_get_code(&coroutine->registers[0].value);
    Value *window = machine.registers + op->live;
    if (window + code->frame_size + STACK_RED_ZONE > (Value *)machine.frame)
        stack_reserve(&window, 0, code->frame_size);

    const Op_suspend *suspend = (const Op_suspend *)((const uint8_t *)code + coroutine->resume_at);
    bytes_copy(window, coroutine->registers, coroutine->saved * sizeof(Value));
    window[suspend->result] = machine.registers[op->value];
    window[suspend->result + 1] = machine.registers[op->mode];
    coroutine->header.flags = 0;

    *--machine.frame = make_continuation(sizeof *op, ACTION_STORE, op->result);
    machine.frame->window = op->live;
    machine.registers = window;
    machine.pc = (const uint8_t *)(suspend + 1);
}
