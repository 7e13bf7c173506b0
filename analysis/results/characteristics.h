/* The statistics by which `gclab characterize` describes a workload. */
#pragma once

#include "gc/base.h"

/* Calls STATISTIC(NAME, CSV column, table heading, plot heading, unit, floor). A kI is 1,000 of the
 * mutator's instructions. Two values below `floor` are too small to tell two programs apart. */
// clang-format off
#define CHARACTERISTICS(STATISTIC)                                                                 \
    STATISTIC(ALLOCATION, "allocated_bytes_per_1000_instructions", "alloc",                        \
              "allocation rate", "B/kI", 2)                                                        \
    STATISTIC(LIVE_SIZE, "live_mib", "live", "live size", "MiB", 1)                                \
    STATISTIC(MINHEAP, "minheap_mib", "minheap", "minheap", "MiB", 1)                              \
    STATISTIC(SURVIVAL, "survival_percent", "survival", "survival", "%", 5)                        \
    STATISTIC(MEDIAN_CELL, "median_cell_bytes", "median", "median cell", "B", 32)                  \
    STATISTIC(MEAN_CELL, "mean_cell_bytes", "mean", "mean cell", "B", 32)                          \
    STATISTIC(STORES, "stores_per_1000_instructions", "stores", "stores", "/kI", 0.5)              \
    STATISTIC(OLD_TO_YOUNG, "old_to_young_stores_per_1000_instructions", "young",                  \
              "old-to-young stores", "/kI", 0.05)                                                  \
    STATISTIC(COLLECTOR, "collector_percent", "GC", "collector's share", "%", 2)                   \
    STATISTIC(SENSITIVITY, "tight_heap_percent", "tight", "cost of a tight heap", "%", 2)
// clang-format on

#define STATISTIC(NAME, ...) CHARACTERISTIC_##NAME,
typedef enum { CHARACTERISTICS(STATISTIC) CHARACTERISTIC_COUNT } Characteristic;
#undef STATISTIC

/* The heap budgets of CHARACTERISTIC_SENSITIVITY, as multiples of the minheap. */
static constexpr double TIGHT_HEAP_FACTOR = 1.5;
static constexpr double GENEROUS_HEAP_FACTOR = 6;

typedef struct {
    const char *name;                    /* borrowed */
    double values[CHARACTERISTIC_COUNT]; /* NAN if not measured */
    uint64_t instructions, collection_count;
    bool is_partial; /* survival, cell sizes and stores cover only the start of the run */
    char *error;     /* why some values are missing, or NULL */
} WorkloadCharacteristics;
