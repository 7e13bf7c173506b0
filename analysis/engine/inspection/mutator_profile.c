#include "analysis/engine/inspection/mutator_profile.h"

#include "analysis/request/inspection.h"
#include "gc/strategy.h"

/* Larger cells are counted with those of this size. */
enum { MAX_CELL_SIZE = 4 * KIB };

static struct {
    uint64_t first_offset, first_fuel;
    uint64_t store_count, old_to_young_count;
    uint64_t cell_count, cell_bytes;
    uint64_t counts_by_size[MAX_CELL_SIZE / CELL_ALIGNMENT + 1];
} mutator;

/* The young cells are those that a nursery would hold, if it promoted all cells when full. */
static void count_store(Ref source, UNUSED SlotId slot, Ref target) {
    uint64_t now = heap_get_used_bytes();
    uint64_t nursery_start = now - (now - mutator.first_offset) % NOMINAL_NURSERY_SIZE;
    mutator.store_count++;
    mutator.old_to_young_count += source.offset < nursery_start && target.offset >= nursery_start;
}

void mutator_profile_start(void) {
    mutator.first_offset = heap_get_used_bytes();
    mutator.first_fuel = heap_get_consumed_fuel();
    stores.notify = count_store;
    barrier_switch(BARRIER_CALL);
}

static void count_cell(Ref ref, UNUSED void *context) {
    if (ref.offset < mutator.first_offset)
        return;
    uint32_t size = ((const Cell *)cell_at(ref))->size;
    mutator.cell_count++;
    mutator.cell_bytes += size;
    mutator.counts_by_size[size_min(size, MAX_CELL_SIZE) / CELL_ALIGNMENT]++;
}

static json_int_t find_median_size(void) {
    size_t index = 0;
    for (uint64_t count = 0; 2 * (count += mutator.counts_by_size[index]) < mutator.cell_count;)
        index++;
    return (json_int_t)index * CELL_ALIGNMENT;
}

json_t *mutator_profile_create(void) {
    heap.strategy->each_cell(count_cell, NULL);
    // clang-format off
    return json_pack("{sI sI sI sI sI sI}",
        "fuel", (json_int_t)(heap_get_consumed_fuel() - mutator.first_fuel),
        "stores", (json_int_t)mutator.store_count,
        "old_to_young_stores", (json_int_t)mutator.old_to_young_count,
        "cells", (json_int_t)mutator.cell_count,
        "cell_bytes", (json_int_t)mutator.cell_bytes,
        "median_cell_bytes", find_median_size());
    // clang-format on
}
