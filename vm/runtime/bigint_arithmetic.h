/* The operators on BigInts. */
#pragma once

#include "vm/bytecode.h"
#include "vm/runtime/bigint.h"

/* `operation` is in [OP_add, OP_shift_unsigned]. */
Value bigint_apply_binary_operator(Opcode operation, const BigInt *a, const BigInt *b);

/* `operation` is OP_increment, OP_decrement, OP_negate or OP_bit_not. */
Value bigint_apply_unary_operator(Opcode operation, const BigInt *operand);

/* Implements BigInt.asIntN if `is_signed` is set, and otherwise BigInt.asUintN. */
Value bigint_truncate(const BigInt *bigint, uint64_t bit_count, bool is_signed);
