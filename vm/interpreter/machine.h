/* The machine state, and the slow paths that the interpreter's handlers call.
 *
 * The Stack cell holds registers from its start upwards and Frames from its end downwards. While
 * the VM runs, the Frames and `machine` hold host addresses. Before the heap may be moved or
 * copied, the VM is suspended: stack_save_offsets() converts the addresses to offsets and records
 * the used ranges in `top` and `depth`.
 *
 * A slow path reads its instruction at machine.pc. It completes the instruction, pushes the frame
 * of a function whose result completes it, or calls longjmp without side effects. */
#pragma once

#include "gc/phase.h"
#include "vm/interpreter/cache.h"
#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"

#include <setjmp.h>

/* The action to apply to a function's result. A jump offset is the last operand of the calling
 * instruction. */
typedef enum {
    ACTION_STORE,
    ACTION_STORE_OR_THIS, /* for `new` */
    ACTION_DISCARD,
    ACTION_JUMP_IF_TRUE,
    ACTION_JUMP_IF_FALSE,
    ACTION_STORE_AND_JUMP,     /* jumps unless the result is a hole */
    ACTION_STORE_WITH_THIS,    /* for callee_property */
    ACTION_STORE_WITHOUT_THIS, /* for callee_global */
} ReturnAction;

/* A continuation: where and how the caller resumes. */
typedef struct __attribute__((may_alias)) {
    union {
        const uint8_t *pc;
        uint64_t offset; /* while suspended: relative to the caller's Code */
    };
    union {
        struct {
            uint16_t result;
            uint16_t window; /* from the caller's first register to the callee's */
            uint32_t action;
        };
        uint64_t packed_fields; /* `result`, `window` and `action` as one word */
    };
} Frame;

/* The number of registers reserved past the end of each frame. They hold the window of a getter or
 * library call, a native's argument padding, and the Frames of a call and of a suspension. */
enum { STACK_RED_ZONE = 16 };

/* Sets of Code.traits. Entering code that has none of SPECIAL_ENTRY only pushes a frame. */
enum {
    TAKES_ARRAY = CODE_TAKES_ARGUMENTS | CODE_TAKES_REST,
    TAKES_EXTRAS = TAKES_ARRAY | CODE_TAKES_ARGUMENT_COUNT | CODE_TAKES_NEW_TARGET,
    SPECIAL_ENTRY = TAKES_EXTRAS | CODE_COERCES_THIS | CODE_CLASS,
};

typedef enum {
    SIGNAL_THROW = 1,
    SIGNAL_AT_CAP,
    SIGNAL_HOST_REFUSED,
    SIGNAL_CONVERT,
    SIGNAL_SWEEP_ATOMS
} Signal;

typedef struct {
    const uint8_t *pc;
    Value *registers;
    Frame *frame; /* the innermost frame */
    jmp_buf *signal_target;
    Value exception;
} Machine;

extern Machine machine;

ALWAYS_INLINE Code *frame_get_code(const Value *registers) {
    return closure_get_code(value_to_cell(registers[REGISTER_CALLEE]));
}

ALWAYS_INLINE bool machine_is_strict(void) {
    return frame_get_code(machine.registers)->traits & CODE_STRICT;
}

ALWAYS_INLINE uint16_t machine_get_live_count(void) {
    return ((const Instruction *)machine.pc)->live;
}

/* Returns the continuation of the current instruction, which is `size` bytes long. */
ALWAYS_INLINE Frame make_continuation(size_t size, ReturnAction action, uint16_t result) {
    return (Frame){.pc = machine.pc + size, .result = result, .action = action};
}

/* interpreter.c */

typedef enum { INTERRUPTED_AT_SAFEPOINT, INTERRUPTED_TO_COLLECT, INTERRUPTED_AT_HALT } Interruption;

/* Runs in `phase` and returns in PHASE_UNMEASURED. It switches both phases itself, so that its
 * prologue and epilogue, which run at every pause, are not charged to the mutator. */
Interruption interpret(Phase phase);

/* stack.c */

void stack_save_offsets(void);
void stack_restore_pointers(void);

/* Returns the Frame at which the suspended VM resumes. */
Frame *stack_get_innermost_frame(void);

/* Reserves `count` registers from `*window`, of which the first `used_count` hold values. Updates
 * `*window` if the stack is reallocated. Throws a RangeError on stack overflow. */
void stack_reserve(Value **window, size_t used, size_t count);

/* Replaces the stack by a smaller one if most of it is unused. Call between two instructions. */
void stack_shrink(void);

/* Resets the stack of the suspended VM so that it calls `function(first, second)` and halts. */
void stack_prepare_call(Value function, Value first, Value second);

/* Returns the result of the call that stack_prepare_call() set up. */
Value stack_get_result(void);

void stack_create(void);

/* unwind.c */

[[noreturn]] void machine_raise_signal(Signal signal);

/* Unwinds to the handler of machine.exception. Returns false if there is no handler. */
bool machine_unwind(void);

/* Throws a TypeError stating that `callee` is not an `expected_type`. The message uses the callee's
 * source text if it is available. */
[[noreturn]] COLD void throw_bad_callee(Value callee, const char *expected_type);

/* call.c */

void machine_apply_action(Frame continuation, Value result);

/* Completes the current instruction with `result`. */
ALWAYS_INLINE void machine_finish_instruction(Frame continuation, Value result) {
    if (continuation.action != ACTION_STORE)
        return machine_apply_action(continuation, result);
    machine.registers[continuation.result] = result;
    machine.pc = continuation.pc;
}

/* `window` holds the callee, `this` and the arguments. `new_target` is undefined for a call. */
void machine_call(Value *window, uint32_t count, Value new_target, Frame continuation);

/* Calls `function` in a register window above the live registers. */
void machine_invoke(Value function, Value receiver, const Value *arguments, uint32_t count,
                    Frame continuation);

ALWAYS_INLINE void machine_push_frame(Value *window, const Code *code, Frame continuation) {
    continuation.window = (uint16_t)(window - machine.registers);
    *--machine.frame = continuation;
    machine.registers = window;
    machine.pc = (const uint8_t *)code + code->entry;
}

/* The body of machine_invoke(), for frequent callers. */
ALWAYS_INLINE void machine_invoke_inline(Value function, Value receiver, const Value *arguments,
                                         uint32_t count, Frame continuation) {
    Value *window = machine.registers + machine_get_live_count();
    window[REGISTER_CALLEE] = function;
    window[REGISTER_THIS] = receiver;
    for (size_t i = 0; i < count; i++)
        window[REGISTER_FIRST_PARAMETER + i] = arguments[i];
    if (value_is_object(function) && ((Cell *)value_to_cell(function))->kind == CELL_CLOSURE) {
        const Code *code = frame_get_code(window);
        uint32_t satisfied_traits = value_is_object(receiver) ? CODE_COERCES_THIS : 0;
        if (!(code->traits & SPECIAL_ENTRY & ~satisfied_traits) && count >= code->parameter_count &&
            window + code->frame_size + STACK_RED_ZONE <= (Value *)machine.frame) {
            machine_push_frame(window, code, continuation);
            return;
        }
    }
    machine_call(window, count, VALUE_UNDEFINED, continuation);
}

#define INVOKE_LIBRARY(name, continuation, ...)                                                    \
    machine_invoke(library_get_value(ATOM_##name), VALUE_UNDEFINED, (Value[]){__VA_ARGS__},        \
                   COUNT_OF(((Value[]){__VA_ARGS__})), continuation)

/* Handles SIGNAL_CONVERT: calls the library to convert the argument and retry the native. */
void machine_convert_for_native(void);

void slow_construct(Op_construct *op);
void slow_call_spread(const Op_call_spread *op, bool construct);

/* coroutine.c */

void slow_new_coroutine(const Op_new_coroutine *op);
void slow_suspend(const Op_suspend *op);
void slow_resume(const Op_resume *op);

/* access.c */

/* Completes the instruction with the value of `property`, calling its getter if it has one. */
void access_finish(Property property, Value receiver, Frame continuation);

/* `cache` may be NULL. */
void access_get(Value receiver, Key key, PropertyCache *cache, Frame continuation);
void access_set(Value receiver, Key key, Value value, PropertyCache *cache, Frame continuation);

/* Returns false, without any effect, if the library must call a trap of the proxy `object`. */
bool access_define(Object *object, Key key, Value value, PropertyCache *cache);

/* element.c */

void slow_get_element(Value receiver, Value key, Frame continuation);
void slow_set_element(const Op_set_element *op);
void slow_define_element(const Op_define_element *op);
void slow_delete_element(const Op_delete_element *op);
void slow_has_property(const Op_has_property *op);
void slow_get_super(const Op_get_super *op);
void slow_get_super_property(Op_get_super_property *op);
void slow_instance_of(Op_instance_of *op);
void slow_map_argument(const Op_map_argument *op);

/* global.c */

void slow_get_global(Op_get_global *op, bool callee);
void slow_set_global(Op_set_global *op);
void slow_declare_global(const Op_declare_global *op);
void slow_delete_global(const Op_delete_global *op);
[[noreturn]] void throw_uninitialized(Key name);

/* iteration.c */

void slow_iterator_open(Op_iterator_open *op);
void slow_iterator_next(const Op_iterator_next *op);

/* Returns the keys that for-in enumerates, or NULL if the library must call a proxy's traps. */
Array *for_in_list_keys(Value object);

/* Returns the next entry of `keys` that `object` still has, or a hole at the end. */
Value for_in_get_next_key(Value object, Value keys, Value *index);

/* operator.c */

/* Applies `operation`, the register form of an arithmetic, comparison or conversion opcode, to
 * operands of any type. `right` is undefined for a unary operator. */
void slow_apply_operator(Opcode operation, Value left, Value right, Frame continuation);

Value value_get_type_name(Value value);

/* registry.c */

typedef Value (*NativeFunction)(Call call);
extern NativeFunction native_functions[];

/* The interpreter implements Function.prototype.call itself. */
enum { NATIVE_FUNCTION_CALL = 1 };

void natives_build_index(void);
void natives_install(void);

ALWAYS_INLINE Value native_run(const Native *native, Value *window, uint32_t count) {
    Value *arguments = window + REGISTER_FIRST_PARAMETER;
    for (size_t i = 0; i < 4; i++)
        arguments[count + i] = VALUE_UNDEFINED;
    return native_functions[native->index]((Call){arguments, count});
}
