/* compact: marks the whole heap, then slides the survivors down in place. Every collection is full.
 *
 * From djs (D2040). It departs from it in marking the bitmap only, not the headers too, in
 * updating references after the slide, and in leaving the freed tail as it is, since allocation
 * writes every byte. */
#include "gc/parts/bump_space.h"
#include "gc/parts/slider.h"
#include "gc/parts/tables.h"

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    Slider slider;
    if (!slider_open(&slider, 0, bump_space_length()))
        return HEAP_HOST_REFUSED;
    marker_mark_roots(&slider.marker);
    marker_finish(&slider.marker);
    slider_count(&slider);
    slider_slide(&slider);
    slider_update(&slider);
    tables_rehash(false, 0);
    slider_close(&slider);
    bump_space_collected(COLLECTION_FULL, (Survivors){.live = slider.end, .traced = slider.end});
    return HEAP_OK;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return arena_size + slider_footprint(arena_size);
}

const Strategy strategy_compact = {
    .name = "compact",
    .summary = "marks the whole heap and slides it down in place",
    .moves = true,
    .start = bump_space_start,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
};
