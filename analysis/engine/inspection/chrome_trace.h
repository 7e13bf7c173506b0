/* A run as Chrome trace events, for Perfetto. An instruction is shown as a nanosecond. */
#pragma once

#include "gc/pause.h"
#include "gc/phase.h"

void chrome_trace_open(const char *path);

/* Call these when a phase or a collection ends. They do nothing unless a trace is open. */
void chrome_trace_add_phase(Phase phase, uint64_t instructions);
void chrome_trace_add_collection(const Pause *pause);

void chrome_trace_close(void);
