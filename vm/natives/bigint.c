/* The BigInt function and its methods. */
#include "vm/natives/string.h"
#include "vm/runtime/bigint_arithmetic.h"
#include "vm/runtime/object.h"

#include <math.h>

/* Implements BigInt(value). */
static Value convert_to_bigint(Call call) {
    Value value = call_get_primitive(call, 0, CONVERT_TO_PRIMITIVE);
    if (!value_is_number(value))
        return primitive_to_bigint(value);
    double number = value_to_number(value);
    if (!isfinite(number) || trunc(number) != number)
        throw_error(ERROR_RANGE, "Cannot convert %v to a BigInt: it is not an integer", value);
    return bigint_from_double(number);
}

/* Implements Number(value), which accepts a BigInt, unlike ToNumber. */
static Value convert_to_number(Call call) {
    Value value = call_get_primitive(call, 0, CONVERT_TO_PRIMITIVE);
    return value_from_number(value_is_bigint(value) ? bigint_to_double(value_to_bigint(value))
                                                    : primitive_to_number(value));
}

static Value truncate_argument(Call call, bool is_signed) {
    double bit_count = call_get_integer(call, 0);
    if (bit_count < 0 || bit_count >= 0x1p53)
        throw_error(ERROR_RANGE, "Invalid number of bits: %v", call.arguments[0]);
    Value value = primitive_to_bigint(call_get_primitive(call, 1, CONVERT_TO_PRIMITIVE));
    return bigint_truncate(value_to_bigint(value), (uint64_t)(int64_t)bit_count, is_signed);
}

static Value truncate_signed(Call call) {
    return truncate_argument(call, true);
}

static Value truncate_unsigned(Call call) {
    return truncate_argument(call, false);
}

static Value get_this_bigint(Call call) {
    Value value = call_get_this(call);
    if (value_has_class(value, CLASS_BIGINT))
        return object_get_slot(value_to_cell(value), 0);
    if (!value_is_bigint(value))
        throw_error(ERROR_TYPE, "%v is not a BigInt", value);
    return value;
}

static Value to_string(Call call) {
    const BigInt *bigint = value_to_bigint(get_this_bigint(call));
    double radix = value_is_undefined(call.arguments[0]) ? 10 : call_get_integer(call, 0);
    if (radix < 2 || radix > 36)
        throw_error(ERROR_RANGE, "The radix must be between 2 and 36, got %v", call.arguments[0]);
    return bigint_to_string(bigint, (uint32_t)radix);
}

static Value to_locale_string(Call call) {
    const BigInt *bigint = value_to_bigint(get_this_bigint(call));
    call_require_default_locale(call, 0);
    StringView text = string_get_view(bigint_to_string(bigint, 10));
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < text.length; i++) {
        if (i > bigint->is_negative && (text.length - i) % 3 == 0)
            builder_append_unit(&builder, ',');
        builder_append_unit(&builder, view_get_unit(text, i));
    }
    return builder_finish(&builder);
}

const NativeEntry bigint_natives[] = {
    {"bigintAsIntN", truncate_signed},          {"bigintAsUintN", truncate_unsigned},
    {"bigintToLocaleString", to_locale_string}, {"bigintToString", to_string},
    {"bigintValueOf", get_this_bigint},         {"convertToBigInt", convert_to_bigint},
    {"convertToNumber", convert_to_number},     {},
};
