/* Conversion between BigInts and strings. */
#include "vm/runtime/bigint.h"
#include "vm/runtime/error.h"
#include "vm/runtime/number.h"

#include <stdckdint.h>

/* `text` holds valid digits, and the first is not 0. */
static Value parse_long_magnitude(StringView text, uint32_t radix, bool is_negative) {
    double digit_bits = radix == 10 ? 3.321928094887363 : __builtin_ctz(radix);
    bigint_check_size((uint64_t)((text.length - 1) * digit_bits) + 1);
    /* mpn_set_str() needs one more limb than the longest result. */
    BigInt *bigint = bigint_new((size_t)(text.length * digit_bits - 1) / BIGINT_LIMB_BITS + 2);
    Block block = {};
    uint8_t *digits = scratch_resize(&block, text.length);
    for (size_t i = 0; i < text.length; i++)
        digits[i] = (uint8_t)unit_to_digit(view_get_unit(text, i));
    size_t length = charged_mpn_set_str(bigint_get_limbs(bigint), digits, text.length, radix);
    block_free(&block);
    while (length < bigint->length)
        bigint_get_limbs(bigint)[length++] = 0;
    return bigint_finish(bigint, is_negative);
}

static Value parse_magnitude(StringView text, uint32_t radix, bool is_negative) {
    uint32_t zero_count = 0;
    Limb magnitude = 0;
    bool is_long = false;
    for (size_t i = 0; i < text.length; i++) {
        uint32_t digit = unit_to_digit(view_get_unit(text, i));
        if (digit >= radix)
            return VALUE_UNDEFINED;
        if (is_long)
            continue;
        is_long = ckd_mul(&magnitude, magnitude, radix) || ckd_add(&magnitude, magnitude, digit);
        zero_count += !is_long && magnitude == 0;
    }
    if (is_long)
        return parse_long_magnitude(view_get_range(text, zero_count, text.length), radix,
                                    is_negative);
    return bigint_from_magnitude(magnitude, is_negative);
}

Value bigint_from_view(StringView text) {
    text = view_trim_end(view_trim_start(text));
    uint32_t first = text.length > 1 ? view_get_unit(text, 0) : 0;
    uint32_t letter = text.length > 2 && first == '0' ? view_get_unit(text, 1) | 0x20 : 0;
    uint32_t radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    uint32_t start = radix != 10 ? 2 : first == '+' || first == '-';
    return parse_magnitude(view_get_range(text, start, text.length), radix, first == '-');
}

/* `digits` holds `count` digit values, at least one. */
static Value join_digits(const uint8_t *digits, size_t count, bool is_negative) {
    for (; count > 1 && *digits == 0; count--)
        digits++;
    String *string = string_new(count + is_negative, false);
    string->units[0] = '-';
    for (size_t i = 0; i < count; i++)
        string->units[is_negative + i] = digits[i] + (digits[i] < 10 ? '0' : 'a' - 10);
    return value_from_string(string);
}

static Value format_long_bigint(const BigInt *bigint, uint32_t radix) {
    size_t min_digit_bits = 31 - __builtin_clz(radix), size = bigint->length * sizeof(Limb);
    size_t max_digit_bits = 32 - __builtin_clz(radix - 1);
    if (bigint_count_bits(bigint) / max_digit_bits > STRING_MAX_LENGTH)
        throw_error(ERROR_RANGE, "Invalid string length");
    /* mpn_get_str() overwrites its operand and the limb after it. */
    size_t operand_size = size + sizeof(Limb);
    Block block = {};
    uint8_t *operand = scratch_resize(
        &block, operand_size + (size_t)bigint->length * BIGINT_LIMB_BITS / min_digit_bits + 2);
    bytes_copy(operand, bigint->limbs, size);
    uint8_t *digits = operand + operand_size;
    size_t count = charged_mpn_get_str(digits, radix, (Limb *)operand, bigint->length);
    Value string = join_digits(digits, count, bigint->is_negative);
    block_free(&block);
    return string;
}

Value bigint_to_string(const BigInt *bigint, uint32_t radix) {
    if (bigint->length > 1)
        return format_long_bigint(bigint, radix);
    uint8_t digits[BIGINT_LIMB_BITS], *end = digits + sizeof digits, *start = end;
    for (Limb rest = *bigint_get_limbs(bigint); start == end || rest > 0; rest /= radix)
        *--start = (uint8_t)(rest % radix);
    return join_digits(start, (size_t)(end - start), bigint->is_negative);
}
