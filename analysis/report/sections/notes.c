/* The notes section: caveats about the rows, the arms and the intervals. */
#include "analysis/render/figure.h"
#include "analysis/report/sections/sections.h"
#include <inttypes.h>
#include <xxhash.h>

enum { MAX_LISTED_FAILURES = 10 };

typedef struct {
    Document *document;
    bool has_heading; /* it is added with the first note */
} Notes;

PRINTF_LIKE(3, 4) static void add_note(Notes *notes, Style style, const char *format, ...) {
    if (!notes->has_heading)
        document_add_heading(notes->document, "Notes");
    notes->has_heading = true;
    g_autofree char *text = FORMAT_VARIADIC(format);
    document_add_text(notes->document, ELEMENT_ITEM, style, "%s", text);
}

static void add_coverage_notes(Notes *notes, const ResultSet *results) {
    if (results->present_count < results->expected_count)
        add_note(notes, STYLE_BAD, "This report is partial: it has %s of %s runs.",
                 format_count(results->present_count).text,
                 format_count(results->expected_count).text);
    for (size_t i = 0; i < results->unmatched->len; i++)
        add_note(notes, STYLE_BAD, "Not compared: %s.", (char *)results->unmatched->pdata[i]);
    if (results->is_truncated)
        add_note(notes, STYLE_PLAIN, "The result file's last line is cut short, and was left out.");
    if (results->duplicate_count > 0)
        add_note(notes, STYLE_PLAIN, "Rows left out because they repeat a run: %zu.",
                 results->duplicate_count);
    if (results->unplanned_count > 0)
        add_note(notes, STYLE_PLAIN, "Rows left out because the plan does not ask for them: %zu.",
                 results->unplanned_count);
}

static void add_plan_notes(Notes *notes, const ExperimentPlan *plan) {
    if (plan->compares_builds)
        add_note(notes, STYLE_PLAIN,
                 "This compares two builds, so the ratios include changes to the VM and the "
                 "compiler as well as to the collector.");
    if (plan_get_heap_count(plan) > 1)
        add_note(notes, STYLE_PLAIN,
                 "A sweep is exploratory: confirm the configuration that you choose on new seeds.");
    if (plan->arm_count > FIGURE_MAX_STYLES)
        add_note(notes, STYLE_PLAIN,
                 "Plots that mark each arm are left out, since there are only %d line styles.",
                 FIGURE_MAX_STYLES);
}

static void add_profile_note(Notes *notes, const ResultSet *results) {
    FOR_EACH_RUN(results, run) {
        if (!row_is_null(run, "profile")) {
            add_note(notes, STYLE_PLAIN, "The engine and its host are modelled by the profile %s.",
                     row_get_text(run, "profile"));
            return;
        }
    }
}

static void add_host_note(Notes *notes, const ResultSet *results) {
    const char *first_host = NULL;
    FOR_EACH_RUN(results, run) {
        const char *host = row_get_text(run, "host");
        first_host = first_host ?: host;
        if (host && !g_str_equal(host, first_host)) {
            add_note(
                notes, STYLE_PLAIN,
                "The runs were made on several machines. Time, RSS and hardware counts get a "
                "ratio only if both runs of each pair were on the same machine, but their means "
                "and distributions combine all machines.");
            return;
        }
    }
}

/* `first_failure` is the first of the `failed_count` failed runs of the series at `index`. */
static void add_failure_note(Notes *notes, const ExperimentPlan *plan, GridIndex index,
                             const Row *first_failure, size_t failed_count) {
    const char *error = row_get_text(first_failure, "error");
    const char *replay = row_get_text(first_failure, "replay");
    g_autofree char *label = label_format_configuration(plan, index.configuration);
    add_note(notes, STYLE_BAD, "%s failed %zu of %zu runs of %s. Seed %" PRIu64 ": %s%s%s", label,
             failed_count, plan_get_seed_count(plan, index), plan->workloads[index.workload],
             row_get_integer(first_failure, "seed"), row_describe_failure(first_failure),
             error ? ": " : ".", error ?: "");
    if (replay)
        document_add_text(notes->document, ELEMENT_CODE, STYLE_PLAIN, "%s", replay);
}

static void add_failure_notes(Notes *notes, const ResultSet *results) {
    size_t failed_series_count = 0, unlisted_count = 0;
    FOR_EACH_GRID_INDEX(&results->plan, index) {
        const Row *first_failure = NULL;
        size_t failed_count = 0;
        FOR_EACH_SERIES_RUN(results, index, run) {
            if (result_set_is_outcome(results, run) || row_get_status(run) == RUN_SKIPPED)
                continue;
            if (failed_count++ == 0)
                first_failure = run;
        }
        if (first_failure && failed_series_count++ < MAX_LISTED_FAILURES)
            add_failure_note(notes, &results->plan, index, first_failure, failed_count);
        else
            unlisted_count += failed_count;
    }
    if (unlisted_count > 0)
        add_note(notes, STYLE_PLAIN, "Further failed runs, which results.csv lists: %zu.",
                 unlisted_count);
}

/* Notes on the runs that neither succeeded nor failed. */
static void add_unmeasured_notes(Notes *notes, const ResultSet *results) {
    size_t skipped_count = 0, out_of_memory_count = 0, caught_count = 0;
    const Row *first_skipped = NULL;
    FOR_EACH_RUN(results, run) {
        RunStatus status = result_set_get_status(results, run);
        if (status == RUN_SKIPPED && skipped_count++ == 0)
            first_skipped = run;
        if (status == RUN_OUT_OF_MEMORY && result_set_is_outcome(results, run)) {
            out_of_memory_count++;
            caught_count += row_is_ok(run);
        }
    }
    if (first_skipped) {
        const char *reason = row_get_text(first_skipped, "error");
        add_note(notes, STYLE_BAD,
                 "Runs skipped after a timeout: %zu. They were not started, and did not fail. The "
                 "first is of %s on %s%s%s.",
                 skipped_count, row_get_arm(first_skipped), row_get_text(first_skipped, "workload"),
                 reason ? ": " : "", reason ?: "");
    }
    if (out_of_memory_count > 0)
        add_note(
            notes, STYLE_PLAIN,
            "Runs that did not fit their heap: %zu. A configuration with such a run has no ratio.",
            out_of_memory_count);
    if (caught_count > 0)
        add_note(notes, STYLE_PLAIN,
                 "Of those, %zu caught the out-of-memory error and continued. Set "
                 "'expect-out-of-memory' to count such runs as measurements.",
                 caught_count);
}

/* A hash of an arm's results on a workload, or 0 if no run has an instruction count. Only that
 * count distinguishes arms that collect identically but have different barriers. */
static uint64_t hash_behaviour(const ResultSet *results, size_t workload, size_t arm) {
    static const char *const fields[] = {"instructions", "collections_minor", "collections_full",
                                         "moved_bytes", "peak_bytes"};
    uint64_t hash = 0;
    for (size_t heap = 0; heap < plan_get_heap_count(&results->plan); heap++) {
        const Row **runs = result_set_get_runs(results, (GridIndex){workload, {heap, arm}});
        for (size_t seed = 0; seed < results->plan.seed_count; seed++) {
            double values[COUNT_OF(fields)];
            for (size_t i = 0; i < COUNT_OF(fields); i++)
                values[i] = result_set_get_value(results, runs[seed], fields[i]);
            if (!isnan(values[0]))
                hash = XXH3_64bits_withSeed(values, sizeof values, hash);
        }
    }
    return hash;
}

static size_t count_matches(const uint64_t *hashes, const uint64_t *other_hashes, size_t count) {
    size_t match_count = 0;
    for (size_t i = 0; i < count; i++)
        match_count += hashes[i] && hashes[i] == other_hashes[i];
    return match_count;
}

/* Pairs each arm with the earlier arm that it matches on the most workloads. */
static void add_identical_arm_notes(Notes *notes, const ResultSet *results) {
    const ExperimentPlan *plan = &results->plan;
    size_t count = plan->workload_count;
    g_autofree uint64_t *hashes = g_malloc_n(plan->arm_count, count * sizeof *hashes);
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        uint64_t *arm_hashes = hashes + arm * count;
        for (size_t w = 0; w < count; w++)
            arm_hashes[w] = hash_behaviour(results, w, arm);
        size_t nearest_arm = 0, max_match_count = 0;
        for (size_t other = 0; other < arm && max_match_count < count; other++) {
            size_t match_count = count_matches(arm_hashes, hashes + other * count, count);
            nearest_arm = match_count > max_match_count ? other : nearest_arm;
            max_match_count = size_max(max_match_count, match_count);
        }
        g_autoptr(GString) workloads = g_string_new(NULL);
        for (size_t w = 0; max_match_count > 0 && w < count; w++)
            if (count_matches(arm_hashes + w, hashes + nearest_arm * count + w, 1))
                append_list_item(workloads, ", ", "%s", plan->workloads[w]);
        if (max_match_count == count)
            add_note(notes, STYLE_WARNING,
                     "%s and %s behaved identically in every run: the difference between their "
                     "configurations had no effect.",
                     plan->arms[nearest_arm].name, plan->arms[arm].name);
        else if (max_match_count > 0)
            add_note(notes, STYLE_PLAIN, "%s and %s behaved identically in every run of %s.",
                     plan->arms[nearest_arm].name, plan->arms[arm].name, workloads->str);
    }
}

static void add_interval_notes(Notes *notes, const ComparisonSet *set) {
    const ExperimentPlan *plan = &set->results->plan;
    /* The minimum seed counts of a zero-width interval, and of a peak whose verdict is open. */
    size_t zero_width_seeds = SIZE_MAX, open_peak_seeds = SIZE_MAX;
    FOR_EACH_GRID_INDEX(plan, index) {
        const Comparison *comparison = section_find_comparison(set, index);
        for (size_t i = 0; comparison && i < set->deciding_metric_count; i++) {
            const MetricComparison *result = &comparison->metrics[set->deciding_metrics[i]];
            if (result->kind != EFFECT_RATIO)
                continue;
            if (result->effect.interval.low == result->effect.interval.high)
                zero_width_seeds = size_min(zero_width_seeds, comparison->pairing.seed_count);
            if (metric_is_peak(plan->metrics[set->deciding_metrics[i]]) && result->reason)
                open_peak_seeds = size_min(open_peak_seeds, comparison->pairing.seed_count);
        }
    }
    if (zero_width_seeds != SIZE_MAX)
        add_note(
            notes, STYLE_PLAIN,
            "An interval of zero width means that every seed gave the same ratio. After %zu such "
            "seeds, at most %.0f%% of all seeds would give another, with 95%% confidence.",
            zero_width_seeds, 100 * (1 - pow(0.05, 1 / (double)zero_width_seeds)));
    if (open_peak_seeds < VERDICT_PEAK_SEEDS)
        add_note(
            notes, STYLE_PLAIN,
            "With %zu seeds, there is a %.0f%% chance of missing a peak that 1 run in 20 reaches. "
            "Below %d seeds, the interval that decides a peak's verdict is therefore widened by "
            "up to 2%% on each side, unless the arms' peaks match on every seed.",
            open_peak_seeds, 100 * pow(0.95, (double)open_peak_seeds), VERDICT_PEAK_SEEDS);
}

void section_add_notes(Document *document, const ComparisonSet *set) {
    Notes notes = {.document = document};
    add_coverage_notes(&notes, set->results);
    add_plan_notes(&notes, &set->results->plan);
    add_profile_note(&notes, set->results);
    add_host_note(&notes, set->results);
    add_failure_notes(&notes, set->results);
    add_unmeasured_notes(&notes, set->results);
    add_identical_arm_notes(&notes, set->results);
    add_interval_notes(&notes, set);
}
