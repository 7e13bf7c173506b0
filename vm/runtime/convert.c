/* The specification's conversions and equalities, for primitives. */
#include "vm/runtime/convert.h"
#include "vm/runtime/bigint.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/error.h"
#include "vm/runtime/number.h"

#include <math.h>

bool value_to_boolean(Value value) {
    if (value_is_double(value))
        return fabs(value_to_double(value)) > 0;
    if (value_get_tag(value) <= TAG_OBJECT)
        return value_to_int(value) != 0;
    return value_is_string(value) ? string_get_length(value) > 0
                                  : !value_is_bigint(value) || value_to_bigint(value)->length > 0;
}

double primitive_to_number(Value primitive) {
    switch (value_get_tag(primitive)) {
    case TAG_INT:
    case TAG_BOOL:
    case TAG_NULL:
        return value_to_int(primitive);
    case TAG_UNDEFINED:
        return NAN;
    case TAG_STRING:
        return number_from_view(string_get_view(primitive));
    case TAG_BIGINT:
        throw_error(ERROR_TYPE, "Cannot convert a BigInt value to a number");
    case TAG_SYMBOL:
        throw_error(ERROR_TYPE, "Cannot convert a Symbol value to a number");
    default:
        return value_to_double(primitive);
    }
}

Value primitive_to_string(Value primitive) {
    char buffer[NUMBER_TEXT_SIZE];
    switch (value_get_tag(primitive)) {
    case TAG_STRING:
        return primitive;
    case TAG_BOOL:
        return atom_get_value(value_to_int(primitive) ? ATOM_TRUE : ATOM_FALSE);
    case TAG_NULL:
        return atom_get_value(ATOM_null);
    case TAG_UNDEFINED:
        return atom_get_value(ATOM_undefined);
    case TAG_BIGINT:
        return bigint_to_string(value_to_bigint(primitive), 10);
    case TAG_SYMBOL:
        throw_error(ERROR_TYPE, "Cannot convert a Symbol value to a string");
    default:
        return string_from_view(number_to_view(primitive, buffer));
    }
}

Value primitive_to_bigint(Value primitive) {
    if (value_is_bigint(primitive))
        return primitive;
    if (value_is_bool(primitive))
        return bigint_from_integer(value_to_int(primitive));
    bool is_string = value_is_string(primitive);
    Value bigint = is_string ? bigint_from_view(string_get_view(primitive)) : VALUE_UNDEFINED;
    if (value_is_undefined(bigint))
        throw_error(is_string ? ERROR_SYNTAX : ERROR_TYPE, "Cannot convert %v to a BigInt",
                    primitive);
    return bigint;
}

Object *primitive_get_prototype(Value primitive) {
    if (value_is_string(primitive))
        return realm_get_cell(ROOT_STRING_PROTOTYPE);
    return value_to_cell(library_get_value(value_is_number(primitive)   ? ATOM_NumberPrototype
                                           : value_is_bool(primitive)   ? ATOM_BooleanPrototype
                                           : value_is_symbol(primitive) ? ATOM_SymbolPrototype
                                                                        : ATOM_BigIntPrototype));
}

Object *value_to_object(Value value) {
    if (value_is_object(value))
        return value_to_cell(value);
    if (value_is_nullish(value))
        throw_error(ERROR_TYPE, "Cannot convert undefined or null to object");
    ObjectClass class = value_is_string(value)   ? CLASS_STRING
                        : value_is_number(value) ? CLASS_NUMBER
                        : value_is_bool(value)   ? CLASS_BOOLEAN
                        : value_is_symbol(value) ? CLASS_SYMBOL
                                                 : CLASS_BIGINT;
    return object_new_with_class(primitive_get_prototype(value), class, value);
}

/* From 2^63 up, `number` is its significand times 2^11 or more, so the result modulo 2^32 is a
 * shift. */
int32_t large_number_to_int32(double number) {
    uint64_t bits = (DoubleBits){.number = number}.bits;
    uint32_t shift = (uint32_t)(bits >> 52 & 0x7FF) - 1075;
    uint32_t low = shift < 32 ? (uint32_t)bits << shift : 0;
    return (int32_t)(bits >> 63 ? -low : low);
}

double number_compute_power(double base, double exponent) {
    if (isnan(exponent) || (fabs(base) == 1 && isinf(exponent)))
        return NAN;
    return exponent == 2 ? base * base : charged_pow(base, exponent);
}

/* Splits a positive finite number into an integer below 2^53 and a biased power of two. */
static uint64_t split_double(double number, uint32_t *exponent) {
    uint64_t bits = (DoubleBits){.number = number}.bits;
    *exponent = (uint32_t)size_max(bits >> 52, 1);
    return bits - ((uint64_t)(*exponent - 1) << 52);
}

/* Long division of the significands. fmod() would be a library call or, inlined, a loop around
 * fprem, whose number of iterations depends on the CPU. */
double number_compute_remainder(double dividend, double divisor) {
    enum { UNUSED_BITS = 64 - 53 };
    if (!isfinite(dividend) || !(fabs(divisor) > 0))
        return NAN;
    if (fabs(dividend) < fabs(divisor))
        return dividend;
    uint32_t exponent, divisor_exponent;
    uint64_t modulus = split_double(fabs(divisor), &divisor_exponent);
    uint64_t residue = split_double(fabs(dividend), &exponent);
    for (exponent -= divisor_exponent; exponent > UNUSED_BITS; exponent -= UNUSED_BITS)
        residue = (residue << UNUSED_BITS) % modulus;
    residue = (residue << exponent) % modulus;
    double scale = (DoubleBits){.bits = (uint64_t)divisor_exponent << 52}.number;
    return copysign((double)(int64_t)residue * 0x1p-52 * scale, dividend);
}

bool value_strict_equals(Value a, Value b) {
    if (value_is_number(a) && value_is_number(b))
        return value_to_number(a) == value_to_number(b);
    if (value_is_identical(a, b))
        return true;
    if (!value_is_string(a))
        return value_is_equal_bigint(a, b);
    return value_is_string(b) && string_get_length(a) == string_get_length(b) &&
           string_equals(a, b);
}

bool value_is_same_zero(Value a, Value b) {
    return value_strict_equals(a, b) || (value_is_double(a) && value_is_double(b) &&
                                         isnan(value_to_double(a)) && isnan(value_to_double(b)));
}

bool value_is_same(Value a, Value b) {
    if (value_is_number(a) && value_is_number(b) && value_to_number(a) == 0 &&
        !signbit(value_to_number(a)) != !signbit(value_to_number(b)))
        return false;
    return value_is_same_zero(a, b);
}

bool value_is_constructor(Value value) {
    return value_is_kind(value, CELL_CLOSURE) &&
           closure_get_code(value_to_cell(value))->traits & CODE_CONSTRUCTOR;
}
