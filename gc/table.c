/* Insertion, removal and rehashing for one hash table. */
#include "gc/table.h"

/* Processing fewer entries than this in a minor collection costs little more than a swap. */
enum { MIN_SWAP_DISTANCE = 4 };

void table_set_modified(Table *table) {
    uint32_t *state = table_get_list_state(table);
    if (*state != TABLE_STATE_UNLISTED) {
        Ref *link = cell_at((Ref){*state});
        *link = table->next_table;
        table_set_back_link(link);
    }
    *state = TABLE_STATE_MODIFIED;
    table->header.flags |= TABLE_LISTED;
    table->next_table = heap_roots()->tables;
    heap_roots()->tables = ref_from_pointer(table);
    if (!ref_is_null(table->next_table) && !table_is_modified(cell_at(table->next_table)))
        table_set_back_link(&table->next_table);
}

Table *table_new(CellKind kind, uint32_t capacity) {
    Table *table = cell_new(kind, table_get_cell_size(capacity));
    table->capacity = capacity;
    if (kind == CELL_WEAK_TABLE)
        table_set_modified(table);
    return table;
}

/* Links the first unused entry, whose slots the caller has filled. */
ALWAYS_INLINE void commit_entry(Table *table, Value key, uint32_t hash) {
    table->entries[table->used].hash = hash;
    table_link(table, table->used++);
    table->count++;
    if ((value_is_object(key) || table->header.kind == CELL_WEAK_TABLE) &&
        UNLIKELY(!table_is_modified(table)))
        table_set_modified(table);
}

void table_append(Table *table, Value key, uint32_t hash, Value value) {
    debug_assert(table->used < table->capacity);
    TableEntry *entry = &table->entries[table->used];
    slot_store(table, &entry->key, key);
    slot_store(table, &entry->value, value);
    commit_entry(table, key, hash);
}

/* Returns the link that refers to `entry`, or that would if `entry` were in its chain. */
ALWAYS_INLINE uint32_t *find_link(Table *table, const TableEntry *entry) {
    uint32_t *link = table_get_bucket(table, entry->hash);
    while (*link && &table->entries[*link - 1] > entry)
        link = &table->entries[*link - 1].next;
    return link;
}

/* Overwrites the unlinked `entry` with `contents`, and links it unless it is deleted. */
static void replace_entry(Table *table, TableEntry *entry, TableEntry contents) {
    slot_store(table, &entry->key, contents.key.value);
    slot_store(table, &entry->value, contents.value.value);
    entry->hash = contents.hash;
    entry->next = 0;
    if (value_is_hole(contents.key.value))
        return;
    uint32_t *link = find_link(table, entry);
    entry->next = *link;
    *link = (uint32_t)(entry - table->entries) + 1;
}

/* Makes the old `entry` of a weak table young, and returns its new address. A weak table's order is
 * not observable, so it is swapped with the last old entry. Otherwise one store in each cycle would
 * make every minor collection process the whole table. */
static TableEntry *demote_entry(Table *table, TableEntry *entry) {
    TableEntry *last = &table->entries[--table->old_entry_count];
    if (last - entry < MIN_SWAP_DISTANCE) {
        table->old_entry_count = (uint32_t)(entry - table->entries);
        return entry;
    }
    TableEntry contents = *entry, last_contents = *last;
    *find_link(table, entry) = entry->next;
    if (!value_is_hole(last->key.value))
        *find_link(table, last) = last->next;
    replace_entry(table, entry, last_contents);
    replace_entry(table, last, contents);
    return last;
}

static NEVER_INLINE void set_old_weak_value(Table *table, TableEntry *entry, Value value) {
    if (!table_is_modified(table))
        table_set_modified(table);
    slot_store(table, &demote_entry(table, entry)->value, value);
}

void table_set_value(Table *table, TableEntry *entry, Value value) {
    if (table->header.kind == CELL_WEAK_TABLE && value_is_ref(value) &&
        entry < &table->entries[table->old_entry_count])
        return set_old_weak_value(table, entry, value);
    slot_store(table, &entry->value, value);
}

void table_remove(Table *table, TableEntry *entry) {
    *find_link(table, entry) = entry->next;
    slot_store(table, &entry->key, VALUE_HOLE);
    slot_store(table, &entry->value, VALUE_HOLE);
    table_clear_entry(table, entry);
}

Table *table_copy(const Table *table, uint32_t capacity) {
    debug_assert(table->count <= capacity);
    Table *copy = table_new(table->header.kind, capacity);
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        if (value_is_hole(entry->key.value))
            continue;
        slot_init(&copy->entries[copy->used].key, entry->key.value);
        slot_init(&copy->entries[copy->used].value, entry->value.value);
        commit_entry(copy, entry->key.value, entry->hash);
    }
    return copy;
}

void table_unlink_from(Table *table, uint32_t first) {
    for (TableEntry *entry = table->entries + table->used; entry-- > table->entries + first;)
        if (!value_is_hole(entry->key.value))
            *table_get_bucket(table, entry->hash) = entry->next;
}

void table_link_from(Table *table, uint32_t first) {
    for (uint32_t index = first, used = table->used; index < used; index++) {
        Value key = table->entries[index].key.value;
        if (value_is_object(key))
            table->entries[index].hash = table_hash_object(value_ref(key));
        if (!value_is_hole(key))
            table_link(table, index);
    }
}
