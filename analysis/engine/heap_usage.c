/* Walks the strategy's cells, and compares the arena with an earlier copy. */
#include "analysis/engine/heap_usage.h"

#include "analysis/support/memory.h"
#include "gc/strategy.h"
#include <string.h>

static Value *image;
static uint64_t image_size;

static void add_cell(Ref ref, void *context) {
    CellUsage *usage = context;
    const Cell *cell = cell_at(ref);
    usage->bytes += cell->size;
    usage->extent = size_max(usage->extent, ref.offset + cell->size);
}

CellUsage measure_cell_usage(void) {
    CellUsage usage = {};
    heap.strategy->each_cell(add_cell, &usage);
    return usage;
}

uint64_t image_diff_save_base(void) {
    image_size = measure_cell_usage().extent;
    image = memcpy(xreallocarray(image, image_size, 1), heap.base, image_size);
    return image_size;
}

uint64_t image_diff_count_unchanged_bytes(void) {
    const Value *words = (const Value *)heap.base;
    size_t word_count = size_min(image_size, measure_cell_usage().extent) / sizeof *words;
    uint64_t unchanged_bytes = 0;
    for (size_t i = 0; i < word_count; i++)
        unchanged_bytes += value_is_identical(words[i], image[i]) * sizeof *words;
    return unchanged_bytes;
}
