/* Views of code units inside or outside the heap, and code unit classification. */
#pragma once

#include "vm/runtime/lanes.h"

/* Latin-1, or UTF-16 if `wide` is set; a wide view may contain only Latin-1 units. A view of a
 * string is valid until the next safepoint. */
typedef struct {
    const void *units;
    uint32_t length;
    /* 0 or 1. A bool would leave padding, which GCC initializes through the stack whenever it packs
     * a view into registers, with a store-forwarding stall. */
    uint32_t wide;
} StringView;

#define STRING_VIEW(literal) ((StringView){literal, sizeof(literal) - 1, false})

ALWAYS_INLINE uint16_t view_get_unit(StringView text, size_t index) {
    return text.wide ? ((const uint16_t *)text.units)[index] : ((const uint8_t *)text.units)[index];
}

ALWAYS_INLINE StringView view_get_range(StringView text, uint32_t start, uint32_t end) {
    return (StringView){(const uint8_t *)text.units + ((size_t)start << text.wide), end - start,
                        text.wide};
}

StringView view_from_ascii(const char *ascii);

/* Returns the length of the longest common prefix of `a` and `b`. */
uint32_t view_find_mismatch(StringView a, StringView b);

bool view_equals(StringView a, StringView b);
int view_compare(StringView a, StringView b);

void view_copy_to_other_width(void *to, StringView text);

/* Copies `text` to `to` as UTF-16 if `wide` is set, and otherwise as Latin-1, which it must fit. */
ALWAYS_INLINE void view_copy_units(void *to, bool wide, StringView text) {
    if (LIKELY(wide == text.wide))
        units_copy(to, text.units, (size_t)text.length << wide);
    else
        view_copy_to_other_width(to, text);
}

bool view_is_latin1(StringView text);

/* Returns the length of the longest ASCII prefix of `text`. */
uint32_t view_count_ascii(StringView text);

enum { VIEW_NOT_FOUND = -1 };

/* Returns the first index of `needle` at or after `from`, or VIEW_NOT_FOUND. `from` is at most
 * `text.length`. */
int32_t view_find_substring(StringView text, StringView needle, uint32_t from);

enum { LAST_CODE_POINT = 0x10FFFF };

ALWAYS_INLINE bool unit_is_lead(uint32_t unit) {
    return unit >> 10 == 0xD800 >> 10;
}

ALWAYS_INLINE bool unit_is_trail(uint32_t unit) {
    return unit >> 10 == 0xDC00 >> 10;
}

ALWAYS_INLINE bool unit_is_surrogate(uint32_t unit) {
    return unit >> 11 == 0xD800 >> 11;
}

ALWAYS_INLINE uint32_t code_point_from_pair(uint32_t lead, uint32_t trail) {
    return 0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00);
}

ALWAYS_INLINE uint16_t code_point_to_lead(uint32_t point) {
    return (uint16_t)(0xD800 + ((point - 0x10000) >> 10));
}

ALWAYS_INLINE uint16_t code_point_to_trail(uint32_t point) {
    return 0xDC00 + (point & 0x3FF);
}

/* Returns the code point or lone surrogate at `*index`, and advances `*index` past it. */
ALWAYS_INLINE uint32_t view_read_code_point(StringView text, uint32_t *index) {
    uint32_t unit = view_get_unit(text, (*index)++);
    if (unit_is_lead(unit) && *index < text.length && unit_is_trail(view_get_unit(text, *index)))
        return code_point_from_pair(unit, view_get_unit(text, (*index)++));
    return unit;
}

/* Return whether `point` may start or continue an identifier. */
bool code_point_is_name_start(uint32_t point);
bool code_point_is_name_part(uint32_t point);

/* Returns whether `unit` is white space or a line terminator. */
bool unit_is_space(uint32_t unit);

StringView view_trim_start(StringView text);
StringView view_trim_end(StringView text);

/* Returns a nonzero hash that does not depend on `text.wide`. */
uint32_t view_compute_hash(StringView text);

/* `bytes` must have room for the encoding, which is at most 3 * `text.length` bytes. Returns the
 * number of bytes written. */
size_t view_to_utf8(StringView text, char *bytes);
