/* Weak tables, for any tracing collector. An entry's value is reachable if both its table and its
 * key are. The work is linear in the number of entries, whatever their order: an entry whose key is
 * unreached waits in a hash table, in which each cell that is reached later is looked up. */
#pragma once

#include "gc/table.h"

typedef struct Ephemerons Ephemerons;

/* The interface to a collector's trace. gc/parts/trace.h implements it. */
typedef struct Tracer Tracer;
struct Tracer {
    /* Returns the cell's current offset if it has been reached or is assumed live, or else null. */
    Ref (*find_survivor)(Tracer *tracer, Ref cell);

    /* Traces the transitive closure of `edge`, updating edges as usual. Calls
     * ephemerons_report_cell() once for each newly reached cell; leaves may be omitted. */
    void (*trace_edge)(Tracer *tracer, Ref *edge, Ephemerons *ephemerons);

    /* The base of the arena when the collection began. */
    const uint8_t *origin;

    /* Old cells are assumed live, so unmodified tables and old entries are skipped. */
    bool is_minor;

    /* Optional. Called for each entry whose key is dead, while it still has its value. */
    void (*before_clear)(const TableEntry *entry);
};

/* Call when all strongly reachable cells have been traced. Traces the values of entries with
 * reachable keys, clears the other entries, and removes dead tables, including strong ones, from
 * the list of tables. Entries and the list then hold the offsets that `find_survivor` returns. It
 * cannot fail. */
void ephemerons_trace(Tracer *tracer);

/* Reports that the cell that was at `old_ref` has just been marked or copied, and is now `cell`. */
void ephemerons_report_cell(Ephemerons *ephemerons, Ref old_ref, Cell *cell);

/* Returns the maximum host memory that ephemerons_trace() allocates. */
uint64_t ephemerons_get_footprint(uint64_t arena_size);
