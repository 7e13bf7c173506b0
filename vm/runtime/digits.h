/* Correctly rounded conversion between doubles and decimal digits, by the double-conversion
 * library. Counted code calls these through vm/runtime/charged_calls.h. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    DIGITS_SHORTEST,  /* the minimum digits that round-trip */
    DIGITS_FIXED,     /* `count` digits after the decimal point */
    DIGITS_PRECISION, /* `count` significant digits */
} DigitsMode;

/* Represents 0.`text` * 10^`point`. Trailing zeros may be omitted. */
typedef struct {
    char text[128];
    int length;
    int point;
} Digits;

/* `number` is positive and finite, and below 1e21 for DIGITS_FIXED. `count` is at most 101. A tie
 * rounds up. Returns whether the fast algorithm failed, so that the bignum algorithm ran. */
bool digits_from_double(Digits *digits, double number, DigitsMode mode, int count);

/* Returns the decimal integer in `text` multiplied by 10^`exponent`. */
double digits_to_double(const char *text, int length, int exponent);

#ifdef __cplusplus
}
#endif
