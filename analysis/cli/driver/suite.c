/* gclab suite: adds, removes and shows suites. */
#include "analysis/cli/driver/suite.h"

#include "analysis/cli/commands.h"
#include "analysis/request/workload.h"
#include "analysis/suites/generate.h"
#include "analysis/suites/transaction.h"
#include "analysis/support/terminal.h"
#include <glib.h>

enum { COLUMN = 16 };

static void print_members(const Suite *suite) {
    g_autoptr(GString) members = g_string_new("");
    g_autofree char *own_prefix = g_strdup_printf("@%s/", suite->name);
    for (size_t i = 0; i < suite->entries.count; i++) {
        g_autofree char *text = suite_format_entry(suite, suite->entries.items[i]);
        g_string_append_printf(members, "%s%s", i > 0 ? " " : "",
                               text +
                                   (g_str_has_prefix(text, own_prefix) ? strlen(own_prefix) : 0));
    }
    terminal_print_entry("", COLUMN, members->str);
}

/* Prints one entry for each distinct reason. */
static void print_excluded_members(const Suite *suite) {
    g_autoptr(GHashTable) printed_reasons = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < suite->reasons.count; i++) {
        const char *reason = suite->reasons.items[i];
        if (!g_hash_table_add(printed_reasons, (char *)reason))
            continue;
        g_autoptr(GString) text = g_string_new("");
        g_string_printf(text, "cannot run (%s):", reason);
        for (size_t j = i; j < suite->reasons.count; j++)
            if (g_str_equal(suite->reasons.items[j], reason))
                g_string_append_printf(text, " %s", suite->excluded_names.items[j]);
        terminal_print_entry("", COLUMN, text->str);
    }
}

static void print_suite(const char *name) {
    g_autofree char *reference = g_strconcat("@", name, NULL), *error = NULL;
    Suite suite;
    AUTO_STRING_LIST workloads = {};
    bool is_loaded = suite_load(&suite, name, &error);
    const ExternalSuite *external = suite_find_external(name);
    terminal_print_entry(reference, COLUMN, suite.summary ?: external ? external->summary : "");
    if (is_loaded) {
        print_members(&suite);
        print_excluded_members(&suite);
    }
    if (!is_loaded || !suite_expand(reference, &workloads, &error))
        terminal_print_entry("", COLUMN, error);
    suite_clear(&suite);
}

void list_suites(void) {
    AUTO_STRING_LIST names = suite_list_names();
    for (size_t i = 0; i < names.count; i++)
        if (!suite_find_external(names.items[i]))
            print_suite(names.items[i]);
    for (const ExternalSuite *suite = external_suites; suite->name; suite++)
        print_suite(suite->name);
}

static const ExternalSuite *find_external_suite(const char *operand) {
    AUTO_STRING_LIST names = {};
    for (const ExternalSuite *suite = external_suites; suite->name; suite++)
        string_list_append(&names, suite->name);
    const char *name = operand + (operand[0] == '@');
    return &external_suites[options_find_choice(&command_suite, "suite", name, names.items)];
}

static void add_suite(StringList operands) {
    const ExternalSuite *suite = find_external_suite(operands.items[0]);
    if (operands.count != (suite->checkout_file ? 2 : 1))
        exit_with_usage_error(&command_suite, "the command is '%s'",
                              suite_format_add_command(suite));
    suite_generate(suite, operands.items[1]);
    print_suite(suite->name);
}

static void remove_suite(StringList operands) {
    const ExternalSuite *suite = find_external_suite(operands.items[0]);
    g_autofree char *directory = suite_get_user_directory();
    g_autofree char *file_name = g_strconcat(suite->name, SUITE_EXTENSION, NULL);
    if (operands.count != 1)
        exit_with_usage_error(&command_suite, "remove takes one suite");
    if (!directory_contains(directory, file_name))
        exit_with_error(EXIT_USAGE, "the suite @%s has not been added", suite->name);
    transaction_begin(suite->name);
    transaction_commit(NULL);
}

static void show_workloads(StringList operands) {
    AUTO_STRING_LIST texts = suite_expand_or_exit(operands);
    for (size_t i = 0; i < texts.count; i++) {
        char *error;
        g_autofree char *path = workload_find_path(texts.items[i], &error);
        if (!path)
            exit_with_error(EXIT_USAGE, "%s", error);
        printf("%s\t%s\n", texts.items[i], path);
    }
}

static ExitCode execute_suite(int argc, char **argv) {
    static const char *const actions[] = {"add", "remove", "show", NULL};
    static void (*const functions[])(StringList) = {add_suite, remove_suite, show_workloads};
    AUTO_STRING_LIST operands = options_parse(&command_suite, (CliOption[]){{}}, argc, argv);
    if (operands.count == 0)
        exit_with_usage_error(&command_suite, "say what to do: %s", command_suite.usage);
    unsigned action = options_find_choice(&command_suite, "action", operands.items[0], actions);
    if (operands.count == 1)
        exit_with_usage_error(&command_suite, "name one of 'gclab list suites'");
    functions[action]((StringList){operands.items + 1, operands.count - 1});
    return EXIT_OK;
}

const Command command_suite = {
    .name = "suite",
    .usage = "add npm | add jetstream|octane PATH | remove NAME | show @NAME...",
    .description =
        "A suite is a set of workloads, written @NAME wherever a workload may stand. 'add' "
        "generates a suite of third-party programs in $XDG_DATA_HOME/gclab/suites, or replaces it. "
        "npm installs pinned packages, and needs Node.js for this step only. jetstream and octane "
        "read the checkout at PATH, which is not needed afterwards. 'show' prints a line for each "
        "member: its name, a tab and its file.",
    .example = "gclab suite add npm\n"
               "gclab compare --gc minor --gc immix -o out @npm\n"
               "gclab run @npm/babel,small",
    .main = execute_suite,
};
