/* Typed arrays' constructors and methods. An argument that is an object uses the fallback, because
 * converting it may resize the buffer. */
#include "vm/runtime/typed_array.h"

#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/unsigned.h"

ALWAYS_INLINE TypedArray *require_typed_array(Value value) {
    if (!value_is_kind(value, CELL_TYPED_ARRAY))
        throw_error(ERROR_TYPE, "%v is not a typed array", value);
    return value_to_cell(value);
}

ALWAYS_INLINE uint8_t *get_element_address(const TypedArray *array, size_t index) {
    return typed_array_get_data(array) + (index << element_get_shift(array->header.flags));
}

ALWAYS_INLINE uint32_t call_get_count(Call call, int32_t index) {
    return (uint32_t)value_to_number(call.arguments[index]);
}

/* Takes (prototype, type, buffer, start, length), validated by the library, and returns a typed
 * array. If `length` is undefined, the array tracks the length of its resizable buffer. */
static Value typed_new(Call call) {
    Bytes *bytes = buffer_get_bytes(value_to_cell(call.arguments[2]));
    /* An empty cell stands in for one that resizing may replace, so that no view retains it. */
    if (bytes->header.flags & BUFFER_RESIZABLE) {
        bytes = cell_new(CELL_BYTES, sizeof(Bytes));
        bytes->header.flags = BUFFER_RESIZABLE;
    }
    TypedArray *array = object_new_with_kind(value_to_cell(call.arguments[0]), CELL_TYPED_ARRAY,
                                             sizeof(TypedArray));
    array->header.flags = (uint8_t)call_get_count(call, 1);
    slot_init_ref(&array->buffer, value_to_cell(call.arguments[2]));
    slot_init_ref(&array->bytes, bytes);
    array->start = call_get_count(call, 3);
    array->length =
        value_is_undefined(call.arguments[4]) ? TYPED_ARRAY_TRACKS_BUFFER : call_get_count(call, 4);
    return value_from_object(array);
}

static Value typed_get_type(Call call) {
    return value_from_int(require_typed_array(call.arguments[0])->header.flags);
}

static Value typed_get_buffer(Call call) {
    return value_from_object(slot_get_cell(require_typed_array(call.arguments[0])->buffer));
}

static Value typed_get_start(Call call) {
    return value_from_uint(require_typed_array(call.arguments[0])->start);
}

static Value typed_get_length(Call call) {
    return value_from_int((int32_t)typed_array_get_length(require_typed_array(call.arguments[0])));
}

static Value typed_require_length(Call call) {
    return value_from_int(
        (int32_t)typed_array_require_length(require_typed_array(call.arguments[0])));
}

static Value typed_is_out_of_bounds(Call call) {
    const TypedArray *array = require_typed_array(call.arguments[0]);
    return value_from_bool(!typed_array_is_direct(array) &&
                           typed_array_compute_length(array) == TYPED_ARRAY_OUT_OF_BOUNDS);
}

static Value typed_tracks_buffer(Call call) {
    return value_from_bool(require_typed_array(call.arguments[0])->length ==
                           TYPED_ARRAY_TRACKS_BUFFER);
}

/* Takes (array, value) and returns `value` converted to a number or a BigInt, as a store would. */
static Value typed_convert_element(Call call) {
    return element_convert(require_typed_array(call.arguments[0])->header.flags,
                           call_get_primitive(call, 1, CONVERT_TO_PRIMITIVE));
}

static void move_bytes(uint8_t *to, const uint8_t *from, size_t size) {
    if (to > from && to < from + size)
        bytes_copy_backward(to, from, size);
    else
        bytes_copy(to, from, size);
}

/* Takes (target, index, source, start, count) and copies elements. The ranges must be in bounds and
 * may overlap. */
static Value typed_copy(Call call) {
    const TypedArray *target = require_typed_array(call.arguments[0]),
                     *source = require_typed_array(call.arguments[2]);
    ElementType to_type = target->header.flags, from_type = source->header.flags;
    uint8_t *to = get_element_address(target, call_get_count(call, 1));
    const uint8_t *from = get_element_address(source, call_get_count(call, 3));
    size_t count = call_get_count(call, 4), size = count << element_get_shift(from_type);
    if (element_is_bigint(to_type) != element_is_bigint(from_type))
        throw_error(ERROR_TYPE, "Cannot copy between a typed array of BigInts and one of numbers");
    if (to_type == from_type || element_is_bigint(to_type)) {
        move_bytes(to, from, size);
        return VALUE_UNDEFINED;
    }
    Block temporary = {};
    if (size > 0 && slot_get_cell(target->buffer) == slot_get_cell(source->buffer)) {
        bytes_copy(scratch_resize(&temporary, size), from, size);
        from = block_data(temporary);
    }
    for (size_t i = 0; i < count; i++)
        element_write(to_type, to, i, element_read(from_type, from, i));
    block_free(&temporary);
    return VALUE_UNDEFINED;
}

/* Takes (target, index, source, count). If `source` is a dense array and `count` numbers fit in
 * `target`, copies its leading numbers. Returns the number of elements copied. */
static Value typed_copy_numbers(Call call) {
    const TypedArray *target = require_typed_array(call.arguments[0]);
    const Array *source = value_to_dense_array(call.arguments[2]);
    size_t index = call_get_count(call, 1), max_count = call_get_count(call, 3);
    if (!source || element_is_bigint(target->header.flags) ||
        index + max_count > typed_array_get_length(target))
        return value_from_int(0);
    uint8_t *to = get_element_address(target, index);
    uint32_t count = 0;
    max_count = size_min(max_count, source->length);
    for (; count < max_count && value_is_number(array_get_elements(source)->values[count].value);
         count++)
        element_write(target->header.flags, to, count,
                      array_get_elements(source)->values[count].value);
    return value_from_uint(count);
}

/* Returns whether argument 0 is a dense array of numbers, so that reading it runs no code. */
static Value is_dense_numbers(Call call) {
    const Array *array = value_to_dense_array(call.arguments[0]);
    for (uint32_t i = 0; array && i < array->length; i++)
        if (!value_is_number(array_get_elements(array)->values[i].value))
            return VALUE_FALSE;
    return value_from_bool(array);
}

static Value typed_to_list(Call call) {
    const TypedArray *array = require_typed_array(call.arguments[0]);
    uint32_t length = typed_array_get_length(array);
    Array *list = array_new(length);
    const uint8_t *data = typed_array_get_data(array);
    for (size_t i = 0; i < length; i++)
        slot_init(&array_get_elements(list)->values[i], element_read(array->header.flags, data, i));
    return value_from_object(list);
}

static Value typed_fill(Call call) {
    const TypedArray *array = require_typed_array(call_get_this(call));
    uint32_t length = typed_array_require_length(array);
    if (value_is_object(call.arguments[0]) || value_is_object(call.arguments[1]) ||
        value_is_object(call.arguments[2]))
        return NATIVE_USE_FALLBACK;
    Value element = element_convert(array->header.flags, call.arguments[0]);
    uint32_t start = call_get_position(call, 1, length, 0);
    uint32_t end = call_get_position(call, 2, length, length);
    if (start >= end)
        return call_get_this(call);
    uint8_t *to = get_element_address(array, start);
    size_t size = (size_t)(get_element_address(array, end) - to);
    element_write(array->header.flags, to, 0, element);
    units_repeat(to, (size_t)1 << element_get_shift(array->header.flags), size);
    return call_get_this(call);
}

#define DISPATCH_ON_ELEMENT_SIZE(array, ...)                                                       \
    DISPATCH_ON_SHIFT(element_get_shift((array)->header.flags), __VA_ARGS__)

ALWAYS_INLINE void reverse_elements(uint32_t shift, void *data, size_t length) {
    for (size_t low = 0; low < length / 2; low++) {
        uint64_t bits = unsigned_read(shift, data, low);
        unsigned_write(shift, data, low, unsigned_read(shift, data, length - 1 - low));
        unsigned_write(shift, data, length - 1 - low, bits);
    }
}

static Value typed_reverse(Call call) {
    const TypedArray *array = require_typed_array(call_get_this(call));
    uint32_t length = typed_array_require_length(array);
    DISPATCH_ON_ELEMENT_SIZE(array, reverse_elements, typed_array_get_data(array), length);
    return call_get_this(call);
}

ALWAYS_INLINE int64_t find_bits(uint32_t shift, const void *data, int64_t index, int64_t end,
                                uint64_t target_bits, uint64_t mask) {
    for (int64_t step = index < end ? 1 : -1; index != end; index += step)
        if ((unsigned_read(shift, data, (size_t)index) & mask) == target_bits)
            return index;
    return -1;
}

ALWAYS_INLINE uint64_t get_sign_bit(uint32_t shift) {
    return (uint64_t)1 << ((8 << shift) - 1);
}

/* Returns the first index from `start` to `end` (exclusive) whose element strictly equals argument
 * 0, or -1. */
static Value find_element(Call call, int64_t start, int64_t end) {
    const TypedArray *array = require_typed_array(call_get_this(call));
    ElementType type = array->header.flags;
    uint64_t stored = 0, mask = UINT64_MAX;
    if (element_accepts_value(type, call.arguments[0]))
        element_write(type, &stored, 0, call.arguments[0]);
    if (!value_strict_equals(element_read(type, &stored, 0), call.arguments[0]))
        return value_from_int(-1);
    if (element_is_float(type) && value_to_number(call.arguments[0]) == 0)
        mask = get_sign_bit(element_get_shift(type)) - 1;
    if (element_get_shift(type) == 0 && start < end) {
        start += (int64_t)bytes_find(get_element_address(array, (size_t)start), (uint8_t)stored,
                                     (size_t)(end - start));
        return value_from_int(start < end ? (int32_t)start : -1);
    }
    return value_from_int((int32_t)DISPATCH_ON_ELEMENT_SIZE(
        array, find_bits, typed_array_get_data(array), start, end, stored & mask, mask));
}

static Value typed_find_first_index(Call call) {
    uint32_t length = typed_array_require_length(require_typed_array(call_get_this(call)));
    if (value_is_object(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    return find_element(call, length ? call_get_position(call, 1, length, 0) : 0, length);
}

static Value typed_find_last_index(Call call) {
    double length = typed_array_require_length(require_typed_array(call_get_this(call)));
    if (value_is_object(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    double from = length > 0 && call.count > 1 ? call_get_integer(call, 1) : length;
    from = from < 0 ? from + length : from < length ? from : length - 1;
    return find_element(call, from < 0 ? -1 : (int64_t)from, -1);
}

static Value typed_includes(Call call) {
    if (!value_strict_equals(call.arguments[0], call.arguments[0]) ||
        value_is_object(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    return value_from_bool(value_to_int(typed_find_first_index(call)) >= 0);
}

/* Converts the elements to keys whose unsigned order is the sort order, or back if `is_inverse` is
 * set. Clears the sign of a NaN, so that it sorts last. */
ALWAYS_INLINE void convert_sort_keys(uint32_t shift, const TypedArray *array, size_t length,
                                     bool is_inverse) {
    ElementType type = array->header.flags;
    uint64_t sign = get_sign_bit(shift);
    uint64_t infinity = shift == 1   ? FLOAT16_INFINITY
                        : shift == 2 ? 0x7F800000
                                     : 0x7FF0000000000000;
    bool is_signed = type == ELEMENT_INT8 || type == ELEMENT_INT16 || type == ELEMENT_INT32 ||
                     type == ELEMENT_BIGINT64;
    void *data = typed_array_get_data(array);
    for (size_t i = 0; (is_signed || element_is_float(type)) && i < length; i++) {
        uint64_t bits = unsigned_read(shift, data, i);
        if (!is_signed && !is_inverse && (bits & ~sign) > infinity)
            bits &= ~sign;
        unsigned_write(shift, data, i,
                       !is_signed && !(bits & sign) == is_inverse ? ~bits : bits ^ sign);
    }
}

static Value typed_sort(Call call) {
    if (!value_is_undefined(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    const TypedArray *array = require_typed_array(call_get_this(call));
    uint32_t shift = element_get_shift(array->header.flags);
    uint32_t length = typed_array_require_length(array);
    Block sort_buffer = unsigned_allocate_sort_buffer(shift, length);
    DISPATCH_ON_SHIFT(shift, convert_sort_keys, array, length, false);
    unsigned_sort(shift, typed_array_get_data(array), length, sort_buffer);
    DISPATCH_ON_SHIFT(shift, convert_sort_keys, array, length, true);
    return call_get_this(call);
}

const NativeEntry typed_array_natives[] = {
    {"isDenseNumbers", is_dense_numbers},
    {"typedGetBuffer", typed_get_buffer},
    {"typedCopy", typed_copy},
    {"typedCopyNumbers", typed_copy_numbers},
    {"typedFill", typed_fill},
    {"typedIncludes", typed_includes},
    {"typedIndexOf", typed_find_first_index},
    {"typedLastIndexOf", typed_find_last_index},
    {"typedGetLength", typed_get_length},
    {"typedConvertElement", typed_convert_element},
    {"typedIsOutOfBounds", typed_is_out_of_bounds},
    {"typedRequireLength", typed_require_length},
    {"typedTracksBuffer", typed_tracks_buffer},
    {"typedToList", typed_to_list},
    {"typedNew", typed_new},
    {"typedReverse", typed_reverse},
    {"typedSort", typed_sort},
    {"typedGetStart", typed_get_start},
    {"typedGetType", typed_get_type},
    {},
};
