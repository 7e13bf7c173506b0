/* Handlers: the instructions that store into the heap. This file is included once for each barrier,
 * with its name in EXPANSION and its kind in EXPANSION_KIND. */

#define HANDLE_STORE(name) HANDLE_AS(PASTE(handle_, EXPANSION, _##name), name)

HANDLE_STORE(set_box) {
    Box *box = VALUE_TO_CELL(Box, REGISTER(box));
    slot_store_as(EXPANSION_KIND, base, box, &box->content, REGISTER(value));
    NEXT();
}

HANDLE_STORE(set_captured_box) {
    Box *box = VALUE_TO_CELL(Box, get_captured_value(base, registers, op->index));
    slot_store_as(EXPANSION_KIND, base, box, &box->content, REGISTER(value));
    NEXT();
}

HANDLE_STORE(set_global) {
    if (UNLIKELY(op->cache.epoch != ROOTS->cache_epoch))
        RUN_SLOW_PATH(slow_set_global(op));
    Vector *values = get_global_values(base, &op->cache);
    slot_store_as(EXPANSION_KIND, base, values, &values->values[op->cache.index], REGISTER(value));
    NEXT();
}

#define TRY_SET_PROPERTY(access_kind)                                                              \
    if (is_object(&REGISTER(object))) {                                                            \
        Object *object = OPERAND_TO_CELL(Object, &REGISTER(object));                               \
        if (SLOT_TO_CELL(Shape, object->shape)->id == op->cache.inline_shape) {                    \
            slot_store_as(EXPANSION_KIND, base, object, &object->slots[op->cache.inline_index],    \
                          REGISTER(value));                                                        \
            NEXT();                                                                                \
        }                                                                                          \
        if (try_set_property(EXPANSION_KIND, base, &op->cache, op->key, object, REGISTER(value)))  \
            NEXT();                                                                                \
        RETRY_IF_REFILLED(access_kind, object);                                                    \
    }

HANDLE_STORE(set_property) {
    TRY_SET_PROPERTY(CACHE_SET);
    RUN_SLOW_PATH(access_set(REGISTER(object), op->key, REGISTER(value), &op->cache,
                             CONTINUATION(ACTION_DISCARD)));
}

HANDLE_STORE(define_property) {
    TRY_SET_PROPERTY(CACHE_DEFINE);
    SAVE_STATE();
    if (UNLIKELY(!access_define(VALUE_TO_CELL(Object, REGISTER(object)), op->key, REGISTER(value),
                                &op->cache)))
        RUN_SLOW_PATH(INVOKE_LIBRARY(defineOnProxy, CONTINUATION(ACTION_DISCARD), REGISTER(object),
                                     key_get_value(op->key), REGISTER(value)));
    NEXT();
}

HANDLE_STORE(add_properties) {
    if (!is_object(&REGISTER(object)))
        NEXT();
    Object *object = OPERAND_TO_CELL(Object, &REGISTER(object));
    Ref shape = object->shape.target;
    if (UNLIKELY(REF_TO_CELL(Shape, shape)->id != op->shape || ROOTS->cache_epoch != op->epoch)) {
        if (REF_TO_CELL(Shape, shape)->count < object->header.count)
            cache_fill_store_sequence(op, object);
        NEXT();
    }
    if (LIKELY(barrier_is_noop(EXPANSION_KIND, &object->header)))
        pc = add_properties(BARRIER_NONE, base, op, registers, object);
    else
        pc = add_properties(EXPANSION_KIND, base, op, registers, object);
    DISPATCH();
}

HANDLE_STORE(define_element) {
    size_t index;
    if (operand_to_index(&REGISTER(key), &index) &&
        try_set_element(EXPANSION_KIND, base, &REGISTER(object), index, REGISTER(value)))
        NEXT();
    RUN_SLOW_PATH(slow_define_element(op));
}

HANDLE_STORE(set_element) {
    size_t index;
    if (operand_to_index(&REGISTER(key), &index) &&
        try_set_element(EXPANSION_KIND, base, &REGISTER(object), index, REGISTER(value)))
        NEXT();
    RUN_SLOW_PATH(slow_set_element(op));
}

#undef HANDLE_STORE
#undef TRY_SET_PROPERTY
#undef EXPANSION
#undef EXPANSION_KIND
