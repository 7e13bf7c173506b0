/* Minor and full collections over an old region, and their schedule. */
#include "gc/parts/old_region.h"

#include "gc/parts/tables.h"

HeapStatus old_region_init(OldRegion *old, uint32_t image_size) {
    old->end = image_size;
    old->full_next = old->first_full;
    return bump_space_start(image_size);
}

HeapStatus old_region_promote_all(OldRegion *old) {
    old->end = bump_space_length();
    tables_promote_all();
    return HEAP_OK;
}

uint64_t old_region_footprint(uint64_t arena_size) {
    return arena_size + slider_footprint(arena_size) + REMEMBERED_FOOTPRINT;
}

static void compact_survivors(OldRegion *old, CollectionKind kind, Slider *slider,
                              OldRegionPolicy policy) {
    slider_slide(slider);
    slider_update(slider);
    old->end = slider_forward_boundary(slider, old->end);
    if (policy.slid)
        policy.slid(kind, slider);
    tables_rehash(kind == COLLECTION_MINOR, old->end);
    slider_close(slider);
    uint32_t live = slider->end - slider->unused_bytes;
    bump_space_collected(kind, (Survivors){live, old->end, old->discounted_bytes,
                                           .traced = live - slider->marker.live.from,
                                           .occupied = slider->end});
}

static void compute_forwarding(CollectionKind kind, Slider *slider, OldRegionPolicy policy) {
    marker_finish(&slider->marker);
    slider_count(slider);
    if (policy.after_forwarding)
        policy.after_forwarding(kind, slider);
}

static HeapStatus collect_all(OldRegion *old, OldRegionPolicy policy) {
    Slider slider;
    if (!slider_open(&slider, 0, bump_space_length()))
        return HEAP_HOST_REFUSED;
    marker_mark_roots(&slider.marker);
    compute_forwarding(COLLECTION_FULL, &slider, policy);
    old->minor_count = 0;
    old->full_next = false;
    compact_survivors(old, COLLECTION_FULL, &slider, policy);
    return HEAP_OK;
}

uint64_t old_region_get_remembered_slot_total(UNUSED const void *state) {
    return strategy_counter_totals[COUNTER_INDEX_REMEMBERED_SLOTS];
}

static void mark_slots(void *slider, const uint32_t *slots, size_t count) {
    strategy_counter_add(COUNTER_INDEX_REMEMBERED_SLOTS, count);
    marker_mark_slots(&((Slider *)slider)->marker, slots, count);
}

static void update_slots(void *slider, const uint32_t *slots, size_t count) {
    slider_update_slots(slider, slots, count);
}

static HeapStatus collect_young(OldRegion *old, OldRegionPolicy policy) {
    Slider slider;
    Remembered remembered;
    if (!slider_open(&slider, old->end, bump_space_length()))
        return HEAP_HOST_REFUSED;
    if (!remembered_init(&remembered, old->end, policy.scan)) {
        slider_close(&slider);
        return HEAP_HOST_REFUSED;
    }
    remembered_process(&remembered, mark_slots, &slider);
    compute_forwarding(COLLECTION_MINOR, &slider, policy);
    if (slider.moves)
        remembered_process(&remembered, update_slots, &slider);
    remembered_destroy(&remembered);
    old->minor_count++;
    old->full_next |= slider.end > heap.arena.limit / 2;
    compact_survivors(old, COLLECTION_MINOR, &slider, policy);
    return HEAP_OK;
}

HeapStatus old_region_run_collection(OldRegion *old, CollectRequest request,
                                     OldRegionPolicy policy) {
    bool is_scheduled = request != COLLECT_MINOR;
    if (request == COLLECT_PRECISE || old->end == 0 ||
        (is_scheduled && (old->full_next || old->minor_count + 1 >= old->full_every)))
        return collect_all(old, policy);

    uint32_t threshold = heap.threshold;
    HeapStatus status = collect_young(old, policy);
    /* The minor collection is valid even if the full one cannot allocate its tables. */
    if (is_scheduled && old->full_before_growth && heap.threshold > threshold)
        collect_all(old, policy);
    return status;
}
