/* Parses a command's options, and prints its help. */
#include "analysis/cli/options.h"

#include "analysis/support/terminal.h"
#include "analysis/support/text.h"
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OPTIONS = 64, FIRST_LONG_CODE = 256, HELP_COLUMN = 26 };

int command_execute(ExitCode (*main_function)(int argc, char **argv), int argc, char **argv) {
    /* Occupies closed standard descriptors, so that no file takes their numbers. Writes fail. */
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    /* A closed pipe terminates the program silently, even if its parent ignores SIGPIPE. */
    signal(SIGPIPE, SIG_DFL);
    ExitCode code = main_function(argc, argv);
    if (fflush(stdout) || ferror(stdout))
        exit_with_error(EXIT_FAILED, "cannot write to standard output: %m");
    return (int)code;
}

void exit_with_usage_error(const Command *command, const char *format, ...) {
    char *message = FORMAT_VARIADIC(format);
    exit_with_error(EXIT_USAGE, "%s\nSee 'gclab %s --help'.", message, command->name);
}

static void print_option(const CliOption *option) {
    char letter[] = {'-', option->letter, ',', '\0'};
    AUTO_FREE char *term = xasprintf("%3s --%s%s%s", option->letter ? letter : "", option->name,
                                     option->argument ? " " : "", option->argument ?: "");
    terminal_print_entry(term, HELP_COLUMN, option->help);
}

[[noreturn]] static void print_help(const Command *command, const CliOption *options) {
    printf("Usage: gclab %s [OPTIONS] %s\n\n", command->name, command->usage);
    terminal_print_wrapped(command->description, 0);
    printf("\nOptions:\n");
    for (const CliOption *option = options; option->name; option++)
        if (option->help)
            print_option(option);
    print_option(&(CliOption){.name = "help", .help = "print this help", .letter = 'h'});
    printf("\nExample:\n  ");
    terminal_print_wrapped(command->example, 2);
    exit(EXIT_OK);
}

unsigned options_find_choice(const Command *command, const char *kind, const char *name,
                             const char *const *choices) {
    unsigned count = 0;
    for (; choices[count]; count++)
        if (strcasecmp(name, choices[count]) == 0)
            return count;
    exit_with_usage_error(command, "%s", format_unknown_name(kind, name, choices, count));
}

static uint64_t parse_amount(const Command *command, const CliOption *option, const char *text) {
    uint64_t amount;
    if (!(option->size ? size_parse : parse_integer)(text, &amount))
        exit_with_usage_error(
            command, "--%s takes %s, not '%s'", option->name,
            option->size ? "a size such as 4096, 512K or 64MiB" : "a whole number", text);
    bool is_too_low = amount < option->min;
    if (is_too_low || (option->max && amount > option->max))
        exit_with_usage_error(
            command, "--%s must be at %s %s, not %s", option->name, is_too_low ? "least" : "most",
            (option->size ? format_size : format_count)(is_too_low ? option->min : option->max)
                .text,
            text);
    return amount;
}

static void set_option(const Command *command, const CliOption *option, const char *text) {
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        *option->text = text;
    } else if (option->list) {
        string_list_append(option->list, text);
    } else if (option->choice) {
        FixedString kind = format_fixed_string("--%s", option->name);
        *option->choice = options_find_choice(command, kind.text, text, option->choices);
    } else if (option->seconds) {
        if (!parse_real(text, "s", option->seconds) || *option->seconds < 0)
            exit_with_usage_error(command, "--%s takes a number of seconds, not '%s'", option->name,
                                  text);
    } else {
        *(option->size ?: option->number) = parse_amount(command, option, text);
    }
}

[[noreturn]] static void reject_option(const Command *command, const CliOption *options,
                                       const char *argument) {
    if (optopt >= FIRST_LONG_CODE)
        exit_with_usage_error(command, "--%s takes no value",
                              options[optopt - FIRST_LONG_CODE].name);
    if (optopt && strlen(argument) == 2)
        exit_with_usage_error(command, "unknown option '%s'", argument);
    StringList names = {};
    for (const CliOption *option = options; option->name; option++)
        if (option->help)
            string_list_append_printf(&names, "--%s", option->name);
    string_list_append(&names, "--help");
    const char *name = xstrndup(argument, strcspn(argument, "="));
    exit_with_usage_error(command, "%s",
                          format_unknown_name("option", name, names.items, names.count));
}

StringList options_parse(const Command *command, const CliOption *options, int argc, char **argv) {
    struct option long_options[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MAX_OPTIONS + 4] = "-:h";
    char *end = strchr(letters, '\0');
    for (int i = 0; options[i].name; i++) {
        assert(i < MAX_OPTIONS);
        int has_argument = options[i].flag ? no_argument : required_argument;
        long_options[i + 1] =
            (struct option){options[i].name, has_argument, NULL, FIRST_LONG_CODE + i};
        if (options[i].letter)
            end += snprintf(end, 3, "%c%s", options[i].letter, options[i].flag ? "" : ":");
    }

    StringList operands = {};
    optind = 0;
    for (int code, index = 1; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;
         index = optind) {
        if (code == 'h')
            print_help(command, options);
        if (code == '?')
            reject_option(command, options, argv[index]);
        if (code == ':')
            exit_with_usage_error(command, "%s needs a value", argv[index]);
        if (code == 1)
            string_list_append(&operands, optarg);
        for (int i = 0; options[i].name; i++)
            if (code == FIRST_LONG_CODE + i || code == options[i].letter)
                set_option(command, &options[i], optarg);
    }
    while (optind < argc)
        string_list_append(&operands, argv[optind++]);
    return operands;
}
