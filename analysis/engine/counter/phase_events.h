/* Splits the counts of the events of --cache and --events by phase. */
#pragma once

#include "analysis/engine/counter/counter.h"

/* Adds the increase of `event_totals` since the last call to `phase`. */
void phase_events_add(Phase phase);

/* Sets each event's fields: its total, and its parts in the mutator, the collector and each phase.
 */
void phase_events_fill_row(Row *row, Measurement measurement);
