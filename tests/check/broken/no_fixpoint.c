/* Clears weak entries before tracing any value, so a key reachable only from a value is freed.
 * expect: ephemeron lost */
#include "base.h"

static void clear_unmarked_keys(Table *table, Marker *marker) {
    table_unlink_from(table, 0);
    for (TableEntry *entry = table->entries; entry < table->entries + table->used; entry++)
        if (value_is_ref(entry->key.value) &&
            !live_test(marker->live.words, value_ref(entry->key.value).offset)) {
            table_clear_entry(table, entry);
            heap.counters.weak_entries_cleared++;
        }
    table_link_from(table, 0);
}

static void finish_marking(Marker *marker) {
    for_each_weak_table(clear_unmarked_keys, marker);
    marker_finish(marker);
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.finish = finish_marking});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
