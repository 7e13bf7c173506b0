/* Bulk memory operations. Measured code uses these in place of libc's, which the exact counter
 * cannot see and whose instruction counts vary with the CPU. The cost of each depends on its length
 * and the data alone, never on a host address. */
#pragma once

#include "gc/base.h"

/* The ranges may overlap only if `to` lies below `from`. */
void bytes_copy(void *to, const void *from, size_t length);

typedef struct __attribute__((may_alias)) {
    uint64_t words[4];
} ShortCells;

/* bytes_copy() optimised for whole cells, which are usually short. Copies at least 32 bytes. */
ALWAYS_INLINE void bytes_copy_cells(uint8_t *to, const uint8_t *from, size_t length) {
    if (length > 2 * sizeof(ShortCells))
        return bytes_copy(to, from, length);
    ShortCells first = *(const ShortCells *)from;
    if (length > sizeof first) {
        ShortCells last = ((const ShortCells *)(from + length))[-1];
        ((ShortCells *)(to + length))[-1] = last;
    }
    *(ShortCells *)to = first;
}

/* For ranges that overlap with `to` above `from`. */
void bytes_copy_backward(void *to, const void *from, size_t length);

void bytes_fill(void *to, uint8_t byte, size_t length);
void bytes_fill_words(void *to, uint64_t word, size_t count);

/* Returns the index of the first byte that differs between `a` and `b`, or `length`. */
size_t bytes_find_mismatch(const void *a, const void *b, size_t length);

/* The index of the first occurrence of `byte`, or `length`. */
size_t bytes_find(const void *bytes, uint8_t byte, size_t length);
