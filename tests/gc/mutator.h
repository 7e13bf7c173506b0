/* A seeded random mutator that builds and modifies a heap graph without the VM. Its behaviour
 * depends only on the seed, never on the collector. All its state is in the heap. */
#pragma once

#include "gc/heap_lifecycle.h"

/* Returns the configuration for `spec`: "name,option=value,...". */
HeapConfig parse_config(const char *spec);

/* Opens a heap from `image`, after closing the open heap, if any. */
void open_heap(HeapConfig config, Image image);

/* Returns an image of Roots, a stack, a shape and the result of `steps` random steps. The caller
 * frees its bytes. */
Image create_random_image(uint64_t seed, unsigned steps);

typedef struct {
    unsigned steps_at_cap;             /* skipped: over the cap even after a collection */
    unsigned allocation_failure_count; /* steps retried after a host allocation failure */
} MutatorLog;

/* Runs up to `steps` steps, each ending in a safepoint. Stops at the end of a slice, and returns
 * the number completed. */
unsigned mutator_run(unsigned steps, MutatorLog *log);

/* Helpers for tests that construct a heap explicitly. */

/* A root that the random mutator does not modify. */
enum { SPARE_ROOT = 25 };

Value value_from_test_cell(const void *cell);
Object *create_object(unsigned slot_count);
Vector *create_vector(size_t length);
ValueSlot *get_root_slot(unsigned index);
void *get_root_cell(unsigned index);
TableEntry *find_entry(Table *table, Value key);
void add_entry(Table *table, Value key, Value value);
