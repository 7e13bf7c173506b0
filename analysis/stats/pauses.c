/* Pause lengths and utilisation curves (Cheng and Blelloch's MMU, Sachindran and others' BMU). */
#include "analysis/stats/pauses.h"

#include "analysis/stats/sample.h"
#include "analysis/support/memory.h"
#include <inttypes.h>
#include <stdio.h>

static double get_pause_length(PauseSpan pause) {
    return (double)(pause.end - pause.start);
}

double pauses_get_quantile(Timeline timeline, double quantile) {
    if (timeline.count == 0)
        return NAN;
    AUTO_FREE double *lengths = xcalloc(timeline.count, sizeof *lengths);
    for (size_t i = 0; i < timeline.count; i++)
        lengths[i] = get_pause_length(timeline.pauses[i]);
    return sample_select_quantile(lengths, timeline.count, quantile);
}

double pauses_get_bin_bound(size_t bin) {
    return pow(10, (double)bin / PAUSE_BINS_PER_DECADE);
}

char *pauses_format_histogram(Timeline timeline) {
    uint64_t counts[PAUSE_BIN_COUNT] = {};
    for (size_t i = 0; i < timeline.count; i++) {
        double length = fmax(1, get_pause_length(timeline.pauses[i]));
        counts[(size_t)ceil(PAUSE_BINS_PER_DECADE * log10(length))]++;
    }
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (size_t bin = 0; bin < PAUSE_BIN_COUNT; bin++)
        if (counts[bin])
            fprintf(out, "%s%zu:%" PRIu64, ftell(out) ? " " : "", bin, counts[bin]);
    fclose(out);
    return text;
}

void pauses_add_histogram(const char *text, uint64_t counts[PAUSE_BIN_COUNT]) {
    for (char *end;; text = end) {
        size_t bin = strtoull(text, &end, 10);
        if (*end != ':' || bin >= PAUSE_BIN_COUNT)
            return;
        counts[bin] += strtoull(end + 1, &end, 10);
    }
}

/* Accumulates the pause time before `time`, which must not decrease between calls. */
typedef struct {
    size_t next;
    double pause_time;
} Cursor;

static double get_pause_time_before(Timeline timeline, Cursor *cursor, double time) {
    for (; cursor->next < timeline.count; cursor->next++) {
        PauseSpan pause = timeline.pauses[cursor->next];
        if ((double)pause.end > time)
            return cursor->pause_time + fmax(0, time - (double)pause.start);
        cursor->pause_time += get_pause_length(pause);
    }
    return cursor->pause_time;
}

/* The window with the maximum pause time starts at a pause's start or ends at the run's end. */
double pauses_get_mmu(Timeline timeline, double window) {
    window = fmin(window, (double)timeline.length);
    Cursor left = {}, right = {};
    double max_pause_time = 0;
    for (size_t i = 0; i < timeline.count; i++) {
        double start = fmin((double)timeline.pauses[i].start, (double)timeline.length - window);
        max_pause_time =
            fmax(max_pause_time, get_pause_time_before(timeline, &right, start + window) -
                                     get_pause_time_before(timeline, &left, start));
    }
    return max_pause_time > 0 ? fmax(0, 1 - max_pause_time / window) : 1;
}

/* Among the spans from a pause's start to a pause's end that are at least `window` wide, finds the
 * one whose pause time most exceeds `density` times its width, and returns that span's density. */
static double find_denser_span(Timeline timeline, double window, double density) {
    double best_excess = 0, best_density = density;
    double pause_time = 0, pause_time_at_left = 0;
    double min_prefix = INFINITY, min_prefix_start = 0, min_prefix_pause_time = 0;
    for (size_t right = 0, left = 0; right < timeline.count; right++) {
        double end = (double)timeline.pauses[right].end;
        pause_time += get_pause_length(timeline.pauses[right]);
        for (; left <= right && (double)timeline.pauses[left].start <= end - window; left++) {
            double start = (double)timeline.pauses[left].start;
            if (pause_time_at_left - density * start < min_prefix) {
                min_prefix = pause_time_at_left - density * start;
                min_prefix_start = start;
                min_prefix_pause_time = pause_time_at_left;
            }
            pause_time_at_left += get_pause_length(timeline.pauses[left]);
        }
        double excess = pause_time - density * end - min_prefix;
        if (excess > best_excess) {
            best_excess = excess;
            best_density = (pause_time - min_prefix_pause_time) / (end - min_prefix_start);
        }
    }
    return best_density;
}

/* The worst window is exactly `window` wide or runs from a pause's start to a pause's end.
 * Dinkelbach's iteration finds the densest such span in a few linear passes. */
double pauses_get_bmu(Timeline timeline, double window) {
    double density = 1 - pauses_get_mmu(timeline, window);
    for (double denser; (denser = find_denser_span(timeline, window, density)) > density;)
        density = denser;
    return 1 - density;
}

double pauses_get_curve_window(size_t index) {
    return pow(10, 3 + (double)index / 4);
}

char *pauses_format_curve(Timeline timeline) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0; i == 0 || pauses_get_curve_window(i - 1) < (double)timeline.length; i++)
        fprintf(out, "%s%.3g", i ? " " : "", pauses_get_bmu(timeline, pauses_get_curve_window(i)));
    fclose(out);
    return text;
}
