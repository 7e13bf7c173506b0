/* The layout table as run-time data, for code that needs field names or one loop for all kinds: the
 * verifier, the hashes and heap statistics. Collectors use gc/scan.h. */
#pragma once

#include "gc/layout.h"

typedef enum { FIELD_VALUE, FIELD_REF, FIELD_DATA, FIELD_CACHE } FieldType;

typedef struct {
    const char *name;
    uint8_t offset, size;
    FieldType type;
} Field;

typedef enum { TAIL_NONE, TAIL_VALUES, TAIL_ENTRIES, TAIL_BYTES } TailType;

typedef struct {
    const char *name;    /* as in CELL_OBJECT, without the prefix */
    const Field *fields; /* terminated by a null `name` */
    const char *tail_name;
    TailType tail;
    uint8_t tail_offset;
    uint8_t count_offset, count_size; /* the tail's length field; size 0 for TO_END */
} CellLayout;

const CellLayout *cell_get_layout(CellKind kind);

/* Returns the zero-terminated offsets of `kind`'s fixed slots, with bit 0 set for a ValueSlot. */
const uint8_t *cell_get_fixed_slots(CellKind kind);

/* The offset in the cell at which the tail's counted elements end. */
ALWAYS_INLINE size_t cell_get_tail_end(const Cell *cell, const CellLayout *layout) {
    if (layout->count_size == 0)
        return layout->tail == TAIL_NONE ? layout->tail_offset : cell->size;
    const uint8_t *field = (const uint8_t *)cell + layout->count_offset;
    size_t count = layout->count_size == 1 ? *field : ((const Ref *)field)->offset;
    return layout->tail_offset +
           count * (layout->tail == TAIL_ENTRIES ? sizeof(TableEntry) : sizeof(ValueSlot));
}

/* `offset` is the slot's byte offset in `cell`. */
typedef void (*SlotVisitor)(const Cell *cell, uint32_t offset, bool holds_value, void *context);

/* The two tables of one kind. */
typedef struct {
    const uint8_t *fixed_slots;
    const CellLayout *layout;
} SlotTables;

ALWAYS_INLINE SlotTables cell_get_slot_tables(CellKind kind) {
    return (SlotTables){cell_get_fixed_slots(kind), cell_get_layout(kind)};
}

/* Calls `visit` for every slot of `cell`, reference or not, except a weak table's entries. */
ALWAYS_INLINE void cell_visit_slots(const Cell *cell, SlotTables tables, SlotVisitor visit,
                                    void *context) {
    for (const uint8_t *slot = tables.fixed_slots; *slot; slot++)
        visit(cell, *slot & ~1U, *slot & 1, context);
    const CellLayout *layout = tables.layout;
    if (layout->tail == TAIL_VALUES) {
        size_t end = cell_get_tail_end(cell, layout);
        for (uint32_t offset = layout->tail_offset; offset < end; offset += sizeof(ValueSlot))
            visit(cell, offset, true, context);
    } else if (layout->tail == TAIL_ENTRIES && !cell_has_trait(cell, TRAIT_EPHEMERONS)) {
        size_t end = cell_get_tail_end(cell, layout);
        for (uint32_t offset = layout->tail_offset; offset < end; offset += sizeof(TableEntry)) {
            visit(cell, offset + offsetof(TableEntry, key), true, context);
            visit(cell, offset + offsetof(TableEntry, value), true, context);
        }
    }
}

ALWAYS_INLINE void cell_for_each_slot(const Cell *cell, SlotVisitor visit, void *context) {
    cell_visit_slots(cell, cell_get_slot_tables(cell->kind), visit, context);
}

/* Returns the reference in the slot at `offset` in `cell`, or REF_NULL. */
ALWAYS_INLINE Ref cell_get_slot_target(const Cell *cell, uint32_t offset, bool holds_value) {
    const void *slot = (const uint8_t *)cell + offset;
    return holds_value && !value_is_ref(*(const Value *)slot) ? REF_NULL : *(const Ref *)slot;
}

enum { FIELD_NAME_SIZE = 48 };

/* Writes the name of the field at `offset` in a `kind` cell, such as "entries[3].key", to
 * `name`. */
void format_field_name(CellKind kind, uint32_t offset, char name[FIELD_NAME_SIZE]);
