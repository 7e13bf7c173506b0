/* gclab explain: a breakdown of one run's memory and instructions. */
#include "analysis/cli/commands.h"
#include "analysis/cli/run_options.h"
#include "analysis/engine/measure.h"
#include "analysis/report/explain/explanation.h"
#include "analysis/request/inspection.h"
#include "analysis/support/files.h"
#include "analysis/support/output_directory.h"

/* It has no barrier, and collects at the same points as the strategies that add one to it. */
static const char barrier_free_spec[] = "minor";

/* An inspection's time limit, as a multiple of the run's. */
enum { INSPECTION_TIME_FACTOR = 100 };

static Row *execute_or_exit(const RunRequest *request, RunProcess process,
                            const char *const *command) {
    Row *row = request_execute(request, process, command, OUTPUT_ERRORS);
    if (!row_is_ok(row))
        exit_with_error(EXIT_FAILED, "cannot explain a run whose status is %s: %s",
                        row_get_text(row, "status"), row_get_text(row, "replay"));
    return row;
}

/* An uninspected run comes first, so that a program that never terminates writes no logs.
 * `directory` may be NULL. */
static Row *inspect_request(RunRequest request, InspectDepth depth, const char *directory) {
    row_unref(execute_or_exit(&request, PROCESS_TIMING, NULL));
    request.time_limit *= INSPECTION_TIME_FACTOR;
    const char *command[] = {
        "inspect", "--depth", inspect_depth_names[depth], directory ? "--output" : NULL,
        directory, NULL};
    return execute_or_exit(&request, PROCESS_COUNTING, command);
}

/* Removes the cap and the budget, which this strategy might exceed. */
static Row *inspect_without_barrier(RunRequest request) {
    Arm arm = arm_resolve_or_exit(barrier_free_spec);
    request.arm = &arm;
    request.cap = request.heap = 0;
    Row *row = inspect_request(request, INSPECT_COUNTS, NULL);
    arm_clear(&arm);
    return row;
}

static void write_files(const Row *run, const Document *document, const char *directory) {
    g_autofree char *path = g_build_filename(directory, "explanation.json", NULL);
    g_autofree char *line = row_format(run);
    FILE *file = file_create(path);
    fputs(line, file);
    file_close(file, path);
    document_write_html(document, directory, "explanation.html");
    printf("\nWrote %s/explanation.html, with pauses.jsonl, trace.json and peak.heapsnapshot "
           "beside it.\n",
           directory);
}

static ExitCode execute_explain(int argc, char **argv) {
    const char *directory = NULL, *other_spec = NULL;
    uint64_t other_seed = UINT64_MAX;
    const CliOption options[] = {
        {"output", "DIR",
         "also write a page with plots, the pause log, a Chrome trace and a heap snapshot",
         .letter = 'o', .text = &directory},
        {"other-gc", "SPEC", "compare the run with one under this strategy", .text = &other_spec},
        {"other-seed", "N", "compare the run with one that has this seed", .number = &other_seed,
         .max = RUN_MAX_INTEGER},
        {},
    };
    RunRequest request = run_options_parse(&command_explain, options, argc, argv);
    Arm other_arm = other_spec ? arm_resolve_or_exit(other_spec) : (Arm){};
    if (request.counter == COUNTER_NONE)
        exit_with_usage_error(&command_explain, "an explanation needs a counter");
    run_options_check_measurable(&request);
    if (directory && request.pause_log)
        exit_with_usage_error(&command_explain, "--output writes the pause log already");
    g_autofree char *pause_log = NULL;
    if (directory) {
        lock_output_directory(directory, DIRECTORY_EXPLANATION);
        pause_log = g_strdup_printf("%s/pauses.jsonl", directory);
        request.pause_log = pause_log;
    }

    AUTO_ROW *run = inspect_request(request, INSPECT_SURVIVAL, directory);
    measure_warn_of_caught_errors(run);
    request.pause_log = NULL;
    AUTO_ROW *other = NULL;
    if (other_spec || other_seed != UINT64_MAX) {
        RunRequest other_request = request;
        other_request.arm = other_spec ? &other_arm : request.arm;
        other_request.seed = other_seed == UINT64_MAX ? request.seed : other_seed;
        other = inspect_request(other_request, INSPECT_HEAP, NULL);
        measure_warn_of_caught_errors(other);
    }
    arm_clear(&other_arm);
    AUTO_ROW *barrier_free =
        row_get_flag(run, "has_barrier") ? inspect_without_barrier(request) : NULL;

    Explanation explanation = {run, other, barrier_free};
    g_autoptr(PlotSet) plots = plot_set_create(IMAGE_SVG, "%s", directory ?: ".");
    if (directory) {
        explanation_add_figures(&explanation, plots);
        plot_set_render(plots);
    }
    g_autoptr(Document) document = explanation_create_document(&explanation, plots);
    document_print(document);
    if (directory)
        write_files(run, document, directory);
    return EXIT_OK;
}

const Command command_explain = {
    .name = "explain",
    .usage = "FILE.js... | WORKLOAD",
    .description =
        "Splits a run's peak into live data, garbage, fragmentation, reserve, metadata and host "
        "overhead. Shows the heap over time, instructions by phase and function, the barrier's "
        "cost, cell counts and a survival curve. With a second run, finds where the two diverge.",
    .example = "gclab explain --gc cards --seed 3 --other-seed 4 -o why json",
    .main = execute_explain,
};
