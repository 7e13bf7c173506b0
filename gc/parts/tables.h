/* What a collection does to the listed hash tables after ephemerons_trace(), which leaves only live
 * tables on the list. If `is_minor`, unmodified tables and old entries are skipped. */
#pragma once

#include "gc/scan.h"
#include "gc/table.h"

/* For a collector that computes new offsets after its trace, once it has moved the cells. Visits
 * the references that cell_scan() skips: the list's links and the entries of weak tables. */
void tables_visit_weak_edges(bool is_minor, uint32_t min_offset, EdgeVisitor visit, void *context);

/* Call when cells have moved and keys are updated. Rehashes the entries whose keys have moved, and
 * records which entries and tables are old. The old cells are those below `old_end`, which is 0 if
 * there are none and UINT32_MAX if every survivor is old. */
void tables_rehash(bool is_minor, uint32_t old_end);

/* tables_rehash() after a minor collection whose old cells are those in the bitmap `marks`. */
void tables_rehash_with_marks(const uint64_t *marks);

/* Replaces tables_rehash() if no cell has moved and every survivor is old. */
void tables_promote_all(void);

/* Replaces tables_promote_all() in a strategy that never calls ephemerons_trace() for a minor
 * collection. It records no entry as old, which makes stores into weak tables cheaper. */
void tables_clear_modified(void);

/* Call before a minor collection that includes cells which were old at the last one. */
void tables_demote_all(void);

/* For a collector without a trace: removes the modified tables for which `is_dead` is true from the
 * list. They must still be readable. */
void tables_remove_dead(bool (*is_dead)(const Table *table));
