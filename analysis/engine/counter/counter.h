/* The instruction counters. */
#pragma once

#include "analysis/request/measurement.h"

/* Whether the counter works on this machine. */
bool counter_check_available(CounterKind counter, char **error);
/* Exits with a usage error unless it does. */
void counter_require_available(CounterKind counter);

/* Returns a running total of instructions. Only the difference of two readings is meaningful. */
typedef uint64_t (*CounterRead)(void);

typedef struct {
    uint64_t counts[MAX_EVENTS]; /* in the order of measurement_list_event_fields() */
} EventCounts;

/* Running totals, as of the last reading. */
extern EventCounts event_totals;

/* Starts a counter and checks it on a loop of known length, or exits. The exact counter
 * needs the counted copy. For callgrind, the process is replaced by valgrind running it again with
 * `argv`, which starts with the command. COUNTER_NONE gives NULL. */
CounterRead counter_start(CounterKind counter, Measurement measurement, char **argv);

/* The implementations. */

uint64_t exact_read(void);

/* `name` is an event that libpfm4 knows. It is counted in user mode, for this thread, on every
 * core type that `devices_directory`, the list of PMUs in sysfs, has. */
bool pmu_open(const char *name, const char *devices_directory, char **error);
/* Likewise, for the next item of `event_totals`. Another pmu_open() closes these events. */
bool pmu_add_event(const char *name, const char *devices_directory, char **error);
uint64_t pmu_read(void);

void callgrind_start(Measurement measurement, char **argv);
uint64_t callgrind_read(void);

/* Measured code in which each iteration takes KNOWN_LOOP_LENGTH instructions on x86-64. */
enum { KNOWN_LOOP_LENGTH = 6 };
void run_known_loop(uint64_t iteration_count);
