/* Draws the progress bar, within 80 columns. */
#include "analysis/scheduler/progress.h"

#include "analysis/support/machine.h"
#include "analysis/support/terminal.h"
#include "analysis/support/text.h"

static constexpr double redraw_seconds = 0.1;

void progress_erase(const Progress *progress) {
    if (progress->is_visible)
        fputs("\r\033[K", stderr);
}

static void draw_bar(Progress *progress) {
    static const char full_bar[] = "####################";
    size_t width = sizeof full_bar - 1, done = progress->done_count, total = progress->total_count;
    progress->draw_time = get_monotonic_seconds();
    progress_erase(progress);
    fprintf(stderr, "%.12s [%-*.*s] %s/%s", progress->label, (int)width,
            (int)(done * width / total), full_bar, format_count(done).text,
            format_count(total).text);
    if (progress->failed_count > 0)
        fprintf(stderr, ", %zu failed", progress->failed_count);
    if (done > 0) {
        double seconds_per_run = (progress->draw_time - progress->start_time) / (double)done;
        long remaining_seconds = (long)(seconds_per_run * (double)(total - done) + 0.5);
        fprintf(stderr, ", %ld:%02ld left", remaining_seconds / 60, remaining_seconds % 60);
    }
}

Progress progress_start(const char *label, size_t total_count) {
    Progress progress = {label, total_count, .start_time = get_monotonic_seconds(),
                         .is_visible = total_count > 0 && terminal_supports_escapes(stderr)};
    if (progress.is_visible)
        draw_bar(&progress);
    return progress;
}

void progress_advance(Progress *progress, bool has_failed) {
    progress->done_count++;
    progress->failed_count += has_failed;
    if (progress->is_visible && get_monotonic_seconds() - progress->draw_time >= redraw_seconds)
        draw_bar(progress);
}
