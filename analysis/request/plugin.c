/* Finds a plugin's programs, through build-aux/link-plugin unless this is one of them. */
#include "analysis/request/plugin.h"

#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include <libgen.h>
#include <string.h>
#include <unistd.h>

/* Defined only in a program that was linked with a plugin. */
extern const Strategy plugin_strategy __attribute__((weak));
extern const char plugin_hash[] __attribute__((weak));

static void set_programs(Arm *arm, const char *hash, const char *directory) {
    arm->plugin_hash = format_fixed_string("%s", hash);
    arm->plain_program = xasprintf("%s/gclab", directory);
    arm->counted_program = xasprintf("%s/gclab-counted", directory);
}

bool plugin_find(Arm *arm, const Strategy **strategy, char **error) {
    *strategy = &plugin_strategy;
    if (*strategy) {
        AUTO_FREE char *executable = get_executable_path();
        set_programs(arm, plugin_hash, dirname(executable));
        return true;
    }
    if (access(arm->name, R_OK))
        return set_error(error, "cannot read %s: %m", arm->name);
    AUTO_FREE char *linker = get_library_path("link-plugin");
    AUTO_FREE char *include_directory = get_include_directory();
    const char *argv[] = {linker, include_directory, arm->name, NULL};
    ByteBuffer output;
    int status = process_run((SpawnOptions){.argv = argv}, STDOUT_FILENO, &output);
    AUTO_FREE char *text = output.bytes;
    if (status)
        return set_error(error, "%s: %s", arm->name, *text ? text : "cannot build the plugin");
    char *directory = text;
    const char *hash = strsep(&directory, " ");
    set_programs(arm, hash, directory);
    return true;
}
