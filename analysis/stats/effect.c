/* Paired effects. Ratios are computed as logarithms, so swapping the arms inverts them. */
#include "analysis/stats/effect.h"

#include "analysis/stats/bootstrap.h"
#include "analysis/support/memory.h"

/* Below MIN_SEEDS, intervals have less than their nominal coverage. No sample bounds the maximum,
 * so it requires the seed count that bounds p99. */
enum { MIN_SEEDS = 20, SEEDS_FOR_MAXIMUM = 299 };

static double compute_log_ratio(double arm, double baseline) {
    return log(arm / baseline);
}

static double compute_difference(double arm, double baseline) {
    return arm - baseline;
}

/* Each seed's contrast, averaged over the workloads. */
static double *compute_seed_contrasts(Pairs pairs, double (*contrast)(double, double)) {
    double *series = xcalloc(pairs.seed_count, sizeof *series);
    for (size_t i = 0; i < pairs.workload_count * pairs.seed_count; i++)
        series[i % pairs.seed_count] +=
            contrast(pairs.arm[i], pairs.baseline[i]) / (double)pairs.workload_count;
    return series;
}

static void replicate_paired(Replicates *replicates, Pairs pairs,
                             double (*contrast)(double, double)) {
    AUTO_FREE double *series = compute_seed_contrasts(pairs, contrast);
    bootstrap_replicate_mean(replicates, series, pairs.seed_count);
}

static void replicate_statistic(Replicates *replicates, const double *series, size_t seed_count,
                                Estimand estimand) {
    if (estimand.kind == ESTIMAND_MEAN)
        bootstrap_replicate_mean(replicates, series, seed_count);
    else
        bootstrap_replicate_quantile(replicates, series, seed_count, estimand.quantile);
}

static void convert_to_log_ratio(Replicates *arm, const Replicates *baseline) {
    arm->observed = compute_log_ratio(arm->observed, baseline->observed);
    for (size_t i = 0; i < arm->count; i++)
        arm->values[i] = compute_log_ratio(arm->values[i], baseline->values[i]);
}

/* Adds `term` / `workload_count` to `mean`, which must start zeroed. */
static void add_term(Replicates *mean, const Replicates *term, size_t workload_count) {
    mean->seed_count = term->seed_count;
    mean->count = term->count;
    mean->observed += term->observed / (double)workload_count;
    for (size_t i = 0; i < term->count; i++)
        mean->values[i] += term->values[i] / (double)workload_count;
}

static void replicate_ratio_of_statistics(Replicates *mean, Pairs pairs, Estimand estimand) {
    Replicates arm, baseline;
    *mean = (Replicates){};
    for (size_t first = 0; first < pairs.workload_count * pairs.seed_count;
         first += pairs.seed_count) {
        replicate_statistic(&arm, pairs.arm + first, pairs.seed_count, estimand);
        replicate_statistic(&baseline, pairs.baseline + first, pairs.seed_count, estimand);
        convert_to_log_ratio(&arm, &baseline);
        add_term(mean, &arm, pairs.workload_count);
    }
}

static Effect get_effect(const Replicates *replicates, size_t family_size) {
    Interval interval = bootstrap_get_interval(replicates, CONFIDENCE_LEVEL);
    if (family_size == 1)
        return (Effect){interval, interval};
    return (Effect){interval, bootstrap_get_interval(replicates, 1 - (1 - CONFIDENCE_LEVEL) /
                                                                         (double)family_size)};
}

static Interval exponentiate_interval(Interval interval) {
    return (Interval){exp(interval.value), exp(interval.low), exp(interval.high)};
}

Effect effect_estimate_ratio(Pairs pairs, Estimand estimand, size_t family_size) {
    Replicates replicates;
    if (estimand.kind == ESTIMAND_PAIRED)
        replicate_paired(&replicates, pairs, compute_log_ratio);
    else
        replicate_ratio_of_statistics(&replicates, pairs, estimand);
    Effect effect = get_effect(&replicates, family_size);
    return (Effect){exponentiate_interval(effect.interval),
                    exponentiate_interval(effect.corrected)};
}

Effect effect_estimate_difference(Pairs pairs, size_t family_size) {
    Replicates replicates;
    replicate_paired(&replicates, pairs, compute_difference);
    return get_effect(&replicates, family_size);
}

Interval effect_get_student_interval(Pairs pairs) {
    AUTO_FREE double *series = compute_seed_contrasts(pairs, compute_log_ratio);
    double mean = sample_get_mean(series, pairs.seed_count);
    double half_width = student_get_critical_value(CONFIDENCE_LEVEL, pairs.seed_count - 1) *
                        sample_get_deviation(series, pairs.seed_count) /
                        sqrt((double)pairs.seed_count);
    return exponentiate_interval((Interval){mean, mean - half_width, mean + half_width});
}

/* A quantile needs enough seeds for the sample's extreme to lie beyond it 95% of the time. */
size_t effect_get_min_seeds(Estimand estimand) {
    if (estimand.kind != ESTIMAND_QUANTILE)
        return MIN_SEEDS;
    double tail_quantile = fmax(estimand.quantile, 1 - estimand.quantile);
    if (tail_quantile == 1)
        return SEEDS_FOR_MAXIMUM;
    return size_max(MIN_SEEDS, (size_t)ceil(log(1 - CONFIDENCE_LEVEL) / log(tail_quantile)));
}

/* The minimum is recomputed in each resample. Returns the configuration of the observed minimum. */
static size_t replicate_min_cost(Replicates *min_cost, const Costs *costs, size_t count,
                                 size_t seed_count) {
    Replicates cost;
    size_t min_configuration = SIZE_MAX;
    AUTO_FREE double *mutator_costs = xcalloc(seed_count, sizeof *mutator_costs);
    for (size_t c = 0; c < count; c++) {
        if (!costs[c].total)
            continue;
        for (size_t seed = 0; seed < seed_count; seed++)
            mutator_costs[seed] = costs[c].total[seed] - costs[c].collector[seed];
        bootstrap_replicate_mean(&cost, mutator_costs, seed_count);
        if (min_configuration == SIZE_MAX)
            *min_cost = cost;
        if (min_configuration == SIZE_MAX || cost.observed < min_cost->observed) {
            min_cost->observed = cost.observed;
            min_configuration = c;
        }
        for (size_t i = 0; i < cost.count; i++)
            min_cost->values[i] =
                cost.values[i] < min_cost->values[i] ? cost.values[i] : min_cost->values[i];
    }
    return min_configuration;
}

void effect_estimate_overheads(CostTable table, Interval *overheads, size_t *min_configurations) {
    size_t count = table.configuration_count;
    Replicates min_cost = {}, cost;
    AUTO_FREE Replicates *geomeans = xcalloc(count, sizeof *geomeans);
    for (size_t w = 0; w < table.workload_count; w++) {
        const Costs *costs = table.costs + w * count;
        min_configurations[w] = replicate_min_cost(&min_cost, costs, count, table.seed_count);
        for (size_t c = 0; c < count; c++) {
            if (!costs[c].total) {
                *overheads++ = INTERVAL_NONE;
                geomeans[c].observed = NAN;
                continue;
            }
            bootstrap_replicate_mean(&cost, costs[c].total, table.seed_count);
            convert_to_log_ratio(&cost, &min_cost);
            add_term(&geomeans[c], &cost, table.workload_count);
            *overheads++ = exponentiate_interval(bootstrap_get_interval(&cost, CONFIDENCE_LEVEL));
        }
    }
    for (size_t c = 0; c < count; c++)
        *overheads++ =
            isnan(geomeans[c].observed)
                ? INTERVAL_NONE
                : exponentiate_interval(bootstrap_get_interval(&geomeans[c], CONFIDENCE_LEVEL));
}
