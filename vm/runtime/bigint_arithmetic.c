/* The operators on BigInts. Operands of one limb use 128-bit integers. For longer ones, GMP adds,
 * multiplies, divides and shifts the magnitudes, and the bitwise operators are loops here. */
#include "vm/runtime/bigint_arithmetic.h"
#include "vm/runtime/error.h"

/* A division keeps its unused result on the C stack up to this length. */
enum { MAX_STACK_LIMBS = 128 };

static const Limb one_limb = 1;

static Value copy_with_sign(const BigInt *bigint, bool is_negative) {
    if (bigint->is_negative == is_negative)
        return value_from_bigint(bigint);
    if (bigint->length <= 1)
        return bigint_from_magnitude(*bigint_get_limbs(bigint), is_negative);
    BigInt *copy = bigint_new(bigint->length);
    bytes_copy(copy->limbs, bigint->limbs, bigint->length * sizeof(Limb));
    return bigint_finish(copy, is_negative);
}

/* Adds the magnitudes of `a` and `b`, with the given signs. */
static Value add_signed(const BigInt *a, bool is_a_negative, const BigInt *b, bool is_b_negative) {
    bool is_sum = is_a_negative == is_b_negative;
    if (is_sum ? a->length < b->length : bigint_compare_magnitudes(a, b) < 0)
        return add_signed(b, is_b_negative, a, is_a_negative);
    if (b->length == 0)
        return copy_with_sign(a, is_a_negative);
    BigInt *result = bigint_new(a->length + is_sum);
    Limb *limbs = bigint_get_limbs(result);
    if (is_sum)
        limbs[a->length] =
            charged_mpn_add(limbs, bigint_get_limbs(a), a->length, bigint_get_limbs(b), b->length);
    else
        charged_mpn_sub(limbs, bigint_get_limbs(a), a->length, bigint_get_limbs(b), b->length);
    return bigint_finish(result, is_a_negative);
}

static Value multiply_bigints(const BigInt *a, const BigInt *b) {
    if (a->length < b->length)
        return multiply_bigints(b, a);
    bool is_negative = a->is_negative != b->is_negative;
    if (a->length <= 1 || b->length == 0)
        return bigint_from_magnitude((DoubleLimb)*bigint_get_limbs(a) * *bigint_get_limbs(b),
                                     is_negative);
    bigint_check_size(bigint_count_bits(a) + bigint_count_bits(b) - 1);
    BigInt *product = bigint_new((size_t)a->length + b->length);
    charged_mpn_mul(bigint_get_limbs(product), bigint_get_limbs(a), a->length, bigint_get_limbs(b),
                    b->length);
    return bigint_finish(product, is_negative);
}

/* Returns the truncated quotient, or the remainder if `is_remainder` is set. */
static Value divide_bigints(const BigInt *a, const BigInt *b, bool is_remainder) {
    if (b->length == 0)
        throw_error(ERROR_RANGE, "Division by zero");
    if (a->length < b->length)
        return is_remainder ? value_from_bigint(a) : bigint_from_integer(0);
    bool is_negative = is_remainder ? a->is_negative : a->is_negative != b->is_negative;
    const Limb *dividend = bigint_get_limbs(a), *divisor = bigint_get_limbs(b);
    if (a->length == 1)
        return bigint_from_magnitude(is_remainder ? *dividend % *divisor : *dividend / *divisor,
                                     is_negative);
    BigInt *result = bigint_new(is_remainder ? b->length : a->length - b->length + 1);
    size_t unused_length = a->length + 1 - result->length;
    Limb stack_limbs[MAX_STACK_LIMBS], *limbs = bigint_get_limbs(result);
    Block block = {};
    Limb *unused = unused_length <= MAX_STACK_LIMBS
                       ? stack_limbs
                       : scratch_resize(&block, unused_length * sizeof(Limb));
    charged_mpn_tdiv_qr(is_remainder ? unused : limbs, is_remainder ? limbs : unused, dividend,
                        a->length, divisor, b->length);
    if (unused != stack_limbs)
        block_free(&block);
    return bigint_finish(result, is_negative);
}

/* Returns the magnitude of a shift count or an exponent, clamped to just past BIGINT_MAX_BITS. */
static uint64_t get_clamped_count(const BigInt *count) {
    return size_min(count->length > 1 ? UINT64_MAX : *bigint_get_limbs(count), BIGINT_MAX_BITS + 1);
}

ALWAYS_INLINE __int128 get_short_value(const BigInt *bigint) {
    __int128 magnitude = *bigint_get_limbs(bigint);
    return bigint->is_negative ? -magnitude : magnitude;
}

static Value shift_left(const BigInt *a, uint64_t count) {
    if (a->length == 0)
        return value_from_bigint(a);
    if (a->length == 1 && count <= BIGINT_LIMB_BITS)
        return bigint_from_magnitude((DoubleLimb)*bigint_get_limbs(a) << count, a->is_negative);
    bigint_check_size(bigint_count_bits(a) + count);
    BigInt *result = bigint_new(a->length + count / BIGINT_LIMB_BITS + 1);
    Limb *limbs = bigint_get_limbs(result) + count / BIGINT_LIMB_BITS;
    uint32_t shift = count % BIGINT_LIMB_BITS;
    if (shift)
        limbs[a->length] = charged_mpn_lshift(limbs, bigint_get_limbs(a), a->length, shift);
    else
        bytes_copy(limbs, a->limbs, a->length * sizeof(Limb));
    return bigint_finish(result, a->is_negative);
}

/* Rounds towards negative infinity. */
static Value shift_right(const BigInt *a, uint64_t count) {
    size_t dropped_count = count / BIGINT_LIMB_BITS;
    if (dropped_count >= a->length)
        return bigint_from_integer(-(int)a->is_negative);
    if (a->length == 1)
        return bigint_from_integer(get_short_value(a) >> count);
    size_t length = a->length - dropped_count;
    BigInt *result = bigint_new(length + a->is_negative);
    Limb *limbs = bigint_get_limbs(result), dropped_bits = 0;
    const Limb *source = bigint_get_limbs(a);
    uint32_t shift = count % BIGINT_LIMB_BITS;
    if (shift)
        dropped_bits = charged_mpn_rshift(limbs, source + dropped_count, length, shift);
    else
        bytes_copy(limbs, source + dropped_count, length * sizeof(Limb));
    for (size_t i = 0; a->is_negative && !dropped_bits && i < dropped_count; i++)
        dropped_bits = source[i];
    if (a->is_negative && dropped_bits)
        limbs[length] = charged_mpn_add(limbs, limbs, length, &one_limb, 1);
    return bigint_finish(result, a->is_negative);
}

/* Returns a lower bound on the number of bits in `base` ** `exponent`, within 2 of the true number.
 * `base` is not 0. */
static uint64_t estimate_power_bits(const BigInt *base, uint64_t exponent) {
    /* The magnitude of `base` is at least `fraction` * 2^(its bit count - 1). */
    const Limb *top = &bigint_get_limbs(base)[base->length - 1];
    DoubleLimb top_limbs = (DoubleLimb)*top << BIGINT_LIMB_BITS | (base->length > 1 ? top[-1] : 0);
    double fraction = (double)(int64_t)(top_limbs << __builtin_clzll(*top) >> 75) * 0x1p-52;
    /* Squaring the fraction shifts the next bit out of its logarithm. */
    uint64_t logarithm = 0;
    enum { LOGARITHM_BITS = 32 };
    for (int i = 0; i < LOGARITHM_BITS; i++) {
        fraction *= fraction;
        logarithm = 2 * logarithm + (fraction >= 2);
        fraction = fraction >= 2 ? fraction / 2 : fraction;
    }
    return (bigint_count_bits(base) - 1) * exponent + (logarithm * exponent >> LOGARITHM_BITS);
}

static Value raise_to_power(const BigInt *base, const BigInt *exponent) {
    if (exponent->is_negative)
        throw_error(ERROR_RANGE, "The exponent of a BigInt must not be negative");
    uint64_t count = get_clamped_count(exponent), bit_count = bigint_count_bits(base);
    Limb low = *bigint_get_limbs(base);
    if (count == 0 || bit_count == 0)
        return bigint_from_integer(count == 0);
    if (base->length == 1 && (low & (low - 1)) == 0) {
        Value sign = bigint_from_magnitude(1, base->is_negative && *bigint_get_limbs(exponent) % 2);
        return shift_left(value_to_bigint(sign), (bit_count - 1) * count);
    }
    if (bit_count * count > BIGINT_MAX_BITS)
        bigint_check_size(estimate_power_bits(base, count));
    const BigInt *power = base;
    for (int bit = 62 - __builtin_clzll(count); bit >= 0; bit--) {
        power = value_to_bigint(multiply_bigints(power, power));
        if (count >> bit & 1)
            power = value_to_bigint(multiply_bigints(power, base));
    }
    return value_from_bigint(power);
}

/* Converts between a magnitude and its two's complement, one limb at a time from the lowest. */
typedef struct {
    Limb mask, carry;
} Complementer;

ALWAYS_INLINE Complementer complementer_create(bool is_negative) {
    return (Complementer){-(Limb)is_negative, is_negative};
}

ALWAYS_INLINE Limb complementer_convert(Complementer *complementer, Limb limb) {
    Limb result = (limb ^ complementer->mask) + complementer->carry;
    complementer->carry &= limb == 0;
    return result;
}

ALWAYS_INLINE Limb get_limb_or_zero(const BigInt *bigint, size_t index) {
    return index < bigint->length ? bigint_get_limbs(bigint)[index] : 0;
}

#define COMBINE_BITS(operation, a, b)                                                              \
    ((operation) == OP_bit_and ? (a) & (b) : (operation) == OP_bit_or ? (a) | (b) : (a) ^ (b))

ALWAYS_INLINE Value combine_bits(Opcode operation, const BigInt *a, const BigInt *b) {
    if ((a->length | b->length) <= 1)
        return bigint_from_integer(COMBINE_BITS(operation, get_short_value(a), get_short_value(b)));
    bool is_negative = COMBINE_BITS(operation, a->is_negative, b->is_negative);
    size_t length = size_max(a->length, b->length) + is_negative;
    if (operation == OP_bit_and && !is_negative)
        length =
            size_min(a->is_negative ? SIZE_MAX : a->length, b->is_negative ? SIZE_MAX : b->length);
    BigInt *result = bigint_new(length);
    Complementer from_a = complementer_create(a->is_negative),
                 from_b = complementer_create(b->is_negative),
                 to_result = complementer_create(is_negative);
    for (size_t i = 0; i < length; i++) {
        Limb a_bits = complementer_convert(&from_a, get_limb_or_zero(a, i));
        Limb b_bits = complementer_convert(&from_b, get_limb_or_zero(b, i));
        bigint_get_limbs(result)[i] =
            complementer_convert(&to_result, COMBINE_BITS(operation, a_bits, b_bits));
    }
    return bigint_finish(result, is_negative);
}

Value bigint_apply_binary_operator(Opcode operation, const BigInt *a, const BigInt *b) {
    bool is_short = (a->length | b->length) <= 1;
    switch (operation) {
    case OP_add:
        return is_short ? bigint_from_integer(get_short_value(a) + get_short_value(b))
                        : add_signed(a, a->is_negative, b, b->is_negative);
    case OP_subtract:
        return is_short ? bigint_from_integer(get_short_value(a) - get_short_value(b))
                        : add_signed(a, a->is_negative, b, !b->is_negative);
    case OP_multiply:
        return multiply_bigints(a, b);
    case OP_divide:
    case OP_remainder:
        return divide_bigints(a, b, operation == OP_remainder);
    case OP_power:
        return raise_to_power(a, b);
    case OP_bit_and:
        return combine_bits(OP_bit_and, a, b);
    case OP_bit_or:
        return combine_bits(OP_bit_or, a, b);
    case OP_bit_xor:
        return combine_bits(OP_bit_xor, a, b);
    case OP_shift_left:
    case OP_shift_right:
        return (operation == OP_shift_left) != b->is_negative
                   ? shift_left(a, get_clamped_count(b))
                   : shift_right(a, get_clamped_count(b));
    default:
        throw_error(ERROR_TYPE, "BigInts have no unsigned right shift; use >> instead");
    }
}

Value bigint_apply_unary_operator(Opcode operation, const BigInt *operand) {
    if (operation == OP_negate)
        return copy_with_sign(operand, !operand->is_negative);
    if (operand->length <= 1) {
        __int128 value = get_short_value(operand);
        return bigint_from_integer(operation == OP_bit_not     ? ~value
                                   : operation == OP_increment ? value + 1
                                                               : value - 1);
    }
    /* ~x is -x - 1. */
    return add_signed(operand, operand->is_negative != (operation == OP_bit_not),
                      value_to_bigint(bigint_from_integer(1)), operation != OP_increment);
}

/* Returns bit `index` of the two's complement of `bigint`. */
static bool get_bit(const BigInt *bigint, uint64_t index) {
    Complementer complementer = complementer_create(bigint->is_negative);
    Limb limb = 0;
    for (size_t i = 0; i <= index / BIGINT_LIMB_BITS; i++)
        limb = complementer_convert(&complementer, get_limb_or_zero(bigint, i));
    return limb >> index % BIGINT_LIMB_BITS & 1;
}

Value bigint_truncate(const BigInt *bigint, uint64_t bit_count, bool is_signed) {
    if (bit_count == 0)
        return bigint_from_integer(0);
    if ((is_signed || !bigint->is_negative) && bigint_count_bits(bigint) + is_signed <= bit_count)
        return value_from_bigint(bigint);
    uint32_t unused_bits = -bit_count % BIGINT_LIMB_BITS;
    if (bit_count <= BIGINT_LIMB_BITS) {
        uint64_t bits = bigint_to_uint64(bigint) << unused_bits;
        return is_signed ? bigint_from_integer((int64_t)bits >> unused_bits)
                         : bigint_from_integer(bits >> unused_bits);
    }
    bigint_check_size(bit_count);
    /* The magnitude of a negative result is -`bigint` modulo 2^`bit_count`. */
    bool is_negative = is_signed && get_bit(bigint, bit_count - 1);
    Complementer complementer = complementer_create(bigint->is_negative != is_negative);
    BigInt *result = bigint_new((bit_count + unused_bits) / BIGINT_LIMB_BITS);
    Limb *limbs = bigint_get_limbs(result);
    for (size_t i = 0; i < result->length; i++)
        limbs[i] = complementer_convert(&complementer, get_limb_or_zero(bigint, i));
    limbs[result->length - 1] &= UINT64_MAX >> unused_bits;
    return bigint_finish(result, is_negative);
}
