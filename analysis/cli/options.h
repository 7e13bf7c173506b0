/* A command, and the parsing of its options from a table that also generates its --help. */
#pragma once

#include "analysis/support/error.h"
#include "analysis/support/memory.h"

typedef struct {
    const char *name;
    const char *usage;       /* what follows "gclab NAME [OPTIONS]" */
    const char *description; /* wrapped when printed; newlines are kept */
    const char *example;     /* whole command lines, one to a line */
    /* argv[0] is the command's name. */
    ExitCode (*main)(int argc, char **argv);
} Command;

/* Calls the command's `main`, and fails if standard output could not be written. */
int command_execute(ExitCode (*main_function)(int argc, char **argv), int argc, char **argv);

/* Exactly one of the destination pointers is set, and determines the type of the option's argument.
 * The destination is unchanged if the option is not given. */
typedef struct {
    const char *name;
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;     /* NULL hides an option that only gclab passes */
    char letter;
    bool *flag;
    const char **text;
    StringList *list; /* the option may be repeated */
    uint64_t *number;
    uint64_t *size;
    double *seconds;
    unsigned *choice;           /* an index into `choices`; may point to an enum */
    const char *const *choices; /* ends with NULL */
    uint64_t min, max;          /* for a number or a size; a max of 0 means none */
} CliOption;

/* `options` ends with an unnamed option. Returns the operands. Exits after --help or a usage
 * error. */
StringList options_parse(const Command *command, const CliOption *options, int argc, char **argv);

/* Exits with the message and a reference to the command's --help. */
[[noreturn]] void exit_with_usage_error(const Command *command, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* The index of `name` among `choices`, which end with NULL. Exits if it is not among them. */
unsigned options_find_choice(const Command *command, const char *kind, const char *name,
                             const char *const *choices);
