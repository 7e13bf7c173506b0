/* The store primitives, instantiated once for each BarrierKind. */
#include "gc/barrier.h"

#include "gc/bytes.h"
#include "gc/strategy.h"

Stores stores;

void slots_init_copy(ValueSlot *slots, const ValueSlot *from, size_t count) {
    if (slots <= from)
        bytes_copy(slots, from, count * sizeof *slots);
    else
        bytes_copy_backward(slots, from, count * sizeof *slots);
}

void slots_init_fill(ValueSlot *slots, Value value, size_t count) {
    bytes_fill_words(slots, value.bits, count);
}

ALWAYS_INLINE void mark_cards_dirty(const ValueSlot *slots, size_t count) {
    uint32_t from = ref_from_pointer(slots).offset;
    if (from >= heap.barrier.card_limit || count == 0)
        return;
    size_t last = size_min(from + count * sizeof *slots, heap.barrier.card_limit) - 1;
    size_t first_card = from >> heap.barrier.card_shift;
    bytes_fill(heap.barrier.table + first_card, 1,
               (last >> heap.barrier.card_shift) - first_card + 1);
}

ALWAYS_INLINE bool has_field_bit(const ValueSlot *slots, size_t count) {
    const uint32_t *bits = (const uint32_t *)heap.barrier.table;
    size_t from = ref_from_pointer(slots).offset, to = from + count * sizeof *slots;
    for (size_t word = from >> 7; word << 7 < to; word++)
        if (bits[word])
            return true;
    return false;
}

/* Runs the barrier for `count` slots at once. Returns whether a per-slot barrier is still
 * needed. */
ALWAYS_INLINE bool run_range_barrier(BarrierKind kind, const Cell *source, const ValueSlot *slots,
                                     size_t count) {
    if (kind == BARRIER_CARD)
        mark_cards_dirty(slots, count);
    if (kind == BARRIER_OBJECT)
        return source->gc_bits & heap.barrier.object_mask;
    if (kind == BARRIER_FIELD)
        return has_field_bit(slots, count);
    return kind == BARRIER_CALL;
}

ALWAYS_INLINE void copy_slots_with_barrier(BarrierKind kind, void *source, ValueSlot *slots,
                                           const ValueSlot *from, size_t count) {
    if (!run_range_barrier(kind, source, slots, count))
        slots_init_copy(slots, from, count);
    else if (slots <= from)
        for (size_t i = 0; i < count; i++)
            slot_store_as(kind, heap.base, source, &slots[i], from[i].value);
    else
        for (size_t i = count; i-- > 0;)
            slot_store_as(kind, heap.base, source, &slots[i], from[i].value);
}

ALWAYS_INLINE void fill_slots_with_barrier(BarrierKind kind, void *source, ValueSlot *slots,
                                           Value value, size_t count) {
    if (!run_range_barrier(kind, source, slots, count))
        slots_init_fill(slots, value, count);
    else
        for (size_t i = 0; i < count; i++)
            slot_store_as(kind, heap.base, source, &slots[i], value);
}

#define BARRIER(KIND, name)                                                                        \
    static void store_value_##name(void *source, ValueSlot *slot, Value value) {                   \
        slot_store_as(BARRIER_##KIND, heap.base, source, slot, value);                             \
    }                                                                                              \
    static void store_ref_##name(void *source, RefSlot *slot, Ref target) {                        \
        slot_store_ref_as(BARRIER_##KIND, heap.base, source, slot, target);                        \
    }                                                                                              \
    static void store_copy_##name(void *source, ValueSlot *slots, const ValueSlot *from,           \
                                  size_t count) {                                                  \
        copy_slots_with_barrier(BARRIER_##KIND, source, slots, from, count);                       \
    }                                                                                              \
    static void store_fill_##name(void *source, ValueSlot *slots, Value value, size_t count) {     \
        fill_slots_with_barrier(BARRIER_##KIND, source, slots, value, count);                      \
    }
BARRIER_KINDS(BARRIER)
#undef BARRIER

void barrier_install(void (*notify)(Ref source, SlotId slot, Ref target)) {
#define BARRIER(KIND, name)                                                                        \
    {NULL, store_value_##name, store_ref_##name, store_copy_##name, store_fill_##name},
    static const Stores expansions[BARRIER_KIND_COUNT] = {BARRIER_KINDS(BARRIER)};
#undef BARRIER
    stores = expansions[heap.barrier.kind];
    stores.notify = notify;
    barrier_refresh();
}

void barrier_refresh(void) {
    heap.barrier.table = block_data(heap.barrier.table_block);
    heap.barrier.card_end = heap.base + heap.barrier.card_limit;
}

void barrier_switch(BarrierKind kind) {
    heap.barrier.kind = (uint8_t)kind;
    barrier_install(stores.notify);
}

bool barrier_resize_table(size_t size) {
    if (!block_resize(&heap.barrier.table_block, BLOCK_LASTING, size))
        return false;
    barrier_refresh();
    return true;
}
