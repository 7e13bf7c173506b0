/* The explanation's sections on instructions. */
#include "analysis/report/explain/explanation.h"
#include "analysis/report/explain/findings.h"

enum { MAX_LISTED_FUNCTIONS = 16, MAX_LISTED_DIFFERENCES = 6 };

typedef struct {
    const char *name, *file;
    int64_t mutator, collector;
} FunctionCost;

static int compare_by_descending_magnitude(const void *a, const void *b) {
    const FunctionCost *left = a, *right = b;
    int64_t difference =
        llabs(right->mutator + right->collector) - llabs(left->mutator + left->collector);
    return (difference > 0) - (difference < 0);
}

/* A new array of FunctionCost. */
static GArray *read_function_costs(const Row *run) {
    GArray *costs = g_array_new(false, false, sizeof(FunctionCost));
    size_t index;
    const json_t *function;
    json_array_foreach(get_finding(run, "functions"), index, function) {
        FunctionCost cost = {get_json_text(function, "name"), get_json_text(function, "file"),
                             (int64_t)get_json_integer(function, "mutator"),
                             (int64_t)get_json_integer(function, "gc")};
        g_array_append_val(costs, cost);
    }
    return costs;
}

static FixedString format_signed_count(int64_t count) {
    return format_fixed_string("%c%s", count < 0 ? '-' : '+',
                               format_count((uint64_t)llabs(count)).text);
}

static void add_phases(const Row *run, const Row *other, Document *document) {
    uint64_t total = row_get_integer(run, "instructions");
    document_add_heading(document, "Instructions: %s, and %s in the longest pause",
                         format_count(total).text,
                         format_count(row_get_integer(run, "longest_pause_instructions")).text);
    document_add_table(document, other ? "lrrr" : "lrr");
    document_add_cells(document, "phase", "instructions", "share", other ? "other run" : NULL);
    for (Phase phase = PHASE_MUTATOR; phase < PHASE_LIMIT; phase++) {
        FixedString field = format_fixed_string("instructions_%s", phase_get_name(phase));
        uint64_t count = row_get_integer(run, field.text);
        uint64_t other_count = other ? row_get_integer(other, field.text) : 0;
        FixedString other_text = format_count(other_count);
        if (count || other_count)
            document_add_cells(document, phase_get_name(phase), format_count(count).text,
                               format_percentage(count, total).text,
                               other ? other_text.text : NULL);
    }
}

static void add_functions(const Row *run, Document *document) {
    g_autoptr(GArray) costs = read_function_costs(run);
    g_array_sort(costs, compare_by_descending_magnitude);
    document_add_heading(document, "The costliest functions, with what they inline");
    if (costs->len == 0)
        document_add_text(document, ELEMENT_PARAGRAPH, STYLE_WARNING,
                          "Counts by function need the exact counter, on a system that lets a "
                          "program change its code.");
    else if (row_get_integer(run, "instructions_retry") > 0)
        document_add_paragraph(
            document,
            "The collector column has the whole rerun of each step that was aborted at the cap.");
    document_add_table(document, "llrrr");
    document_add_cells(document, "function", "file", "mutator", "collector", "share");
    for (size_t i = 0; i < size_min(costs->len, MAX_LISTED_FUNCTIONS); i++) {
        FunctionCost cost = g_array_index(costs, FunctionCost, i);
        uint64_t mutator = (uint64_t)cost.mutator, collector = (uint64_t)cost.collector;
        document_add_cells(
            document, cost.name, cost.file, format_count(mutator).text,
            format_count(collector).text,
            format_percentage(mutator + collector, row_get_integer(run, "instructions")).text);
    }
}

/* Adds `sign` times each function's mutator count to its entry in `sums`, which it may create. */
static void accumulate_mutator_costs(GArray *sums, const Row *run, int sign) {
    g_autoptr(GArray) costs = read_function_costs(run);
    for (size_t i = 0; i < costs->len; i++) {
        FunctionCost cost = g_array_index(costs, FunctionCost, i);
        size_t index = 0;
        while (index < sums->len &&
               !(g_str_equal(cost.name, g_array_index(sums, FunctionCost, index).name) &&
                 g_str_equal(cost.file, g_array_index(sums, FunctionCost, index).file)))
            index++;
        if (index == sums->len)
            g_array_append_vals(sums, &(FunctionCost){.name = cost.name, .file = cost.file}, 1);
        g_array_index(sums, FunctionCost, index).mutator += sign * cost.mutator;
    }
}

static int64_t get_difference(const Row *run, const Row *baseline, const char *field) {
    return (int64_t)row_get_integer(run, field) - (int64_t)row_get_integer(baseline, field);
}

static void add_barrier(const Row *run, const Row *barrier_free, Document *document) {
    int64_t refill_cost = get_difference(run, barrier_free, "refill_instructions");
    int64_t barrier_cost = get_difference(run, barrier_free, "instructions_mutator") - refill_cost;
    document_add_heading(document, "The barrier: %s instructions, %+.2f%% of the run",
                         format_signed_count(barrier_cost).text,
                         100 * (double)barrier_cost / (double)row_get_integer(run, "instructions"));
    g_autofree char *label = format_run_label(barrier_free);
    g_autofree char *refill_note = g_strdup_printf(
        row_is_null(run, "refill_instructions")
            ? "It includes any difference in the allocator's refills, which only the exact counter "
              "separates."
            : "The allocator's refills differ by %s instructions, which are left out.",
        format_signed_count(refill_cost).text);
    document_add_paragraph(
        document, "That is the mutator's count less its count under %s, which has no barrier. %s",
        label, refill_note);
    /* The mutator's counts by function exclude the steps that were retried. */
    if (row_get_integer(run, "instructions_retry") > 0)
        return;
    g_autoptr(GArray) differences = g_array_new(false, false, sizeof(FunctionCost));
    accumulate_mutator_costs(differences, run, 1);
    accumulate_mutator_costs(differences, barrier_free, -1);
    g_array_sort(differences, compare_by_descending_magnitude);
    document_add_table(document, "llr");
    document_add_cells(document, "function", "file", "difference, with refills");
    for (size_t i = 0; i < size_min(differences->len, MAX_LISTED_DIFFERENCES); i++) {
        FunctionCost cost = g_array_index(differences, FunctionCost, i);
        if (cost.mutator)
            document_add_cells(document, cost.name, cost.file,
                               format_signed_count(cost.mutator).text);
    }
}

void explanation_add_cost_sections(const Explanation *explanation, Document *document) {
    add_phases(explanation->run, explanation->other, document);
    add_functions(explanation->run, document);
    if (explanation->barrier_free)
        add_barrier(explanation->run, explanation->barrier_free, document);
}
