/* The instruction counters that a request can name. engine/counter/ implements them. */
#pragma once

#include <stddef.h>

typedef enum { COUNTER_EXACT, COUNTER_PMU, COUNTER_CALLGRIND, COUNTER_NONE } CounterKind;

static const char *const counter_names[] = {"exact", "pmu", "callgrind", "none", NULL};

static inline CounterKind counter_get_default(void) {
#ifdef HAVE_COUNTED_COPY
    return COUNTER_EXACT;
#else
    return COUNTER_CALLGRIND;
#endif
}
