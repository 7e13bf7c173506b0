/* Handlers: calls, returns, throws and interruptions. */

/* Pushes the frame for `code` at `window`, which is `shift` registers above the instruction's. */
#define ENTER_FRAME(action_, shift)                                                                \
    {                                                                                              \
        --frame;                                                                                   \
        frame->pc = pc + sizeof *op;                                                               \
        frame->packed_fields =                                                                     \
            (*(const UnalignedPair *)(pc + offsetof(Op_call, result)) + ((shift) << 16)) |         \
            (uint64_t)(action_) << 32;                                                             \
        registers = window;                                                                        \
        pc = (const uint8_t *)code + code->entry;                                                  \
        SAFEPOINT();                                                                               \
    }

#define RETURN_TO_CALLER()                                                                         \
    {                                                                                              \
        registers -= frame->window;                                                                \
        registers[frame->result] = value;                                                          \
        pc = frame++->pc;                                                                          \
        SAFEPOINT();                                                                               \
    }

#define RETURN(expression)                                                                         \
    {                                                                                              \
        Value value = (expression);                                                                \
        if (LIKELY(frame->action == ACTION_STORE))                                                 \
            RETURN_TO_CALLER();                                                                    \
        if (LIKELY(frame->action == ACTION_STORE_OR_THIS)) {                                       \
            if (LIKELY(!value_is_object(value)))                                                   \
                value = registers[REGISTER_THIS];                                                  \
            RETURN_TO_CALLER();                                                                    \
        }                                                                                          \
        registers -= frame++->window;                                                              \
        RUN_SLOW_PATH_AND_POLL(machine_apply_action(frame[-1], value));                            \
    }

/* The `result` and `window` operands of a call are adjacent, as they are in a Frame. */
typedef uint32_t __attribute__((aligned(2), may_alias)) UnalignedPair;

/* Enters the closure in `window` unless it needs the slow path. `shift` is 1 if the call goes
 * through Function.prototype.call, whose `this` is the closure, and otherwise 0. */
#define TRY_ENTER_CLOSURE(shift)                                                                   \
    {                                                                                              \
        const Code *code =                                                                         \
            SLOT_TO_CELL(Code, OPERAND_TO_CELL(Closure, &window[REGISTER_CALLEE])->code);          \
        if (has_stack_space(window, code, frame)) {                                                \
            if (LIKELY(!(code->traits & SPECIAL_ENTRY))) {                                         \
                pad_arguments(window, op->count - (shift), code);                                  \
                ENTER_FRAME(ACTION_STORE, shift);                                                  \
            }                                                                                      \
            COMPILER_BARRIER();                                                                    \
            if (LIKELY(!(code->traits & SPECIAL_ENTRY & ~CODE_COERCES_THIS)) &&                    \
                is_object(&window[REGISTER_THIS])) {                                               \
                pad_arguments(window, op->count - (shift), code);                                  \
                ENTER_FRAME(ACTION_STORE, shift);                                                  \
            }                                                                                      \
            if ((code->traits & SPECIAL_ENTRY) == CODE_TAKES_ARGUMENT_COUNT) {                     \
                pad_arguments(window, op->count - (shift), code);                                  \
                window[REGISTER_FIRST_PARAMETER + code->parameter_count] =                         \
                    value_from_int(op->count - (shift));                                           \
                ENTER_FRAME(ACTION_STORE, shift);                                                  \
            }                                                                                      \
        }                                                                                          \
    }

HANDLE(call) {
    Value *window = &REGISTER(window);
    Operand callee = &window[REGISTER_CALLEE];
    if (is_kind(base, callee, CELL_CLOSURE)) {
        TRY_ENTER_CLOSURE(0);
    } else if (is_kind(base, callee, CELL_NATIVE) &&
               UNLIKELY(OPERAND_TO_CELL(Native, callee)->index == NATIVE_FUNCTION_CALL)) {
        window++;
        if (op->count > 0 && is_kind(base, &window[REGISTER_CALLEE], CELL_CLOSURE))
            TRY_ENTER_CLOSURE(1);
    } else if (is_kind(base, callee, CELL_NATIVE)) {
        SAVE_STATE();
        Value result = native_run(OPERAND_TO_CELL(Native, callee), window, op->count);
        if (LIKELY(!value_is_identical(result, NATIVE_USE_FALLBACK))) {
            REGISTER(result) = result;
            pc += sizeof *op;
            SAFEPOINT();
        }
        window = &REGISTER(window);
        window[REGISTER_CALLEE] = value_from_ref(
            TAG_OBJECT, VALUE_TO_CELL(Native, window[REGISTER_CALLEE])->fallback.target);
        DISPATCH();
    }
    RUN_SLOW_PATH_AND_POLL(machine_call(&REGISTER(window), op->count, VALUE_UNDEFINED,
                                        RESULT_CONTINUATION(ACTION_STORE)));
}

HANDLE(construct) {
    Value *window = &REGISTER(window);
    Operand callee = &window[REGISTER_CALLEE];
    if (!is_kind(base, callee, CELL_CLOSURE))
        RUN_SLOW_PATH_AND_POLL(slow_construct(op));
    const Code *code = SLOT_TO_CELL(Code, OPERAND_TO_CELL(Closure, callee)->code);
    if (UNLIKELY((code->traits & (CODE_CONSTRUCTOR | TAKES_ARRAY)) != CODE_CONSTRUCTOR) ||
        !has_stack_space(window, code, frame))
        RUN_SLOW_PATH_AND_POLL(slow_construct(op));

    Value new_target = value_is_undefined(window[REGISTER_THIS]) ? *callee : window[REGISTER_THIS];
    if (code->traits & CODE_ALLOCATES_THIS) {
        window[REGISTER_THIS] = VALUE_HOLE;
    } else {
        const Shape *shape =
            try_get_instance_shape(base, &op->cache, VALUE_TO_CELL(Object, new_target));
        if (!shape)
            RUN_SLOW_PATH_AND_POLL(slow_construct(op));
        size_t size = object_compute_size(ROOTS, shape);
        ALLOCATE(Object, object, CELL_OBJECT, size);
        object_initialize(object, size, (Ref){(uint32_t)((const uint8_t *)shape - base)},
                          shape_get_capacity(shape), 0);
        window[REGISTER_THIS] = value_from_ref(TAG_OBJECT, object_ref);
    }
    pad_arguments(window, op->count, code);
    if (UNLIKELY(code->traits & TAKES_EXTRAS)) {
        Value *extra = &window[REGISTER_FIRST_PARAMETER + code->parameter_count];
        if (code->traits & CODE_TAKES_ARGUMENT_COUNT)
            *extra++ = value_from_int(op->count);
        if (code->traits & CODE_TAKES_NEW_TARGET)
            *extra = new_target;
    }
    ENTER_FRAME(ACTION_STORE_OR_THIS, 0);
}

HANDLE(call_spread) {
    RUN_SLOW_PATH_AND_POLL(slow_call_spread(op, false));
}

HANDLE(construct_spread) {
    RUN_SLOW_PATH_AND_POLL(slow_call_spread((const Op_call_spread *)op, true));
}

HANDLE(return_value) {
    RETURN(REGISTER(value));
}

HANDLE(return_immediate) {
    RETURN(op->value);
}

HANDLE(throw_value) {
    SAVE_STATE();
    throw_value(REGISTER(value));
}

HANDLE(throw_error) {
    SAVE_STATE();
    throw_error(op->type, "%t", GET_CONSTANT(message));
}

HANDLE(new_coroutine) {
    RUN_SLOW_PATH(slow_new_coroutine(op));
}

HANDLE(suspend) {
    RUN_SLOW_PATH_AND_POLL(slow_suspend(op));
}

HANDLE(resume) {
    RUN_SLOW_PATH_AND_POLL(slow_resume(op));
}

HANDLE(suspension) {
    FINISH(value_from_int(VALUE_TO_CELL(Cell, REGISTER(operand))->flags));
}

// clang-format off
handle_collect:
    INTERRUPT(INTERRUPTED_TO_COLLECT);

handle_halt:
    INTERRUPT(INTERRUPTED_AT_HALT);
// clang-format on
