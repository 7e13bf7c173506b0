/* Replaces the tables (gc/table.h) of Map, Set, WeakMap and WeakSet objects. A collection's state
 * is its current table.
 *
 * An iterator holds a table and an index. A table counts its active iterators in header.count. If
 * it has any when it is replaced, it is emptied and forwards them to its successor. Iterators reuse
 * the `hash` of a deleted entry: in a current table it is the number of following entries known to
 * be deleted, and in a forwarding table it is the successor's index for an iterator positioned just
 * after the entry.
 *
 * A weak table has no iterators. If it is large, its `successor` refers to its collection instead,
 * so that a pause can replace it after its keys have died. */
#pragma once

#include "gc/table.h"
#include "vm/runtime/object.h"

enum { COLLECTION_MIN_CAPACITY = 4 };

ALWAYS_INLINE Table *collection_get_table(const Object *collection) {
    return value_to_cell(object_get_slot(collection, 0));
}

/* Returns whether `table` has so few entries that it should be replaced by a smaller one. */
ALWAYS_INLINE bool table_is_oversized(const Table *table) {
    return table->count + COLLECTION_MIN_CAPACITY < table->capacity / 16;
}

/* Replaces `table`, the table of `collection`, by a copy that is at most half full, which amortizes
 * the cost of copying. Returns the copy. */
Table *collection_resize_table(Object *collection, Table *table);

void collection_clear_table(Object *collection, Table *table);

/* Call at the end of a pause that raised `heap.counters.weak_entries_cleared` from
 * `previous_count`. Replaces the large weak tables that are oversized, as far as memory is
 * available. Never aborts the step. */
void collections_shrink_weak_tables(uint64_t previous_count);
