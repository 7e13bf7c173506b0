/* The two hashes of a heap, by XXH3. */
#include <string.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "gc/concurrent.h"
#include "gc/fields.h"
#include "gc/graph.h"
#include "gc/heap_lifecycle.h"
#include "gc/phase.h"

/* Buffers small inputs, since each XXH3 update has a fixed overhead. */
typedef struct {
    XXH3_state_t state;
    uint8_t pending[8 * KIB];
    size_t pending_size;
} Hasher;

static void hasher_start(Hasher *hasher) {
    XXH3_INITSTATE(&hasher->state);
    XXH3_64bits_reset(&hasher->state);
    hasher->pending_size = 0;
}

static void hasher_flush(Hasher *hasher) {
    XXH3_64bits_update(&hasher->state, hasher->pending, hasher->pending_size);
    hasher->pending_size = 0;
}

ALWAYS_INLINE void hash_bytes(Hasher *hasher, const void *bytes, size_t size) {
    if (size > sizeof hasher->pending - hasher->pending_size) {
        hasher_flush(hasher);
        XXH3_64bits_update(&hasher->state, bytes, size);
    } else {
        memcpy(hasher->pending + hasher->pending_size, bytes, size);
        hasher->pending_size += size;
    }
}

ALWAYS_INLINE void hash_word(Hasher *hasher, uint64_t word) {
    hash_bytes(hasher, &word, sizeof word);
}

static uint64_t hasher_finish(Hasher *hasher) {
    hasher_flush(hasher);
    return XXH3_64bits_digest(&hasher->state);
}

/* Excludes free space and the unused part of a stack, whose contents are undefined. */
static void hash_raw_cell(Ref ref, void *hasher) {
    const Cell *cell = cell_at(ref);
    hash_word(hasher, ref.offset);
    size_t used =
        cell->kind == CELL_STACK ? cell_get_tail_end(cell, cell_get_layout(CELL_STACK)) : SIZE_MAX;
    hash_bytes(hasher, cell, size_min(used, cell->size));
}

static void hash_control_state(Hasher *hasher) {
    HeapCounters counters = heap.counters;
    counters.granted_bytes = heap_allocated_bytes();
    hash_bytes(hasher, &counters, sizeof counters);
    const uint64_t words[] = {heap_get_consumed_fuel(), heap.safepoint_schedule.requested,
                              heap.threshold,           heap.arena.limit,
                              sizing.sealed_bytes,      sizing.smoothed_work,
                              sizing.smoothed_rate,     heap.barrier.card_limit,
                              heap.barrier.object_mask};
    hash_bytes(hasher, words, sizeof words);
    for (size_t i = 0; i < SIZE_CLASS_COUNT; i++)
        hash_word(hasher, heap.bumps[i].cursor);
    for (uint32_t id = 1; id < HOST_MAX_BLOCKS; id++)
        if (host_blocks[id].size && host_blocks[id].use == BLOCK_LASTING)
            hash_bytes(hasher, host_blocks[id].data, host_blocks[id].size);
}

uint64_t heap_hash_image(void) {
    Phase outer = phase_enter(PHASE_UNMEASURED);
    concurrent_join();
    Hasher hasher;
    hasher_start(&hasher);
    heap.strategy->each_cell(hash_raw_cell, &hasher);
    hash_control_state(&hasher);
    phase_enter(outer);
    return hasher_finish(&hasher);
}

typedef struct {
    Hasher hasher;
    Graph graph;
} GraphHasher;

/* Returns the bits of `value`, with a reference's offset replaced by its cell's number. */
ALWAYS_INLINE uint64_t canonicalize_value(const Graph *graph, Value value) {
    if (!value_is_ref(value))
        return value.bits;
    return VALUE_BITS(value_get_tag(value),
                      graph_get_target_number(graph, heap.base, value_ref(value)));
}

ALWAYS_INLINE void hash_slot(const Cell *cell, uint32_t offset, bool holds_value, void *context) {
    GraphHasher *self = context;
    const void *slot = (const uint8_t *)cell + offset;
    Value value = holds_value ? *(const Value *)slot : value_from_ref(TAG_CELL, *(const Ref *)slot);
    hash_word(&self->hasher, canonicalize_value(&self->graph, value));
}

/* Sums the entries' hashes, so that the result is independent of their order and of holes. */
static uint64_t hash_weak_entries(const Graph *graph, const Table *table) {
    uint64_t sum = 0;
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        if (graph_has_key(graph, entry)) {
            uint64_t pair[] = {canonicalize_value(graph, entry->key.value),
                               canonicalize_value(graph, entry->value.value)};
            sum += XXH3_64bits(pair, sizeof pair);
        }
    }
    return sum;
}

static void hash_canonical_cell(GraphHasher *self, const Cell *cell) {
    Hasher *hasher = &self->hasher;
    bool weak = cell_has_trait(cell, TRAIT_EPHEMERONS);
    /* When these cells are resized can depend on when collections ran. */
    bool is_size_hashed = !weak && cell->kind != CELL_STACK;
    Cell header = {cell->kind, cell->flags, cell->count, .size = is_size_hashed ? cell->size : 0};
    hash_bytes(hasher, &header, sizeof header);
    if (weak) {
        hash_word(hasher, hash_weak_entries(&self->graph, (const Table *)cell));
        return;
    }
    cell_for_each_slot(cell, hash_slot, self);
    const CellLayout *layout = cell_get_layout(cell->kind);
    for (const Field *field = layout->fields; field->name; field++)
        if (field->type == FIELD_DATA)
            hash_bytes(hasher, (const uint8_t *)cell + field->offset, field->size);
    size_t data_offset =
        layout->tail == TAIL_BYTES ? layout->tail_offset : cell_get_tail_end(cell, layout);
    if (data_offset < cell->size && !cell_has_trait(cell, TRAIT_UNHASHED_END))
        hash_bytes(hasher, (const uint8_t *)cell + data_offset, cell->size - data_offset);
}

uint64_t heap_hash_graph(void) {
    Phase outer = phase_enter(PHASE_UNMEASURED);
    GraphHasher self = {};
    hasher_start(&self.hasher);
    bool is_valid = graph_trace(&self.graph, NULL, 0);
    for (uint32_t number = 0; is_valid && number < self.graph.count; number++)
        hash_canonical_cell(&self, cell_at(self.graph.cells[number]));
    graph_free(&self.graph);
    phase_enter(outer);
    return is_valid ? hasher_finish(&self.hasher) : GRAPH_HASH_CORRUPT;
}
