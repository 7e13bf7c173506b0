/* A growable buffer of code units. It is Latin-1 until a wider unit is appended. */
#include "vm/runtime/builder.h"
#include "gc/bytes.h"
#include "vm/runtime/error.h"

void builder_grow(Builder *builder, size_t count, bool wide) {
    size_t required_length = builder->length + count,
           used = (size_t)builder->length << builder->wide;
    if (required_length > STRING_MAX_LENGTH)
        throw_error(ERROR_RANGE, "Invalid string length");
    bool shift = wide || builder->wide;
    size_t size = (size_t)builder->capacity << builder->wide;
    if (required_length << shift > size) {
        bool first = builder->units == builder->inline_units;
        size = size_max(required_length << shift,
                        size_min(2 * size, (size_t)STRING_MAX_LENGTH << shift));
        builder->units = scratch_resize(&builder->block, size);
        if (first)
            bytes_copy(builder->units, builder->inline_units, used);
    }
    builder->capacity = (uint32_t)(size >> shift);
    if (wide && !builder->wide) {
        for (size_t i = builder->length; i-- > 0;)
            ((uint16_t *)builder->units)[i] = builder->units[i];
        builder->wide = true;
    }
}

/* Extends `builder` by `count` uninitialized units and returns their address. */
ALWAYS_INLINE void *extend_units(Builder *builder, uint32_t count, bool wide) {
    builder_reserve(builder, count, wide);
    size_t used = (size_t)builder->length << builder->wide;
    builder->length += count;
    return builder->units + used;
}

static NEVER_INLINE void append_slow(Builder *builder, StringView text) {
    void *to = extend_units(builder, text.length, text.wide);
    view_copy_units(to, builder->wide, text);
}

void builder_append(Builder *builder, StringView text) {
    size_t used = builder->length;
    if (UNLIKELY(text.wide || builder->wide || used + text.length > builder->capacity)) {
        append_slow(builder, text);
        return;
    }
    builder->length += text.length;
    units_copy(builder->units + used, text.units, text.length);
}

void builder_append_code_point(Builder *builder, uint32_t point) {
    if (point > UINT16_MAX) {
        builder_append_unit(builder, code_point_to_lead(point));
        point = code_point_to_trail(point);
    }
    builder_append_unit(builder, (uint16_t)point);
}

void builder_append_repeated(Builder *builder, uint16_t unit, size_t count) {
    while (count-- > 0)
        builder_append_unit(builder, unit);
}

Value builder_finish(Builder *builder) {
    /* Shrink the block first, so that its unused capacity does not add to the peak memory. */
    if (builder->units != builder->inline_units && builder->length > 0)
        builder->units = scratch_resize(&builder->block, (size_t)builder->length << builder->wide);
    Value string = string_from_view(builder_get_view(builder));
    builder_destroy(builder);
    builder_init(builder);
    return string;
}
