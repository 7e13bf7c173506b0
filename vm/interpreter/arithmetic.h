/* The numeric operators, shared by the handlers and the slow path. Each try_ function returns false
 * unless its operands are numbers.
 *
 * Operands are passed by address: testing a tag in memory takes one instruction, and extracting it
 * from a loaded value takes three. */
#pragma once

#include "vm/bytecode.h"
#include "vm/runtime/convert.h"

#include <stdckdint.h>

typedef const Value *Operand;

typedef struct __attribute__((may_alias)) {
    uint32_t payload;
    uint32_t tag;
} ValueHalves;

ALWAYS_INLINE uint32_t operand_get_tag(Operand operand) {
    return ((const ValueHalves *)operand)->tag;
}

ALWAYS_INLINE int32_t operand_get_int(Operand operand) {
    return (int32_t)((const ValueHalves *)operand)->payload;
}

ALWAYS_INLINE Ref operand_get_ref(Operand operand) {
    return (Ref){((const ValueHalves *)operand)->payload};
}

ALWAYS_INLINE bool are_both_ints(Operand a, Operand b) {
    return (operand_get_tag(a) | operand_get_tag(b)) == TAG_INT;
}

ALWAYS_INLINE bool operand_to_double(Operand operand, double *number) {
    if (LIKELY(operand_get_tag(operand) >= TAG_FIRST_DOUBLE))
        *number = value_to_double(*operand);
    else if (LIKELY(operand_get_tag(operand) == TAG_INT))
        *number = operand_get_int(operand);
    else
        return false;
    return true;
}

/* Accepts only magnitudes below 2^63, so that no handler needs a function call. */
ALWAYS_INLINE bool operand_to_int32(Operand operand, int32_t *number) {
    if (LIKELY(operand_get_tag(operand) == TAG_INT))
        *number = operand_get_int(operand);
    else if (value_is_double(*operand) && __builtin_fabs(value_to_double(*operand)) < 0x1p63)
        *number = (int32_t)(int64_t)value_to_double(*operand);
    else
        return false;
    return true;
}

ALWAYS_INLINE bool try_integer_arithmetic(Opcode operation, Operand left, Operand right,
                                          Value *result) {
    if (operation == OP_divide || UNLIKELY(!are_both_ints(left, right)))
        return false;
    int32_t a = operand_get_int(left), b = operand_get_int(right), integer;
    if (operation == OP_remainder) {
        if (UNLIKELY(a < 0 || b <= 0))
            return false;
        integer = (int32_t)((uint32_t)a % (uint32_t)b);
    } else if (UNLIKELY(operation == OP_add        ? ckd_add(&integer, a, b)
                        : operation == OP_subtract ? ckd_sub(&integer, a, b)
                                                   : ckd_mul(&integer, a, b))) {
        return false;
    }
    if (operation == OP_multiply && UNLIKELY(integer == 0) && (a | b) < 0)
        return false;
    *result = value_from_int(integer);
    return true;
}

ALWAYS_INLINE bool is_positive_integer(double number) {
    return number > 0 && number < 0x1p63 && (double)(int64_t)number == number;
}

/* Handles addition, subtraction, multiplication, division, and the remainder of positive
 * integers. */
ALWAYS_INLINE bool try_double_arithmetic(Opcode operation, Operand left, Operand right,
                                         Value *result) {
    double a, b;
    if (!operand_to_double(left, &a) || !operand_to_double(right, &b))
        return false;
    if (operation == OP_remainder) {
        if (!is_positive_integer(a) || !is_positive_integer(b))
            return false;
        *result = value_from_number((double)((int64_t)a % (int64_t)b));
    } else if (operation == OP_divide) {
        *result = are_both_ints(left, right) ? value_from_number(a / b) : value_from_double(a / b);
    } else {
        *result = value_from_double(operation == OP_add        ? a + b
                                    : operation == OP_subtract ? a - b
                                                               : a * b);
    }
    return true;
}

ALWAYS_INLINE Value apply_bitwise_operator(Opcode operation, int32_t a, int32_t b) {
    switch (operation) {
    case OP_bit_and:
        return value_from_int(a & b);
    case OP_bit_or:
        return value_from_int(a | b);
    case OP_bit_xor:
        return value_from_int(a ^ b);
    case OP_shift_left:
        return value_from_int((int32_t)((uint32_t)a << (b & 31)));
    case OP_shift_right:
        return value_from_int(a >> (b & 31));
    default:
        return value_from_uint((uint32_t)a >> (b & 31));
    }
}

ALWAYS_INLINE bool try_integer_bitwise(Opcode operation, Operand left, Operand right,
                                       Value *result) {
    if (UNLIKELY(!are_both_ints(left, right)))
        return false;
    *result = apply_bitwise_operator(operation, operand_get_int(left), operand_get_int(right));
    return true;
}

ALWAYS_INLINE bool try_double_bitwise(Opcode operation, Operand left, Operand right,
                                      Value *result) {
    int32_t a, b;
    if (!operand_to_int32(left, &a) || !operand_to_int32(right, &b))
        return false;
    *result = apply_bitwise_operator(operation, a, b);
    return true;
}

#define COMPARE(operation, a, b)                                                                   \
    ((operation) == OP_less            ? (a) < (b)                                                 \
     : (operation) == OP_less_equal    ? (a) <= (b)                                                \
     : (operation) == OP_greater       ? (a) > (b)                                                 \
     : (operation) == OP_greater_equal ? (a) >= (b)                                                \
                                       : (a) == (b))

/* Returns whether `operand` is not a number, a BigInt or a string, so that equality compares its
 * bits. */
ALWAYS_INLINE bool compares_by_identity(Operand operand) {
    return operand_get_tag(operand) - TAG_BOOL <= TAG_OBJECT - TAG_BOOL;
}

ALWAYS_INLINE bool is_identity_comparison(Opcode operation, Operand left, Operand right) {
    if (operation == OP_strict_equal)
        return compares_by_identity(left) || compares_by_identity(right);
    return operation == OP_equal && operand_get_tag(left) == operand_get_tag(right) &&
           compares_by_identity(left);
}

/* Returns whether `operation` on these operands is equivalent to `===`. */
ALWAYS_INLINE bool is_strict_comparison(Opcode operation, Operand left, Operand right) {
    return operation == OP_strict_equal ||
           (operation == OP_equal && operand_get_tag(left) == operand_get_tag(right));
}

/* Computes `*is_true` for an equality that needs no conversion and reads no code units. Returns
 * false for any other comparison. */
ALWAYS_INLINE bool try_equality(Opcode operation, const uint8_t *base, Value left, Value right,
                                bool *is_true) {
    if (operation != OP_equal && operation != OP_strict_equal)
        return false;
    if (value_is_string(left) && value_is_string(right)) {
        const String *a = (const String *)(base + value_ref(left).offset);
        const String *b = (const String *)(base + value_ref(right).offset);
        *is_true = a == b;
        return a == b || a->length != b->length ||
               (a->identity && b->identity && a->identity != b->identity);
    }
    *is_true = value_is_nullish(left) && value_is_nullish(right);
    return value_is_nullish(left) || value_is_nullish(right);
}

/* Applies `operation` to operands that need no conversion by JavaScript code. */
Value apply_primitive_operator(Opcode operation, Value left, Value right);
