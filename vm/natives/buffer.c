/* ArrayBuffers. The Bytes cell of a resizable one may have zeroed capacity past its `length`. */
#include "vm/natives/native.h"
#include "vm/runtime/typed_array.h"

enum { MAX_BUFFER_LENGTH = INT32_MAX };

static size_t call_get_buffer_length(Call call, int32_t index) {
    double length = value_to_number(call.arguments[index]);
    if (length > MAX_BUFFER_LENGTH)
        throw_error(ERROR_RANGE, "An ArrayBuffer must be smaller than 2 GiB");
    return (uint32_t)length;
}

static Bytes *require_buffer_bytes(Value buffer) {
    if (!value_has_class(buffer, CLASS_ARRAY_BUFFER))
        throw_error(ERROR_TYPE, "%v is not an ArrayBuffer", buffer);
    return buffer_get_bytes(value_to_cell(buffer));
}

static Bytes *allocate_bytes(size_t length, size_t capacity, uint8_t flags) {
    Bytes *bytes = cell_new(CELL_BYTES, sizeof(Bytes) + capacity);
    bytes->header.flags = flags;
    bytes->length = length;
    return bytes;
}

/* Takes (prototype, length, maxLength) and returns a zero-filled ArrayBuffer, which is resizable
 * unless `maxLength` is undefined. The library stores `maxLength`. */
static Value buffer_new(Call call) {
    size_t length = call_get_buffer_length(call, 1);
    bool is_resizable = !value_is_undefined(call.arguments[2]);
    if (is_resizable)
        call_get_buffer_length(call, 2);
    Bytes *bytes = allocate_bytes(length, length, is_resizable ? BUFFER_RESIZABLE : 0);
    return value_from_object(object_new_with_class(value_to_cell(call.arguments[0]),
                                                   CLASS_ARRAY_BUFFER, value_from_cell(bytes)));
}

static Value buffer_get_length(Call call) {
    return value_from_int((int32_t)require_buffer_bytes(call.arguments[0])->length);
}

static Value buffer_require_length(Call call) {
    const Bytes *bytes = require_buffer_bytes(call.arguments[0]);
    if (bytes->header.flags & BUFFER_DETACHED)
        throw_error(ERROR_TYPE, "The ArrayBuffer is detached");
    return value_from_int((int32_t)bytes->length);
}

static Value buffer_is_detached(Call call) {
    return value_from_bool(require_buffer_bytes(call.arguments[0])->header.flags & BUFFER_DETACHED);
}

/* A direct view still refers to the old cell, whose flag makes it look at the buffer. */
static Value buffer_detach(Call call) {
    Bytes *old = require_buffer_bytes(call.arguments[0]);
    Bytes *empty = allocate_bytes(0, 0, BUFFER_DETACHED);
    old->header.flags = BUFFER_DETACHED;
    object_set_slot(value_to_cell(call.arguments[0]), 0, value_from_cell(empty));
    return VALUE_UNDEFINED;
}

/* Takes (buffer, length, maxLength), validated by the library. The capacity changes by at least a
 * constant factor, so a sequence of small changes takes linear time. */
static Value buffer_resize(Call call) {
    Bytes *old = require_buffer_bytes(call.arguments[0]);
    size_t length = call_get_buffer_length(call, 1), capacity = old->header.size - sizeof(Bytes);
    if (length <= capacity && length >= capacity / 4) {
        if (length < old->length)
            bytes_fill(old->data + length, 0, old->length - length);
        old->length = length;
        return VALUE_UNDEFINED;
    }
    capacity = length < capacity ? length : size_max(length, capacity + capacity / 2);
    Bytes *bytes = allocate_bytes(length, size_min(capacity, call_get_buffer_length(call, 2)),
                                  BUFFER_RESIZABLE);
    bytes_copy(bytes->data, old->data, size_min(length, old->length));
    object_set_slot(value_to_cell(call.arguments[0]), 0, value_from_cell(bytes));
    return VALUE_UNDEFINED;
}

const NativeEntry buffer_natives[] = {
    {"bufferDetach", buffer_detach},
    {"bufferGetLength", buffer_get_length},
    {"bufferIsDetached", buffer_is_detached},
    {"bufferNew", buffer_new},
    {"bufferRequireLength", buffer_require_length},
    {"bufferResize", buffer_resize},
    {},
};
