/* Validates a request, and derives other requests from it. */
#include "analysis/request/request.h"

#include "analysis/support/error.h"

bool request_check(const RunRequest *request, char **error) {
    const Spec *spec = &request->arm->spec;
    const Option *ignored =
        request->heap && spec->strategy ? spec_find_budget_conflict(spec) : NULL;
    if (ignored)
        return set_error(error, "option '%s' would be ignored: --heap replaces the sizing rule",
                         ignored->name);
    if (request->scratch_reserve && request->scratch_reserve >= request->heap)
        return set_error(error, "--scratch-reserve must be less than --heap");
    if (request->restore && !request->slice)
        return set_error(error, "--restore needs --slice, which sets when to restore");
    if (request->plain_seal && !request->prelude)
        return set_error(error, "--plain-seal would be ignored: it needs --prelude");
    if (request->padding % CELL_ALIGNMENT)
        return set_error(error, "--padding must be a multiple of %d", CELL_ALIGNMENT);
    Perturbation perturbation = request->perturbation;
    if (perturbation.kind != PERTURB_SCALED &&
        (perturbation.ranges.ballast || perturbation.ranges.garbage))
        return set_error(error, "--ballast-range and --garbage-range need --perturb scaled");
    if (perturbation.kind == PERTURB_PAD && request->seed > PERTURB_PAD_MAX_SEED)
        return set_error(error,
                         "seed k keeps k x %d bytes under --perturb pad, so it is at most %d",
                         PERTURB_PAD_STEP, PERTURB_PAD_MAX_SEED);
    return measurement_check(request->measurement, request->counter, error);
}

RunRequest request_make_calibration(const RunRequest *request) {
    static Arm arm;
    if (!arm.text)
        arm = arm_resolve_or_exit(CALIBRATION_SPEC);
    /* The cap stops a program that allocates until it fails, and is too high to change the
     * schedule of one that fits in the request's own limit. */
    uint64_t cap = size_min(4 * size_max(request->cap, request->heap), HEAP_MAX_CAP);
    return (RunRequest){.workloads = request->workloads,
                        .workload_count = request->workload_count,
                        .prelude = request->prelude,
                        .arm = &arm,
                        .profile = request->profile,
                        .counter = COUNTER_NONE,
                        .cap = cap,
                        .padding = request->padding,
                        .time_limit = request->time_limit};
}

bool request_increase_scratch_reserve(RunRequest *request, const Row *row) {
    uint64_t required_bytes = row_get_integer(row, "withheld_bytes");
    if (row_is_ok(row) || required_bytes <= request->scratch_reserve)
        return false;
    request->scratch_reserve = required_bytes;
    return true;
}
