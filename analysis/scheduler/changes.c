/* Finds the run that replaces each superseded row, and names the field in which they differ. */
#include "analysis/scheduler/changes.h"

#include "analysis/results/journal.h"
#include "analysis/support/error.h"
#include <inttypes.h>

enum { MAX_PRINTED_CAUSES = 10 };

static const char *get_text(const Row *row, const char *name) {
    return row_get_text(row, name) ?: "";
}

/* Options and sizes follow the first comma of a name. */
static char *format_key(const char *arm, const char *workload, uint64_t seed, double heap_factor,
                        bool ignores_options) {
    const char *delimiters = ignores_options ? "," : "";
    return g_strdup_printf("%d %.*s\n%.*s\n%" PRIu64 " %g", ignores_options,
                           (int)strcspn(arm, delimiters), arm, (int)strcspn(workload, delimiters),
                           workload, seed, heap_factor > 0 ? heap_factor : 0);
}

/* Maps both keys of each unfinished run to that run. */
static GHashTable *index_pending_runs(const GArray *runs) {
    GHashTable *pending_runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        for (int ignores_options = 0; ignores_options < 2 && !run->row; ignores_options++)
            g_hash_table_insert(pending_runs,
                                format_key(run->arm_name, run->workload_name, run->request.seed,
                                           run->heap_factor, ignores_options),
                                run);
    }
    return pending_runs;
}

static const Run *find_successor(GHashTable *pending_runs, const Row *row, bool ignores_options) {
    g_autofree char *key =
        format_key(get_text(row, "arm"), get_text(row, "workload"), row_get_integer(row, "seed"),
                   row_get_number(row, "heap_factor"), ignores_options);
    return g_hash_table_lookup(pending_runs, key);
}

/* The comma-separated items in the `gc` of `row` that are not in that of `other`. */
static char *format_unique_options(const Row *row, const Row *other) {
    g_auto(GStrv) options = g_strsplit(get_text(row, "gc"), ",", 0);
    g_auto(GStrv) other_options = g_strsplit(get_text(other, "gc"), ",", 0);
    g_autoptr(GString) unique = g_string_new("");
    for (char **option = options; *option; option++)
        if (!g_strv_contains((const char *const *)other_options, *option))
            g_string_append_printf(unique, ",%s", *option);
    return g_strdup(unique->len ? unique->str + 1 : "none");
}

static char *describe_change(const Row *old, const Run *successor) {
    if (!successor)
        return g_strdup("the experiment no longer asks for them");
    AUTO_ROW *new = run_describe(successor, RUN_OK);
    if (row_field_equals(old, new, "run_id"))
        return g_strdup_printf("they ended in %s, and are tried again", get_text(old, "status"));
    if (!row_field_equals(old, new, "build"))
        return g_strdup_printf("the build changed from %s to %s", get_text(old, "build"),
                               build_identity);
    if (!row_field_equals(old, new, "workload_hash"))
        return g_strdup_printf("the workload '%s' changed in its source, sizes or prelude",
                               successor->workload_name);
    if (!row_field_equals(old, new, "plugin_hash"))
        return g_strdup_printf("the source of '%s' changed", successor->arm_name);
    if (!row_field_equals(old, new, "gc")) {
        g_autofree char *before = format_unique_options(old, new);
        g_autofree char *after = format_unique_options(new, old);
        return g_strdup_printf("the options of '%s' changed from %s to %s", get_text(old, "arm"),
                               before, after);
    }
    const RowField *field = row_find_difference(old, new, is_identity_field);
    return field ? g_strdup_printf("%s changed", field->name)
                 : g_strdup("their run_id was computed by another version of gclab");
}

void print_superseded_causes(const char *directory, const GPtrArray *superseded_rows,
                             const GArray *runs) {
    if (superseded_rows->len == 0)
        return;
    g_autoptr(GHashTable) pending_runs = index_pending_runs(runs);
    g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
    size_t row_counts[MAX_PRINTED_CAUSES] = {};
    for (size_t i = 0; i < superseded_rows->len; i++) {
        const Row *row = superseded_rows->pdata[i];
        const Run *successor =
            find_successor(pending_runs, row, false) ?: find_successor(pending_runs, row, true);
        if (successor && successor->counted_row) /* reused, once it has been timed */
            continue;
        g_autofree char *cause = describe_change(row, successor);
        unsigned index = causes->len;
        g_ptr_array_find_with_equal_func(causes, cause, g_str_equal, &index);
        if (index == MAX_PRINTED_CAUSES)
            continue;
        if (row_counts[index]++ == 0)
            g_ptr_array_add(causes, g_steal_pointer(&cause));
    }
    for (size_t i = 0; i < causes->len; i++)
        print_warning("not reusing %s stored runs: %s", format_count(row_counts[i]).text,
                      (const char *)causes->pdata[i]);
    if (causes->len > 0)
        print_warning("their rows are kept in %s/%s", directory, SUPERSEDED_FILE);
}
