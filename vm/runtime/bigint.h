/* BigInt values. A BigInt cell is immutable, and holds a sign and a magnitude of `length` limbs,
 * least significant first. The top limb is not 0, so zero has no limbs, and it is not negative. Any
 * capacity past `length` is zeroed, and there is capacity for at least one limb.
 *
 * A function that creates a BigInt throws a RangeError if it would exceed BIGINT_MAX_BITS. */
#pragma once

#include "vm/runtime/charged_gmp.h"
#include "vm/runtime/string.h"

enum { BIGINT_LIMB_BITS = 64, BIGINT_MAX_BITS = 1 << 30 };

typedef unsigned __int128 DoubleLimb;

ALWAYS_INLINE const BigInt *value_to_bigint(Value value) {
    return value_to_cell(value);
}

ALWAYS_INLINE Value value_from_bigint(const BigInt *bigint) {
    return value_from_ref(TAG_BIGINT, ref_from_pointer(bigint));
}

ALWAYS_INLINE Limb *bigint_get_limbs(const BigInt *bigint) {
    return (Limb *)bigint->limbs;
}

/* Returns the number of bits in the magnitude of `bigint`. */
ALWAYS_INLINE uint64_t bigint_count_bits(const BigInt *bigint) {
    return bigint->length ? (uint64_t)bigint->length * BIGINT_LIMB_BITS -
                                __builtin_clzll(bigint_get_limbs(bigint)[bigint->length - 1])
                          : 0;
}

/* Returns `bigint` modulo 2^64. */
ALWAYS_INLINE uint64_t bigint_to_uint64(const BigInt *bigint) {
    return bigint->is_negative ? -*bigint_get_limbs(bigint) : *bigint_get_limbs(bigint);
}

/* Throws a RangeError if `bit_count` exceeds BIGINT_MAX_BITS. */
void bigint_check_size(uint64_t bit_count);

/* Returns a cell with `length` zeroed limbs, for the caller to fill and pass to bigint_finish(). */
BigInt *bigint_new(size_t length);

/* Sets the sign of the new cell `bigint`, and drops its leading zero limbs. */
Value bigint_finish(BigInt *bigint, bool is_negative);

Value bigint_from_magnitude(DoubleLimb magnitude, bool is_negative);

ALWAYS_INLINE Value bigint_from_integer(__int128 integer) {
    return bigint_from_magnitude(integer < 0 ? -(DoubleLimb)integer : (DoubleLimb)integer,
                                 integer < 0);
}

/* `integer` is finite and has no fraction. */
Value bigint_from_double(double integer);

/* Rounds to the nearest double, with ties to even. */
double bigint_to_double(const BigInt *bigint);

/* These return a value that is negative, 0 or positive if `a` is below, equal to or above `b`. */
int bigint_compare_magnitudes(const BigInt *a, const BigInt *b);
int bigint_compare(const BigInt *a, const BigInt *b);

/* Returns NaN if `b` is NaN. */
double bigint_compare_to_double(const BigInt *a, double b);

/* Returns whether `a` and `b` are both BigInts, and are equal. */
ALWAYS_INLINE bool value_is_equal_bigint(Value a, Value b) {
    return value_is_bigint(a) && value_is_bigint(b) &&
           bigint_compare(value_to_bigint(a), value_to_bigint(b)) == 0;
}

uint32_t bigint_compute_hash(const BigInt *bigint);

/* Implements StringToBigInt. Returns undefined if `text` is not an integer. */
Value bigint_from_view(StringView text);

Value bigint_to_string(const BigInt *bigint, uint32_t radix);
