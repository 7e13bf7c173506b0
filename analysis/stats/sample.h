/* Statistics of one sample. No sample is empty, and `sorted` values are in ascending order. */
#pragma once

#include "gc/base.h"
#include <math.h>

/* An estimate and its confidence bounds. Each is NAN if it is undefined. */
typedef struct {
    double value, low, high;
} Interval;

#define INTERVAL_NONE ((Interval){NAN, NAN, NAN})

/* The default confidence level. */
static constexpr double CONFIDENCE_LEVEL = 0.95;

/* `values` may be NULL if `count` is 0. */
void sample_sort(double *values, size_t count);

double sample_get_mean(const double *values, size_t count);

/* The standard deviation, with count - 1 degrees of freedom. */
double sample_get_deviation(const double *values, size_t count);

/* Pearson's coefficient; NAN if `x` or `y` is constant. */
double sample_get_correlation(const double *x, const double *y, size_t count);

/* Interpolates linearly between order statistics, as R and NumPy do by default. */
double sample_get_quantile(const double *sorted, size_t count, double quantile);

/* Sorts `values`, and returns sample_get_quantile() of them. */
double sample_select_quantile(double *values, size_t count, double quantile);

/* A distribution-free 95% interval between two order statistics. A bound is infinite if the sample
 * is too small to give it. */
Interval sample_get_quantile_interval(const double *sorted, size_t count, double quantile);

size_t sample_count_distinct(const double *sorted, size_t count);

/* success_count / trial_count, with Wilson's 95% interval. */
Interval sample_estimate_proportion(size_t success_count, size_t trial_count);

/* A mode of a distribution: `count` of the sorted values, starting at index `first`. */
typedef struct {
    size_t first, count;
} Mode;

enum { SAMPLE_MAX_MODES = 5 };

/* Splits the sample at its widest gaps, and returns the number of modes. Values are rounded up to
 * multiples of `quantum`, so a gap is the distance between adjacent values minus `quantum`. A gap
 * separates modes if it exceeds `quantum`, 2% of the value below it and 1/8 of the sample's range,
 * and is significant at the 1% level against a uniform distribution. */
size_t sample_find_modes(const double *sorted, size_t count, double quantum,
                         Mode modes[SAMPLE_MAX_MODES]);
