/* Helpers shared by the JSON parser and serializer. */
#pragma once

#include "vm/natives/native.h"
#include "vm/runtime/builder.h"

/* The short escapes: each unit and its letter. */
// clang-format off
#define JSON_ESCAPES(ESCAPE)                                                                       \
    ESCAPE('"', '"') ESCAPE('\\', '\\') ESCAPE('\b', 'b') ESCAPE('\f', 'f') ESCAPE('\n', 'n')      \
    ESCAPE('\r', 'r') ESCAPE('\t', 't')
// clang-format on

ALWAYS_INLINE bool json_is_special(uint32_t unit) {
    return unit < ' ' || unit == '"' || unit == '\\';
}

/* XOR with 2 maps the quotation mark to a space and keeps control characters below 0x20. */
ALWAYS_INLINE LaneMask json_find_special_lanes(Lanes units) {
    return ((units ^ 2) <= ' ') | (units == '\\');
}

/* Returns the index of the first special unit of `text` from `index`, or `text.length`. If
 * `should_copy` is set, copies the preceding Latin-1 units to `to`, possibly with some that
 * follow. */
ALWAYS_INLINE size_t json_scan_plain(StringView text, size_t index, bool should_copy, uint8_t *to) {
    const uint8_t *units = text.units;
    size_t start = index;
    for (; !text.wide && index + sizeof(Lanes) <= text.length; index += sizeof(Lanes)) {
        Lanes lanes = *(const Lanes *)(units + index);
        if (should_copy)
            *(Lanes *)(to + index - start) = lanes;
        if (lanes_test_any(json_find_special_lanes(lanes)))
            return index + lanes_find_first(json_find_special_lanes(lanes));
    }
    for (; index < text.length && !json_is_special(view_get_unit(text, index)); index++)
        if (should_copy)
            to[index - start] = units[index];
    return index;
}

ALWAYS_INLINE size_t json_skip_plain(StringView text, size_t index) {
    return json_scan_plain(text, index, false, NULL);
}

/* Appends the units of `text` from `index` up to the first special unit to `builder`, and returns
 * the end index. */
ALWAYS_INLINE size_t json_append_plain(Builder *builder, StringView text, size_t index) {
    if (UNLIKELY(text.wide || builder->wide)) {
        size_t end = json_skip_plain(text, index);
        builder_append(builder, view_get_range(text, (uint32_t)index, (uint32_t)end));
        return end;
    }
    for (;;) {
        builder_reserve(builder, 1, false);
        size_t limit = size_min(text.length, index + builder->capacity - builder->length);
        uint8_t *to = builder->units + builder->length;
        size_t end =
            json_scan_plain((StringView){text.units, (uint32_t)limit, false}, index, true, to);
        builder->length += (uint32_t)(end - index);
        if (end < limit || end == text.length)
            return end;
        index = end;
    }
}
