/* Runs each program under the reference strategy, and then each mode as one job per program. */
#include "analysis/check/check.h"

#include "analysis/check/job.h"
#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/terminal.h"
#include <inttypes.h>
#include <math.h>

enum { BASE_TIME_LIMIT = 120, MAX_MODE_SLOWDOWN = 1000, RANDOM_PROGRAM_COUNT = 3 };

typedef struct {
    const CheckOptions *options;
    JobLimits limits;
    char *program_directory;
    Arm reference_arm;
    Workload *programs;
    CheckResult *references; /* one for each program, in shared memory */
    size_t program_count;
    const CheckMode *mode; /* the current one */
    Workload mode_program; /* valid if `mode->program` is set */
} Check;

static const char *get_program_directory(Check *check) {
    AUTO_FREE char *path = get_data_path("analysis/check");
    if (!check->program_directory && !(check->program_directory = realpath(path, NULL)))
        exit_with_error(EXIT_FAILED, "cannot find the conformance suite in %s: %m", path);
    return check->program_directory;
}

static StringList list_suite(const char *directory) {
    AUTO_FREE char *suite_directory = xasprintf("%s/suite", directory);
    AUTO_STRING_LIST names = directory_list(suite_directory, ".js");
    StringList programs = {};
    for (size_t i = 0; i < names.count; i++)
        string_list_append_printf(&programs, "%s/%s.js", suite_directory, names.items[i]);
    for (int seed = 1; seed <= RANDOM_PROGRAM_COUNT; seed++)
        string_list_append_printf(&programs, "%s/random.js,seed=%d", directory, seed);
    return programs;
}

static void run_reference_job(size_t index, void *context) {
    Check *check = context;
    check->references[index] = check_run_reference(&check->reference_arm, &check->programs[index]);
}

static void run_references(Check *check, StringList texts) {
    check->reference_arm = arm_resolve_or_exit(CHECK_REFERENCE_STRATEGY);
    size_t count = check->program_count = texts.count;
    check->programs = xcalloc(count, sizeof *check->programs);
    for (size_t i = 0; i < count; i++)
        check->programs[i] = workload_resolve_or_exit(texts.items[i]);
    check->references = allocate_shared_memory(count, sizeof *check->references);
    JobReport *reports = allocate_shared_memory(count, sizeof *reports);
    size_t failed_index = jobs_run(run_reference_job, check, reports, count, check->limits);
    if (failed_index < count)
        exit_with_error(EXIT_FAILED, "%s under " CHECK_REFERENCE_STRATEGY ", the reference: %s",
                        check->programs[failed_index].text, reports[failed_index].failure);
}

/* The suite's programs that observe collection fail under a strategy that never collects. */
static void remove_observing_programs(Check *check) {
    size_t count = 0;
    for (size_t i = 0; i < check->program_count; i++) {
        if (check->references[i].observes_collection)
            continue;
        check->programs[count] = check->programs[i];
        check->references[count++] = check->references[i];
    }
    check->program_count = count;
}

static double get_max_reference_seconds(const Check *check) {
    double seconds = 0;
    for (size_t i = 0; i < check->program_count; i++)
        seconds = fmax(seconds, check->references[i].seconds);
    return seconds;
}

static CheckTarget get_target(const Check *check, size_t index) {
    bool has_own_program = check->mode->program;
    return (CheckTarget){
        check->options->arm, has_own_program ? &check->mode_program : &check->programs[index],
        has_own_program ? NULL : &check->references[index], check->options->effort};
}

static void run_mode_job(size_t index, void *context) {
    const Check *check = context;
    CheckTarget target = get_target(check, index);
    check->mode->check(&target);
}

static void print_verdict(Style style, const char *verdict, const CheckMode *mode) {
    printf("%s%-4s%s  %-10s  ", terminal_get_escape(style), verdict,
           terminal_get_escape(STYLE_PLAIN), mode->name);
}

static void print_failure(const Check *check, const char *program, const JobReport *report) {
    const CheckMode *mode = check->mode;
    const char *argv[10] = {"gclab", "check", "--gc", check->options->spec, "--mode", mode->name};
    size_t argument_count = 6;
    FixedString effort = format_fixed_string("--effort=%" PRIu64, check->options->effort);
    AUTO_FREE char *operand = xasprintf("%s%s", program[0] == '-' ? "./" : "", program);
    if (check->options->effort != CHECK_DEFAULT_EFFORT)
        argv[argument_count++] = effort.text;
    AUTO_FREE char *profile =
        check->options->profile ? profile_format_inline(check->options->profile) : NULL;
    if (profile) {
        argv[argument_count++] = "--profile";
        argv[argument_count++] = profile;
    }
    if (!mode->program)
        argv[argument_count++] = operand;
    AUTO_FREE char *replay = format_shell_command(argv, argument_count);
    print_verdict(STYLE_BAD, "FAIL", mode);
    printf("%s\n\n%s\n\n  program: %s\n  run:     %s\n  replay:  %s\n"
           "           (add --in-process to run it under a debugger)\n",
           mode->summary, report->failure, program, report->settings, replay);
}

static bool run_mode(Check *check) {
    const CheckMode *mode = check->mode;
    const Arm *arm = check->options->arm;
    if (mode->needs_collection && !arm->spec.strategy->collect) {
        print_verdict(STYLE_DIM, "-", mode);
        printf("skipped, as %s never collects\n", arm->name);
        return true;
    }
    if (mode->program) {
        AUTO_FREE char *path = xasprintf("%s/%s", get_program_directory(check), mode->program);
        check->mode_program = workload_resolve_or_exit(path);
    }
    size_t count = mode->program ? 1 : check->program_count;
    JobReport *reports = allocate_shared_memory(count, sizeof *reports);
    size_t failed_index = jobs_run(run_mode_job, check, reports, count, check->limits);
    if (failed_index < count) {
        print_failure(check, get_target(check, failed_index).program->text, &reports[failed_index]);
        return false;
    }
    uint64_t run_count = 0, pause_count = 0;
    for (size_t i = 0; i < count; i++) {
        run_count += reports[i].run_count;
        pause_count += reports[i].verified_pause_count;
    }
    print_verdict(STYLE_GOOD, "ok", mode);
    printf("%-55s %5s runs, %6s pauses verified\n", mode->summary, format_count(run_count).text,
           format_count(pause_count).text);
    return true;
}

static bool is_mode_selected(const CheckOptions *options, const CheckMode *mode) {
    if (options->mode_mask)
        return options->mode_mask >> (mode - check_modes) & 1;
    return !mode->program || options->programs.count == 0;
}

bool check_strategy(const CheckOptions *options) {
    check_run_set_profile(options->profile);
    bool uses_suite = options->programs.count == 0;
    bool has_default_limit = options->time_limit == CHECK_DEFAULT_TIME_LIMIT;
    Check check = {options,
                   .limits = {options->process_count,
                              has_default_limit ? BASE_TIME_LIMIT : (unsigned)options->time_limit}};
    run_references(&check,
                   uses_suite ? list_suite(get_program_directory(&check)) : options->programs);
    if (uses_suite && !options->arm->spec.strategy->collect)
        remove_observing_programs(&check);
    if (has_default_limit)
        check.limits.time_limit +=
            (unsigned)(MAX_MODE_SLOWDOWN * get_max_reference_seconds(&check));
    for (check.mode = check_modes; check.mode->name; check.mode++)
        if (is_mode_selected(options, check.mode) && !run_mode(&check))
            return false;
    printf("\n%s passes on %zu program%s.\n", options->spec, check.program_count,
           get_plural_suffix(check.program_count));
    return true;
}
