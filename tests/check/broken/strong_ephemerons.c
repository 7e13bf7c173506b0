/* Traces the keys of weak tables as if they were strong.
 * expect: ephemeron kept */
#include "base.h"

static void mark_keys(Table *table, Marker *marker) {
    for (TableEntry *entry = table->entries; entry < table->entries + table->used; entry++)
        if (value_is_ref(entry->key.value))
            marker_mark_slots(marker, (uint32_t[]){ref_from_pointer(&entry->key).offset}, 1);
}

static void finish_marking(Marker *marker) {
    for_each_weak_table(mark_keys, marker);
    marker_finish(marker);
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.finish = finish_marking});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
