/* The hidden command with which the engine, which does not link libyaml, reads a profile. */
#include "analysis/cli/commands.h"
#include "analysis/config/profile_file.h"

static ExitCode execute_profile(int argc, char **argv) {
    AUTO_STRING_LIST operands = options_parse(&command_profile, (CliOption[]){{}}, argc, argv);
    if (operands.count != 1)
        exit_with_usage_error(&command_profile, "name one profile");
    g_autoptr(ConfigNode) node = config_create(CONFIG_TEXT, "profile", operands.items[0]);
    g_autofree Profile *profile = profile_load(node);
    g_autofree char *text = profile ? profile_format_inline(profile) : NULL;
    fputs(text ?: "", stdout);
    return EXIT_OK;
}

const Command command_profile = {
    .name = "profile",
    .usage = "NAME[,KEY=VALUE...]",
    .description = "Prints a profile in the inline form that --profile also accepts.",
    .example = "gclab profile djs,dead-locals=cleared",
    .main = execute_profile,
};
