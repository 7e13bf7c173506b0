/* Samples the running strategy's counters (gc/strategy_counter.h), excluding start-up. Call these
 * functions in PHASE_UNMEASURED. */
#pragma once

#include "analysis/results/row.h"
#include "gc/pause.h"

/* See RunHooks.on_span_boundary. */
void strategy_counters_mark_boundary(int sign);

void strategy_counters_begin_pause(void);
void strategy_counters_end_pause(const Pause *pause);

/* Adds to the JSON object `record` each counter's level before the last pause that has ended, or
 * its increase from the end of the pause before to the end of that one. */
void strategy_counters_fill_pause_record(json_t *record);

void strategy_counters_fill_row(Row *row);
