/* The distribution of a run's pauses: their lengths, and mutator utilisation. */
#pragma once

#include "gc/base.h"

/* In the units of any one clock. Barriers and refills count as mutator time. */
typedef struct {
    uint64_t start, end;
} PauseSpan;

/* The pauses are in order, do not overlap, and lie within [0, length]. */
typedef struct {
    const PauseSpan *pauses;
    size_t count;
    uint64_t length;
} Timeline;

/* A quantile of the pause lengths; NAN if there is no pause. */
double pauses_get_quantile(Timeline timeline, double quantile);

/* Pause lengths are binned logarithmically. A bin has the lengths above the upper bound of the one
 * before, and up to its own. The first also has 0. */
enum { PAUSE_BINS_PER_DECADE = 10, PAUSE_BIN_COUNT = 20 * PAUSE_BINS_PER_DECADE };
double pauses_get_bin_bound(size_t bin);

/* A new string for a row's `pause_histogram`: "BIN:COUNT" for each bin that is not empty, separated
 * by spaces. */
char *pauses_format_histogram(Timeline timeline);

/* Adds the counts of such a string to `counts`. Parsing stops at the first invalid item. */
void pauses_add_histogram(const char *text, uint64_t counts[PAUSE_BIN_COUNT]);

/* Minimum mutator utilisation: the minimum fraction of mutator time over all windows of width
 * `window`, which is clamped to the run's length. Takes time linear in the number of pauses. */
double pauses_get_mmu(Timeline timeline, double window);

/* Bounded mutator utilisation: the exact minimum of the MMU over all widths >= `window`. */
double pauses_get_bmu(Timeline timeline, double window);

/* A new string for a row's `bmu` field: the BMU at pauses_get_curve_window(0), (1) and so on,
 * separated by spaces, up to the first window that contains the whole run. */
char *pauses_format_curve(Timeline timeline);

/* Window widths are logarithmically spaced, four per decade, starting at 1,000. */
double pauses_get_curve_window(size_t index);
