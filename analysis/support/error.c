/* Formats and prints error messages. */
#include "analysis/support/error.h"

#include "analysis/support/memory.h"
#include <ctype.h>
#include <stdio.h>

static void print_and_free(char *message) {
    /* Text from a user's file must not send escape sequences to the terminal. */
    for (char *cursor = message; *cursor; cursor++)
        if (iscntrl((unsigned char)*cursor) && *cursor != '\n')
            *cursor = ' ';
    fflush(stdout);
    fprintf(stderr, "gclab: %s\n", message);
    free(message);
}

void exit_with_error(ExitCode code, const char *format, ...) {
    print_and_free(FORMAT_VARIADIC(format));
    /* Callers free nothing first, so this bypasses the leak check that exit() would run. */
    fflush(NULL);
    quick_exit((int)code);
}

void print_warning(const char *format, ...) {
    print_and_free(FORMAT_VARIADIC(format));
}

bool set_error(char **error, const char *format, ...) {
    *error = FORMAT_VARIADIC(format);
    return false;
}
