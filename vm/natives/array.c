/* Dense array creation, and the Array methods that modify or copy dense arrays. */
#include "vm/natives/array.h"
#include "vm/runtime/dictionary.h"

/* Above this length, `new Array(n)` allocates elements on demand. */
enum { MAX_PREALLOCATED = 1 << 25 };

/* Below this length, shift and unshift move the elements. */
enum { MIN_QUEUE_LENGTH = 64 };

/* Returns `value` as a dense array shorter than MIN_QUEUE_LENGTH, or NULL. Converts a longer dense
 * array to a queue. */
ALWAYS_INLINE Array *to_short_array(Value value) {
    Array *array = value_to_dense_array(value);
    if (!array || array->length < MIN_QUEUE_LENGTH)
        return array;
    queue_begin(array);
    return NULL;
}

/* Converts `value` back from a queue if necessary, and returns it as a dense array or NULL. */
ALWAYS_INLINE Array *to_dense_array(Value value) {
    if (value_is_object(value))
        object_end_queue(value_to_cell(value));
    return value_to_dense_array(value);
}

ALWAYS_INLINE const ValueSlot *get_argument_slots(Call call, uint32_t first) {
    return (const ValueSlot *)call.arguments + first;
}

/* Returns whether ArraySpeciesCreate on `array` would call only the builtin Array constructor. */
static bool has_default_species(Array *array) {
    Property constructor = {VALUE_UNDEFINED, 0};
    if (object_get_shape((Object *)array) == realm_get_cell(ROOT_ARRAY_SHAPE))
        constructor.value =
            object_find_slot_value(realm_get_cell(ROOT_ARRAY_PROTOTYPE), NAME_KEY(constructor));
    else
        object_find_property((Object *)array, NAME_KEY(constructor), &constructor);
    return value_is_identical(constructor.value, realm_get_root(ROOT_ARRAY)) &&
           object_has_getter(realm_get_cell(ROOT_ARRAY), SYMBOL_KEY(species),
                             realm_get_root(ROOT_ARRAY_SPECIES));
}

static bool positions_are_primitive(Call call, int32_t first) {
    return !value_is_object(call.arguments[first]) && !value_is_object(call.arguments[first + 1]);
}

static Value is_array(Call call) {
    if (value_is_kind(call.arguments[0], CELL_ARRAY))
        return VALUE_TRUE;
    return value_is_proxy(call.arguments[0]) ? NATIVE_USE_FALLBACK : VALUE_FALSE;
}

static Value get_array_like_length(Call call) {
    Value object = call.arguments[0];
    if (!value_is_kind(object, CELL_ARRAY))
        return NATIVE_USE_FALLBACK;
    return value_from_uint(((Array *)value_to_cell(object))->length);
}

static Value create_array_with_length(Call call, int32_t index) {
    double length = value_to_number(call.arguments[index]);
    if (!(length >= 0 && length <= UINT32_MAX) || (uint32_t)length != length)
        throw_error(ERROR_RANGE, "Invalid array length");
    Array *array = array_new(length <= MAX_PREALLOCATED ? (size_t)length : 0);
    array->length = (uint32_t)length;
    return value_from_object(array);
}

static Value new_array(Call call) {
    return create_array_with_length(call, 0);
}

/* Takes (original, length) and implements ArraySpeciesCreate for the default species. */
static Value create_species_array(Call call) {
    Value original = call.arguments[0];
    if (value_is_kind(original, CELL_ARRAY) ? !has_default_species(value_to_cell(original))
                                            : value_is_proxy(original))
        return NATIVE_USE_FALLBACK;
    return create_array_with_length(call, 1);
}

static NEVER_INLINE Value add_to_queue(Call call, QueueEnd end) {
    Array *queue = value_to_queue(call_get_this(call));
    if (!queue)
        return NATIVE_USE_FALLBACK;
    queue_add(queue, end, get_argument_slots(call, 0), call.count);
    return value_from_uint(queue->length);
}

static NEVER_INLINE Value remove_from_queue(Call call, QueueEnd end) {
    Array *queue = value_to_queue(call_get_this(call));
    return queue ? hole_to_undefined(queue_remove(queue, end)) : NATIVE_USE_FALLBACK;
}

static Value native_array_push(Call call) {
    Array *array = value_to_dense_array(call_get_this(call));
    if (!array)
        return add_to_queue(call, QUEUE_BACK);
    uint32_t length = array->length;
    Vector *elements = get_writable_elements(array, (size_t)length + call.count);
    for (uint32_t i = 0; i < call.count; i++)
        slot_store(elements, &elements->values[length + i], call.arguments[i]);
    array->length = length + call.count;
    return value_from_int((int32_t)array->length);
}

static Value native_array_pop(Call call) {
    Array *array = value_to_dense_array(call_get_this(call));
    return array ? remove_last_element(array) : remove_from_queue(call, QUEUE_BACK);
}

/* Replaces `removed` elements at `start` with `count` values from `items`. */
static void replace_range(Array *array, uint32_t start, uint32_t removed, const ValueSlot *items,
                          uint32_t count) {
    size_t length = (size_t)array->length - removed + count;
    uint32_t tail_length = array->length - start - removed;
    Vector *elements = get_writable_elements(array, length);
    ValueSlot *range = elements->values + start;
    if (count != removed && UNLIKELY(vector_is_oversized(elements, length))) {
        elements = vector_from_values(elements->values, start, 2 * length);
        slots_init_copy(elements->values + start + count, range + removed, tail_length);
        slot_store_ref(array, &array->elements, elements);
    } else if (count != removed) {
        slots_store_copy(elements, range + count, range + removed, tail_length);
        if (count < removed)
            slots_store_fill(elements, elements->values + length, VALUE_HOLE, removed - count);
    }
    array->length = (uint32_t)length;
    if (count)
        slots_store_copy(elements, elements->values + start, items, count);
}

static Value native_array_shift(Call call) {
    Array *array = to_short_array(call_get_this(call));
    if (!array)
        return remove_from_queue(call, QUEUE_FRONT);
    if (!array->length)
        return VALUE_UNDEFINED;
    Value first = get_element_slots(array)[0].value;
    replace_range(array, 0, 1, NULL, 0);
    return hole_to_undefined(first);
}

static Value native_array_unshift(Call call) {
    Array *array = to_short_array(call_get_this(call));
    if (!array)
        return add_to_queue(call, QUEUE_FRONT);
    replace_range(array, 0, 0, get_argument_slots(call, 0), call.count);
    return value_from_uint(array->length);
}

/* Returns whether a splice is so close to an end of `array` that a queue would move far fewer
 * elements than a dense array. */
static bool should_splice_as_queue(const Array *array, uint32_t start, uint32_t removed,
                                   uint32_t count) {
    uint32_t max_distance = array->length / MIN_QUEUE_LENGTH;
    if (removed > array->length / 2)
        return false;
    if (!(array->header.flags & ARRAY_QUEUE))
        return start < max_distance && count != removed;
    return start < max_distance || array->length - start - removed < max_distance ||
           count == removed;
}

static Value native_array_splice(Call call) {
    Array *array = value_to_dense_array(call_get_this(call));
    if (!array)
        array = value_to_queue(call_get_this(call));
    if (!array || !positions_are_primitive(call, 0) || !has_default_species(array))
        return NATIVE_USE_FALLBACK;
    uint32_t start = call_get_position(call, 0, array->length, 0),
             remaining_count = array->length - start;
    double requested_count = call.count == 1 ? remaining_count : call_get_integer(call, 1);
    uint32_t removed = requested_count <= 0                ? 0
                       : requested_count < remaining_count ? (uint32_t)requested_count
                                                           : remaining_count;
    uint32_t count = call.count > 2 ? call.count - 2 : 0;
    Array *result = array_from_values(get_readable_elements(array) + start, removed);
    if (should_splice_as_queue(array, start, removed, count)) {
        if (!(array->header.flags & ARRAY_QUEUE))
            queue_begin(array);
        queue_replace_range(array, start, removed, get_argument_slots(call, 2), count);
    } else {
        object_end_queue((Object *)array);
        replace_range(array, start, removed, get_argument_slots(call, 2), count);
    }
    return value_from_object(result);
}

static Value native_array_slice(Call call) {
    Array *array = value_to_readable_array(call_get_this(call));
    if (!array || !positions_are_primitive(call, 0) || !has_default_species(array))
        return NATIVE_USE_FALLBACK;
    uint32_t start = call_get_position(call, 0, array->length, 0);
    uint32_t end = call_get_position(call, 1, array->length, array->length);
    return value_from_object(
        array_from_values(get_readable_elements(array) + start, end > start ? end - start : 0));
}

static Value native_array_concat(Call call) {
    Array *first = value_to_readable_array(call_get_this(call));
    if (!first || !has_default_species(first))
        return NATIVE_USE_FALLBACK;
    const Value *end = call.arguments + call.count;
    size_t length = 0;
    for (const Value *item = call.arguments + CALL_THIS; item < end; item++) {
        Property spreadable;
        Array *array = value_to_readable_array(*item);
        if (value_is_object(*item) &&
            ((!array && value_is_kind(*item, CELL_ARRAY)) ||
             object_find_property(value_to_cell(*item), SYMBOL_KEY(isConcatSpreadable),
                                  &spreadable)))
            return NATIVE_USE_FALLBACK;
        length += array ? array->length : 1;
    }

    Array *result = array_new(length);
    ValueSlot *to = get_element_slots(result);
    for (const Value *item = call.arguments + CALL_THIS; item < end; item++) {
        Array *array = value_to_readable_array(*item);
        if (array) {
            slots_init_copy(to, get_readable_elements(array), array->length);
            to += array->length;
        } else {
            slot_init(to++, *item);
        }
    }
    return value_from_object(result);
}

static Value native_array_fill(Call call) {
    Array *array = to_dense_array(call_get_this(call));
    if (!array || !positions_are_primitive(call, 1))
        return NATIVE_USE_FALLBACK;
    uint32_t start = call_get_position(call, 1, array->length, 0);
    uint32_t end = call_get_position(call, 2, array->length, array->length);
    if (start < end) {
        Vector *elements = get_writable_elements(array, 0);
        slots_store_fill(elements, elements->values + start, call.arguments[0], end - start);
    }
    return call_get_this(call);
}

static Value native_array_reverse(Call call) {
    Array *array = to_dense_array(call_get_this(call));
    if (!array)
        return NATIVE_USE_FALLBACK;
    if (array->length < 2)
        return call_get_this(call);
    Vector *elements = get_writable_elements(array, 0);
    for (ValueSlot *low = elements->values, *high = low + array->length - 1; low < high;) {
        Value value = low->value;
        slot_store(elements, low++, high->value);
        slot_store(elements, high--, value);
    }
    return call_get_this(call);
}

const NativeEntry array_natives[] = {
    {"isArray", is_array},
    {"lengthOfArrayLike", get_array_like_length},
    {"newArray", new_array},
    {"arraySpeciesCreate", create_species_array},
    {"arrayPush", native_array_push},
    {"arrayPop", native_array_pop},
    {"arrayShift", native_array_shift},
    {"arrayUnshift", native_array_unshift},
    {"arraySplice", native_array_splice},
    {"arraySlice", native_array_slice},
    {"arrayConcat", native_array_concat},
    {"arrayFill", native_array_fill},
    {"arrayReverse", native_array_reverse},
    {},
};
