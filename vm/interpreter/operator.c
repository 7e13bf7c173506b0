/* The operators on operands of any type. For an object operand, the library's
 * convertAndApplyOperator() converts it to a primitive and calls the native $applyOperator. */
#include "vm/interpreter/arithmetic.h"
#include "vm/interpreter/machine.h"
#include "vm/runtime/bigint_arithmetic.h"

#include <math.h>

/* The ToPrimitive hint passed to convertAndApplyOperator(). vm/library/operators.js has the same
 * list. */
typedef enum { HINT_DEFAULT, HINT_NUMBER, HINT_STRING, HINT_NUMERIC } Hint;

static Hint get_conversion_hint(Opcode operation) {
    switch (operation) {
    case OP_add:
    case OP_equal:
        return HINT_DEFAULT;
    case OP_less:
    case OP_less_equal:
    case OP_greater:
    case OP_greater_equal:
        return HINT_NUMBER;
    case OP_to_string:
    case OP_to_key:
        return HINT_STRING;
    default:
        return HINT_NUMERIC;
    }
}

static Value to_number(Value primitive) {
    return value_is_number(primitive) ? primitive
                                      : value_from_number(primitive_to_number(primitive));
}

/* Returns a number that is negative, 0 or positive if `a` is below, equal to or above `b`, or NaN
 * if they are unordered. At least one is a BigInt. */
static double compare_with_bigint(Value a, Value b) {
    if (!value_is_bigint(a))
        return -compare_with_bigint(b, a);
    if (value_is_string(b))
        b = bigint_from_view(string_get_view(b));
    return value_is_bigint(b)
               ? bigint_compare(value_to_bigint(a), value_to_bigint(b))
               : bigint_compare_to_double(value_to_bigint(a), primitive_to_number(b));
}

static bool is_loosely_equal(Value a, Value b) {
    if (value_is_nullish(a) || value_is_nullish(b))
        return value_is_nullish(a) && value_is_nullish(b);
    if (value_get_tag(a) == value_get_tag(b) || value_is_symbol(a) || value_is_symbol(b))
        return value_strict_equals(a, b);
    if (value_is_bigint(a) || value_is_bigint(b))
        return compare_with_bigint(a, b) == 0;
    return primitive_to_number(a) == primitive_to_number(b);
}

static bool compare_primitives(Opcode operation, Value left, Value right) {
    if (value_is_string(left) && value_is_string(right)) {
        int order = view_compare(string_get_view(left), string_get_view(right));
        return COMPARE(operation, order, 0);
    }
    if (value_is_bigint(left) || value_is_bigint(right)) {
        double order = compare_with_bigint(left, right);
        return COMPARE(operation, order, 0);
    }
    double a = primitive_to_number(left);
    double b = primitive_to_number(right);
    return COMPARE(operation, a, b);
}

static Value apply_numeric_operator(Opcode operation, Value left, Value right) {
    Value result;
    if (operation == OP_power)
        return value_from_number(
            number_compute_power(value_to_number(left), value_to_number(right)));
    if (operation >= OP_bit_and && operation <= OP_shift_unsigned)
        return apply_bitwise_operator(operation, value_to_int32(left), value_to_int32(right));
    if (try_integer_arithmetic(operation, &left, &right, &result) ||
        try_double_arithmetic(operation, &left, &right, &result))
        return result;
    return value_from_number(
        number_compute_remainder(value_to_number(left), value_to_number(right)));
}

static Value apply_unary_operator(Opcode operation, Value operand) {
    if (value_is_bigint(operand))
        return bigint_apply_unary_operator(operation, value_to_bigint(operand));
    double number = primitive_to_number(operand);
    if (operation == OP_bit_not)
        return value_from_int(~number_to_int32(number));
    return value_from_number(
        operation == OP_negate ? -number : number + (operation == OP_increment ? 1 : -1));
}

static Value apply_binary_operator(Opcode operation, Value left, Value right) {
    if (operation == OP_add && (value_is_string(left) || value_is_string(right))) {
        left = primitive_to_string(left);
        return string_concat(left, primitive_to_string(right));
    }
    if (value_is_bigint(left) && value_is_bigint(right))
        return bigint_apply_binary_operator(operation, value_to_bigint(left),
                                            value_to_bigint(right));
    /* If only one operand is a BigInt, its conversion throws the TypeError. */
    left = to_number(left);
    return apply_numeric_operator(operation, left, to_number(right));
}

Value apply_primitive_operator(Opcode operation, Value left, Value right) {
    switch (operation) {
    case OP_strict_equal:
        return value_from_bool(value_strict_equals(left, right));
    case OP_equal:
        return value_from_bool(is_loosely_equal(left, right));
    case OP_less:
    case OP_less_equal:
    case OP_greater:
    case OP_greater_equal:
        return value_from_bool(compare_primitives(operation, left, right));
    case OP_to_key:
        return left;
    case OP_to_string:
        return primitive_to_string(left);
    case OP_to_number:
        return to_number(left);
    case OP_to_numeric:
        return value_is_bigint(left) ? left : to_number(left);
    case OP_negate:
    case OP_increment:
    case OP_decrement:
    case OP_bit_not:
        return apply_unary_operator(operation, left);
    default:
        return apply_binary_operator(operation, left, right);
    }
}

void slow_apply_operator(Opcode operation, Value left, Value right, Frame continuation) {
    if (value_is_object(left) || value_is_object(right))
        INVOKE_LIBRARY(convertAndApplyOperator, continuation, value_from_int((int32_t)operation),
                       value_from_int((int32_t)get_conversion_hint(operation)), left, right);
    else
        machine_finish_instruction(continuation, apply_primitive_operator(operation, left, right));
}

Value value_get_type_name(Value value) {
    static const uint16_t names[TAG_FIRST_DOUBLE] = {
        [TAG_INT] = ATOM_number,    [TAG_BOOL] = ATOM_boolean,  [TAG_UNDEFINED] = ATOM_undefined,
        [TAG_NULL] = ATOM_object,   [TAG_OBJECT] = ATOM_object, [TAG_STRING] = ATOM_string,
        [TAG_SYMBOL] = ATOM_symbol, [TAG_CELL] = ATOM_object,   [TAG_HOLE] = ATOM_undefined,
        [TAG_BIGINT] = ATOM_bigint};
    if (value_is_double(value))
        return atom_get_value(ATOM_number);
    return atom_get_value(value_is_callable(value) ? ATOM_function : names[value_get_tag(value)]);
}
