/* Checks that every reachable hash table is listed, and can find its keys. */
#include "gc/uncounted/verify/verifier.h"

#include "gc/table.h"

/* Each chain must visit entries of its own bucket in descending order, and the chain lengths must
 * sum to `table->count`. */
static void check_table(Table *table) {
    uint32_t linked_count = 0, entry_count = 0;
    for (uint32_t bucket = 0; bucket < table->capacity; bucket++) {
        uint32_t previous_link = table->used + 1, link = *table_get_bucket(table, bucket);
        for (; link && link < previous_link;
             previous_link = link, link = table->entries[link - 1].next)
            linked_count += (table->entries[link - 1].hash & (table->capacity - 1)) == bucket &&
                            !value_is_hole(table->entries[link - 1].key.value);
    }
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        Value key = entry->key.value;
        entry_count += !value_is_hole(key);
        if (value_is_object(key) && entry->hash != table_hash_object(value_ref(key)))
            fault_report(
                FAULT_MISSING_REHASH, "%s is %s, but is hashed for another offset",
                fault_describe_slot(heap.base, ref_from_pointer(table),
                                    ref_from_pointer(entry).offset - ref_from_pointer(table).offset)
                    .text,
                fault_describe_cell(heap.base, value_ref(key)).text);
    }
    if (linked_count != entry_count || table->count != entry_count)
        fault_report(FAULT_MISSING_REHASH,
                     "%s has %u entries, but its count is %u and %u are linked into buckets",
                     fault_describe_cell(heap.base, ref_from_pointer(table)).text, entry_count,
                     table->count, linked_count);
}

void verifier_check_tables(uint32_t reachable_count) {
    uint32_t found_count = 0, remaining_steps = verifier.allocated_end / sizeof(Table);
    for (Ref ref = heap_roots()->tables; !ref_is_null(ref);) {
        Table *table = cell_at(ref);
        if (!is_allocated(ref) || !cell_has_trait(&table->header, TRAIT_OFFSET_KEYS) ||
            remaining_steps-- == 0)
            fault_report(FAULT_TABLE_LIST,
                         "Roots.tables list contains %#x, which is freed, moved or in a cycle",
                         ref.offset);
        if (verifier.cell_states.bytes[ref.offset / CELL_ALIGNMENT] == MATCHED) {
            check_table(table);
            found_count++;
        }
        ref = table->next_table;
    }
    if (found_count != reachable_count)
        fault_report(FAULT_TABLE_LIST,
                     "Roots.tables list contains %u of the %u reachable tables marked TABLE_LISTED",
                     found_count, reachable_count);
}
