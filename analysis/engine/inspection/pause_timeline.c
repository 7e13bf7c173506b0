/* Gives the phase counter's pauses their kinds. One of those may contain several collections, and
 * then has the kind of the last. */
#include "analysis/engine/inspection/pause_timeline.h"

#include "analysis/engine/counter/phase_counter.h"
#include "analysis/engine/pause_log.h"

enum { INTERVAL_COUNT = 1000 };

static PauseKind *kinds;
static size_t kind_count;

void pause_timeline_record(const Pause *pause) {
    if (pause->in_startup)
        return;
    while (kind_count < phase_counter_get_timeline().count) {
        kinds = array_reserve_next(kinds, kind_count, sizeof *kinds);
        kinds[kind_count++] = PAUSE_INCREMENT;
    }
    kinds[kind_count - 1] = pause->kind;
}

json_t *pause_timeline_create(void) {
    Timeline timeline = phase_counter_get_timeline();
    json_t *series = json_object();
    for (PauseKind kind = 0; kind < PAUSE_IN_PROGRESS && timeline.length > 0; kind++) {
        PauseSpan longest[INTERVAL_COUNT + 1] = {};
        for (size_t i = 0; i < kind_count; i++) {
            PauseSpan pause = timeline.pauses[i];
            PauseSpan *slot = &longest[pause.start * INTERVAL_COUNT / timeline.length];
            if (kinds[i] == kind && pause.end - pause.start > slot->end - slot->start)
                *slot = pause;
        }
        json_auto_t *points = json_array();
        for (const PauseSpan *pause = longest; pause <= longest + INTERVAL_COUNT; pause++)
            if (pause->end)
                json_array_append_new(points, json_pack("[II]", (json_int_t)pause->start,
                                                        (json_int_t)(pause->end - pause->start)));
        if (json_array_size(points) > 0)
            json_object_set(series, pause_kind_names[kind], points);
    }
    return series;
}
