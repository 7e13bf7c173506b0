/* Writes each pause as a flat JSON object. */
#include "analysis/engine/pause_log.h"

#include "analysis/engine/allocators/allocation_log.h"
#include "analysis/engine/counter/phase_counter.h"
#include "analysis/engine/strategy_counters.h"
#include "analysis/support/files.h"
#include "analysis/support/json_values.h"

const char *const pause_kind_names[] = {
    [PAUSE_INCREMENT] = "increment",
    [PAUSE_MINOR] = "minor",
    [PAUSE_FULL] = "full",
    [PAUSE_REFUSED] = "refused",
};

static FILE *log_file;
static const char *log_path;

/* A line is written only when the program resumes or the next collection begins, since restoring
 * the stack's pointers and rerunning a step are part of the pause. */
static struct {
    bool is_set;
    Pause pause;
    uint64_t host_bytes_before, host_bytes_after;
} pending;

static InstructionCounts counts_at_last_line;

/* The value is null if no counter is running. */
static void set_instructions(json_t *record, const char *name, uint64_t count) {
    json_object_set_new(record, name,
                        instruction_counts.total ? json_integer((json_int_t)count) : json_null());
}

static uint64_t count_since_last_line(Phase phase) {
    return instruction_counts.by_phase[phase] - counts_at_last_line.by_phase[phase];
}

static json_t *convert_pause_to_json(const Pause *pause) {
    static const char *const causes[] = {[COLLECT_DUE] = "due",
                                         [COLLECT_STRESS] = "stress",
                                         [COLLECT_MINOR] = "minor-requested",
                                         [COLLECT_PRECISE] = "full-requested"};
    json_t *seconds =
        instruction_counts.total ? json_null() : json_real(phase_counter_get_pause_seconds());
    const HeapUsage *before = &pause->before, *after = &pause->after;
    json_t *record = json_pack("{sIssss}", "pause", (json_int_t)pause->number, "kind",
                               pause_kind_names[pause->kind], "cause", causes[pause->cause]);
    set_json_integer(record, "fuel", pause->fuel);
    set_json_integer(record, "allocated_bytes", before->allocated);
    set_json_integer(record, "used_before_bytes", before->used);
    set_json_integer(record, "used_after_bytes", after->used);
    set_json_integer(record, "threshold_before_bytes", before->threshold);
    set_json_integer(record, "threshold_after_bytes", after->threshold);
    set_json_integer(record, "capacity_before_bytes", before->capacity);
    set_json_integer(record, "capacity_after_bytes", after->capacity);
    set_json_integer(record, "held_before_bytes", pending.host_bytes_before);
    set_json_integer(record, "held_after_bytes", pending.host_bytes_after);
    set_json_integer(record, "moved_bytes",
                     after->counters.moved_bytes - before->counters.moved_bytes);
    uint64_t total = 0;
    for (Phase phase = PHASE_FIRST_COLLECTOR; phase < PHASE_LIMIT; phase++)
        total += phase == PHASE_CONCURRENT ? 0 : count_since_last_line(phase);
    set_instructions(record, "start_instructions", instruction_counts.total - total);
    set_instructions(record, "instructions", total);
#define PHASE(NAME, name)                                                                          \
    set_instructions(record, "instructions_" #name, count_since_last_line(PHASE_##NAME));
    COLLECTOR_PHASES(PHASE)
#undef PHASE
    json_object_set_new(record, "seconds", seconds);
    strategy_counters_fill_pause_record(record);
    return record;
}

static void write_pending_line(void) {
    if (!pending.is_set)
        return;
    json_auto_t *record = convert_pause_to_json(&pending.pause);
    json_dumpf(record, log_file, JSON_COMPACT);
    fputc('\n', log_file);
    pending.is_set = false;
    counts_at_last_line = instruction_counts;
}

void pause_log_begin_pause(UNUSED const Pause *pause) {
    write_pending_line();
    pending.host_bytes_before = allocation_log_get_total();
}

void pause_log_end_pause(const Pause *pause) {
    pending.is_set = log_file && !pause->in_startup;
    pending.pause = *pause;
    pending.host_bytes_after = allocation_log_get_total();
}

void pause_log_open(const char *path) {
    log_path = path;
    log_file = file_create(path);
    phase_counter_on_pause_end(write_pending_line);
}

void pause_log_close(void) {
    file_close(log_file, log_path);
    log_file = NULL;
}
