/* The interpreter: one function, whose handlers are in the .inc files of this directory.
 *
 * A handler executes the common cases of its instruction with the machine state in CPU registers.
 * In other cases it saves that state and delegates the whole instruction to a slow path. Handlers
 * that store are expanded once for each write barrier, and the dispatch table selects the expansion
 * for the active barrier, so all other handlers are identical under every strategy. */
#include "gc/bytes.h"
#include "vm/interpreter/arithmetic.h"
#include "vm/interpreter/machine.h"
#include "vm/profile/variants.h"
#include "vm/runtime/typed_array.h"

Machine machine;
typeof(string_concat_all) *concatenate_template = string_concat_all;

static const void *dispatch[OPCODE_COUNT];
static BarrierKind selected_barrier = BARRIER_KIND_COUNT;

/* Starts a handler. Its body accesses the instruction as `op` and must end with a jump. */
#define HANDLE_AS(label, name)                                                                     \
    label:                                                                                         \
    for (Op_##name *op = (Op_##name *)pc;;)
#define HANDLE(name) HANDLE_AS(handle_##name, name)

#define REGISTER(operand) registers[op->operand]
#define REF_TO_CELL(Type, ref) ((Type *)(base + (ref).offset))
#define VALUE_TO_CELL(Type, value) REF_TO_CELL(Type, value_ref(value))
#define OPERAND_TO_CELL(Type, operand) REF_TO_CELL(Type, operand_get_ref(operand))
#define SLOT_TO_CELL(Type, slot) REF_TO_CELL(Type, (slot).target)
#define ROOTS ((Roots *)base)
#define GET_CONSTANT(operand) (((const ValueSlot *)(pc + op->operand))->value)

#define DISPATCH() goto *dispatch[((const Instruction *)pc)->opcode]
#define NEXT()                                                                                     \
    {                                                                                              \
        pc += sizeof *op;                                                                          \
        DISPATCH();                                                                                \
    }
#define FINISH(value)                                                                              \
    {                                                                                              \
        REGISTER(result) = (value);                                                                \
        NEXT();                                                                                    \
    }
#define WRITE_PAIR(first_, second_)                                                                \
    {                                                                                              \
        Value first_value = (first_), second_value = (second_);                                    \
        size_t result = op->result;                                                                \
        registers[result] = first_value;                                                           \
        registers[result + 1] = second_value;                                                      \
    }
#define FINISH_PAIR(first_, second_)                                                               \
    {                                                                                              \
        WRITE_PAIR(first_, second_);                                                               \
        NEXT();                                                                                    \
    }
#define RETRY_IF_REFILLED(access_kind, object)                                                     \
    {                                                                                              \
        COMPILER_BARRIER();                                                                        \
        const Shape *missed_shape = SLOT_TO_CELL(Shape, (object)->shape);                          \
        if (!is_secondary_entry_valid(base, &op->cache, missed_shape) &&                           \
            site_refill_cache((AccessSite){&op->cache, op->key, access_kind}, missed_shape->id))   \
            DISPATCH();                                                                            \
    }
#define SAFEPOINT()                                                                                \
    {                                                                                              \
        if (UNLIKELY(--heap.countdown < 0))                                                        \
            goto safepoint;                                                                        \
        DISPATCH();                                                                                \
    }
#define TAKE_JUMP()                                                                                \
    {                                                                                              \
        pc += op->jump + (ptrdiff_t)sizeof *op;                                                    \
        SAFEPOINT();                                                                               \
    }
#define JUMP_IF(condition)                                                                         \
    {                                                                                              \
        if (condition)                                                                             \
            TAKE_JUMP();                                                                           \
        NEXT();                                                                                    \
    }

/* Forces a rare case to reload its operands, so that the common case need not keep them in
 * registers. */
#define COMPILER_BARRIER() __asm__ volatile("" ::: "memory")

/* Saves the state in `machine`. Required before any call that may throw or allocate. */
#define SAVE_STATE()                                                                               \
    {                                                                                              \
        machine.pc = pc;                                                                           \
        machine.registers = registers;                                                             \
        machine.frame = frame;                                                                     \
        COMPILER_BARRIER();                                                                        \
    }
#define RUN_SLOW_PATH(call)                                                                        \
    {                                                                                              \
        SAVE_STATE();                                                                              \
        call;                                                                                      \
        goto reload;                                                                               \
    }
#define RUN_SLOW_PATH_AND_POLL(call)                                                               \
    {                                                                                              \
        SAVE_STATE();                                                                              \
        call;                                                                                      \
        goto reload_at_safepoint;                                                                  \
    }
#define INTERRUPT(reason)                                                                          \
    {                                                                                              \
        SAVE_STATE();                                                                              \
        phase_enter(PHASE_UNMEASURED);                                                             \
        return reason;                                                                             \
    }
#define CONTINUATION(action) make_continuation(sizeof *op, action, 0)
#define RESULT_CONTINUATION(action) make_continuation(sizeof *op, action, op->result)

/* Allocates a cell, initializes only its header, and declares `name` and `name_ref` for it. */
#define ALLOCATE(Type, name, kind_, size_)                                                         \
    Ref name##_ref;                                                                                \
    if (!heap_try_bump(size_, &name##_ref)) {                                                      \
        SAVE_STATE();                                                                              \
        name##_ref = heap_refill(size_);                                                           \
    }                                                                                              \
    Type *name = REF_TO_CELL(Type, name##_ref);                                                    \
    name->header = (Cell) {                                                                        \
        .kind = (kind_), .size = (uint32_t)(size_)                                                 \
    }

#include "vm/interpreter/fast.h"

#define PASTE(a, b, c) PASTE_EXPANDED(a, b, c)
#define PASTE_EXPANDED(a, b, c) a##b##c

// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size)
Interruption interpret(Phase phase) {
    if (UNLIKELY(selected_barrier != heap.barrier.kind)) {
#define OP(name, operands) [OP_##name] = &&handle_##name,
#define FUSE(first, second) OP(first##_then_##second, )
        static const void *const unspecialized_handlers[OPCODE_COUNT] = {UNSPECIALIZED_OPCODES(OP)
                                                                             FUSED_PAIRS(FUSE)};
#undef FUSE
#undef OP
#define STORING_none(name, operands) &&handle_none_##name,
#define STORING_card(name, operands) &&handle_card_##name,
#define STORING_object(name, operands) &&handle_object_##name,
#define STORING_field(name, operands) &&handle_field_##name,
#define STORING_call(name, operands) &&handle_call_##name,
#define BARRIER(KIND, name) {STORING_OPCODES(STORING_##name)},
        static const void *const store_handlers[][OP_move] = {BARRIER_KINDS(BARRIER)};
#undef BARRIER
        if (selected_barrier == BARRIER_KIND_COUNT) {
            bytes_copy(dispatch, unspecialized_handlers, sizeof unspecialized_handlers);
            if (vm_profile.min_object_capacity)
                dispatch[OP_new_object] = &&handle_profiled_object;
            if (vm_profile.array_padding || vm_profile.copies_constant_arrays) {
                dispatch[OP_new_array] = &&handle_profiled_array;
                dispatch[OP_new_constant_array] = &&handle_profiled_constant_array;
            }
        }
        selected_barrier = heap.barrier.kind;
        bytes_copy(dispatch, store_handlers[selected_barrier],
                   sizeof store_handlers[selected_barrier]);
    }

    phase_enter(phase);
    uint8_t *const base = heap.base;
    const uint8_t *pc;
    Value *registers;
    Frame *frame;

reload:
    pc = machine.pc;
    registers = machine.registers;
    frame = machine.frame;
    DISPATCH();

reload_at_safepoint:
    pc = machine.pc;
    registers = machine.registers;
    frame = machine.frame;
    SAFEPOINT();

safepoint:
    INTERRUPT(INTERRUPTED_AT_SAFEPOINT);

#include "vm/interpreter/calls.inc"
#include "vm/interpreter/loads.inc"
#include "vm/interpreter/objects.inc"
#include "vm/interpreter/operators.inc"

#include "vm/interpreter/fused.inc"

#define EXPANSION none
#define EXPANSION_KIND BARRIER_NONE
#include "vm/interpreter/stores.inc"
#define EXPANSION card
#define EXPANSION_KIND BARRIER_CARD
#include "vm/interpreter/stores.inc"
#define EXPANSION object
#define EXPANSION_KIND BARRIER_OBJECT
#include "vm/interpreter/stores.inc"
#define EXPANSION field
#define EXPANSION_KIND BARRIER_FIELD
#include "vm/interpreter/stores.inc"
#define EXPANSION call
#define EXPANSION_KIND BARRIER_CALL
#include "vm/interpreter/stores.inc"
}
