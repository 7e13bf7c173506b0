/* Faults are timed in an arena's reservation. Instructions are timed on bundled workloads. */
#include "analysis/engine/fault_prices.h"

#include "analysis/request/request.h"
#include "analysis/stats/sample.h"
#include "analysis/support/error.h"
#include "analysis/support/machine.h"
#include "gc/pages.h"
#include "strategies/list.h"
#include <unistd.h>

enum { FAULT_REPETITIONS = 21, RUN_REPETITIONS = 5, HUGE_PAGE_COUNT = 16 };

/* The median time of touching and decommitting [from, to). It touches every small page, since the
 * kernel may have no huge ones. */
static double time_touches(uint8_t *base, size_t from, size_t to) {
    double times[FAULT_REPETITIONS];
    for (size_t i = 0; i < FAULT_REPETITIONS; i++) {
        double start = get_monotonic_seconds();
        for (size_t offset = from; offset < to; offset += (size_t)getpagesize())
            ((volatile uint8_t *)base)[offset] = 1;
        pages_decommit(base, from, to);
        times[i] = get_monotonic_seconds() - start;
    }
    return sample_select_quantile(times, FAULT_REPETITIONS, 0.5);
}

static Row *execute_or_exit(const RunRequest *request, RunProcess process) {
    Row *row = request_execute(request, process, NULL, OUTPUT_ERRORS);
    if (!row_is_ok(row))
        exit_with_error(EXIT_FAILED, "a run of %s failed", request->workloads->name);
    return row;
}

/* The workload's shortest time, less that of its faults, for each instruction. */
static double time_instruction(const char *name, UnitTimes times) {
    Workload workload = workload_resolve_or_exit(name);
    Arm arm = arm_resolve_or_exit(DEFAULT_STRATEGY_NAME);
    RunRequest request = {&workload, 1, .arm = &arm, .counter = counter_get_default()};
    AUTO_ROW *counts = execute_or_exit(&request, PROCESS_COUNTING);
    double seconds = INFINITY;
    for (size_t i = 0; i < RUN_REPETITIONS; i++) {
        AUTO_ROW *timing = execute_or_exit(&request, PROCESS_TIMING);
        seconds = fmin(seconds, row_get_number(timing, "seconds"));
    }
    workload_clear(&workload);
    arm_clear(&arm);
    if (row_is_null(counts, "page_faults_small"))
        exit_with_error(EXIT_FAILED, "page faults cannot be counted without /proc/self/pagemap");
    seconds -= row_get_number(counts, "page_faults_small") * times.small_fault +
               row_get_number(counts, "page_faults_huge") * times.huge_fault;
    return seconds / row_get_number(counts, "instructions");
}

UnitTimes fault_prices_measure_times(void) {
    static const char *const workloads[] = {"props", "pi-like", "json", "splay", "scheduler"};
    uint8_t *base = pages_reserve();
    if (!base)
        exit_with_error(EXIT_FAILED, "cannot reserve address space for an arena: %m");
    size_t huge_end = HUGE_PAGE_MIN_OFFSET + (size_t)HUGE_PAGE_COUNT * HUGE_PAGE_SIZE;
    UnitTimes times = {
        .small_fault =
            time_touches(base, 0, HUGE_PAGE_MIN_OFFSET) * getpagesize() / HUGE_PAGE_MIN_OFFSET,
        .huge_fault = time_touches(base, HUGE_PAGE_MIN_OFFSET, huge_end) / HUGE_PAGE_COUNT,
    };
    pages_release(base);
    double instruction_times[COUNT_OF(workloads)];
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        instruction_times[i] = time_instruction(workloads[i], times);
    times.instruction = sample_select_quantile(instruction_times, COUNT_OF(workloads), 0.5);
    return times;
}

static uint64_t round_price(double price) {
    double unit = pow(10, floor(log10(fmax(price, 10))) - 1);
    return (uint64_t)(round(fmax(price, 0) / unit) * unit);
}

FaultPrices fault_prices_compute(UnitTimes times) {
    return (FaultPrices){round_price(times.small_fault / times.instruction),
                         round_price(times.huge_fault / times.instruction)};
}
