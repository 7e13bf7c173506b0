/* Conversions and comparisons that never call JavaScript. The primitive_ functions take any value
 * except an object, and throw a TypeError for one that the specification cannot convert. */
#pragma once

#include "vm/runtime/string.h"

bool value_to_boolean(Value value);
double primitive_to_number(Value primitive);
Value primitive_to_string(Value primitive);

/* Implements ToBigInt, which rejects a number. */
Value primitive_to_bigint(Value primitive);

/* Wraps a primitive. Throws for undefined and null. */
Object *value_to_object(Value value);

/* Returns the prototype of `primitive`, which must not be undefined or null. */
Object *primitive_get_prototype(Value primitive);

int32_t large_number_to_int32(double number);

ALWAYS_INLINE int32_t number_to_int32(double number) {
    if (LIKELY(__builtin_fabs(number) < 0x1p63))
        return (int32_t)(int64_t)number;
    return large_number_to_int32(number);
}

/* `number` is an integer or a double. */
ALWAYS_INLINE int32_t value_to_int32(Value number) {
    return value_is_int(number) ? value_to_int(number) : number_to_int32(value_to_double(number));
}

ALWAYS_INLINE Value value_from_uint(uint32_t number) {
    return number <= INT32_MAX ? value_from_int((int32_t)number) : value_from_double(number);
}

/* Implements the specification's ToIntegerOrInfinity. */
ALWAYS_INLINE double number_to_integer(double number) {
    return number != number ? 0 : __builtin_trunc(number) + 0.0;
}

/* The `**` operator. */
double number_compute_power(double base, double exponent);

/* The `%` operator. */
double number_compute_remainder(double dividend, double divisor);

bool value_strict_equals(Value a, Value b);
bool value_is_same_zero(Value a, Value b);
bool value_is_same(Value a, Value b);

ALWAYS_INLINE bool value_is_callable(Value value) {
    if (!value_is_object(value))
        return false;
    CellKind kind = ((Cell *)value_to_cell(value))->kind;
    return kind == CELL_CLOSURE || kind == CELL_NATIVE;
}

bool value_is_constructor(Value value);
