/* The hidden commands that gclab starts as child processes. */
#include "analysis/cli/commands.h"
#include "analysis/cli/run_options.h"
#include "analysis/engine/inspection/inspect.h"
#include "analysis/engine/measure.h"

/* Exempts the engine's programs from LeakSanitizer, which calls this function at exit. They execute
 * one command and exit with the heap open. The driver does not link this file, so it is checked. */
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
    return true;
}

static ExitCode execute_engine(int argc, char **argv) {
    bool is_only_timed = false;
    const CliOption options[] = {
        {"only-time", NULL, "measure time and RSS only", .flag = &is_only_timed},
        {},
    };
    RunRequest request = run_options_parse(&command_engine, options, argc, argv);
    arm_exec_linked_program(request.arm, argv);
    if (is_only_timed)
        return measure_send_row(measure_time(&request));
    PauseObserver observer = {pause_log_begin_pause, pause_log_end_pause};
    CounterRead read = counter_start(request.counter, request.measurement, argv);
    return measure_send_row(measure_all(&request, read, observer));
}

const Command command_engine = {
    .name = "engine",
    .usage = "FILE.js... | WORKLOAD",
    .description = "One process of a measured run. It writes its row to descriptor 3.",
    .example = "gclab engine --counter none splay 3>row.json",
    .main = execute_engine,
};

static ExitCode execute_inspect(int argc, char **argv) {
    const char *output_directory = NULL;
    InspectDepth depth = INSPECT_SURVIVAL;
    const CliOption options[] = {
        {"output", "DIR", "the directory for the trace and the snapshot",
         .text = &output_directory},
        {"depth", "NAME", "stop after counts, heap or survival (the default)", .choice = &depth,
         .choices = inspect_depth_names},
        {},
    };
    RunRequest request = run_options_parse(&command_inspect, options, argc, argv);
    arm_exec_linked_program(request.arm, argv);
    CounterRead read = counter_start(request.counter, request.measurement, argv);
    return measure_send_row(inspect_run(&request, read, output_directory, depth));
}

const Command command_inspect = {
    .name = "inspect",
    .usage = "FILE.js... | WORKLOAD",
    .description = "The child process of explain. It writes its findings to descriptor 3.",
    .example = "gclab inspect --counter callgrind splay,small 3>findings.json",
    .main = execute_inspect,
};

static ExitCode execute_spec(int argc, char **argv) {
    bool should_describe = false;
    const CliOption options[] = {
        {"describe", NULL, "print the options and counters as JSON", .flag = &should_describe},
        {},
    };
    StringList operands = options_parse(&command_spec, options, argc, argv);
    if (operands.count != 1)
        exit_with_usage_error(&command_spec, "expected one SPEC, got %zu", operands.count);
    Arm arm;
    char *error;
    bool is_valid = arm_resolve(&arm, operands.items[0], &error);
    if (is_valid && should_describe)
        json_dumpf(arm_describe(&arm), stdout, 0);
    else
        fputs(is_valid ? arm.text : error, stdout);
    return is_valid ? EXIT_OK : EXIT_USAGE;
}

const Command command_spec = {
    .name = "spec",
    .usage = "SPEC",
    .description = "Prints the SPEC with every effective option, or why it is invalid.",
    .example = "gclab spec ./mine.c,growth=2",
    .main = execute_spec,
};
