/* Every path is derived from the library directory, which is derived from the running program's
 * path. In a build tree, the library directory is the top of that tree. */
#include "analysis/support/paths.h"

#include "analysis/support/build.h"
#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include <libgen.h>

/* Defined by a program that is stored elsewhere, as one linked with a plugin is. */
extern const char linked_library_directory[] __attribute__((weak));

char *get_executable_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        exit_with_error(EXIT_FAILED, "cannot find the gclab program: %m");
    return path;
}

static const char *get_library_directory(void) {
    static const char *directory = linked_library_directory;
    if (!directory) {
        AUTO_FREE char *executable = get_executable_path();
        const char *parent = dirname(executable);
        directory = directory_contains(parent, "gclab-replay")
                        ? xstrdup(parent)
                        : xasprintf("%s/%s", parent, BUILD_BIN_TO_LIBRARY);
    }
    return directory;
}

/* Both subdirectories are relative to the library directory. */
static char *resolve_path(const char *build_subdirectory, const char *installed_subdirectory,
                          const char *name) {
    bool is_build_tree = directory_contains(get_library_directory(), "config.status");
    return xasprintf("%s/%s/%s", get_library_directory(),
                     is_build_tree ? build_subdirectory : installed_subdirectory, name);
}

char *get_data_path(const char *name) {
    return resolve_path(BUILD_SOURCE_TREE, BUILD_LIBRARY_TO_DATA, name);
}

char *get_library_path(const char *name) {
    return xasprintf("%s/%s", get_library_directory(), name);
}

char *get_include_directory(void) {
    return resolve_path(BUILD_SOURCE_TREE, BUILD_LIBRARY_TO_INCLUDE, "");
}

char *get_program_path(void) {
    return resolve_path(".", BUILD_LIBRARY_TO_BIN, "gclab");
}
