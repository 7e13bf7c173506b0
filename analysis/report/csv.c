/* Writes results.csv and comparisons.csv. */
#include "analysis/report/csv.h"

#include "analysis/render/escape.h"
#include "analysis/report/verdict_text.h"
#include <inttypes.h>

GPtrArray *csv_list_run_fields(const ResultSet *results) {
    const GPtrArray *rows = results->rows;
    GPtrArray *fields = g_ptr_array_new();
    for (const RowField *field = row_fields; field->name; field++) {
        size_t i = 0;
        while (i < rows->len && row_get(rows->pdata[i], field->name).kind == CONTENT_ABSENT)
            i++;
        if (i < rows->len)
            g_ptr_array_add(fields, (char *)field->name);
    }
    g_autoptr(GHashTable) undeclared_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rows->len; i++) {
        const char *name;
        json_t *value;
        json_object_foreach(row_get_undeclared_fields(rows->pdata[i]), name, value) {
            if (g_hash_table_add(undeclared_names, (char *)name))
                g_ptr_array_add(fields, (char *)name);
        }
    }
    return fields;
}

static void write_number(double number, FILE *file) {
    if (isfinite(number))
        fprintf(file, "%.15g", number);
}

static void write_field(const Row *row, const char *name, FILE *file) {
    FieldValue value = row_get(row, name);
    if (value.kind == CONTENT_INTEGER) {
        fprintf(file, "%" PRId64, value.integer);
    } else if (value.kind == CONTENT_REAL) {
        write_number(value.real, file);
    } else if (value.kind == CONTENT_TEXT) {
        escape_csv(file, value.text);
    } else if (value.kind == CONTENT_FLAG) {
        fputs_unlocked(value.integer ? "true" : "false", file);
    } else {
        /* json_dumps() returns NULL for anything but an array or an object. */
        g_autofree char *json =
            json_dumps(json_object_get(row_get_undeclared_fields(row), name), JSON_COMPACT);
        if (json)
            escape_csv(file, json);
    }
}

void csv_write_runs(const ResultSet *results, FILE *file) {
    g_autoptr(GPtrArray) fields = csv_list_run_fields(results);
    for (size_t i = 0; i < fields->len; i++) {
        escape_csv(file, fields->pdata[i]);
        putc_unlocked(i + 1 < fields->len ? ',' : '\n', file);
    }
    FOR_EACH_RUN(results, run) {
        for (size_t i = 0; i < fields->len; i++) {
            write_field(run, fields->pdata[i], file);
            putc_unlocked(i + 1 < fields->len ? ',' : '\n', file);
        }
    }
}

static void write_comparison(const ComparisonSet *set, size_t workload, Configuration configuration,
                             FILE *file) {
    static const char *const estimands[] = {"", "ratio", "difference"};
    const ExperimentPlan *plan = &set->results->plan;
    const Comparison *comparison = comparison_set_find(set, workload, configuration);
    g_autoptr(GString) remarks = verdict_text_join_remarks(set, comparison, true);
    for (size_t m = 0; m < plan->metric_count; m++) {
        const MetricComparison *result = &comparison->metrics[m];
        const char *texts[] = {workload == EVERY_WORKLOAD ? "geomean" : "workload",
                               workload == EVERY_WORKLOAD ? "" : plan->workloads[workload],
                               plan->arms[0].name,
                               plan->arms[configuration.arm].name,
                               plan->metrics[m],
                               estimands[result->kind]};
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            escape_csv(file, texts[i]);
            fputc(',', file);
        }
        write_number(plan->heap_factor_count ? plan->heap_factors[configuration.heap] : NAN, file);
        fprintf(file, ",%zu,%zu,", comparison->pairing.seed_count, result->workload_count);
        Interval estimate = result->effect.interval;
        Interval deciding = metric_comparison_get_deciding_interval(result);
        double values[] = {estimate.value, estimate.low, estimate.high, deciding.low,
                           deciding.high};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            write_number(result->kind == EFFECT_NONE ? NAN : values[i], file);
            fputc(',', file);
        }
        fprintf(file, "%s,%s,", verdict_names[result->verdict], verdict_names[comparison->verdict]);
        escape_csv(file, remarks->str);
        fputc('\n', file);
    }
}

void csv_write_comparisons(const ComparisonSet *set, FILE *file) {
    const ExperimentPlan *plan = &set->results->plan;
    fputs("scope,workload,baseline,arm,metric,estimand,heap_factor,pairs,workloads,estimate,low,"
          "high,corrected_low,corrected_high,metric_verdict,verdict,reason\n",
          file);
    /* The geomean has its lines even if there is only one workload. */
    for (size_t w = 0; w <= plan->workload_count; w++) {
        FOR_EACH_CONFIGURATION(plan, configuration) {
            if (configuration.arm > 0)
                write_comparison(set, plan_get_scope(plan, w), configuration, file);
        }
    }
}
