/* Moments, order statistics, proportions and modes of one sample. */
#include "analysis/stats/sample.h"

#include <stdlib.h>

static const double NORMAL_95 = 1.959963984540054;
static const double MIN_GAP_OF_VALUE = 0.02, MIN_GAP_OF_RANGE = 0.125;

static int compare_values(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

void sample_sort(double *values, size_t count) {
    if (count > 1)
        qsort(values, count, sizeof *values, compare_values);
}

/* Summing from the first value makes a constant sample's mean exact, and its deviation 0. */
double sample_get_mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] - values[0];
    return values[0] + sum / (double)count;
}

static double compute_covariance(const double *a, const double *b, size_t count) {
    double mean_a = sample_get_mean(a, count), mean_b = sample_get_mean(b, count), sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (a[i] - mean_a) * (b[i] - mean_b);
    return sum / (double)(count - 1);
}

double sample_get_deviation(const double *values, size_t count) {
    return sqrt(compute_covariance(values, values, count));
}

double sample_get_correlation(const double *x, const double *y, size_t count) {
    return compute_covariance(x, y, count) /
           (sample_get_deviation(x, count) * sample_get_deviation(y, count));
}

double sample_get_quantile(const double *sorted, size_t count, double quantile) {
    double position = quantile * (double)(count - 1);
    size_t below = (size_t)position;
    if (below + 1 == count)
        return sorted[below];
    return sorted[below] + (position - (double)below) * (sorted[below + 1] - sorted[below]);
}

double sample_select_quantile(double *values, size_t count, double quantile) {
    sample_sort(values, count);
    return sample_get_quantile(values, count, quantile);
}

/* The highest rank whose order statistic is below the quantile with 97.5% confidence, or 0. */
static size_t get_lower_bound_rank(size_t count, double quantile) {
    double n = (double)count, tail = 0;
    for (size_t rank = 0; rank < count; rank++) {
        double k = (double)rank;
        tail += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(quantile) +
                    (n - k) * log1p(-quantile));
        if (tail > 0.025)
            return rank;
    }
    return count;
}

Interval sample_get_quantile_interval(const double *sorted, size_t count, double quantile) {
    size_t below = get_lower_bound_rank(count, quantile),
           above = get_lower_bound_rank(count, 1 - quantile);
    return (Interval){sample_get_quantile(sorted, count, quantile),
                      below ? sorted[below - 1] : -INFINITY,
                      above ? sorted[count - above] : INFINITY};
}

size_t sample_count_distinct(const double *sorted, size_t count) {
    size_t distinct_count = 1;
    for (size_t i = 1; i < count; i++)
        distinct_count += sorted[i] != sorted[i - 1];
    return distinct_count;
}

Interval sample_estimate_proportion(size_t success_count, size_t trial_count) {
    double n = (double)trial_count, fraction = (double)success_count / n, z = NORMAL_95;
    double scale = 1 + z * z / n;
    double centre = (fraction + z * z / (2 * n)) / scale;
    double half_width = z * sqrt(fraction * (1 - fraction) / n + z * z / (4 * n * n)) / scale;
    return (Interval){fraction, fmax(0, centre - half_width), fmin(1, centre + half_width)};
}

/* The index that follows the mode's widest gap, or 0 if that gap is not significant. Of n uniform
 * gaps, one spans a fraction s of the range with probability at most n (1 - s)^(n - 1). */
static size_t find_split(const double *sorted, size_t count, double quantum, Mode mode) {
    size_t split = 0, last = mode.first + mode.count - 1;
    double max_gap = 0;
    for (size_t i = mode.first + 1; i <= last; i++) {
        double gap = sorted[i] - sorted[i - 1] - quantum;
        if (gap > max_gap) {
            max_gap = gap;
            split = i;
        }
    }
    if (split == 0 || max_gap <= quantum || max_gap <= MIN_GAP_OF_VALUE * sorted[split - 1] ||
        max_gap <= MIN_GAP_OF_RANGE * (sorted[count - 1] - sorted[0]))
        return 0;
    double gap_count = (double)(mode.count - 1);
    double fraction = max_gap / (sorted[last] - sorted[mode.first] + quantum);
    return gap_count * pow(1 - fraction, gap_count - 1) < 0.01 ? split : 0;
}

size_t sample_find_modes(const double *sorted, size_t count, double quantum,
                         Mode modes[SAMPLE_MAX_MODES]) {
    modes[0] = (Mode){0, count};
    for (size_t mode_count = 1;; mode_count++) {
        size_t chosen = 0, split = 0;
        for (size_t i = 0; i < mode_count; i++) {
            size_t candidate = find_split(sorted, count, quantum, modes[i]);
            if (candidate && (!split || sorted[candidate] - sorted[candidate - 1] >
                                            sorted[split] - sorted[split - 1])) {
                chosen = i;
                split = candidate;
            }
        }
        if (!split || mode_count == SAMPLE_MAX_MODES)
            return mode_count;
        for (size_t i = mode_count; i > chosen; i--)
            modes[i] = modes[i - 1];
        modes[chosen].count = split - modes[chosen].first;
        modes[chosen + 1] = (Mode){split, modes[chosen + 1].count - modes[chosen].count};
    }
}
