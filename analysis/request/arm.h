/* An arm: the strategy that a SPEC names, with all its options. */
#pragma once

#include "analysis/support/text.h"
#include "gc/heap_lifecycle.h"
#include <jansson.h>

typedef struct {
    char *name; /* the strategy's name, or the C file's path as it was given */
    char *text; /* the name and every effective option, as arm_resolve() accepts them */
    /* For a C file, its hash and the two programs that were linked with it. Otherwise an empty
     * string and NULL. */
    FixedString plugin_hash;
    char *plain_program, *counted_program;
    Spec spec; /* `spec.strategy` is NULL for a plugin that this program is not linked with */
} Arm;

/* `text` is "name[,option=value...]". A C file is compiled, unless the cache has it. Call
 * arm_clear() afterwards, even on failure. */
bool arm_resolve(Arm *arm, const char *text, char **error);
/* Exits with a usage error instead of failing. */
Arm arm_resolve_or_exit(const char *text);
void arm_clear(Arm *arm);

/* What the driver needs to know of a strategy that it may not be linked with, as a new object:
 *
 *     counters   maps each counter's field to its help
 *     options    maps each option's name to an object:
 *         value              the arm's value, as a string
 *         values             that value and others that are worth trying, in ascending order
 *         has_prerequisite   whether it depends on another option to have an effect
 *         sets_threshold     whether a heap budget overrides it
 *
 * Exits if a plugin's program fails. */
json_t *arm_describe(const Arm *arm);

/* For a command that runs the strategy in its own process. If this program is not linked with the
 * strategy, replaces the process with the one that is. `argv` starts with the command's name. */
void arm_exec_linked_program(const Arm *arm, char **argv);
