/* The command lines of a request, and running them. */
#include "analysis/request/request.h"

#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* These three append nothing for NULL, 0 and false. */

static void append_text(StringList *argv, const char *option, const char *text) {
    if (text) {
        string_list_append(argv, option);
        string_list_append(argv, text);
    }
}

static void append_integer(StringList *argv, const char *option, uint64_t integer) {
    if (integer)
        append_text(argv, option, format_fixed_string("%" PRIu64, integer).text);
}

static void append_flag(StringList *argv, const char *option, bool is_set) {
    if (is_set)
        string_list_append(argv, option);
}

static void append_request(StringList *argv, const RunRequest *request) {
    append_text(argv, "--gc", request->arm->text);
    AUTO_FREE char *profile = request->profile ? profile_format_inline(request->profile) : NULL;
    append_text(argv, "--profile", profile);
    append_integer(argv, "--seed", request->seed);
    if (request->perturbation.kind != PERTURB_SCALED)
        append_text(argv, "--perturb", perturbation_names[request->perturbation.kind]);
    append_integer(argv, "--ballast-range", request->perturbation.ranges.ballast);
    append_integer(argv, "--garbage-range", request->perturbation.ranges.garbage);
    if (request->counter != counter_get_default())
        append_text(argv, "--counter", counter_names[request->counter]);
    append_text(argv, "--cache", request->measurement.cache);
    append_text(argv, "--events", request->measurement.events);
    append_text(argv, "--fault-prices", request->measurement.fault_prices);
    append_integer(argv, "--cap", request->cap);
    append_integer(argv, "--heap", request->heap);
    append_integer(argv, "--padding", request->padding);
    append_integer(argv, "--stress", request->stress);
    append_integer(argv, "--slice", request->slice);
    append_flag(argv, "--restore", request->restore);
    append_flag(argv, "--verify", request->verify);
    append_flag(argv, "--plain-seal", request->plain_seal);
    append_text(argv, "--prelude", request->prelude ? request->prelude->text : NULL);
    for (size_t i = 0; i < request->workload_count; i++) {
        const char *text = request->workloads[i].text;
        string_list_append_printf(argv, "%s%s", text[0] == '-' ? "./" : "", text);
    }
}

static char *get_engine_path(const RunRequest *request, RunProcess process) {
    bool is_counted = process == PROCESS_COUNTING && request->counter == COUNTER_EXACT;
    const char *plugin = is_counted ? request->arm->counted_program : request->arm->plain_program;
    if (plugin)
        return xstrdup(plugin);
    return is_counted ? get_library_path("gclab-counted") : get_program_path();
}

StringList request_build_argv(const RunRequest *request, RunProcess process,
                              const char *const *command) {
    bool is_only_timed = process == PROCESS_TIMING && request->counter != COUNTER_NONE;
    const char *engine_command[] = {"engine", is_only_timed ? "--only-time" : NULL, NULL};
    AUTO_FREE char *program = get_engine_path(request, process);
    StringList argv = {};
    string_list_append(&argv, program);
    for (command = command ?: engine_command; *command; command++)
        string_list_append(&argv, *command);
    string_list_append_printf(&argv, "--time-limit=%g", request->time_limit);
    append_text(&argv, "--pause-log", is_only_timed ? NULL : request->pause_log);
    append_integer(&argv, "--scratch-reserve", request->scratch_reserve);
    append_request(&argv, request);
    return argv;
}

char *request_format_replay(const RunRequest *request) {
    AUTO_STRING_LIST argv = {};
    append_text(&argv, "gclab", "run");
    append_text(&argv, "--stats", "-");
    append_request(&argv, request);
    return format_shell_command(argv.items, argv.count);
}

static Row *execute_once(const RunRequest *request, const char *const *argv, RunOutput output) {
    SpawnOptions options = {
        argv,
        .descriptors[STDOUT_FILENO] = output == OUTPUT_ALL ? SPAWN_INHERIT : SPAWN_NULL_DEVICE,
        .descriptors[STDERR_FILENO] = output == OUTPUT_NONE ? SPAWN_NULL_DEVICE : SPAWN_INHERIT};
    ByteBuffer text;
    int status = process_run(options, ROW_DESCRIPTOR, &text);
    Row *row = row_parse(text.bytes);
    free(text.bytes);
    if (row)
        return row;
    AUTO_FREE char *cause = process_describe_status(status);
    if (output != OUTPUT_NONE) {
        /* In these cases the process has printed its own message, or needs none. */
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
            raise(SIGPIPE);
        if (status == W_EXITCODE(EXIT_USAGE, 0) || status == W_EXITCODE(EXIT_FAILED, 0))
            exit(WEXITSTATUS(status));
        print_warning("the run crashed: %s", cause);
    }
    return request_create_failure_row(request, RUN_CRASH, cause);
}

Row *request_execute(const RunRequest *request, RunProcess process, const char *const *command,
                     RunOutput output) {
    for (RunRequest attempt = *request;;) {
        AUTO_STRING_LIST argv = request_build_argv(&attempt, process, command);
        AUTO_ROW *row = execute_once(request, argv.items, output);
        if (!request_increase_scratch_reserve(&attempt, row))
            return row_ref(row);
        if (output == OUTPUT_ALL) {
            print_warning("scratch memory exceeded the budget; repeating the run without output, "
                          "with %s reserved for scratch",
                          format_size(attempt.scratch_reserve).text);
            output = OUTPUT_ERRORS;
        }
    }
}
