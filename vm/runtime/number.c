/* Number parsing and formatting. digits.h does the rounding between binary and decimal. */
#include "vm/runtime/number.h"
#include "vm/runtime/charged_calls.h"

#include <math.h>

#define TEN_PAIRS(d) d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" d "8" d "9"
static const char digit_pairs[] = TEN_PAIRS("0") TEN_PAIRS("1") TEN_PAIRS("2") TEN_PAIRS("3")
    TEN_PAIRS("4") TEN_PAIRS("5") TEN_PAIRS("6") TEN_PAIRS("7") TEN_PAIRS("8") TEN_PAIRS("9");

typedef uint16_t __attribute__((may_alias, aligned(1))) DigitPair;

/* The write_ functions write backwards from `end` and return the start of their output. */
ALWAYS_INLINE char *write_integer(char *end, uint64_t number) {
    for (; number >= 100; number /= 100)
        *(DigitPair *)(end -= 2) = ((const DigitPair *)digit_pairs)[number % 100];
    *(DigitPair *)(end - 2) = ((const DigitPair *)digit_pairs)[number];
    return end - 1 - (number >= 10);
}

/* `number` is positive. */
static NEVER_INLINE char *write_double(char *end, double number) {
    Digits digits;
    charged_digits_from_double(&digits, number, DIGITS_SHORTEST, 0);
    int point = digits.point;
    if (point > 21 || point <= -6) {
        end = write_integer(end, (uint64_t)(point > 0 ? point - 1 : 1 - point));
        *--end = point > 0 ? '+' : '-';
        *--end = 'e';
        point = 1;
    }
    int first = point > 0 ? 0 : point - 1;
    for (int i = (point > digits.length ? point : digits.length) - 1; i >= first; i--) {
        *--end = i >= 0 && i < digits.length ? digits.text[i] : '0';
        if (i == point)
            *--end = '.';
    }
    return end;
}

StringView number_to_view(Value number, char buffer[NUMBER_TEXT_SIZE]) {
    char *end = buffer + NUMBER_TEXT_SIZE, *start;
    bool negative;
    if (LIKELY(value_is_int(number))) {
        int64_t integer = value_to_int(number);
        negative = integer < 0;
        start = write_integer(end, (uint64_t)(negative ? -integer : integer));
    } else {
        double magnitude = fabs(value_to_double(number));
        negative = value_to_double(number) < 0;
        if (!isfinite(magnitude))
            return isnan(magnitude) ? STRING_VIEW("NaN")
                   : negative       ? STRING_VIEW("-Infinity")
                                    : STRING_VIEW("Infinity");
        bool integer = magnitude < 0x1p53 && magnitude == (double)(int64_t)magnitude;
        start = integer ? write_integer(end, (uint64_t)(int64_t)magnitude)
                        : write_double(end, magnitude);
    }
    if (negative)
        *--start = '-';
    return (StringView){start, (uint32_t)(end - start), false};
}

static uint32_t get_unit_or_nul(StringView text, uint32_t index) {
    return index < text.length ? view_get_unit(text, index) : 0;
}

static uint32_t skip_digits(StringView text, uint32_t index) {
    while (get_unit_or_nul(text, index) - '0' < 10)
        index++;
    return index;
}

/* `digits` contains only decimal digits and an optional decimal point, which is skipped. */
static double round_decimal(StringView digits, int64_t exponent) {
    /* Past MAX_SIGNIFICANT_DIGITS, rounding depends only on whether any remaining digit is
     * nonzero. */
    enum { MAX_SIGNIFICANT_DIGITS = 780, MAX_EXPONENT = 10000 };
    char significand[MAX_SIGNIFICANT_DIGITS];
    int count = 0;
    for (uint32_t i = 0; i < digits.length; i++) {
        char digit = (char)view_get_unit(digits, i);
        if (digit == '.' || (digit == '0' && count == 0))
            continue;
        if (count < MAX_SIGNIFICANT_DIGITS) {
            significand[count++] = digit;
            continue;
        }
        exponent++;
        if (digit != '0')
            significand[MAX_SIGNIFICANT_DIGITS - 1] = '1';
    }
    if (count == 0 || exponent < -MAX_EXPONENT)
        return 0;
    return exponent > MAX_EXPONENT ? INFINITY
                                   : charged_digits_to_double(significand, count, (int)exponent);
}

double number_scan_integer(StringView text, uint32_t radix, uint32_t *length) {
    uint64_t leading = 0;
    double scale = 1;
    uint32_t index = 0;
    for (uint32_t digit; (digit = unit_to_digit(get_unit_or_nul(text, index))) < radix; index++) {
        if (leading < UINT64_MAX / 64) {
            leading = leading * radix + digit;
        } else {
            leading |= digit != 0;
            scale *= radix;
        }
    }
    *length = index;
    if (radix == 10 && scale > 1)
        return round_decimal(view_get_range(text, 0, index), 0);
    return index > 0 ? (double)leading * scale : NAN;
}

/* Reads an exponent at `*index`, if there is one. */
static int64_t scan_exponent(StringView text, uint32_t *index) {
    if ((get_unit_or_nul(text, *index) | 0x20) != 'e')
        return 0;
    uint32_t sign = get_unit_or_nul(text, *index + 1), length;
    uint32_t start = *index + 1 + (sign == '+' || sign == '-');
    double magnitude = number_scan_integer(view_get_range(text, start, text.length), 10, &length);
    if (length == 0)
        return 0;
    *index = start + length;
    return (sign == '-' ? -1 : 1) * (int64_t)(magnitude < INT32_MAX ? magnitude : INT32_MAX);
}

static double scan_unsigned(StringView text, uint32_t *length) {
    const StringView infinity = STRING_VIEW("Infinity");
    double integer = number_scan_integer(text, 10, length);
    uint32_t point = *length, next = get_unit_or_nul(text, point);
    if (point == 0 && text.length >= infinity.length &&
        view_equals(view_get_range(text, 0, infinity.length), infinity)) {
        *length = infinity.length;
        return INFINITY;
    }
    if (next != '.' && (next | 0x20) != 'e')
        return integer;
    uint32_t end = next == '.' ? skip_digits(text, point + 1) : point;
    uint32_t decimals = next == '.' ? end - point - 1 : 0;
    if (point + decimals == 0)
        return NAN;
    *length = end;
    return round_decimal(view_get_range(text, 0, end), scan_exponent(text, length) - decimals);
}

double number_scan_decimal(StringView text, uint32_t *length) {
    uint32_t first = get_unit_or_nul(text, 0), start = first == '+' || first == '-';
    double magnitude = scan_unsigned(view_get_range(text, start, text.length), length);
    if (*length == 0)
        return NAN;
    *length += start;
    return first == '-' ? -magnitude : magnitude;
}

double number_from_view(StringView text) {
    text = view_trim_end(view_trim_start(text));
    if (text.length == 0)
        return 0;
    uint32_t letter = view_get_unit(text, 0) == '0' ? get_unit_or_nul(text, 1) | 0x20 : 0, length;
    uint32_t radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (radix != 10)
        text = view_get_range(text, 2, text.length);
    double number = radix == 10 ? number_scan_decimal(text, &length)
                                : number_scan_integer(text, radix, &length);
    return length == text.length ? number : NAN;
}

int32_t view_parse_hex(StringView text, uint32_t index, uint32_t count) {
    int32_t value = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t digit = unit_to_digit(get_unit_or_nul(text, index + i));
        if (digit >= 16)
            return -1;
        value = value * 16 + (int32_t)digit;
    }
    return value;
}
