/* Converts a plan to and from JSON. Keys that a later version adds are ignored. */
#include "analysis/results/plan.h"

#include "analysis/results/result_file.h"
#include "analysis/results/run_index.h"
#include "analysis/stats/sample.h"
#include "analysis/support/error.h"
#include "analysis/support/files.h"

#define SERIES_SEEDS_KEY "series_seeds"

enum { PLAN_FORMAT = 1, PLAN_MAX_BYTES = 64 * MIB };

static char **copy_strings(const char *const *strings, size_t count) {
    char **copy = g_new(char *, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = g_strdup(strings[i]);
    return copy;
}

static void free_strings(char **strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_free(strings[i]);
    g_free(strings);
}

ExperimentPlan plan_copy(const ExperimentPlan *plan) {
    ExperimentPlan copy = *plan;
    copy.title = g_strdup(plan->title);
    copy.question = g_strdup(plan->question);
    copy.arms = g_new(PlanArm, plan->arm_count);
    for (size_t i = 0; i < plan->arm_count; i++)
        copy.arms[i] = (PlanArm){g_strdup(plan->arms[i].name), plan->arms[i].seed_offset};
    copy.workloads = copy_strings((const char **)plan->workloads, plan->workload_count);
    copy.metrics = copy_strings((const char **)plan->metrics, plan->metric_count);
    copy.rule = copy_strings((const char **)plan->rule, plan->rule_count);
    copy.heap_factors = g_memdup2(plan->heap_factors, plan->heap_factor_count * sizeof(double));
    copy.stages = g_memdup2(plan->stages, plan->stage_count * sizeof(size_t));
    copy.series_seed_counts =
        g_memdup2(plan->series_seed_counts, plan_get_series_count(plan) * sizeof(size_t));
    return copy;
}

void plan_clear(ExperimentPlan *plan) {
    g_free(plan->title);
    g_free(plan->question);
    for (size_t i = 0; i < plan->arm_count; i++)
        g_free(plan->arms[i].name);
    g_free(plan->arms);
    free_strings(plan->workloads, plan->workload_count);
    free_strings(plan->metrics, plan->metric_count);
    free_strings(plan->rule, plan->rule_count);
    g_free(plan->heap_factors);
    g_free(plan->stages);
    g_free(plan->series_seed_counts);
    *plan = (ExperimentPlan){};
}

void plan_set_metrics(ExperimentPlan *plan, const char *const *metrics, size_t count) {
    char **copy = copy_strings(metrics, count);
    free_strings(plan->metrics, plan->metric_count);
    plan->metrics = copy;
    plan->metric_count = count;
}

/* NULL if `counts` is. */
static json_t *pack_counts(const size_t *counts, size_t length) {
    json_t *array = counts ? json_array() : NULL;
    for (size_t i = 0; counts && i < length; i++)
        json_array_append_new(array, json_integer((json_int_t)counts[i]));
    return array;
}

static json_t *pack_strings(char *const *strings, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(strings[i]));
    return array;
}

/* Jansson omits a name that is not UTF-8 from its array, and returns NULL for such a title. */
static json_t *pack_plan(const ExperimentPlan *plan) {
    json_t *arms = json_array(), *factors = json_array();
    for (const PlanArm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++)
        json_array_append_new(arms, json_pack("{s:s, s:I}", "name", arm->name, "seed_offset",
                                              (json_int_t)arm->seed_offset));
    for (size_t i = 0; i < plan->heap_factor_count; i++)
        json_array_append_new(factors, json_real(plan->heap_factors[i]));
    // clang-format off
    return json_pack("{si ss* ss* so so so sI sI so sf so so* so* so*}",
        "format", PLAN_FORMAT,
        "title", plan->title,
        "question", plan->question,
        "arms", arms,
        "workloads", pack_strings(plan->workloads, plan->workload_count),
        "heap_factors", factors,
        "first_seed", (json_int_t)plan->first_seed,
        "seeds", (json_int_t)plan->seed_count,
        "metrics", pack_strings(plan->metrics, plan->metric_count),
        "margin", plan->margin,
        "rule", pack_strings(plan->rule, plan->rule_count),
        "expects_out_of_memory", plan->expects_out_of_memory ? json_true() : NULL,
        "stages", pack_counts(plan->stage_count ? plan->stages : NULL, plan->stage_count),
        SERIES_SEEDS_KEY, pack_counts(plan->series_seed_counts, plan_get_series_count(plan)));
    // clang-format on
}

void plan_save(const ExperimentPlan *plan, const char *directory) {
    json_auto_t *packed = pack_plan(plan);
    if (json_array_size(json_object_get(packed, "arms")) != plan->arm_count ||
        json_array_size(json_object_get(packed, "workloads")) != plan->workload_count)
        exit_with_error(EXIT_FAILED, "a title or the name of an arm or a workload is not UTF-8");
    g_autofree char *text = json_dumps(packed, JSON_INDENT(2));
    replace_output_file(directory, PLAN_FILE, text);
}

const char *plan_find_difference(const ExperimentPlan *plan, const ExperimentPlan *other) {
    json_auto_t *packed = pack_plan(plan), *other_packed = pack_plan(other);
    json_auto_t *all_keys = json_copy(packed);
    json_object_update(all_keys, other_packed);
    json_object_del(all_keys, SERIES_SEEDS_KEY);
    const char *key;
    json_t *value;
    json_object_foreach(all_keys, key, value) {
        if (!json_equal(json_object_get(packed, key), json_object_get(other_packed, key)))
            return g_intern_string(key);
    }
    return NULL;
}

/* `array` may be NULL. Returns false unless it is an array of strings. */
static bool unpack_strings(const json_t *array, char ***strings, size_t *count) {
    *count = json_array_size(array);
    *strings = g_new0(char *, *count);
    for (size_t i = 0; i < *count; i++)
        if (!((*strings)[i] = g_strdup(json_string_value(json_array_get(array, i)))))
            return false;
    return !array || json_is_array(array);
}

static bool unpack_arms(ExperimentPlan *plan, const json_t *arms) {
    plan->arm_count = json_array_size(arms);
    plan->arms = g_new0(PlanArm, plan->arm_count);
    for (size_t i = 0; i < plan->arm_count; i++) {
        const char *name;
        json_int_t offset = 0;
        if (json_unpack(json_array_get(arms, i), "{ss s?I}", "name", &name, "seed_offset", &offset))
            return false;
        plan->arms[i] = (PlanArm){g_strdup(name), (uint64_t)offset};
    }
    return plan->arm_count > 0;
}

static bool unpack_heap_factors(ExperimentPlan *plan, const json_t *factors) {
    plan->heap_factor_count = json_array_size(factors);
    plan->heap_factors = g_new(double, plan->heap_factor_count);
    for (size_t i = 0; i < plan->heap_factor_count; i++)
        if ((plan->heap_factors[i] = json_number_value(json_array_get(factors, i))) <= 0)
            return false;
    sample_sort(plan->heap_factors, plan->heap_factor_count);
    return true;
}

/* NULL unless `array` has `length` integers from 1 to `max`. */
static size_t *unpack_counts(const json_t *array, size_t length, size_t max) {
    if (json_array_size(array) != length)
        return NULL;
    g_autofree size_t *counts = g_new(size_t, length);
    for (size_t i = 0; i < length; i++) {
        counts[i] = (size_t)json_integer_value(json_array_get(array, i));
        if (counts[i] < 1 || counts[i] > max)
            return NULL;
    }
    return g_steal_pointer(&counts);
}

/* This and unpack_plan() return an error message, or NULL. */
static const char *unpack_design(ExperimentPlan *plan, const json_t *packed) {
    const json_t *stages = json_object_get(packed, "stages");
    const json_t *series_seeds = json_object_get(packed, SERIES_SEEDS_KEY);
    plan->stage_count = json_array_size(stages);
    plan->stages = unpack_counts(stages, plan->stage_count, plan->seed_count);
    bool is_valid = plan->stages && plan->stages[plan->stage_count - 1] == plan->seed_count;
    for (size_t i = 1; is_valid && i < plan->stage_count; i++)
        is_valid = plan->stages[i - 1] < plan->stages[i];
    if (stages && !is_valid)
        return "'stages' must list seed counts that ascend to 'seeds'";
    plan->series_seed_counts =
        unpack_counts(series_seeds, plan_get_series_count(plan), plan->seed_count);
    if (series_seeds && !plan->series_seed_counts)
        return "'" SERIES_SEEDS_KEY "' must list a count from 1 to 'seeds' for each heap factor, "
               "workload and arm";
    return NULL;
}

static const char *unpack_plan(ExperimentPlan *plan, json_t *packed, json_error_t *json_error) {
    json_t *arms, *workloads, *factors = NULL, *metrics = NULL, *rule = NULL;
    const char *title = NULL, *question = NULL;
    json_int_t first_seed = 0, seeds;
    int expects_out_of_memory = false;
    if (json_number_value(json_object_get(packed, "format")) > PLAN_FORMAT)
        return "its format is newer than this gclab";
    if (json_unpack_ex(packed, json_error, 0, "{s?s s?s so so s?o s?I sI s?o s?F s?o s?b}", "title",
                       &title, "question", &question, "arms", &arms, "workloads", &workloads,
                       "heap_factors", &factors, "first_seed", &first_seed, "seeds", &seeds,
                       "metrics", &metrics, "margin", &plan->margin, "rule", &rule,
                       "expects_out_of_memory", &expects_out_of_memory))
        return json_error->text;
    plan->title = g_strdup(title);
    plan->question = g_strdup(question);
    plan->first_seed = (uint64_t)first_seed;
    plan->seed_count = (size_t)seeds;
    plan->expects_out_of_memory = expects_out_of_memory;

    if (seeds < 1 || plan->margin < 0)
        return "'seeds' must be at least 1, and 'margin' at least 0";
    if (!unpack_arms(plan, arms))
        return "'arms' must list objects that have a 'name'";
    if (!unpack_heap_factors(plan, factors))
        return "'heap_factors' must list positive numbers";
    if (!unpack_strings(workloads, &plan->workloads, &plan->workload_count) ||
        !unpack_strings(metrics, &plan->metrics, &plan->metric_count) ||
        !unpack_strings(rule, &plan->rule, &plan->rule_count) || !plan->workload_count)
        return "'workloads', 'metrics' and 'rule' must list strings";
    g_autoptr(RunIndex) index = run_index_create(plan);
    return index ? unpack_design(plan, packed)
                 : "it names an arm, a workload or a heap factor twice";
}

bool plan_load(ExperimentPlan *plan, const char *path, char **error) {
    *plan = (ExperimentPlan){.margin = PLAN_DEFAULT_MARGIN};
    ByteBuffer contents;
    if (!file_read(path, PLAN_MAX_BYTES, &contents, error))
        return false;
    json_error_t json_error;
    json_auto_t *packed = json_loads(skip_byte_order_mark(contents.bytes), 0, &json_error);
    g_free(contents.bytes);
    if (!packed)
        return set_error(error, "%s:%d: %s", path, json_error.line, json_error.text);
    const char *message = unpack_plan(plan, packed, &json_error);
    return !message || set_error(error, "%s: %s", path, message);
}
