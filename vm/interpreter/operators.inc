/* Handlers: operators and jumps. */

#define RIGHT_REGISTER (&REGISTER(right))
#define RIGHT_INT INT_OPERAND(op->right)
#define INT_OPERAND(number) ((Operand) & (ValueHalves){(uint32_t)(number), TAG_INT})

/* Completes the instruction if the operands are numbers. Each case has its own dispatch, which
 * improves branch prediction. */
#define TRY_OPERATOR(family, operation, left, right)                                               \
    {                                                                                              \
        Value value;                                                                               \
        if (LIKELY(try_integer_##family(operation, left, right, &value)))                          \
            FINISH(value);                                                                         \
        COMPILER_BARRIER();                                                                        \
        if (LIKELY(try_double_##family(operation, left, right, &value)))                           \
            FINISH(value);                                                                         \
    }

#define HANDLE_OPERATOR(name, family, operation, right)                                            \
    HANDLE(name) {                                                                                 \
        TRY_OPERATOR(family, operation, &REGISTER(left), right);                                   \
        RUN_SLOW_PATH(slow_apply_operator(operation, REGISTER(left), *(right),                     \
                                          RESULT_CONTINUATION(ACTION_STORE)));                     \
    }

#define HANDLE_OPERATORS(name, family)                                                             \
    HANDLE_OPERATOR(name, family, OP_##name, RIGHT_REGISTER)                                       \
    HANDLE_OPERATOR(name##_int, family, OP_##name, RIGHT_INT)

HANDLE_OPERATORS(subtract, arithmetic)
HANDLE_OPERATORS(multiply, arithmetic)
HANDLE_OPERATORS(divide, arithmetic)
HANDLE_OPERATORS(remainder, arithmetic)
HANDLE_OPERATORS(bit_and, bitwise)
HANDLE_OPERATORS(bit_or, bitwise)
HANDLE_OPERATORS(bit_xor, bitwise)
HANDLE_OPERATORS(shift_left, bitwise)
HANDLE_OPERATORS(shift_right, bitwise)
HANDLE_OPERATORS(shift_unsigned, bitwise)
HANDLE_OPERATOR(add_int, arithmetic, OP_add, RIGHT_INT)

HANDLE(add) {
    TRY_OPERATOR(arithmetic, OP_add, &REGISTER(left), &REGISTER(right));
    if (!value_is_string(REGISTER(left)) || !value_is_string(REGISTER(right)))
        RUN_SLOW_PATH(slow_apply_operator(OP_add, REGISTER(left), REGISTER(right),
                                          RESULT_CONTINUATION(ACTION_STORE)));
    SAVE_STATE();
    Value joined = string_concat(REGISTER(left), REGISTER(right));
    FINISH(joined);
}

HANDLE(power) {
    RUN_SLOW_PATH(slow_apply_operator(OP_power, REGISTER(left), REGISTER(right),
                                      RESULT_CONTINUATION(ACTION_STORE)));
}

#define RUN_SLOW_UNARY(name)                                                                       \
    RUN_SLOW_PATH(slow_apply_operator(OP_##name, REGISTER(operand), VALUE_UNDEFINED,               \
                                      RESULT_CONTINUATION(ACTION_STORE)))

HANDLE(increment) {
    TRY_OPERATOR(arithmetic, OP_add, &REGISTER(operand), INT_OPERAND(1));
    RUN_SLOW_UNARY(increment);
}

HANDLE(decrement) {
    TRY_OPERATOR(arithmetic, OP_subtract, &REGISTER(operand), INT_OPERAND(1));
    RUN_SLOW_UNARY(decrement);
}

HANDLE(bit_not) {
    TRY_OPERATOR(bitwise, OP_bit_xor, &REGISTER(operand), INT_OPERAND(-1));
    RUN_SLOW_UNARY(bit_not);
}

HANDLE(negate) {
    TRY_OPERATOR(arithmetic, OP_multiply, &REGISTER(operand), INT_OPERAND(-1));
    RUN_SLOW_UNARY(negate);
}

HANDLE(to_number) {
    if (LIKELY(value_is_number(REGISTER(operand))))
        FINISH(REGISTER(operand));
    RUN_SLOW_UNARY(to_number);
}

HANDLE(to_numeric) {
    if (LIKELY(value_is_number(REGISTER(operand))))
        FINISH(REGISTER(operand));
    RUN_SLOW_UNARY(to_numeric);
}

HANDLE(to_key) {
    if (LIKELY(!value_is_object(REGISTER(operand))) || value_is_nullish(REGISTER(object)))
        FINISH(REGISTER(operand));
    RUN_SLOW_UNARY(to_key);
}

HANDLE(to_string) {
    if (value_is_string(REGISTER(operand)))
        FINISH(REGISTER(operand));
    RUN_SLOW_UNARY(to_string);
}

/* The macros below take one of these as `ON_RESULT` and pass it the result of their test. */
#define JUMP_UNLESS(condition) JUMP_IF(!(condition))
#define FINISH_IF(condition) FINISH(value_from_bool(condition))
#define FINISH_NOT(condition) FINISH(value_from_bool(!(condition)))

/* A value whose tag is at most TAG_OBJECT is falsy if and only if its payload is 0. A string or a
 * BigInt is falsy if its `length` is 0. */
static_assert(offsetof(String, length) == offsetof(BigInt, length));
#define TEST_TRUTH(operand, ON_RESULT)                                                             \
    {                                                                                              \
        if (LIKELY(operand_get_tag(operand) <= TAG_OBJECT))                                        \
            ON_RESULT(operand_get_int(operand) != 0);                                              \
        ON_RESULT(value_is_double(*(operand))                                                      \
                      ? __builtin_fabs(value_to_double(*(operand))) > 0                            \
                      : operand_get_tag(operand) > TAG_BIGINT ||                                   \
                            VALUE_TO_CELL(String, *(operand))->length > 0);                        \
    }

#define TRY_COMPARISON(operation, left, right, ON_RESULT)                                          \
    {                                                                                              \
        double a, b;                                                                               \
        bool is_true;                                                                              \
        if (LIKELY(are_both_ints(left, right)))                                                    \
            ON_RESULT(COMPARE(operation, operand_get_int(left), operand_get_int(right)));          \
        COMPILER_BARRIER();                                                                        \
        if (is_identity_comparison(operation, left, right))                                        \
            ON_RESULT(value_is_identical(*(left), *(right)));                                      \
        if (operand_to_double(left, &a) && operand_to_double(right, &b))                           \
            ON_RESULT(COMPARE(operation, a, b));                                                   \
        if (try_equality(operation, base, *(left), *(right), &is_true))                            \
            ON_RESULT(is_true);                                                                    \
        if (is_strict_comparison(operation, left, right)) {                                        \
            SAVE_STATE();                                                                          \
            is_true = value_strict_equals(*(left), *(right));                                      \
            ON_RESULT(is_true);                                                                    \
        }                                                                                          \
    }

HANDLE(logical_not) {
    TEST_TRUTH(&REGISTER(operand), FINISH_NOT);
}

HANDLE(type_of) {
    Value name = value_get_type_name(REGISTER(operand));
    FINISH(name);
}

HANDLE(concatenate) {
    SAVE_STATE();
    Value string = concatenate_template(&REGISTER(first), op->count);
    FINISH(string);
}

#define HANDLE_BRANCH(name, operation, right, ON_RESULT, action)                                   \
    HANDLE(name) {                                                                                 \
        TRY_COMPARISON(operation, &REGISTER(left), right, ON_RESULT);                              \
        RUN_SLOW_PATH_AND_POLL(                                                                    \
            slow_apply_operator(operation, REGISTER(left), *(right), CONTINUATION(action)));       \
    }

#define HANDLE_COMPARISONS(name)                                                                   \
    HANDLE(name) {                                                                                 \
        TRY_COMPARISON(OP_##name, &REGISTER(left), &REGISTER(right), FINISH_IF);                   \
        RUN_SLOW_PATH(slow_apply_operator(OP_##name, REGISTER(left), REGISTER(right),              \
                                          RESULT_CONTINUATION(ACTION_STORE)));                     \
    }                                                                                              \
    HANDLE_BRANCH(jump_##name, OP_##name, RIGHT_REGISTER, JUMP_IF, ACTION_JUMP_IF_TRUE)            \
    HANDLE_BRANCH(jump_not_##name, OP_##name, RIGHT_REGISTER, JUMP_UNLESS, ACTION_JUMP_IF_FALSE)   \
    HANDLE_BRANCH(jump_##name##_int, OP_##name, RIGHT_INT, JUMP_IF, ACTION_JUMP_IF_TRUE)           \
    HANDLE_BRANCH(jump_not_##name##_int, OP_##name, RIGHT_INT, JUMP_UNLESS, ACTION_JUMP_IF_FALSE)

HANDLE_COMPARISONS(equal)
HANDLE_COMPARISONS(strict_equal)
HANDLE_COMPARISONS(less)
HANDLE_COMPARISONS(less_equal)
HANDLE_COMPARISONS(greater)
HANDLE_COMPARISONS(greater_equal)

#define HANDLE_TESTS(name, condition)                                                              \
    HANDLE(jump_##name) {                                                                          \
        JUMP_IF(condition);                                                                        \
    }                                                                                              \
    HANDLE(jump_not_##name) {                                                                      \
        JUMP_IF(!(condition));                                                                     \
    }

HANDLE_TESTS(nullish, value_is_nullish(REGISTER(operand)))
HANDLE_TESTS(identical, value_is_identical(REGISTER(operand), op->value))
HANDLE_TESTS(type, get_type_mask(base, REGISTER(operand)) & op->mask)

HANDLE(jump_true) {
    TEST_TRUTH(&REGISTER(operand), JUMP_IF);
}

HANDLE(jump_not_true) {
    TEST_TRUTH(&REGISTER(operand), JUMP_UNLESS);
}

HANDLE(jump) {
    TAKE_JUMP();
}
