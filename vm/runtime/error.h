/* Throwing from C. A throw is a long jump to the interpreter, which frees all scratch blocks. */
#pragma once

#include "vm/runtime/key.h"

/* In the order of the library's errorPrototypes. */
typedef enum {
    ERROR_PLAIN,
    ERROR_TYPE,
    ERROR_RANGE,
    ERROR_REFERENCE,
    ERROR_SYNTAX,
    ERROR_URI,
    ERROR_INTERNAL,
} ErrorType;

[[noreturn]] void throw_value(Value exception);

/* `format` supports %s (ASCII), %u (uint32_t), %k (a Key), %t (a string Value, verbatim) and %v (a
 * short description of any Value). */
[[noreturn]] COLD void throw_error(ErrorType type, const char *format, ...);

/* Returns a formatted string; see throw_error() for `format`. */
Value error_format(const char *format, ...);

Value error_new(ErrorType type, Value message);

/* Returns the program's innermost frames, as lines that each start with "\n    at ". If
 * `top_function` is a closure, omits the frames up to and including its innermost one. */
Value error_format_stack_trace(Value top_function);

/* Resizes the scratch `block` to `size` bytes and returns its data. Aborts the step if the host
 * allocation fails. */
void *scratch_resize(Block *block, size_t size);
