/* Reads the counter at each phase change, and adds the difference to the phase that ended. */
#include "analysis/engine/counter/phase_counter.h"

#include "analysis/engine/counter/phase_events.h"
#include "analysis/engine/counter/probe.h"
#include "analysis/support/machine.h"
#include "analysis/support/memory.h"
#include "gc/concurrent.h"
#include "gc/library_cost.h"
#include "gc/refill.h"
#include "gc/retry.h"

InstructionCounts instruction_counts;

static CounterRead read_counter;
static void (*phase_listener)(Phase phase, uint64_t instructions);
static void (*pause_listener)(void);
static uint64_t last_reading, last_library_total;
static uint64_t library_counts[PHASE_LIMIT]; /* the part of each phase that is library charges */
static PauseSpan *pauses;
static size_t pause_count;
static bool is_in_pause;
static double pause_start_seconds;

/* The second thread's last task, until a pause joins it. */
static struct {
    uint64_t start, instructions;
} task;

/* Of the step that is being retried; see gc/retry.h. */
static StepCount step_remainder;
static bool is_probe;

static void notify_listener(Phase phase, uint64_t instructions) {
    if (phase_listener)
        phase_listener(phase, instructions);
}

static void add_instructions(Phase phase, uint64_t count) {
    instruction_counts.by_phase[phase] += count;
    if (phase >= PHASE_MUTATOR)
        instruction_counts.total += count;
    if (is_in_pause)
        pauses[pause_count - 1].end = instruction_counts.total;
    /* The listener gets these counts when they are transferred. */
    if (phase == PHASE_REFILL || phase == PHASE_RERUN)
        notify_listener(phase == PHASE_REFILL ? PHASE_CONTROL : PHASE_RETRY, 0);
    else
        notify_listener(phase, count);
}

static void start_task(uint64_t count) {
    task = (typeof(task)){instruction_counts.total, count};
    notify_listener(PHASE_CONCURRENT, count);
}

/* Both threads are taken to execute instructions at the same rate. So the task has overlapped all
 * that this thread has executed since its start, and the pause waits for the rest. */
static void join_task(void) {
    uint64_t overlap = size_min(task.instructions, instruction_counts.total - task.start);
    instruction_counts.by_phase[PHASE_CONCURRENT] += overlap;
    add_instructions(PHASE_WAIT, task.instructions - overlap);
    task.instructions = 0;
}

static void transfer_instructions(Phase from, Phase to, uint64_t count) {
    /* The instructions since the last phase change are not part of `to`. */
    notify_listener(PHASE_UNMEASURED, 0);
    instruction_counts.by_phase[from] -= count;
    add_instructions(to, count);
}

static void begin_pause(void) {
    pauses = array_reserve_next(pauses, pause_count, sizeof *pauses);
    pauses[pause_count++] = (PauseSpan){.start = instruction_counts.total};
    is_in_pause = true;
    pause_start_seconds = read_counter ? 0 : get_monotonic_seconds();
    transfer_instructions(PHASE_REFILL, PHASE_CONTROL, instruction_counts.by_phase[PHASE_REFILL]);
}

static void end_pause(void) {
    if (is_in_pause && pause_listener)
        pause_listener();
    is_in_pause = false;
}

static void handle_phase_change(Phase previous_phase, Phase next_phase) {
    uint64_t reading = read_counter ? read_counter() : 0;
    /* The hardware counts library code itself. */
    uint64_t library_count =
        read_counter == pmu_read ? 0 : library_instructions - last_library_total;
    last_library_total = library_instructions;
    phase_events_add(previous_phase);
    library_counts[previous_phase] += library_count;
    uint64_t count = read_counter ? reading - last_reading + library_count : 0;
    if (previous_phase == PHASE_CONCURRENT)
        start_task(count);
    else
        add_instructions(previous_phase, count);
    if (next_phase >= PHASE_FIRST_COLLECTOR && !is_in_pause)
        begin_pause();
    else if (next_phase == PHASE_MUTATOR || next_phase == PHASE_STARTUP)
        end_pause();
    if (next_phase == PHASE_WAIT)
        join_task();
    /* The hardware counts this function too. */
    last_reading = reading;
    if (read_counter == pmu_read) {
        last_reading = pmu_read();
        phase_events_add(PHASE_UNMEASURED);
    }
}

static bool measure_step_remainder(void) {
    step_remainder = STEP_COUNT_UNKNOWN;
    if (!read_counter || !probe_fork(read_counter, &step_remainder))
        return false;
    is_probe = true;
    phase_listener = NULL;
    instruction_counts.by_phase[PHASE_MUTATOR] = library_counts[PHASE_MUTATOR] = 0;
    instruction_counts.refills = 0;
    last_reading = read_counter == pmu_read ? pmu_read() : last_reading;
    return true;
}

/* The pause lasts until the rerun has only the step's remainder left. If the probe
 * failed, the whole rerun counts as the mutator's. If the step failed, none of it does. */
static void split_rerun(bool is_completed) {
    if (is_probe) {
        StepCount count = {instruction_counts.by_phase[PHASE_MUTATOR],
                           library_counts[PHASE_MUTATOR], instruction_counts.refills};
        probe_exit(is_completed ? count : STEP_COUNT_UNKNOWN);
    }
    uint64_t total = instruction_counts.by_phase[PHASE_RERUN];
    StepCount remainder = is_completed ? step_remainder : (StepCount){};
    uint64_t mutator_count = size_min(remainder.instructions, total);
    transfer_instructions(PHASE_RERUN, PHASE_RETRY, total - mutator_count);
    if (is_completed)
        end_pause();
    transfer_instructions(PHASE_RERUN, PHASE_MUTATOR, mutator_count);
    library_counts[PHASE_MUTATOR] +=
        size_min(remainder.library_instructions, library_counts[PHASE_RERUN]);
    library_counts[PHASE_RERUN] = 0;
    instruction_counts.refills += remainder.refill_instructions;
}

void phase_counter_start(CounterRead read) {
    read_counter = read;
    last_reading = read ? read() : 0;
    last_library_total = library_instructions;
    /* Every counter sees one thread, and the probe of a retried step is a fork. */
    concurrent_set_schedule(read ? CONCURRENT_AT_START : CONCURRENT_THREAD, 0);
    phase_observe(handle_phase_change);
    retry_observe((RetryObserver){measure_step_remainder, split_rerun});
}

static Ref count_refill(size_t size) {
    uint64_t start = read_counter();
    Ref cell = heap_refill_bump(size);
    if (phase_get_current() == PHASE_MUTATOR)
        instruction_counts.refills += read_counter() - start;
    return cell;
}

void phase_counter_count_refills(void) {
    refill_intercept(count_refill);
}

void phase_counter_on_phase_end(void (*listener)(Phase phase, uint64_t instructions)) {
    phase_listener = listener;
}

void phase_counter_on_pause_end(void (*listener)(void)) {
    pause_listener = listener;
}

void phase_counter_stop(void) {
    phase_enter(PHASE_UNMEASURED);
    phase_observe(NULL);
    retry_observe((RetryObserver){});
    end_pause();
    transfer_instructions(PHASE_REFILL, PHASE_MUTATOR, instruction_counts.by_phase[PHASE_REFILL]);
    instruction_counts.by_phase[PHASE_CONCURRENT] += task.instructions;
}

double phase_counter_get_pause_seconds(void) {
    return get_monotonic_seconds() - pause_start_seconds;
}

Timeline phase_counter_get_timeline(void) {
    return (Timeline){pauses, pause_count, instruction_counts.total};
}

static void set_pause_fields(Row *row) {
    Timeline timeline = phase_counter_get_timeline();
    AUTO_FREE char *curve = pauses_format_curve(timeline);
    row_set_text(row, "bmu", curve);
    if (pause_count == 0)
        return;
    AUTO_FREE char *histogram = pauses_format_histogram(timeline);
    row_set_text(row, "pause_histogram", histogram);
    row_set_integer(row, "longest_pause_instructions", (uint64_t)pauses_get_quantile(timeline, 1));
    row_set_integer(row, "pause_p50_instructions", (uint64_t)pauses_get_quantile(timeline, 0.5));
    row_set_integer(row, "pause_p95_instructions", (uint64_t)pauses_get_quantile(timeline, 0.95));
    row_set_integer(row, "pause_p99_instructions", (uint64_t)pauses_get_quantile(timeline, 0.99));
}

void phase_counter_fill_row(Row *row) {
    row_set_integer(row, "pauses", pause_count);
    if (!read_counter)
        return;
    uint64_t total = instruction_counts.total + instruction_counts.by_phase[PHASE_CONCURRENT];
    row_set_integer(row, "instructions", total);
    row_set_integer(row, "instructions_startup", instruction_counts.by_phase[PHASE_STARTUP]);
    row_set_integer(row, "instructions_mutator", instruction_counts.by_phase[PHASE_MUTATOR]);
    if (read_counter != pmu_read)
        row_set_integer(row, "instructions_library", library_counts[PHASE_MUTATOR]);
    row_set_integer(row, "instructions_gc", total - instruction_counts.by_phase[PHASE_MUTATOR]);
#define PHASE(NAME, name)                                                                          \
    row_set_integer(row, "instructions_" #name, instruction_counts.by_phase[PHASE_##NAME]);
    COLLECTOR_PHASES(PHASE)
#undef PHASE
    set_pause_fields(row);
}
