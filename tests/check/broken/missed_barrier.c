/* cards, with a barrier that skips stores to an object's inline slots.
 * expect: missed barrier */
#include "correct_cards.h"

static void write_barrier_slow(Ref source, SlotId slot, UNUSED Ref target) {
    if (((Cell *)cell_at(source))->kind != CELL_OBJECT || !slot_is_value_slot(slot))
        mark_card_dirty(slot);
}

const Strategy strategy_broken = {CARDS, .refill = bump_space_refill, .notify = write_barrier_slow};
