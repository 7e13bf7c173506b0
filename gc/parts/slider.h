/* Sliding compaction of the cells that a marker has marked: they move down over the garbage and
 * keep their order. Call slider_count(), slider_slide() and slider_update() in that order.
 *
 * A cell's new offset is the table's entry for its bitmap word, plus the live bytes before it in
 * that word. That reads no cell, so references are updated after the slide, when the cells are
 * contiguous. Nothing below the first gap moves, and if there is no gap no cell is accessed. */
#pragma once

#include "gc/parts/marker.h"

typedef struct {
    Marker marker;
    Block table_block;
    uint32_t *table; /* for each bitmap word, the new offset of its first live byte */

    /* Set by slider_count(). */
    uint32_t first_gap;    /* nothing below it moves */
    uint32_t first_moved;  /* the first live cell at or after that */
    uint32_t end;          /* where the survivors will end */
    uint32_t unused_bytes; /* the dead bytes that slider_cancel() leaves below `end` */
    uint32_t filler_size;  /* see gc/parts/filler.h */
    bool moves;
} Slider;

/* Allocates every side table for the cells in [from, to). Returns false, with nothing allocated, if
 * an allocation fails. */
bool slider_open(Slider *slider, uint32_t from, uint32_t to);
void slider_close(Slider *slider);

/* Computes the forwarding offsets. Call after marker_finish(). */
void slider_count(Slider *slider);

/* Returns the end, at most `limit`, of the prefix that maximises live bytes minus `weight` times
 * dead bytes. No live cell straddles it, provided that none straddles `limit`. */
uint32_t slider_find_dense_end(const Slider *slider, uint32_t limit, uint32_t weight);

/* Cancels the compaction, for survivors that end at `end`. Gaps below `boundary` count as live. */
void slider_cancel(Slider *slider, uint32_t boundary, uint32_t end);

void slider_slide(Slider *slider);

/* Rewrites the references in the survivors and in listed tables, which must be rehashed next. */
void slider_update(Slider *slider);

/* If anything moves: rewrites the references at these arena offsets, in cells below the range. */
void slider_update_slots(const Slider *slider, const uint32_t *slots, size_t count);

/* Returns the new offset of a boundary between cells. */
uint32_t slider_forward_boundary(const Slider *slider, uint32_t offset);

/* Returns the maximum host memory of a slider and its marker for `span` bytes. */
uint64_t slider_footprint(uint64_t span);
