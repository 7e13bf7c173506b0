/* Advances all searches in rounds, so that each round has enough runs to use every core. */
#include "analysis/scheduler/minheap.h"

#include "analysis/scheduler/calibration.h"
#include "analysis/support/error.h"

#define SUMMARY_FILE "minheap.jsonl"

enum { INITIAL_BUDGET = 256 * KIB };

static void free_minheap(void *pointer) {
    Minheap *minheap = pointer;
    g_free(minheap->search.probes);
    g_free(minheap->error);
    g_free(minheap);
}

static Minheap *create_minheap(const Experiment *experiment, size_t workload, size_t arm) {
    RunRequest request = experiment_make_request(experiment, workload, arm, 0, 0);
    request.heap = INITIAL_BUDGET;
    char *error;
    if (!request_check(&request, &error))
        exit_with_error(EXIT_USAGE, "'%s' has no minheap: %s", experiment->plan.arms[arm].name,
                        error);
    Search search = {.unit = KIB, .initial_size = INITIAL_BUDGET, .max_size = REQUEST_MAX_BUDGET};
    return g_memdup2(&(Minheap){.workload = workload, .arm = arm, .search = search},
                     sizeof(Minheap));
}

/* Records a run without a budget. */
static void record_reference_run(Minheap *minheap, const Run *run) {
    const Row *row = run->row;
    minheap->observes_collection |= row_get_flag(row, "observes_collection");
    if (run_get_status(run) == RUN_OK)
        minheap->output_hash = format_fixed_string("%s", row_get_text(row, "output_hash") ?: "");
    else if (!minheap->error && row_is_ok(row))
        minheap->error = g_strdup("it catches an out-of-memory error even without a budget; "
                                  "pass --expect-out-of-memory if that is intended");
    else if (!minheap->error)
        minheap->error = g_strdup_printf("%s: %s", row_get_text(row, "status"),
                                         row_get_text(row, "error") ?: "");
}

static bool has_expected_output(const Minheap *minheap, const Row *row) {
    return minheap->observes_collection || row_get_flag(row, "observes_collection") ||
           g_strcmp0(row_get_text(row, "output_hash"), minheap->output_hash.text) == 0;
}

/* Returns whether a run with a budget passed, and counts it in `minheap` if it did not. */
static bool check_probe_run(Minheap *minheap, const Run *run) {
    RunStatus status = run_get_status(run);
    if (status == RUN_OK && has_expected_output(minheap, run->row))
        return true;
    if (status == RUN_OK || status == RUN_EXCEPTION)
        minheap->wrong_answer_count++;
    else if (status == RUN_TIMEOUT)
        minheap->timeout_count++;
    else if (status != RUN_OUT_OF_MEMORY && status != RUN_SKIPPED)
        minheap->crash_count++;
    return false;
}

/* Records the runs of all seeds under one budget. */
static void record_probe(Minheap *minheap, const Run *runs, size_t seed_count) {
    uint64_t budget = runs->request.heap;
    bool has_passed = true;
    for (size_t seed = 0; seed < seed_count; seed++)
        if (budget == 0)
            record_reference_run(minheap, &runs[seed]);
        else
            has_passed &= check_probe_run(minheap, &runs[seed]);
    if (budget > 0)
        search_record(&minheap->search, budget, has_passed);
}

/* Executes the next sizes of every search, or the runs without a budget if `is_reference`. Returns
 * whether there were any. */
static bool run_round(const Executor *executor, const GPtrArray *minheaps, size_t seed_count,
                      bool is_reference) {
    g_autoptr(GArray) runs = run_array_create(0);
    g_autoptr(GPtrArray) owners = g_ptr_array_new(); /* the Minheap of each `seed_count` runs */
    for (size_t i = 0; i < minheaps->len; i++) {
        Minheap *minheap = minheaps->pdata[i];
        uint64_t budgets[SEARCH_MAX_PROPOSALS] = {};
        size_t count = is_reference     ? 1
                       : minheap->error ? 0
                                        : search_propose(&minheap->search, budgets);
        for (size_t j = 0; j < count; j++) {
            g_ptr_array_add(owners, minheap);
            for (size_t seed = 0; seed < seed_count; seed++) {
                Run run = run_make(executor->experiment, minheap->workload, minheap->arm, seed,
                                   budgets[j]);
                run.request.heap = budgets[j]; /* even if the arm sets `heap` */
                run.request.counter = COUNTER_NONE;
                run.request.measurement = (Measurement){};
                g_array_append_val(runs, run);
            }
        }
    }
    executor_run_probes(executor, runs, "minheap");
    for (size_t i = 0; i < owners->len; i++)
        record_probe(owners->pdata[i], &g_array_index(runs, Run, i * seed_count), seed_count);
    return owners->len > 0;
}

static void run_searches(const Executor *executor, const GPtrArray *minheaps, size_t seed_count) {
    for (bool is_reference = true; run_round(executor, minheaps, seed_count, is_reference);)
        is_reference = false;
}

static json_t *convert_size_to_json(uint64_t size) {
    return size ? json_integer((json_int_t)size) : json_null();
}

static void write_summary(const Experiment *experiment, const GPtrArray *minheaps,
                          const char *directory) {
    json_auto_t *objects = json_array();
    for (size_t i = 0; i < minheaps->len; i++) {
        const Minheap *minheap = minheaps->pdata[i];
        // clang-format off
        json_t *object = json_pack("{si ss ss ss so so sI sI sI sI ss? ss}",
            "format", ROW_FORMAT,
            "workload", experiment->plan.workloads[minheap->workload],
            "arm", experiment->plan.arms[minheap->arm].name,
            "gc", experiment_get_arm(experiment, minheap->arm)->arm.text,
            "minheap_bytes", convert_size_to_json(search_get_stable_size(&minheap->search)),
            "smallest_pass_bytes", convert_size_to_json(search_get_min_size(&minheap->search)),
            "sizes_tried", (json_int_t)minheap->search.probe_count,
            "timeouts", (json_int_t)minheap->timeout_count,
            "wrong_answers", (json_int_t)minheap->wrong_answer_count,
            "crashes", (json_int_t)minheap->crash_count,
            "error", minheap->error,
            "build", build_identity);
        // clang-format on
        json_array_append_new(objects, object);
    }
    replace_json_lines(directory, SUMMARY_FILE, objects, 0);
}

GPtrArray *minheap_search_all(Experiment *experiment, const char *directory) {
    g_autoptr(ResultCache) cache = result_cache_create();
    g_auto(Executor) executor = executor_make(experiment, cache, directory);
    GPtrArray *minheaps = g_ptr_array_new_with_free_func(free_minheap);
    for (size_t workload = 0; workload < experiment->plan.workload_count; workload++)
        for (size_t arm = 0; arm < experiment->plan.arm_count; arm++)
            g_ptr_array_add(minheaps, create_minheap(experiment, workload, arm));
    calibrate_workloads(&executor, true, false);
    run_searches(&executor, minheaps, experiment->plan.seed_count);
    if (directory)
        write_summary(experiment, minheaps, directory);
    return minheaps;
}

void minheap_set_missing(const Executor *executor) {
    Experiment *experiment = executor->experiment;
    g_autoptr(GPtrArray) minheaps = g_ptr_array_new_with_free_func(free_minheap);
    for (size_t i = 0; i < experiment->plan.workload_count; i++)
        if (experiment->workloads[i].minheap == 0)
            g_ptr_array_add(minheaps, create_minheap(experiment, i, 0));
    /* The seed count is not the plan's, so that adding seeds does not change the budgets. */
    run_searches(executor, minheaps, MINHEAP_DEFAULT_SEEDS);
    for (size_t i = 0; i < minheaps->len; i++) {
        const Minheap *minheap = minheaps->pdata[i];
        const char *name = experiment->plan.workloads[minheap->workload];
        uint64_t size = search_get_stable_size(&minheap->search);
        if (size == 0)
            exit_with_error(EXIT_FAILED, "'%s' has no minheap under '%s': %s", name,
                            experiment->plan.arms[0].name,
                            minheap->error ?: "it failed at every size");
        if (minheap->timeout_count + minheap->crash_count > 0)
            print_warning("the minheap of '%s' may be too high: %zu runs timed out and %zu crashed",
                          name, minheap->timeout_count, minheap->crash_count);
        experiment->workloads[minheap->workload].minheap = size;
    }
}

void minheap_estimate(const Executor *executor, uint64_t *sizes) {
    g_autoptr(GPtrArray) minheaps = g_ptr_array_new_with_free_func(free_minheap);
    for (size_t i = 0; i < executor->experiment->plan.workload_count; i++) {
        if (sizes[i] == 0)
            continue;
        Minheap *minheap = create_minheap(executor->experiment, i, 0);
        minheap->search.initial_size = size_round_up(sizes[i], KIB);
        minheap->search.is_coarse = true;
        g_ptr_array_add(minheaps, minheap);
    }
    run_searches(executor, minheaps, 1);
    for (size_t i = 0; i < minheaps->len; i++) {
        const Minheap *minheap = minheaps->pdata[i];
        sizes[minheap->workload] = search_get_stable_size(&minheap->search);
    }
}
