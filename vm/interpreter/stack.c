/* The value stack: growth, conversion between pointers and offsets, and the bottom frame. */
#include "gc/bytes.h"
#include "vm/interpreter/machine.h"
#include "vm/vm.h"

enum { STACK_INITIAL_SIZE = 2 * KIB, STACK_MAX_SIZE = 4 * MIB, STACK_SHRINK_DIVISOR = 8 };

/* The bottom frame calls the function in its window, stores the result in that register, and
 * halts. */
enum { DRIVER_WINDOW = REGISTER_FIRST_PARAMETER, DRIVER_ARGUMENTS = 2 };
enum { DRIVER_REGISTERS = DRIVER_WINDOW + REGISTER_FIRST_PARAMETER + DRIVER_ARGUMENTS };

typedef struct __attribute__((packed)) {
    Op_call call;
    Op_halt halt;
} Driver;

static Stack *get_stack_cell(void) {
    return slot_get_cell(heap_roots()->stack);
}

static Value *stack_get_bottom(Stack *stack) {
    return &stack->values[0].value;
}

static Frame *stack_get_frames_end(Stack *stack) {
    return (Frame *)((uint8_t *)stack + stack->header.size);
}

static Stack *stack_new(size_t size) {
    return cell_new(CELL_STACK, size);
}

/* Pushes a Frame that records the resume position and whose window ends at `top`. */
void stack_save_offsets(void) {
    Stack *stack = get_stack_cell();
    Value *top = machine.registers + machine_get_live_count();
    *--machine.frame = (Frame){.pc = machine.pc, .window = machine_get_live_count()};
    stack->top = (uint32_t)(top - stack_get_bottom(stack));
    stack->depth = (uint32_t)(stack_get_frames_end(stack) - machine.frame);
    for (Frame *frame = machine.frame; frame < stack_get_frames_end(stack); frame++) {
        top -= frame->window;
        frame->offset = (uint64_t)(frame->pc - (uint8_t *)frame_get_code(top));
    }
}

Frame *stack_get_innermost_frame(void) {
    return stack_get_frames_end(get_stack_cell()) - get_stack_cell()->depth;
}

void stack_restore_pointers(void) {
    Stack *stack = get_stack_cell();
    Value *top = stack_get_bottom(stack) + stack->top;
    Frame *innermost = stack_get_innermost_frame();
    machine.registers = top - innermost->window;
    for (Frame *frame = innermost; frame < stack_get_frames_end(stack); frame++) {
        top -= frame->window;
        frame->pc = (uint8_t *)frame_get_code(top) + frame->offset;
    }
    machine.pc = innermost->pc;
    machine.frame = innermost + 1;
}

/* Returns the size of a stack that holds `register_count` registers and the current frames. */
static size_t compute_required_size(size_t register_count) {
    return sizeof(Stack) + (register_count + STACK_RED_ZONE) * sizeof(Value) +
           (size_t)(stack_get_frames_end(get_stack_cell()) - machine.frame) * sizeof(Frame);
}

/* Moves the frames and the first `used_count` registers to a new cell of at least `min_size`
 * bytes. */
static void replace_stack(size_t min_size, size_t used_count) {
    Stack *old = get_stack_cell();
    size_t frame_count = (size_t)(stack_get_frames_end(old) - machine.frame);
    size_t size = STACK_INITIAL_SIZE;
    while (size < min_size)
        size *= 2;

    Stack *stack = stack_new(size);
    bytes_copy(stack->values, old->values, used_count * sizeof(Value));
    bytes_copy(stack_get_frames_end(stack) - frame_count, machine.frame,
               frame_count * sizeof(Frame));
    machine.registers = stack_get_bottom(stack) + (machine.registers - stack_get_bottom(old));
    machine.frame = stack_get_frames_end(stack) - frame_count;
    slot_init_ref(&heap_roots()->stack, stack);

    /* A strategy may still scan the old cell, so clear its values and host addresses. */
    bytes_fill(&old->top, 0, old->header.size - sizeof(Cell));
}

void stack_reserve(Value **window, size_t used_count, size_t count) {
    size_t window_index = (size_t)(*window - stack_get_bottom(get_stack_cell()));
    size_t required_size = compute_required_size(window_index + count);
    if (required_size <= get_stack_cell()->header.size)
        return;
    if (required_size > STACK_MAX_SIZE)
        throw_error(ERROR_RANGE, "Maximum call stack size exceeded");
    replace_stack(required_size, window_index + used_count);
    *window = stack_get_bottom(get_stack_cell()) + window_index;
}

void stack_shrink(void) {
    Stack *stack = get_stack_cell();
    size_t base_index = (size_t)(machine.registers - stack_get_bottom(stack));
    size_t max_required_size = stack->header.size / STACK_SHRINK_DIVISOR;
    if (compute_required_size(base_index) + STACK_INITIAL_SIZE > max_required_size)
        return;
    /* A caller's registers may extend past those of the innermost frame. */
    size_t register_count = 0, index = base_index;
    for (const Frame *frame = machine.frame;; index -= frame++->window) {
        const Code *code = frame_get_code(stack_get_bottom(stack) + index);
        register_count = size_max(register_count, index + code->frame_size);
        if (frame == stack_get_frames_end(stack))
            break;
    }
    size_t required_size = compute_required_size(register_count);
    if (required_size <= max_required_size)
        replace_stack(2 * required_size, base_index + machine_get_live_count());
}

void stack_prepare_call(Value function, Value first, Value second) {
    Stack *stack = get_stack_cell();
    Value driver = realm_get_root(ROOT_DRIVER);
    const Value registers[DRIVER_REGISTERS] = {driver,          VALUE_UNDEFINED, function,
                                               VALUE_UNDEFINED, first,           second};
    bytes_copy(stack->values, registers, sizeof registers);
    stack->top = DRIVER_REGISTERS;
    stack->depth = 1;
    stack_get_frames_end(stack)[-1] =
        (Frame){.offset = frame_get_code(&driver)->entry, .window = DRIVER_REGISTERS};
}

Value stack_get_result(void) {
    return get_stack_cell()->values[DRIVER_WINDOW].value;
}

void stack_create(void) {
    Code *code = cell_new(CELL_CODE, sizeof(Code) + sizeof(Driver));
    code->entry = sizeof(Code);
    code->frame_size = DRIVER_REGISTERS;
    code->traits = CODE_LIBRARY | CODE_STRICT;
    *(Driver *)((uint8_t *)code + code->entry) =
        (Driver){{OP_call, DRIVER_REGISTERS, DRIVER_WINDOW, DRIVER_WINDOW, DRIVER_ARGUMENTS},
                 {OP_halt, DRIVER_WINDOW + 1}};
    realm_set_root(ROOT_DRIVER, value_from_object(closure_new(code)));
    slot_init_ref(&heap_roots()->stack, stack_new(STACK_INITIAL_SIZE));
}

void vm_clear_dead_stack(void) {
    Stack *stack = get_stack_cell();
    uint8_t *start = (uint8_t *)&stack->values[stack->top];
    bytes_fill(start, 0, (size_t)((uint8_t *)stack_get_innermost_frame() - start));
}
