/* Operations on a range of a live bitmap that persists between collections. Such a map has no
 * sentinels, so every search is bounded. */
#pragma once

#include "gc/parts/live_map.h"
#include "gc/strategy.h"

/* The log2 of the arena bytes that one byte of the bitmap covers. */
enum { LIVE_BYTE_SHIFT = 6 };

/* The bits must be set. */
ALWAYS_INLINE void live_clear(uint64_t *words, size_t offset, size_t size) {
    size_t index = live_get_word_index(offset), end = live_get_position(offset) + size;
    uint64_t first = live_get_bit(live_get_position(offset));
    for (; UNLIKELY(end > LIVE_WORD_SPAN); end -= LIVE_WORD_SPAN, first = 1)
        words[index++] &= first - 1;
    words[index] ^= live_get_bit(end) - first;
}

/* Returns the first offset in [from, to) whose bit differs from those of `flip`, or else `to`. */
ALWAYS_INLINE uint32_t live_find(const uint64_t *words, uint32_t from, uint32_t to, uint64_t flip) {
    size_t index = live_get_word_index(from);
    uint64_t word = (words[index] ^ flip) & ~live_get_bits_below(live_get_position(from));
    while (word == 0) {
        if (++index > live_get_word_index(to))
            return to;
        word = words[index] ^ flip;
    }
    size_t found = (index << LIVE_WORD_SHIFT) + (size_t)__builtin_ctzll(word) * CELL_ALIGNMENT;
    return (uint32_t)size_min(found, to);
}

ALWAYS_INLINE uint32_t live_find_live(const uint64_t *words, uint32_t from, uint32_t to) {
    return live_find(words, from, to, 0);
}

ALWAYS_INLINE uint32_t live_find_dead(const uint64_t *words, uint32_t from, uint32_t to) {
    return live_find(words, from, to, UINT64_MAX);
}

/* Returns the live bytes in [from, to), both of which are multiples of 512. */
ALWAYS_INLINE uint32_t live_count_bytes(const uint64_t *words, uint32_t from, uint32_t to) {
    uint32_t bits = 0;
    for (size_t index = live_get_word_index(from); index < live_get_word_index(to); index++)
        bits += (uint32_t)__builtin_popcountll(words[index]);
    return bits * CELL_ALIGNMENT;
}

/* Returns whether any of the `size` bytes at `from` is live. Both are multiples of 4 KiB. */
ALWAYS_INLINE bool live_has_any(const uint64_t *words, uint32_t from, uint32_t size) {
    const uint64_t *word = words + live_get_word_index(from),
                   *end = word + live_get_word_index(size);
    uint64_t bits = 0;
    for (; word < end; word += 8)
        bits |= word[0] | word[1] | word[2] | word[3] | word[4] | word[5] | word[6] | word[7];
    return bits != 0;
}

/* An iterator over the starts and ends of the dead runs in a range, alternately. It is cheaper than
 * repeated searches. */
typedef struct {
    const uint64_t *word;
    uint32_t offset, end; /* `offset` is where `*word` starts */
    uint64_t changes;     /* the bits of `*word` that differ from their predecessors */
} LiveGaps;

/* `from` and `size` are multiples of 512. */
ALWAYS_INLINE LiveGaps live_gaps_create(const uint64_t *words, uint32_t from, uint32_t size) {
    const uint64_t *word = words + live_get_word_index(from);
    return (LiveGaps){word, from, from + size, *word ^ (*word << 1 | 1)};
}

/* After the last change, returns an offset at or beyond the range's end. */
ALWAYS_INLINE uint32_t live_gaps_next(LiveGaps *gaps) {
    while (gaps->changes == 0) {
        if ((gaps->offset += LIVE_WORD_SPAN) >= gaps->end)
            return gaps->end;
        gaps->word++;
        gaps->changes = gaps->word[0] ^ (gaps->word[0] << 1 | gaps->word[-1] >> 63);
    }
    uint32_t bit = (uint32_t)__builtin_ctzll(gaps->changes);
    gaps->changes &= gaps->changes - 1;
    return gaps->offset + bit * CELL_ALIGNMENT;
}

/* No cell straddles `from`. A corrupt header ends the walk; the verifier reports it. */
ALWAYS_INLINE void live_for_each_cell(const uint64_t *words, uint32_t from, uint32_t to,
                                      CellVisitor visit, void *context) {
    while ((from = live_find_live(words, from, to)) < to) {
        uint32_t size = ((const Cell *)cell_at((Ref){from}))->size;
        if (size < CELL_MIN_SIZE || size > to - from)
            return;
        visit((Ref){from}, context);
        from += size;
    }
}
