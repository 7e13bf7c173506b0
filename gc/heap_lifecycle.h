/* The heap's lifecycle: initialisation, snapshots and hashes, for the code that sets up a run. */
#pragma once

#include "gc/spec.h"

#define HEAP_DEFAULT_CAP (UINT64_C(2) * GIB)
#define HEAP_MAX_CAP (UINT64_C(4) * GIB)

typedef struct {
    Spec spec;
    uint64_t cap;    /* limits the arena; 0 for the default */
    uint64_t budget; /* if not 0, a fixed budget for all host blocks, which sets the cap */
    uint64_t stress; /* if not 0, collect at every Nth safepoint */
    bool verify;     /* run gc/verify.h around every pause */
    HeapChecks checks;
    uint32_t initial_live_bytes; /* sets the first threshold and arena; 0 for the image's size */
} HeapConfig;

/* Cells laid out from offset 0, Roots first. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} Image;

/* Returns HEAP_AT_CAP if `image` does not fit. If it is empty, Roots must be allocated first. */
HeapStatus heap_open(const HeapConfig *config, Image image);
void heap_close(void);

/* The functions below require a stopped VM. */

/* Returns a Cheney copy of the reachable cells, ending with the cells of `last` in order. The
 * caller frees the image's `bytes`. */
Image heap_export_image(const Ref *last, size_t last_count);

typedef struct Snapshot Snapshot;
Snapshot *heap_save(void);

/* Replaces the open heap with the snapshot's, at another address, and frees the snapshot. The
 * strategy is the same. */
HeapStatus heap_restore(Snapshot *snapshot);

/* Hashes every allocated cell with its offset, and all state that schedules collections. */
uint64_t heap_hash_image(void);

/* Hashes the reachable graph, excluding state that depends on collection timing or cell offsets. */
uint64_t heap_hash_graph(void);

/* The graph hash of a heap with an invalid reference in a reachable slot. */
enum { GRAPH_HASH_CORRUPT = 0 };
