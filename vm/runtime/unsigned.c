/* Sorts unsigned integers: insertion sort for short arrays, and radix sort otherwise. */
#include "vm/runtime/unsigned.h"

#include "gc/bytes.h"
#include "vm/runtime/error.h"

enum { MIN_RADIX_SORT_LENGTH = 48 };

ALWAYS_INLINE void insertion_sort(uint32_t shift, void *keys, size_t length) {
    for (size_t next = 1; next < length; next++) {
        uint64_t key = unsigned_read(shift, keys, next);
        size_t index = next;
        for (; index > 0 && unsigned_read(shift, keys, index - 1) > key; index--)
            unsigned_write(shift, keys, index, unsigned_read(shift, keys, index - 1));
        unsigned_write(shift, keys, index, key);
    }
}

/* LSD radix sort with 8-bit digits. Returns the array that holds the result: `keys` or
 * `temporary`. */
ALWAYS_INLINE uint8_t *radix_sort(uint32_t shift, uint8_t *keys, uint8_t *temporary,
                                  size_t length) {
    for (size_t byte = 0; byte < (size_t)1 << shift; byte++) {
        uint32_t starts[UINT8_MAX + 1];
        bytes_fill(starts, 0, sizeof starts);
        for (size_t i = 0; i < length; i++)
            starts[keys[(i << shift) + byte]]++;
        if (starts[keys[byte]] == length)
            continue;
        for (uint32_t digit = 0, total = 0; digit <= UINT8_MAX; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (size_t i = 0; i < length; i++)
            unsigned_write(shift, temporary, starts[keys[(i << shift) + byte]]++,
                           unsigned_read(shift, keys, i));
        uint8_t *sorted = temporary;
        temporary = keys;
        keys = sorted;
    }
    return keys;
}

Block unsigned_allocate_sort_buffer(uint32_t shift, size_t length) {
    Block buffer = {};
    if (length >= MIN_RADIX_SORT_LENGTH)
        scratch_resize(&buffer, length << shift);
    return buffer;
}

void unsigned_sort(uint32_t shift, void *keys, size_t length, Block buffer) {
    if (length < MIN_RADIX_SORT_LENGTH) {
        DISPATCH_ON_SHIFT(shift, insertion_sort, keys, length);
        return;
    }
    if (DISPATCH_ON_SHIFT(shift, radix_sort, keys, block_data(buffer), length) != keys)
        bytes_copy(keys, block_data(buffer), length << shift);
    block_free(&buffer);
}
