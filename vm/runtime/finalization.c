/* The scan for finalizers. vm/library/weak.js creates the objects that it reads.
 *
 * A registry's state has a WeakMap from each target to a record, and a list of those records,
 * newest first. Both are in the same order, so a record that the map lacks is found by comparing
 * them from the newest entry back. The scan ends at the oldest dead target, so after a minor
 * collection it visits only young entries. */
#include "vm/runtime/finalization.h"

#include "vm/runtime/collection.h"

/* Slot indices, which follow the order of the properties in weak.js. A state is the head of its
 * list, so it shares LINK with the records. */
enum { LINK, STATE_RECORDS, STATE_RECORD_COUNT };
enum { QUEUE_FIRST, QUEUE_LAST };

void finalization_link_record(Object *state, Value record) {
    int32_t count = value_to_int(object_get_slot(state, STATE_RECORD_COUNT));
    object_set_slot(value_to_cell(record), LINK, object_get_slot(state, LINK));
    object_set_slot(state, LINK, record);
    object_set_slot(state, STATE_RECORD_COUNT, value_from_int(count + 1));
}

/* Appends the list of records from `first` to `last` to the library's `cleanUpQueue`. */
static void enqueue_records(Value first, Value last) {
    Object *queue = value_to_cell(library_get_value(ATOM_cleanUpQueue));
    if (value_is_undefined(object_get_slot(queue, QUEUE_FIRST)))
        object_set_slot(queue, QUEUE_FIRST, first);
    else
        object_set_slot(value_to_cell(object_get_slot(queue, QUEUE_LAST)), LINK, first);
    object_set_slot(queue, QUEUE_LAST, last);
}

/* Returns the largest index up to `end` that follows a live entry of `table`, or 0. */
static uint32_t skip_deleted_backwards(const Table *table, uint32_t end) {
    while (end > 0 && value_is_hole(table->entries[end - 1].key.value))
        end--;
    return end;
}

static void scan_registry(Object *state) {
    Table *table = collection_get_table(value_to_cell(object_get_slot(state, STATE_RECORDS)));
    uint32_t dead_count =
        (uint32_t)value_to_int(object_get_slot(state, STATE_RECORD_COUNT)) - table->count;
    if (dead_count == 0)
        return;
    /* Reuse the deleted entries at the end, which every later scan would have to skip. */
    uint32_t end = table->used = skip_deleted_backwards(table, table->used);
    table->old_entry_count = (uint32_t)size_min(table->old_entry_count, end);

    Value first = VALUE_UNDEFINED, last = VALUE_UNDEFINED;
    for (Object *newer = state; dead_count > 0;) {
        Value record = object_get_slot(newer, LINK);
        end = skip_deleted_backwards(table, end);
        if (end > 0 && value_is_identical(table->entries[end - 1].value.value, record)) {
            newer = value_to_cell(record);
            end--;
            continue;
        }
        object_set_slot(newer, LINK, object_get_slot(value_to_cell(record), LINK));
        object_set_slot(value_to_cell(record), LINK, first);
        first = record;
        last = value_is_undefined(last) ? record : last;
        dead_count--;
    }
    object_set_slot(state, STATE_RECORD_COUNT, value_from_int((int32_t)table->count));
    enqueue_records(first, last);
}

void finalization_queue_dead_targets(void) {
    if (!finalization_is_scan_due())
        return;
    const Table *states =
        collection_get_table(value_to_cell(library_get_value(ATOM_registrationsByRegistry)));
    for (uint32_t i = 0; i < states->used; i++)
        if (!value_is_hole(states->entries[i].key.value))
            scan_registry(value_to_cell(states->entries[i].value.value));
    collections_shrink_weak_tables(heap_roots()->weak_entries_seen);
    heap_roots()->weak_entries_seen = heap.counters.weak_entries_cleared;
}
