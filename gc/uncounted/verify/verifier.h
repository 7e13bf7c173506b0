/* Declarations internal to the verifier. */
#pragma once

#include <setjmp.h>

#include "gc/fields.h"
#include "gc/graph.h"
#include "gc/verify.h"

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

/* An edge: the source cell's number and the slot's byte offset in it. */
typedef struct {
    uint32_t source, slot;
} Edge;

typedef struct {
    uint32_t offset; /* after the pause; 0 until the cell is found */
    Edge found_by;
} CellLocation;

/* The state of an 8-byte offset in `Verifier.cell_states`. */
enum { NO_CELL, ALLOCATED, MATCHED };

typedef struct {
    const Pause *pause; /* NULL outside a verified pause */
    Graph graph;
    Buffer before;      /* a copy of the arena before the pause */
    Buffer locations;   /* a CellLocation for each cell number */
    Buffer cell_states; /* by offset / CELL_ALIGNMENT */
    Buffer scratch;
    uint32_t allocated_end;

    Buffer change_counts; /* for each chunk, the number of preceding chunks that changed */
    bool is_fast_path;
    jmp_buf full_comparison;

    /* The arena and `cell_states` after the previous collection, for detecting stores made
     * since. */
    Buffer previous_arena, previous_cell_states;
    uint64_t increment_count; /* pauses since the previous collection */

    /* The arena and the Refs of its reachable cells, when the last snapshot trace began. */
    Buffer snapshot_arena, snapshot_cells;
} Verifier;

extern Verifier verifier;

ALWAYS_INLINE bool is_allocated(Ref ref) {
    return ref.offset % CELL_ALIGNMENT == 0 && ref.offset < verifier.allocated_end &&
           verifier.cell_states.bytes[ref.offset / CELL_ALIGNMENT] != NO_CELL;
}

void *verifier_resize(Buffer *buffer, size_t size);
void verifier_copy(Buffer *buffer, const void *bytes, size_t size);

/* Fills `verifier.cell_states` by enumerating the strategy's allocated cells. */
void verifier_list_allocated_cells(void);

/* Traces into `verifier.graph`, and reports a corrupt heap as a fault of kind `corruption_kind`. */
void verifier_trace(const Ref *more_roots, size_t count, FaultKind corruption_kind);

/* The checks that follow a pause. */
void verifier_compare_heaps(void);
void verifier_check_tables(uint32_t reachable_count);
void verifier_check_precision(void);

/* On the fast path, both functions restart the comparison as a full one instead. */
void verifier_leave_fast_path(void);
[[noreturn]] PRINTF_LIKE(2, 3) void fault_report(FaultKind kind, const char *format, ...);

typedef struct {
    char text[FIELD_NAME_SIZE + 48];
} Description;

Description fault_describe_cell(const uint8_t *base, Ref ref);
Description fault_describe_slot(const uint8_t *base, Ref source, uint32_t slot);
