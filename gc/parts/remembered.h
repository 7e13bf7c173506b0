/* The remembered set of one minor collection over an old region: the slots below `old_end` that
 * refer to cells at or above it.
 *
 * The buffer is small. When it is full, its slots are passed to the consumer and it is emptied, so
 * a collector that needs them again must repeat the scan. */
#pragma once

#include "gc/heap.h"

enum { REMEMBERED_CAPACITY = 4096, REMEMBERED_FOOTPRINT = REMEMBERED_CAPACITY * sizeof(uint32_t) };

typedef struct Remembered Remembered;

/* Calls remembered_add() once for every slot below `old_end` that refers to a cell at or above it,
 * including those of Roots and the stack. It may be called twice in a collection. */
typedef void (*OldScanner)(Remembered *remembered, uint32_t old_end);

/* Processes `count` slots, given as arena offsets. */
typedef void (*SlotConsumer)(void *context, const uint32_t *slots, size_t count);

struct Remembered {
    uint32_t *slots;
    uint32_t count;
    uint32_t old_end;
    bool is_complete; /* `slots` holds the whole set */
    OldScanner scan;
    SlotConsumer consume;
    void *context;
    Block block;
};

/* Returns false if the allocation fails. */
bool remembered_init(Remembered *remembered, uint32_t old_end, OldScanner scan);
void remembered_destroy(Remembered *remembered);

/* Passes every slot of the set to `consume`. Scans the old cells unless the buffer is complete. */
void remembered_process(Remembered *remembered, SlotConsumer consume, void *context);

/* An EdgeVisitor whose context is the Remembered. */
void remembered_add(Ref *edge, void *context);

/* Adds the slots of Roots, and of the stack if it is old. No barrier covers them. */
void remembered_add_unbarriered(Remembered *remembered, uint32_t old_end);

/* OldScanners that read every old cell: by its kind's slot plan, or with one loop that
 * interprets the layout table and tests the type of each slot. */
void remembered_walk(Remembered *remembered, uint32_t old_end);
void remembered_walk_generically(Remembered *remembered, uint32_t old_end);
