/* The bootstrap. A resample is stored as a draw count for each seed. A seed's counts in a batch of
 * resamples are contiguous, so that computing a statistic vectorises. */
#include "analysis/stats/bootstrap.h"

#include "analysis/support/memory.h"

/* BATCH_SIZE is constant so that the compiler can vectorise. Above 1,000 seeds, MAX_DRAWS reduces
 * the resample count, since the interval has converged to Student's by then. */
enum { BATCH_SIZE = 80, MIN_BATCHES = 13, MAX_DRAWS = 1000 * BOOTSTRAP_MAX_RESAMPLES };

typedef struct {
    uint8_t counts[BATCH_SIZE];
} DrawCounts;

static size_t get_batch_count(size_t seed_count) {
    assert(seed_count > 0);
    size_t resample_count = size_min(BOOTSTRAP_MAX_RESAMPLES, MAX_DRAWS / seed_count);
    return size_max(MIN_BATCHES, resample_count / BATCH_SIZE);
}

/* Returns an array indexed by batch * seed_count + seed. The cache holds several seed counts,
 * because a sequential design alternates between those of its stages. */
static const DrawCounts *get_draw_counts(size_t seed_count) {
    static struct {
        size_t seed_count;
        DrawCounts *draws;
    } cache[4];
    static size_t miss_count;
    for (size_t i = 0; i < COUNT_OF(cache); i++)
        if (cache[i].seed_count == seed_count)
            return cache[i].draws;
    size_t victim = miss_count++ % COUNT_OF(cache);
    free(cache[victim].draws);
    DrawCounts *draws = xcalloc(get_batch_count(seed_count) * seed_count, sizeof *draws);
    cache[victim].seed_count = seed_count;
    cache[victim].draws = draws;
    uint64_t state = BOOTSTRAP_SEED;
    for (size_t batch = 0; batch < get_batch_count(seed_count); batch++) {
        for (size_t i = 0; i < seed_count * BATCH_SIZE; i++) {
            state = state * 6364136223846793005 + 1442695040888963407; /* Knuth's MMIX generator */
            draws[batch * seed_count + ((state >> 32) * seed_count >> 32)].counts[i % BATCH_SIZE]++;
        }
    }
    return draws;
}

static const DrawCounts *init_replicates(Replicates *replicates, size_t seed_count,
                                         double observed) {
    replicates->seed_count = seed_count;
    replicates->count = get_batch_count(seed_count) * BATCH_SIZE;
    replicates->observed = observed;
    return get_draw_counts(seed_count);
}

void bootstrap_replicate(Replicates *replicates, Statistic *statistic, void *context,
                         size_t seed_count, size_t max_resamples) {
    AUTO_FREE size_t *indices = xcalloc(seed_count, sizeof *indices);
    for (size_t seed = 0; seed < seed_count; seed++)
        indices[seed] = seed;
    const DrawCounts *draws = init_replicates(replicates, seed_count, statistic(indices, context));
    replicates->count = size_min(replicates->count, max_resamples);
    for (size_t i = 0; i < replicates->count; i++) {
        size_t *next = indices;
        for (size_t seed = 0; seed < seed_count; seed++)
            for (size_t n = draws[i / BATCH_SIZE * seed_count + seed].counts[i % BATCH_SIZE]; n > 0;
                 n--)
                *next++ = seed;
        replicates->values[i] = statistic(indices, context);
    }
}

/* Single precision is sufficient for sums of deviations from the mean. */
void bootstrap_replicate_mean(Replicates *replicates, const double *series, size_t seed_count) {
    double mean = sample_get_mean(series, seed_count);
    const DrawCounts *draws = init_replicates(replicates, seed_count, mean);
    for (size_t first = 0; first < replicates->count; first += BATCH_SIZE, draws += seed_count) {
        float sums[BATCH_SIZE] = {};
        for (size_t seed = 0; seed < seed_count; seed++) {
            float deviation = (float)(series[seed] - mean);
            for (size_t i = 0; i < BATCH_SIZE; i++)
                sums[i] += deviation * (float)draws[seed].counts[i];
        }
        for (size_t i = 0; i < BATCH_SIZE; i++)
            replicates->values[first + i] = mean + sums[i] / (double)seed_count;
    }
}

static int compare_seeds(const void *a, const void *b, void *series) {
    double left = ((double *)series)[*(const size_t *)a];
    double right = ((double *)series)[*(const size_t *)b];
    return (left > right) - (left < right);
}

/* A resample's order statistic of a given rank is the first sorted value at which the cumulative
 * draw count reaches that rank. The quantile interpolates between ranks `rank` and `rank` + 1. */
void bootstrap_replicate_quantile(Replicates *replicates, const double *series, size_t seed_count,
                                  double quantile) {
    AUTO_FREE size_t *order = xcalloc(seed_count, sizeof *order);
    AUTO_FREE double *sorted = xcalloc(seed_count, sizeof *sorted);
    for (size_t i = 0; i < seed_count; i++)
        order[i] = i;
    qsort_r(order, seed_count, sizeof *order, compare_seeds, (void *)series);
    for (size_t i = 0; i < seed_count; i++)
        sorted[i] = series[order[i]];

    double position = quantile * (double)(seed_count - 1), fraction = position - floor(position);
    int32_t rank = (int32_t)position + 1;
    const DrawCounts *draws =
        init_replicates(replicates, seed_count, sample_get_quantile(sorted, seed_count, quantile));
    for (size_t first = 0; first < replicates->count; first += BATCH_SIZE, draws += seed_count) {
        int32_t cumulative[BATCH_SIZE] = {}, lower[BATCH_SIZE] = {}, upper[BATCH_SIZE] = {};
        for (size_t step = 0; step + 1 < seed_count; step++) {
            for (size_t i = 0; i < BATCH_SIZE; i++) {
                cumulative[i] += draws[order[step]].counts[i];
                lower[i] += cumulative[i] < rank;
                upper[i] += cumulative[i] <= rank;
            }
        }
        for (size_t i = 0; i < BATCH_SIZE; i++)
            replicates->values[first + i] =
                sorted[lower[i]] + fraction * (sorted[upper[i]] - sorted[lower[i]]);
    }
}

/* The distance from `observed` to the percentile interval's bound in direction `sign` (1 or -1), or
 * `min_distance` if that is larger. Only the replicates beyond `min_distance` need sorting. */
static double get_tail_distance(const Replicates *replicates, double sign, double min_distance,
                                double confidence) {
    double distances[BOOTSTRAP_MAX_RESAMPLES];
    size_t count = 0, excluded_count = (size_t)((1 - confidence) / 2 * (double)replicates->count);
    for (size_t i = 0; i < replicates->count; i++) {
        distances[count] = sign * (replicates->values[i] - replicates->observed);
        count += distances[count] > min_distance;
    }
    if (count <= excluded_count)
        return min_distance;
    sample_sort(distances, count);
    return distances[count - 1 - excluded_count];
}

Interval bootstrap_get_interval(const Replicates *replicates, double confidence) {
    double observed = replicates->observed, seed_count = (double)replicates->seed_count;
    double sum = 0, sum_of_squares = 0, count = (double)replicates->count;
    for (size_t i = 0; i < replicates->count; i++) {
        double deviation = replicates->values[i] - observed;
        sum += deviation;
        sum_of_squares += deviation * deviation;
    }
    if (replicates->seed_count < 2 || !isfinite(sum_of_squares))
        return (Interval){observed, NAN, NAN};
    double variance =
        fmax(0, sum_of_squares - sum * sum / count) / count * seed_count / (seed_count - 1);
    double half_width =
        student_get_critical_value(confidence, replicates->seed_count - 1) * sqrt(variance);
    return (Interval){observed,
                      observed - get_tail_distance(replicates, -1, half_width, confidence),
                      observed + get_tail_distance(replicates, 1, half_width, confidence)};
}

/* P(|T| < t) for t = sqrt(degrees) tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double get_student_probability(double angle, size_t degrees_of_freedom) {
    bool is_odd = degrees_of_freedom % 2;
    double cosine = cos(angle), term = is_odd ? cosine : 1, sum = 0;
    for (size_t power = is_odd; power + 2 <= degrees_of_freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_get_critical_value(double confidence, size_t degrees_of_freedom) {
    double low = 0, high = M_PI_2;
    while (high - low > 1e-12) {
        double middle = (low + high) / 2;
        if (get_student_probability(middle, degrees_of_freedom) < confidence)
            low = middle;
        else
            high = middle;
    }
    return sqrt((double)degrees_of_freedom) * tan(low);
}
