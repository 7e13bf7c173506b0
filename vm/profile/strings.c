/* Strings of one unit that are allocated, repeat() results that are ropes, presized split() results
 * and templates that are concatenated pairwise. */
#include "vm/profile/variants.h"

static NativeFunction default_char_at, default_from_char_code, default_repeat, default_split;

/* A single Latin-1 unit is the only case in which these natives return a shared string. */
static Value copy_unit_string(Value string) {
    return string_get_length(string) == 1 && !string_is_wide(string)
               ? string_from_view(string_get_view(string))
               : string;
}

static Value allocate_char_at(Call call) {
    return copy_unit_string(default_char_at(call));
}

static Value allocate_from_char_code(Call call) {
    Value string = default_from_char_code(call);
    return call.count == 1 && value_is_int(call.arguments[0]) ? copy_unit_string(string) : string;
}

static Value repeat_long_as_rope(Call call) {
    Value string = call_get_this(call), count = call.arguments[0];
    int64_t length = value_is_string(string) && value_is_int(count)
                         ? (int64_t)string_get_length(string) * value_to_int(count)
                         : 0;
    return length > vm_profile.repeat_rope_length && length <= STRING_MAX_LENGTH
               ? string_repeat_as_rope(string, (uint32_t)value_to_int(count))
               : default_repeat(call);
}

static size_t count_pieces(StringView text, StringView separator) {
    size_t count = 1;
    for (int32_t found = view_find_substring(text, separator, 0); found >= 0; count++)
        found = view_find_substring(text, separator, (uint32_t)found + separator.length);
    return count;
}

static Value split_with_scratch(Call call) {
    Value string = call_get_this(call);
    if (!value_is_string(string) || !value_is_string(call.arguments[0]) ||
        string_get_length(call.arguments[0]) == 0 || !value_is_undefined(call.arguments[1]))
        return default_split(call);
    StringView text = string_get_view(string), separator = string_get_view(call.arguments[0]);
    size_t count = count_pieces(text, separator);
    Block scratch = {};
    scratch_resize(&scratch, count * vm_profile.split_scratch);
    Array *pieces = array_new(count);
    for (uint32_t i = 0, start = 0; i < count; i++) {
        uint32_t end =
            i + 1 < count ? (uint32_t)view_find_substring(text, separator, start) : text.length;
        slot_init(&array_get_elements(pieces)->values[i], string_get_substring(string, start, end));
        start = end + separator.length;
    }
    block_free(&scratch);
    return value_from_object(pieces);
}

static Value concatenate_pairwise(const Value *strings, size_t count) {
    Value result = strings[0];
    for (size_t i = 1; i < count; i++)
        result = string_concat(result, strings[i]);
    return result;
}

void profile_install_string_variants(void) {
    if (vm_profile.has_pairwise_templates)
        concatenate_template = concatenate_pairwise;
    if (vm_profile.max_shared_string_length == 0) {
        default_char_at = natives_replace("stringCharAt", allocate_char_at);
        default_from_char_code = natives_replace("stringFromCharCode", allocate_from_char_code);
    }
    if (vm_profile.has_eager_append_buffers)
        string_enable_eager_buffers();
    if (vm_profile.repeat_rope_length)
        default_repeat = natives_replace("stringRepeat", repeat_long_as_rope);
    if (vm_profile.split_scratch)
        default_split = natives_replace("stringSplit", split_with_scratch);
}
