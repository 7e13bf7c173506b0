/* The validity checks that precede any ratio. */
#include "analysis/comparison/pairing.h"

#include "analysis/support/text.h"
#include <inttypes.h>

static const Row **get_runs(const ResultSet *set, size_t workload, Configuration configuration) {
    return result_set_get_runs(set, (GridIndex){workload, configuration});
}

/* Unlike row_field_equals(), this treats null as unknown, and so as equal to any value. */
static bool have_conflicting_values(const Row *row, const Row *other, const char *field) {
    return !row_field_equals(row, other, field) && !row_is_null(row, field) &&
           !row_is_null(other, field);
}

/* The result is invalid if a run of the series failed or was skipped. */
static Pairing check_failures(const ResultSet *set, GridIndex index) {
    const Row *example = NULL;
    size_t started_count = 0, failed_count = 0, skipped_count = 0;
    FOR_EACH_SERIES_RUN(set, index, run) {
        RunStatus status = result_set_get_status(set, run);
        skipped_count += status == RUN_SKIPPED;
        started_count += status != RUN_SKIPPED;
        if (status == RUN_OK || status == RUN_SKIPPED)
            continue;
        failed_count++;
        if (!example || status != RUN_OUT_OF_MEMORY)
            example = run;
    }
    if (!example && !skipped_count)
        return (Pairing){};
    GString *reason = g_string_new(set->plan.arms[index.configuration.arm].name);
    if (example)
        g_string_append_printf(reason, " failed %zu of %zu runs (%s)%s", failed_count,
                               started_count, row_describe_failure(example),
                               skipped_count ? " and" : "");
    if (skipped_count)
        g_string_append_printf(reason, " skipped %zu run%s after a timeout", skipped_count,
                               get_plural_suffix(skipped_count));
    return (Pairing){.invalid_reason = g_string_free(reason, false),
                     .is_expected = !skipped_count && result_set_is_outcome(set, example)};
}

/* A field that must be equal in all runs of both configurations and is not, or NULL. Arms may
 * differ in their heap options and preludes, but two builds of one arm may not. Each build
 * calibrates its own perturbation ranges. */
static const char *find_mixed_field(const ResultSet *set, ComparisonKey key) {
    const char *field = result_set_get_mixed_field(set, (GridIndex){key.workload, key.baseline});
    if (field || (field = result_set_get_mixed_field(set, (GridIndex){key.workload, key.arm})))
        return field;
    const Row *baseline = *get_runs(set, key.workload, key.baseline);
    const Row *arm = *get_runs(set, key.workload, key.arm);
    bool compares_builds = set->plan.compares_builds;
    const struct {
        const char *name;
        bool must_match;
    } fields[] = {
        {"counter", true},
        {"cache", true},
        {"profile_settings", true},
        {"perturbation", true},
        {"ballast_range_bytes", !compares_builds},
        {"garbage_range_bytes", !compares_builds},
        {"fault_price_small", !compares_builds},
        {"fault_price_huge", !compares_builds},
        {"stress", true},
        {"slice", true},
        {"restore", true},
        {"build", !compares_builds},
        {"workload_hash", compares_builds || row_field_equals(baseline, arm, "prelude")},
        {"heap_bytes", compares_builds && key.baseline.heap == key.arm.heap},
        {"cap_bytes", compares_builds},
        {"padding_bytes", compares_builds},
        {"plain_seal", compares_builds},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].must_match && !row_field_equals(baseline, arm, fields[i].name))
            return fields[i].name;
    return NULL;
}

/* Returns a new message if a pair differs in seed, output or object graph. The graph depends on the
 * build, the prelude and the padding, so it is not compared if one of those differs. */
static char *check_same_work(const ResultSet *set, const Row **baseline, const Row **arm,
                             Pairing *pairing) {
    bool compares_graph = !set->plan.compares_builds &&
                          row_field_equals(*baseline, *arm, "prelude") &&
                          row_field_equals(*baseline, *arm, "padding_bytes");
    for (size_t i = 0; i < pairing->seed_count; i++) {
        uint64_t seed = row_get_integer(arm[i], "seed");
        if (row_get_integer(baseline[i], "seed") != seed)
            return g_strdup("the arms ran different seeds");
        bool outputs_differ = have_conflicting_values(baseline[i], arm[i], "output_hash");
        if (row_get_flag(baseline[i], "observes_collection") ||
            row_get_flag(arm[i], "observes_collection"))
            pairing->differing_output_count += outputs_differ;
        else if (outputs_differ ||
                 (compares_graph && have_conflicting_values(baseline[i], arm[i], "graph_hash")))
            return g_strdup_printf("the arms' %s differs at seed %" PRIu64,
                                   outputs_differ ? "output" : "graph_hash", seed);
    }
    return NULL;
}

/* A null collection count is NAN, which is unequal to 0. */
static bool may_have_collected(const Row *row) {
    double collection_count =
        row_get_number(row, "collections_minor") + row_get_number(row, "collections_full");
    return collection_count != 0 || row_get_number(row, "pauses") > 0;
}

/* Runs execute in seed order, so the complete pairs of an unfinished experiment are a prefix of the
 * seeds. A missing run before a complete pair indicates a lost row or an unmerged shard. */
static Pairing check_workload(const ResultSet *set, ComparisonKey key) {
    Pairing pairing = check_failures(set, (GridIndex){key.workload, key.arm});
    if (!pairing.invalid_reason || pairing.is_expected) {
        Pairing baseline_pairing = check_failures(set, (GridIndex){key.workload, key.baseline});
        if (baseline_pairing.invalid_reason) {
            pairing_clear(&pairing);
            return baseline_pairing;
        }
    }
    if (pairing.invalid_reason)
        return pairing;

    const ExperimentPlan *plan = &set->plan;
    const Row **baseline = get_runs(set, key.workload, key.baseline);
    const Row **arm = get_runs(set, key.workload, key.arm);
    size_t planned_count = pairing.planned_seed_count =
        size_min(plan_get_seed_count(plan, (GridIndex){key.workload, key.baseline}),
                 plan_get_seed_count(plan, (GridIndex){key.workload, key.arm}));
    for (size_t seed = 0; seed < planned_count; seed++)
        pairing.seed_count += baseline[seed] && arm[seed];
    if (pairing.seed_count == 0)
        return (Pairing){g_strdup("no seed has run in both arms"), .is_expected = true};
    for (size_t seed = 0; seed < pairing.seed_count; seed++) {
        if (!baseline[seed] || !arm[seed])
            return (Pairing){.invalid_reason = g_strdup_printf("%zu of %zu pairs are missing",
                                                               planned_count - pairing.seed_count,
                                                               planned_count)};
        pairing.has_collection = pairing.has_collection || may_have_collected(baseline[seed]) ||
                                 may_have_collected(arm[seed]);
    }
    const char *field = find_mixed_field(set, key);
    if (field)
        pairing.invalid_reason = g_strdup_printf("the rows mix two values of '%s'", field);
    else if (plan->arms[key.arm.arm].seed_offset == plan->arms[key.baseline.arm].seed_offset)
        pairing.invalid_reason = check_same_work(set, baseline, arm, &pairing);
    if (pairing.invalid_reason)
        pairing.seed_count = 0;
    return pairing;
}

/* Returns a new message if the runs of two workloads differ in build or counter. */
static char *check_across_workloads(const Row *row, const Row *other) {
    static const char *const fields[] = {"build", "counter", "cache", "fault_price_small",
                                         "fault_price_huge"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!row_field_equals(row, other, fields[i]))
            return g_strdup_printf("the workloads mix two values of '%s'", fields[i]);
    return NULL;
}

Pairing pairing_combine(const ResultSet *set, ComparisonKey key, const Pairing *workload_pairings) {
    const ExperimentPlan *plan = &set->plan;
    Pairing suite = {.seed_count = plan->seed_count, .planned_seed_count = plan->seed_count};
    for (size_t w = 0; w < plan->workload_count; w++) {
        const Pairing *pairing = &workload_pairings[w];
        if (pairing->invalid_reason &&
            (!suite.invalid_reason || (suite.is_expected && !pairing->is_expected))) {
            g_free(suite.invalid_reason);
            suite.invalid_reason =
                g_strdup_printf("on %s, %s", plan->workloads[w], pairing->invalid_reason);
            suite.is_expected = pairing->is_expected;
        }
        suite.seed_count = size_min(suite.seed_count, pairing->seed_count);
        suite.planned_seed_count = size_min(suite.planned_seed_count, pairing->planned_seed_count);
        suite.differing_output_count += pairing->differing_output_count;
        suite.has_collection |= pairing->has_collection;
    }
    const Configuration configurations[] = {key.baseline, key.arm};
    for (size_t i = 0; i < COUNT_OF(configurations); i++)
        for (size_t w = 1; w < plan->workload_count && !suite.invalid_reason; w++)
            suite.invalid_reason = check_across_workloads(*get_runs(set, 0, configurations[i]),
                                                          *get_runs(set, w, configurations[i]));
    if (suite.invalid_reason)
        suite.seed_count = 0;
    return suite;
}

Pairing pairing_check(const ResultSet *set, ComparisonKey key) {
    if (key.workload != EVERY_WORKLOAD)
        return check_workload(set, key);
    g_autofree Pairing *pairings = g_new(Pairing, set->plan.workload_count);
    for (size_t w = 0; w < set->plan.workload_count; w++)
        pairings[w] = check_workload(set, (ComparisonKey){w, key.baseline, key.arm});
    Pairing suite = pairing_combine(set, key, pairings);
    for (size_t w = 0; w < set->plan.workload_count; w++)
        pairing_clear(&pairings[w]);
    return suite;
}

void pairing_clear(Pairing *pairing) {
    g_clear_pointer(&pairing->invalid_reason, g_free);
}

size_t pairing_count_seeds(const ResultSet *set, ComparisonKey key) {
    g_auto(Pairing) pairing = pairing_check(set, key);
    return pairing.seed_count;
}

bool pairing_mixes_hosts(const ResultSet *set, ComparisonKey key, size_t seed_count,
                         const char *metric) {
    const Row **baseline = get_runs(set, key.workload, key.baseline);
    const Row **arm = get_runs(set, key.workload, key.arm);
    const RowField *field = row_find_field(metric);
    if (field ? field->role == FIELD_SCHEDULED || row_field_is_deterministic(field, *baseline)
              : !g_str_has_prefix(metric, PMU_FIELD_PREFIX))
        return false;
    for (size_t seed = 0; seed < seed_count; seed++)
        if (have_conflicting_values(baseline[seed], arm[seed], "host"))
            return true;
    return false;
}

/* Checks each configuration without a failed run against the first such configuration, whose first
 * row is stored in `*reference`. */
static char *check_configurations(const ResultSet *set, size_t workload, bool is_timed,
                                  const Row **reference) {
    ComparisonKey key = {.workload = workload};
    FOR_EACH_CONFIGURATION(&set->plan, configuration) {
        key.arm = configuration;
        g_auto(Pairing) failures = check_failures(set, (GridIndex){workload, key.arm});
        if (failures.invalid_reason)
            continue;
        key.baseline = *reference ? key.baseline : key.arm;
        Pairing pairing = check_workload(set, key);
        if (pairing.invalid_reason)
            return pairing.invalid_reason;
        if (is_timed && pairing_mixes_hosts(set, key, pairing.seed_count, "seconds"))
            return g_strdup("time or RSS " MIXED_HOSTS_REASON);
        *reference = *get_runs(set, workload, key.baseline);
    }
    return NULL;
}

char *pairing_check_all_configurations(const ResultSet *set, const size_t *workloads,
                                       size_t workload_count, bool is_timed) {
    const Row *first = NULL;
    char *invalid_reason = NULL;
    for (size_t i = 0; i < workload_count && !invalid_reason; i++) {
        const Row *reference = NULL;
        invalid_reason = check_configurations(set, workloads[i], is_timed, &reference);
        if (!invalid_reason && first && reference)
            invalid_reason = check_across_workloads(first, reference);
        first = first ?: reference;
    }
    return invalid_reason;
}
