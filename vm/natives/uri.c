/* Percent-encoding: the four URI functions, escape and unescape. */
#include "vm/natives/string.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/number.h"

#define URI_MARKS "-_.!~*'()"
#define URI_RESERVED ";/?:@&=+$,#"

enum { MAX_UTF8_LENGTH = 4, ESCAPE_LENGTH = 3 };

[[noreturn]] static void throw_malformed(void) {
    throw_error(ERROR_URI, "URI malformed");
}

static bool is_in_set(uint32_t code_point, const char *characters) {
    for (; *characters; characters++)
        if (code_point == (uint32_t)*characters)
            return true;
    return false;
}

static bool is_unescaped(uint32_t code_point, const char *characters) {
    return unit_to_digit(code_point) != NOT_A_DIGIT || is_in_set(code_point, characters);
}

static void append_hex(Builder *builder, uint32_t byte) {
    static const char digits[] = "0123456789ABCDEF";
    builder_append_unit(builder, (uint16_t)digits[byte >> 4]);
    builder_append_unit(builder, (uint16_t)digits[byte & 15]);
}

static Value percent_encode(Call call, const char *unescaped_set) {
    StringView text = string_get_view(call_get_string(call, 0));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length;) {
        uint32_t code_point = view_read_code_point(text, &i);
        if (is_unescaped(code_point, unescaped_set)) {
            builder_append_unit(&builder, (uint16_t)code_point);
            continue;
        }
        uint8_t bytes[MAX_UTF8_LENGTH];
        int count = charged_u8_uctomb(bytes, code_point, MAX_UTF8_LENGTH);
        if (count < 0)
            throw_malformed();
        for (int byte = 0; byte < count; byte++) {
            builder_append_unit(&builder, '%');
            append_hex(&builder, bytes[byte]);
        }
    }
    return builder_finish(&builder);
}

static uint8_t read_escaped_byte(StringView text, uint32_t index) {
    int32_t byte = view_parse_hex(text, index + 1, 2);
    if (byte < 0 || view_get_unit(text, index) != '%')
        throw_malformed();
    return (uint8_t)byte;
}

static Value percent_decode(Call call, const char *reserved_set) {
    StringView text = string_get_view(call_get_string(call, 0));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length;) {
        if (view_get_unit(text, i) != '%' || is_in_set(read_escaped_byte(text, i), reserved_set)) {
            builder_append_unit(&builder, view_get_unit(text, i++));
            continue;
        }
        uint8_t bytes[MAX_UTF8_LENGTH] = {read_escaped_byte(text, i)};
        uint32_t count = 1 + (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
        for (uint32_t byte = 1; byte < count; byte++)
            bytes[byte] = read_escaped_byte(text, i + byte * ESCAPE_LENGTH);
        uint32_t code_point = bytes[0];
        if (code_point >= 0x80 && charged_u8_mbtoucr(&code_point, bytes, count) < 0)
            throw_malformed();
        builder_append_code_point(&builder, code_point);
        i += count * ESCAPE_LENGTH;
    }
    return builder_finish(&builder);
}

static Value encode_uri(Call call) {
    return percent_encode(call, URI_MARKS URI_RESERVED);
}

static Value encode_uri_component(Call call) {
    return percent_encode(call, URI_MARKS);
}

static Value decode_uri(Call call) {
    return percent_decode(call, URI_RESERVED);
}

static Value decode_uri_component(Call call) {
    return percent_decode(call, "");
}

static Value signal_target(Call call) {
    StringView text = string_get_view(call_get_string(call, 0));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length; i++) {
        uint16_t unit = view_get_unit(text, i);
        if (is_unescaped(unit, "@*_+-./")) {
            builder_append_unit(&builder, unit);
            continue;
        }
        builder_append_unit(&builder, '%');
        if (unit > UINT8_MAX) {
            builder_append_unit(&builder, 'u');
            append_hex(&builder, unit >> 8);
        }
        append_hex(&builder, unit & UINT8_MAX);
    }
    return builder_finish(&builder);
}

static Value unescape_string(Call call) {
    StringView text = string_get_view(call_get_string(call, 0));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length;) {
        uint16_t unit = view_get_unit(text, i++);
        if (unit == '%' && i < text.length) {
            uint32_t wide = view_get_unit(text, i) == 'u', digits = 2 << wide;
            int32_t escaped = view_parse_hex(text, i + wide, digits);
            if (escaped >= 0) {
                unit = (uint16_t)escaped;
                i += wide + digits;
            }
        }
        builder_append_unit(&builder, unit);
    }
    return builder_finish(&builder);
}

const NativeEntry uri_natives[] = {
    {"decodeURI", decode_uri},
    {"decodeURIComponent", decode_uri_component},
    {"encodeURI", encode_uri},
    {"encodeURIComponent", encode_uri_component},
    {"escape", signal_target},
    {"unescape", unescape_string},
    {},
};
