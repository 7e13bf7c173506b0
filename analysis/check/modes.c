/* Each mode executes runs and checks their results. Intervals are derived from the reference run's
 * length and live size, so that a long or large program costs about as much as a small one. */
#include "analysis/check/modes.h"

#include "analysis/check/job.h"
#include "vm/vm.h"
#include <inttypes.h>

enum { SMALL_HEAP = 512 * KIB, MIN_PAUSE_COUNT = 16, DEFAULT_SLICE = 97 };
enum { LARGE_HEAP = 8 * MIB, MAX_RECOVERY_FREE_BYTES = 256 * MIB };

static uint64_t get_history_slice(uint64_t fuel) {
    return fuel / GRAPH_HASH_HISTORY_LENGTH + 1;
}

/* Hashing a large graph at every slice would take longer than the rest of the check. */
static uint64_t get_hash_interval(const CheckResult *reference) {
    return reference->max_live_bytes > LARGE_HEAP ? GRAPH_HASH_HISTORY_LENGTH / 4 : 1;
}

CheckResult check_run_reference(const Arm *reference_arm, const Workload *program) {
    CheckRun run = {.arm = reference_arm, .program = program};
    CheckResult first = check_run_execute(&run);
    if (first.status != RUN_OK)
        job_fail("the program itself fails: %s", first.error);
    run.slice = get_history_slice(first.fuel);
    run.hash_interval = get_hash_interval(&first);
    return check_run_execute(&run);
}

static uint64_t get_pause_budget(const CheckTarget *target) {
    uint64_t live_bytes = size_max(target->reference->max_live_bytes, SMALL_HEAP);
    return size_max(target->effort * SMALL_HEAP / live_bytes, MIN_PAUSE_COUNT);
}

/* Odd, so that it does not synchronize with a loop of two safepoints. */
static uint64_t get_safepoint_interval(const CheckTarget *target, uint64_t count) {
    return target->reference->fuel / count | 1;
}

/* A verified run that hashes the graph where the reference did. */
static CheckRun make_default_run(const CheckTarget *target) {
    return (CheckRun){.arm = target->arm,
                      .program = target->program,
                      .slice = get_history_slice(target->reference->fuel),
                      .hash_interval = get_hash_interval(target->reference),
                      .verified_pause_count = 2 * get_pause_budget(target)};
}

/* Like make_default_run(), but forces 1 / `divisor` of the pause budget. */
static CheckRun make_stressed_run(const CheckTarget *target, uint64_t divisor) {
    CheckRun run = make_default_run(target);
    run.stress = get_safepoint_interval(
        target, size_max(get_pause_budget(target) / divisor, MIN_PAUSE_COUNT));
    return run;
}

static void expect_success(const CheckResult *result) {
    if (result->status != RUN_OK)
        job_fail("failed run: %s", result->error);
}

static void expect_same_hash(const char *name, uint64_t expected, uint64_t actual, uint64_t fuel) {
    if (actual != expected)
        job_fail("%s mismatch at fuel %" PRIu64 ": expected %s as in the reference run, got %s",
                 name, fuel, format_hash(expected).text, format_hash(actual).text);
}

/* An aborted step allocates again, and a weak table's size depends on when its entries are
 * cleared. */
static void expect_same_allocation(const CheckResult *reference, const CheckRun *run,
                                   const CheckResult *result) {
    bool may_differ = run->cap || run->budget || run->failed_allocation || run->fails_in_pauses ||
                      reference->counters.weak_entries_cleared ||
                      result->counters.weak_entries_cleared;
    if (!may_differ && result->allocated_bytes != reference->allocated_bytes)
        job_fail("allocated_bytes mismatch: expected %" PRIu64
                 " as in the reference run, got %" PRIu64
                 "; only the VM may advance a bump's cursor, and only bump_grant() may set it",
                 reference->allocated_bytes, result->allocated_bytes);
}

static void expect_reference_result(const CheckTarget *target, const CheckRun *run,
                                    const CheckResult *result) {
    const CheckResult *reference = target->reference;
    expect_success(result);
    if (reference->observes_collection)
        return;
    for (size_t i = 0; run->hash_interval && i < GRAPH_HASH_HISTORY_LENGTH; i++)
        expect_same_hash("graph_hash", reference->graph_hash_history[i],
                         result->graph_hash_history[i], (i + 1) * run->slice);
    expect_same_hash("output_hash", reference->output_hash, result->output_hash, result->fuel);
    if (result->fuel != reference->fuel)
        job_fail("fuel mismatch: expected %" PRIu64 " as in the reference run, got %" PRIu64,
                 reference->fuel, result->fuel);
    expect_same_hash("graph_hash", reference->graph_hash, result->graph_hash, result->fuel);
    expect_same_allocation(reference, run, result);
}

static CheckResult run_and_compare(const CheckTarget *target, CheckRun run) {
    CheckResult result = check_run_execute(&run);
    expect_reference_result(target, &run, &result);
    return result;
}

/* An incremental strategy may need more pauses than were planned to finish a collection. */
static CheckResult run_stressed(const CheckTarget *target, CheckRun run) {
    for (;; run.stress = run.stress / 8 | 1) {
        CheckResult result = run_and_compare(target, run);
        if (result.automatic_collection_count > 0)
            return result;
        if (run.stress == 1)
            job_fail("never collected: pausing at each of %" PRIu64
                     " safepoints finished no collection, so the run tests nothing",
                     result.fuel);
    }
}

static void check_plain(const CheckTarget *target) {
    run_and_compare(target, make_default_run(target));
}

static void check_stress(const CheckTarget *target) {
    if (!run_stressed(target, make_stressed_run(target, 1)).has_entered_pass)
        job_fail("missing phase_enter: no collection entered a phase such as PHASE_MARK or "
                 "PHASE_COPY, so the work would be reported as control");
    run_stressed(target, make_stressed_run(target, 10));
}

static void check_sealed(const CheckTarget *target) {
    CheckRun run = make_stressed_run(target, 2);
    run.seal = true;
    run_stressed(target, run);
}

static void check_poison(const CheckTarget *target) {
    CheckRun run = make_stressed_run(target, 3);
    run.checks.poison = true;
    run_stressed(target, run);
}

static void check_moving(const CheckTarget *target) {
    CheckRun run = make_stressed_run(target, 5);
    run.checks = (HeapChecks){.move_all = true, .poison = true};
    CheckResult result = run_stressed(target, run);
    if (result.may_move && result.counters.moved_bytes == 0)
        job_fail("never moved: the strategy declares that it moves cells, but moved_bytes is 0");
}

static void check_tiny_stack(const CheckTarget *target) {
    CheckRun run = make_stressed_run(target, 5);
    run.checks.tiny_mark_stack = true;
    run_stressed(target, run);
}

static void expect_same_image(CheckRun run, const CheckResult *first, const char *difference) {
    CheckResult result = check_run_execute(&run);
    if (result.status != first->status || result.image_hash != first->image_hash)
        job_fail("not deterministic: %s changes the image hash", difference);
}

static void check_slices(const CheckTarget *target) {
    CheckRun run = {.arm = target->arm,
                    .program = target->program,
                    .stress = make_stressed_run(target, 5).stress};
    CheckResult unsliced_result = run_and_compare(target, run);
    expect_same_image(run, &unsliced_result, "running again");
    run.slice = DEFAULT_SLICE;
    expect_same_image(run, &unsliced_result, "running in slices");
    run.slice =
        size_max(DEFAULT_SLICE, get_safepoint_interval(target, get_pause_budget(target) / 4));
    run.restore = true;
    expect_same_image(run, &unsliced_result, "restoring a snapshot");
}

/* The two schedules on one thread are the extremes of all interleavings. */
static void check_threads(const CheckTarget *target) {
    const uint64_t pause_counts[] = {get_pause_budget(target) / 2, get_pause_budget(target) * 2};
    for (size_t i = 0; i < COUNT_OF(pause_counts); i++) {
        CheckRun run = {.arm = target->arm,
                        .program = target->program,
                        .stress = get_safepoint_interval(target, pause_counts[i]),
                        .schedule = CONCURRENT_AT_START};
        CheckResult first_result = run_and_compare(target, run);
        if (first_result.concurrent_task_count == 0)
            return;
        run.schedule = CONCURRENT_AT_JOIN;
        expect_same_image(run, &first_result, "delaying the concurrent tasks");
        run.schedule = CONCURRENT_JITTERED;
        for (run.jitter_seed = 1; run.jitter_seed <= target->effort / 64 + 1; run.jitter_seed++)
            expect_same_image(run, &first_result, "another interleaving of the threads");
    }
}

/* Lowers `*limit` until the program runs out of memory. Until then its results must equal the
 * reference's, and running out of memory must be deterministic. */
static void check_decreasing_limits(const CheckTarget *target, CheckRun *run, uint64_t *limit) {
    const uint64_t initial_limit = 4 * target->reference->max_used_bytes + 2 * MIB;
    run->verified_pause_count = get_pause_budget(target) / 16 + 4;
    for (*limit = initial_limit;;
         *limit = *limit == initial_limit ? initial_limit / 3 : *limit / 4 * 3) {
        CheckResult result = check_run_execute(run);
        if (run->budget && result.max_host_bytes > run->budget)
            job_fail("footprint understated: it allocated %" PRIu64
                     " bytes under a budget of %" PRIu64,
                     result.max_host_bytes, run->budget);
        bool is_out_of_memory =
            result.status == RUN_OUT_OF_MEMORY || result.counters.reserve_openings > 0;
        if (is_out_of_memory && *limit == initial_limit)
            job_fail("out of memory: the reference never used more than %" PRIu64 " bytes",
                     target->reference->max_used_bytes);
        if (is_out_of_memory) {
            expect_same_image(*run, &result, "running out of memory again");
            return;
        }
        expect_reference_result(target, run, &result);
    }
}

static void check_caps(const CheckTarget *target) {
    CheckRun run = make_default_run(target);
    check_decreasing_limits(target, &run, &run.cap);
}

static void check_budgets(const CheckTarget *target) {
    CheckRun run = make_default_run(target);
    check_decreasing_limits(target, &run, &run.budget);
}

/* A strategy with large blocks or a large reserve cannot run in a small heap. So the free space
 * doubles until the program runs with probe=1, where it neither fills the heap nor catches errors.
 */
static uint64_t find_recovery_cap(const CheckTarget *target) {
    Workload probe;
    char *error;
    if (!workload_resolve(&probe, xasprintf("%s,probe=1", target->program->text), &error))
        job_fail("%s", error);
    CheckRun run = {.arm = target->arm, .program = &probe};
    for (uint64_t free_bytes = SMALL_HEAP;; free_bytes *= 2) {
        run.cap = vm_get_base_image().size + free_bytes;
        CheckResult result = check_run_execute(&run);
        if (result.status != RUN_OUT_OF_MEMORY || free_bytes >= MAX_RECOVERY_FREE_BYTES) {
            expect_success(&result);
            return run.cap;
        }
    }
}

/* The program checks itself. The caps are a little over a page apart, so that their alignment
 * varies relative to lines, blocks and cells. */
static void check_recovery(const CheckTarget *target) {
    CheckRun run = {.arm = target->arm, .program = target->program};
    run.verified_pause_count = target->effort / 16 + 4;
    uint64_t min_cap = find_recovery_cap(target);
    for (uint64_t step = 0; step <= target->effort / 32; step++) {
        run.cap = min_cap + step * (4 * KIB + 9 * CELL_ALIGNMENT);
        CheckResult result = check_run_execute(&run);
        expect_success(&result);
        if (step == 0)
            expect_same_image(run, &result, "running out of memory again");
    }
}

/* One run fails the host allocations within pauses. Each of the others fails one allocation of the
 * whole run: every one in turn if the effort allows, and otherwise evenly spaced ones. */
static void check_allocation_failures(const CheckTarget *target) {
    CheckRun run = make_stressed_run(target, 20);
    run.fails_in_pauses = true;
    run_and_compare(target, run);

    run = (CheckRun){.arm = target->arm,
                     .program = target->program,
                     .stress = get_safepoint_interval(target, 4)};
    uint64_t allocation_count = run_and_compare(target, run).host_allocation_count;
    uint64_t stride = allocation_count / (get_pause_budget(target) / 16) + 1;
    for (run.failed_allocation = 1; run.failed_allocation <= allocation_count;
         run.failed_allocation += stride) {
        CheckResult result = check_run_execute(&run);
        bool has_failed_to_open = result.status == RUN_HOST_REFUSED && result.image_hash == 0;
        if (!has_failed_to_open)
            expect_reference_result(target, &run, &result);
    }
}

const CheckMode check_modes[] = {
    {"plain", "collections on the strategy's own schedule", check_plain, false, NULL},
    {"stress", "collections forced at short and at long intervals", check_stress, true, NULL},
    {"sealed", "the heap sealed periodically, so that old cells change", check_sealed, true, NULL},
    {"poison", "freed memory overwritten", check_poison, true, NULL},
    {"move-all", "every movable cell moved, and the arena too", check_moving, true, NULL},
    {"tiny-stack", "a mark stack of four cells", check_tiny_stack, true, NULL},
    {"slices", "the same image unsliced, sliced and restored", check_slices, false, NULL},
    {"threads", "the same image under any interleaving of two threads", check_threads, true, NULL},
    {"caps", "decreasing caps", check_caps, true, NULL},
    {"budgets", "decreasing budgets, none exceeded", check_budgets, true, NULL},
    {"recovery", "out of memory caught repeatedly", check_recovery, true, "recovery.js"},
    {"refusals", "each host allocation fails in turn", check_allocation_failures, false, NULL},
    {},
};
