/* The VM's interface to GMP. charged_mpn_NAME() behaves as mpn_NAME() and adds its instruction cost
 * to `library_instructions`, like the functions of vm/runtime/charged_calls.h. GMP's temporary
 * memory is scratch blocks, so multiplication, division and radix conversion may abort the step. */
#pragma once

#include "gc/base.h"

typedef uint64_t Limb;

/* These require `a_length` >= `b_length` >= 1. */
Limb charged_mpn_add(Limb *sum, const Limb *a, size_t a_length, const Limb *b, size_t b_length);
void charged_mpn_sub(Limb *difference, const Limb *a, size_t a_length, const Limb *b,
                     size_t b_length);
void charged_mpn_mul(Limb *product, const Limb *a, size_t a_length, const Limb *b, size_t b_length);
void charged_mpn_tdiv_qr(Limb *quotient, Limb *remainder, const Limb *a, size_t a_length,
                         const Limb *b, size_t b_length);

/* These require `length` >= 1 and `shift` in [1, 63], and return the bits that are shifted out. */
Limb charged_mpn_lshift(Limb *result, const Limb *limbs, size_t length, uint32_t shift);
Limb charged_mpn_rshift(Limb *result, const Limb *limbs, size_t length, uint32_t shift);

/* `digits` holds digit values, not characters, with the most significant first. */
size_t charged_mpn_get_str(uint8_t *digits, uint32_t radix, Limb *limbs, size_t length);
size_t charged_mpn_set_str(Limb *limbs, const uint8_t *digits, size_t digit_count, uint32_t radix);
