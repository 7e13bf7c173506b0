/* The functions that write heap slots, and the five write barriers.
 *
 * A write is an initialisation if the cell was allocated since the last safepoint and no older cell
 * refers to it yet, or if the slot is in Roots or the running stack. Every other write is a store,
 * regardless of the old and new values.
 *
 * No barrier is selected by a run-time test. The interpreter instantiates its store handlers once
 * for each kind; all other code calls through `stores`, which points to the current kind's
 * functions. */
#pragma once

#include "gc/heap.h"

/* NONE    nothing.
 * CARD    sets the table's byte for the slot's card, if the source cell is below `card_limit`.
 * OBJECT  calls the strategy if the new value is a reference and the source's gc_bits intersect
 *         `object_mask`.
 * FIELD   calls the strategy if the slot's bit is set in the table, which has one for every four
 *         bytes of arena.
 * CALL    always calls the strategy. */
#define BARRIER_KINDS(BARRIER)                                                                     \
    BARRIER(NONE, none)                                                                            \
    BARRIER(CARD, card) BARRIER(OBJECT, object) BARRIER(FIELD, field) BARRIER(CALL, call)

#define BARRIER(KIND, name) BARRIER_##KIND,
typedef enum { BARRIER_KINDS(BARRIER) BARRIER_KIND_COUNT } BarrierKind;
#undef BARRIER

/* Identifies a slot of either type: its arena offset, with the low bit set for a ValueSlot. */
typedef struct {
    uint32_t bits;
} SlotId;

ALWAYS_INLINE uint32_t slot_get_offset(SlotId slot) {
    return slot.bits & ~1U;
}

ALWAYS_INLINE bool slot_is_value_slot(SlotId slot) {
    return slot.bits & 1;
}

/* Returns a pointer to the reference in `slot`, or NULL if the slot contains no reference. */
ALWAYS_INLINE Ref *slot_get_edge(SlotId slot) {
    Ref *edge = cell_at((Ref){slot_get_offset(slot)});
    bool holds_ref = slot_is_value_slot(slot) ? value_is_ref(*(Value *)edge) : !ref_is_null(*edge);
    return holds_ref ? edge : NULL;
}

typedef struct {
    /* The strategy's slow path, called before the store. `target` is null for a non-reference. */
    void (*notify)(Ref source, SlotId slot, Ref target);
    void (*value)(void *source, ValueSlot *slot, Value value);
    void (*ref)(void *source, RefSlot *slot, Ref target);
    void (*copy)(void *source, ValueSlot *slots, const ValueSlot *from, size_t count);
    void (*fill)(void *source, ValueSlot *slots, Value value, size_t count);
} Stores;

extern Stores stores;

/* Fills `stores` for `heap.barrier.kind`. */
void barrier_install(void (*notify)(Ref source, SlotId slot, Ref target));

/* Recomputes `heap.barrier.table` and `card_end` after the arena or the table has moved. */
void barrier_refresh(void);

/* Returns whether the barrier `kind` is a no-op for every store into `source`. */
ALWAYS_INLINE bool barrier_is_noop(BarrierKind kind, const Cell *source) {
    if (kind == BARRIER_CARD)
        return (const uint8_t *)source >= heap.barrier.card_end;
    if (kind == BARRIER_OBJECT)
        return !(source->gc_bits & heap.barrier.object_mask);
    return kind == BARRIER_NONE;
}

ALWAYS_INLINE void barrier_run(BarrierKind kind, uint8_t *base, const Cell *source,
                               const void *slot, bool holds_value, bool is_ref, Ref target) {
    uint32_t offset = (uint32_t)((const uint8_t *)slot - base);
    bool notify = kind == BARRIER_CALL;
    if (kind == BARRIER_CARD && !barrier_is_noop(kind, source))
        heap.barrier.table[offset >> heap.barrier.card_shift] = 1;
    if (kind == BARRIER_OBJECT)
        notify = UNLIKELY(is_ref && !barrier_is_noop(kind, source));
    if (kind == BARRIER_FIELD)
        notify = UNLIKELY(((uint32_t *)heap.barrier.table)[offset >> 7] >> (offset >> 2 & 31) & 1);
    if (notify)
        stores.notify((Ref){(uint32_t)((const uint8_t *)source - base)},
                      (SlotId){offset | holds_value}, is_ref ? target : REF_NULL);
}

/* For code instantiated per barrier: `kind` is a constant and `base` is heap.base. */
ALWAYS_INLINE void slot_store_as(BarrierKind kind, uint8_t *base, void *source, ValueSlot *slot,
                                 Value value) {
    barrier_run(kind, base, source, slot, true, value_is_ref(value), value_ref(value));
    slot->value = value;
}

ALWAYS_INLINE void slot_store_ref_as(BarrierKind kind, uint8_t *base, void *source, RefSlot *slot,
                                     Ref target) {
    barrier_run(kind, base, source, slot, false, !ref_is_null(target), target);
    slot->target = target;
}

ALWAYS_INLINE void slot_store(void *source, ValueSlot *slot, Value value) {
    stores.value(source, slot, value);
}

/* `cell` may be NULL. */
ALWAYS_INLINE void slot_store_ref(void *source, RefSlot *slot, const void *cell) {
    stores.ref(source, slot, cell ? ref_from_pointer(cell) : REF_NULL);
}

/* `from` is in the arena, and the ranges may overlap. */
ALWAYS_INLINE void slots_store_copy(void *source, ValueSlot *slots, const ValueSlot *from,
                                    size_t count) {
    stores.copy(source, slots, from, count);
}

ALWAYS_INLINE void slots_store_fill(void *source, ValueSlot *slots, Value value, size_t count) {
    stores.fill(source, slots, value, count);
}

ALWAYS_INLINE void slot_init(ValueSlot *slot, Value value) {
    slot->value = value;
}

/* `cell` may be NULL. */
ALWAYS_INLINE void slot_init_ref(RefSlot *slot, const void *cell) {
    slot->target = cell ? ref_from_pointer(cell) : REF_NULL;
}

void slots_init_copy(ValueSlot *slots, const ValueSlot *from, size_t count);
void slots_init_fill(ValueSlot *slots, Value value, size_t count);

/* Returns the cell that `slot` refers to. `slot` must not be null. */
ALWAYS_INLINE void *slot_get_cell(RefSlot slot) {
    return cell_at(slot.target);
}

ALWAYS_INLINE bool slot_is_null(RefSlot slot) {
    return ref_is_null(slot.target);
}
