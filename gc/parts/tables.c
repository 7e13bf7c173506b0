/* Updates and rehashes the listed tables, and maintains the list's prefix of modified tables. */
#include "gc/parts/tables.h"

#include "gc/parts/live_map.h"
#include "gc/phase.h"

/* Returns the table that `link` refers to, or NULL at the end of those that must be processed. */
ALWAYS_INLINE Table *get_linked_table(const Ref *link, bool is_minor) {
    Table *table = cell_at(*link);
    return !ref_is_null(*link) && (!is_minor || table_is_modified(table)) ? table : NULL;
}

void tables_visit_weak_edges(bool is_minor, uint32_t min_offset, EdgeVisitor visit, void *context) {
    Scan scan = {.min_offset = min_offset, .visit = visit, .context = context};
    for (Ref *link = &heap_roots()->tables;;) {
        if (link->offset >= min_offset)
            visit(link, context);
        Table *table = get_linked_table(link, is_minor);
        if (!table)
            return;
        if (cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            scan_entries(scan, table->entries + table_get_first_traced_index(table, is_minor),
                         table->entries + table->used);
        link = &table->next_table;
    }
}

ALWAYS_INLINE bool has_key_moved(const TableEntry *entry) {
    return value_is_object(entry->key.value) &&
           table_hash_object(value_ref(entry->key.value)) != entry->hash;
}

/* Entries before the first moved key stay linked, as chains run from later entries to earlier. */
static void rehash_entries(Table *table, uint32_t first) {
    while (first < table->used && !has_key_moved(&table->entries[first]))
        first++;
    table_unlink_from(table, first);
    table_link_from(table, first);
}

/* The old cells: those in `marks` or, if that is NULL, those below `end`. */
typedef struct {
    uint32_t end;
    const uint64_t *marks;
} OldCells;

ALWAYS_INLINE bool is_old(OldCells old, Ref cell) {
    return old.marks ? live_test(old.marks, cell.offset) : cell.offset < old.end;
}

ALWAYS_INLINE bool refers_to_young(OldCells old, ValueSlot slot) {
    return value_is_ref(slot.value) && !is_old(old, value_ref(slot.value));
}

ALWAYS_INLINE uint32_t find_young_entry(const Table *table, uint32_t index, OldCells old) {
    bool is_weak = cell_has_trait(&table->header, TRAIT_EPHEMERONS);
    for (; index < table->used; index++) {
        const TableEntry *entry = &table->entries[index];
        if (((is_weak || value_is_object(entry->key.value)) && refers_to_young(old, entry->key)) ||
            (is_weak && refers_to_young(old, entry->value)))
            break;
    }
    return index;
}

/* Moves the tables of the list at `tables` to `link`, which follows the last modified table. */
static void insert_unmodified_tables(Ref *link, Ref tables) {
    while (!ref_is_null(tables)) {
        Table *table = cell_at(tables);
        tables = table->next_table;
        table->next_table = *link;
        table_set_back_link(&table->next_table);
        *link = ref_from_pointer(table);
    }
    table_set_back_link(link);
}

ALWAYS_INLINE void rehash_tables(bool is_minor, OldCells old) {
    if (ref_is_null(heap_roots()->tables))
        return;
    Phase outer = phase_enter(PHASE_REHASH);
    Ref *link = &heap_roots()->tables, old_tables = REF_NULL;
    for (Table *table; (table = get_linked_table(link, is_minor));) {
        uint32_t first = table_get_first_traced_index(table, is_minor);
        rehash_entries(table, first);
        table->old_entry_count = find_young_entry(table, first, old);
        if (is_old(old, *link) && table->old_entry_count == table->used) {
            *link = table->next_table;
            table->next_table = old_tables;
            old_tables = ref_from_pointer(table);
        } else {
            *table_get_list_state(table) = TABLE_STATE_MODIFIED;
            link = &table->next_table;
        }
    }
    insert_unmodified_tables(link, old_tables);
    phase_enter(outer);
}

void tables_rehash(bool is_minor, uint32_t old_end) {
    rehash_tables(is_minor, (OldCells){.end = old_end});
}

__attribute__((nonnull)) void tables_rehash_with_marks(const uint64_t *marks) {
    rehash_tables(true, (OldCells){.marks = marks});
}

void tables_promote_all(void) {
    Ref *link = &heap_roots()->tables;
    for (Table *table; (table = get_linked_table(link, true)); link = &table->next_table) {
        table->old_entry_count = table->used;
        table_set_back_link(link);
    }
}

void tables_clear_modified(void) {
    Ref *link = &heap_roots()->tables;
    for (Table *table; (table = get_linked_table(link, true)); link = &table->next_table)
        table_set_back_link(link);
}

void tables_demote_all(void) {
    Ref *link = &heap_roots()->tables;
    for (Table *table; (table = get_linked_table(link, false)); link = &table->next_table) {
        table->old_entry_count = 0;
        *table_get_list_state(table) = TABLE_STATE_MODIFIED;
    }
}

void tables_remove_dead(bool (*is_dead)(const Table *table)) {
    Ref *link = &heap_roots()->tables;
    for (Table *table; (table = get_linked_table(link, true));) {
        if (is_dead(table))
            *link = table->next_table;
        else
            link = &table->next_table;
    }
    table_set_back_link(link);
}
