/* The expression language in which a claim states what it measures (docs/experiments.md):
 *
 *     mean(peak_pages_bytes[aging]) / mean(peak_pages_bytes[minor])
 *
 * A formula is evaluated at coordinates, one index for each axis of the experiment, and a field is
 * read from the row at those coordinates. The subscript `[NAME]` sets the arm, workload or heap
 * factor of the preceding term. A function reduces its arguments along one axis to a number. */
#pragma once

#include "analysis/config/experiment.h"
#include "analysis/stats/sample.h"

typedef enum { AXIS_HEAP, AXIS_WORKLOAD, AXIS_ARM, AXIS_SEED, AXIS_LIMIT } Axis;

/* The values of a function's arguments along its axis. None is NAN, and they may be overwritten. */
typedef struct {
    double *x, *y;
    size_t count;
    double quantile;
} FunctionArguments;

typedef struct {
    const char *name;
    Axis axis;
    size_t arity;
    double (*reduce)(FunctionArguments arguments);
    double quantile; /* 0 unless the function is a quantile */
    /* It reduces the workloads as well as the arms. Its arguments are the log ratios of each pair
     * of arms on each workload. */
    bool is_pairwise;
} FormulaFunction;

/* Ignores letter case. Returns NULL if there is no such function. */
const FormulaFunction *formula_find_function(const char *name, char **error);

typedef enum {
    TERM_NUMBER,
    TERM_FIELD,
    TERM_SIZE, /* a workload's size parameter */
    TERM_OPERATOR,
    TERM_SUBSCRIPT,
    TERM_CALL,
} TermKind;

typedef struct Term {
    TermKind kind;
    unsigned free_axes; /* a bit for each axis along which the value varies */
    struct Term *left, *right;
    double number;
    const char *name; /* of a field or a size; borrowed from row_fields or the experiment */
    char symbol;      /* of an operator */
    Axis axis;        /* a subscript sets this coordinate to `index` */
    size_t index;
    const FormulaFunction *function;
} Term;

typedef struct {
    Term *root;
    bool is_per_workload;  /* it has a value for each workload, and not one for all */
    bool needs_timing;     /* it reads time or RSS */
    size_t min_seed_count; /* for a verdict */
} Formula;

/* Exits with a usage error unless `node` is a valid formula over `experiment`. */
Formula formula_parse(const ConfigNode *node, const Experiment *experiment);
void formula_clear(Formula *formula);

/* The index of the workload `name`. If there is none, exits with a usage error at `node`. */
size_t formula_find_workload(const ConfigNode *node, const char *name,
                             const Experiment *experiment);
