/* Parses the options that describe one run, and resolves the names in them. */
#include "analysis/cli/run_options.h"

#include "analysis/engine/counter/counter.h"
#include "analysis/request/suite.h"
#include "strategies/list.h"
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_TIME_LIMIT = 300, MAX_COMMAND_OPTIONS = 8 };

/* A suite's placeholder has no name. */
static void check_rereadable(const Workload *workload) {
    struct stat status;
    if (workload->name && stat(workload->name, &status) == 0 && S_ISFIFO(status.st_mode))
        exit_with_error(EXIT_USAGE, "this run has to read %s again, so save it to a file",
                        workload->name);
}

void run_options_check_rereadable(const RunRequest *request) {
    for (size_t i = 0; i < request->workload_count; i++)
        check_rereadable(&request->workloads[i]);
    if (request->prelude)
        check_rereadable(request->prelude);
}

/* Sets the ranges that the options did not give, if the seed needs them. */
static void calibrate_ranges(RunRequest *request) {
    PerturbationSizes *ranges = &request->perturbation.ranges;
    if (request->perturbation.kind != PERTURB_SCALED || request->seed == 0 ||
        (ranges->ballast && ranges->garbage))
        return;
    run_options_check_rereadable(request);
    RunRequest calibration = request_make_calibration(request);
    /* If the program fails, the measured run prints its error. */
    AUTO_ROW *row = request_execute(&calibration, PROCESS_TIMING, NULL, OUTPUT_NONE);
    if (row_is_transient_failure(row))
        print_warning(
            "the calibration run failed (%s), so --perturb scaled uses its minimum ranges",
            row_get_text(row, "error"));
    PerturbationSizes scaled = perturbation_scale_ranges(row, request->heap > 0);
    ranges->ballast = ranges->ballast ?: scaled.ballast;
    ranges->garbage = ranges->garbage ?: scaled.garbage;
}

/* The request's workloads, prelude and arm are static, so they live until the program exits. */
static Workload *workloads;

static void resolve_names(RunRequest *request, StringList operands, StringList *members,
                          const char *prelude_text, const char *spec) {
    static Workload prelude;
    static Arm arm;
    request->workloads = workloads = xcalloc(operands.count, sizeof *workloads);
    request->workload_count = operands.count;
    if (members && suite_is_whole_reference(operands.items[operands.count - 1]))
        *members = suite_expand_or_exit((StringList){operands.items + --operands.count, 1});
    for (size_t i = 0; i < operands.count; i++)
        workloads[i] = workload_resolve_or_exit(operands.items[i]);
    if (prelude_text) {
        prelude = workload_resolve_or_exit(prelude_text);
        request->prelude = &prelude;
    }
    arm = arm_resolve_or_exit(spec);
    request->arm = &arm;
}

RunRequest run_options_parse_with_suite(const Command *command, const CliOption *command_options,
                                        int argc, char **argv, StringList *members) {
    RunRequest request = {.counter = counter_get_default(), .time_limit = DEFAULT_TIME_LIMIT};
    const char *spec = DEFAULT_STRATEGY_NAME;
    const char *prelude = NULL, *profile_text = NULL;
    const CliOption shared_options[] = {
        {"gc", "SPEC",
         "the strategy, as NAME[,OPTION=VALUE...], where a C file may stand for the name "
         "(default: " DEFAULT_STRATEGY_NAME ")",
         .text = &spec},
        {"profile", "PROFILE", PROFILE_OPTION_HELP, .text = &profile_text},
        {"seed", "N", "which perturbation of the heap to start from (default: 0, none)",
         .number = &request.seed, .max = RUN_MAX_INTEGER},
        {"perturb", "scaled|wide|pad",
         "what a seed does: scaled draws live ballast and initial garbage from ranges that follow "
         "the program's size (default); wide draws them from fixed ranges; pad keeps 1000 bytes "
         "for each step of the seed",
         .choice = &request.perturbation.kind, .choices = perturbation_names},
        {"ballast-range", "SIZE", "the range of scaled's ballast (default: from a calibration run)",
         .size = &request.perturbation.ranges.ballast, .min = 1, .max = GIB},
        {"garbage-range", "SIZE", "the range of scaled's garbage (default: from a calibration run)",
         .size = &request.perturbation.ranges.garbage, .min = 1, .max = REQUEST_MAX_BUDGET},
        {"cap", "SIZE", "the maximum size of the arena (default: 2G)", .size = &request.cap,
         .min = 1, .max = HEAP_MAX_CAP},
        {"heap", "SIZE", "a fixed budget for the arena, side tables and scratch",
         .size = &request.heap, .min = 1, .max = REQUEST_MAX_BUDGET},
        {"scratch-reserve", "SIZE", NULL, .size = &request.scratch_reserve},
        {"counter", "NAME", "exact (default), pmu, callgrind or none", .choice = &request.counter,
         .choices = counter_names},
        {"cache", "L1,LL", CACHE_HELP, .text = &request.measurement.cache},
        {"events", "EVENT,...", EVENTS_HELP, .text = &request.measurement.events},
        {"fault-prices", "SMALL,HUGE", FAULT_PRICES_HELP,
         .text = &request.measurement.fault_prices},
        {"pause-log", "FILE", "write a line of JSON for each pause", .text = &request.pause_log},
        {"prelude", "FILE.js", "run this and seal the heap before measuring", .text = &prelude},
        {"plain-seal", NULL, "seal without moving short-lived cells to the end of the image",
         .flag = &request.plain_seal},
        {"padding", "SIZE", "untraced bytes to add to each object, a multiple of 8",
         .size = &request.padding, .max = REQUEST_MAX_PADDING},
        {"stress", "N", "collect at every Nth safepoint", .number = &request.stress, .min = 1,
         .max = RUN_MAX_INTEGER},
        {"verify", NULL, "check the heap before and after each pause", .flag = &request.verify},
        {"slice", "N", "stop and resume after every N safepoints", .number = &request.slice,
         .min = 1, .max = RUN_MAX_INTEGER},
        {"restore", NULL, "at each of those stops, restore a snapshot at another address",
         .flag = &request.restore},
        {"time-limit", "SECONDS", "terminate a run that takes longer (default: 300; 0 for never)",
         .seconds = &request.time_limit},
        {},
    };
    CliOption options[MAX_COMMAND_OPTIONS + COUNT_OF(shared_options)];
    size_t count = 0;
    for (; command_options[count].name; count++) {
        assert(count < MAX_COMMAND_OPTIONS);
        options[count] = command_options[count];
    }
    memcpy(options + count, shared_options, sizeof shared_options);
    AUTO_STRING_LIST operands = options_parse(command, options, argc, argv);
    if (operands.count == 0)
        exit_with_usage_error(command, "name a JavaScript file, or one of 'gclab list workloads'");
    resolve_names(&request, operands, members, prelude, spec);
    static Profile *profile;
    request.profile = profile = profile_resolve_or_exit(profile_text);
    char *error;
    if (!request_check(&request, &error))
        exit_with_usage_error(command, "%s", error);
    if (!members || members->count == 0)
        calibrate_ranges(&request);
    return request;
}

RunRequest run_options_parse(const Command *command, const CliOption *command_options, int argc,
                             char **argv) {
    return run_options_parse_with_suite(command, command_options, argc, argv, NULL);
}

RunRequest run_options_select_member(RunRequest suite_request, const char *member) {
    Workload *workload = &workloads[suite_request.workload_count - 1];
    workload_clear(workload);
    *workload = workload_resolve_or_exit(member);
    run_options_check_rereadable(&suite_request);
    calibrate_ranges(&suite_request);
    return suite_request;
}

void run_options_check_measurable(const RunRequest *request) {
    counter_require_available(request->counter);
    run_options_check_rereadable(request);
}
