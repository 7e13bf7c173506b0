/* Arrays of unsigned integers whose element size is 2^`shift` bytes. */
#pragma once

#include "gc/host.h"

/* Expands an inline function for each size, and calls the one for `shift`. */
#define DISPATCH_ON_SHIFT(shift, function, ...)                                                    \
    ((shift) == 0   ? function(0, __VA_ARGS__)                                                     \
     : (shift) == 1 ? function(1, __VA_ARGS__)                                                     \
     : (shift) == 2 ? function(2, __VA_ARGS__)                                                     \
                    : function(3, __VA_ARGS__))

ALWAYS_INLINE uint64_t unsigned_read(uint32_t shift, const void *data, size_t index) {
    return shift == 0   ? ((const uint8_t *)data)[index]
           : shift == 1 ? ((const uint16_t *)data)[index]
           : shift == 2 ? ((const uint32_t *)data)[index]
                        : ((const uint64_t *)data)[index];
}

ALWAYS_INLINE void unsigned_write(uint32_t shift, void *data, size_t index, uint64_t bits) {
    if (shift == 0)
        ((uint8_t *)data)[index] = (uint8_t)bits;
    else if (shift == 1)
        ((uint16_t *)data)[index] = (uint16_t)bits;
    else if (shift == 2)
        ((uint32_t *)data)[index] = (uint32_t)bits;
    else
        ((uint64_t *)data)[index] = bits;
}

/* Allocates the scratch block that unsigned_sort() needs, which may be empty. May abort the
 * step. */
Block unsigned_allocate_sort_buffer(uint32_t shift, size_t length);

/* Sorts `keys` in ascending order and frees `buffer`. Cannot fail. */
void unsigned_sort(uint32_t shift, void *keys, size_t length, Block buffer);
