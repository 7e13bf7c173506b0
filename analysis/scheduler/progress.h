/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include "gc/base.h"

typedef struct {
    const char *label;
    size_t total_count, done_count, failed_count;
    double start_time, draw_time;
    bool is_visible;
} Progress;

Progress progress_start(const char *label, size_t total_count);
void progress_advance(Progress *progress, bool has_failed);

/* Erases the bar, until progress_advance() next draws it. */
void progress_erase(const Progress *progress);
