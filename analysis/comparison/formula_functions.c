/* The functions that a formula may call. */
#include "analysis/comparison/formula.h"

static double compute_mean(FunctionArguments arguments) {
    return sample_get_mean(arguments.x, arguments.count);
}

static double compute_geomean(FunctionArguments arguments) {
    for (size_t i = 0; i < arguments.count; i++)
        arguments.x[i] = log(arguments.x[i]);
    return exp(compute_mean(arguments));
}

static double compute_floored_geomean(FunctionArguments arguments) {
    for (size_t i = 0; i < arguments.count; i++)
        arguments.x[i] = arguments.x[i] < arguments.y[i] ? arguments.y[i] : arguments.x[i];
    return compute_geomean(arguments);
}

static double select_quantile(FunctionArguments arguments) {
    return sample_select_quantile(arguments.x, arguments.count, arguments.quantile);
}

static double find_min(FunctionArguments arguments) {
    for (size_t i = 1; i < arguments.count; i++)
        arguments.x[0] = fmin(arguments.x[0], arguments.x[i]);
    return arguments.x[0];
}

static double find_max(FunctionArguments arguments) {
    for (size_t i = 1; i < arguments.count; i++)
        arguments.x[0] = fmax(arguments.x[0], arguments.x[i]);
    return arguments.x[0];
}

/* The fraction of seeds on which x - y and its mean have opposite signs. Ties do not count. */
static double compute_wrong_winner_rate(FunctionArguments arguments) {
    double mean_difference =
        compute_mean(arguments) - sample_get_mean(arguments.y, arguments.count);
    size_t discordant_count = 0;
    for (size_t i = 0; i < arguments.count; i++)
        discordant_count += (arguments.x[i] - arguments.y[i]) * mean_difference < 0;
    return (double)discordant_count / (double)arguments.count;
}

/* The fraction of pairs that x and y put in opposite orders. */
static double compute_kendall_distance(FunctionArguments arguments) {
    size_t discordant_count = 0, pair_count = 0;
    for (size_t i = 0; i < arguments.count; i++)
        for (size_t j = 0; j < i; j++, pair_count++)
            discordant_count +=
                (arguments.x[i] - arguments.x[j]) * (arguments.y[i] - arguments.y[j]) < 0;
    return (double)discordant_count / (double)pair_count;
}

/* Of the pairs whose y differ by more than 5%, the fraction that x does not put in the same order.
 */
static double compute_misordered_fraction(FunctionArguments pairs) {
    size_t clear_count = 0, misordered_count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        bool is_clear = fabs(pairs.y[i]) > log(1.05);
        clear_count += is_clear;
        misordered_count += is_clear && pairs.x[i] * pairs.y[i] <= 0;
    }
    return (double)misordered_count / (double)clear_count;
}

/* The error of a pair is the larger of its two ratios divided by the smaller, minus 1. */
static double select_ratio_error(FunctionArguments pairs) {
    for (size_t i = 0; i < pairs.count; i++)
        pairs.x[i] = expm1(fabs(pairs.x[i] - pairs.y[i]));
    return select_quantile(pairs);
}

/* The x at which y first falls below 1, by linear interpolation. */
static double find_crossover(FunctionArguments arguments) {
    const double *x = arguments.x, *y = arguments.y;
    for (size_t i = 0; i < arguments.count; i++)
        if (y[i] < 1)
            return i == 0 ? x[0]
                          : x[i - 1] + (x[i] - x[i - 1]) * (y[i - 1] - 1) / (y[i - 1] - y[i]);
    return INFINITY;
}

static const FormulaFunction functions[] = {
    {"mean", AXIS_SEED, 1, compute_mean, .quantile = 0},
    {"geomean", AXIS_SEED, 1, compute_geomean, .quantile = 0},
    {"median", AXIS_SEED, 1, select_quantile, .quantile = 0.5},
    {"p90", AXIS_SEED, 1, select_quantile, .quantile = 0.9},
    {"p95", AXIS_SEED, 1, select_quantile, .quantile = 0.95},
    {"p99", AXIS_SEED, 1, select_quantile, .quantile = 0.99},
    {"min", AXIS_SEED, 1, find_min, .quantile = 0},
    {"max", AXIS_SEED, 1, find_max, .quantile = 0},
    {"wrong_winner", AXIS_SEED, 2, compute_wrong_winner_rate, .quantile = 0},
    {"workload_mean", AXIS_WORKLOAD, 1, compute_mean, .quantile = 0},
    {"workload_geomean", AXIS_WORKLOAD, 1, compute_geomean, .quantile = 0},
    {"workload_floored_geomean", AXIS_WORKLOAD, 2, compute_floored_geomean, .quantile = 0},
    {"workload_min", AXIS_WORKLOAD, 1, find_min, .quantile = 0},
    {"workload_max", AXIS_WORKLOAD, 1, find_max, .quantile = 0},
    {"crossover", AXIS_WORKLOAD, 2, find_crossover, .quantile = 0},
    {"arm_min", AXIS_ARM, 1, find_min, .quantile = 0},
    {"arm_max", AXIS_ARM, 1, find_max, .quantile = 0},
    {"disagreement", AXIS_ARM, 2, compute_kendall_distance, .quantile = 0},
    {"pairs_misordered", AXIS_ARM, 2, compute_misordered_fraction, .is_pairwise = true},
    {"pairs_median_error", AXIS_ARM, 2, select_ratio_error, 0.5, .is_pairwise = true},
    {"pairs_p90_error", AXIS_ARM, 2, select_ratio_error, 0.9, .is_pairwise = true},
};

const FormulaFunction *formula_find_function(const char *name, char **error) {
    const char *names[COUNT_OF(functions)];
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        names[i] = functions[i].name;
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return &functions[i];
    }
    *error = format_unknown_name("function", name, names, COUNT_OF(names));
    return NULL;
}
