/* Number's formatting methods and predicates, parseInt and parseFloat. */
#include "vm/runtime/number.h"
#include "vm/natives/string.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/object.h"

#include <float.h>
#include <math.h>

enum { MAX_DIGITS = 100 };

static Value get_this_number(Call call) {
    Value value = call_get_this(call);
    if (value_has_class(value, CLASS_NUMBER))
        return object_get_slot(value_to_cell(value), 0);
    if (!value_is_number(value))
        throw_error(ERROR_TYPE, "%v is not a number", value);
    return value;
}

static void append_sign(Builder *builder, double number) {
    if (number < 0)
        builder_append_unit(builder, '-');
}

static const char radix_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* Digits below a double's precision are written as zeros. */
static void append_integer_in_radix(Builder *builder, double integer_part, uint32_t radix) {
    size_t zeros = 0;
    for (; integer_part / radix >= 0x1p53; zeros++)
        integer_part /= radix;
    char digits[64], *end = digits + sizeof digits, *start = end;
    for (uint64_t remainder_part = (uint64_t)integer_part; start == end || remainder_part > 0;
         remainder_part /= radix)
        *--start = radix_digits[remainder_part % radix];
    builder_append(builder, (StringView){start, (uint32_t)(end - start), false});
    builder_append_repeated(builder, '0', zeros);
}

/* Writes digits until they distinguish `magnitude` from the adjacent doubles, then rounds the
 * last. */
static void append_in_radix(Builder *builder, double magnitude, uint32_t radix) {
    double integer_part = floor(magnitude), remainder_part = magnitude - integer_part;
    double next = (DoubleBits){.bits = (DoubleBits){.number = magnitude}.bits + 1}.number;
    double tolerance = remainder_part == 0               ? 1
                       : next - magnitude > DBL_TRUE_MIN ? (next - magnitude) / 2
                                                         : DBL_TRUE_MIN;
    uint8_t digits[DBL_MANT_DIG - DBL_MIN_EXP + 1];
    size_t count = 0;
    while (remainder_part >= tolerance) {
        remainder_part *= radix;
        tolerance *= radix;
        uint8_t digit = digits[count++] = (uint8_t)remainder_part;
        remainder_part -= digit;
        if ((remainder_part > 0.5 || (remainder_part == 0.5 && digit & 1)) &&
            remainder_part + tolerance > 1) {
            while (count > 0 && ++digits[count - 1] == radix)
                count--;
            integer_part += count == 0;
            break;
        }
    }
    append_integer_in_radix(builder, integer_part, radix);
    if (count > 0)
        builder_append_unit(builder, '.');
    for (size_t i = 0; i < count; i++)
        builder_append_unit(builder, (uint16_t)radix_digits[digits[i]]);
}

static Value to_string(Call call) {
    Value value = get_this_number(call);
    double number = value_to_number(value);
    double radix = value_is_undefined(call.arguments[0]) ? 10 : call_get_integer(call, 0);
    if (radix < 2 || radix > NOT_A_DIGIT)
        throw_error(ERROR_RANGE, "toString() radix must be between 2 and 36");
    if (radix == 10 || !isfinite(number))
        return primitive_to_string(value);
    Builder builder;
    builder_init(&builder);
    append_sign(&builder, number);
    append_in_radix(&builder, fabs(number), (uint32_t)radix);
    return builder_finish(&builder);
}

static void generate_digits(Digits *digits, double number, DigitsMode mode, int count) {
    digits->length = 0;
    digits->point = 1;
    if (number != 0)
        charged_digits_from_double(digits, fabs(number), mode, count);
}

static uint16_t get_digit(const Digits *digits, int index) {
    return (uint16_t)(index >= 0 && index < digits->length ? digits->text[index] : '0');
}

/* Appends `digits` with the decimal point before index `point`, and `decimals` digits after it. */
static void append_digits(Builder *builder, const Digits *digits, int point, int decimals) {
    for (int i = point > 0 ? 0 : point - 1; i < point + decimals; i++) {
        if (i == point)
            builder_append_unit(builder, '.');
        builder_append_unit(builder, get_digit(digits, i));
    }
}

static Value format_digits(double number, const Digits *digits, int decimals, bool exponential) {
    Builder builder;
    builder_init(&builder);
    append_sign(&builder, number);
    append_digits(&builder, digits, exponential ? 1 : digits->point, decimals);
    if (exponential) {
        char buffer[NUMBER_TEXT_SIZE];
        builder_append(&builder, digits->point > 0 ? STRING_VIEW("e+") : STRING_VIEW("e"));
        builder_append(&builder, number_to_view(value_from_int(digits->point - 1), buffer));
    }
    return builder_finish(&builder);
}

static int check_digit_count(double count, uint32_t min_count, const char *method) {
    if (count < min_count || count > MAX_DIGITS)
        throw_error(ERROR_RANGE, "%s() argument must be between %u and 100", method, min_count);
    return (int)count;
}

static Value to_fixed(Call call) {
    Value value = get_this_number(call);
    double number = value_to_number(value);
    int decimals = check_digit_count(call_get_integer(call, 0), 0, "toFixed");
    if (!(fabs(number) < 1e21))
        return primitive_to_string(value);
    Digits digits;
    generate_digits(&digits, number, DIGITS_FIXED, decimals);
    return format_digits(number, &digits, decimals, false);
}

static Value to_exponential(Call call) {
    Value value = get_this_number(call);
    double number = value_to_number(value), requested_count = call_get_integer(call, 0);
    if (!isfinite(number))
        return primitive_to_string(value);
    int decimals = check_digit_count(requested_count, 0, "toExponential");
    bool shortest = value_is_undefined(call.arguments[0]);
    Digits digits;
    generate_digits(&digits, number, shortest ? DIGITS_SHORTEST : DIGITS_PRECISION, decimals + 1);
    if (shortest && digits.length > 0)
        decimals = digits.length - 1;
    return format_digits(number, &digits, decimals, true);
}

static Value to_precision(Call call) {
    Value value = get_this_number(call);
    double number = value_to_number(value), requested_count = call_get_integer(call, 0);
    if (value_is_undefined(call.arguments[0]) || !isfinite(number))
        return primitive_to_string(value);
    int count = check_digit_count(requested_count, 1, "toPrecision");
    Digits digits;
    generate_digits(&digits, number, DIGITS_PRECISION, count);
    bool exponential = digits.point <= -6 || digits.point > count;
    return format_digits(number, &digits, count - (exponential ? 1 : digits.point), exponential);
}

/* Rounds `digits` half up to `decimals` fraction digits, and removes trailing zeros. */
static void round_to_decimals(Digits *digits, int decimals) {
    int retained_count = digits->point + decimals;
    if (retained_count >= digits->length)
        return;
    bool rounds_up = get_digit(digits, retained_count) >= '5';
    while (retained_count > 0 && digits->text[retained_count - 1] == (rounds_up ? '9' : '0'))
        retained_count--;
    if (rounds_up && retained_count == 0) {
        digits->text[retained_count++] = '0';
        digits->point++;
    }
    if (rounds_up)
        digits->text[retained_count - 1]++;
    digits->length = retained_count > 0 ? retained_count : 0;
    if (retained_count <= 0)
        digits->point = 1;
}

/* Uses the en-US format: thousands separators and at most three fraction digits. */
static Value to_locale_string(Call call) {
    static const uint16_t infinity[] = {0x221E};
    Value value = get_this_number(call);
    double number = value_to_number(value);
    call_require_default_locale(call, 0);
    if (isnan(number))
        return primitive_to_string(value);
    Builder builder;
    builder_init(&builder);
    append_sign(&builder, copysign(1, number));
    if (isinf(number)) {
        builder_append(&builder, (StringView){infinity, 1, true});
        return builder_finish(&builder);
    }
    Digits digits;
    generate_digits(&digits, number, DIGITS_SHORTEST, 0);
    round_to_decimals(&digits, 3);
    int point = digits.point;
    for (int i = point > 0 ? 0 : point - 1; i < point || i < digits.length; i++) {
        if (i == point || (i > 0 && i < point && (point - i) % 3 == 0))
            builder_append_unit(&builder, i == point ? '.' : ',');
        builder_append_unit(&builder, get_digit(&digits, i));
    }
    return builder_finish(&builder);
}

static Value parse_float(Call call) {
    uint32_t length;
    StringView text = view_trim_start(string_get_view(call_get_string(call, 0)));
    return value_from_number(number_scan_decimal(text, &length));
}

static Value parse_int(Call call) {
    if (value_is_int(call.arguments[0]) && value_is_undefined(call.arguments[1]))
        return call.arguments[0];
    StringView text = view_trim_start(string_get_view(call_get_string(call, 0)));
    uint32_t radix = (uint32_t)number_to_int32(call_get_number(call, 1)), length;
    if (radix == 1 || radix > NOT_A_DIGIT || text.length == 0)
        return value_from_double(NAN);
    bool negative = view_get_unit(text, 0) == '-';
    uint32_t start = negative || view_get_unit(text, 0) == '+';
    if ((radix == 0 || radix == 16) && start + 1 < text.length &&
        view_get_unit(text, start) == '0' && (view_get_unit(text, start + 1) | 0x20) == 'x') {
        radix = 16;
        start += 2;
    }
    double magnitude =
        number_scan_integer(view_get_range(text, start, text.length), radix ? radix : 10, &length);
    return value_from_number(negative && length > 0 ? -magnitude : magnitude);
}

static Value is_nan(Call call) {
    return value_from_bool(isnan(call_get_number(call, 0)));
}

static Value is_finite(Call call) {
    return value_from_bool(isfinite(call_get_number(call, 0)));
}

static Value is_integer(Call call) {
    Value value = call.arguments[0];
    return value_from_bool(value_is_number(value) &&
                           value_to_number(value) - trunc(value_to_number(value)) == 0);
}

const NativeEntry number_natives[] = {
    {"isFinite", is_finite},
    {"isInteger", is_integer},
    {"isNaN", is_nan},
    {"numberToExponential", to_exponential},
    {"numberToFixed", to_fixed},
    {"numberToLocaleString", to_locale_string},
    {"numberToPrecision", to_precision},
    {"numberToString", to_string},
    {"numberValueOf", get_this_number},
    {"parseFloat", parse_float},
    {"parseInt", parse_int},
    {},
};
