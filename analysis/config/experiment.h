/* An experiment: which runs to execute, and how to evaluate them. docs/experiments.md lists the
 * keys. The functions that read a configuration exit with a usage error if it is invalid. */
#pragma once

#include "analysis/config/config_node.h"
#include "analysis/request/request.h"
#include "analysis/results/run_index.h"
#include "analysis/support/resources.h"

enum {
    EXPERIMENT_FORMAT = 1,
    EXPERIMENT_MAX_RUNS = 1000000,
    EXPERIMENT_MAX_VARIANTS = 1000, /* arms, or workloads, in the cross product */
};

#define RUN_OPTION_KEYS "cap", "heap", "prelude", "padding", "plain-seal"
#define RUN_OPTION_UNSET UINT64_MAX

/* What an experiment, a workload and an arm may each set; a later one of these overrides. */
typedef struct {
    uint64_t cap, heap, padding, plain_seal; /* or RUN_OPTION_UNSET */
    Workload *prelude;                       /* or NULL */
} RunOptions;

typedef struct {
    ConfigNode *entry; /* for error messages */
    Arm arm;
    RunOptions options;
} ExperimentArm;

typedef struct {
    Workload *files;
    size_t file_count;
    RunOptions options;
    PerturbationSizes ranges; /* set by the scheduler's calibration run */
    uint64_t minheap;         /* what the heap factors multiply; 0 until it is known */
} ExperimentWorkload;

typedef struct {
    ExperimentPlan plan; /* has the names and the counts of the arms and workloads */
    ExperimentArm *arms; /* use experiment_get_arm(): an A/A control has no item here */
    ExperimentWorkload *workloads;
    RunOptions options;
    Profile *profile; /* or NULL */
    PerturbationKind perturbation;
    CounterKind counter;
    Measurement measurement;
    bool is_timed; /* each run is repeated on the plain copy, for time and RSS */
    ProcessLimits limits;
} Experiment;

/* Rejects a newer format. Call this first, since such a file may have unknown keys. */
void experiment_check_format(const ConfigNode *root);

/* A new tree of the file's keys. If `is_quick`, those under `quick` override them. */
ConfigNode *experiment_load_config(const char *path, bool is_quick);

Experiment *experiment_create(const ConfigNode *root);
void experiment_free(Experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)

/* The canonical name of the numeric row field `name`, which may be in any letter case; or NULL. An
 * optional field (row_is_optional_field()) is accepted by its prefix alone. */
const char *experiment_find_metric(const char *name, char **error);

const ExperimentArm *experiment_get_arm(const Experiment *experiment, size_t arm);

/* The last file of a workload, which gives it its name and takes its sizes. */
const Workload *experiment_get_main_file(const Experiment *experiment, size_t workload);

/* The request for the plan's seed number `seed_index`, which borrows from the experiment. A `heap`
 * option overrides `budget`, which may be 0. */
RunRequest experiment_make_request(const Experiment *experiment, size_t workload, size_t arm,
                                   size_t seed_index, uint64_t budget);
