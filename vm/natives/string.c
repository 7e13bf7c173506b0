/* The String methods that need neither Unicode tables nor regular expressions. They use the
 * fallback if an object argument could override the operation. */
#include "vm/natives/string.h"
#include "gc/bytes.h"
#include "vm/runtime/array.h"

#include <math.h>

ALWAYS_INLINE uint32_t get_clamped_position(Call call, int32_t index, uint32_t length,
                                            uint32_t default_value) {
    if (value_is_undefined(call.arguments[index]))
        return default_value;
    double position = call_get_integer(call, index);
    return position < 0 ? 0 : position < length ? (uint32_t)position : length;
}

/* Converts `this` to `*text` and argument 0 to `*index`. Returns whether the index is in bounds. */
ALWAYS_INLINE bool get_this_and_index(Call call, StringView *text, uint32_t *index) {
    Value string = call_get_this(call), position = call.arguments[0];
    if (UNLIKELY(!value_is_string(string) || !value_is_int(position))) {
        string = call_get_this_string(call);
        position = value_from_number(call_get_integer(call, 0));
    }
    *text = string_get_view(string);
    *index = (uint32_t)value_to_int(position);
    return position.bits < text->length;
}

static Value native_string_char_at(Call call) {
    StringView text;
    uint32_t index;
    return get_this_and_index(call, &text, &index) ? string_from_unit(view_get_unit(text, index))
                                                   : atom_get_value(ATOM_EMPTY);
}

static Value native_string_char_code_at(Call call) {
    StringView text;
    uint32_t index;
    return get_this_and_index(call, &text, &index) ? value_from_int(view_get_unit(text, index))
                                                   : value_from_double(NAN);
}

static Value native_string_code_point_at(Call call) {
    StringView text;
    uint32_t index;
    return get_this_and_index(call, &text, &index)
               ? value_from_uint(view_read_code_point(text, &index))
               : VALUE_UNDEFINED;
}

static Value native_string_at(Call call) {
    StringView text = string_get_view(call_get_this_string(call));
    double index = call_get_integer(call, 0);
    if (index < 0)
        index += text.length;
    return index >= 0 && index < text.length ? string_from_unit(view_get_unit(text, (size_t)index))
                                             : VALUE_UNDEFINED;
}

static int32_t find_argument(Call call) {
    StringView text = string_get_view(call_get_this_string(call));
    StringView needle = string_get_view(call_get_string(call, 0));
    return view_find_substring(text, needle, get_clamped_position(call, 1, text.length, 0));
}

static Value native_string_index_of(Call call) {
    return value_from_int(find_argument(call));
}

static Value native_string_includes(Call call) {
    return value_is_object(call.arguments[0]) ? NATIVE_USE_FALLBACK
                                              : value_from_bool(find_argument(call) >= 0);
}

static bool occurs_at(StringView text, StringView needle, int64_t start) {
    return start >= 0 && start + needle.length <= text.length &&
           view_equals(view_get_range(text, (uint32_t)start, (uint32_t)start + needle.length),
                       needle);
}

static Value native_string_last_index_of(Call call) {
    StringView text = string_get_view(call_get_this_string(call));
    StringView needle = string_get_view(call_get_string(call, 0));
    uint32_t from = isnan(call_get_number(call, 1)) ? text.length
                                                    : get_clamped_position(call, 1, text.length, 0);
    if (needle.length == 0 || needle.length > text.length)
        return value_from_int(needle.length ? VIEW_NOT_FOUND : (int32_t)from);
    int32_t index = (int32_t)size_min(from, text.length - needle.length);
    uint16_t first = view_get_unit(needle, 0);
    while (index >= 0 &&
           !(view_get_unit(text, (size_t)index) == first && occurs_at(text, needle, index)))
        index--;
    return value_from_int(index);
}

static Value has_affix(Call call, bool suffix) {
    if (value_is_object(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    StringView text = string_get_view(call_get_this_string(call));
    StringView affix = string_get_view(call_get_string(call, 0));
    int64_t position = get_clamped_position(call, 1, text.length, suffix ? text.length : 0);
    return value_from_bool(occurs_at(text, affix, suffix ? position - affix.length : position));
}

static Value starts_with(Call call) {
    return has_affix(call, false);
}

static Value ends_with(Call call) {
    return has_affix(call, true);
}

static Value native_string_slice(Call call) {
    Value string = call_get_this_string(call);
    uint32_t length = string_get_length(string), start = call_get_position(call, 0, length, 0);
    uint32_t end = call_get_position(call, 1, length, length);
    return string_get_substring(string, start, end > start ? end : start);
}

static Value native_string_substring(Call call) {
    Value string = call_get_this_string(call);
    uint32_t length = string_get_length(string), start = get_clamped_position(call, 0, length, 0);
    uint32_t end = get_clamped_position(call, 1, length, length);
    return start < end ? string_get_substring(string, start, end)
                       : string_get_substring(string, end, start);
}

static Value native_string_substr(Call call) {
    Value string = call_get_this_string(call);
    uint32_t start = call_get_position(call, 0, string_get_length(string), 0);
    uint32_t rest = string_get_length(string) - start;
    return string_get_substring(string, start, start + get_clamped_position(call, 1, rest, rest));
}

static Value trim_sides(Call call, bool start, bool end) {
    Value string = call_get_this_string(call);
    StringView text = string_get_view(string), rest = start ? view_trim_start(text) : text;
    uint32_t skipped = text.length - rest.length;
    return string_get_substring(string, skipped,
                                skipped + (end ? view_trim_end(rest) : rest).length);
}

static Value native_string_trim(Call call) {
    return trim_sides(call, true, true);
}

static Value trim_start(Call call) {
    return trim_sides(call, true, false);
}

static Value trim_end(Call call) {
    return trim_sides(call, false, true);
}

static Value native_string_concat(Call call) {
    Value joined = call_get_this_string(call);
    for (uint32_t i = 0; i < call.count; i++)
        call_get_string(call, (int32_t)i);
    for (uint32_t i = 0; i < call.count; i++)
        joined = string_concat(joined, call_get_string(call, (int32_t)i));
    return joined;
}

static String *allocate_string(double length, bool wide) {
    return string_new(length <= STRING_MAX_LENGTH ? (size_t)length : SIZE_MAX, wide);
}

/* Writes `count` units to `to` by repeating `pattern`, which must not be empty. */
static void fill_with_pattern(uint8_t *to, bool wide, size_t count, StringView pattern) {
    size_t size = count << wide, filled_count = size_min(pattern.length, count);
    if (size == count && pattern.length == 1) {
        bytes_fill(to, (uint8_t)view_get_unit(pattern, 0), size);
        return;
    }
    view_copy_units(to, wide, view_get_range(pattern, 0, (uint32_t)filled_count));
    units_repeat(to, filled_count << wide, size);
}

static Value native_string_repeat(Call call) {
    StringView text = string_get_view(call_get_this_string(call));
    double count = call_get_integer(call, 0);
    if (count < 0 || isinf(count))
        throw_error(ERROR_RANGE, "Invalid count value: %v", call.arguments[0]);
    if (count * text.length == 0)
        return atom_get_value(ATOM_EMPTY);
    String *result = allocate_string(count * text.length, text.wide);
    fill_with_pattern(result->units, text.wide, result->length, text);
    return value_from_string(result);
}

static Value pad_string(Call call, bool at_start) {
    Value string = call_get_this_string(call);
    double length = call_get_integer(call, 0);
    if (length <= string_get_length(string))
        return string;
    StringView filler = value_is_undefined(call.arguments[1])
                            ? STRING_VIEW(" ")
                            : string_get_view(call_get_string(call, 1));
    if (filler.length == 0)
        return string;
    bool wide = filler.wide || string_is_wide(string);
    String *result = allocate_string(length, wide);
    size_t source_length = string_get_length(string), added = result->length - source_length;
    fill_with_pattern(result->units + (at_start ? 0 : source_length << wide), wide, added, filler);
    string_copy(result->units + (at_start ? added << wide : 0), wide, string);
    return value_from_string(result);
}

static Value pad_start(Call call) {
    return pad_string(call, true);
}

static Value pad_end(Call call) {
    return pad_string(call, false);
}

static Array *split_into_units(StringView text, uint32_t limit) {
    Array *units = array_new(size_min(text.length, limit));
    for (uint32_t i = 0; i < units->length; i++)
        slot_init(&array_get_elements(units)->values[i], string_from_unit(view_get_unit(text, i)));
    return units;
}

static Value native_string_split(Call call) {
    if (value_is_object(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    Value string = call_get_this_string(call);
    uint32_t limit = call_get_split_limit(call, 1);
    StringView text = string_get_view(string),
               separator = string_get_view(call_get_string(call, 0));
    if (separator.length == 0)
        return value_from_object(split_into_units(text, limit));
    bool is_unsplit = value_is_undefined(call.arguments[0]);
    Array *substrings = array_new(0);
    for (uint32_t start = 0; substrings->length < limit;) {
        int32_t found = is_unsplit ? VIEW_NOT_FOUND : view_find_substring(text, separator, start);
        uint32_t end = found < 0 ? text.length : (uint32_t)found;
        array_push(substrings, string_get_substring(string, start, end));
        if (found < 0)
            break;
        start = end + separator.length;
    }
    return value_from_object(substrings);
}

static Value from_char_code(Call call) {
    if (call.count == 1 && value_is_int(call.arguments[0]))
        return string_from_unit((uint16_t)value_to_int(call.arguments[0]));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < call.count; i++)
        builder_append_unit(&builder, (uint16_t)number_to_int32(call_get_number(call, (int32_t)i)));
    return builder_finish(&builder);
}

static Value from_code_point(Call call) {
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < call.count; i++) {
        double code_point = call_get_number(call, (int32_t)i);
        if (!(code_point >= 0 && code_point <= LAST_CODE_POINT &&
              code_point == (uint32_t)code_point))
            throw_error(ERROR_RANGE, "Invalid code point %v", call.arguments[i]);
        builder_append_code_point(&builder, (uint32_t)code_point);
    }
    return builder_finish(&builder);
}

const NativeEntry string_natives[] = {
    {"stringAt", native_string_at},
    {"stringCharAt", native_string_char_at},
    {"stringCharCodeAt", native_string_char_code_at},
    {"stringCodePointAt", native_string_code_point_at},
    {"stringConcat", native_string_concat},
    {"stringEndsWith", ends_with},
    {"stringFromCharCode", from_char_code},
    {"stringFromCodePoint", from_code_point},
    {"stringIncludes", native_string_includes},
    {"stringIndexOf", native_string_index_of},
    {"stringLastIndexOf", native_string_last_index_of},
    {"stringPadEnd", pad_end},
    {"stringPadStart", pad_start},
    {"stringRepeat", native_string_repeat},
    {"stringSlice", native_string_slice},
    {"stringSplit", native_string_split},
    {"stringStartsWith", starts_with},
    {"stringSubstr", native_string_substr},
    {"stringSubstring", native_string_substring},
    {"stringTrim", native_string_trim},
    {"stringTrimEnd", trim_end},
    {"stringTrimStart", trim_start},
    {},
};
