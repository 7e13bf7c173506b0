/* A remembered set for a page space, with a choice of write barrier. It yields a superset of the
 * slots of old cells that refer to young ones, where a cell is old if it is marked. It does not
 * depend on how cells are traced or moved.
 *
 * card    The barrier marks 512-byte cards, whatever the value. A collection scans the dirty ones.
 * object  The barrier logs a cell at the first store of a reference; see gc/parts/dirty_list.h.
 * field   The barrier logs a slot at the first store, whatever the value.
 *
 * Roots, the stack and the entries of weak tables are never in the set. */
#pragma once

#include "gc/parts/dirty_list.h"

typedef enum { REMEMBER_CARDS, REMEMBER_OBJECTS, REMEMBER_FIELDS } RememberedSetKind;

typedef struct {
    uint32_t kind;
    ModifiedBuffer buffer;
} RememberedSet;

/* For a state `Type` whose RememberedSet is `member`. */
// clang-format off
#define REMEMBERED_SET_OPTION(Type, member)                                                        \
    {"barrier", "what the write barrier records", OPTION_CHOICE, offsetof(Type, member.kind),      \
     .initial = REMEMBER_OBJECTS, .choices = (const char *const[]){"card", "object", "field", NULL}}
// clang-format on

BarrierKind remembered_set_get_barrier(const RememberedSet *set);

/* Installs the barrier. Call before page_space_init(). Returns false if an allocation fails. */
bool remembered_set_init(RememberedSet *set, PageSpace *pages);

/* Excludes the barrier's table, which page_space_get_footprint() includes. */
uint64_t remembered_set_get_footprint(const RememberedSet *set, uint64_t arena_size);

/* The vtable's `notify`. */
void remembered_set_record_store(RememberedSet *set, const PageSpace *pages, Ref source,
                                 SlotId slot, Ref target);

/* Returns the number of log entries, or of dirty cards that contain a cell marked in `marks`. */
uint64_t remembered_set_count_entries(const RememberedSet *set, Block marks);

/* Call before a minor collection. Returns false if the set has overflowed, so that the collection
 * must be full. */
bool remembered_set_prepare(RememberedSet *set, const PageSpace *pages);

/* Empties the set and returns its log entries (see gc/parts/log.h): cells, which the caller must
 * scan and give CELL_UNLOGGED, and slots. The caller may add one entry back for each that it has
 * read. */
typedef struct {
    const Ref *entries;
    uint32_t count;
} RememberedEntries;

RememberedEntries remembered_set_take_entries(RememberedSet *set);

/* For a collector that leaves young survivors: adds a slot, or all slots of a cell. */
void remembered_set_add_slot(RememberedSet *set, SlotId slot);
void remembered_set_add_cell(RememberedSet *set, Ref cell);

/* Call before a full collection. */
void remembered_set_clear(RememberedSet *set, const PageSpace *pages);
