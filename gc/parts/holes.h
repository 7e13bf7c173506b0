/* The hole allocator: a bump space whose survivors stay in place. The gaps between them become free
 * cells, and allocation bumps through the large ones in address order before it continues at the
 * top.
 *
 * A cell that fits neither the current hole nor the next is allocated at the top, as by Immix's
 * overflow allocator. If that takes the top well past the threshold, a collection is due. */
#pragma once

#include "gc/parts/bump_space.h"
#include "gc/parts/slider.h"

typedef struct {
    uint32_t top;   /* the end of the cells, or 0 if the bump is there */
    Ref first;      /* of the holes that the last sweep listed */
    Ref next;       /* the first hole that has not been allocated into */
    Bump remainder; /* the free part of the hole that was last allocated into */
} HoleAllocator;

/* These replace the bump space's functions. */
HeapStatus holes_refill(HoleAllocator *holes, Bump *bump, uint32_t size);
void holes_for_each_cell(const HoleAllocator *holes, CellVisitor visit, void *context);

/* Returns whether a space of `length` bytes is well past the threshold. */
bool holes_is_past_threshold(uint32_t length);

/* Returns whether the allocator has requested a collection. */
bool holes_is_collection_due(const HoleAllocator *holes);

/* Call before a collection. Moves the bump to the top, which makes this a plain bump space. */
void holes_end_allocation(HoleAllocator *holes);

/* Call after slider_count(). Returns the bytes that were allocated in holes and have survived. */
uint32_t holes_count_surviving_bytes(const HoleAllocator *holes, const Slider *slider);

/* Returns whether most of the dead bytes are in gaps that are large enough to use. */
bool holes_are_usable(const Slider *slider);

/* Frees the gaps in [from, to). No live cell may straddle either end. */
void holes_free_gaps(const Slider *slider, uint32_t from, uint32_t to);

/* Replaces compaction: frees the gaps at or after `from`, and lists the holes if `reuses_holes`. */
void holes_sweep(HoleAllocator *holes, Slider *slider, uint32_t from, bool reuses_holes);

/* Call after a collection. Resumes allocation in the holes, if any were listed. */
void holes_begin_allocation(HoleAllocator *holes);
