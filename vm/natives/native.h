/* Natives: the library's leaf functions, written in C. Each is bound to `$name` in the library's
 * scope, and the library may also expose it to programs as a builtin.
 *
 * A native never calls JavaScript, and completes all allocations and conversions before any visible
 * side effect, so it can be aborted and retried. It does not need to root values. */
#pragma once

#include "vm/runtime/convert.h"
#include "vm/runtime/error.h"

/* The four values after the last argument are undefined, and `this` is at arguments[-1]. */
typedef struct {
    const Value *arguments;
    uint32_t count;
} Call;

typedef struct {
    const char *name; /* without the `$` */
    Value (*function)(Call call);
} NativeEntry;

/* The tables of natives, each terminated by an entry whose `name` is NULL. */
#include "vm/natives/groups.h"

/* A native returns this value to have its fallback, a library function, called with the same `this`
 * and arguments. */
#define NATIVE_USE_FALLBACK ((Value){VALUE_BITS(TAG_HOLE, 1)})

enum { CALL_THIS = -1 };

/* CONVERT_TO_PRIMITIVE is ToPrimitive with the hint "number". */
typedef enum {
    CONVERT_TO_NUMBER,
    CONVERT_TO_STRING,
    CONVERT_TO_KEY,
    CONVERT_TO_PRIMITIVE
} Conversion;

/* Aborts `call`. The library converts the object at argument `index` and calls the native again
 * with the result substituted. A native that converts its arguments in the specified order
 * therefore runs each conversion once and in that order. */
[[noreturn]] void call_request_conversion(Call call, int32_t index, Conversion conversion);

ALWAYS_INLINE Value call_get_this(Call call) {
    return call.arguments[CALL_THIS];
}

ALWAYS_INLINE Value call_get_primitive(Call call, int32_t index, Conversion conversion) {
    if (UNLIKELY(value_is_object(call.arguments[index])))
        call_request_conversion(call, index, conversion);
    return call.arguments[index];
}

ALWAYS_INLINE double call_get_number(Call call, int32_t index) {
    Value value = call.arguments[index];
    if (LIKELY(value_is_number(value)))
        return value_to_number(value);
    return primitive_to_number(call_get_primitive(call, index, CONVERT_TO_NUMBER));
}

/* Converts argument `index` with the specification's ToIntegerOrInfinity. */
ALWAYS_INLINE double call_get_integer(Call call, int32_t index) {
    Value value = call.arguments[index];
    return value_is_int(value) ? value_to_int(value)
                               : number_to_integer(call_get_number(call, index));
}

/* Converts argument `index` to a position in [0, `length`], relative to the end if it is negative.
 * Returns `default_value` for undefined. */
ALWAYS_INLINE uint32_t call_get_position(Call call, int32_t index, uint32_t length,
                                         uint32_t default_value) {
    if (value_is_undefined(call.arguments[index]))
        return default_value;
    double position = call_get_integer(call, index);
    if (position < 0)
        return position + length > 0 ? (uint32_t)(position + length) : 0;
    return position < length ? (uint32_t)position : length;
}

ALWAYS_INLINE Value call_get_string(Call call, int32_t index) {
    Value value = call.arguments[index];
    if (LIKELY(value_is_string(value)))
        return value;
    return primitive_to_string(call_get_primitive(call, index, CONVERT_TO_STRING));
}

ALWAYS_INLINE Key call_get_key(Call call, int32_t index) {
    return key_from_primitive(call_get_primitive(call, index, CONVERT_TO_KEY));
}

/* Converts argument `index` to a property key for lookup. Unlike call_get_key(), does not intern
 * it. */
ALWAYS_INLINE Key call_get_lookup_key(Call call, int32_t index) {
    return key_find(call_get_primitive(call, index, CONVERT_TO_KEY));
}

/* Writes `text` to the program's output. */
void vm_write(StringView text);
