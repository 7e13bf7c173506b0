/* The base of the broken strategies: a correct mark-compact collector with a fault-injection hook
 * for each phase. Each file's "expect:" is the prefix of a line that `gclab check` must print. */
#pragma once

#include "gc/parts/old_region.h"
#include "gc/parts/tables.h"

typedef struct {
    void (*mark)(Marker *marker);   /* replaces marker_mark_roots() */
    void (*finish)(Marker *marker); /* replaces marker_finish() */
    void (*update)(Slider *slider); /* replaces slider_update() */
    void (*rehash)(void);           /* replaces tables_rehash() */
} FaultHooks;

static inline HeapStatus compact_with_hooks(FaultHooks hooks) {
    Slider slider;
    if (!slider_open(&slider, 0, bump_space_length()))
        return HEAP_HOST_REFUSED;
    (hooks.mark ? hooks.mark : marker_mark_roots)(&slider.marker);
    (hooks.finish ? hooks.finish : marker_finish)(&slider.marker);
    slider_count(&slider);
    slider_slide(&slider);
    (hooks.update ? hooks.update : slider_update)(&slider);
    if (hooks.rehash)
        hooks.rehash();
    else
        tables_rehash(false, 0);
    slider_close(&slider);
    bump_space_collected(COLLECTION_FULL, (Survivors){.live = slider.end, .traced = slider.end});
    return HEAP_OK;
}

static inline HeapStatus compact_correctly(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){});
}

static inline void for_each_weak_table(void (*visit)(Table *table, Marker *marker),
                                       Marker *marker) {
    for (Ref ref = heap_roots()->tables; !ref_is_null(ref);
         ref = ((Table *)cell_at(ref))->next_table)
        if (cell_has_trait(cell_at(ref), TRAIT_EPHEMERONS) &&
            live_test(marker->live.words, ref.offset))
            visit(cell_at(ref), marker);
}

#define BUMP_SPACE                                                                                 \
    .name = "broken", .summary = "has a fault", .moves = true, .refill = bump_space_refill,        \
    .each_cell = bump_space_each_cell

#define COMPACTING(collector)                                                                      \
    BUMP_SPACE, .start = bump_space_start, .collect = (collector), .footprint = old_region_footprint
