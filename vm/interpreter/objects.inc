/* Handlers: object and array creation, property loads, and iteration. */

#define GET_PROPERTY(slow_path)                                                                    \
    {                                                                                              \
        if (is_object(&REGISTER(object))) {                                                        \
            const Object *object = OPERAND_TO_CELL(Object, &REGISTER(object));                     \
            Value value;                                                                           \
            if (try_inline_entry(base, &op->cache, object, &value))                                \
                FINISH(value);                                                                     \
            COMPILER_BARRIER();                                                                    \
            if (try_secondary_entry(base, &op->cache, object, &value))                             \
                FINISH(value);                                                                     \
            RETRY_IF_REFILLED(CACHE_GET, object);                                                  \
        }                                                                                          \
        RUN_SLOW_PATH(slow_path);                                                                  \
    }

HANDLE(get_property) {
    GET_PROPERTY(
        access_get(REGISTER(object), op->key, &op->cache, RESULT_CONTINUATION(ACTION_STORE)));
}

HANDLE(get_length) {
    if (is_kind(base, &REGISTER(object), CELL_ARRAY))
        FINISH(value_from_uint(OPERAND_TO_CELL(Array, &REGISTER(object))->length));
    if (operand_get_tag(&REGISTER(object)) == TAG_STRING)
        FINISH(value_from_int((int32_t)OPERAND_TO_CELL(String, &REGISTER(object))->length));
    GET_PROPERTY(
        access_get(REGISTER(object), op->key, &op->cache, RESULT_CONTINUATION(ACTION_STORE)));
}

#define TRY_GET_METHOD(owner)                                                                      \
    {                                                                                              \
        const Object *object = (owner);                                                            \
        Value method;                                                                              \
        if (try_secondary_entry(base, &op->cache, object, &method))                                \
            FINISH_PAIR(method, REGISTER(object));                                                 \
        if (try_inline_entry(base, &op->cache, object, &method))                                   \
            FINISH_PAIR(method, REGISTER(object));                                                 \
        RETRY_IF_REFILLED(CACHE_GET, object);                                                      \
    }

HANDLE(callee_property) {
    if (is_object(&REGISTER(object)))
        TRY_GET_METHOD(OPERAND_TO_CELL(Object, &REGISTER(object)))
    else if (operand_get_tag(&REGISTER(object)) == TAG_STRING)
        TRY_GET_METHOD(VALUE_TO_CELL(Object, ROOTS->values[ROOT_STRING_PROTOTYPE].value))
    RUN_SLOW_PATH(access_get(REGISTER(object), op->key, &op->cache,
                             RESULT_CONTINUATION(ACTION_STORE_WITH_THIS)));
}

#define TRY_GET_ELEMENT(index)                                                                     \
    {                                                                                              \
        Value value;                                                                               \
        if (is_kind(base, &REGISTER(object), CELL_ARRAY)) {                                        \
            const Array *array = OPERAND_TO_CELL(Array, &REGISTER(object));                        \
            if (try_get_dense(base, array, index, &value))                                         \
                FINISH(value);                                                                     \
            COMPILER_BARRIER();                                                                    \
            if (is_hole_undefined(base, array, index))                                             \
                FINISH(VALUE_UNDEFINED);                                                           \
        } else if (try_get_element(base, &REGISTER(object), index, &value)) {                      \
            FINISH(value);                                                                         \
        }                                                                                          \
    }

HANDLE(get_element) {
    size_t index;
    if (operand_to_index(&REGISTER(key), &index))
        TRY_GET_ELEMENT(index);
    RUN_SLOW_PATH(
        slow_get_element(REGISTER(object), REGISTER(key), RESULT_CONTINUATION(ACTION_STORE)));
}

HANDLE(get_element_int) {
    TRY_GET_ELEMENT((uint32_t)op->key);
    RUN_SLOW_PATH(slow_get_element(REGISTER(object), value_from_int(op->key),
                                   RESULT_CONTINUATION(ACTION_STORE)));
}

HANDLE(get_prototype) {
    RefSlot prototype =
        SLOT_TO_CELL(Shape, VALUE_TO_CELL(Object, REGISTER(operand))->shape)->prototype;
    FINISH(slot_is_null(prototype) ? VALUE_NULL : value_from_ref(TAG_OBJECT, prototype.target));
}

HANDLE(get_super) {
    RUN_SLOW_PATH(slow_get_super(op));
}

HANDLE(get_super_property) {
    GET_PROPERTY(slow_get_super_property(op));
}

HANDLE(use_private_name) {
    Op_get_property *next = (Op_get_property *)(op + 1);
    if (UNLIKELY((next->key.bits & KEY_ATOM_MASK) != VALUE_TO_CELL(Symbol, REGISTER(name))->atom)) {
        SAVE_STATE();
        next->key = key_from_primitive(REGISTER(name));
        next->cache = (PropertyCache){};
    }
    NEXT();
}

HANDLE(delete_element) {
    RUN_SLOW_PATH(slow_delete_element(op));
}

HANDLE(has_property) {
    size_t index;
    Value value;
    if (is_object(&REGISTER(object)) && operand_to_index(&REGISTER(key), &index) &&
        (VALUE_TO_CELL(Cell, REGISTER(object))->kind == CELL_ARRAY
             ? try_get_dense(base, VALUE_TO_CELL(Array, REGISTER(object)), index, &value)
             : try_get_element(base, &REGISTER(object), index, &value)))
        FINISH(VALUE_TRUE);
    RUN_SLOW_PATH(slow_has_property(op));
}

HANDLE(instance_of) {
    if (is_kind(base, &REGISTER(constructor), CELL_CLOSURE)) {
        const Object *constructor = VALUE_TO_CELL(Object, REGISTER(constructor));
        if (is_secondary_entry_valid(base, &op->cache, SLOT_TO_CELL(Shape, constructor->shape))) {
            Value prototype = SLOT_TO_CELL(Vector, constructor->overflow)
                                  ->values[op->cache.secondary_index]
                                  .value;
            if (LIKELY(value_is_object(prototype))) {
                ChainSearchResult result = value_search_chain(base, REGISTER(value), prototype);
                if (LIKELY(result != CHAIN_HAS_PROXY))
                    FINISH(value_from_bool(result == CHAIN_PRESENT));
            }
        }
    }
    RUN_SLOW_PATH(slow_instance_of(op));
}

HANDLE(new_object) {
    Ref shape_ref = value_ref(GET_CONSTANT(shape));
    const Shape *shape = REF_TO_CELL(Shape, shape_ref);
    size_t size = object_compute_size(ROOTS, shape), count = op->count;
    ALLOCATE(Object, object, CELL_OBJECT, size);
    object_initialize(object, size, shape_ref, shape_get_capacity(shape), count);
    const Value *values = &REGISTER(first);
    copy_registers(object->slots, values, count);
    FINISH(value_from_ref(TAG_OBJECT, object_ref));
}

HANDLE(new_array) {
    size_t count = op->count;
    Ref vector = value_ref(ROOTS->values[ROOT_EMPTY_ELEMENTS].value);
    if (count > 0) {
        ALLOCATE(Vector, elements, CELL_VECTOR, sizeof(Vector) + count * sizeof(ValueSlot));
        const Value *values = &REGISTER(first);
        copy_registers(elements->values, values, count);
        vector = elements_ref;
    }
    ALLOCATE(Array, array, CELL_ARRAY, sizeof(Array));
    array_initialize(ROOTS, array, vector, (uint32_t)count, count ? 0 : ARRAY_SHARES_ELEMENTS);
    FINISH(value_from_ref(TAG_OBJECT, array_ref));
}

HANDLE(new_constant_array) {
    Ref elements = value_ref(GET_CONSTANT(elements));
    ALLOCATE(Array, array, CELL_ARRAY, sizeof(Array));
    array_initialize(ROOTS, array, elements, vector_get_capacity(REF_TO_CELL(Vector, elements)),
                     ARRAY_SHARES_ELEMENTS);
    FINISH(value_from_ref(TAG_OBJECT, array_ref));
}

/* A profile installs these three in place of the previous three. */
HANDLE_AS(handle_profiled_object, new_object) {
    SAVE_STATE();
    allocate_outgrown_stores(op->count);
    goto handle_new_object;
}

HANDLE_AS(handle_profiled_array, new_array) {
    SAVE_STATE();
    FINISH(value_from_object(array_from_values((const ValueSlot *)&REGISTER(first), op->count)));
}

HANDLE_AS(handle_profiled_constant_array, new_constant_array) {
    SAVE_STATE();
    FINISH(value_from_object(profiled_array_from_constant(value_to_cell(GET_CONSTANT(elements)))));
}

HANDLE(append) {
    SAVE_STATE();
    array_push(VALUE_TO_CELL(Array, REGISTER(array)), REGISTER(value));
    NEXT();
}

HANDLE(iterator_open) {
    Value iterable = REGISTER(iterable);
    if (is_kind(base, &iterable, CELL_ARRAY) &&
        is_secondary_entry_valid(base, &op->cache,
                                 SLOT_TO_CELL(Shape, VALUE_TO_CELL(Object, iterable)->shape)))
        FINISH(iterable);
    RUN_SLOW_PATH(slow_iterator_open(op));
}

HANDLE(iterator_next) {
    const Array *array = VALUE_TO_CELL(Array, REGISTER(iterator));
    if (LIKELY(array->header.kind == CELL_ARRAY)) {
        size_t index = REGISTER(index).bits;
        const Vector *elements = SLOT_TO_CELL(Vector, array->elements);
        if (index >= array->length) {
            /* -1 exceeds any length as an unsigned index, so iteration stays finished if the array
             * grows. */
            REGISTER(index) = value_from_int(-1);
            FINISH(VALUE_HOLE);
        }
        if (vector_has_index(elements, index) &&
            LIKELY(!value_is_hole(elements->values[index].value))) {
            Value value = elements->values[index].value;
            REGISTER(index) = value_from_int((int32_t)index + 1);
            REGISTER(result) = value;
            TAKE_JUMP();
        }
    }
    RUN_SLOW_PATH_AND_POLL(slow_iterator_next(op));
}

HANDLE(iterator_close) {
    if (VALUE_TO_CELL(Cell, REGISTER(iterator))->kind == CELL_ARRAY)
        NEXT();
    RUN_SLOW_PATH(INVOKE_LIBRARY(iteratorClose, CONTINUATION(ACTION_DISCARD), REGISTER(iterator)));
}

HANDLE(for_in_prepare) {
    SAVE_STATE();
    const Array *keys = for_in_list_keys(REGISTER(operand));
    if (LIKELY(keys))
        FINISH(value_from_object(keys));
    RUN_SLOW_PATH(INVOKE_LIBRARY(enumerateThroughProxy, RESULT_CONTINUATION(ACTION_STORE),
                                 REGISTER(operand)));
}

HANDLE(for_in_next) {
    SAVE_STATE();
    Value key = for_in_get_next_key(REGISTER(object), REGISTER(keys), &REGISTER(index));
    REGISTER(result) = key;
    JUMP_IF(!value_is_hole(key));
}
