/* Evaluates a formula on the observed seeds, and on each resample of them. */
#include "analysis/comparison/formula_estimate.h"

#include "analysis/stats/bootstrap.h"

/* A formula is much slower than a mean. This count still gives the bounds to a few percent. */
enum { MAX_RESAMPLES = 4000 };

typedef struct {
    size_t indices[AXIS_LIMIT];
} Coordinates;

/* The indices over which a function reduces. Calls along one axis do not nest, so each axis needs
 * only one buffer for the arguments. */
typedef struct {
    const size_t *indices; /* NULL for 0 to count - 1 */
    size_t count;
    double *arguments;
} AxisRange;

typedef struct {
    const Term *root;
    const Experiment *experiment;
    const ResultSet *results;
    AxisRange ranges[AXIS_LIMIT];
    GHashTable *columns; /* a field's name, by address -> its values by run number */
} Evaluator;

static double read_field(Evaluator *evaluator, const char *field, const size_t *indices) {
    const ResultSet *results = evaluator->results;
    double *values = g_hash_table_lookup(evaluator->columns, field);
    if (!values) {
        size_t run_limit = plan_get_run_limit(&results->plan);
        values = g_new(double, run_limit);
        for (size_t run = 0; run < run_limit; run++)
            values[run] = result_set_get_value(results, results->grid[run], field);
        g_hash_table_insert(evaluator->columns, (void *)field, values);
    }
    GridIndex index = {indices[AXIS_WORKLOAD], {indices[AXIS_HEAP], indices[AXIS_ARM]}};
    size_t series = plan_get_series_number(&results->plan, index);
    return values[series * results->plan.seed_count + indices[AXIS_SEED]];
}

static double read_size(const Experiment *experiment, size_t workload, const char *name) {
    const Workload *file = experiment_get_main_file(experiment, workload);
    for (size_t i = 0; i < file->size_count; i++)
        if (strcmp(file->sizes[i].name, name) == 0)
            return (double)file->sizes[i].value;
    return NAN;
}

static double evaluate_term(Evaluator *evaluator, const Term *term, Coordinates coordinates);

/* Evaluates the call's arguments along its axis. Returns false if one is NAN. */
static bool evaluate_arguments(Evaluator *evaluator, const Term *term, Coordinates coordinates,
                               FunctionArguments *arguments) {
    const FormulaFunction *function = term->function;
    AxisRange range = evaluator->ranges[function->axis];
    double *x = range.arguments, *y = x + range.count;
    *arguments = (FunctionArguments){x, y, range.count, function->quantile};
    for (size_t i = 0; i < range.count; i++) {
        coordinates.indices[function->axis] = range.indices ? range.indices[i] : i;
        x[i] = evaluate_term(evaluator, term->left, coordinates);
        y[i] = term->right ? evaluate_term(evaluator, term->right, coordinates) : 0;
        if (isnan(x[i]) || isnan(y[i]))
            return false;
    }
    return true;
}

static double evaluate_pairwise_call(Evaluator *evaluator, const Term *term,
                                     Coordinates coordinates) {
    AxisRange workloads = evaluator->ranges[AXIS_WORKLOAD];
    size_t arm_count = evaluator->ranges[AXIS_ARM].count;
    size_t pair_count = workloads.count * arm_count * (arm_count - 1) / 2;
    g_autofree double *x = g_new(double, pair_count), *y = g_new(double, pair_count);
    FunctionArguments pairs = {x, y, 0, term->function->quantile}, arms;
    for (size_t w = 0; w < workloads.count; w++) {
        coordinates.indices[AXIS_WORKLOAD] = workloads.indices[w];
        if (!evaluate_arguments(evaluator, term, coordinates, &arms))
            return NAN;
        for (size_t i = 0; i < arm_count; i++)
            for (size_t j = 0; j < i; j++, pairs.count++) {
                x[pairs.count] = log(arms.x[i] / arms.x[j]);
                y[pairs.count] = log(arms.y[i] / arms.y[j]);
                if (!isfinite(x[pairs.count] + y[pairs.count]))
                    return NAN;
            }
    }
    return pair_count > 0 ? term->function->reduce(pairs) : NAN;
}

static double evaluate_call(Evaluator *evaluator, const Term *term, Coordinates coordinates) {
    if (term->function->is_pairwise)
        return evaluate_pairwise_call(evaluator, term, coordinates);
    FunctionArguments arguments;
    return evaluate_arguments(evaluator, term, coordinates, &arguments)
               ? term->function->reduce(arguments)
               : NAN;
}

static double apply_operator(char symbol, double left, double right) {
    return symbol == '+'   ? left + right
           : symbol == '-' ? left - right
           : symbol == '*' ? left * right
                           : left / right;
}

static double evaluate_term(Evaluator *evaluator, const Term *term, Coordinates coordinates) {
    switch (term->kind) {
    case TERM_NUMBER:
        return term->number;
    case TERM_FIELD:
        return read_field(evaluator, term->name, coordinates.indices);
    case TERM_SIZE:
        return read_size(evaluator->experiment, coordinates.indices[AXIS_WORKLOAD], term->name);
    case TERM_OPERATOR:
        return apply_operator(term->symbol, evaluate_term(evaluator, term->left, coordinates),
                              evaluate_term(evaluator, term->right, coordinates));
    case TERM_SUBSCRIPT:
        coordinates.indices[term->axis] = term->index;
        return evaluate_term(evaluator, term->left, coordinates);
    case TERM_CALL:
        break;
    }
    return evaluate_call(evaluator, term, coordinates);
}

static double evaluate_resample(const size_t *seed_indices, void *context) {
    Evaluator *evaluator = context;
    evaluator->ranges[AXIS_SEED].indices = seed_indices;
    Coordinates start = {.indices[AXIS_WORKLOAD] = evaluator->ranges[AXIS_WORKLOAD].indices[0]};
    return evaluate_term(evaluator, evaluator->root, start);
}

/* crossover() is infinite in a resample that has none. The variance is then undefined, so this
 * returns the plain percentile interval. */
static Interval get_linear_interval(Replicates *replicates) {
    double sum = 0;
    for (size_t i = 0; i < replicates->count; i++)
        sum += replicates->values[i];
    if (!isinf(sum) || replicates->seed_count < 2)
        return bootstrap_get_interval(replicates, CONFIDENCE_LEVEL);
    size_t tail_count = (size_t)((1 - CONFIDENCE_LEVEL) / 2 * (double)replicates->count);
    sample_sort(replicates->values, replicates->count);
    return (Interval){replicates->observed, replicates->values[tail_count],
                      replicates->values[replicates->count - 1 - tail_count]};
}

/* A ratio's interval is computed from logarithms, so that swapping the arms inverts it. */
static Interval get_interval(Quantity quantity, Replicates *replicates) {
    double observed = replicates->observed;
    bool is_logarithmic = quantity == QUANTITY_RATIO && observed > 0 && isfinite(observed);
    for (size_t i = 0; i < replicates->count; i++)
        is_logarithmic &= replicates->values[i] > 0;
    if (is_logarithmic) {
        replicates->observed = 0;
        for (size_t i = 0; i < replicates->count; i++)
            replicates->values[i] = log(replicates->values[i] / observed);
    }
    Interval interval = get_linear_interval(replicates);
    if (is_logarithmic)
        return (Interval){observed, observed * exp(interval.low), observed * exp(interval.high)};
    if (quantity == QUANTITY_SHARE && observed >= 0 && observed <= 1 && !isnan(interval.low))
        return (Interval){observed, fmax(interval.low, 0), fmin(interval.high, 1)};
    return interval;
}

Interval formula_estimate(const Formula *formula, Quantity quantity, const Experiment *experiment,
                          const ResultSet *results, const size_t *workloads,
                          size_t workload_count) {
    g_autoptr(GHashTable) columns = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Evaluator evaluator = {formula->root, experiment, results, .columns = columns};
    evaluator.ranges[AXIS_WORKLOAD] = (AxisRange){workloads, .count = workload_count};
    evaluator.ranges[AXIS_ARM].count = results->plan.arm_count;
    evaluator.ranges[AXIS_SEED].count = results->plan.seed_count;
    for (Axis axis = 0; axis < AXIS_LIMIT; axis++)
        evaluator.ranges[axis].arguments = g_new(double, 2 * evaluator.ranges[axis].count);
    Replicates replicates;
    bootstrap_replicate(&replicates, evaluate_resample, &evaluator, results->plan.seed_count,
                        MAX_RESAMPLES);
    for (Axis axis = 0; axis < AXIS_LIMIT; axis++)
        g_free(evaluator.ranges[axis].arguments);
    return isnan(replicates.observed) ? INTERVAL_NONE : get_interval(quantity, &replicates);
}
