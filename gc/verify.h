/* The verifier. Before a pause it traces the heap with gc/graph.h and copies it. Afterwards it
 * follows the same edges in both heaps, and requires the same graph. It shares no tracing code with
 * the strategies, and only calls them to enumerate the allocated cells. */
#pragma once

#include "gc/pause.h"

// clang-format off
#define FAULT_KINDS(FAULT)                                                                         \
    /* A slot stored to since the last collection, which this one neither traced nor updated. */   \
    FAULT(MISSED_BARRIER, "missed barrier")                                                        \
    /* A snapshot trace did not mark a cell that was reachable when it began. */                   \
    FAULT(MISSED_SNAPSHOT_BARRIER, "missed snapshot barrier")                                      \
    FAULT(LOST_CELL, "lost cell")             /* a reachable cell was freed */                     \
    FAULT(STALE_SLOT, "stale slot")           /* its target moved, and it was not updated */       \
    FAULT(WRONG_SLOT, "wrong slot")           /* it was changed to a wrong target */               \
    FAULT(DAMAGED_CELL, "damaged cell")       /* something other than a reference changed */       \
    FAULT(LEAK, "leak")                       /* a precise collection kept an unreachable cell */  \
    FAULT(MISSING_REHASH, "missing rehash")   /* a table's key cannot be looked up */              \
    FAULT(TABLE_LIST, "broken table list")                                                         \
    FAULT(EPHEMERON_KEPT, "ephemeron kept")   /* a weak entry outlived its key */                  \
    FAULT(EPHEMERON_LOST, "ephemeron lost")   /* cleared while its key was live */                 \
    FAULT(BROKEN_INVARIANT, "broken invariant") /* reported by `Strategy.verify` */                \
    FAULT(CORRUPT_BEFORE_PAUSE, "heap damaged between collections")
// clang-format on

#define FAULT(KIND, name) FAULT_##KIND,
typedef enum { FAULT_KINDS(FAULT) } FaultKind;
#undef FAULT

const char *fault_get_name(FaultKind kind);

enum { FAULT_MAX_TEXT = 512 };

typedef struct {
    FaultKind kind;
    uint64_t pause_number;
    /* The fault's name, the collection, the source cell's kind, the field and the target. */
    char text[FAULT_MAX_TEXT];
} Fault;

/* Called on the first fault. It must not return, as the heap is unusable. If no handler is set, the
 * fault is printed and the process exits with status 1. */
typedef void (*FaultHandler)(const Fault *fault);
void verify_set_fault_handler(FaultHandler handler);

/* For snapshot-at-the-beginning marking, in the pauses that begin and end a trace. If both are
 * verified, `is_marked` must hold for every cell that was reachable before the first. */
void verify_begin_snapshot_trace(void);
void verify_end_snapshot_trace(bool (*is_marked)(Ref cell, const void *context),
                               const void *context);

/* The functions below are called by gc/pause.c. */

void verify_start(void);
void verify_before(const Pause *pause);
void verify_after(const Pause *pause);

/* Resets the verifier's state and frees its memory. */
void verify_reset(void);
