/* Evaluates a record's claims, and stores their verdicts. */
#include "analysis/records/verdicts.h"

#include "analysis/comparison/pairing.h"
#include "analysis/records/conclusion.h"
#include "analysis/report/report.h"
#include "analysis/report/verdict_text.h"
#include "analysis/support/files.h"

/* Whether a run on one of the workloads is no measurement because it caught an error. */
static bool has_caught_error(const ResultSet *results, const size_t *workloads, size_t count) {
    for (size_t w = 0; w < count; w++) {
        FOR_EACH_CONFIGURATION(&results->plan, configuration) {
            GridIndex index = {workloads[w], configuration};
            FOR_EACH_SERIES_RUN(results, index, run) {
                if (row_is_ok(run) && result_set_get_status(results, run) != RUN_OK)
                    return true;
            }
        }
    }
    return false;
}

static void evaluate_result(const Claim *claim, size_t index, const ResultSet *results) {
    const Formula *formula = &claim->formula;
    const size_t *workloads = &g_array_index(claim->workloads, size_t, index);
    size_t workload_count = formula->is_per_workload ? 1 : claim->workloads->len;
    ClaimResult *result = &claim->results[index];
    result->measured = formula_estimate(formula, claim->quantity, claim->experiment->experiment,
                                        results, workloads, workload_count);
    char *reason = isnan(result->measured.value)
                       ? g_strdup(has_caught_error(results, workloads, workload_count)
                                      ? "a run " CAUGHT_OUT_OF_MEMORY_MESSAGE
                                      : "a run failed, or the value is undefined")
                       : pairing_check_all_configurations(results, workloads, workload_count,
                                                          formula->needs_timing);
    bool lacks_seeds =
        claim->kind != CLAIM_MEASUREMENT && results->plan.seed_count < formula->min_seed_count;
    if (!reason && (claim->experiment->is_scaled_down || lacks_seeds))
        reason = g_strdup("too small for a verdict");
    result->inconclusive_reason = reason;
    result->verdict =
        reason ? CLAIM_INCONCLUSIVE
               : expectation_evaluate(claim->quantity, result->expectation, result->measured);
}

void verdicts_evaluate(Record *record, const RecordExperiment *entry, const char *directory) {
    g_autoptr(ResultSet) results = report_load_results(directory);
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        for (size_t j = 0; claim->experiment == entry && j < claim->result_count; j++)
            evaluate_result(claim, j, results);
    }
}

void verdict_counts_add(VerdictCounts *counts, ClaimVerdict verdict, bool is_decisive) {
    counts->all[verdict]++;
    counts->decisive[verdict] += is_decisive;
}

VerdictCounts verdicts_count(const Record *record) {
    VerdictCounts counts = {};
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        for (size_t j = 0; claim->kind != CLAIM_MEASUREMENT && j < claim->result_count; j++)
            verdict_counts_add(&counts, claim->results[j].verdict, claim->is_decisive);
    }
    return counts;
}

static ClaimVerdict find_worst_verdict(const size_t *counts, ClaimVerdict default_verdict) {
    for (ClaimVerdict verdict = CLAIM_VERDICT_LIMIT; verdict-- > 0;)
        if (counts[verdict] > 0)
            return verdict;
    return default_verdict;
}

ClaimVerdict verdict_counts_get_overall(VerdictCounts counts) {
    return find_worst_verdict(counts.decisive, find_worst_verdict(counts.all, CLAIM_INCONCLUSIVE));
}

char *verdict_counts_format(VerdictCounts counts) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (ClaimVerdict verdict = 0; verdict < CLAIM_VERDICT_LIMIT; verdict++)
        if (counts.all[verdict] > 0)
            append_list_item(text, ", ", "%zu %s", counts.all[verdict],
                             claim_verdict_names[verdict]);
    return g_strdup(text->len ? text->str : "no published value");
}

/* A number for a single value, a string for a range, and NULL if `range` is undefined. */
static json_t *create_range_value(Range range) {
    return range.low < range.high ? json_string(quantity_format_range(QUANTITY_VALUE, range).text)
                                  : json_real(range.low);
}

static json_t *create_verdict_row(const Record *record, const Conclusion *conclusion,
                                  const Claim *claim, const ClaimResult *result) {
    const Experiment *experiment = claim->experiment->experiment;
    const Replication *replication = claim->experiment->replication;
    Range published = result->expectation.published, accepted = result->expectation.accepted;
    g_autofree char *name = g_strjoin("/", claim->name, result->workload, NULL);
    /* json_real() returns NULL unless its argument is finite, and `o?` packs that as null. */
    // clang-format off
    return json_pack("{si ss ss so? so? so? so? ss ss? ss? ss ss ss sb so? so? so? so? sI ss ss"
                     " ss ss? so? ss ss? ss? ss? ss? ss?}",
        "format", ROW_FORMAT,
        "record", record->name,
        "claim", name,
        "published", create_range_value(published),
        "measured", json_real(result->measured.value),
        "low", json_real(result->measured.low),
        "high", json_real(result->measured.high),
        "verdict", claim_verdict_names[result->verdict],
        "note", result->inconclusive_reason,
        "workload", result->workload,
        "text", claim->text,
        "quantity", quantity_names[claim->quantity],
        "formula", claim->formula_text,
        "decisive", claim->is_decisive,
        "published_low", json_real(published.low),
        "published_high", json_real(published.high),
        "accepted_low", json_real(accepted.low),
        "accepted_high", json_real(accepted.high),
        "seeds", (json_int_t)(experiment ? experiment->plan.seed_count : 0),
        "title", record_get_text(record, "title"),
        "build", build_identity,
        "kind", claim_kind_names[claim->kind],
        "replication", replication ? replication->name : NULL,
        "rerun", result->has_rerun ? create_range_value(result->rerun.published) : NULL,
        "assessment", claim_assess_result(claim, result).text,
        "decision", conclusion->decision,
        "headline", conclusion->headline.text,
        "answer", conclusion->answer,
        "evidence", conclusion->evidence,
        "figures", conclusion->figures);
    // clang-format on
}

void verdicts_save(const Record *record, const char *directory) {
    json_auto_t *rows = json_array();
    g_auto(Conclusion) conclusion = conclusion_create(record);
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        for (size_t j = 0; claim->kind != CLAIM_MEASUREMENT && j < claim->result_count; j++)
            json_array_append_new(
                rows, create_verdict_row(record, &conclusion, claim, &claim->results[j]));
    }
    verdict_file_write(directory, rows);
}

json_t *verdict_file_read(const char *directory) {
    json_t *rows = json_array();
    if (!directory_contains(directory, VERDICTS_FILE))
        return rows;
    g_autofree char *path = g_build_filename(directory, VERDICTS_FILE, NULL);
    g_autofree char *contents = NULL;
    GError *error = NULL;
    if (!g_file_get_contents(path, &contents, NULL, &error))
        exit_with_error(EXIT_USAGE, "%s", error->message);
    g_auto(GStrv) lines = g_strsplit(skip_byte_order_mark(contents), "\n", 0);
    for (size_t i = 0; lines[i]; i++) {
        json_error_t json_error;
        if (*g_strstrip(lines[i]) &&
            json_array_append_new(rows, json_loads(lines[i], 0, &json_error)) != 0)
            exit_with_error(EXIT_USAGE, "%s:%zu: %s; reproduce that record again to rewrite it",
                            path, i + 1, json_error.text);
    }
    return rows;
}

void verdict_file_write(const char *directory, const json_t *rows) {
    replace_json_lines(directory, VERDICTS_FILE, rows, JSON_REAL_PRECISION(9));
}
