/* Unaligned SIMD and word access to code units. */
#pragma once

#include "gc/bytes.h"

typedef uint8_t Lanes __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint8_t HalfLanes __attribute__((vector_size(8), aligned(1), may_alias));
typedef uint16_t WideLanes __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t EightUnits __attribute__((aligned(1), may_alias));
typedef uint32_t FourUnits __attribute__((aligned(1), may_alias));

/* The result of comparing Lanes: all bits are set in each lane where the comparison is true. */
typedef int8_t LaneMask __attribute__((vector_size(16)));
typedef uint64_t LaneMaskHalves __attribute__((vector_size(16)));

ALWAYS_INLINE bool lanes_test_any(LaneMask mask) {
    return ((LaneMaskHalves)mask)[0] | ((LaneMaskHalves)mask)[1];
}

/* Returns the index of the first set lane of `mask`, which must not be empty. */
ALWAYS_INLINE size_t lanes_find_first(LaneMask mask) {
    LaneMaskHalves halves = (LaneMaskHalves)mask;
    return (size_t)(halves[0] ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
}

/* Copies `size` bytes like bytes_copy(), but inline for short strings, where a call costs more than
 * the copy. */
ALWAYS_INLINE void units_copy(uint8_t *to, const uint8_t *from, size_t size) {
    if (size < sizeof(FourUnits)) {
        if (size == 0)
            return;
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    } else if (size <= sizeof(EightUnits)) {
        *(FourUnits *)to = *(const FourUnits *)from;
        ((FourUnits *)(to + size))[-1] = ((const FourUnits *)(from + size))[-1];
    } else if (size <= sizeof(Lanes)) {
        *(EightUnits *)to = *(const EightUnits *)from;
        ((EightUnits *)(to + size))[-1] = ((const EightUnits *)(from + size))[-1];
    } else {
        bytes_copy(to, from, size);
    }
}

/* Fills `size` bytes at `to` with copies of the first `filled_size` bytes. */
ALWAYS_INLINE void units_repeat(uint8_t *to, size_t filled_size, size_t size) {
    for (; filled_size < size; filled_size *= 2)
        bytes_copy(to + filled_size, to, size_min(filled_size, size - filled_size));
}
