/* The ephemeron fixpoint.
 *
 * Entries are unlinked from their tables' chains during it, so their `next` fields can link them,
 * by arena offset, into the ready list or a bucket of waiting entries. Only the buckets need
 * memory; if that allocation fails, a few on the C stack give the same result. */
#include "gc/parts/ephemerons.h"

#include "gc/bytes.h"
#include "gc/phase.h"

/* An entry takes 28 bytes, so even an arena full of them has short chains. */
enum { ARENA_BYTES_PER_BUCKET = 512, MIN_BUCKET_COUNT = 64 };

struct Ephemerons {
    Tracer *tracer;
    uint32_t *buckets;
    uint32_t bucket_mask;
    uint32_t ready_list;
};

ALWAYS_INLINE void push_entry(uint32_t *list, TableEntry *entry) {
    entry->next = *list;
    *list = ref_from_pointer(entry).offset;
}

ALWAYS_INLINE uint32_t *get_bucket(Ephemerons *ephemerons, Ref key) {
    return &ephemerons->buckets[table_hash_object(key) & ephemerons->bucket_mask];
}

static void add_entries(Ephemerons *ephemerons, Table *table) {
    Tracer *tracer = ephemerons->tracer;
    uint32_t first = table_get_first_traced_index(table, tracer->is_minor);
    table_unlink_from(table, first);
    TableEntry *end = table->entries + table->used;
    for (TableEntry *entry = table->entries + first; entry < end; entry++) {
        if (!value_is_ref(entry->value.value))
            continue;
        Ref key = value_ref(entry->key.value);
        bool is_waiting = ref_is_null(tracer->find_survivor(tracer, key));
        push_entry(is_waiting ? get_bucket(ephemerons, key) : &ephemerons->ready_list, entry);
    }
}

void ephemerons_report_cell(Ephemerons *ephemerons, Ref old_ref, Cell *cell) {
    for (uint32_t *link = get_bucket(ephemerons, old_ref); *link;) {
        TableEntry *entry = cell_at((Ref){*link});
        if (value_ref(entry->key.value).offset == old_ref.offset) {
            *link = entry->next;
            push_entry(&ephemerons->ready_list, entry);
        } else {
            link = &entry->next;
        }
    }
    if (cell_has_trait(cell, TRAIT_EPHEMERONS))
        add_entries(ephemerons, (Table *)cell);
}

/* Returns the listed table that was at `ref`, at an address where it can be read. Returns NULL at
 * the end of the part of the list that this collection must process. */
ALWAYS_INLINE Table *find_listed_table(Tracer *tracer, Ref ref, bool *is_live) {
    if (ref_is_null(ref))
        return NULL;
    Ref survivor = tracer->find_survivor(tracer, ref);
    *is_live = !ref_is_null(survivor);
    Table *table = *is_live ? cell_at(survivor) : (Table *)(tracer->origin + ref.offset);
    return !tracer->is_minor || table_is_modified(table) ? table : NULL;
}

static size_t count_traced_entries(Tracer *tracer) {
    size_t count = 0;
    bool is_live;
    for (const Table *table = find_listed_table(tracer, heap_roots()->tables, &is_live); table;
         table = find_listed_table(tracer, table->next_table, &is_live))
        if (cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            count += table->used - table_get_first_traced_index(table, tracer->is_minor);
    return count;
}

static void trace_values(Ephemerons *ephemerons) {
    Tracer *tracer = ephemerons->tracer;
    bool is_live;
    for (Table *table = find_listed_table(tracer, heap_roots()->tables, &is_live); table;
         table = find_listed_table(tracer, table->next_table, &is_live))
        if (is_live && cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            add_entries(ephemerons, table);
    while (ephemerons->ready_list) {
        TableEntry *entry = cell_at((Ref){ephemerons->ready_list});
        ephemerons->ready_list = entry->next;
        tracer->trace_edge(tracer, (Ref *)&entry->value, ephemerons);
    }
}

static void trace_values_with_buckets(Tracer *tracer, size_t entry_count) {
    size_t max_count = size_min(entry_count, heap.arena.capacity / ARENA_BYTES_PER_BUCKET);
    size_t count = MIN_BUCKET_COUNT;
    while (count * 2 <= max_count)
        count *= 2;
    uint32_t local_buckets[MIN_BUCKET_COUNT];
    Block block = {};
    if (count > MIN_BUCKET_COUNT && !block_resize(&block, BLOCK_SCRATCH, count * sizeof(uint32_t)))
        count = MIN_BUCKET_COUNT;
    uint32_t *buckets = count > MIN_BUCKET_COUNT ? block_data(block) : local_buckets;
    bytes_fill(buckets, 0, count * sizeof(uint32_t));
    trace_values(
        &(Ephemerons){.tracer = tracer, .buckets = buckets, .bucket_mask = (uint32_t)count - 1});
    block_free(&block);
}

static void clear_dead_entries(Tracer *tracer, Table *table) {
    uint32_t first = table_get_first_traced_index(table, tracer->is_minor), count = table->count;
    TableEntry *end = table->entries + table->used;
    for (TableEntry *entry = table->entries + first; entry < end; entry++) {
        Ref *key = (Ref *)&entry->key;
        if (!value_is_ref(entry->key.value) ||
            !ref_is_null(*key = tracer->find_survivor(tracer, *key)))
            continue;
        if (tracer->before_clear)
            tracer->before_clear(entry);
        table_clear_entry(table, entry);
    }
    heap.counters.weak_entries_cleared += count - table->count;
    table_link_from(table, first);
}

void ephemerons_trace(Tracer *tracer) {
    if (ref_is_null(heap_roots()->tables))
        return;
    Phase outer = phase_enter(PHASE_WEAK);
    size_t entry_count = count_traced_entries(tracer);
    if (entry_count > 0)
        trace_values_with_buckets(tracer, entry_count);

    Ref *link = &heap_roots()->tables;
    bool is_live;
    for (Table *table; (table = find_listed_table(tracer, *link, &is_live));) {
        *link = is_live ? ref_from_pointer(table) : table->next_table;
        *table_get_list_state(table) = is_live ? TABLE_STATE_MODIFIED : TABLE_STATE_UNLISTED;
        if (!is_live)
            continue;
        if (cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            clear_dead_entries(tracer, table);
        link = &table->next_table;
    }
    table_set_back_link(link);
    phase_enter(outer);
}

uint64_t ephemerons_get_footprint(uint64_t arena_size) {
    return arena_size / ARENA_BYTES_PER_BUCKET * sizeof(uint32_t);
}
