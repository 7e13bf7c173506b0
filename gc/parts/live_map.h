/* A bitmap with a bit for every 8 bytes of a range of the arena, all set for a live cell. One word
 * covers 512 bytes. A "position" is an 8-aligned byte offset within those. */
#pragma once

#include "gc/heap.h"

enum { LIVE_WORD_SHIFT = 9, LIVE_WORD_SPAN = 1 << LIVE_WORD_SHIFT };

typedef struct {
    uint64_t *words; /* indexed by live_get_word_index(), so it points before the data of `block` */
    uint32_t from, to;
    Block block;
} LiveMap;

/* Covers [from, to) in a scratch block. The bytes before `from` in the first word count as live.
 * Returns false if the allocation fails. */
bool live_map_init(LiveMap *map, uint32_t from, uint32_t to);
void live_map_destroy(LiveMap *map);

/* Returns the number of words that cover [from, to], plus a sentinel that bounds searches. */
ALWAYS_INLINE size_t live_map_get_word_count(uint64_t from, uint64_t to) {
    return (to >> LIVE_WORD_SHIFT) - (from >> LIVE_WORD_SHIFT) + 2;
}

ALWAYS_INLINE size_t live_get_word_index(size_t offset) {
    return offset >> LIVE_WORD_SHIFT;
}

ALWAYS_INLINE size_t live_get_position(size_t offset) {
    return offset & (LIVE_WORD_SPAN - CELL_ALIGNMENT);
}

/* Masks for each position, and for the word's end. A position, being a multiple of 8, is also its
 * entry's byte offset, so a mask costs one load where a shift would take three instructions. */
extern const uint64_t live_bits_at[], live_bits_below[];

ALWAYS_INLINE uint64_t live_get_bit(size_t position) {
    return *(const uint64_t *)((const uint8_t *)live_bits_at + position);
}

ALWAYS_INLINE uint64_t live_get_bits_below(size_t position) {
    return *(const uint64_t *)((const uint8_t *)live_bits_below + position);
}

ALWAYS_INLINE bool live_test(const uint64_t *words, size_t offset) {
    return words[live_get_word_index(offset)] & live_get_bit(live_get_position(offset));
}

ALWAYS_INLINE void live_set(uint64_t *words, size_t offset, size_t size) {
    uint64_t *word = &words[live_get_word_index(offset)],
             first = live_get_bit(live_get_position(offset));
    size_t end = live_get_position(offset) + size;
    for (; UNLIKELY(end > LIVE_WORD_SPAN); end -= LIVE_WORD_SPAN, first = 1)
        *word++ |= -first;
    *word |= live_get_bit(end) - first;
}

/* Returns the first offset at or after `offset` whose bit differs from those of `flip`, or else
 * `map->to`. */
ALWAYS_INLINE uint32_t live_map_find(const LiveMap *map, uint32_t offset, uint64_t flip) {
    size_t index = live_get_word_index(offset);
    uint64_t word = (map->words[index] ^ flip) & ~live_get_bits_below(live_get_position(offset));
    if (word == 0) {
        while (map->words[++index] == flip)
            continue;
        word = map->words[index] ^ flip;
    }
    size_t found = (index << LIVE_WORD_SHIFT) + (size_t)__builtin_ctzll(word) * CELL_ALIGNMENT;
    return (uint32_t)size_min(found, map->to);
}

ALWAYS_INLINE uint32_t live_map_find_live(const LiveMap *map, uint32_t offset) {
    return live_map_find(map, offset, 0);
}

ALWAYS_INLINE uint32_t live_map_find_dead(const LiveMap *map, uint32_t offset) {
    return live_map_find(map, offset, UINT64_MAX);
}

/* An iterator over the offsets at which the bits change: each run of live bytes starts at one and
 * ends at the next. Iterating is far cheaper than repeated searches. */
typedef struct {
    const uint64_t *words;
    size_t index;
    uint64_t changes; /* those of word `index` that have not been returned */
} LiveRuns;

/* Starts at `offset`, as if the bytes before it were dead. */
ALWAYS_INLINE LiveRuns live_runs_create(const LiveMap *map, uint32_t offset) {
    uint64_t word =
        map->words[live_get_word_index(offset)] & ~live_get_bits_below(live_get_position(offset));
    return (LiveRuns){map->words, live_get_word_index(offset), word ^ word << 1};
}

/* Returns the start of a run, or its end. The last run is followed by a start beyond `to`. */
ALWAYS_INLINE size_t live_runs_next(LiveRuns *runs) {
    while (runs->changes == 0) {
        uint64_t carry = runs->words[runs->index] >> 63, word = runs->words[++runs->index];
        runs->changes = word ^ (word << 1 | carry);
    }
    size_t bit = (size_t)__builtin_ctzll(runs->changes);
    runs->changes &= runs->changes - 1;
    return (runs->index << LIVE_WORD_SHIFT) + bit * CELL_ALIGNMENT;
}
