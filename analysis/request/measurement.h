/* How a run is measured: its instruction counter, the events that the counter also counts, and the
 * prices of page faults. */
#pragma once

#include "analysis/request/counter_kind.h"
#include "analysis/results/row.h"
#include "analysis/support/text.h"

/* In instructions. */
typedef struct {
    uint64_t small, huge;
} FaultPrices;

/* Measured on a KVM guest on an AMD EPYC; see docs/metrics.md. */
static constexpr FaultPrices DEFAULT_FAULT_PRICES = {26000, 2700000};

enum { CACHE_LEVEL_COUNT = 2, MAX_EVENTS = 8 };

typedef struct {
    uint64_t size, way_count, line_size;
} CacheLevel;

/* Each member is the text of the option of its name, or NULL. */
typedef struct {
    const char *fault_prices; /* "SMALL,HUGE" */
    const char *cache;        /* "SIZE:WAYS:LINE,SIZE:WAYS:LINE", for the callgrind counter */
    const char *events;       /* "EVENT,...", for the pmu counter */
} Measurement;

#define FAULT_PRICES_HELP                                                                          \
    "instructions for each page fault in estimated_cost; see 'gclab doctor --prices'"
#define CACHE_HELP "caches for the callgrind counter to simulate, as in 32K:8:64,1M:16:64"
#define EVENTS_HELP "further libpfm4 events for the pmu counter"

/* The functions below need a `measurement` that has passed this check. */
bool measurement_check(Measurement measurement, CounterKind counter, char **error);

FaultPrices measurement_get_fault_prices(Measurement measurement);
void measurement_get_cache(Measurement measurement, CacheLevel levels[CACHE_LEVEL_COUNT]);
StringList measurement_list_pmu_events(Measurement measurement);

/* The field of each event's total, in the order in which the counter reports the events. */
StringList measurement_list_event_fields(Measurement measurement);

/* Those fields, each followed by its parts: the collector's, the mutator's and each phase's. */
StringList measurement_list_phase_fields(Measurement measurement);

/* Sets the fields that record the measurement's options. */
void measurement_describe(Measurement measurement, Row *row);
