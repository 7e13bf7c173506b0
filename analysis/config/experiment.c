/* Validates an experiment's keys, and derives its plan and its run requests from them. */
#include "analysis/config/experiment.h"

#include "analysis/config/profile_file.h"
#include "analysis/config/rule.h"
#include "analysis/config/variants.h"
#include "analysis/stats/verdict.h"
#include <math.h>

enum {
    QUICK_SEED_COUNT = 3,
    DEFAULT_TIMEOUT_SECONDS = 60,
    MAX_JOBS = 500,
    MAX_HEAP_FACTOR = 1000,
    MAX_SEED = 1000000000,
};

// clang-format off
static const char *const experiment_keys[] = {
    "format", "title", "question", "arms", "control", "workloads", "small", "seeds", "first-seed",
    "perturbation", "heap-factors", "counter", "cache", "events", "fault-prices",
    "timing", "metrics", "margin", "rule",
    "expect-out-of-memory", "time-limit", "jobs", "memory", "quick", "profile", RUN_OPTION_KEYS, NULL,
};
// clang-format on

void experiment_check_format(const ConfigNode *root) {
    const ConfigNode *format = config_get(root, "format");
    if (format && config_read_integer(format, 1, UINT32_MAX) > EXPERIMENT_FORMAT)
        config_fail(format, "format %s needs a newer gclab; this one reads format %d", format->text,
                    EXPERIMENT_FORMAT);
}

ConfigNode *experiment_load_config(const char *path, bool is_quick) {
    ConfigNode *root = config_load(path);
    experiment_check_format(root);
    const ConfigNode *quick = config_get(root, "quick");
    g_autoptr(ConfigNode) overrides = quick ? config_ref(quick) : NULL;
    if (overrides)
        config_check_map(overrides, experiment_keys);
    if (is_quick) {
        config_put_text(root, "seeds", "%d", QUICK_SEED_COUNT);
        config_put_all(root, overrides);
    }
    return root;
}

static uint64_t get_integer(const ConfigNode *root, const char *key, uint64_t min, uint64_t max,
                            uint64_t default_value) {
    const ConfigNode *node = config_get(root, key);
    return node ? config_read_integer(node, min, max) : default_value;
}

static unsigned get_choice(const ConfigNode *root, const char *key, const char *const *choices,
                           unsigned default_value) {
    const ConfigNode *node = config_get(root, key);
    return node ? config_read_choice(node, key, choices) : default_value;
}

const char *experiment_find_metric(const char *name, char **error) {
    g_autofree char *lower_case_name = g_ascii_strdown(name, -1);
    if (row_is_optional_field(lower_case_name))
        return g_intern_string(lower_case_name);
    const char *names[ROW_FIELD_COUNT];
    size_t count = 0;
    for (const RowField *field = row_fields; field->name; field++) {
        if (field->type == FIELD_TEXT || field->type == FIELD_FLAG ||
            field->role == FIELD_SCHEDULED)
            continue;
        if (g_str_equal(field->name, lower_case_name))
            return field->name;
        names[count++] = field->name;
    }
    *error = format_unknown_name("metric", name, names, count);
    return NULL;
}

static void check_optional_metric(const Experiment *experiment, const ConfigNode *node,
                                  const char *name) {
    for (size_t arm = 0; arm < experiment->plan.arm_count; arm++) {
        AUTO_STRING_LIST fields = measurement_list_phase_fields(experiment->measurement);
        json_auto_t *description = arm_describe(&experiment_get_arm(experiment, arm)->arm);
        const char *field;
        json_t *help;
        json_object_foreach(json_object_get(description, "counters"), field, help)
            string_list_append(&fields, field);
        if (fields.count > 0 && g_strv_contains(fields.items, name))
            continue;
        const char *nearest = find_nearest_name(name, fields.items, fields.count);
        config_fail(node, "the runs of '%s' have no field %s; %s%s%s",
                    experiment->plan.arms[arm].name, name,
                    nearest ? "did you mean " : "such fields come from --cache, --events and the ",
                    nearest ?: "counters in 'gclab list strategies'", nearest ? "?" : "");
    }
}

/* Returns the field's canonical name. Time or RSS as a metric enables timing. */
static const char *require_metric(Experiment *experiment, const ConfigNode *root,
                                  const ConfigNode *node, const char *text) {
    char *error;
    const char *name = experiment_find_metric(text, &error);
    if (!name)
        config_fail(node, "%s", error);
    const RowField *field = row_find_field(name);
    if (!field) {
        check_optional_metric(experiment, node, name);
        return name;
    }
    if (field->role == FIELD_COUNTED && experiment->counter == COUNTER_NONE)
        config_fail(node, "%s is not measured with 'counter: none'", name);
    if (field->role == FIELD_NOISY && !config_get_flag(root, "timing", true))
        config_fail(node, "%s is not measured with timing switched off", name);
    experiment->is_timed |= field->role == FIELD_NOISY;
    return name;
}

/* An interned string of the items of a list, separated by commas; NULL if there is no such key. */
static const char *join_items(const ConfigNode *root, const char *key) {
    const ConfigNode *list = config_get(root, key);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < config_get_length(list); i++)
        g_string_append_printf(text, "%s%s", i ? "," : "",
                               config_read_text(config_get_item(list, i)));
    return list ? g_intern_string(text->str) : NULL;
}

static Measurement read_measurement(const ConfigNode *root, CounterKind counter) {
    static const char *const keys[] = {"fault-prices", "cache", "events"};
    Measurement measurement = {};
    const char **values[] = {&measurement.fault_prices, &measurement.cache, &measurement.events};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        *values[i] = join_items(root, keys[i]);
        char *error;
        if (!measurement_check(measurement, counter, &error))
            config_fail(config_get(root, keys[i]), "%s", error);
    }
    return measurement;
}

static void read_metrics(Experiment *experiment, const ConfigNode *root) {
    ExperimentPlan *plan = &experiment->plan;
    const ConfigNode *metrics = config_get(root, "metrics");
    plan->metric_count = config_get_length(metrics);
    plan->metrics = g_new0(char *, plan->metric_count);
    for (size_t i = 0; i < plan->metric_count; i++) {
        const ConfigNode *item = config_get_item(metrics, i);
        plan->metrics[i] = g_strdup(require_metric(experiment, root, item, config_read_text(item)));
    }
}

static void read_rule(Experiment *experiment, const ConfigNode *root) {
    ExperimentPlan *plan = &experiment->plan;
    const ConfigNode *rule = config_get(root, "rule");
    plan->rule_count = config_get_length(rule);
    plan->rule = g_new0(char *, plan->rule_count);
    for (size_t i = 0; i < plan->rule_count; i++) {
        const ConfigNode *item = config_get_item(rule, i);
        plan->rule[i] = g_strdup(config_read_text(item));
        Condition condition;
        char *error;
        if (!condition_parse(&condition, plan->rule[i], &error))
            config_fail(item, "%s", error);
        require_metric(experiment, root, item, condition.metric);
    }
}

/* The percent sign is required, since 0.5 could mean 50% or 0.5%. */
static double read_margin(const ConfigNode *node) {
    if (!node)
        return PLAN_DEFAULT_MARGIN;
    double percent = config_read_number(node, "%");
    if (!text_ends_with(node->text, "%") || percent < 0 || percent >= 100)
        config_fail(node, "margin must be a percentage below 100, such as 2%%, not '%s'",
                    node->text);
    return percent / 100;
}

static void read_heap_factors(ExperimentPlan *plan, const ConfigNode *list) {
    if (!list)
        return;
    size_t count = plan->heap_factor_count = config_get_length(list);
    if (count > EXPERIMENT_MAX_VARIANTS)
        config_fail(list, "more than %d heap factors", EXPERIMENT_MAX_VARIANTS);
    double *factors = plan->heap_factors = g_new0(double, count);
    for (size_t i = 0; i < count; i++) {
        const ConfigNode *item = config_get_item(list, i);
        /* Rounded, so that `heap_factor` survives the round trip through a row's JSON. */
        factors[i] = round(config_read_number(item, "x") * 1000) / 1000;
        if (factors[i] <= 0 || factors[i] > MAX_HEAP_FACTOR)
            config_fail(item, "a heap factor must be from 0.001 to %d", MAX_HEAP_FACTOR);
    }
    sample_sort(factors, count);
    for (size_t i = 1; i < count; i++)
        if (factors[i] == factors[i - 1])
            config_fail(list, "the heap factor %g is given twice", factors[i]);
}

/* A sweep sets the budget, and a budget sets the cap, so a second value for either is an error. */
static void check_requests(const Experiment *experiment, const ConfigNode *root) {
    const ExperimentPlan *plan = &experiment->plan;
    const ConfigNode *factors = config_get(root, "heap-factors");
    for (size_t workload = 0; workload < plan->workload_count; workload++) {
        if (factors && (experiment->options.heap != RUN_OPTION_UNSET ||
                        experiment->workloads[workload].options.heap != RUN_OPTION_UNSET))
            config_fail(factors, "heap-factors and heap both set the budget; remove one");
        for (size_t arm = 0; arm < plan->arm_count; arm++) {
            RunRequest request = experiment_make_request(experiment, workload, arm,
                                                         plan->seed_count - 1, factors ? KIB : 0);
            char *error = "a heap budget sets the cap, so give only one of them";
            if ((request.cap && request.heap) || !request_check(&request, &error))
                config_fail(experiment_get_arm(experiment, arm)->entry, "'%s' on '%s': %s",
                            plan->arms[arm].name, plan->workloads[workload], error);
        }
    }
}

static ProcessLimits read_limits(const ConfigNode *root) {
    const ConfigNode *timeout = config_get(root, "time-limit"),
                     *memory = config_get(root, "memory");
    ProcessLimits limits = {
        .job_count =
            get_integer(root, "jobs", 1, MAX_JOBS, size_min(resources_get_cpu_count(), MAX_JOBS)),
        .timeout_seconds = timeout ? config_read_number(timeout, "s") : DEFAULT_TIMEOUT_SECONDS,
        .memory_bytes = memory ? config_read_size(memory, MIB, (uint64_t)MIB * GIB)
                               : resources_get_available_memory(0) / 4 * 3,
    };
    if (limits.timeout_seconds <= 0)
        config_fail(timeout, "time-limit must be a number of seconds above 0");
    return limits;
}

/* Without `seeds` the design is sequential. It has as many of the default stages as fit in
 * EXPERIMENT_MAX_RUNS, and only the first if no arm is compared with the baseline. */
static void read_design(ExperimentPlan *plan, const ConfigNode *root) {
    size_t stage_count = plan->arm_count > 1 ? COUNT_OF(verdict_default_stages) : 1;
    bool has_control = config_get_flag(root, "control", false);
    if (has_control) {
        char *name = g_strdup_printf("%s (A/A)", plan->arms[0].name);
        if (plan_has_arm(plan, name))
            config_fail(config_get(root, "control"),
                        "the control is named '%s', and so is an arm; rename that arm", name);
        plan->arms = g_renew(PlanArm, plan->arms, plan->arm_count + 1);
        plan->arms[plan->arm_count++] = (PlanArm){.name = name};
    }
    size_t max_seed_count = EXPERIMENT_MAX_RUNS / size_max(1, plan_get_series_count(plan));
    while (stage_count > 1 && verdict_default_stages[stage_count - 1] > max_seed_count)
        stage_count--;
    plan->seed_count =
        get_integer(root, "seeds", 1, EXPERIMENT_MAX_RUNS, verdict_default_stages[stage_count - 1]);
    if (!config_get(root, "seeds") && stage_count > 1) {
        plan->stages = g_memdup2(verdict_default_stages, sizeof verdict_default_stages);
        plan->stage_count = stage_count;
    }
    if (has_control)
        plan->arms[plan->arm_count - 1].seed_offset = plan->seed_count;
}

Experiment *experiment_create(const ConfigNode *root) {
    config_check_map(root, experiment_keys);
    const char *title = config_get_optional_text(root, "title");
    bool is_small = config_get_flag(root, "small", false);
    Experiment *experiment = g_new(Experiment, 1);
    *experiment = (Experiment){
        .plan.title = is_small ? g_strdup_printf("%s, at reduced sizes", title ?: "Comparison")
                               : g_strdup(title),
        .plan.question = g_strdup(config_get_optional_text(root, "question")),
        .plan.first_seed = get_integer(root, "first-seed", 0, MAX_SEED, 0),
        .plan.margin = read_margin(config_get(root, "margin")),
        .plan.expects_out_of_memory = config_get_flag(root, "expect-out-of-memory", false),
        .profile = profile_load(config_get(root, "profile")),
        .options = run_options_read(root),
        .perturbation = get_choice(root, "perturbation", perturbation_names, PERTURB_SCALED),
        .counter = get_choice(root, "counter", counter_names, counter_get_default()),
        .is_timed = config_get_flag(root, "timing", false),
        .limits = read_limits(root),
    };
    experiment->measurement = read_measurement(root, experiment->counter);
    const ConfigNode *arms = config_require(root, "arms");
    const ConfigNode *workloads = config_require(root, "workloads");
    for (size_t i = 0; i < config_get_length(arms); i++)
        experiment_add_arms(experiment, config_get_item(arms, i));
    for (size_t i = 0; i < config_get_length(workloads); i++)
        experiment_add_workloads(experiment, config_get_item(workloads, i), is_small);
    read_heap_factors(&experiment->plan, config_get(root, "heap-factors"));
    read_design(&experiment->plan, root);
    read_metrics(experiment, root);
    read_rule(experiment, root);
    check_requests(experiment, root);

    size_t run_count = plan_get_run_limit(&experiment->plan);
    if (run_count > EXPERIMENT_MAX_RUNS)
        config_fail(root, "this experiment has %s runs, and the limit is %s; split it",
                    format_count(run_count).text, format_count(EXPERIMENT_MAX_RUNS).text);
    return experiment;
}

void experiment_free(Experiment *experiment) {
    ExperimentPlan *plan = &experiment->plan;
    for (size_t i = 0; i < plan->arm_count && !plan->arms[i].seed_offset; i++) {
        config_unref(experiment->arms[i].entry);
        arm_clear(&experiment->arms[i].arm);
        run_options_clear(&experiment->arms[i].options);
    }
    for (size_t i = 0; i < plan->workload_count; i++) {
        ExperimentWorkload *workload = &experiment->workloads[i];
        for (size_t j = 0; j < workload->file_count; j++)
            workload_clear(&workload->files[j]);
        g_free(workload->files);
        run_options_clear(&workload->options);
    }
    run_options_clear(&experiment->options);
    plan_clear(plan);
    g_free(experiment->profile);
    g_free(experiment->arms);
    g_free(experiment->workloads);
    g_free(experiment);
}

const ExperimentArm *experiment_get_arm(const Experiment *experiment, size_t arm) {
    return &experiment->arms[experiment->plan.arms[arm].seed_offset ? 0 : arm];
}

const Workload *experiment_get_main_file(const Experiment *experiment, size_t workload) {
    return &experiment->workloads[workload].files[experiment->workloads[workload].file_count - 1];
}

static void apply_options(RunRequest *request, const RunOptions *options) {
    if (options->cap != RUN_OPTION_UNSET)
        request->cap = options->cap;
    if (options->heap != RUN_OPTION_UNSET)
        request->heap = options->heap;
    if (options->padding != RUN_OPTION_UNSET)
        request->padding = options->padding;
    if (options->plain_seal != RUN_OPTION_UNSET)
        request->plain_seal = options->plain_seal;
    if (options->prelude)
        request->prelude = options->prelude;
}

RunRequest experiment_make_request(const Experiment *experiment, size_t workload, size_t arm,
                                   size_t seed_index, uint64_t budget) {
    const ExperimentWorkload *program = &experiment->workloads[workload];
    RunRequest request = {
        .workloads = program->files,
        .workload_count = program->file_count,
        .arm = &experiment_get_arm(experiment, arm)->arm,
        .profile = experiment->profile,
        .seed = experiment->plan.first_seed + experiment->plan.arms[arm].seed_offset + seed_index,
        .perturbation = {experiment->perturbation, program->ranges},
        .counter = experiment->counter,
        .measurement = experiment->measurement,
        .heap = budget,
    };
    apply_options(&request, &experiment->options);
    apply_options(&request, &program->options);
    apply_options(&request, &experiment_get_arm(experiment, arm)->options);
    return request;
}
