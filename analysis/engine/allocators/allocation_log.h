/* The log of host allocations, and the peaks that are computed from it. */
#pragma once

#include "analysis/request/profile.h"
#include "gc/host.h"

/* The ids of a HostLayout's blocks follow those of the run's own. */
enum { BLOCK_ID_BEFORE_ARENA = HOST_MAX_BLOCKS, BLOCK_ID_AFTER_ARENA, BLOCK_ID_COUNT };

/* One entry of the log. A size of 0 frees the block. */
typedef struct {
    uint64_t block_id;
    uint64_t size;
} AllocationEvent;

typedef struct {
    uint64_t requested; /* the maximum sum of the blocks' sizes */
    uint64_t dlmalloc, pages, jemalloc;
} AllocatorPeaks;

/* Starts the log with the blocks that exist now. A separate program, gclab-replay, replays it,
 * since jemalloc replaces the malloc of any program that it is linked with. `layout` affects
 * only the peaks of the allocator models. */
void allocation_log_start(HostLayout layout);

/* Ends the log, and waits for its replay. */
AllocatorPeaks allocation_log_finish(void);

/* Like allocation_log_start(), but only tracks the total size, for the next two functions. */
void allocation_log_track_total(void);

/* The sum of the sizes of the blocks that exist now. */
uint64_t allocation_log_get_total(void);

/* `listener` is called at each new maximum of that sum. */
void allocation_log_on_peak(void (*listener)(void));
