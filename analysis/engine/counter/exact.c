/* The exact counter: the sum of the slots that the counted copy's blocks add to. */
#include "analysis/engine/counter/counter.h"
#include "analysis/engine/counter/slots.h"

alignas(64) uint64_t counter_slots[COUNTER_SLOTS];
uint64_t counter_spill;

typedef uint64_t Lanes __attribute__((vector_size(16), may_alias));

/* Uses four independent vector sums, since this runs at every phase change. */
__attribute__((no_sanitize("address", "undefined"))) uint64_t exact_read(void) {
    const Lanes *lanes = (const Lanes *)counter_slots;
    Lanes a = {}, b = {}, c = {}, d = {};
    for (size_t i = 0; i < COUNTER_SLOTS / 2; i += 4) {
        a += lanes[i];
        b += lanes[i + 1];
        c += lanes[i + 2];
        d += lanes[i + 3];
    }
    Lanes sum = a + b + c + d;
    return sum[0] + sum[1];
}
