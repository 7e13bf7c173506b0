/* gclab list: prints the strategies, workloads, suites, profiles or decision records. */
#include "strategies/list.h"
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/suite.h"
#include "analysis/config/profile_file.h"
#include "analysis/records/record.h"
#include "analysis/support/terminal.h"
#include "gc/spec.h"
#include <inttypes.h>

enum { OPTION_COLUMN = 28 };

static void list_option(const Option *option) {
    char value[SPEC_MAX_TEXT], range[SPEC_MAX_TEXT];
    option_format_value(option, option->initial, value);
    option_format_range(option, range);
    g_autofree char *term = g_strdup_printf("%s=%s", option->name, value);
    g_autofree char *text = g_strdup_printf("%s (%s%s%s)", option->help, range,
                                            option->needs ? "; needs " : "", option->needs ?: "");
    terminal_print_entry(term, OPTION_COLUMN, text);
}

static void list_options(const Option *options) {
    for (; options && options->name; options++)
        list_option(options);
}

static void list_counters(const StrategyCounter *counters) {
    for (; counters && counters->name; counters++)
        terminal_print_entry(format_fixed_string(STRATEGY_FIELD_PREFIX "%s", counters->name).text,
                             OPTION_COLUMN, counters->help);
}

static void print_heading(const char *name, const char *text) {
    printf("%s%s%s  ", terminal_get_escape(STYLE_BOLD), name, terminal_get_escape(STYLE_PLAIN));
    terminal_print_wrapped(text, strlen(name) + 2);
}

static void list_strategies(void) {
    for (const Strategy *const *strategy = strategies; *strategy; strategy++) {
        print_heading((*strategy)->name, (*strategy)->summary);
        list_options((*strategy)->options);
        if ((*strategy)->defaults)
            terminal_print_entry("and by default", OPTION_COLUMN, (*strategy)->defaults);
        list_counters((*strategy)->counters);
        putchar('\n');
    }
    print_heading("Every strategy", "how the arena grows");
    list_options(sizing_growth_options);
    putchar('\n');
    print_heading("Every strategy that collects", "when to collect, and how much arena to keep");
    list_options(sizing_threshold_options);
    list_options(sizing_refit_options);
}

static void list_workloads(void) {
    enum { COLUMN = 18 };
    AUTO_STRING_LIST names = workload_list_bundled();
    for (size_t i = 0; i < names.count; i++) {
        Workload workload = workload_resolve_or_exit(names.items[i]);
        terminal_print_entry(workload.name, COLUMN, workload.summary);
        for (size_t j = 0; j < workload.size_count; j++) {
            const WorkloadSize *size = &workload.sizes[j];
            printf("%*s  %s=%" PRIu64 " (small: %" PRIu64 ")\n", COLUMN, "", size->name,
                   size->default_value, size->small_value);
        }
        workload_clear(&workload);
    }
}

static void list_profiles(void) {
    AUTO_STRING_LIST names = profile_list_bundled();
    for (size_t i = 0; i < names.count; i++) {
        g_autoptr(ConfigNode) root = profile_load_bundled(names.items[i]);
        print_heading(names.items[i], config_read_text(config_require(root, "description")));
        for (const Option *setting = profile_settings; setting->name; setting++) {
            const ConfigNode *value = config_get(root, setting->name);
            if (value)
                printf("  %s=%s\n", setting->name, config_read_text(value));
        }
        putchar('\n');
    }
    print_heading("Every profile", "its settings, with their defaults");
    list_options(profile_settings);
}

static void list_records(void) {
    enum { COLUMN = 22 };
    g_autoptr(GPtrArray) records = record_list_bundled();
    for (size_t i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        terminal_print_entry(record->name, COLUMN, record_get_text(record, "title"));
        if (record->aliases->len == 0)
            continue;
        g_autofree char *aliases = g_strjoinv(", ", (char **)record->aliases->pdata);
        g_autofree char *text = g_strconcat("aliases: ", aliases, NULL);
        terminal_print_entry("", COLUMN, text);
    }
}

static ExitCode execute_list(int argc, char **argv) {
    static const char *const topics[] = {"strategies", "workloads", "suites",
                                         "profiles",   "records",   NULL};
    static void (*const functions[])(void) = {list_strategies, list_workloads, list_suites,
                                              list_profiles, list_records};
    AUTO_STRING_LIST operands = options_parse(&command_list, (CliOption[]){{}}, argc, argv);
    if (operands.count != 1)
        exit_with_usage_error(&command_list, "say what to list: %s", command_list.usage);
    functions[options_find_choice(&command_list, "list", operands.items[0], topics)]();
    return EXIT_OK;
}

const Command command_list = {
    .name = "list",
    .usage = "strategies | workloads | suites | profiles | records",
    .description =
        "Lists the strategies with their options and counters, the workloads with their sizes, the "
        "suites with their members, the profiles with their settings, or the decision records that "
        "can be reproduced.",
    .example = "gclab list strategies",
    .main = execute_list,
};
