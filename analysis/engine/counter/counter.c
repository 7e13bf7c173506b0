/* Starts a counter, and checks it on a loop of known length. */
#include "analysis/engine/counter/counter.h"

#include "analysis/support/error.h"
#include "analysis/support/process.h"
#include <inttypes.h>

static const char instructions_event[] = "PERF_COUNT_HW_INSTRUCTIONS";
static const char devices_directory[] = "/sys/bus/event_source/devices";

#ifdef HAVE_COUNTED_COPY
static const bool has_counted_copy = true;
#else
static const bool has_counted_copy = false;
#endif

bool counter_check_available(CounterKind counter, char **error) {
    if (counter == COUNTER_EXACT && !has_counted_copy)
        return set_error(error, "the exact counter needs x86-64; use --counter callgrind");
    if (counter == COUNTER_CALLGRIND && !process_is_on_path("valgrind"))
        return set_error(error, "the callgrind counter needs valgrind: apt-get install valgrind");
    return counter != COUNTER_PMU || pmu_open(instructions_event, devices_directory, error);
}

void counter_require_available(CounterKind counter) {
    char *error;
    if (!counter_check_available(counter, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
}

static uint64_t count_loop_instructions(CounterRead read, uint64_t iteration_count) {
    uint64_t before = read();
    run_known_loop(iteration_count);
    return read() - before;
}

/* A faulty counter typically reads zero without reporting an error. */
static void check_counter(CounterKind counter, CounterRead read) {
    enum { ITERATIONS = 1000 };
    uint64_t base_count = count_loop_instructions(read, ITERATIONS);
    uint64_t extra_count = count_loop_instructions(read, (uint64_t)2 * ITERATIONS) - base_count;
    bool is_exact = has_counted_copy && counter != COUNTER_PMU;
    if (is_exact ? extra_count != (uint64_t)ITERATIONS * KNOWN_LOOP_LENGTH
                 : extra_count < ITERATIONS || base_count < ITERATIONS)
        exit_with_error(
            EXIT_FAILED,
            "the %s counter failed its self-check: expected %d instructions, got %" PRIu64,
            counter_names[counter], ITERATIONS * KNOWN_LOOP_LENGTH, extra_count);
}

CounterRead counter_start(CounterKind counter, Measurement measurement, char **argv) {
    static const CounterRead readers[] = {exact_read, pmu_read, callgrind_read, NULL};
    counter_require_available(counter);
    if (counter == COUNTER_CALLGRIND)
        callgrind_start(measurement, argv);
    AUTO_STRING_LIST events = measurement_list_pmu_events(measurement);
    char *error;
    for (size_t i = 0; i < events.count; i++)
        if (!pmu_add_event(events.items[i], devices_directory, &error))
            exit_with_error(EXIT_USAGE, "%s", error);
    if (readers[counter])
        check_counter(counter, readers[counter]);
    return readers[counter];
}
