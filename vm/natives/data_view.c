/* DataView's getters and setters. A DataView's state is a typed array of its bytes. */
#include "vm/natives/native.h"
#include "vm/runtime/object.h"
#include "vm/runtime/typed_array.h"

/* Returns the address of the element of `type` at the offset in argument 0. For a setter, also
 * converts argument 1 into `*stored`. */
ALWAYS_INLINE uint8_t *get_element_address(Call call, ElementType type, Value *stored) {
    if (!value_has_class(call_get_this(call), CLASS_DATA_VIEW))
        throw_error(ERROR_TYPE, "%v is not a DataView", call_get_this(call));
    const TypedArray *bytes = value_to_cell(object_get_slot(value_to_cell(call_get_this(call)), 0));
    double index = call_get_integer(call, 0);
    if (index < 0 || index >= 0x1p53)
        throw_error(ERROR_RANGE, "Invalid offset: %v", call.arguments[0]);
    if (stored)
        *stored = element_accepts_value(type, call.arguments[1])
                      ? call.arguments[1]
                      : element_convert(type, call_get_primitive(call, 1, CONVERT_TO_PRIMITIVE));
    int64_t offset = (int64_t)index;
    if (offset + (1 << element_get_shift(type)) > typed_array_require_length(bytes))
        throw_error(ERROR_RANGE, "Offset is outside the bounds of the DataView");
    return typed_array_get_data(bytes) + offset;
}

ALWAYS_INLINE void copy_with_byte_order(uint8_t *to, const uint8_t *from, size_t size,
                                        Value little_endian) {
    bool is_little_endian = !value_is_undefined(little_endian) && value_to_boolean(little_endian);
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        to[i] = from[is_little_endian ? i : size - 1 - i];
}

ALWAYS_INLINE Value read_view_element(Call call, ElementType type) {
    alignas(double) uint8_t element[sizeof(double)];
    size_t size = (size_t)1 << element_get_shift(type);
    copy_with_byte_order(element, get_element_address(call, type, NULL), size, call.arguments[1]);
    return element_read(type, element, 0);
}

ALWAYS_INLINE Value write_view_element(Call call, ElementType type) {
    alignas(double) uint8_t element[sizeof(double)];
    size_t size = (size_t)1 << element_get_shift(type);
    Value number = {};
    uint8_t *to = get_element_address(call, type, &number);
    element_write(type, element, 0, number);
    copy_with_byte_order(to, element, size, call.arguments[2]);
    return VALUE_UNDEFINED;
}

// clang-format off
#define VIEW_TYPES(TYPE)                                                                           \
    TYPE(Int8, INT8) TYPE(Uint8, UINT8) TYPE(Int16, INT16) TYPE(Uint16, UINT16)                    \
    TYPE(Int32, INT32) TYPE(Uint32, UINT32) TYPE(Float32, FLOAT32) TYPE(Float64, FLOAT64)          \
    TYPE(Float16, FLOAT16) TYPE(BigInt64, BIGINT64) TYPE(BigUint64, BIGUINT64)
// clang-format on

#define TYPE(Name, NAME)                                                                           \
    static Value view_get_##Name(Call call) {                                                      \
        return read_view_element(call, ELEMENT_##NAME);                                            \
    }                                                                                              \
    static Value view_set_##Name(Call call) {                                                      \
        return write_view_element(call, ELEMENT_##NAME);                                           \
    }
VIEW_TYPES(TYPE)
#undef TYPE

#define TYPE(Name, NAME) {"viewGet" #Name, view_get_##Name}, {"viewSet" #Name, view_set_##Name},
const NativeEntry data_view_natives[] = {VIEW_TYPES(TYPE){}};
