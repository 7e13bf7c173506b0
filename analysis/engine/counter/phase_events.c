#include "analysis/engine/counter/phase_events.h"

EventCounts event_totals;

static EventCounts last_totals, counts_by_phase[PHASE_LIMIT];

/* Unlike their instructions, the events of a refill and of a repeated step are not divided. */
void phase_events_add(Phase phase) {
    phase = phase == PHASE_REFILL ? PHASE_MUTATOR : phase == PHASE_RERUN ? PHASE_RETRY : phase;
    for (size_t i = 0; i < MAX_EVENTS; i++)
        counts_by_phase[phase].counts[i] += event_totals.counts[i] - last_totals.counts[i];
    last_totals = event_totals;
}

void phase_events_fill_row(Row *row, Measurement measurement) {
    AUTO_STRING_LIST fields = measurement_list_phase_fields(measurement);
    for (size_t event = 0, field = 0; field < fields.count; event++) {
        uint64_t total = 0;
        for (Phase phase = PHASE_MUTATOR; phase < PHASE_LIMIT; phase++)
            total += counts_by_phase[phase].counts[event];
        row_set_undeclared_integer(row, fields.items[field++], total);
        row_set_undeclared_integer(row, fields.items[field++],
                                   total - counts_by_phase[PHASE_MUTATOR].counts[event]);
        for (Phase phase = PHASE_MUTATOR; phase < PHASE_LIMIT; phase++)
            row_set_undeclared_integer(row, fields.items[field++],
                                       counts_by_phase[phase].counts[event]);
    }
}
