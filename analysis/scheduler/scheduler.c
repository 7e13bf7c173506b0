/* Enumerates an experiment's runs, reuses the stored rows, and orders the remaining runs. */
#include "analysis/scheduler/scheduler.h"

#include "analysis/comparison/sequential.h"
#include "analysis/scheduler/calibration.h"
#include "analysis/scheduler/changes.h"
#include "analysis/scheduler/minheap.h"

typedef struct {
    ExperimentPlan plan; /* with the seed counts that a sequential design has reached */
    Shard shard;
    GArray *runs; /* by run number (run_index.h), including the stages not reached */
} Schedule;

static void clear_schedule(Schedule *schedule) {
    plan_clear(&schedule->plan);
    g_array_unref(schedule->runs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, clear_schedule)

static Run *get_run(const Schedule *schedule, size_t number) {
    return &g_array_index(schedule->runs, Run, number);
}

/* Whether the plan currently asks for the run, and it belongs to this shard. */
static bool is_scheduled(const Schedule *schedule, size_t number) {
    size_t seed_count = schedule->plan.seed_count;
    size_t group = get_run(schedule, number)->workload * seed_count + number % seed_count;
    return group % schedule->shard.count == schedule->shard.number - 1 &&
           plan_has_run(&schedule->plan, number);
}

/* The finished runs' rows. Those of stages that a sequential design has not reached are included
 * for as long as it may reach them. */
static GPtrArray *collect_rows(const Schedule *schedule) {
    bool is_complete = true;
    for (size_t i = 0; i < schedule->runs->len; i++)
        is_complete &= get_run(schedule, i)->row || !plan_has_run(&schedule->plan, i);
    GPtrArray *rows = row_array_create();
    for (size_t i = 0; i < schedule->runs->len; i++)
        if (get_run(schedule, i)->row && (!is_complete || plan_has_run(&schedule->plan, i)))
            g_ptr_array_add(rows, row_ref(get_run(schedule, i)->row));
    return rows;
}

/* Sets the seed counts that a sequential design requires, given the finished runs. */
static void replay_design(Schedule *schedule) {
    if (schedule->shard.count > 1)
        return;
    g_clear_pointer(&schedule->plan.series_seed_counts, g_free);
    g_autoptr(GPtrArray) rows = collect_rows(schedule);
    sequential_replay(&schedule->plan, rows);
}

static Schedule create_schedule(const Executor *executor, Shard shard) {
    const Experiment *experiment = executor->experiment;
    const ExperimentPlan *plan = &experiment->plan;
    Schedule schedule = {plan_copy(plan), shard, run_array_create(plan_get_run_limit(plan))};
    for (size_t i = 0; i < schedule.runs->len; i++) {
        GridIndex index = plan_get_grid_index(plan, i / plan->seed_count);
        double factor = plan->heap_factor_count ? plan->heap_factors[index.configuration.heap] : 0;
        double budget = factor * (double)experiment->workloads[index.workload].minheap;
        Run *run = get_run(&schedule, i);
        *run = run_make(experiment, index.workload, index.configuration.arm, i % plan->seed_count,
                        size_round_up((size_t)(budget + 0.5), KIB));
        run->heap_factor = factor;
    }
    executor_load_cached_runs(executor, schedule.runs);
    replay_design(&schedule);
    return schedule;
}

/* The farthest-first traversal of [0, count), so that a partial sweep is a coarser sweep. */
static size_t *compute_farthest_first_order(size_t count) {
    size_t *order = g_new0(size_t, count);
    g_autofree size_t *distances = memset(g_new(size_t, count), 0xff, count * sizeof(size_t));
    for (size_t step = 0; step < count; step++) {
        size_t next = 0;
        for (size_t i = 0; i < count; i++)
            next = distances[i] > distances[next] ? i : next;
        order[step] = next;
        for (size_t i = 0; i < count; i++)
            distances[i] = size_min(distances[i], i > next ? i - next : next - i);
    }
    return order;
}

/* Seed by seed, so that an unfinished experiment is a smaller one. The arms of a seed run
 * consecutively and in rotating order, so that drift in the machine's speed affects them alike. */
static GPtrArray *queue_pending_runs(const Schedule *schedule) {
    const ExperimentPlan *plan = &schedule->plan;
    g_autofree size_t *heaps = compute_farthest_first_order(plan_get_heap_count(plan));
    GPtrArray *queue = g_ptr_array_new();
    for (size_t step = 0; step < plan_get_heap_count(plan); step++)
        for (size_t seed = 0; seed < plan->seed_count; seed++)
            for (size_t workload = 0; workload < plan->workload_count; workload++)
                for (size_t i = 0; i < plan->arm_count; i++) {
                    GridIndex index = {workload, {heaps[step], (seed + i) % plan->arm_count}};
                    size_t number = plan_get_series_number(plan, index) * plan->seed_count + seed;
                    if (is_scheduled(schedule, number) && !get_run(schedule, number)->row)
                        g_ptr_array_add(queue, get_run(schedule, number));
                }
    return queue;
}

/* This process executed `executed_count` runs, and the other finished ones are reused. */
static RunCounts count_runs(const Schedule *schedule, size_t executed_count) {
    RunCounts counts = {};
    size_t finished_count = 0;
    for (size_t i = 0; i < schedule->runs->len; i++) {
        const Run *run = get_run(schedule, i);
        if (!is_scheduled(schedule, i))
            continue;
        counts.total++;
        finished_count += run->row != NULL;
        counts.failed += run->row && run_has_failed(run);
    }
    counts.reused = finished_count - size_min(executed_count, finished_count);
    bool may_grow = schedule->plan.series_seed_counts && finished_count < counts.total;
    counts.max_total = may_grow ? schedule->runs->len : counts.total;
    return counts;
}

/* Leaves the finished runs in `results`, in order. Returns the rows that moved to `superseded`. */
static GPtrArray *store_rows(const Schedule *schedule, Journal *results, Journal *superseded) {
    g_autoptr(GPtrArray) rows = collect_rows(schedule);
    return journal_replace(results, rows, superseded);
}

static Schedule prepare_schedule(const Executor *executor, Shard shard) {
    calibrate_workloads(executor, calibration_has_budget(executor->experiment), false);
    if (executor->experiment->plan.heap_factor_count > 0)
        minheap_set_missing(executor);
    return create_schedule(executor, shard);
}

RunCounts scheduler_run_experiment(Experiment *experiment, const char *directory, Shard shard,
                                   ResultCache *cache, const char *progress_label) {
    g_autoptr(Journal) superseded = journal_open(directory, SUPERSEDED_FILE, cache);
    g_autoptr(Journal) results = journal_open(directory, RESULTS_FILE, cache);
    g_auto(Executor) executor = executor_make(experiment, cache, directory);
    g_auto(Schedule) schedule = prepare_schedule(&executor, shard);
    remove_stale_reports(directory);
    g_autoptr(GPtrArray) superseded_rows = store_rows(&schedule, results, superseded);
    print_superseded_causes(directory, superseded_rows, schedule.runs);

    size_t executed_count = 0;
    for (;; progress_label = "adding seeds") {
        plan_save(&schedule.plan, directory);
        g_autoptr(GPtrArray) queue = queue_pending_runs(&schedule);
        if (queue->len == 0)
            break;
        executor_run_queue(&executor, queue, results, progress_label);
        executed_count += queue->len;
        replay_design(&schedule);
    }
    if (executed_count > 0)
        g_ptr_array_unref(store_rows(&schedule, results, superseded));
    return count_runs(&schedule, executed_count);
}

ProbeSession probe_session_open(const char *directory) {
    ResultCache *cache = result_cache_create();
    return (ProbeSession){cache, journal_open(directory, PROBES_FILE, cache)};
}

void probe_session_close(ProbeSession *session) {
    journal_close(session->probes);
    g_hash_table_unref(session->cache);
}

GPtrArray *probe_session_run(ProbeSession *session, Experiment *experiment,
                             const char *progress_label) {
    g_auto(Executor) executor = executor_make(experiment, session->cache, NULL);
    executor.probes = session->probes;
    g_auto(Schedule) schedule = prepare_schedule(&executor, WHOLE_EXPERIMENT);
    g_autoptr(GPtrArray) queue = queue_pending_runs(&schedule);
    executor_run_queue(&executor, queue, executor.probes, progress_label);
    executor.probes = NULL;
    return collect_rows(&schedule);
}

RunCounts scheduler_count_runs(Experiment *experiment, const char *directory, Shard shard) {
    g_autoptr(ResultCache) cache = result_cache_create();
    if (directory) {
        journal_close(journal_open(directory, SUPERSEDED_FILE, cache));
        journal_close(journal_open(directory, RESULTS_FILE, cache));
    }
    g_auto(Executor) executor = executor_make(experiment, cache, directory);
    calibrate_workloads(&executor, calibration_has_budget(experiment), true);
    g_auto(Schedule) schedule = create_schedule(&executor, shard);
    return count_runs(&schedule, 0);
}
