/* The row that describes a request, and merging the rows of its two processes. */
#include "analysis/request/request.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static void describe_workloads(Row *row, const RunRequest *request) {
    const Workload *prelude = request->prelude;
    uint64_t hash = prelude ? XXH3_64bits_withSeed(prelude->hash.text, HASH_DIGITS, 1) : 0;
    AUTO_STRING_LIST texts = {};
    for (size_t i = 0; i < request->workload_count; i++) {
        string_list_append(&texts, request->workloads[i].text);
        hash = XXH3_64bits_withSeed(request->workloads[i].hash.text, HASH_DIGITS, hash);
    }
    AUTO_FREE char *quoted = format_shell_command(texts.items, texts.count);
    row_set_text(row, "workload", texts.count == 1 ? texts.items[0] : quoted);
    row_set_text(row, "workload_hash", format_hash(hash).text);
    row_set_text(row, "prelude", prelude ? prelude->text : NULL);
}

static void set_unless_zero(Row *row, const char *name, uint64_t value) {
    if (value)
        row_set_integer(row, name, value);
}

static void describe_perturbation(Row *row, Perturbation perturbation, uint64_t seed) {
    PerturbationSizes sizes = perturbation_get_sizes(perturbation, seed);
    PerturbationSizes ranges = perturbation_get_ranges(perturbation);
    row_set_integer(row, "seed", seed);
    row_set_text(row, "perturbation", perturbation_names[perturbation.kind]);
    row_set_integer(row, "ballast_bytes", sizes.ballast);
    row_set_integer(row, "garbage_bytes", sizes.garbage);
    set_unless_zero(row, "ballast_range_bytes", ranges.ballast);
    set_unless_zero(row, "garbage_range_bytes", ranges.garbage);
    if (perturbation.kind == PERTURB_SCALED)
        row_set_number(row, "garbage_rate", perturbation_get_garbage_rate(perturbation, seed));
}

Row *request_create_row(const RunRequest *request, RunStatus status) {
    Row *row = row_create();
    describe_workloads(row, request);
    row_set_text(row, "gc", request->arm->text);
    if (request->arm->plugin_hash.text[0])
        row_set_text(row, "plugin_hash", request->arm->plugin_hash.text);
    if (request->profile) {
        AUTO_FREE char *settings = profile_format_settings(request->profile);
        row_set_text(row, "profile", request->profile->name);
        row_set_text(row, "profile_settings", settings);
    }
    describe_perturbation(row, request->perturbation, request->seed);
    set_unless_zero(row, "cap_bytes", request->cap);
    set_unless_zero(row, "heap_bytes", request->heap);
    set_unless_zero(row, "stress", request->stress);
    set_unless_zero(row, "slice", request->slice);
    row_set_integer(row, "padding_bytes", request->padding);
    row_set_flag(row, "plain_seal", request->plain_seal);
    row_set_flag(row, "restore", request->restore);
    row_set_flag(row, "verify", request->verify);
    row_set_text(row, "counter", counter_names[request->counter]);
    measurement_describe(request->measurement, row);
    row_set_text(row, "status", run_status_names[status]);
    row_set_text(row, "build", build_identity);
    row_set_text(row, "compiler", build_compiler);
    row_set_text(row, "flags", build_flags);
    char host[HOST_NAME_MAX + 1];
    row_set_text(row, "host", gethostname(host, sizeof host) == 0 ? host : NULL);
    AUTO_FREE char *replay = request_format_replay(request);
    row_set_text(row, "replay", replay);
    return row;
}

Row *request_create_failure_row(const RunRequest *request, RunStatus status, const char *error) {
    Row *row = request_create_row(request, status);
    row_set_text(row, "error", error);
    return row;
}

/* Selects what both processes measure, and the hashes that show that they ran the same code. */
static bool is_measured_twice(const RowField *field, const Row *timing_row) {
    return (field->role == FIELD_EXACT && !row_is_null(timing_row, field->name)) ||
           strcmp(field->name, "build") == 0 || strcmp(field->name, "workload_hash") == 0;
}

static bool is_result_field(const RowField *field) {
    return field->role != FIELD_REQUEST && field->role != FIELD_SCHEDULED;
}

static void mark_diverged(Row *row, const char *field_name) {
    for (const RowField *field = row_fields; field->name; field++)
        if (is_result_field(field) && strcmp(field->name, "replay") != 0)
            row_set(row, field->name, (FieldValue){.kind = CONTENT_NULL});
    row_set_text(row, "status", run_status_names[RUN_DIVERGED]);
    AUTO_FREE char *error = xasprintf("the counted and the plain copy differ in %s", field_name);
    row_set_text(row, "error", error);
}

void row_merge_timing(Row *row, const Row *timing_row) {
    if (!row_is_ok(row))
        return;
    bool has_failed = !row_is_ok(timing_row);
    const RowField *difference = row_find_difference(timing_row, row, is_measured_twice);
    if (difference || has_failed)
        row_remove_undeclared_fields(row);
    if (difference && !has_failed) {
        mark_diverged(row, difference->name);
        return;
    }
    for (const RowField *field = row_fields; field->name; field++)
        if (has_failed ? is_result_field(field) : field->role == FIELD_NOISY)
            row_set(row, field->name, row_get(timing_row, field->name));
}
