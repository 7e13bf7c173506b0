/* Reading a result file: one row of JSON on each line.
 *
 * A byte-order mark, CRLF and blank lines are accepted. A last line that has no newline and does
 * not parse is what a killed writer leaves: it is skipped, and reported as truncated. Any other
 * invalid line is an error that names the file and the line. */
#pragma once

#include "analysis/results/row.h"
#include <glib.h>

/* A new array that owns a reference to each of its rows. */
GPtrArray *row_array_create(void);

/* What a writer must know before it appends. */
typedef struct {
    uint64_t intact_bytes; /* the file's size without a truncated last line */
    bool is_truncated;
    bool lacks_newline; /* the last intact line is not terminated */
} ResultFileEnd;

/* Returns the rows, or NULL. Each has a workload, an arm, a seed and a status. */
GPtrArray *result_file_read(const char *path, ResultFileEnd *end, char **error);

/* A new path: `path` itself, or its RESULTS_FILE if it is a directory. */
char *result_file_resolve_path(const char *path);

/* These atomically replace the file `name` in `directory`, or exit. The second writes a line for
 * each item of `array`, with json_dumps() and its `flags`. */
void replace_output_file(const char *directory, const char *name, const char *text);
void replace_json_lines(const char *directory, const char *name, const json_t *array, size_t flags);
