/* Chooses one row for each run of the inputs' common plan. */
#include "analysis/scheduler/merge.h"

#include "analysis/comparison/sequential.h"
#include "analysis/results/journal.h"
#include "analysis/results/run_index.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include <inttypes.h>

/* Of two rows for one run, the one with the lower rank is kept. */
typedef enum { RANK_TIMED, RANK_UNTIMED, RANK_TRANSIENT_FAILURE } Rank;

typedef struct {
    Row *row;
    const char *input;
    size_t run;
} Candidate;

typedef struct {
    GPtrArray *rows;
    GArray *candidates; /* one for each of `rows` */
    ExperimentPlan plan;
    char *plan_path; /* NULL if no input has a plan */
} Merge;

static Rank get_rank(const Row *row) {
    if (row_is_transient_failure(row))
        return RANK_TRANSIENT_FAILURE;
    return row_is_null(row, "seconds") ? RANK_UNTIMED : RANK_TIMED;
}

static void read_plan(Merge *merge, const char *path) {
    g_auto(ExperimentPlan) plan = {};
    char *error;
    if (!plan_load(merge->plan_path ? &plan : &merge->plan, path, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    const char *key = merge->plan_path ? plan_find_difference(&merge->plan, &plan) : NULL;
    if (key)
        exit_with_error(EXIT_USAGE, "%s and %s are different experiments: they differ in '%s'",
                        merge->plan_path, path, key);
    merge->plan_path = merge->plan_path ?: g_strdup(path);
}

static void read_input(Merge *merge, const char *input) {
    g_autofree char *path = result_file_resolve_path(input);
    char *error;
    GPtrArray *rows = result_file_read(path, &(ResultFileEnd){}, &error);
    if (!rows)
        exit_with_error(EXIT_USAGE, "%s", error);
    for (size_t i = 0; i < rows->len; i++)
        g_array_append_vals(merge->candidates, &(Candidate){rows->pdata[i], .input = input}, 1);
    g_ptr_array_extend_and_steal(merge->rows, rows);
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *plan_path = g_build_filename(directory, PLAN_FILE, NULL);
    if (g_file_test(plan_path, G_FILE_TEST_EXISTS))
        read_plan(merge, plan_path);
}

static char *describe_run(const Row *row) {
    return g_strdup_printf("'%s' on '%s' with seed %" PRIu64, row_get_arm(row),
                           row_get_text(row, "workload"), row_get_integer(row, "seed"));
}

static const char *format_field(const Row *row, const char *name) {
    return json_dumps(json_object_get(row_to_json(row), name), JSON_ENCODE_ANY) ?: "absent";
}

static void check_same_result(Candidate first, Candidate second) {
    const RowField *field = row_find_difference(first.row, second.row, row_field_is_deterministic);
    if (field)
        exit_with_error(EXIT_FAILED,
                        "the run of %s has two different results:\n%s is %s in %s, and %s in %s",
                        describe_run(first.row), field->name, format_field(first.row, field->name),
                        first.input, format_field(second.row, field->name), second.input);
}

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->run != second->run)
        return first->run < second->run ? -1 : 1;
    return (int)get_rank(first->row) - (int)get_rank(second->row);
}

/* The sort is stable, so among equal ranks the first input's row is kept. */
static void sort_candidates(Merge *merge) {
    g_autoptr(RunIndex) index = merge->plan_path ? run_index_create(&merge->plan)
                                                 : run_index_infer(&merge->plan, merge->rows);
    Candidate *candidates = (Candidate *)merge->candidates->data;
    for (size_t i = 0; i < merge->candidates->len; i++) {
        candidates[i].run = run_index_find_run(index, candidates[i].row);
        if (candidates[i].run == SIZE_MAX && !merge->plan_path)
            exit_with_error(EXIT_USAGE,
                            "%s has a run without a heap_factor, and other runs have one: %s",
                            candidates[i].input, describe_run(candidates[i].row));
        if (candidates[i].run == SIZE_MAX)
            exit_with_error(EXIT_USAGE, "%s has a run that %s does not ask for: %s",
                            candidates[i].input, merge->plan_path, describe_run(candidates[i].row));
    }
    g_array_sort(merge->candidates, compare_candidates);
    for (size_t i = 1; i < merge->candidates->len; i++)
        if (candidates[i].run == candidates[i - 1].run &&
            get_rank(candidates[i].row) != RANK_TRANSIENT_FAILURE)
            check_same_result(candidates[i - 1], candidates[i]);
}

/* Borrows the best row of each run that the plan currently asks for. */
static GPtrArray *select_rows(const Merge *merge) {
    const Candidate *candidates = (Candidate *)merge->candidates->data;
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; i < merge->candidates->len; i++)
        if ((i == 0 || candidates[i].run != candidates[i - 1].run) &&
            plan_has_run(&merge->plan, candidates[i].run))
            g_ptr_array_add(rows, candidates[i].row);
    return rows;
}

static void write_rows(GPtrArray *rows, const char *directory) {
    g_autoptr(Journal) superseded = journal_open(directory, SUPERSEDED_FILE, NULL);
    g_autoptr(Journal) results = journal_open(directory, RESULTS_FILE, NULL);
    remove_stale_reports(directory);
    g_autoptr(GPtrArray) displaced = journal_replace(results, rows, superseded);
    if (displaced->len > 0)
        print_warning("%s rows that were in %s are not among the merged runs; they are kept in "
                      "%s/" SUPERSEDED_FILE,
                      format_count(displaced->len).text, directory, directory);
}

size_t merge_results(const char *const *inputs, size_t input_count, const char *directory) {
    g_autoptr(GPtrArray) rows = row_array_create();
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    Merge merge = {.rows = rows, .candidates = candidates};
    for (size_t i = 0; i < input_count; i++)
        read_input(&merge, inputs[i]);
    if (rows->len == 0)
        exit_with_error(EXIT_USAGE, "there are no result rows to merge");
    sort_candidates(&merge);
    g_clear_pointer(&merge.plan.series_seed_counts, g_free);
    g_autoptr(GPtrArray) all_stages = select_rows(&merge);
    sequential_replay(&merge.plan, all_stages);
    g_autoptr(GPtrArray) planned = select_rows(&merge);
    size_t missing_count = plan_get_run_count(&merge.plan) - planned->len;
    /* An unfinished design may still need the rows of its later stages. */
    write_rows(missing_count > 0 ? all_stages : planned, directory);
    if (merge.plan_path)
        plan_save(&merge.plan, directory);
    else
        remove_output_file(directory, PLAN_FILE);
    plan_clear(&merge.plan);
    g_free(merge.plan_path);
    return missing_count;
}
