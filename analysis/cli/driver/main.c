/* The entry point of `gclab-driver`, which `gclab` starts with a valid command name. */
#include "analysis/cli/commands.h"
#include <string.h>

#define ENGINE(name, summary)
#define DRIVER(name, summary) &command_##name,
static const Command *const commands[] = {COMMANDS(ENGINE, DRIVER)};

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            return command_execute(commands[i]->main, argc - 1, argv + 1);
    exit_with_error(EXIT_USAGE, "gclab-driver is an internal program; see 'gclab --help'");
}
