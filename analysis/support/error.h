/* Errors and exit codes. Messages go to standard error, start in lower case and name the cause.
 *
 * A function that leaves the reporting to its caller returns false or NULL and sets `char **error`
 * to a message that the caller frees. In every format string, %m stands for errno's text. */
#pragma once

#include "gc/base.h"

typedef enum {
    EXIT_OK,
    EXIT_FAILED, /* the program, a run or a check failed */
    EXIT_USAGE,  /* wrong usage or unreadable input */
} ExitCode;

/* Both print "gclab: " and the message. */
[[noreturn]] void exit_with_error(ExitCode code, const char *format, ...) PRINTF_LIKE(2, 3);
void print_warning(const char *format, ...) PRINTF_LIKE(1, 2);

/* Sets `*error` to a new string and returns false. */
bool set_error(char **error, const char *format, ...) PRINTF_LIKE(2, 3);
