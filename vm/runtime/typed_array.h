/* Typed arrays and their elements. A TypedArray's flags are its ElementType, `buffer` is its
 * ArrayBuffer, `start` is in bytes and `length` in elements. An ArrayBuffer's state is a Bytes
 * cell.
 *
 * Usually `bytes` is that cell and has no flags, and then the array is *direct*: `bytes` and
 * `length` are all that an access needs. Otherwise the buffer is resizable or detached, and an
 * access must get the current Bytes cell and length from it. So no buffer has to list its views. */
#pragma once

#include "vm/runtime/convert.h"
#include "vm/runtime/error.h"
#include "vm/runtime/object.h"

/* The interpreter's fast paths handle the types up to ELEMENT_FLOAT64. */
typedef enum {
    ELEMENT_INT8,
    ELEMENT_UINT8,
    ELEMENT_UINT8_CLAMPED,
    ELEMENT_INT16,
    ELEMENT_UINT16,
    ELEMENT_INT32,
    ELEMENT_UINT32,
    ELEMENT_FLOAT32,
    ELEMENT_FLOAT64,
    ELEMENT_FLOAT16,
    ELEMENT_BIGINT64,
    ELEMENT_BIGUINT64,
} ElementType;

/* The flags of an ArrayBuffer's Bytes cell. */
enum { BUFFER_RESIZABLE = 1 << 0, BUFFER_DETACHED = 1 << 1 };

/* The `length` of an array that always extends to the end of its resizable buffer. */
constexpr uint32_t TYPED_ARRAY_TRACKS_BUFFER = UINT32_MAX;

enum { TYPED_ARRAY_OUT_OF_BOUNDS = -1, FLOAT16_INFINITY = 0x7C00 };

/* Returns log2 of the element size of `type` in bytes. */
ALWAYS_INLINE uint32_t element_get_shift(ElementType type) {
    static const uint8_t shifts[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 1, 3, 3};
    return shifts[type];
}

ALWAYS_INLINE bool element_is_bigint(ElementType type) {
    return type >= ELEMENT_BIGINT64;
}

ALWAYS_INLINE bool element_is_float(ElementType type) {
    return type >= ELEMENT_FLOAT32 && type <= ELEMENT_FLOAT16;
}

/* Returns whether `value` can be stored without conversion. */
ALWAYS_INLINE bool element_accepts_value(ElementType type, Value value) {
    return element_is_bigint(type) ? value_is_bigint(value) : value_is_number(value);
}

ALWAYS_INLINE Value element_convert(ElementType type, Value primitive) {
    if (LIKELY(element_accepts_value(type, primitive)))
        return primitive;
    return element_is_bigint(type) ? primitive_to_bigint(primitive)
                                   : value_from_number(primitive_to_number(primitive));
}

ALWAYS_INLINE Bytes *buffer_get_bytes(const Object *buffer) {
    return value_to_cell(object_get_slot(buffer, 0));
}

ALWAYS_INLINE bool typed_array_is_direct(const TypedArray *array) {
    return LIKELY(((Bytes *)slot_get_cell(array->bytes))->header.flags == 0);
}

/* Returns the current length of `array`, or TYPED_ARRAY_OUT_OF_BOUNDS if its buffer is detached or
 * too short. */
int64_t typed_array_compute_length(const TypedArray *array);

/* Returns 0 if `array` is out of bounds. */
ALWAYS_INLINE uint32_t typed_array_get_length(const TypedArray *array) {
    if (typed_array_is_direct(array))
        return array->length;
    int64_t length = typed_array_compute_length(array);
    return length == TYPED_ARRAY_OUT_OF_BOUNDS ? 0 : (uint32_t)length;
}

/* Throws a TypeError if `array` is out of bounds. */
ALWAYS_INLINE uint32_t typed_array_require_length(const TypedArray *array) {
    if (typed_array_is_direct(array))
        return array->length;
    int64_t length = typed_array_compute_length(array);
    if (length == TYPED_ARRAY_OUT_OF_BOUNDS)
        throw_error(ERROR_TYPE, "The ArrayBuffer is detached, or too short for its view");
    return (uint32_t)length;
}

ALWAYS_INLINE uint8_t *typed_array_get_data(const TypedArray *array) {
    Bytes *bytes = typed_array_is_direct(array) ? slot_get_cell(array->bytes)
                                                : buffer_get_bytes(slot_get_cell(array->buffer));
    return bytes->data + array->start;
}

uint16_t float16_from_double(double number);
double float16_to_double(uint16_t bits);

/* Canonicalizes a NaN, because an element may hold any bits and only the canonical NaN can be
 * boxed. */
ALWAYS_INLINE Value element_from_double(double number) {
    return value_from_double(number == number ? number : __builtin_nan(""));
}

/* `data` is aligned for `type`. Returns false for a type past ELEMENT_FLOAT64. */
ALWAYS_INLINE bool element_try_read(ElementType type, const void *data, size_t index,
                                    Value *value) {
    switch (type) {
    case ELEMENT_INT8:
        *value = value_from_int(((const int8_t *)data)[index]);
        return true;
    case ELEMENT_UINT8:
    case ELEMENT_UINT8_CLAMPED:
        *value = value_from_int(((const uint8_t *)data)[index]);
        return true;
    case ELEMENT_INT16:
        *value = value_from_int(((const int16_t *)data)[index]);
        return true;
    case ELEMENT_UINT16:
        *value = value_from_int(((const uint16_t *)data)[index]);
        return true;
    case ELEMENT_INT32:
        *value = value_from_int(((const int32_t *)data)[index]);
        return true;
    case ELEMENT_UINT32:
        *value = value_from_uint(((const uint32_t *)data)[index]);
        return true;
    case ELEMENT_FLOAT32:
        *value = element_from_double(((const float *)data)[index]);
        return true;
    case ELEMENT_FLOAT64:
        *value = element_from_double(((const double *)data)[index]);
        return true;
    case ELEMENT_FLOAT16:
    case ELEMENT_BIGINT64:
    case ELEMENT_BIGUINT64:
        return false;
    }
    unreachable();
}

ALWAYS_INLINE uint8_t element_clamp(double number) {
    return number > 0 ? number < 255 ? (uint8_t)__builtin_rint(number) : 255 : 0;
}

/* Returns false for a type past ELEMENT_FLOAT64. For the others, `number` is an integer or a
 * double. */
ALWAYS_INLINE bool element_try_write(ElementType type, void *data, size_t index, Value number) {
    switch (type) {
    case ELEMENT_INT8:
    case ELEMENT_UINT8:
        ((uint8_t *)data)[index] = (uint8_t)value_to_int32(number);
        return true;
    case ELEMENT_UINT8_CLAMPED:
        ((uint8_t *)data)[index] = element_clamp(value_to_number(number));
        return true;
    case ELEMENT_INT16:
    case ELEMENT_UINT16:
        ((uint16_t *)data)[index] = (uint16_t)value_to_int32(number);
        return true;
    case ELEMENT_INT32:
    case ELEMENT_UINT32:
        ((int32_t *)data)[index] = value_to_int32(number);
        return true;
    case ELEMENT_FLOAT32:
        ((float *)data)[index] = (float)value_to_number(number);
        return true;
    case ELEMENT_FLOAT64:
        ((double *)data)[index] = value_to_number(number);
        return true;
    case ELEMENT_FLOAT16:
    case ELEMENT_BIGINT64:
    case ELEMENT_BIGUINT64:
        return false;
    }
    unreachable();
}

Value element_read_slow(ElementType type, const void *data, size_t index);
void element_write_slow(ElementType type, void *data, size_t index, Value value);

/* Allocates if the element is a BigInt. */
ALWAYS_INLINE Value element_read(ElementType type, const void *data, size_t index) {
    Value value;
    return element_try_read(type, data, index, &value) ? value
                                                       : element_read_slow(type, data, index);
}

/* Requires element_accepts_value(). */
ALWAYS_INLINE void element_write(ElementType type, void *data, size_t index, Value value) {
    if (!element_try_write(type, data, index, value))
        element_write_slow(type, data, index, value);
}
