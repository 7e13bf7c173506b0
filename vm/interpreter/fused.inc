/* Handlers: fused instruction pairs. Each executes the common case of its first instruction and
 * jumps directly to the handler of the second, which saves an indirect jump. Other cases run
 * unfused. */

#define FIRST_move(CONTINUE_WITH) CONTINUE_WITH(REGISTER(result) = REGISTER(operand))
#define FIRST_load_immediate(CONTINUE_WITH) CONTINUE_WITH(REGISTER(result) = op->value)
#define FIRST_load_constant(CONTINUE_WITH) CONTINUE_WITH(REGISTER(result) = GET_CONSTANT(constant))
#define FIRST_move_two(CONTINUE_WITH) CONTINUE_WITH(WRITE_PAIR(REGISTER(first), REGISTER(second)))
#define FIRST_get_capture(CONTINUE_WITH)                                                           \
    CONTINUE_WITH(REGISTER(result) = get_captured_value(base, registers, op->index))

#define FIRST_increment(CONTINUE_WITH)                                                             \
    if (LIKELY(try_integer_arithmetic(OP_add, &REGISTER(operand), INT_OPERAND(1), &value)))        \
    CONTINUE_WITH(REGISTER(result) = value)

#define FIRST_subtract_int(CONTINUE_WITH)                                                          \
    if (LIKELY(try_integer_arithmetic(OP_subtract, &REGISTER(left), RIGHT_INT, &value)))           \
    CONTINUE_WITH(REGISTER(result) = value)

#define FIRST_get_property(CONTINUE_WITH)                                                          \
    if (is_object(&REGISTER(object)) &&                                                            \
        try_inline_entry(base, &op->cache, OPERAND_TO_CELL(Object, &REGISTER(object)), &value))    \
    CONTINUE_WITH(REGISTER(result) = value)

#define FIRST_callee_property(CONTINUE_WITH)                                                       \
    if (is_object(&REGISTER(object)) &&                                                            \
        try_secondary_entry(base, &op->cache, OPERAND_TO_CELL(Object, &REGISTER(object)), &value)) \
    CONTINUE_WITH(WRITE_PAIR(value, REGISTER(object)))

#define FIRST_callee_global(CONTINUE_WITH)                                                         \
    if (LIKELY(op->cache.epoch == ROOTS->cache_epoch))                                             \
    CONTINUE_WITH(WRITE_PAIR(get_global_values(base, &op->cache)->values[op->cache.index].value,   \
                             VALUE_UNDEFINED))

#define WRITE_AND_ADVANCE(write)                                                                   \
    {                                                                                              \
        write;                                                                                     \
        pc += sizeof *op;                                                                          \
        goto second;                                                                               \
    }

#define FUSE(first, next)                                                                          \
    HANDLE_AS(handle_##first##_then_##next, first) {                                               \
        __label__ second;                                                                          \
        UNUSED Value value;                                                                        \
        FIRST_##first(WRITE_AND_ADVANCE);                                                          \
        goto handle_##first;                                                                       \
    second:                                                                                        \
        goto handle_##next;                                                                        \
    }
FUSED_PAIRS(FUSE)
#undef FUSE
