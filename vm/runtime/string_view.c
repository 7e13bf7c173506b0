/* Comparing, searching, copying and encoding views of code units. */
#include "vm/runtime/string_view.h"
#include "vm/runtime/charged_calls.h"

StringView view_from_ascii(const char *ascii) {
    uint32_t length = 0;
    while (ascii[length])
        length++;
    return (StringView){ascii, length, false};
}

/* Returns the first index below `length` at which `a` and `b` differ, or `length`. */
ALWAYS_INLINE uint32_t find_mismatch(StringView a, StringView b, uint32_t length) {
    if (a.wide == b.wide)
        return (uint32_t)(bytes_find_mismatch(a.units, b.units, (size_t)length << a.wide) >>
                          a.wide);
    const uint8_t *narrow = a.wide ? b.units : a.units;
    const uint16_t *wide = a.wide ? a.units : b.units;
    uint32_t index = 0;
    while (index < length && narrow[index] == wide[index])
        index++;
    return index;
}

bool view_equals(StringView a, StringView b) {
    return a.length == b.length && find_mismatch(a, b, a.length) == a.length;
}

uint32_t view_find_mismatch(StringView a, StringView b) {
    return find_mismatch(a, b, a.length < b.length ? a.length : b.length);
}

int view_compare(StringView a, StringView b) {
    uint32_t index = view_find_mismatch(a, b);
    return index < a.length && index < b.length ? view_get_unit(a, index) - view_get_unit(b, index)
                                                : (int)a.length - (int)b.length;
}

enum { WIDE_LANE_COUNT = sizeof(WideLanes) / sizeof(uint16_t) };

/* Returns the WIDE_LANE_COUNT units of `text` from `index`. */
ALWAYS_INLINE WideLanes load_wide_lanes(StringView text, size_t index) {
    return text.wide ? *(const WideLanes *)((const uint16_t *)text.units + index)
                     : __builtin_convertvector(
                           *(const HalfLanes *)((const uint8_t *)text.units + index), WideLanes);
}

void view_copy_to_other_width(void *to, StringView text) {
    size_t i = 0;
    if (text.wide) {
        for (; i + WIDE_LANE_COUNT <= text.length; i += WIDE_LANE_COUNT)
            *(HalfLanes *)((uint8_t *)to + i) =
                __builtin_convertvector(load_wide_lanes(text, i), HalfLanes);
        for (; i < text.length; i++)
            ((uint8_t *)to)[i] = (uint8_t)view_get_unit(text, i);
    } else {
        for (; i + WIDE_LANE_COUNT <= text.length; i += WIDE_LANE_COUNT)
            *(WideLanes *)((uint16_t *)to + i) = load_wide_lanes(text, i);
        for (; i < text.length; i++)
            ((uint16_t *)to)[i] = view_get_unit(text, i);
    }
}

/* Returns the index of the first unit of `text` above `max_unit`, or `text.length`. */
ALWAYS_INLINE uint32_t find_unit_above(StringView text, uint16_t max_unit) {
    uint32_t index = 0;
    while (index + WIDE_LANE_COUNT <= text.length &&
           !lanes_test_any((LaneMask)(load_wide_lanes(text, index) > max_unit)))
        index += WIDE_LANE_COUNT;
    while (index < text.length && view_get_unit(text, index) <= max_unit)
        index++;
    return index;
}

bool view_is_latin1(StringView text) {
    return !text.wide || find_unit_above(text, UINT8_MAX) == text.length;
}

uint32_t view_count_ascii(StringView text) {
    return find_unit_above(text, INT8_MAX);
}

/* Returns the first index in [`position`, `end`) at which the first and last units of `needle`
 * match, or `end`. */
ALWAYS_INLINE size_t find_candidate(StringView text, StringView needle, size_t position,
                                    size_t end) {
    size_t span = needle.length - 1;
    uint16_t first = view_get_unit(needle, 0), last = view_get_unit(needle, span);
    if (text.wide) {
        while (position + WIDE_LANE_COUNT <= end &&
               !lanes_test_any((LaneMask)((load_wide_lanes(text, position) == first) &
                                          (load_wide_lanes(text, position + span) == last))))
            position += WIDE_LANE_COUNT;
    } else if ((first | last) > UINT8_MAX) {
        return end;
    } else {
        const uint8_t *units = text.units;
        for (; position + sizeof(Lanes) <= end; position += sizeof(Lanes)) {
            LaneMask candidates = (*(const Lanes *)(units + position) == (uint8_t)first) &
                                  (*(const Lanes *)(units + position + span) == (uint8_t)last);
            if (lanes_test_any(candidates))
                return position + lanes_find_first(candidates);
        }
    }
    while (position < end &&
           (view_get_unit(text, position) != first || view_get_unit(text, position + span) != last))
        position++;
    return position;
}

/* Rabin-Karp: slower than a scan on ordinary text, but linear on repetitive text. */
static COLD int32_t find_by_hash(StringView text, StringView needle, uint32_t from) {
    const uint32_t radix = 0x01000193;
    uint32_t needle_hash = 0, window_hash = 0, oldest_weight = 1;
    for (uint32_t i = 0; i < needle.length; i++) {
        needle_hash = needle_hash * radix + view_get_unit(needle, i);
        window_hash = window_hash * radix + view_get_unit(text, from + i);
        oldest_weight *= radix;
    }
    for (uint32_t end = from + needle.length;; from++, end++) {
        if (window_hash == needle_hash && view_equals(view_get_range(text, from, end), needle))
            return (int32_t)from;
        if (end == text.length)
            return VIEW_NOT_FOUND;
        window_hash = window_hash * radix + view_get_unit(text, end) -
                      oldest_weight * view_get_unit(text, from);
    }
}

int32_t view_find_substring(StringView text, StringView needle, uint32_t from) {
    if (needle.length > text.length - from)
        return VIEW_NOT_FOUND;
    if (needle.length == 0)
        return (int32_t)from;
    size_t end = text.length - needle.length + 1, compared_count = 0;
    for (size_t position = from; (position = find_candidate(text, needle, position, end)) < end;
         position++) {
        uint32_t matched_count =
            needle.length <= 2
                ? needle.length
                : find_mismatch(view_get_range(text, (uint32_t)position, text.length), needle,
                                needle.length);
        if (matched_count == needle.length)
            return (int32_t)position;
        compared_count += matched_count;
        if (compared_count > 16 * (position - from + needle.length))
            return find_by_hash(text, needle, (uint32_t)position);
    }
    return VIEW_NOT_FOUND;
}

bool code_point_is_name_start(uint32_t point) {
    return point == '$' || point == '_' || charged_uc_is_property_id_start(point);
}

bool code_point_is_name_part(uint32_t point) {
    enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };
    return point == '$' || point == ZERO_WIDTH_NON_JOINER || point == ZERO_WIDTH_JOINER ||
           charged_uc_is_property_id_continue(point);
}

bool unit_is_space(uint32_t unit) {
    if (unit <= UINT8_MAX)
        return unit == ' ' || (unit >= '\t' && unit <= '\r') || unit == 0xA0;
    return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200A) || unit == 0x2028 ||
           unit == 0x2029 || unit == 0x202F || unit == 0x205F || unit == 0x3000 || unit == 0xFEFF;
}

StringView view_trim_start(StringView text) {
    uint32_t start = 0;
    while (start < text.length && unit_is_space(view_get_unit(text, start)))
        start++;
    return view_get_range(text, start, text.length);
}

StringView view_trim_end(StringView text) {
    while (text.length > 0 && unit_is_space(view_get_unit(text, text.length - 1)))
        text.length--;
    return text;
}

static constexpr uint64_t HASH_MULTIPLIER = 0x9E3779B97F4A7C15;

/* Mixes the eight units of `text` from `index` into `hash`. The high bytes of Latin-1 units add
 * nothing, so the result does not depend on `text.wide`. */
ALWAYS_INLINE uint64_t hash_eight_units(uint64_t hash, StringView text, size_t index) {
    if (text.wide) {
        WideLanes units = load_wide_lanes(text, index);
        hash ^= (uint64_t)__builtin_convertvector(units, HalfLanes) ^
                (uint64_t)__builtin_convertvector(units >> 8, HalfLanes) * HASH_MULTIPLIER;
    } else {
        hash ^= *(const EightUnits *)((const uint8_t *)text.units + index);
    }
    hash *= HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

ALWAYS_INLINE uint32_t compute_hash(StringView text) {
    uint64_t hash = text.length * HASH_MULTIPLIER;
    if (text.length < WIDE_LANE_COUNT) {
        for (size_t i = 0; i < text.length; i++)
            hash = (hash ^ view_get_unit(text, i)) * HASH_MULTIPLIER;
        hash ^= hash >> 32;
    } else {
        size_t last = text.length - WIDE_LANE_COUNT;
        for (size_t i = 0; i < last; i += WIDE_LANE_COUNT)
            hash = hash_eight_units(hash, text, i);
        hash = hash_eight_units(hash, text, last);
    }
    return (uint32_t)(hash * HASH_MULTIPLIER >> 32) ?: 1;
}

uint32_t view_compute_hash(StringView text) {
    return text.wide ? compute_hash((StringView){text.units, text.length, true})
                     : compute_hash(text);
}

size_t view_to_utf8(StringView text, char *bytes) {
    enum { MAX_UTF8_LENGTH = 4, REPLACEMENT_CHARACTER = 0xFFFD };
    size_t used = 0;
    for (uint32_t i = 0; i < text.length;) {
        uint32_t point = view_read_code_point(text, &i);
        if (point < 0x80) {
            bytes[used++] = (char)point;
            continue;
        }
        if (unit_is_surrogate(point))
            point = REPLACEMENT_CHARACTER;
        used += (size_t)charged_u8_uctomb((uint8_t *)bytes + used, point, MAX_UTF8_LENGTH);
    }
    return used;
}
