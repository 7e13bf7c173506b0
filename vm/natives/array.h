/* Helpers for the natives that operate on dense arrays. Each native returns NATIVE_USE_FALLBACK if
 * the operation could call JavaScript or differ observably from operating on the Vector. Positions
 * must be primitives, because a conversion could modify the array after its length was read. */
#pragma once

#include "vm/natives/native.h"
#include "vm/runtime/queue.h"

/* Returns `value` as a queue whose holes read as undefined, or NULL. */
ALWAYS_INLINE Array *value_to_queue(Value value) {
    bool queue = value_is_object(value) && object_is_queue(value_to_cell(value));
    return queue && realm_holes_are_undefined() ? value_to_cell(value) : NULL;
}

/* Returns `value` as a dense array, queue or frozen array if get_readable_elements() covers all its
 * elements. Otherwise returns NULL. */
ALWAYS_INLINE Array *value_to_readable_array(Value value) {
    Array *array = value_to_dense_array(value);
    if (LIKELY(array) || !value_is_kind(value, CELL_ARRAY))
        return array;
    array = value_to_cell(value);
    bool frozen = array->header.flags & ARRAY_FROZEN &&
                  array->length <= vector_get_capacity(array_get_elements(array));
    return frozen && realm_holes_are_undefined() ? array : value_to_queue(value);
}

ALWAYS_INLINE ValueSlot *get_element_slots(const Array *array) {
    return array_get_elements(array)->values;
}

ALWAYS_INLINE const ValueSlot *get_readable_elements(const Array *array) {
    return UNLIKELY(array->header.flags & ARRAY_QUEUE) ? queue_get_elements(array)
                                                       : get_element_slots(array);
}

ALWAYS_INLINE Value hole_to_undefined(Value value) {
    return value_is_hole(value) ? VALUE_UNDEFINED : value;
}

/* Returns an unshared element Vector for `array` with a capacity of at least `length`. */
ALWAYS_INLINE Vector *get_writable_elements(Array *array, size_t length) {
    Vector *elements = array_get_elements(array);
    if (UNLIKELY(array->header.flags & ARRAY_SHARES_ELEMENTS ||
                 length > vector_get_capacity(elements)))
        return array_reserve(array, size_max(length, array->length));
    return elements;
}

ALWAYS_INLINE Value remove_last_element(Array *array) {
    if (!array->length)
        return VALUE_UNDEFINED;
    Vector *elements = array_get_elements(array);
    uint32_t length = array->length - 1;
    Value value = elements->values[length].value;
    if (UNLIKELY(array->header.flags & ARRAY_SHARES_ELEMENTS ||
                 vector_is_oversized(elements, length))) {
        array_truncate_dense(array, length);
    } else {
        array->length = length;
        slot_store(elements, &elements->values[length], VALUE_HOLE);
    }
    return hole_to_undefined(value);
}
