#include "analysis/tuning/option_search.h"

#include "analysis/comparison/rule_result.h"
#include "analysis/scheduler/scheduler.h"

/* The batch size must not depend on the number of jobs, or the result would. */
enum { BATCH_SIZE = 4, MAX_DUPLICATES_IN_A_ROW = 2000, RANDOM_SEED = 1 };

typedef struct {
    const OptionSearch *search;
    GPtrArray *candidates;
    GPtrArray *front;
    GHashTable *seen_points, *seen_specs;
    GRand *random;
} SearchState;

static void free_candidate(void *pointer) {
    Candidate *candidate = pointer;
    g_free(candidate->spec);
    g_free(candidate->failure);
    g_free(candidate);
}

static bool is_at_least_as_good(const Candidate *a, const Candidate *b) {
    if (a->violation != b->violation)
        return a->violation < b->violation;
    for (size_t i = 0; i < SEARCH_MAX_OBJECTIVES; i++)
        if (a->ratios[i] > b->ratios[i])
            return false;
    return true;
}

/* Of candidates with equal results, the first stays: it has had the fewest mutations. */
static void update_front(GPtrArray *front, Candidate *candidate) {
    for (size_t i = 0; i < front->len; i++)
        if (is_at_least_as_good(front->pdata[i], candidate))
            return;
    for (unsigned i = front->len; i-- > 0;)
        if (is_at_least_as_good(candidate, front->pdata[i]))
            g_ptr_array_remove_index(front, i);
    int index = 0;
    while (index < (int)front->len &&
           ((Candidate *)front->pdata[index])->ratios[0] < candidate->ratios[0])
        index++;
    g_ptr_array_insert(front, index, candidate);
}

GPtrArray *option_search_find_front(const GPtrArray *candidates) {
    GPtrArray *front = g_ptr_array_new();
    for (size_t i = 0; i < candidates->len; i++)
        update_front(front, candidates->pdata[i]);
    return front;
}

/* Adds a candidate unless `point` is invalid or equivalent to an earlier one. */
static bool add_candidate(SearchState *state, SearchPoint point) {
    if (!g_hash_table_add(state->seen_points, g_bytes_new(&point, sizeof point)))
        return false;
    char *spec = search_space_format_spec(state->search->space, &point);
    if (!spec || !g_hash_table_add(state->seen_specs, spec))
        return false;
    Candidate *candidate = g_new(Candidate, 1);
    *candidate = (Candidate){.point = point, .spec = g_strdup(spec)};
    g_ptr_array_add(state->candidates, candidate);
    return true;
}

/* Each duplicate makes the next attempt mutate more, so that a small space is exhausted. */
static bool add_mutant(SearchState *state) {
    const SearchSpace *space = state->search->space;
    for (int attempt = 0; attempt < MAX_DUPLICATES_IN_A_ROW; attempt++) {
        SearchPoint point = search_space_get_start(space);
        if (state->front->len > 0) {
            int parent = g_rand_int_range(state->random, 0, (int)state->front->len);
            point = ((Candidate *)state->front->pdata[parent])->point;
        }
        for (int i = 0; i <= attempt / 16; i++)
            search_space_mutate(space, &point, state->random);
        if (add_candidate(state, point))
            return true;
    }
    return false;
}

/* In a sweep, a ratio is the geomean over the heap sizes. */
static void score_candidate(Candidate *candidate, const ResultSet *results, size_t arm,
                            StringList objectives) {
    size_t heap_count = plan_get_heap_count(&results->plan);
    for (size_t i = 0; i < objectives.count; i++) {
        candidate->ratios[i] = 1;
        for (size_t heap_index = 0; heap_index < heap_count; heap_index++) {
            ComparisonKey key = {EVERY_WORKLOAD, {heap_index, 0}, {heap_index, arm}};
            g_auto(RatioEstimate) estimate = ratio_estimate_compute(
                results, key, objectives.items[i], (Estimand){.kind = ESTIMAND_PAIRED}, 1);
            if (estimate.invalid_reason) {
                candidate->failure = g_steal_pointer(&estimate.invalid_reason);
                candidate->violation = INFINITY;
                return;
            }
            candidate->ratios[i] *= pow(estimate.effect.interval.value, 1.0 / (double)heap_count);
        }
    }
    for (size_t heap_index = 0; heap_index < heap_count; heap_index++)
        candidate->violation += rule_get_violation(results, (Configuration){heap_index, arm});
}

/* Runs and scores the candidates from index `first` on. */
static void evaluate_batch(SearchState *state, size_t first, ProbeSession *session) {
    const OptionSearch *search = state->search;
    AUTO_STRING_LIST arms = {};
    string_list_append(&arms, search->baseline);
    for (size_t i = first; i < state->candidates->len; i++)
        string_list_append(&arms, ((Candidate *)state->candidates->pdata[i])->spec);
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    config_put_all(keys, search->keys);
    config_put_list(keys, "arms", arms);
    g_autoptr(Experiment) experiment = experiment_create(keys);
    FixedString label = format_fixed_string("candidate %u of at most %zu", state->candidates->len,
                                            search->max_candidate_count);
    g_autoptr(GPtrArray) rows = probe_session_run(session, experiment, label.text);
    g_autoptr(ResultSet) results = result_set_create(&experiment->plan, rows);
    for (size_t i = first; i < state->candidates->len; i++) {
        score_candidate(state->candidates->pdata[i], results, 1 + i - first, search->objectives);
        update_front(state->front, state->candidates->pdata[i]);
    }
}

static void write_candidates(const OptionSearch *search, const GPtrArray *candidates) {
    json_auto_t *lines = json_array();
    for (size_t i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        json_t *line = json_pack("{ss sb ss*}", "gc", candidate->spec, "meets_rule",
                                 candidate->violation == 0, "failure", candidate->failure);
        for (size_t j = 0; j < search->objectives.count && !candidate->failure; j++)
            json_object_set_new(line, search->objectives.items[j], json_real(candidate->ratios[j]));
        json_array_append_new(lines, line);
    }
    replace_json_lines(search->directory, CANDIDATES_FILE, lines,
                       JSON_COMPACT | JSON_REAL_PRECISION(6));
}

GPtrArray *option_search_run(const OptionSearch *search) {
    g_autoptr(GPtrArray) front = g_ptr_array_new();
    g_autoptr(GHashTable) points =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GHashTable) specs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(RANDOM_SEED);
    g_auto(ProbeSession) session = probe_session_open(search->directory);
    SearchState state = {
        search, g_ptr_array_new_with_free_func(free_candidate), front, points, specs, random};
    /* The baseline runs first, so that an equivalent candidate reuses its rows. */
    evaluate_batch(&state, 0, &session);
    add_candidate(&state, search_space_get_start(search->space));
    for (size_t first = 0;; first = state.candidates->len) {
        size_t end = size_min(first + BATCH_SIZE, search->max_candidate_count);
        while (state.candidates->len < end && add_mutant(&state))
            continue;
        if (state.candidates->len == first)
            break;
        evaluate_batch(&state, first, &session);
    }
    write_candidates(search, state.candidates);
    return state.candidates;
}
