/* The modes of a check. Each runs a program under the strategy with certain settings, and asserts
 * properties of the results. */
#pragma once

#include "analysis/check/check_run.h"

typedef struct {
    const Arm *arm;
    const Workload *program;
    const CheckResult *reference; /* from check_run_reference() */
    uint64_t effort;              /* the approximate number of pauses to verify in a small heap */
} CheckTarget;

typedef struct {
    const char *name;
    const char *summary;
    void (*check)(const CheckTarget *target); /* calls job_fail() if the strategy fails */
    bool needs_collection;
    /* If not NULL, this file is run instead of the programs, without a reference. */
    const char *program;
} CheckMode;

/* The modes with the most specific diagnostics come first. Ends with an unnamed mode. */
extern const CheckMode check_modes[];

/* The result of `program` under the reference strategy, with which all others are compared. */
CheckResult check_run_reference(const Arm *reference_arm, const Workload *program);
