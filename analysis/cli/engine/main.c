/* The entry point of `gclab`: runs an engine command, or passes any other to the driver. */
#include "analysis/cli/commands.h"
#include "analysis/results/row_fields.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include "analysis/support/terminal.h"
#include "analysis/support/text.h"
#include <string.h>

typedef struct {
    const char *name, *summary;
    const Command *command; /* NULL for the driver's commands */
} CommandEntry;

#define ENGINE(name, summary) {#name, summary, &command_##name},
#define DRIVER(name, summary) {#name, summary, NULL},
static const CommandEntry entries[] = {COMMANDS(ENGINE, DRIVER)};

static void print_help(void) {
    printf("Usage: gclab COMMAND [OPTIONS] ...\n\n"
           "Measures what a change to a garbage collector costs, in exact instructions and peak "
           "memory.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (entries[i].summary)
            terminal_print_entry(entries[i].name, 14, entries[i].summary);
    printf("\n'gclab COMMAND --help' describes a command, and 'gclab --version' the build.\n\n"
           "Example:\n  gclab compare --gc minor --gc cards -o results props splay\n");
}

static const CommandEntry *find_entry(const char *name) {
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (strcmp(name, entries[i].name) == 0)
            return &entries[i];
    if (text_ends_with(name, ".js"))
        exit_with_error(EXIT_USAGE, "a command comes first: gclab run %s",
                        format_shell_command(&name, 1));
    if (name[0] == '-')
        exit_with_error(EXIT_USAGE, "a command comes before %s; see 'gclab --help'", name);
    StringList names = {};
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (entries[i].summary)
            string_list_append(&names, entries[i].name);
    exit_with_error(EXIT_USAGE, "%s",
                    format_unknown_name("command", name, names.items, names.count));
}

static ExitCode run_command(int argc, char **argv) {
    const Command *command = find_entry(argv[0])->command;
    if (!command)
        process_exec((const char *[]){get_library_path("gclab-driver"), NULL}, argv);
    return command->main(argc, argv);
}

static ExitCode dispatch_command(int argc, char **argv) {
    if (argc == 0) {
        print_help();
        return EXIT_USAGE;
    }
    if (strcmp(argv[0], "--version") == 0 || strcmp(argv[0], "version") == 0) {
        printf("%s\nbuild %s\n%s\n%s\n", PACKAGE_STRING, build_identity, build_compiler,
               build_flags);
        return EXIT_OK;
    }
    if (strcmp(argv[0], "help") != 0 && strcmp(argv[0], "--help") != 0 &&
        strcmp(argv[0], "-h") != 0)
        return run_command(argc, argv);
    if (argc > 1)
        return run_command(2, (char *[]){argv[1], "--help", NULL});
    print_help();
    return EXIT_OK;
}

int main(int argc, char **argv) {
    return command_execute(dispatch_command, argc - 1, argv + 1);
}
