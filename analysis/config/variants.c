/* An entry under `arms` or `workloads` expands to the cross product of its lists. Each variant is
 * named after the values that distinguish it from the others. */
#include "analysis/config/variants.h"

#include "analysis/request/suite.h"

enum { MIN_HEAP_BYTES = KIB };

/* One value from each list of an entry. */
typedef struct {
    GString *spec_suffix;    /* ",key=value" for each strategy option or workload size */
    GString *name_suffix;    /* what distinguishes the variant's name */
    ConfigNode *run_options; /* a map */
} Variant;

/* The dot in "a, b.js" is part of a file name, and the one in "minor,growth=1.5" is not. */
static bool is_file_name(const char *text) {
    size_t offset = strcspn(text, "./");
    return !suite_is_reference(text) &&
           (offset < strcspn(text, ",") || offset < strcspn(text, "="));
}

/* A new string. A file gets its absolute path, so that a replay command works in any directory. */
static char *format_spec(const ConfigNode *node, const char *suffix) {
    const char *text = config_read_text(node);
    if (node->file && strcspn(text, "=") < strcspn(text, ",/") && !text_ends_with(text, ".js"))
        config_fail(node, "'%s' has no name before it; within [...], put quotes around \"NAME,%s\"",
                    text, text);
    g_autofree char *path = is_file_name(text) ? config_resolve_path(node, text) : NULL;
    return g_strconcat(path ?: text, suffix, NULL);
}

static void resolve_workload(Workload *workload, const ConfigNode *node, const char *suffix) {
    g_autofree char *spec = format_spec(node, suffix);
    char *error;
    if (!workload_resolve(workload, spec, &error))
        config_fail(node, "%s", error);
}

static uint64_t read_size_option(const ConfigNode *node, uint64_t min, uint64_t max) {
    if (!node)
        return RUN_OPTION_UNSET;
    return strcasecmp(config_read_text(node), "none") == 0 ? 0 : config_read_size(node, min, max);
}

RunOptions run_options_read(const ConfigNode *map) {
    RunOptions options = {
        .cap = read_size_option(config_get(map, "cap"), MIN_HEAP_BYTES, HEAP_MAX_CAP),
        .heap = read_size_option(config_get(map, "heap"), MIN_HEAP_BYTES, REQUEST_MAX_BUDGET),
        .padding = read_size_option(config_get(map, "padding"), 0, REQUEST_MAX_PADDING),
        .plain_seal = RUN_OPTION_UNSET,
    };
    if (config_get(map, "prelude")) {
        options.prelude = g_new0(Workload, 1);
        resolve_workload(options.prelude, config_get(map, "prelude"), "");
    }
    if (config_get(map, "plain-seal"))
        options.plain_seal = config_get_flag(map, "plain-seal", false);
    return options;
}

void run_options_clear(RunOptions *options) {
    if (options->prelude)
        workload_clear(options->prelude);
    g_free(options->prelude);
}

static void append_assignment(GString *text, const ConfigNode *value) {
    g_string_append_printf(text, ",%s=%s", value->key, config_read_text(value));
}

/* The entry's lists: first those in the map `spec_options`, then its run options. */
static GPtrArray *collect_axes(const ConfigNode *entry, const ConfigNode *spec_options) {
    GPtrArray *axes = g_ptr_array_new();
    if (spec_options) {
        config_check_map(spec_options, NULL);
        g_ptr_array_extend(axes, spec_options->children, NULL, NULL);
    }
    for (const char *const *key = (const char *[]){RUN_OPTION_KEYS, NULL}; *key; key++) {
        const ConfigNode *axis = config_get_nullable(entry, *key);
        if (axis && axis->kind == CONFIG_NULL)
            config_fail(axis,
                        "'%s: null' is ambiguous in %s; remove the key to inherit its value, or "
                        "give a value ('none' for a size) to override it",
                        axis->key, entry->key);
        if (axis)
            g_ptr_array_add(axes, (void *)axis);
    }
    return axes;
}

static void clear_variant(void *pointer) {
    Variant *variant = pointer;
    g_string_free(variant->spec_suffix, true);
    g_string_free(variant->name_suffix, true);
    config_unref(variant->run_options);
}

/* Returns an array of Variant, in which the last list varies fastest. */
static GArray *expand_entry(const ConfigNode *entry, const char *spec_options_key) {
    const ConfigNode *spec_options = config_get(entry, spec_options_key);
    g_autoptr(GPtrArray) axes = collect_axes(entry, spec_options);
    size_t count = 1;
    for (size_t i = 0; i < axes->len; i++)
        if ((count *= config_get_length(axes->pdata[i])) > EXPERIMENT_MAX_VARIANTS)
            config_fail(entry, "these lists expand to more than %d %s", EXPERIMENT_MAX_VARIANTS,
                        entry->key);

    GArray *variants = g_array_new(false, false, sizeof(Variant));
    g_array_set_clear_func(variants, clear_variant);
    for (size_t number = 0; number < count; number++) {
        Variant variant = {g_string_new(""), g_string_new(""),
                           config_create(CONFIG_MAP, NULL, NULL)};
        for (size_t i = 0, stride = count; i < axes->len; i++) {
            size_t length = config_get_length(axes->pdata[i]);
            stride /= length;
            const ConfigNode *value = config_get_item(axes->pdata[i], number / stride % length);
            if (length > 1 || !config_get(entry, "name"))
                append_assignment(variant.name_suffix, value);
            if (i < config_get_entry_count(spec_options))
                append_assignment(variant.spec_suffix, value);
            else
                config_put(variant.run_options, value);
        }
        g_array_append_val(variants, variant);
    }
    return variants;
}

static char *format_variant_name(const ConfigNode *entry, const ConfigNode *default_name,
                                 const Variant *variant) {
    const char *stem = config_read_text(config_get(entry, "name") ?: default_name);
    char *name = g_strconcat(stem, variant->name_suffix->str, NULL);
    if (!g_utf8_validate(name, -1, NULL))
        config_fail(entry, "the name '%s' is not UTF-8", name);
    return name;
}

static void check_variant_limit(const ConfigNode *entry, size_t count) {
    if (count == EXPERIMENT_MAX_VARIANTS)
        config_fail(entry, "more than %d %s", EXPERIMENT_MAX_VARIANTS, entry->key);
}

/* An entry is either a map with `main_key`, or the value of that key alone. */
static const ConfigNode *get_main_value(const ConfigNode *entry, const char *main_key,
                                        const char *const *allowed_keys) {
    if (entry->kind != CONFIG_MAP)
        return entry;
    config_check_map(entry, allowed_keys);
    return config_require(entry, main_key);
}

bool plan_has_arm(const ExperimentPlan *plan, const char *name) {
    for (size_t i = 0; i < plan->arm_count; i++)
        if (g_str_equal(plan->arms[i].name, name))
            return true;
    return false;
}

/* Whether `gc` fails with `expected_error` when it has only the option `value`, or none if NULL. */
static bool reproduces_error(const ConfigNode *gc, const ConfigNode *value,
                             const char *expected_error) {
    g_autoptr(GString) suffix = g_string_new("");
    if (value)
        append_assignment(suffix, value);
    g_autofree char *spec = format_spec(gc, suffix->str), *error = NULL;
    Arm arm;
    bool is_valid = arm_resolve(&arm, spec, &error);
    arm_clear(&arm);
    return !is_valid && g_str_equal(error, expected_error);
}

/* The option that causes `error` by itself, or else `gc`. */
static const ConfigNode *find_error_source(const ConfigNode *entry, const ConfigNode *gc,
                                           const char *error) {
    const ConfigNode *options = config_get(entry, "options");
    if (!options || reproduces_error(gc, NULL, error))
        return gc;
    for (size_t i = 0; i < config_get_entry_count(options); i++) {
        const ConfigNode *values = config_get_entry(options, i);
        for (size_t j = 0; j < config_get_length(values); j++)
            if (reproduces_error(gc, config_get_item(values, j), error))
                return config_get_item(values, j);
    }
    return gc;
}

static void add_arm(Experiment *experiment, const ConfigNode *entry, const ConfigNode *gc,
                    const Variant *variant) {
    ExperimentPlan *plan = &experiment->plan;
    check_variant_limit(entry, plan->arm_count);
    g_autofree char *name = format_variant_name(entry, gc, variant);
    ExperimentArm arm = {config_ref(entry), .options = run_options_read(variant->run_options)};
    g_autofree char *spec = format_spec(gc, variant->spec_suffix->str);
    char *error;
    if (!arm_resolve(&arm.arm, spec, &error))
        config_fail(find_error_source(entry, gc, error), "%s", error);
    if (config_get(entry, "name") && plan_has_arm(plan, name))
        config_fail(entry, "two arms are named '%s'", name);
    GString *unique_name = g_string_new(name);
    for (int number = 2; plan_has_arm(plan, unique_name->str); number++)
        g_string_printf(unique_name, "%s (%d)", name, number);

    experiment->arms = g_renew(ExperimentArm, experiment->arms, plan->arm_count + 1);
    experiment->arms[plan->arm_count] = arm;
    plan->arms = g_renew(PlanArm, plan->arms, plan->arm_count + 1);
    plan->arms[plan->arm_count++] = (PlanArm){.name = g_string_free(unique_name, false)};
}

void experiment_add_arms(Experiment *experiment, const ConfigNode *entry) {
    static const char *const keys[] = {"name", "gc", "options", RUN_OPTION_KEYS, NULL};
    const ConfigNode *strategies = get_main_value(entry, "gc", keys);
    g_autoptr(GArray) variants = expand_entry(entry, "options");
    for (size_t i = 0; i < config_get_length(strategies); i++)
        for (size_t j = 0; j < variants->len; j++)
            add_arm(experiment, entry, config_get_item(strategies, i),
                    &g_array_index(variants, Variant, j));
}

static void add_workload(Experiment *experiment, const ConfigNode *entry, const ConfigNode *files,
                         const Variant *variant, bool is_small) {
    ExperimentPlan *plan = &experiment->plan;
    check_variant_limit(entry, plan->workload_count);
    size_t file_count = config_get_length(files);
    char *name = format_variant_name(entry, config_get_item(files, file_count - 1), variant);
    const ConfigNode *minheap = config_get(entry, "minheap");
    ExperimentWorkload workload = {
        .files = g_new0(Workload, file_count),
        .file_count = file_count,
        .options = run_options_read(variant->run_options),
        .minheap = minheap ? config_read_size(minheap, MIN_HEAP_BYTES, REQUEST_MAX_BUDGET) : 0,
    };
    for (size_t i = 0; i < file_count; i++) {
        g_autofree char *sizes = g_strconcat(i == file_count - 1 ? variant->spec_suffix->str : "",
                                             is_small ? ",small" : "", NULL);
        resolve_workload(&workload.files[i], config_get_item(files, i), sizes);
    }
    for (size_t i = 0; i < plan->workload_count; i++)
        if (g_str_equal(plan->workloads[i], name))
            config_fail(entry, "the workload '%s' is given twice", name);

    size_t index = plan->workload_count++;
    experiment->workloads = g_renew(ExperimentWorkload, experiment->workloads, index + 1);
    experiment->workloads[index] = workload;
    plan->workloads = g_renew(char *, plan->workloads, index + 1);
    plan->workloads[index] = name;
}

static void add_workload_variants(Experiment *experiment, const ConfigNode *entry,
                                  const ConfigNode *files, const GArray *variants, bool is_small) {
    for (size_t i = 0; i < variants->len; i++)
        add_workload(experiment, entry, files, &g_array_index(variants, Variant, i), is_small);
}

/* Adds the workloads of the suite that is the last of `files`, each under its own name. */
static void add_suite_members(Experiment *experiment, const ConfigNode *entry,
                              const ConfigNode *files, const GArray *variants, bool is_small) {
    size_t last_index = config_get_length(files) - 1;
    const ConfigNode *suite = config_get_item(files, last_index);
    bool is_whole = suite_is_whole_reference(suite->text);
    for (const char *const *key = (const char *[]){"name", "minheap", NULL}; *key; key++)
        if (is_whole && config_get(entry, *key))
            config_fail(entry, "'%s' applies to one workload, and %s is a suite", *key,
                        suite->text);
    g_autofree char *reference = g_strconcat(suite->text, is_small ? ",small" : "", NULL);
    AUTO_STRING_LIST members = {};
    char *error;
    if (!suite_expand(reference, &members, &error))
        config_fail(suite, "%s", error);
    for (size_t i = 0; i < members.count; i++) {
        /* add_workload() appends ",small" itself, so that it is not part of the name. */
        size_t length = strlen(members.items[i]) - (strlen(reference) - strlen(suite->text));
        g_autofree char *text = g_strndup(members.items[i], length);
        g_autoptr(ConfigNode) member = config_create(CONFIG_TEXT, suite->key, text);
        member->file = suite->file;
        member->line = suite->line;
        g_autoptr(ConfigNode) member_files = config_create(CONFIG_LIST, files->key, NULL);
        for (size_t j = 0; j <= last_index; j++)
            config_append(member_files, j < last_index ? config_get_item(files, j) : member);
        add_workload_variants(experiment, entry, member_files, variants, is_small);
    }
}

void experiment_add_workloads(Experiment *experiment, const ConfigNode *entry, bool is_small) {
    static const char *const keys[] = {"name", "run", "sizes", "minheap", RUN_OPTION_KEYS, NULL};
    const ConfigNode *files = get_main_value(entry, "run", keys);
    g_autoptr(GArray) variants = expand_entry(entry, "sizes");
    const ConfigNode *main_file = config_get_item(files, config_get_length(files) - 1);
    if (suite_is_reference(config_read_text(main_file)))
        add_suite_members(experiment, entry, files, variants, is_small);
    else
        add_workload_variants(experiment, entry, files, variants, is_small);
}
