/* Fast paths shared by several handlers. Each try_ function returns false, without side effects, if
 * the slow path is required. `base` is heap.base, which the interpreter keeps in a register. This
 * file uses the macros of interpreter.c. */
#pragma once

ALWAYS_INLINE bool is_object(Operand operand) {
    return LIKELY(operand_get_tag(operand) == TAG_OBJECT);
}

ALWAYS_INLINE bool is_kind(const uint8_t *base, Operand operand, CellKind kind) {
    return is_object(operand) && LIKELY(OPERAND_TO_CELL(const Cell, operand)->kind == kind);
}

ALWAYS_INLINE uint32_t get_type_mask(const uint8_t *base, Value value) {
    static const uint8_t types[TAG_FIRST_DOUBLE] = {
        [TAG_INT] = TYPE_NUMBER, [TAG_BOOL] = TYPE_BOOLEAN,  [TAG_UNDEFINED] = TYPE_UNDEFINED,
        [TAG_NULL] = TYPE_NULL,  [TAG_STRING] = TYPE_STRING, [TAG_SYMBOL] = TYPE_SYMBOL};
    if (!value_is_object(value))
        return value_is_double(value) ? TYPE_NUMBER : types[value_get_tag(value)];
    CellKind kind = VALUE_TO_CELL(const Cell, value)->kind;
    return kind == CELL_CLOSURE || kind == CELL_NATIVE ? TYPE_FUNCTION : TYPE_OBJECT;
}

ALWAYS_INLINE Value get_captured_value(const uint8_t *base, const Value *registers, size_t index) {
    return OPERAND_TO_CELL(const Closure, &registers[REGISTER_CALLEE])->captures[index].value;
}

/* Returns the value Vector of the scope that `cache` refers to. `cache` must be valid. */
ALWAYS_INLINE Vector *get_global_values(uint8_t *base, const GlobalCache *cache) {
    return SLOT_TO_CELL(Vector, VALUE_TO_CELL(Object, ROOTS->values[cache->root].value)->overflow);
}

ALWAYS_INLINE bool is_secondary_entry_valid(const uint8_t *base, const PropertyCache *cache,
                                            const Shape *shape) {
    return LIKELY(shape->id == cache->secondary_shape) &&
           LIKELY(ROOTS->cache_epoch == cache->epoch);
}

ALWAYS_INLINE bool is_direct_typed_array(const uint8_t *base, const TypedArray *array) {
    return LIKELY(SLOT_TO_CELL(const Bytes, array->bytes)->header.flags == 0);
}

ALWAYS_INLINE bool try_secondary_entry(uint8_t *base, const PropertyCache *cache,
                                       const Object *object, Value *value) {
    const Shape *shape = SLOT_TO_CELL(Shape, object->shape);
    if (!is_secondary_entry_valid(base, cache, shape))
        return false;
    size_t handler_kind = cache->secondary_handler_kind;
    if (LIKELY(handler_kind == 1)) {
        object = SLOT_TO_CELL(Object, shape->prototype);
    } else if (handler_kind <= HANDLER_MAX_DEPTH) {
        for (; handler_kind > 0; handler_kind--)
            object = SLOT_TO_CELL(Object, SLOT_TO_CELL(Shape, object->shape)->prototype);
    } else {
        const TypedArray *array = (const TypedArray *)object;
        if (handler_kind == HANDLER_INLINE)
            *value = object->slots[cache->secondary_index].value;
        else if (handler_kind == HANDLER_MISSING)
            *value = VALUE_UNDEFINED;
        else if (handler_kind == HANDLER_TYPED_LENGTH && is_direct_typed_array(base, array))
            *value = value_from_int((int32_t)array->length);
        else
            return false;
        return true;
    }
    *value = SLOT_TO_CELL(Vector, object->overflow)->values[cache->secondary_index].value;
    return true;
}

ALWAYS_INLINE bool try_inline_entry(uint8_t *base, const PropertyCache *cache, const Object *object,
                                    Value *value) {
    if (UNLIKELY(SLOT_TO_CELL(Shape, object->shape)->id != cache->inline_shape))
        return false;
    *value = object->slots[cache->inline_index].value;
    return true;
}

/* Returns whether `index` is below the capacity of `vector`. */
ALWAYS_INLINE bool vector_has_index(const Vector *vector, size_t index) {
    return LIKELY(sizeof(Vector) + index * sizeof(ValueSlot) < vector->header.size);
}

/* Converts `key`, an integer or an integral double, to `*index`. Returns false for other values. */
ALWAYS_INLINE bool operand_to_index(Operand key, size_t *index) {
    if (LIKELY(operand_get_tag(key) == TAG_INT)) {
        *index = key->bits;
        return true;
    }
    double number = value_to_double(*key);
    if (!value_is_double(*key) || !(number >= 0 && number < INT32_MAX))
        return false;
    *index = (size_t)(int32_t)number;
    return (int32_t)number == number;
}

ALWAYS_INLINE uint8_t *get_typed_array_data(uint8_t *base, const TypedArray *array) {
    return SLOT_TO_CELL(Bytes, array->bytes)->data + array->start;
}

/* A negative index is passed as 2^31 or more, which exceeds the capacity of any Vector. */
ALWAYS_INLINE bool try_get_dense(uint8_t *base, const Array *array, size_t index, Value *value) {
    const Vector *elements = SLOT_TO_CELL(Vector, array->elements);
    if (!vector_has_index(elements, index) ||
        UNLIKELY(operand_get_tag(&elements->values[index].value) == TAG_HOLE))
        return false;
    *value = elements->values[index].value;
    return true;
}

/* Returns whether element `index` of `array`, which is not in its Vector, reads as undefined. */
ALWAYS_INLINE bool is_hole_undefined(const uint8_t *base, const Array *array, size_t index) {
    return index < KEY_INDEX && !(array->header.flags & ARRAY_SPARSE) &&
           !(ROOTS->vm_flags & REALM_INDEXED_PROTOTYPES);
}

/* Reads element `index` of an arguments object, a typed array or a Latin-1 string. */
ALWAYS_INLINE bool try_get_element(uint8_t *base, Operand receiver, size_t index, Value *value) {
    const Cell *cell = OPERAND_TO_CELL(const Cell, receiver);
    if (is_object(receiver)) {
        if (cell->kind == CELL_ARGUMENTS)
            return try_get_dense(base, (const Array *)cell, index, value) && !value_is_cell(*value);
        const TypedArray *array = (const TypedArray *)cell;
        return cell->kind == CELL_TYPED_ARRAY && index < array->length &&
               is_direct_typed_array(base, array) &&
               element_try_read(cell->flags, get_typed_array_data(base, array), index, value);
    }
    const String *string = (const String *)cell;
    if (operand_get_tag(receiver) != TAG_STRING || cell->kind != CELL_STRING ||
        cell->flags & STRING_WIDE || index >= string->length)
        return false;
    *value =
        VALUE_TO_CELL(Vector, ROOTS->values[ROOT_ATOMS].value)->values[string->units[index]].value;
    return true;
}

/* Stores `value` in property `key` of `object` through the secondary entry of `cache`. */
ALWAYS_INLINE bool try_set_property(BarrierKind barrier, uint8_t *base, const PropertyCache *cache,
                                    Key key, Object *object, Value value) {
    const Shape *shape = SLOT_TO_CELL(Shape, object->shape);
    if (!is_secondary_entry_valid(base, cache, shape))
        return false;

    Ref next = shape->child.target;
    if (UNLIKELY(cache->secondary_handler_kind != HANDLER_ADD_CHILD)) {
        if (cache->secondary_handler_kind == HANDLER_INLINE) {
            slot_store_as(barrier, base, object, &object->slots[cache->secondary_index], value);
            return true;
        }
        if (cache->secondary_handler_kind == 0) {
            Vector *overflow = SLOT_TO_CELL(Vector, object->overflow);
            slot_store_as(barrier, base, overflow, &overflow->values[cache->secondary_index],
                          value);
            return true;
        }
        if (cache->secondary_handler_kind != HANDLER_ADD_TRANSITION)
            return false;
        /* The transition table may have been rehashed, but shrinking it starts a new epoch, so the
         * index is valid. */
        Value child =
            SLOT_TO_CELL(Vector, shape->transitions)->values[cache->secondary_index].value;
        if (value_is_hole(child) || VALUE_TO_CELL(Shape, child)->last_key != key.bits ||
            VALUE_TO_CELL(Shape, child)->last_attributes != ATTRIBUTES_DEFAULT)
            return false;
        next = value_ref(child);
    }

    size_t slot = shape->count;
    if (LIKELY(slot < object->header.count)) {
        slot_store_as(barrier, base, object, &object->slots[slot], value);
    } else {
        Vector *overflow = SLOT_TO_CELL(Vector, object->overflow);
        slot -= object->header.count;
        if (slot_is_null(object->overflow) || !vector_has_index(overflow, slot))
            return false;
        slot_store_as(barrier, base, overflow, &overflow->values[slot], value);
    }
    slot_store_ref_as(barrier, base, object, &object->shape, next);
    return true;
}

/* Executes the stores that follow `op`, whose cache must be valid. Returns the next pc. */
ALWAYS_INLINE const uint8_t *add_properties(BarrierKind barrier, uint8_t *base,
                                            const Op_add_properties *op, const Value *registers,
                                            Object *object) {
    const Op_set_property *store = (const Op_set_property *)(op + 1);
    Ref shape = object->shape.target;
    ValueSlot *slot = &object->slots[REF_TO_CELL(Shape, shape)->count], *end = slot + op->count;
    do {
        slot_store_as(barrier, base, object, slot, registers[store++->value]);
        shape = REF_TO_CELL(Shape, shape)->child.target;
    } while (++slot < end);
    slot_store_ref_as(barrier, base, object, &object->shape, shape);
    return (const uint8_t *)store;
}

ALWAYS_INLINE bool try_set_element(BarrierKind barrier, uint8_t *base, Operand receiver,
                                   size_t index, Value value) {
    if (!is_object(receiver))
        return false;
    Array *array = OPERAND_TO_CELL(Array, receiver);
    if (LIKELY(array->header.kind == CELL_ARRAY && array->header.flags == 0)) {
        Vector *elements = SLOT_TO_CELL(Vector, array->elements);
        if (!vector_has_index(elements, index))
            return false;
        if (operand_get_tag(&elements->values[index].value) == TAG_HOLE) {
            if (UNLIKELY(ROOTS->vm_flags & REALM_INDEXED_PROTOTYPES))
                return false;
            if (index >= array->length)
                array->length = (uint32_t)index + 1;
        }
        slot_store_as(barrier, base, elements, &elements->values[index], value);
        return true;
    }
    const TypedArray *typed = (const TypedArray *)array;
    return typed->header.kind == CELL_TYPED_ARRAY && index < typed->length &&
           value_is_number(value) && is_direct_typed_array(base, typed) &&
           element_try_write(typed->header.flags, get_typed_array_data(base, typed), index, value);
}

/* Returns the initial shape of instances of `new_target`, or NULL on a cache miss. */
ALWAYS_INLINE const Shape *try_get_instance_shape(uint8_t *base, const PropertyCache *cache,
                                                  const Object *new_target) {
    if (UNLIKELY(SLOT_TO_CELL(Shape, new_target->shape)->id != cache->secondary_shape))
        return NULL;
    Operand prototype =
        &SLOT_TO_CELL(Vector, new_target->overflow)->values[cache->secondary_index].value;
    if (!is_object(prototype))
        return NULL;
    const Shape *owner = SLOT_TO_CELL(Shape, OPERAND_TO_CELL(Object, prototype)->shape);
    if (UNLIKELY(!(owner->header.flags & SHAPE_PROTOTYPE) || slot_is_null(owner->child)))
        return NULL;
    return SLOT_TO_CELL(Shape, owner->child);
}

ALWAYS_INLINE bool has_stack_space(const Value *window, const Code *code, const Frame *frame) {
    return LIKELY(window + code->frame_size + STACK_RED_ZONE <= (const Value *)frame);
}

ALWAYS_INLINE void pad_arguments(Value *window, uint16_t count, const Code *code) {
    if (LIKELY(count >= code->parameter_count))
        return;
    COMPILER_BARRIER();
    for (size_t i = count; i < code->parameter_count; i++)
        window[REGISTER_FIRST_PARAMETER + i] = VALUE_UNDEFINED;
}

ALWAYS_INLINE void copy_registers(ValueSlot *slots, const Value *values, size_t count) {
    for (ptrdiff_t i = (ptrdiff_t)count; --i >= 0;)
        slot_init(&slots[i], values[i]);
}
