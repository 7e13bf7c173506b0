/* gclab run: one run, measured or not. */
#include "analysis/cli/commands.h"
#include "analysis/cli/run_options.h"
#include "analysis/engine/measure.h"
#include "analysis/support/output_directory.h"
#include <libgen.h>
#include <string.h>

/* The timing process runs first and alone, and its output is the one that the user sees. */
static Row *execute_both_processes(RunRequest *request) {
    AUTO_ROW *timing_row = request_execute(request, PROCESS_TIMING, NULL, OUTPUT_ALL);
    if (request->counter == COUNTER_NONE || (!row_is_ok(timing_row) && !request->pause_log))
        return row_ref(timing_row);
    request->scratch_reserve = row_get_integer(timing_row, "withheld_bytes");
    Row *row = request_execute(request, PROCESS_COUNTING, NULL, OUTPUT_ERRORS);
    row_merge_timing(row, timing_row);
    if (row_get_status(row) == RUN_DIVERGED)
        print_warning("%s", row_get_text(row, "error"));
    return row;
}

/* Protects the user who mistakes --stats for a flag, or expects it to append. */
static void check_overwritable(const char *path) {
    if (!path)
        return;
    if (text_ends_with(path, ".js") || text_ends_with(path, ".mjs"))
        exit_with_usage_error(&command_run,
                              "--stats and --pause-log name a file to write, not a script");
    AUTO_FREE char *copy = xstrdup(path);
    if (strcmp(basename(copy), RESULTS_FILE) == 0 &&
        is_output_directory(dirname(copy), DIRECTORY_RESULTS))
        exit_with_error(EXIT_USAGE, "%s holds an experiment's rows; name another file", path);
}

static bool run_in_child_process(const RunRequest *request) {
    AUTO_ROW *row = request_execute(request, PROCESS_TIMING, NULL, OUTPUT_ALL);
    return row_is_ok(row);
}

/* Limiting scratch memory to a budget can take several attempts, and so needs child processes. */
static bool run_without_row(const RunRequest *request, char **argv) {
    if (request->heap) {
        run_options_check_rereadable(request);
        return run_in_child_process(request);
    }
    arm_exec_linked_program(request->arm, argv);
    return run_unmeasured(request) == RUN_OK;
}

/* Returns the file for the rows, or NULL if `stats_path` is NULL. */
static FILE *open_stats_file(const char *stats_path) {
    check_overwritable(stats_path);
    return !stats_path ? NULL : strcmp(stats_path, "-") == 0 ? stdout : file_create(stats_path);
}

static bool run_with_row(RunRequest *request, FILE *stats_file) {
    AUTO_ROW *row = execute_both_processes(request);
    measure_warn_of_caught_errors(row);
    AUTO_FREE char *text = row_format(row);
    if (stats_file)
        fputs(text, stats_file);
    return row_is_ok(row);
}

/* Runs each member in a new process, even after one has failed. */
static bool run_members(RunRequest suite_request, StringList members, FILE *stats_file) {
    bool is_ok = true;
    for (size_t i = 0; i < members.count; i++) {
        fflush(NULL);
        fprintf(stderr, "%s\n", members.items[i]);
        RunRequest request = run_options_select_member(suite_request, members.items[i]);
        is_ok &= stats_file ? run_with_row(&request, stats_file) : run_in_child_process(&request);
    }
    return is_ok;
}

static ExitCode execute_run(int argc, char **argv) {
    const char *stats_path = NULL;
    const CliOption options[] = {
        {"stats", "FILE", "measure the run and write its row of JSON; - is standard output",
         .text = &stats_path},
        {},
    };
    AUTO_STRING_LIST members = {};
    RunRequest request = run_options_parse_with_suite(&command_run, options, argc, argv, &members);
    bool is_suite = members.count > 0, is_measured = stats_path || request.pause_log;
    if (!is_suite && !is_measured)
        return run_without_row(&request, argv) ? EXIT_OK : EXIT_FAILED;
    if (is_suite && request.pause_log)
        exit_with_usage_error(&command_run, "--pause-log needs one workload, such as %s",
                              members.items[0]);

    if (is_measured)
        run_options_check_measurable(&request);
    check_overwritable(request.pause_log);
    FILE *file = open_stats_file(stats_path);
    bool is_ok = is_suite ? run_members(request, members, file) : run_with_row(&request, file);
    if (file && file != stdout)
        file_close(file, stats_path);
    return is_ok ? EXIT_OK : EXIT_FAILED;
}

const Command command_run = {
    .name = "run",
    .usage = "FILE.js... | WORKLOAD | @SUITE",
    .description = "Runs the files in order, in one global scope. A workload or a file may be "
                   "followed by its sizes, as in splay,small or props,rounds=10. The members of a "
                   "suite run in turn, each in a new process.\n\n"
                   "With --stats it runs twice: plainly for time and RSS, then under the counter.",
    .example = "gclab run --gc cards --seed 3 --stats row.json splay",
    .main = execute_run,
};
