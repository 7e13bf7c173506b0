/* Writes a slice for each phase, one around each collection's pause, and counters for the heap. */
#include "analysis/engine/inspection/chrome_trace.h"

#include "analysis/engine/counter/phase_counter.h"
#include "analysis/engine/pause_log.h"
#include "analysis/support/files.h"
#include <inttypes.h>

enum { COLLECTIONS_TRACK = 1, PHASES_TRACK, SECOND_THREAD_TRACK };

static FILE *trace;
static const char *trace_path;
static uint64_t mutator_end;

/* A phase that is left only for unmeasured work, such as printing, stays one slice. */
static struct {
    Phase phase;
    uint64_t start, end;
} open_slice;

static double convert_to_microseconds(uint64_t instructions) {
    return (double)instructions / 1000;
}

static void write_slice(const char *name, int track, uint64_t start, uint64_t end) {
    fprintf(trace,
            ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"name\":\"%s\",\"ts\":%.3f,\"dur\":%.3f}",
            track, name, convert_to_microseconds(start), convert_to_microseconds(end - start));
}

static void write_heap_counters(uint64_t time, const HeapUsage *levels) {
    fprintf(trace,
            ",\n{\"ph\":\"C\",\"pid\":1,\"name\":\"heap\",\"ts\":%.3f,\"args\":{\"used\":%" PRIu64
            ",\"threshold\":%" PRIu32 ",\"capacity\":%" PRIu32 "}}",
            convert_to_microseconds(time), levels->used, levels->threshold, levels->capacity);
}

static void write_track_name(int track, const char *name) {
    fprintf(trace,
            ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\","
            "\"args\":{\"name\":\"%s\"}}",
            track, name);
}

void chrome_trace_open(const char *path) {
    trace_path = path;
    trace = file_create(path);
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
          "\"args\":{\"name\":\"gclab (1 ns = 1 instruction)\"}}",
          trace);
    write_track_name(COLLECTIONS_TRACK, "collections");
    write_track_name(PHASES_TRACK, "phases");
    write_track_name(SECOND_THREAD_TRACK, "second thread");
}

static void close_slice(void) {
    if (open_slice.end > open_slice.start)
        write_slice(phase_get_name(open_slice.phase), PHASES_TRACK, open_slice.start,
                    open_slice.end);
    open_slice.start = open_slice.end;
}

void chrome_trace_add_phase(Phase phase, uint64_t instructions) {
    if (!trace || phase < PHASE_MUTATOR)
        return;
    if (phase == PHASE_CONCURRENT)
        return write_slice(phase_get_name(phase), SECOND_THREAD_TRACK, instruction_counts.total,
                           instruction_counts.total + instructions);
    if (instructions && phase != open_slice.phase) {
        close_slice();
        open_slice.phase = phase;
    }
    open_slice.end = instruction_counts.total;
    if (phase == PHASE_MUTATOR)
        mutator_end = instruction_counts.total;
}

void chrome_trace_add_collection(const Pause *pause) {
    if (!trace)
        return;
    write_slice(pause_kind_names[pause->kind], COLLECTIONS_TRACK, mutator_end,
                instruction_counts.total);
    write_heap_counters(mutator_end, &pause->before);
    write_heap_counters(instruction_counts.total, &pause->after);
}

void chrome_trace_close(void) {
    close_slice();
    fputs("\n]}\n", trace);
    file_close(trace, trace_path);
    trace = NULL;
}
