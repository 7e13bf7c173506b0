/* Helpers shared by the string natives. */
#pragma once

#include "vm/natives/native.h"
#include "vm/runtime/builder.h"

/* Returns `this` converted to a string. Throws a TypeError for null and undefined. */
ALWAYS_INLINE Value call_get_this_string(Call call) {
    if (UNLIKELY(value_is_nullish(call_get_this(call))))
        throw_error(ERROR_TYPE, "A String.prototype method was called on null or undefined");
    return call_get_string(call, CALL_THIS);
}

/* Converts argument `index` to the `limit` of split. */
ALWAYS_INLINE uint32_t call_get_split_limit(Call call, int32_t index) {
    return value_is_undefined(call.arguments[index])
               ? UINT32_MAX
               : (uint32_t)number_to_int32(call_get_number(call, index));
}

/* Throws unless argument `index` is undefined, "en" or "en-US", and the options argument is
 * undefined. */
void call_require_default_locale(Call call, int32_t index);

/* The match data that the `$` patterns of a replacement expand to. */
typedef struct Substitution {
    StringView subject;
    uint32_t start, end;
    uint32_t capture_count; /* without the whole match */
    /* Returns capture `index`; 0 is the whole match. */
    StringView (*get_capture)(const struct Substitution *, uint32_t index);
    /* NULL if the match has no named groups. */
    StringView (*get_named_capture)(const struct Substitution *, StringView name);
    const void *context;
} Substitution;

/* Implements the specification's GetSubstitution. */
void builder_append_replacement(Builder *builder, StringView replacement,
                                const Substitution *match);

/* Implements String.prototype.replace, or replaceAll if `all` is set, for a primitive pattern. May
 * return NATIVE_USE_FALLBACK. */
Value call_replace_string(Call call, bool all);
