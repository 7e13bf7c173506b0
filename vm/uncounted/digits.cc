/* The C interface to double-conversion. It calls the algorithms directly, because the converter
 * classes need the C++ runtime, and loading that would double the start-up time. */
#include "vm/runtime/digits.h"

#include <double-conversion/bignum-dtoa.h>
#include <double-conversion/fast-dtoa.h>
#include <double-conversion/fixed-dtoa.h>
#include <double-conversion/strtod.h>

using namespace double_conversion;

bool digits_from_double(Digits *digits, double number, DigitsMode mode, int count) {
    Vector<char> text(digits->text, sizeof digits->text);
    int *length = &digits->length, *point = &digits->point;
    bool is_shortest = mode == DIGITS_SHORTEST;
    if (mode == DIGITS_FIXED
            ? FastFixedDtoa(number, count, text, length, point)
            : FastDtoa(number, is_shortest ? FAST_DTOA_SHORTEST : FAST_DTOA_PRECISION, count, text,
                       length, point))
        return false;
    BignumDtoaMode bignum_mode = is_shortest            ? BIGNUM_DTOA_SHORTEST
                                 : mode == DIGITS_FIXED ? BIGNUM_DTOA_FIXED
                                                        : BIGNUM_DTOA_PRECISION;
    BignumDtoa(number, bignum_mode, count, text, length, point);
    return true;
}

double digits_to_double(const char *text, int length, int exponent) {
    return Strtod(Vector<const char>(text, length), exponent);
}
