/* Insertion-ordered hash tables, strong (Map, Set) and weak (WeakMap, WeakSet, WeakRef). They are
 * here because collections rehash them and clear their dead entries.
 *
 * `capacity` entries are followed by as many buckets. Buckets and `next` hold an entry's index plus
 * one, and a chain runs from later entries to earlier ones, so a table's bytes do not depend on how
 * often it was rehashed. A deleted entry is unlinked and has a hole for its key and value. Objects
 * hash by offset; the VM hashes every other key by content.
 *
 * Weak tables, and strong ones that have had an object key, are on the list that starts at
 * Roots.tables. The list keeps none of them alive. A listed table's first `old_entry_count` entries
 * refer to no young key, nor in a weak table to a young value, so minor collections skip them.
 *
 * A listed table is "modified" if it is young or may have a young entry. The modified tables form a
 * prefix of the list, and a minor collection visits no others. The rest of the list is doubly
 * linked, so that a store can move a table to the front in constant time. */
#pragma once

#include "gc/barrier.h"

enum { TABLE_LISTED = 1 << 0 };

/* The last word of a table is one of these, or else the offset of the link that refers to it. */
enum { TABLE_STATE_UNLISTED, TABLE_STATE_MODIFIED };

ALWAYS_INLINE uint32_t *table_get_list_state(const Table *table) {
    return (uint32_t *)((uint8_t *)table + table->header.size) - 1;
}

ALWAYS_INLINE bool table_is_modified(const Table *table) {
    return *table_get_list_state(table) == TABLE_STATE_MODIFIED;
}

/* Records that the table at `*link`, if any, is unmodified and that `link` refers to it. */
ALWAYS_INLINE void table_set_back_link(const Ref *link) {
    if (!ref_is_null(*link))
        *table_get_list_state(cell_at(*link)) = ref_from_pointer(link).offset;
}

/* Moves `table`, which must not be modified already, to the front of the list. */
void table_set_modified(Table *table);

/* Returns the index of the first entry that a collection must process. */
ALWAYS_INLINE uint32_t table_get_first_traced_index(const Table *table, bool is_minor) {
    return is_minor ? table->old_entry_count : 0;
}

/* Returns whether `slot` is a key or value of a weak table. No remembered set needs such a slot. */
ALWAYS_INLINE bool slot_is_weak(const Cell *source, SlotId slot) {
    return cell_has_trait(source, TRAIT_EPHEMERONS) && slot_is_value_slot(slot);
}

ALWAYS_INLINE uint32_t table_hash_bits(uint64_t bits) {
    return (uint32_t)((bits ^ bits >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

ALWAYS_INLINE uint32_t table_hash_object(Ref object) {
    return table_hash_bits(object.offset);
}

ALWAYS_INLINE uint32_t *table_get_bucket(Table *table, uint32_t hash) {
    return (uint32_t *)&table->entries[table->capacity] + (hash & (table->capacity - 1));
}

/* Puts the entry at `index`, which is later than any that is linked, at the head of its chain. */
ALWAYS_INLINE void table_link(Table *table, uint32_t index) {
    uint32_t *bucket = table_get_bucket(table, table->entries[index].hash);
    table->entries[index].next = *bucket;
    *bucket = index + 1;
}

/* For collectors: unlinks the entries with index >= `first`, which are the heads of their chains.
 * Until they are relinked, the caller may reuse their `next` fields. */
void table_unlink_from(Table *table, uint32_t first);

/* Relinks the entries with index >= `first`, recomputing the hashes of object keys. */
void table_link_from(Table *table, uint32_t first);

/* Deletes an unlinked entry, with no barrier. */
ALWAYS_INLINE void table_clear_entry(Table *table, TableEntry *entry) {
    *entry = (TableEntry){.key = {VALUE_HOLE}, .value = {VALUE_HOLE}};
    table->count--;
}

/* Returns the size of the cell that table_new() allocates: entries, buckets and the list state. */
ALWAYS_INLINE size_t table_get_cell_size(uint32_t capacity) {
    size_t entries_size = (size_t)capacity * (sizeof(TableEntry) + sizeof(uint32_t));
    return size_round_up(sizeof(Table) + entries_size + sizeof(uint32_t), CELL_ALIGNMENT);
}

/* `kind` is CELL_TABLE or CELL_WEAK_TABLE, which share the Table type; `capacity` is a power of
 * two. May abort the step. */
Table *table_new(CellKind kind, uint32_t capacity);

/* Requires `table->used < table->capacity`, and that `key` is not in `table`. */
void table_append(Table *table, Value key, uint32_t hash, Value value);

/* May move the entries of a weak table. */
void table_set_value(Table *table, TableEntry *entry, Value value);
void table_remove(Table *table, TableEntry *entry);

/* A new table of `capacity` with the entries that remain, in order. May abort the step. */
Table *table_copy(const Table *table, uint32_t capacity);
