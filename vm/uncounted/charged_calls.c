/* The cost model: the instruction cost of each VM call into an external library. The costs of host
 * allocations are in gc/uncounted/library_cost.c.
 *
 * A cost depends only on the call's arguments and results, so it is the same on every CPU and under
 * every strategy. It includes the wrapper that computes it.
 *
 * Method. The costs are callgrind's counts on x86-64 with FMA, for glibc 2.36, double-conversion
 * 3.2.1, libunistring 1.0 and xxHash 0.8.1. A range ends where the library changes its algorithm. A
 * formula has one term for each loop of the algorithm, with coefficients fitted by least squares on
 * the relative error over random arguments. tests/engine/counter/library_prices.sh prints the
 * measured and the charged instructions for each family: to derive a cost again, add a case for
 * it. */
#include "vm/runtime/charged_calls.h"

#include "gc/library_cost.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

ALWAYS_INLINE void add_cost(uint64_t cost) {
    library_instructions += cost;
}

/* libm */

typedef struct {
    double limit;
    uint32_t cost;
} CostRange;

/* Charges the first range whose limit is above `key`, or else `default_cost`, as for a NaN. */
ALWAYS_INLINE void charge_by_range(double key, uint32_t default_cost, const CostRange *ranges,
                                   size_t range_count) {
    enum { WRAPPER_COST = 6, COMPARISON_COST = 3 };
#pragma GCC unroll 8
    for (size_t i = 0; i < range_count; i++)
        if (key < ranges[i].limit)
            return add_cost(WRAPPER_COST + COMPARISON_COST * i + ranges[i].cost);
    add_cost(WRAPPER_COST + COMPARISON_COST * range_count + default_cost);
}

#define CHARGE_BY_RANGE(name, key, default_cost, ...)                                              \
    double charged_##name(double x) {                                                              \
        static const CostRange ranges[] = {__VA_ARGS__};                                           \
        charge_by_range(key, default_cost, ranges, COUNT_OF(ranges));                              \
        return name(x);                                                                            \
    }

/* The minimum limits whose ranges include 0 and 1. */
#define ABOVE_0 DBL_TRUE_MIN
#define ABOVE_1 (1 + DBL_EPSILON)

// clang-format off
/*             name   key     other {limit, price}... */
CHARGE_BY_RANGE(acos,  fabs(x), 60, {0x1p-55, 17}, {0.125, 34}, {0.5, 65}, {1, 81}, {ABOVE_1, 47})
CHARGE_BY_RANGE(asin,  fabs(x), 60, {0.125, 26}, {0.5, 60}, {1, 77}, {ABOVE_1, 46})
CHARGE_BY_RANGE(atan,  fabs(x), 38, {0.0625, 49}, {1, 61}, {0x1p53, 70})
CHARGE_BY_RANGE(acosh, x,       20, {1, 44}, {ABOVE_1, 17}, {1.07, 66}, {2, 91}, {INFINITY, 72})
CHARGE_BY_RANGE(asinh, fabs(x), 18, {0x1p-28, 25}, {0.35, 79}, {2, 106}, {INFINITY, 80})
CHARGE_BY_RANGE(atanh, fabs(x), 40, {0x1p-28, 28}, {0.17, 80}, {1, 106})
CHARGE_BY_RANGE(cbrt,  fabs(x), 41, {ABOVE_0, 54}, {INFINITY, 135})
CHARGE_BY_RANGE(sin,   fabs(x), 43, {0x1p-26, 30}, {0.126, 45}, {2.43, 75}, {105414350, 98},
                                   {INFINITY, 463})
CHARGE_BY_RANGE(cos,   fabs(x), 45, {0x1p-27, 27}, {0.855, 67}, {2.43, 85}, {105414350, 100},
                                   {INFINITY, 466})
CHARGE_BY_RANGE(tan,   fabs(x), 40, {0.0608, 48}, {0.787, 72}, {25, 98}, {1e8, 116}, {INFINITY, 478})
CHARGE_BY_RANGE(sinh,  fabs(x), 29, {0x1p-28, 46}, {0.35, 90}, {1.04, 109}, {22, 131}, {INFINITY, 79})
CHARGE_BY_RANGE(cosh,  fabs(x), 37, {0x1p-55, 27}, {INFINITY, 73})
CHARGE_BY_RANGE(tanh,  fabs(x), 19, {0x1p-55, 26}, {0.52, 79}, {22, 116})
CHARGE_BY_RANGE(exp,   fabs(x), 48, {0x1p-54, 29}, {512, 53}, {1024, 80})
CHARGE_BY_RANGE(expm1, x,       23, {-38.8, 22}, {-1.04, 76}, {-0x1p-54, 48}, {0x1p-54, 25},
                                   {1.04, 50}, {709.8, 80})
CHARGE_BY_RANGE(log,   x,       30, {ABOVE_0, 40}, {1, 53}, {ABOVE_1, 20}, {INFINITY, 51})
CHARGE_BY_RANGE(log2,  x,       25, {ABOVE_0, 29}, {1, 54}, {ABOVE_1, 15}, {INFINITY, 52})
CHARGE_BY_RANGE(log10, x,       16, {1, 87}, {ABOVE_1, 57}, {INFINITY, 87})
CHARGE_BY_RANGE(log1p, x,       17, {-1, 30}, {-0.29, 80}, {-0x1p-29, 48}, {0x1p-29, 28}, {0.41, 48},
                                   {INFINITY, 74})
// clang-format on

/* Whether neither magnitude is 2^54 times the other or more. False for 0, infinity and NaN. */
ALWAYS_INLINE bool have_similar_magnitudes(double x, double y) {
    return fabs(x) < fabs(y) * 0x1p54 && fabs(y) < fabs(x) * 0x1p54;
}

double charged_atan2(double y, double x) {
    add_cost(have_similar_magnitudes(x, y) ? 157 : isnormal(x * y) ? 114 : 88);
    return atan2(y, x);
}

double charged_hypot(double x, double y) {
    add_cost(have_similar_magnitudes(x, y) ? 70 : 41);
    return hypot(x, y);
}

/* A negative base adds a test for an integer exponent, and any other exponent gives NaN early. */
double charged_pow(double base, double exponent) {
    double result = pow(base, exponent);
    if (result == 1)
        add_cost(base == 1 ? 118 : 70);
    else if (isnan(result) || base == 0 || isinf(base) || fabs(exponent) >= 0x1p63)
        add_cost(90);
    else
        add_cost(base < 0 ? 187 : 154);
    return result;
}

/* double-conversion */

/* A Bignum's limbs have this many bits. */
enum { LIMB_BITS = 28 };

/* Bignum::SubtractTimes() subtracts repeatedly for a `factor` below 3, and else multiplies. */
static uint32_t get_subtraction_cost(uint32_t factor, uint32_t limb_count) {
    return (factor < 3 ? factor : 1) * (150 + 18 * limb_count);
}

/* Bignum::DivideModuloIntBignum() with the quotient `digit`. It subtracts estimated multiples of
 * the divisor, and how good the estimates are depends on the divisor's `top_limb`. */
static uint32_t get_division_cost(uint32_t digit, double top_limb, uint32_t limb_count) {
    uint32_t cost = 0;
    for (uint32_t factor; (factor = (uint32_t)((digit + 0.5) * top_limb / (1 << LIMB_BITS)));
         digit -= factor)
        cost += get_subtraction_cost(factor, limb_count);
    if (limb_count == 1)
        return cost + 52;
    uint32_t estimate = (uint32_t)((digit + 0.5) * top_limb) / ((uint32_t)top_limb + 1);
    return cost + get_subtraction_cost(estimate, limb_count) +
           (digit - estimate) * (get_subtraction_cost(1, limb_count) + 160);
}

/* BignumDtoa() writes `number` as a fraction whose denominator is 10^max(power, 0) * 2^shift, and
 * divides once for each digit. */
static uint64_t get_bignum_digits_cost(const Digits *digits, double number, bool is_shortest) {
    const double log2_of_5 = 2.321928094887362, log10_of_2 = 0.30102999566398114;
    int exponent = ilogb(number), power = (int)ceil(exponent * log10_of_2 - 1e-10);
    uint32_t scale = power > 0 ? power : 0, power_limbs = abs(power) / LIMB_BITS;
    uint32_t shift = size_min(exponent < 52 ? 52 - exponent : 0, 1074);
    double bits = scale * (log2_of_5 + 1) + shift + is_shortest, fraction = bits - (uint32_t)bits;
    /* The polynomial approximates 2^rest without libm, whose rounding may vary. */
    double top_limb =
        (1 << (uint32_t)bits % LIMB_BITS) * (1 + fraction * (0.657 + 0.343 * fraction));
    double stored_bits = scale * log2_of_5 + scale % LIMB_BITS + shift % LIMB_BITS + is_shortest;
    uint32_t divisor_limbs = (uint32_t)stored_bits / LIMB_BITS + 1;
    uint32_t dividend_limbs = (uint32_t)bits / LIMB_BITS + 1 - power_limbs;

    uint64_t cost = 900 + abs(power) * (360 + 10 * power_limbs) / LIMB_BITS;
    int length = digits->length;
    for (; length > 0 && digits->text[length - 1] == '0'; length--)
        cost += 67;
    for (int i = 0; i < length; i++)
        cost += get_division_cost(digits->text[i] - '0', top_limb, divisor_limbs) +
                (is_shortest ? 365 + 20 * dividend_limbs : 128 + 12 * dividend_limbs);
    return cost;
}

/* FastFixedDtoa() generates decimals until the binary fraction ends. It needs 128 bits for them
 * below 2^-12, and writes none below 2^-76. */
static uint64_t get_fixed_digits_cost(const Digits *digits, double number, int count) {
    uint64_t bits = (DoubleBits){.number = number}.bits;
    int fraction_bits = 1075 - (int)(bits >> 52) - __builtin_ctzll(bits | UINT64_C(1) << 52);
    size_t decimal_count = fraction_bits > 0 ? size_min(fraction_bits, count) : 0;
    if (number < 0x1p-12)
        return 215 + (number < 0x1p-76 ? 0 : 67 * decimal_count);
    return 255 + (digits->point > 0 ? 22 * digits->point : 0) + 30 * decimal_count;
}

/* FastDtoa() fails after about this many digits. */
enum { MAX_FAST_DIGITS = 18 };

void charged_digits_from_double(Digits *digits, double number, DigitsMode mode, int count) {
    bool used_bignum = digits_from_double(digits, number, mode, count);
    if (mode == DIGITS_SHORTEST)
        add_cost(395 + 27 * digits->length);
    else if (mode == DIGITS_PRECISION)
        add_cost(325 + 25 * size_min(count, MAX_FAST_DIGITS));
    else
        add_cost(used_bignum ? 100 : get_fixed_digits_cost(digits, number, count));
    if (used_bignum)
        add_cost(get_bignum_digits_cost(digits, number, mode == DIGITS_SHORTEST));
}

/* Strtod() drops trailing zeros. It needs one exact operation for up to 15 digits and a power of
 * ten up to 22, and else reads 19 digits. It also compares Bignums if the text is almost halfway
 * between two doubles, as one random text in 300 is; it does not report that, so it is free. */
double charged_digits_to_double(const char *text, int length, int exponent) {
    int count = length;
    while (text[count - 1] == '0')
        count--;
    int power = exponent + length - count;
    add_cost(13 * (length - count));
    if (count + power > DBL_MAX_10_EXP + 1 || count + power <= -324)
        add_cost(170 + 7 * count);
    else if (count <= 15 && power >= -22 && power <= 22 + 15 - count)
        add_cost(200 + 20 * count);
    else
        add_cost(405 + 7 * count + 11 * size_min(count, 19));
    return digits_to_double(text, length, exponent);
}

/* libunistring */

#define CHARGE_LOOKUP(type, name, cost)                                                            \
    type charged_##name(uint32_t point) {                                                          \
        add_cost(cost);                                                                            \
        return name(point);                                                                        \
    }

CHARGE_LOOKUP(uint32_t, uc_tolower, 23)
CHARGE_LOOKUP(uint32_t, uc_toupper, 23)
CHARGE_LOOKUP(int, uc_combining_class, 22)
CHARGE_LOOKUP(bool, uc_is_alpha, 29)
CHARGE_LOOKUP(bool, uc_is_print, 29)
CHARGE_LOOKUP(bool, uc_is_property_cased, 27)
CHARGE_LOOKUP(bool, uc_is_property_case_ignorable, 27)
CHARGE_LOOKUP(bool, uc_is_property_id_start, 29)
CHARGE_LOOKUP(bool, uc_is_property_id_continue, 29)

int charged_u8_uctomb(uint8_t *bytes, uint32_t point, int capacity) {
    add_cost(point < 0x80 ? 10 : point < 0x800 ? 28 : point < 0x10000 ? 40 : 46);
    return u8_uctomb(bytes, point, capacity);
}

ALWAYS_INLINE void charge_utf8_decoding(uint8_t first_byte) {
    add_cost(first_byte < 0xE0 ? 29 : first_byte < 0xF0 ? 46 : 55);
}

int charged_u8_mbtouc(uint32_t *point, const uint8_t *bytes, size_t length) {
    charge_utf8_decoding(*bytes);
    return u8_mbtouc(point, bytes, length);
}

int charged_u8_mbtoucr(uint32_t *point, const uint8_t *bytes, size_t length) {
    charge_utf8_decoding(*bytes);
    return u8_mbtoucr(point, bytes, length);
}

void charged_u16_toupper(uint16_t unit, uint16_t *upper, size_t *length) {
    u16_toupper(&unit, 1, nullptr, nullptr, upper, length);
    add_cost(235 + 28 * *length);
}

static const struct {
    uninorm_t form;
    uint16_t call_cost;
    uint16_t expansion_cost; /* for each code point that decomposes, recursively */
    uint16_t leaf_cost;      /* for each code point that does not decompose */
    uint16_t jamo_cost;      /* replaces `leaf_cost` for a part of a Hangul syllable */
    uint16_t unit_cost;      /* for each code unit of the result */
} normal_forms[] = {
    [FORM_NFC] = {UNINORM_NFC, 110, 76, 240, 177, 3},
    [FORM_NFD] = {UNINORM_NFD, 167, 62, 130, 108, 45},
    [FORM_NFKC] = {UNINORM_NFKC, 108, 106, 249, 180, 3},
    [FORM_NFKD] = {UNINORM_NFKD, 168, 97, 141, 112, 43},
};

/* Memoized, since decomposing each code point twice would slow the run. */
static uint16_t normalization_costs[COUNT_OF(normal_forms)][0x110000];

static NEVER_INLINE uint16_t compute_normalization_cost(NormalForm form, ucs4_t point) {
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
    int tag, part_count = form >= FORM_NFKC ? uc_decomposition(point, &tag, parts)
                                            : uc_canonical_decomposition(point, parts);
    bool is_jamo = point >= 0x1100 && point < 0x1200;
    uint16_t cost = part_count > 0 ? normal_forms[form].expansion_cost
                    : is_jamo      ? normal_forms[form].jamo_cost
                                   : normal_forms[form].leaf_cost;
    for (int i = 0; i < part_count; i++)
        cost += compute_normalization_cost(form, parts[i]);
    return normalization_costs[form][point] = cost;
}

uint16_t *charged_u16_normalize(NormalForm form, const uint16_t *units, size_t length,
                                uint16_t *result, size_t *result_length) {
    for (size_t i = 0; i < length;) {
        ucs4_t point;
        i += u16_mbtouc_unsafe(&point, units + i, length - i);
        uint16_t cost = normalization_costs[form][point];
        add_cost(cost ? cost : compute_normalization_cost(form, point));
    }
    result = u16_normalize(normal_forms[form].form, units, length, result, result_length);
    add_cost(normal_forms[form].call_cost + normal_forms[form].unit_cost * *result_length);
    return result;
}

/* libc, xxHash and the uncounted part of gc/ */

bool charged_graph_trace(Graph *graph) {
    bool is_valid = graph_trace(graph, nullptr, 0);
    const GraphWork *work = &graph->work;
    add_cost(1500 + UINT64_C(63) * graph->count + 97 * work->scanned_cells + 11 * work->slots +
             24 * work->references + 130 * work->weak_entries + 44 * work->weak_comparisons);
    return is_valid;
}

void charge_output(size_t byte_count) {
    add_cost(205 + byte_count * 5 / 4);
}

void charge_message_format(void) {
    add_cost(700);
}

void charge_longjmp(void) {
    add_cost(70);
}
