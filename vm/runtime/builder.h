/* A string builder, which uses a scratch block when `inline_units` is full. A Builder must not be
 * copied. A host allocation failure aborts the step, and exceeding STRING_MAX_LENGTH throws. */
#pragma once

#include "vm/runtime/string.h"

typedef struct {
    Block block;
    uint8_t *units;
    uint32_t length;
    uint32_t capacity;
    bool wide;
    alignas(uint16_t) uint8_t inline_units[4 * KIB];
} Builder;

/* Initializes `builder` to the empty string. Required before any other use. */
ALWAYS_INLINE void builder_init(Builder *builder) {
    builder->block = (Block){};
    builder->units = builder->inline_units;
    builder->length = 0;
    builder->capacity = sizeof builder->inline_units;
    builder->wide = false;
}

/* Frees the scratch block, if any. Call builder_init() before reusing `builder`. */
ALWAYS_INLINE void builder_destroy(Builder *builder) {
    if (builder->units != builder->inline_units)
        block_free(&builder->block);
}

/* Reserves capacity for `count` more units, and converts `builder` to UTF-16 if `wide` is set. */
void builder_grow(Builder *builder, size_t count, bool wide);

ALWAYS_INLINE void builder_reserve(Builder *builder, size_t count, bool wide) {
    if (UNLIKELY(builder->length + count > builder->capacity || wide > builder->wide))
        builder_grow(builder, count, wide);
}

ALWAYS_INLINE void builder_append_unit(Builder *builder, uint16_t unit) {
    builder_reserve(builder, 1, unit > UINT8_MAX);
    if (builder->wide)
        ((uint16_t *)builder->units)[builder->length++] = unit;
    else
        builder->units[builder->length++] = (uint8_t)unit;
}

void builder_append(Builder *builder, StringView text);
void builder_append_code_point(Builder *builder, uint32_t point);
void builder_append_repeated(Builder *builder, uint16_t unit, size_t count);

/* Returns a view of the contents of `builder`, valid until the next append. */
ALWAYS_INLINE StringView builder_get_view(const Builder *builder) {
    return (StringView){builder->units, builder->length, builder->wide};
}

/* Returns the contents as a string, and resets `builder`. */
Value builder_finish(Builder *builder);
