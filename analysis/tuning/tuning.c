#include "analysis/tuning/tuning.h"

#include "analysis/results/result_set.h"
#include "analysis/scheduler/calibration.h"
#include "analysis/scheduler/launch.h"
#include "analysis/tuning/option_search.h"
#include <inttypes.h>
#include <xxhash.h>

enum { DEFAULT_CANDIDATE_COUNT = 100, MAX_FINALISTS = 5, HELD_OUT_DIVISOR = 3 };

/* With a single program, both lists have all its workloads, and only seeds are held out. */
typedef struct {
    StringList searched, held_out;
    bool has_one_program;
} WorkloadSplit;

static void clear_split(WorkloadSplit *split) {
    string_list_clear(&split->searched);
    string_list_clear(&split->held_out);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkloadSplit, clear_split)

/* The same for every size of a program, and in every directory. */
static uint64_t hash_program(const Experiment *experiment, size_t workload) {
    const char *name = experiment_get_main_file(experiment, workload)->file_name;
    return XXH3_64bits(name, strlen(name));
}

static int compare_hashes(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Holds out the third of the programs whose names have the lowest hashes. */
static WorkloadSplit split_workloads(const Experiment *experiment) {
    const ExperimentPlan *plan = &experiment->plan;
    g_autofree uint64_t *hashes = g_new(uint64_t, plan->workload_count);
    for (size_t i = 0; i < plan->workload_count; i++)
        hashes[i] = hash_program(experiment, i);
    qsort(hashes, plan->workload_count, sizeof *hashes, compare_hashes);
    size_t program_count = 1;
    for (size_t i = 1; i < plan->workload_count; i++)
        if (hashes[i] != hashes[program_count - 1])
            hashes[program_count++] = hashes[i];
    uint64_t max_held_out_hash = hashes[(program_count - 1) / HELD_OUT_DIVISOR];

    WorkloadSplit split = {.has_one_program = program_count == 1};
    for (size_t i = 0; i < plan->workload_count; i++) {
        bool is_held_out = hash_program(experiment, i) <= max_held_out_hash;
        if (is_held_out)
            string_list_append(&split.held_out, plan->workloads[i]);
        if (!is_held_out || split.has_one_program)
            string_list_append(&split.searched, plan->workloads[i]);
    }
    return split;
}

/* A rule or a heap budget limits the peak. Otherwise it is an objective too. */
static StringList list_objectives(const Experiment *experiment) {
    const ExperimentPlan *plan = &experiment->plan;
    if (plan->metric_count > SEARCH_MAX_OBJECTIVES)
        exit_with_error(EXIT_USAGE, "tuning takes at most %d metrics", SEARCH_MAX_OBJECTIVES);
    StringList objectives = {};
    for (size_t i = 0; i < plan->metric_count; i++)
        string_list_append(&objectives, plan->metrics[i]);
    if (plan->metric_count > 0)
        return objectives;
    string_list_append(&objectives,
                       experiment->counter == COUNTER_NONE ? "seconds" : "instructions");
    if (plan->rule_count == 0 && !calibration_has_budget(experiment))
        string_list_append(&objectives, DEFAULT_PEAK_METRIC);
    return objectives;
}

/* Prints the plan of the tuning, and returns the number of candidates that its runs allow. */
static size_t allot_runs(const Tuning *tuning, const ExperimentPlan *plan, const SearchSpace *space,
                         const WorkloadSplit *split, size_t finalist_count) {
    size_t heap_count = plan_get_heap_count(plan);
    size_t candidate_cost = split->searched.count * heap_count * SEARCH_SEED_COUNT;
    size_t held_out_cost =
        (1 + finalist_count) * split->held_out.count * heap_count * plan->seed_count;
    /* The baseline also runs in the search, and each workload is calibrated. */
    size_t fixed_cost = held_out_cost + candidate_cost + plan->workload_count;
    if (tuning->max_run_count && tuning->max_run_count < fixed_cost + 2 * candidate_cost)
        exit_with_error(EXIT_USAGE,
                        "--max-runs must be at least %zu, for two candidates of %zu runs each and "
                        "%zu held-out runs",
                        fixed_cost + 2 * candidate_cost, candidate_cost, held_out_cost);
    size_t count = tuning->max_run_count ? (tuning->max_run_count - fixed_cost) / candidate_cost
                                         : DEFAULT_CANDIDATE_COUNT;
    count = search_space_count_points(space, count);
    printf("At most %zu runs: %zu candidates of %zu runs each, and %zu held-out runs.\n",
           fixed_cost + count * candidate_cost, count, candidate_cost, held_out_cost);
    fflush(stdout);
    return count;
}

static char *describe_split(const WorkloadSplit *split) {
    g_autofree char *searched = g_strjoinv("; ", (char **)split->searched.items);
    g_autofree char *held_out = g_strjoinv("; ", (char **)split->held_out.items);
    if (split->has_one_program)
        return g_strdup_printf("The search used %s. With one program only seeds are held out, so "
                               "the figures say nothing about other programs.",
                               searched);
    return g_strdup_printf("The search used %s. The figures are from %s, on other seeds.", searched,
                           held_out);
}

/* The baseline, and then up to `max_count` evenly spaced members of the front that beat it in an
 * objective, or that meet a rule that it may not meet. */
static StringList list_final_arms(const OptionSearch *search, const GPtrArray *candidates,
                                  size_t max_count, bool has_rule) {
    g_autoptr(GPtrArray) front = option_search_find_front(candidates);
    const Candidate *best = front->len ? front->pdata[0] : NULL;
    if (!best)
        exit_with_error(EXIT_USAGE, "the strategy rejects every combination of these values");
    if (best->failure)
        exit_with_error(EXIT_FAILED, "every candidate failed; '%s': %s", best->spec, best->failure);
    if (best->violation > 0)
        exit_with_error(EXIT_FAILED, "none of the %u candidates meets the rule; '%s' is closest",
                        candidates->len, best->spec);
    for (unsigned i = front->len; i-- > 0;) {
        const Candidate *candidate = front->pdata[i];
        bool has_gain = false, is_identical = true;
        for (size_t j = 0; j < search->objectives.count; j++) {
            has_gain |= candidate->ratios[j] < 1;
            is_identical &= candidate->ratios[j] == 1;
        }
        if (is_identical || !(has_gain || has_rule))
            g_ptr_array_remove_index(front, i);
    }
    StringList arms = {};
    string_list_append(&arms, search->baseline);
    size_t count = size_min(front->len, max_count);
    for (size_t i = 0; i < count; i++)
        string_list_append(
            &arms, ((Candidate *)front->pdata[i ? i * (front->len - 1) / (count - 1) : 0])->spec);
    return arms;
}

bool tuning_run(const Tuning *tuning) {
    g_autoptr(Experiment) whole = experiment_create(tuning->keys);
    const ExperimentPlan *plan = &whole->plan;
    const ConfigNode *arms = config_get(tuning->keys, "arms");
    const char *spec = config_get_item(arms, config_get_length(arms) - 1)->text;
    g_auto(SearchSpace) space =
        search_space_create(spec, tuning->variations, calibration_has_budget(whole));
    g_auto(WorkloadSplit) split = split_workloads(whole);
    AUTO_STRING_LIST objectives = list_objectives(whole);
    size_t finalist_count = objectives.count > 1 ? MAX_FINALISTS : 1;
    size_t candidate_count = allot_runs(tuning, plan, &space, &split, finalist_count);
    g_autofree char *description = describe_split(&split);
    if (tuning->is_dry_run) {
        search_space_print(&space);
        puts(description);
        return false;
    }

    lock_output_directory(tuning->directory, DIRECTORY_RESULTS);
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    config_put_all(keys, tuning->keys);
    config_put_list(keys, "workloads", split.searched);
    config_put_text(keys, "seeds", "%d", SEARCH_SEED_COUNT);
    OptionSearch search = {
        &space,           keys, config_get_item(arms, 0)->text, objectives, candidate_count,
        tuning->directory};
    g_autoptr(GPtrArray) candidates = option_search_run(&search);
    AUTO_STRING_LIST final_arms =
        list_final_arms(&search, candidates, finalist_count, plan->rule_count > 0);
    if (final_arms.count == 1) {
        printf("None of the %u candidates beats %s.\n", candidates->len, search.baseline);
        return false;
    }

    config_put_all(keys, tuning->keys);
    config_put_list(keys, "arms", final_arms);
    config_put_list(keys, "workloads", split.held_out);
    config_put_text(keys, "first-seed", "%" PRIu64, plan->first_seed + SEARCH_SEED_COUNT);
    config_put_text(keys, "title", "The best of %u candidates, on held-out runs", candidates->len);
    config_put_text(keys, "question", "%s", description);
    g_autoptr(Experiment) held_out = experiment_create(keys);
    launch_locally(held_out, tuning->directory, WHOLE_EXPERIMENT);
    return true;
}
