/* The order of a run: open, prelude, seal, perturb, then compile and run each file, then the
 * timers. Running counts as the mutator, and compiling as start-up. */
#include "analysis/engine/execute.h"

#include "analysis/engine/module_host.h"
#include "analysis/support/machine.h"
#include "gc/concurrent.h"
#include "gc/garbage.h"
#include "vm/vm.h"
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

static struct {
    const RunRequest *request;
    const RunHooks *hooks;
    XXH3_state_t output_hash;
    RunOutcome outcome;
} run;

static void handle_output(const char *text, size_t length) {
    XXH3_64bits_update(&run.output_hash, text, length);
    if (run.hooks->write_output)
        run.hooks->write_output(text, length);
}

static VmStatus convert_heap_status(HeapStatus status) {
    if (status == HEAP_OK)
        return VM_DONE;
    run.outcome.error = status == HEAP_AT_CAP ? "out of memory: the base image alone does not fit"
                                              : "the host refused memory";
    return status == HEAP_AT_CAP ? VM_OUT_OF_MEMORY : VM_HOST_REFUSED;
}

static bool should_retry_step(VmStatus status) {
    return status == VM_HOST_REFUSED && run.hooks->should_retry && run.hooks->should_retry();
}

/* Adds the heap's running totals to the outcome, or subtracts them if `sign` is -1. */
static void add_heap_totals(int sign) {
    RunOutcome *outcome = &run.outcome;
    if (run.hooks->on_span_boundary)
        run.hooks->on_span_boundary(sign);
    outcome->fuel += (uint64_t)sign * heap_get_consumed_fuel();
    outcome->allocated_bytes +=
        (uint64_t)sign * (heap_allocated_bytes() - garbage_get_allocated_bytes());
    outcome->moved_bytes += (uint64_t)sign * heap.counters.moved_bytes;
    outcome->collections_minor += (uint64_t)sign * heap.counters.collections_minor;
    outcome->collections_full += (uint64_t)sign * heap.counters.collections_full;
    outcome->seconds += sign * get_monotonic_seconds();
}

static VmStatus run_in_phase(Phase phase) {
    phase_enter(PHASE_UNMEASURED);
    if (phase == PHASE_MUTATOR)
        add_heap_totals(-1);
    VmStatus status = vm_run(phase);
    if (phase == PHASE_MUTATOR)
        add_heap_totals(1);
    return status;
}

static VmStatus end_slice(void) {
    vm_clear_dead_stack();
    heap_set_fuel(run.request->slice);
    if (run.hooks->on_slice_end)
        run.hooks->on_slice_end();
    return run.request->restore ? convert_heap_status(heap_restore(heap_save())) : VM_DONE;
}

static VmStatus run_loaded_script(Phase phase) {
    for (;;) {
        VmStatus status = run_in_phase(phase);
        bool has_slice_ended = status == VM_SLICE_ENDED;
        if (has_slice_ended)
            status = end_slice();
        if (has_slice_ended ? status != VM_DONE : !should_retry_step(status))
            return status;
    }
}

/* If `script` is NULL, runs the pending timers. */
static VmStatus run_script(const Workload *script, Phase phase) {
    VmStatus status;
    if (script)
        module_host_install(run.request, script);
    do {
        phase_enter(PHASE_STARTUP);
        status =
            script ? vm_load_script(script->file_name, script->source.bytes, script->source.length)
                   : vm_load_timers();
    } while (should_retry_step(status));
    return status == VM_DONE ? run_loaded_script(phase) : status;
}

static VmStatus run_workloads(const Workload *workloads, size_t count, Phase phase) {
    VmStatus status = VM_DONE;
    for (size_t i = 0; i < count && status == VM_DONE; i++)
        status = run_script(&workloads[i], phase);
    return status == VM_DONE ? run_script(NULL, phase) : status;
}

static VmStatus run_prelude(void) {
    VmStatus status = run_workloads(run.request->prelude, 1, PHASE_STARTUP);
    if (status != VM_DONE)
        return status;
    phase_enter(PHASE_STARTUP);
    do
        status = vm_seal(!run.request->plain_seal);
    while (should_retry_step(status));
    return status;
}

static VmStatus start_run(void) {
    const RunRequest *request = run.request;
    const Profile *profile = request->profile;
    HeapConfig config = {.spec = request->arm->spec,
                         .cap = request->cap,
                         .budget = request->heap - request->scratch_reserve,
                         .stress = request->stress,
                         .verify = request->verify,
                         .checks = run.hooks->checks,
                         .initial_live_bytes = profile ? profile->base_image : 0};
    phase_enter(PHASE_STARTUP);
    VmStatus status = convert_heap_status(heap_open(&config, vm_get_base_image()));
    if (status != VM_DONE)
        return status;
    uint32_t padding = (uint32_t)request->padding + (profile ? profile->object_padding : 0);
    vm_attach(&(VmConfig){.write = handle_output, .object_padding = padding});
    garbage_start(0);
    do
        status = profile ? vm_apply_profile(&profile->vm) : VM_DONE;
    while (should_retry_step(status));
    if (status != VM_DONE)
        return status;
    heap_set_fuel(request->slice ?: UINT64_MAX);
    if (request->prelude && (status = run_prelude()) != VM_DONE)
        return status;
    host_watch_budget(request->heap);
    if (run.hooks->on_start)
        run.hooks->on_start();
    if (request->seed == 0)
        return VM_DONE;
    phase_enter(PHASE_STARTUP);
    PerturbationSizes sizes = perturbation_get_sizes(request->perturbation, request->seed);
    do
        status = request->perturbation.kind == PERTURB_PAD
                     ? vm_pad(sizes.ballast)
                     : vm_perturb(sizes.ballast, sizes.garbage);
    while (should_retry_step(status));
    garbage_start(perturbation_get_garbage_rate(request->perturbation, request->seed));
    return status;
}

RunOutcome engine_execute(const RunRequest *request, const RunHooks *hooks) {
    static const RunStatus statuses[] = {
        [VM_DONE] = RUN_OK,
        [VM_SYNTAX_ERROR] = RUN_SYNTAX_ERROR,
        [VM_EXCEPTION] = RUN_EXCEPTION,
        [VM_OUT_OF_MEMORY] = RUN_OUT_OF_MEMORY,
        [VM_HOST_REFUSED] = RUN_HOST_REFUSED,
    };
    run = (typeof(run)){.request = request, .hooks = hooks};
    XXH3_64bits_reset(&run.output_hash);
    VmStatus status = start_run();
    if (status == VM_DONE)
        status = run_workloads(request->workloads, request->workload_count, PHASE_MUTATOR);
    phase_enter(PHASE_UNMEASURED);
    concurrent_join();
    run.outcome.status = statuses[status];
    if (status != VM_DONE && !run.outcome.error)
        run.outcome.error = vm_get_error();
    if (heap.strategy) {
        run.outcome.observes_collection = vm_has_observed_collection();
        run.outcome.out_of_memory_errors = heap.counters.reserve_openings;
    }
    run.outcome.output_hash = XXH3_64bits_digest(&run.output_hash);
    return run.outcome;
}
