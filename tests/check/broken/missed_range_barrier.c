/* cards, with no barrier on bulk copies.
 * expect: missed barrier */
#include "correct_cards.h"

static void write_barrier_slow(UNUSED Ref source, SlotId slot, UNUSED Ref target) {
    mark_card_dirty(slot);
}

static void copy_slots(UNUSED void *source, ValueSlot *slots, const ValueSlot *from, size_t count) {
    slots_init_copy(slots, from, count);
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    stores.copy = copy_slots;
    return bump_space_refill(bump, size);
}

const Strategy strategy_broken = {CARDS, .refill = refill_bump, .notify = write_barrier_slow};
