/* The uncommon cases of typed arrays: binary16 and BigInt elements, and buffers that are resizable
 * or detached. */
#include "vm/runtime/typed_array.h"
#include "vm/runtime/bigint.h"

#include <math.h>

/* The compiler's conversions of _Float16 are calls into libgcc, which is not counted. */
enum {
    FLOAT16_SIGN = 0x8000,
    FLOAT16_NAN = 0x7E00,
    FLOAT16_MIN_NORMAL = 0x400,
    FLOAT16_DROPPED_BITS = 52 - 10,
    FLOAT16_BIAS_DIFFERENCE = (1023 - 15) << 10,
};

uint16_t float16_from_double(double number) {
    double magnitude = fabs(number);
    uint16_t sign = signbit(number) ? FLOAT16_SIGN : 0;
    if (!(magnitude < 65520))
        return isnan(number) ? FLOAT16_NAN : sign | FLOAT16_INFINITY;
    if (magnitude < 0x1p-14)
        return sign | (uint16_t)__builtin_rint(magnitude * 0x1p24);
    /* Rounds to nearest, with ties to even. A carry increments the exponent. */
    uint64_t bits = (DoubleBits){.number = magnitude}.bits;
    bits += (UINT64_C(1) << (FLOAT16_DROPPED_BITS - 1)) - 1 + (bits >> FLOAT16_DROPPED_BITS & 1);
    return sign | (uint16_t)((bits >> FLOAT16_DROPPED_BITS) - FLOAT16_BIAS_DIFFERENCE);
}

double float16_to_double(uint16_t bits) {
    uint32_t unsigned_bits = bits % FLOAT16_SIGN;
    if (unsigned_bits > FLOAT16_INFINITY)
        return NAN;
    DoubleBits normal = {.bits = (uint64_t)(unsigned_bits + FLOAT16_BIAS_DIFFERENCE)
                                 << FLOAT16_DROPPED_BITS};
    double magnitude = unsigned_bits == FLOAT16_INFINITY    ? INFINITY
                       : unsigned_bits < FLOAT16_MIN_NORMAL ? unsigned_bits * 0x1p-24
                                                            : normal.number;
    return bits & FLOAT16_SIGN ? -magnitude : magnitude;
}

Value element_read_slow(ElementType type, const void *data, size_t index) {
    if (type == ELEMENT_FLOAT16)
        return value_from_double(float16_to_double(((const uint16_t *)data)[index]));
    return type == ELEMENT_BIGINT64 ? bigint_from_integer(((const int64_t *)data)[index])
                                    : bigint_from_integer(((const uint64_t *)data)[index]);
}

void element_write_slow(ElementType type, void *data, size_t index, Value value) {
    if (type == ELEMENT_FLOAT16)
        ((uint16_t *)data)[index] = float16_from_double(value_to_number(value));
    else
        ((uint64_t *)data)[index] = bigint_to_uint64(value_to_bigint(value));
}

int64_t typed_array_compute_length(const TypedArray *array) {
    const Bytes *bytes = buffer_get_bytes(slot_get_cell(array->buffer));
    if (bytes->header.flags & BUFFER_DETACHED || array->start > bytes->length)
        return TYPED_ARRAY_OUT_OF_BOUNDS;
    uint64_t capacity = (bytes->length - array->start) >> element_get_shift(array->header.flags);
    if (array->length == TYPED_ARRAY_TRACKS_BUFFER)
        return (int64_t)capacity;
    return array->length <= capacity ? (int64_t)array->length : TYPED_ARRAY_OUT_OF_BOUNDS;
}
