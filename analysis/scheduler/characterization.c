/* Each workload gets an inspection, a coarse minheap search that starts at its live size, and a run
 * in each of two heaps. */
#include "analysis/scheduler/characterization.h"

#include "analysis/request/inspection.h"
#include "analysis/scheduler/minheap.h"
#include "analysis/support/json_values.h"
#include <math.h>

static void clear_characteristics(void *pointer) {
    g_free(((WorkloadCharacteristics *)pointer)->error);
}

/* Unless the run succeeded, sets the workload's error and returns false. */
static bool check_run(const Run *run, WorkloadCharacteristics *workload) {
    if (run_get_status(run) == RUN_OK)
        return true;
    if (!workload->error)
        workload->error = g_strdup_printf("%s: %s", run_status_names[run_get_status(run)],
                                          row_get_text(run->row, "error") ?: "it caught the error");
    return false;
}

/* `points` is an array of pairs. Returns the largest second item among those whose first item is
 * `x`, or among all if `x` is 0; NAN if there is none. */
static double find_max_y(const json_t *points, json_int_t x) {
    double max = NAN;
    size_t index;
    const json_t *point;
    json_array_foreach(points, index, point) {
        if (x == 0 || json_integer_value(json_array_get(point, 0)) == x)
            max = fmax(max, json_number_value(json_array_get(point, 1)));
    }
    return max;
}

static void read_inspection(WorkloadCharacteristics *workload, const Row *row) {
    const json_t *findings = row_get_undeclared_fields(row);
    const json_t *survival = json_object_get(findings, "survival");
    const json_t *mutator = json_object_get(survival, "mutator");
    workload->instructions = row_get_integer(row, "instructions");
    workload->collection_count =
        row_get_integer(row, "collections_minor") + row_get_integer(row, "collections_full");
    workload->is_partial = !json_is_true(json_object_get(survival, "complete"));
    double thousands = row_get_number(row, "instructions_mutator") / 1000;
    double covered_fraction = workload->is_partial ? (double)get_json_integer(mutator, "fuel") /
                                                         row_get_number(row, "fuel")
                                                   : 1;

    double *values = workload->values;
    values[CHARACTERISTIC_ALLOCATION] = row_get_number(row, "allocated_bytes") / thousands;
    values[CHARACTERISTIC_LIVE_SIZE] = find_max_y(json_object_get(findings, "true_live"), 0) / MIB;
    values[CHARACTERISTIC_SURVIVAL] =
        100 * find_max_y(json_object_get(survival, "curve"), NOMINAL_NURSERY_SIZE);
    values[CHARACTERISTIC_MEDIAN_CELL] = (double)get_json_integer(mutator, "median_cell_bytes");
    values[CHARACTERISTIC_MEAN_CELL] = (double)get_json_integer(mutator, "cell_bytes") /
                                       (double)get_json_integer(mutator, "cells");
    values[CHARACTERISTIC_STORES] =
        (double)get_json_integer(mutator, "stores") / (covered_fraction * thousands);
    values[CHARACTERISTIC_OLD_TO_YOUNG] =
        (double)get_json_integer(mutator, "old_to_young_stores") / (covered_fraction * thousands);
    values[CHARACTERISTIC_COLLECTOR] =
        100 * row_get_number(row, "instructions_gc") / row_get_number(row, "instructions");
}

static void inspect_workloads(const Executor *executor, WorkloadCharacteristics *workloads) {
    g_autoptr(GArray) runs = run_array_create(executor->experiment->plan.workload_count);
    for (size_t i = 0; i < runs->len; i++) {
        g_array_index(runs, Run, i) = run_make(executor->experiment, i, 0, 0, 0);
        g_array_index(runs, Run, i).is_inspection = true;
    }
    executor_run_probes(executor, runs, "inspecting");
    for (size_t i = 0; i < runs->len; i++)
        if (check_run(&g_array_index(runs, Run, i), &workloads[i]))
            read_inspection(&workloads[i], g_array_index(runs, Run, i).row);
}

static void measure_heap_sizes(const Executor *executor, WorkloadCharacteristics *workloads) {
    size_t count = executor->experiment->plan.workload_count;
    g_autofree uint64_t *sizes = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = workloads[i].error
                       ? 0
                       : (uint64_t)(workloads[i].values[CHARACTERISTIC_LIVE_SIZE] * MIB);
    minheap_estimate(executor, sizes);
    g_autoptr(GArray) runs = run_array_create(0);
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] == 0) {
            workloads[i].error =
                workloads[i].error ?: g_strdup("it failed under every heap budget");
            continue;
        }
        workloads[i].values[CHARACTERISTIC_MINHEAP] = (double)sizes[i] / MIB;
        const double factors[] = {TIGHT_HEAP_FACTOR, GENEROUS_HEAP_FACTOR};
        for (size_t j = 0; j < COUNT_OF(factors); j++) {
            uint64_t budget =
                size_min((uint64_t)(factors[j] * (double)sizes[i]), REQUEST_MAX_BUDGET);
            Run run = run_make(executor->experiment, i, 0, 0, budget);
            g_array_append_val(runs, run);
        }
    }
    executor_run_probes(executor, runs, "heap sizes");
    for (size_t i = 0; i < runs->len; i += 2) {
        const Run *tight = &g_array_index(runs, Run, i), *generous = tight + 1;
        WorkloadCharacteristics *workload = &workloads[tight->workload];
        if (check_run(tight, workload) && check_run(generous, workload))
            workload->values[CHARACTERISTIC_SENSITIVITY] =
                100 * (row_get_number(tight->row, "instructions") /
                           row_get_number(generous->row, "instructions") -
                       1);
    }
}

GArray *characterization_measure(Experiment *experiment, const char *directory) {
    GArray *workloads = g_array_new(false, false, sizeof(WorkloadCharacteristics));
    g_array_set_clear_func(workloads, clear_characteristics);
    for (size_t i = 0; i < experiment->plan.workload_count; i++) {
        WorkloadCharacteristics workload = {.name = experiment->plan.workloads[i]};
        for (Characteristic j = 0; j < CHARACTERISTIC_COUNT; j++)
            workload.values[j] = NAN;
        g_array_append_val(workloads, workload);
    }
    g_autoptr(ResultCache) cache = result_cache_create();
    g_auto(Executor) executor = executor_make(experiment, cache, directory);
    inspect_workloads(&executor, (WorkloadCharacteristics *)workloads->data);
    measure_heap_sizes(&executor, (WorkloadCharacteristics *)workloads->data);
    return workloads;
}
