/* Replaces or removes one of the user's generated suites atomically.
 *
 * The members of NAME.suite are in a directory NAME.files/XXXXXX. A transaction fills a new such
 * directory, and commits by renaming the suite file. If the process exits or gets SIGINT, SIGTERM
 * or SIGHUP before that, the new directory is removed. The next commit removes what SIGKILL left.
 * A process has at most one transaction. These functions exit on any error. */
#pragma once

#include "analysis/support/files.h"

/* Locks the suite against other processes, and returns the new directory's absolute path. */
const char *transaction_begin(const char *suite_name);

/* Runs a program in `directory`. Unless `output` is NULL, it receives the standard output. `task`
 * completes the error message "cannot TASK". */
void transaction_run_program(const char *task, const char *const *argv, const char *directory,
                             ByteBuffer *output);

/* Creates or replaces the file `name` in the new directory. */
void transaction_write_file(const char *name, const char *bytes, size_t length);

/* Removes the file or directory `name` from the new directory. */
void transaction_remove_file(const char *name);

/* The new directory's path, relative to the suite file. */
const char *transaction_get_relative_path(void);

/* Makes `suite_text` the suite file, or removes the suite if it is NULL. */
void transaction_commit(const char *suite_text);
