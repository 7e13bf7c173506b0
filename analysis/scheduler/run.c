/* Describes runs as rows. */
#include "analysis/scheduler/run.h"

#include <xxhash.h>

Run run_make(const Experiment *experiment, size_t workload, size_t arm, size_t seed_index,
             uint64_t budget) {
    return (Run){
        .request = experiment_make_request(experiment, workload, arm, seed_index, budget),
        .workload = workload,
        .arm = arm,
        .workload_name = experiment->plan.workloads[workload],
        .arm_name = experiment->plan.arms[arm].name,
        .is_timed = experiment->is_timed,
        .expects_out_of_memory = experiment->plan.expects_out_of_memory,
        .allows_out_of_memory = budget > 0,
    };
}

static void clear_run(void *pointer) {
    Run *run = pointer;
    row_unref(run->row);
    row_unref(run->counted_row);
}

GArray *run_array_create(size_t count) {
    GArray *runs = g_array_new(false, true, sizeof(Run));
    g_array_set_clear_func(runs, clear_run);
    return g_array_set_size(runs, (unsigned)count);
}

/* Files are identified by their hashes, and a profile by its settings. compute_run_id() adds `gc`
 * without a plugin's path. */
bool is_identity_field(const RowField *field, UNUSED const Row *row) {
    return field->role == FIELD_REQUEST &&
           !g_strv_contains((const char *[]){"workload", "prelude", "profile", "gc", NULL},
                            field->name);
}

static FixedString compute_run_id(const Run *run, const Row *row) {
    const Arm *arm = run->request.arm;
    json_auto_t *object = row_to_json(row);
    json_auto_t *identity =
        json_pack("[s]", arm->text + (arm->plugin_hash.text[0] ? strlen(arm->name) : 0));
    for (const RowField *field = row_fields; field->name; field++)
        if (is_identity_field(field, row))
            json_array_append(identity, json_object_get(object, field->name));
    if (run->is_inspection)
        json_array_append_new(identity, json_true());
    g_autofree char *json = json_dumps(identity, JSON_COMPACT | JSON_REAL_PRECISION(9));
    g_autofree char *line = g_strconcat(json, "\n", NULL);
    return format_hash(XXH3_64bits(line, strlen(line)));
}

Row *run_describe(const Run *run, RunStatus status) {
    Row *row = request_create_row(&run->request, status);
    row_set_text(row, "run_id", compute_run_id(run, row).text);
    row_set_text(row, "workload", run->workload_name);
    row_set_text(row, "arm", run->arm_name);
    row_set(row, "heap_factor",
            (FieldValue){run->heap_factor ? CONTENT_REAL : CONTENT_NULL, .real = run->heap_factor});
    return row;
}

void run_set_row(Run *run, Row *row, const Row *description) {
    static const char *const name_fields[] = {"workload", "arm",    "heap_factor", "prelude",
                                              "gc",       "run_id", "replay",      "profile"};
    bool has_same_names = true;
    for (size_t i = 0; i < COUNT_OF(name_fields); i++)
        has_same_names &= row_field_equals(row, description, name_fields[i]);
    run->row = has_same_names ? row_ref(row) : row_copy(row);
    for (size_t i = 0; !has_same_names && i < COUNT_OF(name_fields); i++)
        row_set(run->row, name_fields[i], row_get(description, name_fields[i]));
}

RunStatus run_get_status(const Run *run) {
    return row_get_effective_status(run->row, run->expects_out_of_memory);
}

bool run_has_failed(const Run *run) {
    RunStatus status = run_get_status(run);
    return status != RUN_OK && !(status == RUN_OUT_OF_MEMORY && run->allows_out_of_memory);
}
