/* Bulk memory operations on 16-byte vectors. A short range is covered by two overlapping accesses,
 * and a long one ends with an access that overlaps the previous one, so no length needs a byte
 * loop. Pointers are not aligned first, since the cost would then depend on the address. */
#include "gc/bytes.h"

typedef uint8_t Chunk __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t Unaligned64 __attribute__((aligned(1), may_alias));
typedef uint32_t Unaligned32 __attribute__((aligned(1), may_alias));

#define CHUNK sizeof(Chunk)
#define STRIDE (4 * CHUNK)

typedef struct {
    Chunk a, b, c, d;
} Stride;

/* Prevents the compiler from replacing the enclosing loop with a call to libc. */
#define OPAQUE_LOOP() __asm__("" ::: "memory")

#define COPY_BOTH_ENDS(Word, to, from, length)                                                     \
    do {                                                                                           \
        Word first = *(const Word *)(from);                                                        \
        Word last = *(const Word *)((from) + (length) - sizeof(Word));                             \
        *(Word *)(to) = first;                                                                     \
        *(Word *)((to) + (length) - sizeof(Word)) = last;                                          \
    } while (0)

ALWAYS_INLINE Stride stride_load(const uint8_t *from) {
    const Chunk *chunks = (const Chunk *)from;
    return (Stride){chunks[0], chunks[1], chunks[2], chunks[3]};
}

ALWAYS_INLINE void stride_store(uint8_t *to, Stride stride) {
    Chunk *chunks = (Chunk *)to;
    chunks[0] = stride.a;
    chunks[1] = stride.b;
    chunks[2] = stride.c;
    chunks[3] = stride.d;
    OPAQUE_LOOP();
}

/* Performs all loads before any store, so `to` and `from` may overlap in either direction. */
ALWAYS_INLINE void copy_short_range(uint8_t *to, const uint8_t *from, size_t length) {
    if (length > 2 * CHUNK) {
        Chunk second = *(const Chunk *)(from + CHUNK);
        Chunk third = *(const Chunk *)(from + length - 2 * CHUNK);
        COPY_BOTH_ENDS(Chunk, to, from, length);
        *(Chunk *)(to + CHUNK) = second;
        *(Chunk *)(to + length - 2 * CHUNK) = third;
    } else if (length >= CHUNK) {
        COPY_BOTH_ENDS(Chunk, to, from, length);
    } else if (length >= sizeof(Unaligned64)) {
        COPY_BOTH_ENDS(Unaligned64, to, from, length);
    } else if (length >= sizeof(Unaligned32)) {
        COPY_BOTH_ENDS(Unaligned32, to, from, length);
    } else if (length > 0) {
        uint8_t middle = from[length / 2];
        COPY_BOTH_ENDS(uint8_t, to, from, length);
        to[length / 2] = middle;
    }
}

void bytes_copy(void *to, const void *from, size_t length) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (length <= STRIDE) {
        copy_short_range(target, source, length);
        return;
    }
    size_t last = length - STRIDE;
    Stride tail = stride_load(source + last);
    for (size_t offset = 0; offset < last; offset += STRIDE)
        stride_store(target + offset, stride_load(source + offset));
    stride_store(target + last, tail);
}

void bytes_copy_backward(void *to, const void *from, size_t length) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (length <= STRIDE) {
        copy_short_range(target, source, length);
        return;
    }
    Stride head = stride_load(source);
    for (ptrdiff_t offset = (ptrdiff_t)(length - STRIDE); offset > 0; offset -= (ptrdiff_t)STRIDE)
        stride_store(target + offset, stride_load(source + offset));
    stride_store(target, head);
}

/* `length` is at least 8, and a multiple of 8 unless all bytes of `pattern` are equal. */
ALWAYS_INLINE void fill_pattern(uint8_t *to, uint64_t pattern, size_t length) {
    typedef uint64_t Words __attribute__((vector_size(16)));
    Chunk chunk = (Chunk)(Words){pattern, pattern};
    if (length < CHUNK) {
        *(Unaligned64 *)to = *(Unaligned64 *)(to + length - sizeof(Unaligned64)) = pattern;
    } else if (length <= STRIDE) {
        *(Chunk *)to = *(Chunk *)(to + length - CHUNK) = chunk;
        if (length > 2 * CHUNK)
            *(Chunk *)(to + CHUNK) = *(Chunk *)(to + length - 2 * CHUNK) = chunk;
    } else {
        Stride stride = {chunk, chunk, chunk, chunk};
        uint8_t *last = to + length - STRIDE;
        for (; to < last; to += STRIDE)
            stride_store(to, stride);
        stride_store(last, stride);
    }
}

void bytes_fill(void *to, uint8_t byte, size_t length) {
    uint8_t *target = to;
    uint64_t pattern = byte * UINT64_C(0x0101010101010101);
    if (length >= sizeof(Unaligned64))
        fill_pattern(target, pattern, length);
    else if (length >= sizeof(Unaligned32))
        *(Unaligned32 *)target = *(Unaligned32 *)(target + length - sizeof(Unaligned32)) =
            (uint32_t)pattern;
    else if (length > 0)
        target[0] = target[length / 2] = target[length - 1] = byte;
}

void bytes_fill_words(void *to, uint64_t word, size_t count) {
    if (count > 0)
        fill_pattern(to, word, count * sizeof word);
}

/* Returns a mask with bit i set if a[i] == b[i]. */
ALWAYS_INLINE unsigned get_equal_mask(Chunk a, Chunk b) {
#ifdef __SSE2__
    typedef char Lanes __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((Lanes)(a == b));
#else
    unsigned bits = 0;
    for (unsigned lane = 0; lane < CHUNK; lane++)
        bits |= (unsigned)(a[lane] == b[lane]) << lane;
    return bits;
#endif
}

ALWAYS_INLINE unsigned get_unequal_mask(const uint8_t *a, const uint8_t *b) {
    return get_equal_mask(*(const Chunk *)a, *(const Chunk *)b) ^ 0xFFFF;
}

#define RETURN_MISMATCH_IN(Word, a, b, offset)                                                     \
    do {                                                                                           \
        uint64_t differing = *(const Word *)((a) + (offset)) ^ *(const Word *)((b) + (offset));    \
        if (differing)                                                                             \
            return (offset) + (size_t)__builtin_ctzll(differing) / 8;                              \
    } while (0)

size_t bytes_find_mismatch(const void *a, const void *b, size_t length) {
    const uint8_t *left = a, *right = b;
    if (length >= CHUNK) {
        size_t last = length - CHUNK;
        for (size_t offset = 0; offset < last; offset += CHUNK) {
            unsigned unequal = get_unequal_mask(left + offset, right + offset);
            if (unequal)
                return offset + (size_t)__builtin_ctz(unequal);
        }
        return last +
               (size_t)__builtin_ctz(get_unequal_mask(left + last, right + last) | 1U << CHUNK);
    }
    if (length >= sizeof(Unaligned64)) {
        RETURN_MISMATCH_IN(Unaligned64, left, right, 0);
        RETURN_MISMATCH_IN(Unaligned64, left, right, length - sizeof(Unaligned64));
    } else if (length >= sizeof(Unaligned32)) {
        RETURN_MISMATCH_IN(Unaligned32, left, right, 0);
        RETURN_MISMATCH_IN(Unaligned32, left, right, length - sizeof(Unaligned32));
    } else {
        for (size_t offset = 0; offset < length; offset++)
            if (left[offset] != right[offset])
                return offset;
    }
    return length;
}

size_t bytes_find(const void *bytes, uint8_t byte, size_t length) {
    const uint8_t *text = bytes;
    if (length < CHUNK) {
        size_t offset = 0;
        while (offset < length && text[offset] != byte)
            offset++;
        return offset;
    }
    Chunk pattern = (Chunk){} + byte;
    size_t last = length - CHUNK;
    for (size_t offset = 0; offset < last; offset += CHUNK) {
        unsigned found = get_equal_mask(*(const Chunk *)(text + offset), pattern);
        if (found)
            return offset + (size_t)__builtin_ctz(found);
    }
    unsigned found = get_equal_mask(*(const Chunk *)(text + last), pattern);
    return last + (size_t)__builtin_ctz(found | 1U << CHUNK);
}
