/* Measures the cells that the strategy has allocated. The VM must be stopped. */
#pragma once

#include "gc/base.h"

typedef struct {
    uint64_t bytes;  /* the sum of the cells' sizes, reachable or not */
    uint64_t extent; /* the offset at which the highest cell ends */
} CellUsage;

CellUsage measure_cell_usage(void);

/* Copies the arena up to its last cell, and returns the size of the copy. */
uint64_t image_diff_save_base(void);

/* The bytes of that copy in 8-byte words that the arena still has at the same offset. A snapshot
 * that is stored as a difference can omit them. */
uint64_t image_diff_count_unchanged_bytes(void);
