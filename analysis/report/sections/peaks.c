/* The tables on the distribution of peak memory. */
#include "analysis/report/sections/sections.h"

static void add_peak_row(Document *document, const ResultSet *results, GridIndex index,
                         const char *metric) {
    g_autoptr(GArray) sample = result_set_get_common_sample(results, index, metric);
    const double *values = (double *)sample->data;
    size_t count = sample->len;
    if (count == 0)
        return;
    double statistics[] = {values[0], get_array_quantile(sample, 0.5),
                           sample_get_mean(values, count), get_array_quantile(sample, 0.95),
                           values[count - 1]};
    section_start_row(document, &results->plan, index);
    for (size_t i = 0; i < COUNT_OF(statistics); i++)
        document_add_cells(document, format_metric(metric, statistics[i]).text);
    Mode modes[SAMPLE_MAX_MODES];
    document_add_cell(document, STYLE_PLAIN, "%zu",
                      sample_find_modes(values, count, METRIC_PEAK_QUANTUM, modes));
    bool is_partial = count < result_set_get_common_seed_count(results, index);
    document_add_cell(document, is_partial ? STYLE_BAD : STYLE_PLAIN, "%zu", count);
}

void section_add_peaks(Document *document, const ResultSet *results) {
    const char *metric = result_set_get_peak_metric(results, NULL);
    if (!metric)
        return;
    SeedCountRange range = plan_get_seed_count_range(&results->plan);
    document_add_heading(document, "Peak memory (%s)%s", metric,
                         range.min < range.max ? ", on the seeds that all arms have" : "");
    document_add_table(document, "glrrrrrrr");
    document_add_cells(document, "workload", "arm", "min", "median", "mean", "p95", "max", "modes",
                       "runs");
    FOR_EACH_GRID_INDEX(&results->plan, index) {
        add_peak_row(document, results, index, metric);
    }
}

static FixedString format_proportion(size_t count, size_t total_count) {
    Interval proportion = sample_estimate_proportion(count, total_count);
    return format_fixed_string("%.0f%% [%.0f%%, %.0f%%]", 100 * proportion.value,
                               100 * proportion.low, 100 * proportion.high);
}

void section_add_budget(Document *document, const ResultSet *results, uint64_t budget_bytes) {
    if (budget_bytes == 0)
        return;
    const char *metric = result_set_get_peak_metric(results, DEFAULT_PEAK_METRIC);
    document_add_heading(document,
                         "Runs that failed or had %s over %s, with Wilson's 95%% interval", metric,
                         format_size(budget_bytes).text);
    document_add_table(document, "glrr");
    document_add_cells(document, "workload", "arm", "runs", "fraction");
    FOR_EACH_GRID_INDEX(&results->plan, index) {
        size_t run_count = 0, over_count = 0;
        FOR_EACH_SERIES_RUN(results, index, run) {
            RunStatus status = result_set_get_status(results, run);
            if (status == RUN_SKIPPED)
                continue;
            double peak = status == RUN_OK ? row_get_number(run, metric) : INFINITY;
            run_count += !isnan(peak);
            over_count += peak > (double)budget_bytes;
        }
        section_start_row(document, &results->plan, index);
        document_add_cell(document, STYLE_PLAIN, "%zu of %zu", over_count, run_count);
        document_add_cells(document,
                           run_count ? format_proportion(over_count, run_count).text : "-");
    }
}

static void add_quantile_cell(Document *document, const char *metric, const GArray *sample,
                              double quantile) {
    Interval interval = sample_get_quantile_interval((double *)sample->data, sample->len, quantile);
    Unit unit = metric_choose_unit(metric, interval.value);
    document_add_cell(document, STYLE_PLAIN, "%s [%s, %s] %s",
                      format_number(interval.value / unit.size).text,
                      format_number(interval.low / unit.size).text,
                      format_number(interval.high / unit.size).text, unit.name);
}

static void add_modes_cell(Document *document, const char *metric, const GArray *sample) {
    const double *values = (double *)sample->data;
    Mode modes[SAMPLE_MAX_MODES];
    size_t mode_count = sample_find_modes(values, sample->len, METRIC_PEAK_QUANTUM, modes);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < mode_count; i++) {
        double median = sample_get_quantile(values + modes[i].first, modes[i].count, 0.5);
        append_list_item(list, "; ", "%s: %s", format_metric(metric, median).text,
                         format_proportion(modes[i].count, sample->len).text);
    }
    document_add_cells(document, list->str);
}

void section_add_modes(Document *document, const ResultSet *results) {
    const char *metric = result_set_get_peak_metric(results, NULL);
    if (!metric)
        return;
    document_add_heading(document, "The peaks' quantiles and modes");
    document_add_paragraph(
        document, "The bounds of a quantile's 95%% interval are the peaks of two runs. A bound is "
                  "missing if there are too few runs to determine it. Each mode is listed with its "
                  "median and its fraction of the runs.");
    document_add_table(document, "glrrl");
    document_add_cells(document, "workload", "arm", "median", "p95", "modes");
    FOR_EACH_GRID_INDEX(&results->plan, index) {
        g_autoptr(GArray) sample = result_set_get_sample(results, index, metric);
        if (sample->len == 0)
            continue;
        section_start_sample_row(document, results, index);
        add_quantile_cell(document, metric, sample, 0.5);
        add_quantile_cell(document, metric, sample, 0.95);
        add_modes_cell(document, metric, sample);
    }
}
