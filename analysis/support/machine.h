/* The clock and the kernel's statistics. These functions are async-signal-safe. */
#pragma once

#include "gc/base.h"

double get_monotonic_seconds(void);

/* The number after `label` in a small file under /proc or /sys, or `default_value`. */
uint64_t read_kernel_value(const char *path, const char *label, uint64_t default_value);
