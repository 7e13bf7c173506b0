/* Conversion between numbers and strings in ECMAScript syntax. */
#pragma once

#include "vm/runtime/string.h"

enum { NUMBER_TEXT_SIZE = 32, NOT_A_DIGIT = 36 };

/* `number` is an integer or a double. The returned view may point into `buffer`. */
StringView number_to_view(Value number, char buffer[NUMBER_TEXT_SIZE]);

/* Implements StringToNumber. Returns NaN if `text` is not a number. */
double number_from_view(StringView text);

/* The number_scan_ functions parse the longest numeric prefix of `text` and store its length in
 * `*length`. If there is none, they store 0 and return NaN. */

/* Parses a decimal literal or Infinity, with an optional sign. */
double number_scan_decimal(StringView text, uint32_t *length);

/* Parses unsigned digits. The result is correctly rounded if `radix` is 10 or a power of two. */
double number_scan_integer(StringView text, uint32_t radix, uint32_t *length);

/* Returns the digit value of `unit` in radix 36, or NOT_A_DIGIT. */
ALWAYS_INLINE uint32_t unit_to_digit(uint32_t unit) {
    if (unit - '0' < 10)
        return unit - '0';
    return (unit | 0x20) - 'a' < 26 ? (unit | 0x20) - 'a' + 10 : NOT_A_DIGIT;
}

/* Returns the value of `count` hexadecimal digits at `index`, or -1 if one is missing or
 * invalid. */
int32_t view_parse_hex(StringView text, uint32_t index, uint32_t count);
