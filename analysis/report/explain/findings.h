/* Access to an inspection's findings, and their formats. */
#pragma once

#include "analysis/request/inspection.h"
#include "analysis/results/row.h"
#include "analysis/support/json_values.h"
#include "analysis/support/text.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static inline const json_t *get_finding(const Row *run, const char *key) {
    return json_object_get(row_get_undeclared_fields(run), key);
}

/* Element `column` of entry `index` in an array of arrays, or NULL. */
static inline const json_t *get_entry(const json_t *table, size_t index, size_t column) {
    return json_array_get(json_array_get(table, index), column);
}

/* Returns 0 for a missing value. */
static inline uint64_t get_entry_integer(const json_t *table, size_t index, size_t column) {
    return (uint64_t)json_integer_value(get_entry(table, index, column));
}

static inline const char *get_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* A new string such as "minor, seed 3", which omits the strategy's options. */
static inline char *format_run_label(const Row *run) {
    const char *spec = row_get_text(run, "gc");
    return g_strdup_printf("%.*s, seed %" PRIu64, (int)strcspn(spec, ","), spec,
                           row_get_integer(run, "seed"));
}

static inline FixedString format_percentage(uint64_t part, uint64_t total) {
    return format_fixed_string("%.1f%%", total ? 100 * (double)part / (double)total : 0);
}
