/* Joining a dense array of primitives. */
#include "vm/natives/array.h"
#include "vm/runtime/number.h"

/* Returns the text that join() writes for `element`, a primitive other than a string. */
ALWAYS_INLINE StringView element_to_view(Value element, char digits[NUMBER_TEXT_SIZE]) {
    if (value_is_number(element))
        return number_to_view(element, digits);
    bool is_empty = value_is_nullish(element) || value_is_hole(element);
    return is_empty ? STRING_VIEW("") : string_get_view(primitive_to_string(element));
}

ALWAYS_INLINE size_t get_decimal_length(int64_t number) {
    size_t length = 1 + (number < 0);
    for (int64_t limit = 10; limit <= __builtin_llabs(number); limit *= 10)
        length++;
    return length;
}

/* Computes the length first and then writes in place, so that the result is allocated only once. */
static Value join_elements(Call call) {
    Array *array = value_to_readable_array(call_get_this(call));
    if (!array || value_is_object(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    StringView separator = value_is_undefined(call.arguments[0])
                               ? STRING_VIEW(",")
                               : string_get_view(call_get_string(call, 0));
    if (!array->length)
        return atom_get_value(ATOM_EMPTY);
    const ValueSlot *first = get_readable_elements(array), *end = first + array->length;
    char digits[NUMBER_TEXT_SIZE];
    size_t length = (size_t)separator.length * (array->length - 1);
    bool wide = separator.wide;
    for (const ValueSlot *element = first; element < end; element++) {
        if (value_is_string(element->value)) {
            length += string_get_length(element->value);
            wide |= string_is_wide(element->value);
        } else if (value_is_ref(element->value)) {
            return NATIVE_USE_FALLBACK;
        } else if (value_is_int(element->value)) {
            length += get_decimal_length(value_to_int(element->value));
        } else {
            length += element_to_view(element->value, digits).length;
        }
    }

    String *result = string_new(length, wide);
    uint8_t *to = result->units;
    for (const ValueSlot *element = first;; to += (size_t)separator.length << wide) {
        if (value_is_string(element->value)) {
            string_copy(to, wide, element->value);
            to += (size_t)string_get_length(element->value) << wide;
        } else {
            StringView text = element_to_view(element->value, digits);
            view_copy_units(to, wide, text);
            to += (size_t)text.length << wide;
        }
        if (++element == end)
            return value_from_string(result);
        view_copy_units(to, wide, separator);
    }
}

const NativeEntry array_join_natives[] = {
    {"arrayJoin", join_elements},
    {},
};
