/* Grows, shrinks and clears the tables of collections. */
#include "vm/runtime/collection.h"

#include "gc/strategy.h"
#include "vm/runtime/error.h"

enum {
    MAX_CAPACITY = 1 << 26,
    /* The minimum capacity of a weak table that refers to its collection. Smaller ones do not,
     * because reference counting cannot free the cycle. */
    LARGE_WEAK_CAPACITY = 1024,
    /* The number of cleared weak entries for each search of the table list. */
    CLEARED_ENTRIES_PER_SEARCH = 256,
};

static void forward_iterators(Table *table, Table *successor) {
    successor->header.count = table->header.count;
    slot_store_ref(table, &table->successor, successor);
    uint32_t live_count = 0;
    for (TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        if (!value_is_hole(entry->key.value)) {
            live_count += live_count < successor->count;
            table_remove(table, entry);
        }
        entry->hash = live_count;
    }
}

static void replace_table(Object *collection, Table *table, Table *successor) {
    if (successor->capacity >= LARGE_WEAK_CAPACITY && successor->header.kind == CELL_WEAK_TABLE)
        slot_init_ref(&successor->successor, collection);
    object_set_slot(collection, 0, value_from_cell(successor));
    if (table->header.count)
        forward_iterators(table, successor);
    else if (!slot_is_null(table->successor))
        slot_store_ref(table, &table->successor, NULL);
}

void collection_clear_table(Object *collection, Table *table) {
    replace_table(collection, table, table_new(table->header.kind, COLLECTION_MIN_CAPACITY));
}

static uint32_t compute_capacity(const Table *table) {
    uint32_t capacity = COLLECTION_MIN_CAPACITY;
    while (capacity < 2 * table->count)
        capacity *= 2;
    return capacity;
}

Table *collection_resize_table(Object *collection, Table *table) {
    uint32_t capacity = compute_capacity(table);
    if (capacity > MAX_CAPACITY)
        throw_error(ERROR_RANGE, "Collection is too large");
    Table *successor = table_copy(table, capacity);
    replace_table(collection, table, successor);
    return successor;
}

/* Returns whether the next allocation will succeed if it is the resized copy of `table`. */
static bool try_reserve_copy(const Table *table) {
    uint32_t size = (uint32_t)table_get_cell_size(compute_capacity(table));
    Bump *bump = &heap.bumps[heap.bump_of_class[get_size_class(size)]];
    return size <= bump->limit - bump->cursor || heap.strategy->refill(bump, size) == HEAP_OK;
}

void collections_shrink_weak_tables(uint64_t previous_count) {
    if (previous_count / CLEARED_ENTRIES_PER_SEARCH ==
        heap.counters.weak_entries_cleared / CLEARED_ENTRIES_PER_SEARCH)
        return;
    for (Ref ref = heap_roots()->tables; !ref_is_null(ref);) {
        Table *table = cell_at(ref);
        ref = table->next_table;
        if (!slot_is_null(table->successor) && table->header.kind == CELL_WEAK_TABLE &&
            table_is_oversized(table) && try_reserve_copy(table))
            collection_resize_table(slot_get_cell(table->successor), table);
    }
}
