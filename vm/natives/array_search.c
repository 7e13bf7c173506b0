/* indexOf, lastIndexOf and includes, on dense arrays. */
#include "vm/natives/array.h"
#include "vm/runtime/bigint.h"

/* Returns the first index from `start` to `end` (exclusive), in increments of `step`, whose element
 * strictly equals `target`, or -1. */
ALWAYS_INLINE int32_t find_element(const Array *array, Value target, int64_t start, int64_t end,
                                   int step) {
    const ValueSlot *elements = get_readable_elements(array);
    if (value_is_string(target)) {
        uint32_t length = string_get_length(target);
        for (int64_t i = start; i != end; i += step) {
            Value element = elements[i].value;
            if (value_is_string(element) && string_get_length(element) == length &&
                string_equals(element, target))
                return (int32_t)i;
        }
    } else if (value_is_number(target)) {
        double number = value_to_number(target);
        Value canonical = value_from_number(number + 0.0);
        for (int64_t i = start; i != end && number == number; i += step) {
            Value element = elements[i].value;
            if (value_is_identical(element, canonical) ||
                (value_is_double(element) && value_to_double(element) == number))
                return (int32_t)i;
        }
    } else if (value_is_bigint(target)) {
        for (int64_t i = start; i != end; i += step)
            if (value_is_equal_bigint(elements[i].value, target))
                return (int32_t)i;
    } else {
        for (int64_t i = start; i != end; i += step)
            if (value_is_identical(elements[i].value, target))
                return (int32_t)i;
    }
    return -1;
}

static Value find_first_index(Call call) {
    Array *array = value_to_readable_array(call_get_this(call));
    if (!array || !array->length || value_is_object(call.arguments[1]))
        return array && !array->length ? value_from_int(-1) : NATIVE_USE_FALLBACK;
    uint32_t start = call_get_position(call, 1, array->length, 0);
    return value_from_int(find_element(array, call.arguments[0], start, array->length, 1));
}

static Value find_last_index(Call call) {
    Array *array = value_to_readable_array(call_get_this(call));
    if (!array || call.count > 1)
        return NATIVE_USE_FALLBACK;
    return value_from_int(
        find_element(array, call.arguments[0], (int64_t)array->length - 1, -1, -1));
}

/* includes differs from indexOf only for undefined and NaN, which use the fallback. */
static Value includes_element(Call call) {
    Value target = call.arguments[0];
    if (value_is_undefined(target) ||
        (value_is_double(target) && __builtin_isnan(value_to_double(target))))
        return NATIVE_USE_FALLBACK;
    Value index = find_first_index(call);
    return value_is_int(index) ? value_from_bool(value_to_int(index) >= 0) : index;
}

const NativeEntry array_search_natives[] = {
    {"arrayIndexOf", find_first_index},
    {"arrayLastIndexOf", find_last_index},
    {"arrayIncludes", includes_element},
    {},
};
