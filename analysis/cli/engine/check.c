/* gclab check: tests a strategy against the heap's contract. */
#include "analysis/check/check.h"
#include "analysis/cli/commands.h"
#include "analysis/request/suite.h"
#include "analysis/support/resources.h"
#include "strategies/list.h"

static ExitCode execute_check(int argc, char **argv) {
    CheckOptions check = {.spec = DEFAULT_STRATEGY_NAME,
                          .effort = CHECK_DEFAULT_EFFORT,
                          .process_count = resources_get_cpu_count(),
                          .time_limit = CHECK_DEFAULT_TIME_LIMIT};
    bool is_in_process = false;
    const char *profile_text = NULL;
    AUTO_STRING_LIST mode_names = {}, selected_modes = {};
    AUTO_FREE char *mode_help = xstrdup("only this mode, one of");
    for (const CheckMode *mode = check_modes; mode->name; mode++) {
        string_list_append(&mode_names, mode->name);
        AUTO_FREE char *prefix = mode_help;
        mode_help =
            xasprintf("%s %s%s", prefix, mode->name, mode[1].name ? "," : "; may be repeated");
    }
    const CliOption options[] = {
        {"gc", "SPEC", "the strategy, or a C file (default: " DEFAULT_STRATEGY_NAME ")",
         .text = &check.spec},
        {"profile", "PROFILE", PROFILE_OPTION_HELP, .text = &profile_text},
        {"mode", "NAME", mode_help, .list = &selected_modes},
        {"effort", "N", "about how many collections to force in one run (default: 300)",
         .number = &check.effort, .min = 1, .max = UINT32_MAX},
        {"jobs", "N", "how many processes to use (default: one for each core)", 'j',
         .number = &check.process_count, .min = 1, .max = 1024},
        {"time-limit", "SECONDS",
         "for one program in one mode (default: 120, and more for a long one; 0 for none)",
         .number = &check.time_limit, .max = UINT32_MAX},
        {"in-process", NULL, "start no other process, for a debugger", .flag = &is_in_process},
        {},
    };
    check.programs = suite_expand_or_exit(options_parse(&command_check, options, argc, argv));
    for (size_t i = 0; i < selected_modes.count; i++)
        check.mode_mask |= UINT64_C(1) << options_find_choice(
                               &command_check, "mode", selected_modes.items[i], mode_names.items);
    if (is_in_process)
        check.process_count = 0;
    Arm arm = arm_resolve_or_exit(check.spec);
    arm_exec_linked_program(&arm, argv);
    check.arm = &arm;
    AUTO_FREE Profile *profile = profile_resolve_or_exit(profile_text);
    check.profile = profile;
    return check_strategy(&check) ? EXIT_OK : EXIT_FAILED;
}

const Command command_check = {
    .name = "check",
    .usage = "[FILE.js | WORKLOAD | @SUITE]...",
    .description =
        "Runs the bundled conformance suite, or each of your programs, under the strategy in "
        "several stress-test modes. A verifier checks the heap around each pause, and the output "
        "and the object graph must be those under " CHECK_REFERENCE_STRATEGY ". It stops at the "
        "first fault, names it, and prints the command that replays it.",
    .example = "gclab check --gc ./mine.c\ngclab check --gc cards,card-size=64 splay,small",
    .main = execute_check,
};
