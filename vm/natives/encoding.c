/* The natives for well-formed UTF-16 and for UTF-8. */
#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/typed_array.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* Takes (string) and returns it with each lone surrogate replaced. */
static Value replace_lone_surrogates(Call call) {
    StringView text = string_get_view(call.arguments[0]);
    if (!text.wide)
        return call.arguments[0];
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length;) {
        uint32_t code_point = view_read_code_point(text, &i);
        builder_append_code_point(&builder, unit_is_surrogate(code_point) ? REPLACEMENT_CHARACTER
                                                                          : code_point);
    }
    return builder_finish(&builder);
}

/* Takes (string, capacity). Returns [code units, bytes] of the longest prefix of `string` whose
 * UTF-8 encoding has at most `capacity` bytes. */
static Value measure_utf8(Call call) {
    StringView text = string_get_view(call.arguments[0]);
    uint64_t capacity = (uint64_t)value_to_number(call.arguments[1]);
    uint32_t unit_count = 0, byte_count = 0;
    for (uint32_t i = 0; i < text.length; unit_count = i) {
        uint32_t code_point = view_read_code_point(text, &i);
        uint32_t size = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
        if (byte_count + size > capacity)
            break;
        byte_count += size;
    }
    return value_from_object(array_from_values(
        (ValueSlot[]){{value_from_uint(unit_count)}, {value_from_uint(byte_count)}}, 2));
}

/* Takes (string, bytes). `bytes` is a Uint8Array that measure_utf8() found to be large enough. */
static Value encode_utf8(Call call) {
    StringView text = string_get_view(call.arguments[0]);
    view_to_utf8(text, (char *)typed_array_get_data(value_to_cell(call.arguments[1])));
    return VALUE_UNDEFINED;
}

/* Takes (bytes, start, end), where `bytes` is a Uint8Array. */
static Value decode_utf8(Call call) {
    const uint8_t *bytes = typed_array_get_data(value_to_cell(call.arguments[0]));
    size_t start = (size_t)value_to_number(call.arguments[1]);
    return string_from_utf8((const char *)bytes + start,
                            (size_t)value_to_number(call.arguments[2]) - start);
}

const NativeEntry encoding_natives[] = {
    {"replaceLoneSurrogates", replace_lone_surrogates},
    {"measureUtf8", measure_utf8},
    {"encodeUtf8", encode_utf8},
    {"decodeUtf8", decode_utf8},
    {},
};
