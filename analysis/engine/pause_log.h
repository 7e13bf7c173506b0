/* The pause log: a line of JSON for each pause after start-up. It reads the phase counter and the
 * allocation log, which must both be running. */
#pragma once

#include "gc/pause.h"

/* Indexed by PauseKind. */
extern const char *const pause_kind_names[];

void pause_log_open(const char *path);
void pause_log_close(void);

/* For a PauseObserver. They write nothing unless the log is open. */
void pause_log_begin_pause(const Pause *pause);
void pause_log_end_pause(const Pause *pause);
