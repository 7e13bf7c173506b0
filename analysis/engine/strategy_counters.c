#include "analysis/engine/strategy_counters.h"

#include "analysis/support/json_values.h"
#include "analysis/support/text.h"

typedef struct {
    uint64_t run_value, pause_value;
    uint64_t last_reading;
    uint64_t logged_value; /* `run_value` at the end of the last pause */
} CounterState;

static CounterState states[STRATEGY_MAX_COUNTERS];

static size_t get_counter_count(void) {
    size_t count = 0;
    while (heap.strategy->counters && heap.strategy->counters[count].name)
        count++;
    return count;
}

static uint64_t read_counter(size_t index) {
    const StrategyCounter *counter = &heap.strategy->counters[index];
    if (!counter->read)
        return strategy_counter_totals[index];
    const uint8_t *state = heap.strategy_state;
    return counter->read(state ? state + counter->state_offset : NULL);
}

static void add_increase(size_t index) {
    CounterState *state = &states[index];
    uint64_t reading = read_counter(index);
    state->run_value += reading - size_min(reading, state->last_reading);
    state->last_reading = reading;
}

void strategy_counters_mark_boundary(int sign) {
    barrier_count_slow_paths();
    for (size_t i = 0; i < get_counter_count(); i++) {
        if (heap.strategy->counters[i].kind != COUNTER_TOTAL)
            continue;
        if (sign < 0)
            states[i].last_reading = read_counter(i);
        else
            add_increase(i);
    }
}

void strategy_counters_begin_pause(void) {
    for (size_t i = 0; i < get_counter_count(); i++)
        if (heap.strategy->counters[i].kind != COUNTER_TOTAL)
            states[i].last_reading = read_counter(i);
}

void strategy_counters_end_pause(const Pause *pause) {
    barrier_count_slow_paths();
    /* A PAUSE_FULL may include a minor collection too. */
    bool has_minor =
        pause->after.counters.collections_minor != pause->before.counters.collections_minor;
    for (size_t i = 0; i < get_counter_count() && !pause->in_startup; i++) {
        CounterState *state = &states[i];
        StrategyCounterKind kind = heap.strategy->counters[i].kind;
        if (kind == COUNTER_LEVEL)
            state->run_value = size_max(state->run_value, state->last_reading);
        else if (kind == COUNTER_MINOR_SUM)
            state->run_value += has_minor ? read_counter(i) : 0;
        else if (kind == COUNTER_TOTAL || has_minor)
            add_increase(i);
        state->pause_value =
            kind == COUNTER_LEVEL ? state->last_reading : state->run_value - state->logged_value;
        state->logged_value = state->run_value;
    }
}

static FixedString format_field_name(size_t index) {
    return format_fixed_string(STRATEGY_FIELD_PREFIX "%s", heap.strategy->counters[index].name);
}

void strategy_counters_fill_pause_record(json_t *record) {
    for (size_t i = 0; i < get_counter_count(); i++)
        set_json_integer(record, format_field_name(i).text, states[i].pause_value);
}

void strategy_counters_fill_row(Row *row) {
    for (size_t i = 0; i < get_counter_count(); i++)
        row_set_undeclared_integer(row, format_field_name(i).text, states[i].run_value);
}
