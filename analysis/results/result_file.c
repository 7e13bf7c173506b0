/* Reads a result file. A large file is split into byte ranges, each parsed by its own thread. */
#include "analysis/results/result_file.h"

#include "analysis/results/run_index.h"
#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include <sys/stat.h>

/* A row takes about 2 KiB. */
enum { MAX_LINE_LENGTH = MIB, MIN_RANGE_BYTES = MIB, MAX_THREADS = 8 };

/* Reads the lines that start at an offset in [start, limit). */
typedef struct {
    const char *path;
    uint64_t start, limit;
    GPtrArray *rows;
    size_t line_count;
    ResultFileEnd end;
    int read_errno;
    char *error; /* about the last line read */
} RangeReader;

GPtrArray *row_array_create(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)row_unref);
}

/* Like getline(), but stops after MAX_LINE_LENGTH bytes. Returns 0 at the end of the file. */
static size_t read_line(FILE *file, char *line) {
    size_t length = 0;
    for (int byte = 0;
         byte != '\n' && length < MAX_LINE_LENGTH && (byte = getc_unlocked(file)) >= 0;)
        line[length++] = (char)byte;
    line[length] = '\0';
    return length;
}

static const char *find_missing_field(const Row *row) {
    if (row_is_null(row, "workload") || !row_get_arm(row))
        return row_is_null(row, "workload") ? "workload" : "gc";
    return row_is_null(row, "status") ? "status" : row_is_null(row, "seed") ? "seed" : NULL;
}

static bool parse_line(RangeReader *reader, const char *line, size_t length) {
    const char *text = skip_byte_order_mark(line), *end = line + length;
    if (text + strspn(text, " \t\r\n") == end)
        return true;
    if (length == MAX_LINE_LENGTH)
        return set_error(&reader->error, "the line is longer than the limit of 1 MiB");
    json_error_t json_error;
    json_auto_t *object =
        json_loadb(text, (size_t)(end - text), JSON_REJECT_DUPLICATES, &json_error);
    if (!object) {
        /* A truncated line fails to parse within one character of its end. A crash can leave zeros
         * there. */
        reader->end.is_truncated = end[-1] != '\n' && (*text == '{' || *text == '\0') &&
                                   (size_t)json_error.position + 4 > strlen(text);
        return reader->end.is_truncated ||
               set_error(&reader->error, "expected one JSON object on each line: %s",
                         json_error.text);
    }
    Row *row = row_from_json(object, &reader->error);
    if (!row)
        return false;
    g_ptr_array_add(reader->rows, row);
    const char *missing_field = find_missing_field(row);
    return !missing_field || set_error(&reader->error, "the row has no '%s'", missing_field);
}

static void *read_range(void *context) {
    RangeReader *reader = context;
    FILE *file = fopen(reader->path, "re");
    if (!file) {
        reader->read_errno = errno;
        return NULL;
    }
    g_autofree char *line = g_malloc(MAX_LINE_LENGTH + 1);
    uint64_t *offset = &reader->end.intact_bytes;
    if (reader->start > 0 && fseeko(file, (off_t)reader->start - 1, SEEK_SET) == 0)
        *offset = reader->start - 1 + read_line(file, line);
    for (size_t length; *offset < reader->limit && (length = read_line(file, line));) {
        reader->line_count++;
        if (!parse_line(reader, line, length) || reader->end.is_truncated)
            break;
        *offset += length;
        reader->end.lacks_newline = line[length - 1] != '\n';
    }
    reader->read_errno = ferror(file) ? errno : 0;
    fclose(file);
    return NULL;
}

GPtrArray *result_file_read(const char *path, ResultFileEnd *end, char **error) {
    struct stat status;
    size_t size = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    size_t count = size_min(1 + size / MIN_RANGE_BYTES, MAX_THREADS);
    RangeReader readers[MAX_THREADS];
    GThread *threads[MAX_THREADS];
    for (size_t i = 0; i < count; i++) {
        uint64_t limit = i + 1 < count ? (i + 1) * size / count : UINT64_MAX;
        readers[i] = (RangeReader){path, i * size / count, limit, .rows = row_array_create()};
        threads[i] = i > 0 ? g_thread_try_new("reader", read_range, &readers[i], NULL) : NULL;
    }
    g_autoptr(GPtrArray) rows = row_array_create();
    size_t line_count = 0;
    *end = (ResultFileEnd){};
    *error = NULL;
    for (size_t i = 0; i < count; i++) {
        RangeReader *reader = &readers[i];
        if (threads[i])
            g_thread_join(threads[i]);
        else
            read_range(reader);
        line_count += reader->line_count;
        if (!*error && reader->read_errno)
            set_error(error, "cannot read %s: %s", path, g_strerror(reader->read_errno));
        if (!*error && reader->error)
            set_error(error, "%s:%zu: %s", path, line_count, reader->error);
        if (reader->line_count > 0)
            *end = reader->end;
        g_ptr_array_extend_and_steal(rows, reader->rows);
        g_free(reader->error);
    }
    return *error ? NULL : g_steal_pointer(&rows);
}

char *result_file_resolve_path(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strconcat(path, "/" RESULTS_FILE, NULL)
                                                 : g_strdup(path);
}

void replace_output_file(const char *directory, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(directory, name, NULL);
    GError *error = NULL;
    if (!g_file_set_contents(path, text, -1, &error))
        exit_with_error(EXIT_FAILED, "cannot write %s: %s", path, error->message);
}

void replace_json_lines(const char *directory, const char *name, const json_t *array,
                        size_t flags) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(array); i++) {
        g_autofree char *line = json_dumps(json_array_get(array, i), JSON_COMPACT | flags);
        g_string_append_printf(text, "%s\n", line);
    }
    replace_output_file(directory, name, text->str);
}
