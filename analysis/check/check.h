/* `gclab check`: runs programs under a strategy in each mode, and reports the first fault. */
#pragma once

#include "analysis/check/modes.h"

#define CHECK_REFERENCE_STRATEGY "cheney"

enum { CHECK_DEFAULT_EFFORT = 300 };

#define CHECK_DEFAULT_TIME_LIMIT UINT64_MAX

typedef struct {
    const char *spec; /* as the user typed it */
    const Arm *arm;
    const Profile *profile; /* may be NULL */
    StringList programs; /* as workload_resolve() accepts them; if empty, the conformance suite */
    /* Bit i selects check_modes[i]. 0 selects every mode, except that a mode with a program of its
     * own is omitted if `programs` is not empty. */
    uint64_t mode_mask;
    uint64_t effort;
    uint64_t process_count; /* 0 runs everything in this process */
    /* Seconds for one program in one mode, or 0 for none. CHECK_DEFAULT_TIME_LIMIT derives it from
     * the duration of the reference runs. */
    uint64_t time_limit;
} CheckOptions;

/* Prints a line for each mode, and returns whether the strategy passed. Exits if a program cannot
 * be read or fails under the reference strategy. */
bool check_strategy(const CheckOptions *options);
