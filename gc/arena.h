/* The arena as a strategy sees it: a prefix of `heap.arena.capacity` usable bytes, charged as one
 * host block, which grows and shrinks by the capacity rule of gc/sizing.h.
 *
 * Capacity is no part of the heap's image, so no decision to collect may depend on it. */
#pragma once

#include "gc/bytes.h"
#include "gc/heap.h"

enum { ARENA_POISON = 0xDB };

/* Ensures that offsets below `end` are usable. Newly usable bytes are uninitialised. */
HeapStatus arena_reach(uint64_t end);

/* arena_reach() for a space that is not contiguous; see GrowthCause. */
HeapStatus arena_ensure_pages(uint64_t end);

/* Returns the highest limit that a bump allocator may use without calling arena_reach(). */
ALWAYS_INLINE uint32_t arena_room(void) {
    return (uint32_t)size_min(heap.arena.capacity, heap.arena.limit);
}

/* Applies the capacity rule. Call after heap_report_collection(); no offset >= `length` is in use.
 */
void arena_resize_after_collection(uint32_t length);

/* Records that [from, to) contains no cell. Poisons the range if `heap.checks.poison` is set. */
ALWAYS_INLINE void arena_note_free(uint32_t from, uint32_t to) {
    if (UNLIKELY(heap.checks.poison) && from < to)
        bytes_fill(heap.base + from, ARENA_POISON, to - from);
}

/* Swaps semispaces: grows `*spare`, which may be empty, to at least `size` bytes and exchanges it
 * with the arena. Returns the old arena's base, or NULL if the host allocation fails. */
uint8_t *arena_flip(Block *spare, uint32_t size);
void arena_free_spare(Block *spare);

/* The functions below are internal to gc/. */

void arena_set_cap(uint64_t cap);
HeapStatus arena_init(uint32_t length);
void arena_destroy(void);

/* Disables the reserve if `live` is at least twice the reserve's size below the cap. */
void arena_update_reserve(uint32_t live);

/* Replaces the arena with one at a new address, initialised with `size` bytes from `bytes`. */
bool arena_replace(const uint8_t *bytes, size_t size);
