/* Streams the log through a pipe to gclab-replay, so that it takes constant memory. */
#include "analysis/engine/allocators/allocation_log.h"

#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static struct {
    pid_t process;
    FILE *events; /* NULL if only the total is tracked */
    int result_descriptor;
    HostLayout layout;
    uint64_t arena_request_count;
} replay;

static uint64_t total_bytes, peak_bytes;
static void (*peak_listener)(void);

static void send_event(uint64_t block_id, uint64_t size) {
    AllocationEvent event = {block_id, size};
    if (replay.events)
        fwrite_unlocked(&event, sizeof event, 1, replay.events);
}

static void log_resize(Block block, BlockUse use, size_t old_size, size_t new_size) {
    send_event(block.id, new_size);
    if (use == BLOCK_ARENA && new_size > old_size &&
        replay.arena_request_count++ == replay.layout.growth_count &&
        replay.layout.bytes_after_arena)
        send_event(BLOCK_ID_AFTER_ARENA, replay.layout.bytes_after_arena);
    total_bytes += new_size - old_size;
    if (total_bytes > peak_bytes) {
        peak_bytes = total_bytes;
        if (peak_listener)
            peak_listener();
    }
}

void allocation_log_track_total(void) {
    total_bytes = peak_bytes = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t id = 0; id < HOST_MAX_BLOCKS; id++) {
            HostBlock block = host_blocks[id];
            bool is_early = replay.layout.is_arena_first && block.use == BLOCK_ARENA;
            if (block.size && is_early == (pass == 0))
                log_resize((Block){id}, block.use, 0, block.size);
        }
    }
    host_observe(log_resize);
}

void allocation_log_start(HostLayout layout) {
    replay = (typeof(replay)){.layout = layout};
    int event_pipe[2], result_pipe[2];
    if (pipe2(event_pipe, O_CLOEXEC) || pipe2(result_pipe, O_CLOEXEC) ||
        !(replay.events = fdopen(event_pipe[1], "w")))
        exit_with_error(EXIT_FAILED, "cannot create a pipe for the allocation log: %m");
    AUTO_FREE char *program = get_library_path("gclab-replay");
    /* The environment is empty, since jemalloc would read options from it. */
    replay.process = process_spawn((SpawnOptions){(const char *[]){program, NULL},
                                                  .descriptors = {event_pipe[0], result_pipe[1]},
                                                  .has_empty_environment = true});
    if (replay.process < 0)
        exit_with_error(EXIT_FAILED, "cannot start %s: %m", program);
    close(event_pipe[0]);
    close(result_pipe[1]);
    replay.result_descriptor = result_pipe[0];
    if (layout.bytes_before_arena)
        send_event(BLOCK_ID_BEFORE_ARENA, layout.bytes_before_arena);
    allocation_log_track_total();
}

uint64_t allocation_log_get_total(void) {
    return total_bytes;
}

void allocation_log_on_peak(void (*listener)(void)) {
    peak_listener = listener;
}

AllocatorPeaks allocation_log_finish(void) {
    host_observe(NULL);
    bool has_write_error = ferror(replay.events);
    has_write_error |= fclose(replay.events) != 0;
    replay.events = NULL;
    AllocatorPeaks peaks;
    ssize_t length = TEMP_FAILURE_RETRY(read(replay.result_descriptor, &peaks, sizeof peaks));
    close(replay.result_descriptor);
    int status = process_wait(replay.process);
    if (has_write_error || length != sizeof peaks || status != 0)
        exit_with_error(EXIT_FAILED, "gclab-replay failed: %s", process_describe_status(status));
    peaks.requested = peak_bytes;
    peaks.dlmalloc += replay.layout.initial_memory;
    peaks.pages += replay.layout.initial_memory;
    peaks.jemalloc += replay.layout.initial_memory;
    return peaks;
}
