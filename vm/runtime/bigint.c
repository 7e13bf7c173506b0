/* BigInt cells: allocation, comparison, hashing, and conversion to and from numbers. */
#include "vm/runtime/bigint.h"
#include "gc/table.h"
#include "vm/runtime/error.h"

#include <float.h>
#include <math.h>

/* An operation allocates for its longest possible result, which has at most this many more limbs
 * than the actual one, unless limbs cancel. */
enum { MAX_UNUSED_LIMBS = 2 };

enum { DOUBLE_FRACTION_BITS = DBL_MANT_DIG - 1, DOUBLE_EXPONENT_BIAS = DBL_MAX_EXP - 1 };

void bigint_check_size(uint64_t bit_count) {
    if (bit_count > BIGINT_MAX_BITS)
        throw_error(ERROR_RANGE, "BigInt is too large: the limit is %u bits", BIGINT_MAX_BITS);
}

BigInt *bigint_new(size_t length) {
    if (length > MAX_UNUSED_LIMBS)
        bigint_check_size((length - MAX_UNUSED_LIMBS) * BIGINT_LIMB_BITS);
    BigInt *bigint = cell_new(CELL_BIGINT, sizeof(BigInt) + size_max(length, 1) * sizeof(Limb));
    bigint->length = (uint32_t)length;
    return bigint;
}

Value bigint_finish(BigInt *bigint, bool is_negative) {
    const Limb *limbs = bigint_get_limbs(bigint);
    size_t length = bigint->length;
    while (length > 0 && limbs[length - 1] == 0)
        length--;
    bigint_check_size(length * BIGINT_LIMB_BITS);
    /* A short result must not retain a long cell. */
    if (bigint->length - length > MAX_UNUSED_LIMBS) {
        bigint = bigint_new(length);
        bytes_copy(bigint->limbs, limbs, length * sizeof(Limb));
    }
    bigint->length = (uint32_t)length;
    bigint->is_negative = is_negative && length > 0;
    return value_from_bigint(bigint);
}

Value bigint_from_magnitude(DoubleLimb magnitude, bool is_negative) {
    Limb low = (Limb)magnitude, high = (Limb)(magnitude >> BIGINT_LIMB_BITS);
    BigInt *bigint;
    if (LIKELY(high == 0)) {
        bigint = cell_new_raw(CELL_BIGINT, sizeof(BigInt) + sizeof(Limb));
        bigint->length = low != 0;
    } else {
        bigint = cell_new_raw(CELL_BIGINT, sizeof(BigInt) + 2 * sizeof(Limb));
        bigint->length = 2;
        bigint_get_limbs(bigint)[1] = high;
    }
    bigint_get_limbs(bigint)[0] = low;
    bigint->is_negative = is_negative && bigint->length > 0;
    return value_from_bigint(bigint);
}

Value bigint_from_double(double integer) {
    if (fabs(integer) < 0x1p63)
        return bigint_from_integer((int64_t)integer);
    uint64_t bits = (DoubleBits){.number = fabs(integer)}.bits;
    uint64_t implicit_bit = UINT64_C(1) << DOUBLE_FRACTION_BITS;
    size_t shift = (bits >> DOUBLE_FRACTION_BITS) - DOUBLE_EXPONENT_BIAS - DOUBLE_FRACTION_BITS;
    DoubleLimb top = (DoubleLimb)(bits % implicit_bit + implicit_bit) << shift % BIGINT_LIMB_BITS;
    BigInt *bigint = bigint_new(shift / BIGINT_LIMB_BITS + 2);
    bigint_get_limbs(bigint)[bigint->length - 2] = (Limb)top;
    bigint_get_limbs(bigint)[bigint->length - 1] = (Limb)(top >> BIGINT_LIMB_BITS);
    return bigint_finish(bigint, integer < 0);
}

/* Converts the top 64 bits. Their lowest bit is set if any later bit is, which decides a tie. */
static double magnitude_to_double(const BigInt *bigint) {
    const Limb *limbs = bigint_get_limbs(bigint);
    if (bigint->length <= 1)
        return (double)limbs[0];
    uint64_t bit_count = bigint_count_bits(bigint);
    if (bit_count > DBL_MAX_EXP)
        return INFINITY;
    size_t index = bigint->length - 2;
    DoubleLimb top = ((DoubleLimb)limbs[index + 1] << BIGINT_LIMB_BITS | limbs[index])
                     << __builtin_clzll(limbs[index + 1]);
    Limb later_bits = (Limb)top;
    while (index > 0)
        later_bits |= limbs[--index];
    uint64_t exponent = bit_count - BIGINT_LIMB_BITS + DOUBLE_EXPONENT_BIAS;
    return (double)((Limb)(top >> BIGINT_LIMB_BITS) | (later_bits != 0)) *
           (DoubleBits){.bits = exponent << DOUBLE_FRACTION_BITS}.number;
}

double bigint_to_double(const BigInt *bigint) {
    double magnitude = magnitude_to_double(bigint);
    return bigint->is_negative ? -magnitude : magnitude;
}

int bigint_compare_magnitudes(const BigInt *a, const BigInt *b) {
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    for (size_t i = a->length; i-- > 0;)
        if (bigint_get_limbs(a)[i] != bigint_get_limbs(b)[i])
            return bigint_get_limbs(a)[i] < bigint_get_limbs(b)[i] ? -1 : 1;
    return 0;
}

int bigint_compare(const BigInt *a, const BigInt *b) {
    int order = a->is_negative == b->is_negative ? bigint_compare_magnitudes(a, b) : 1;
    return a->is_negative ? -order : order;
}

/* Rounding is monotonic, so an exact comparison is needed only if `a` rounds to `b`. */
double bigint_compare_to_double(const BigInt *a, double b) {
    if (isinf(b))
        return -b;
    double rounded = bigint_to_double(a);
    if (rounded != b || fabs(b) < 0x1p53)
        return rounded - b;
    return bigint_compare(a, value_to_bigint(bigint_from_double(b)));
}

uint32_t bigint_compute_hash(const BigInt *bigint) {
    uint64_t hash = bigint->is_negative;
    for (size_t i = 0; i < bigint->length; i++) {
        hash = (hash ^ bigint_get_limbs(bigint)[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return table_hash_bits(hash);
}
