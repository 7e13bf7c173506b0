/* Case conversion with libunistring's tables. */
#include "vm/natives/string.h"
#include "vm/runtime/charged_calls.h"

typedef enum { TO_UPPER, TO_LOWER } CaseMapping;

enum { MAX_MAPPING_LENGTH = 4 };

/* Returns whether the uppercase mapping of `unit` may have more than one character. */
static bool may_expand(uint32_t unit) {
    return unit == 0xDF || unit == 0x149 || unit == 0x1F0 || unit == 0x390 || unit == 0x3B0 ||
           unit == 0x587 || (unit >= 0x1E96 && unit <= 0x1E9A) ||
           (unit >= 0x1F50 && unit <= 0x1FFC) || (unit >= 0xFB00 && unit <= 0xFB17);
}

/* Returns whether `unit` maps to one Latin-1 unit. Uppercase U+00B5, U+00DF and U+00FF do not. */
ALWAYS_INLINE bool maps_to_latin1(uint32_t unit, CaseMapping mapping) {
    return unit <= UINT8_MAX &&
           (mapping == TO_LOWER || unit < 0xB5 || (unit != 0xB5 && unit != 0xDF && unit != 0xFF));
}

ALWAYS_INLINE uint8_t map_latin1_case(uint8_t unit, CaseMapping mapping) {
    uint8_t upper_unit = mapping == TO_UPPER ? unit - 0x20 : unit;
    bool changes = (upper_unit >= 'A' && upper_unit <= 'Z') ||
                   (upper_unit >= 0xC0 && upper_unit <= 0xDE && upper_unit != 0xD7);
    return changes ? unit ^ 0x20 : unit;
}

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, DOTTED_CAPITAL_I = 0x130, DOT_ABOVE = 0x307 };

/* Returns whether the nearest character that is not case-ignorable is cased. Searches from `index`
 * if `forwards` is set, and otherwise backwards from `index - 1`. */
static bool has_adjacent_cased(StringView text, uint32_t index, bool forwards) {
    while (forwards ? index < text.length : index > 0) {
        if (!forwards && unit_is_trail(view_get_unit(text, --index)) && index > 0 &&
            unit_is_lead(view_get_unit(text, index - 1)))
            index--;
        uint32_t end = index, code_point = view_read_code_point(text, &end);
        if (!charged_uc_is_property_case_ignorable(code_point))
            return charged_uc_is_property_cased(code_point);
        if (forwards)
            index = end;
    }
    return false;
}

static Value change_case_by_characters(StringView text, CaseMapping mapping) {
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length;) {
        uint32_t code_point = view_read_code_point(text, &i);
        if (maps_to_latin1(code_point, mapping)) {
            builder_append_unit(&builder, map_latin1_case((uint8_t)code_point, mapping));
        } else if (mapping == TO_LOWER) {
            bool final = code_point == CAPITAL_SIGMA && has_adjacent_cased(text, i - 1, false) &&
                         !has_adjacent_cased(text, i, true);
            builder_append_code_point(&builder,
                                      final ? FINAL_SIGMA : charged_uc_tolower(code_point));
            if (code_point == DOTTED_CAPITAL_I)
                builder_append_unit(&builder, DOT_ABOVE);
        } else if (may_expand(code_point)) {
            uint16_t upper[MAX_MAPPING_LENGTH];
            size_t length = MAX_MAPPING_LENGTH;
            charged_u16_toupper((uint16_t)code_point, upper, &length);
            for (size_t part = 0; part < length; part++)
                builder_append_unit(&builder, upper[part]);
        } else {
            builder_append_code_point(&builder, charged_uc_toupper(code_point));
        }
    }
    return builder_finish(&builder);
}

ALWAYS_INLINE Value change_case(Call call, CaseMapping mapping) {
    Value string = call_get_this_string(call);
    StringView text = string_get_view(string);
    const uint8_t *units = text.units;
    bool latin1 = !text.wide;
    for (size_t i = 0; latin1 && i < text.length; i++)
        latin1 = maps_to_latin1(units[i], mapping);
    if (!latin1)
        return change_case_by_characters(text, mapping);
    size_t unchanged_count = 0;
    while (unchanged_count < text.length &&
           map_latin1_case(units[unchanged_count], mapping) == units[unchanged_count])
        unchanged_count++;
    if (unchanged_count == text.length)
        return string;
    if (text.length == 1)
        return string_from_unit(map_latin1_case(units[0], mapping));
    String *result = string_new(text.length, false);
    for (size_t i = 0; i < text.length; i++)
        result->units[i] = map_latin1_case(units[i], mapping);
    return value_from_string(result);
}

static Value to_upper_case(Call call) {
    return change_case(call, TO_UPPER);
}

static Value to_lower_case(Call call) {
    return change_case(call, TO_LOWER);
}

const NativeEntry case_natives[] = {
    {"stringToLowerCase", to_lower_case},
    {"stringToUpperCase", to_upper_case},
    {},
};
