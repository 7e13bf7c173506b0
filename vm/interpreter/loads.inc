/* Handlers: constants, registers, captured variables and globals. */

/* Defines the handlers of a load and of its callee_ form, which also sets `this` to undefined. */
#define HANDLE_LOAD(plain, callee, load)                                                           \
    HANDLE(plain) {                                                                                \
        Value value;                                                                               \
        load(false);                                                                               \
        FINISH(value);                                                                             \
    }                                                                                              \
    HANDLE(callee) {                                                                               \
        Value value;                                                                               \
        load(true);                                                                                \
        FINISH_PAIR(value, VALUE_UNDEFINED);                                                       \
    }

#define REQUIRE_INITIALIZED(value)                                                                 \
    if (UNLIKELY(value_is_hole(value))) {                                                          \
        SAVE_STATE();                                                                              \
        throw_uninitialized(op->name);                                                             \
    }

#define LOAD_REGISTER(callee) value = REGISTER(operand)
#define LOAD_CAPTURE(callee) value = get_captured_value(base, registers, op->index)
#define LOAD_CAPTURED_BOX(callee)                                                                  \
    value = VALUE_TO_CELL(Box, get_captured_value(base, registers, op->index))->content.value;     \
    REQUIRE_INITIALIZED(value)
#define LOAD_GLOBAL(callee)                                                                        \
    if (UNLIKELY(op->cache.epoch != ROOTS->cache_epoch))                                           \
        RUN_SLOW_PATH(slow_get_global((Op_get_global *)op, callee));                               \
    value = get_global_values(base, &op->cache)->values[op->cache.index].value

HANDLE_LOAD(move, callee_move, LOAD_REGISTER)
HANDLE_LOAD(get_capture, callee_capture, LOAD_CAPTURE)
HANDLE_LOAD(get_captured_box, callee_captured_box, LOAD_CAPTURED_BOX)
HANDLE_LOAD(get_global, callee_global, LOAD_GLOBAL)

HANDLE(move_two) {
    FINISH_PAIR(REGISTER(first), REGISTER(second));
}

HANDLE(load_int) {
    FINISH(value_from_int(op->value));
}

HANDLE(load_immediate) {
    FINISH(op->value);
}

HANDLE(load_constant) {
    FINISH(GET_CONSTANT(constant));
}

HANDLE(clear) {
    for (Value *next = &REGISTER(first), *end = next + op->count; next < end; next++)
        *next = VALUE_UNDEFINED;
    NEXT();
}

HANDLE(check_initialized) {
    REQUIRE_INITIALIZED(REGISTER(operand));
    NEXT();
}

HANDLE(new_box) {
    ALLOCATE(Box, box, CELL_BOX, sizeof(Box));
    slot_init(&box->content, REGISTER(operand));
    FINISH(value_from_ref(TAG_CELL, box_ref));
}

HANDLE(get_box) {
    Value value = VALUE_TO_CELL(Box, REGISTER(box))->content.value;
    REQUIRE_INITIALIZED(value);
    FINISH(value);
}

HANDLE(new_closure) {
    Ref code_ref = value_ref(GET_CONSTANT(code));
    const Code *code = REF_TO_CELL(Code, code_ref);
    Ref shape = value_ref(ROOTS->values[ROOT_CLOSURE_SHAPE].value);
    if (UNLIKELY(code->traits & (CODE_GENERATOR | CODE_ASYNC))) {
        SAVE_STATE();
        shape = ref_from_pointer(closure_get_shape(code));
    }
    size_t count = code->capture_count;
    ALLOCATE(Closure, closure, CELL_CLOSURE, sizeof(Closure) + count * sizeof(ValueSlot));
    closure->shape.target = shape;
    closure->overflow.target = REF_NULL;
    closure->code.target = code_ref;
    closure->unused = 0;
    const CaptureSource *sources = (const CaptureSource *)((const uint8_t *)code + code->captures);
    for (size_t i = 0; i < count; i++)
        slot_init(&closure->captures[i], sources[i].from_capture
                                             ? get_captured_value(base, registers, sources[i].index)
                                             : registers[sources[i].index]);
    FINISH(value_from_ref(TAG_OBJECT, closure_ref));
}

HANDLE(map_argument) {
    RUN_SLOW_PATH(slow_map_argument(op));
}

HANDLE(declare_global) {
    RUN_SLOW_PATH(slow_declare_global(op));
}

HANDLE(delete_global) {
    RUN_SLOW_PATH(slow_delete_global(op));
}
