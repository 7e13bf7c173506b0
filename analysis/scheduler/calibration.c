/* One calibration run for each workload, with the baseline's prelude and padding. */
#include "analysis/scheduler/calibration.h"

bool calibration_has_budget(const Experiment *experiment) {
    bool has_budget = true;
    for (size_t workload = 0; workload < experiment->plan.workload_count; workload++)
        for (size_t arm = 0; arm < experiment->plan.arm_count; arm++)
            has_budget &= experiment_make_request(experiment, workload, arm, 0, 0).heap > 0;
    return has_budget || experiment->plan.heap_factor_count > 0;
}

void calibrate_workloads(const Executor *executor, bool has_budget, bool is_dry_run) {
    Experiment *experiment = executor->experiment;
    if (experiment->perturbation != PERTURB_SCALED)
        return;
    g_autoptr(GArray) runs = run_array_create(experiment->plan.workload_count);
    for (size_t i = 0; i < runs->len; i++) {
        RunRequest baseline = experiment_make_request(experiment, i, 0, 0, 0);
        g_array_index(runs, Run, i) = (Run){.request = request_make_calibration(&baseline),
                                            .workload = i,
                                            .workload_name = experiment->plan.workloads[i],
                                            .arm_name = "calibration",
                                            .is_calibration = true};
    }
    if (is_dry_run)
        executor_load_cached_runs(executor, runs);
    else
        executor_run_probes(executor, runs, "calibrating");
    AUTO_ROW *empty_row = row_create();
    for (size_t i = 0; i < runs->len; i++)
        experiment->workloads[i].ranges =
            perturbation_scale_ranges(g_array_index(runs, Run, i).row ?: empty_row, has_budget);
}
