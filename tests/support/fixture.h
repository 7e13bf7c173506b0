/* A temporary working directory for a cmocka test, in which it writes its fixture files. */
#pragma once

#include "analysis/support/files.h"
#include "analysis/support/output_directory.h"
#include <ftw.h>
#include <libgen.h>
#include <unistd.h>

static inline int fixture_set_up(void **state) {
    char *directory = xasprintf("%s/gclab-test-XXXXXX", getenv("TMPDIR") ?: "/tmp");
    *state = directory;
    return mkdtemp(directory) ? chdir(directory) : -1;
}

static inline int fixture_remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static inline int fixture_tear_down(void **state) {
    enum { MAX_OPEN_DIRECTORIES = 16 };
    int result = nftw(*state, fixture_remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

/* Creates the parent directories of `path` too. */
static inline void fixture_write(const char *path, const char *text) {
    AUTO_FREE char *copy = xstrdup(path);
    create_directory(dirname(copy));
    FILE *file = file_create(path);
    fputs(text, file);
    file_close(file, path);
}
