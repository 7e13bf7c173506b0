/* Terminates this process when it exceeds its time limit or is about to exhaust the machine's
 * memory. The cap cannot prevent the latter: it may exceed the machine's memory, and it limits only
 * the arena. */
#pragma once

#include "analysis/results/row_fields.h"

/* `terminate` is called in a signal handler, with RUN_TIMEOUT or RUN_HOST_REFUSED, and must not
 * return. If `timeout_seconds` is 0, only memory is monitored. */
void watchdog_start(double timeout_seconds, void (*terminate)(RunStatus status));
void watchdog_stop(void);
