/* An output directory is identified by its lock file, which contains its kind. The kernel releases
 * the lock however the process ends, so a killed process leaves nothing to clean up. */
#include "analysis/support/output_directory.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_FILE ".gclab-lock"

/* These are stored in lock files, so they must not change. */
static const char *const kind_names[] = {"results", "records", "a report", "an explanation"};

void create_directory(const char *path) {
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] && path[length] != '/')
            continue;
        AUTO_FREE char *prefix = xstrndup(path, length);
        if (mkdir(prefix, 0777) && errno != EEXIST)
            exit_with_error(EXIT_USAGE, "cannot create the directory %s: %m", prefix);
    }
}

/* Recognises a directory that was copied with `cp *`, which omits the lock file. */
static bool has_files_of_kind(const char *directory, DirectoryKind kind) {
    if (kind == DIRECTORY_RESULTS)
        return directory_contains(directory, PLAN_FILE) &&
               directory_contains(directory, RESULTS_FILE);
    return (kind == DIRECTORY_RECORDS && directory_contains(directory, "verdicts.jsonl")) ||
           (kind == DIRECTORY_EXPLANATION && directory_contains(directory, "explanation.json"));
}

bool is_output_directory(const char *directory, DirectoryKind kind) {
    AUTO_FREE char *path = xasprintf("%s/" LOCK_FILE, directory);
    AUTO_FREE char *error = NULL;
    ByteBuffer lock = {};
    bool has_lock =
        file_read(path, KIB, &lock, &error) && strcmp(lock.bytes, kind_names[kind]) == 0;
    free(lock.bytes);
    return has_lock || has_files_of_kind(directory, kind);
}

static const char *find_first_entry(DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            strcmp(entry->d_name, LOCK_FILE) != 0)
            return entry->d_name;
    return NULL;
}

void lock_output_directory(const char *directory, DirectoryKind kind) {
    create_directory(directory);
    DIR *listing = opendir(directory);
    if (!listing)
        exit_with_error(EXIT_USAGE, "cannot use '%s' as the output directory: %m", directory);
    const char *entry = find_first_entry(listing);
    if (entry && !is_output_directory(directory, kind))
        exit_with_error(EXIT_USAGE,
                        "'%s' is not a gclab output directory for %s: unexpected file '%s'; pass a "
                        "new or empty directory to --output",
                        directory, kind_names[kind], entry);

    int lock = openat(dirfd(listing), LOCK_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        exit_with_error(EXIT_USAGE, "cannot write in %s: %m", directory);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            exit_with_error(EXIT_USAGE,
                            "another gclab is using %s; wait for it, or pass another directory to "
                            "--output",
                            directory);
        exit_with_error(EXIT_USAGE, "cannot lock %s: %m", directory);
    }
    if (dprintf(lock, "%s", kind_names[kind]) < 0 ||
        ftruncate(lock, (off_t)strlen(kind_names[kind])) != 0)
        exit_with_error(EXIT_FAILED, "cannot write in %s: %m", directory);
    closedir(listing);
    /* Exceeding a file size limit then fails the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
}

void remove_output_file(const char *directory, const char *name) {
    AUTO_FREE char *path = xasprintf("%s/%s", directory, name);
    if (unlink(path) != 0 && errno != ENOENT)
        exit_with_error(EXIT_FAILED, "cannot remove %s: %m", path);
}

void remove_stale_reports(const char *directory) {
    static const char *const names[] = {"results.csv", "comparisons.csv", "report.md",
                                        "report.html"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        remove_output_file(directory, names[i]);
}
