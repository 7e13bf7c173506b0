/* Appends rows to a file, and replaces a file of them. */
#include "analysis/results/journal.h"

#include "analysis/support/error.h"
#include <fcntl.h>
#include <unistd.h>

struct Journal {
    char *path;
    GPtrArray *rows; /* the file's contents */
    int descriptor;  /* -1 until there is something to append */
    ResultFileEnd end;
};

ResultCache *result_cache_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)row_unref);
}

void result_cache_add(ResultCache *cache, Row *row) {
    g_hash_table_insert(cache, g_strdup(row_get_text(row, "run_id") ?: ""), row_ref(row));
}

Row *result_cache_find(ResultCache *cache, const char *run_id) {
    return g_hash_table_lookup(cache, run_id);
}

Journal *journal_open(const char *directory, const char *name, ResultCache *cache) {
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){.path = g_build_filename(directory, name, NULL), .descriptor = -1};
    char *error = NULL;
    journal->rows = g_file_test(journal->path, G_FILE_TEST_EXISTS)
                        ? result_file_read(journal->path, &journal->end, &error)
                        : row_array_create();
    if (!journal->rows)
        exit_with_error(EXIT_USAGE,
                        "%s\nCorrect or delete that line, and its run will be repeated.", error);
    for (size_t i = 0; cache && i < journal->rows->len; i++)
        result_cache_add(cache, journal->rows->pdata[i]);
    return journal;
}

static void close_descriptor(Journal *journal) {
    if (journal->descriptor >= 0)
        close(journal->descriptor);
    journal->descriptor = -1;
}

void journal_close(Journal *journal) {
    if (!journal)
        return;
    close_descriptor(journal);
    g_ptr_array_unref(journal->rows);
    g_free(journal->path);
    g_free(journal);
}

[[noreturn]] static void exit_with_write_error(const char *path, int cause) {
    exit_with_error(EXIT_FAILED,
                    "cannot write %s: %s\nThe runs written so far are safe, and the same command "
                    "resumes.",
                    path, g_strerror(cause));
}

void journal_append(Journal *journal, Row *row) {
    ResultFileEnd *end = &journal->end;
    if (journal->descriptor < 0) {
        journal->descriptor = open(journal->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        if (journal->descriptor < 0 || ftruncate(journal->descriptor, (off_t)end->intact_bytes))
            exit_with_write_error(journal->path, errno);
    }
    g_autofree char *line = row_format(row);
    int length = dprintf(journal->descriptor, "%s%s", end->lacks_newline ? "\n" : "", line);
    if (length < 0) {
        int cause = errno;
        bool is_restored = ftruncate(journal->descriptor, (off_t)end->intact_bytes) == 0;
        exit_with_write_error(journal->path, is_restored ? cause : errno);
    }
    *end = (ResultFileEnd){.intact_bytes = end->intact_bytes + (uint64_t)length};
    g_ptr_array_add(journal->rows, row_ref(row));
}

/* Streams the rows, where g_file_set_contents() would need the whole file in memory. */
static void rewrite_file(Journal *journal, GPtrArray *rows) {
    g_autofree char *temporary_path = g_strconcat(journal->path, ".new", NULL);
    FILE *file = fopen(temporary_path, "we");
    if (!file)
        exit_with_write_error(temporary_path, errno);
    close_descriptor(journal);
    g_ptr_array_set_size(journal->rows, 0);
    for (size_t i = 0; i < rows->len; i++) {
        g_autofree char *line = row_format(rows->pdata[i]);
        fputs(line, file);
        g_ptr_array_add(journal->rows, row_ref(rows->pdata[i]));
    }
    journal->end = (ResultFileEnd){.intact_bytes = (uint64_t)ftello(file)};
    if (fflush(file) || ferror(file) || fsync(fileno(file)) || fclose(file) ||
        rename(temporary_path, journal->path)) {
        int cause = errno;
        unlink(temporary_path);
        exit_with_write_error(journal->path, cause);
    }
}

/* Identifies a measurement whatever its names: its run, its status, and whether it was timed. */
static char *format_measurement_key(const Row *row) {
    const char *run_id = row_get_text(row, "run_id");
    if (!run_id)
        return row_format(row);
    return g_strdup_printf("%s %s %d", run_id, row_get_text(row, "status"),
                           row_is_null(row, "seconds"));
}

GPtrArray *journal_replace(Journal *journal, GPtrArray *rows, Journal *superseded) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < rows->len; i++)
        g_hash_table_add(keys, format_measurement_key(rows->pdata[i]));
    GPtrArray *displaced = row_array_create();
    for (size_t i = 0; i < journal->rows->len; i++) {
        Row *row = journal->rows->pdata[i];
        g_autofree char *key = format_measurement_key(row);
        if (!g_hash_table_contains(keys, key)) {
            journal_append(superseded, row);
            g_ptr_array_add(displaced, row_ref(row));
        }
    }
    if (displaced->len > 0 && fsync(superseded->descriptor) != 0)
        exit_with_write_error(superseded->path, errno);
    rewrite_file(journal, rows);
    return displaced;
}
