/* Resolves the options that name a metric or an output directory. */
#include "analysis/cli/driver/report_options.h"

#include "analysis/report/csv.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include <math.h>
#include <sys/stat.h>

static bool has_numeric_value(const GPtrArray *rows, const char *field) {
    for (size_t i = 0; i < rows->len; i++)
        if (!isnan(row_get_number(rows->pdata[i], field)))
            return true;
    return false;
}

const char *report_options_resolve_metric(const ResultSet *results, const char *name) {
    g_autoptr(GPtrArray) fields = csv_list_run_fields(results);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (size_t i = 0; i < fields->len; i++) {
        if (!has_numeric_value(results->rows, fields->pdata[i]))
            continue;
        if (g_ascii_strcasecmp(fields->pdata[i], name) == 0)
            return fields->pdata[i];
        g_ptr_array_add(metrics, fields->pdata[i]);
    }
    if (g_ptr_array_find_with_equal_func(fields, name, g_str_equal, NULL))
        exit_with_error(EXIT_USAGE, "no row has a number for '%s'", name);
    exit_with_error(
        EXIT_USAGE, "%s",
        format_unknown_name("metric", name, (const char **)metrics->pdata, metrics->len));
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

/* The input directory is not locked, so that a running experiment can be reported. */
const char *report_options_resolve_output(const char *input_path, const char *output_directory) {
    if (is_output_directory(input_path, DIRECTORY_RESULTS) &&
        (!output_directory || is_same_file(input_path, output_directory)))
        return input_path;
    if (output_directory)
        lock_output_directory(output_directory, DIRECTORY_REPORT);
    return output_directory;
}
