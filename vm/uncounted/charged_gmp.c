/* The instruction cost of each call into GMP, and GMP's temporary memory.
 *
 * GMP selects its inner loops by the CPU, but a cost depends only on the operands' lengths. The
 * costs are callgrind's counts for GMP 6.2.1 with its Haswell loops, on random operands of 2^k
 * limbs. tests/engine/counter/library_prices.sh checks them. */
#include "vm/runtime/charged_gmp.h"

#include "gc/heap.h"
#include "gc/library_cost.h"

#include <gmp.h>

static_assert(GMP_NUMB_BITS == 64);

/* GMP keeps temporaries of under 32 KiB on the C stack, and requests larger ones here. The mpn
 * functions have no state, so one can be aborted. */
static void *allocate_temporary(size_t size) {
    Block block = {};
    if (!block_resize(&block, BLOCK_SCRATCH, size))
        heap.abort_step(HEAP_HOST_REFUSED);
    return block_data(block);
}

static void free_temporary(void *data, size_t size UNUSED) {
    Block block = {1};
    while (block_data(block) != data)
        block.id++;
    block_free(&block);
}

/* Called before each use, so that a program without BigInt touches none of GMP's pages. The mpn
 * functions never reallocate. */
static void install_allocator(void) {
    mp_set_memory_functions(allocate_temporary, nullptr, free_temporary);
}

/* Entry k is the cost for each limb of an operation on 2^k limbs. */
enum { LAST_ENTRY = 14 };
typedef uint16_t CostTable[LAST_ENTRY + 1];

// clang-format off
static const CostTable
    product_costs  = {7, 12, 24, 47, 96, 175, 272, 426, 609, 806, 1066, 1422, 1800, 2296, 2472},
    square_costs   = {2, 10, 15, 39, 62, 108, 178, 277, 413, 561, 734, 986, 1275, 1444, 1647},
    quotient_costs = {26, 41, 95, 122, 180, 280, 470, 770, 1205, 1826, 2654, 3736, 4495, 5302, 6235},
    format_costs   = {189, 196, 205, 250, 342, 494, 604, 796, 1119, 1626, 2407, 3563, 5212, 7183, 9554},
    parse_costs    = {170, 175, 176, 187, 213, 265, 368, 491, 673, 938, 1322, 1861, 2548, 3438, 4602};
// clang-format on

/* Past the table, GMP multiplies by FFT, so each doubling adds about the same cost for each limb.
 */
static uint64_t get_table_entry(const CostTable table, uint32_t index) {
    if (index <= LAST_ENTRY)
        return table[index];
    return table[LAST_ENTRY] +
           (uint64_t)(index - LAST_ENTRY) * (table[LAST_ENTRY] - table[LAST_ENTRY - 2]) / 2;
}

static uint64_t interpolate_limb_cost(const CostTable table, size_t length) {
    uint32_t index = 63 - __builtin_clzll(length);
    uint64_t low = get_table_entry(table, index), high = get_table_entry(table, index + 1);
    return low + ((high - low) * (length - ((size_t)1 << index)) >> index);
}

/* GMP splits the longer operand into pieces of the shorter one's length. */
static uint64_t get_product_cost(size_t a_length, size_t b_length) {
    return size_max(a_length, b_length) *
           interpolate_limb_cost(product_costs, size_min(a_length, b_length));
}

/* Past `b_length`, a limb is only copied. */
static void charge_addition(size_t a_length, size_t b_length) {
    library_instructions += 35 + b_length * 17 / 4 + 5 * (a_length - b_length);
}

Limb charged_mpn_add(Limb *sum, const Limb *a, size_t a_length, const Limb *b, size_t b_length) {
    charge_addition(a_length, b_length);
    return mpn_add(sum, a, (mp_size_t)a_length, b, (mp_size_t)b_length);
}

void charged_mpn_sub(Limb *difference, const Limb *a, size_t a_length, const Limb *b,
                     size_t b_length) {
    charge_addition(a_length, b_length);
    mpn_sub(difference, a, (mp_size_t)a_length, b, (mp_size_t)b_length);
}

void charged_mpn_mul(Limb *product, const Limb *a, size_t a_length, const Limb *b,
                     size_t b_length) {
    install_allocator();
    if (a == b) {
        library_instructions += 115 + a_length * interpolate_limb_cost(square_costs, a_length);
        mpn_sqr(product, a, (mp_size_t)a_length);
    } else {
        library_instructions += 150 + get_product_cost(a_length, b_length);
        mpn_mul(product, a, (mp_size_t)a_length, b, (mp_size_t)b_length);
    }
}

/* If the quotient is shorter than `b`, GMP divides by as many of the top limbs of `b`, and then
 * multiplies the quotient by the other limbs. */
void charged_mpn_tdiv_qr(Limb *quotient, Limb *remainder, const Limb *a, size_t a_length,
                         const Limb *b, size_t b_length) {
    size_t quotient_length = a_length - b_length + 1;
    size_t top_length = size_min(quotient_length, b_length);
    library_instructions += (top_length <= 2 ? 180 + 50 * top_length : 440) +
                            quotient_length * interpolate_limb_cost(quotient_costs, top_length);
    if (top_length < b_length)
        library_instructions +=
            180 + 4 * b_length + get_product_cost(b_length - top_length, quotient_length);
    install_allocator();
    mpn_tdiv_qr(quotient, remainder, 0, a, (mp_size_t)a_length, b, (mp_size_t)b_length);
}

Limb charged_mpn_lshift(Limb *result, const Limb *limbs, size_t length, uint32_t shift) {
    library_instructions += 20 + 7 * length;
    return mpn_lshift(result, limbs, (mp_size_t)length, shift);
}

Limb charged_mpn_rshift(Limb *result, const Limb *limbs, size_t length, uint32_t shift) {
    library_instructions += 23 + 7 * length;
    return mpn_rshift(result, limbs, (mp_size_t)length, shift);
}

size_t charged_mpn_get_str(uint8_t *digits, uint32_t radix, Limb *limbs, size_t length) {
    install_allocator();
    size_t digit_count = mpn_get_str(digits, (int)radix, limbs, (mp_size_t)length);
    library_instructions += radix & (radix - 1)
                                ? 230 + length * interpolate_limb_cost(format_costs, length)
                                : 120 + 9 * digit_count + 10 * length;
    return digit_count;
}

size_t charged_mpn_set_str(Limb *limbs, const uint8_t *digits, size_t digit_count, uint32_t radix) {
    install_allocator();
    size_t length = (size_t)mpn_set_str(limbs, digits, digit_count, (int)radix);
    library_instructions += radix & (radix - 1)
                                ? 130 + length * interpolate_limb_cost(parse_costs, length)
                                : 100 + 11 * digit_count + 7 * length;
    return length;
}
