/* Reads a record's claims, replications and experiments, and validates them before any run. */
#include "analysis/records/record.h"

#include "analysis/request/suite.h"
#include <string.h>

enum { RECORD_DEFAULT_SEEDS = 30 };

const char *const claim_kind_names[] = {"published", "hypothesis", "condition", NULL};

typedef struct {
    Record *record;
    bool is_quick;
    const ConfigNode *overrides;    /* from the command line */
    const Replication *replication; /* the one being read, or NULL */
} Loader;

static void free_experiment(void *pointer) {
    RecordExperiment *entry = pointer;
    g_clear_pointer(&entry->experiment, experiment_free);
    g_free(entry->unavailable_reason);
    g_free(entry->directory_name);
    g_free(entry->profile_spec);
    g_free(entry);
}

static void free_claim(void *pointer) {
    Claim *claim = pointer;
    for (size_t i = 0; i < claim->result_count; i++)
        g_free(claim->results[i].inconclusive_reason);
    g_free(claim->results);
    g_clear_pointer(&claim->workloads, g_array_unref);
    formula_clear(&claim->formula);
    g_free(claim->name);
    g_free(claim);
}

/* The experiment keys that the current replication replaces, or NULL. */
static const ConfigNode *get_replication_keys(const Loader *loader) {
    return loader->replication ? config_require(loader->replication->config, "with") : NULL;
}

/* In order of precedence: the command line, --quick's seed count, the replication, the file, and
 * the record. */
static ConfigNode *load_experiment_config(const Loader *loader, const char *file_name) {
    const ConfigNode *record_config = loader->record->config;
    g_autofree char *path = g_strdup_printf("%s/%s.yaml", loader->record->directory, file_name);
    ConfigNode *config = experiment_load_config(path, loader->is_quick);
    for (const char *const *key = (const char *[]){"title", "profile", NULL}; *key; key++)
        if (!config_get_nullable(config, *key) && config_get(record_config, *key))
            config_put(config, config_get(record_config, *key));
    const ConfigNode *replication_keys = get_replication_keys(loader);
    for (size_t i = 0; i < config_get_entry_count(replication_keys); i++) {
        const ConfigNode *value = config_get_entry(replication_keys, i);
        if (!loader->is_quick || value != config_get_nullable(replication_keys, "seeds"))
            config_put(config, value);
    }
    config_put_all(config, loader->overrides);
    /* A claim's interval assumes a fixed seed count, so the design must not be sequential. */
    if (!config_get(config, "seeds"))
        config_put_text(config, "seeds", "%d", RECORD_DEFAULT_SEEDS);
    return config;
}

/* If `workloads`, an experiment's key or a part of it, needs an external suite that has not been
 * added, returns a new message that says how to add it. Otherwise returns NULL. */
static char *check_external_suites(const ConfigNode *workloads) {
    char *error = NULL;
    if (!workloads)
        return NULL;
    if (workloads->kind == CONFIG_MAP)
        return check_external_suites(config_get(workloads, "run"));
    if (workloads->kind == CONFIG_LIST) {
        for (size_t i = 0; !error && i < config_get_length(workloads); i++)
            error = check_external_suites(config_get_item(workloads, i));
    } else if (workloads->kind == CONFIG_TEXT && suite_is_reference(workloads->text)) {
        AUTO_STRING_LIST members = {};
        if (!suite_expand(workloads->text, &members, &error) &&
            !strstr(error, SUITE_NOT_ADDED_MESSAGE))
            config_fail(workloads, "%s", error);
    }
    return error;
}

/* Returns the experiment that `claim` names, and adds it to the record on first use. */
static RecordExperiment *load_experiment(const Loader *loader, const ConfigNode *claim) {
    const ConfigNode *name_node = config_get(claim, "experiment");
    const char *name = name_node ? config_read_text(name_node) : "experiment";
    if (strpbrk(name, "./"))
        config_fail(name_node, "name an experiment file in this directory, without its '.yaml'");
    GPtrArray *experiments = loader->record->experiments;
    for (size_t i = 0; i < experiments->len; i++) {
        RecordExperiment *entry = experiments->pdata[i];
        if (g_str_equal(entry->file_name, name) && entry->replication == loader->replication)
            return entry;
    }
    g_autoptr(ConfigNode) config = load_experiment_config(loader, name);
    const ConfigNode *quick = loader->is_quick ? config_get(config, "quick") : NULL;
    RecordExperiment *entry = g_new(RecordExperiment, 1);
    *entry = (RecordExperiment){
        .file_name = name,
        .replication = loader->replication,
        .directory_name =
            g_strjoin(".", name, loader->replication ? loader->replication->name : NULL, NULL),
        .unavailable_reason = check_external_suites(config_get(config, "workloads")),
        .is_scaled_down = config_get_entry_count(quick) > (config_get(quick, "seeds") != NULL),
    };
    if (!entry->unavailable_reason)
        entry->experiment = experiment_create(config);
    if (entry->experiment && entry->experiment->profile)
        entry->profile_spec = g_strdup(config_get_optional_text(config, "profile"));
    g_ptr_array_add(experiments, entry);
    return entry;
}

/* Sets the claim's quantity and formula text, and returns the formula's node. */
static const ConfigNode *find_formula(Claim *claim, const ConfigNode *node) {
    const ConfigNode *formula = NULL;
    for (Quantity quantity = 0; quantity_names[quantity]; quantity++) {
        const ConfigNode *candidate = config_get(node, quantity_names[quantity]);
        if (!candidate)
            continue;
        if (formula)
            config_fail(candidate, "a claim has one formula, and '%s' gave it", formula->key);
        formula = candidate;
        claim->quantity = quantity;
    }
    if (!formula)
        config_fail(node,
                    "a claim needs a formula, as its 'ratio', 'difference', 'share' or 'value'");
    claim->formula_text = config_read_text(formula);
    return formula;
}

/* Sets the claim's kind, and returns its expected values, or NULL if it has none. */
static const ConfigNode *find_expected_values(Claim *claim, const ConfigNode *node) {
    const ConfigNode *expected = NULL;
    claim->kind = CLAIM_MEASUREMENT;
    for (ClaimKind kind = 0; claim_kind_names[kind]; kind++) {
        const ConfigNode *candidate = config_get(node, claim_kind_names[kind]);
        if (!candidate)
            continue;
        if (expected)
            config_fail(candidate, "a claim cannot have both '%s' and '%s'", expected->key,
                        candidate->key);
        expected = candidate;
        claim->kind = kind;
    }
    return expected;
}

/* `value_map` has an expected value for each workload, or is NULL. */
static GArray *read_workloads(const ConfigNode *list, const ConfigNode *value_map,
                              const Experiment *experiment) {
    if (list && value_map)
        config_fail(list, "'%s' already names the workloads", value_map->key);
    size_t count = value_map ? config_get_entry_count(value_map)
                   : list    ? config_get_length(list)
                             : experiment->plan.workload_count;
    if (count == 0)
        config_fail(list ?: value_map, "'%s' is empty", (list ?: value_map)->key);
    GArray *workloads = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < count; i++) {
        size_t workload = i;
        if (value_map || list) {
            const ConfigNode *item =
                list ? config_get_item(list, i) : config_get_entry(value_map, i);
            workload =
                formula_find_workload(item, list ? config_read_text(item) : item->key, experiment);
        }
        g_array_append_val(workloads, workload);
    }
    return workloads;
}

static const ConfigNode *get_value_map(const Claim *claim, const ConfigNode *values) {
    if (!values || values->kind != CONFIG_MAP)
        return NULL;
    if (!claim->formula.is_per_workload)
        config_fail(values, "the formula gives one number, and not one for each workload");
    return values;
}

static void create_results(Claim *claim) {
    bool is_per_workload = claim->formula.is_per_workload;
    claim->result_count = is_per_workload ? claim->workloads->len : 1;
    claim->results = g_new0(ClaimResult, claim->result_count);
    for (size_t i = 0; is_per_workload && i < claim->result_count; i++)
        claim->results[i].workload = claim->experiment->experiment->plan
                                         .workloads[g_array_index(claim->workloads, size_t, i)];
}

static ClaimResult *find_result(const Claim *claim, const ConfigNode *entry) {
    for (size_t i = 0; i < claim->result_count; i++)
        if (g_str_equal(claim->results[i].workload, entry->key))
            return &claim->results[i];
    config_fail(entry, "'%s' is not a workload of the claim '%s'", entry->key, claim->name);
}

static void read_rerun(const Record *record, Claim *claim, const ConfigNode *rerun,
                       const ConfigNode *margin) {
    if (!*record_get_text(record, "rerun"))
        config_fail(
            rerun,
            "the record needs a top-level 'rerun' that gives this value's source and method");
    const ConfigNode *value_map = get_value_map(claim, rerun);
    if (!value_map && claim->result_count > 1)
        config_fail(
            rerun,
            "'rerun' must be a map from workloads to values, since the claim has %zu workloads",
            claim->result_count);
    for (size_t i = 0; i < (value_map ? config_get_entry_count(value_map) : 1); i++) {
        const ConfigNode *value = value_map ? config_get_entry(value_map, i) : rerun;
        ClaimResult *result = value_map ? find_result(claim, value) : claim->results;
        result->has_rerun = true;
        result->rerun = expectation_parse(claim->quantity, value, margin);
    }
}

/* The margin of a claim that has expected values. A condition is exact, so it has none. */
static const ConfigNode *find_margin(const Record *record, const Claim *claim,
                                     const ConfigNode *node) {
    const ConfigNode *margin = config_get(node, "margin");
    if (claim->kind == CLAIM_CONDITION && margin)
        config_fail(margin, "a condition has no margin; include it in the condition's range");
    if (claim->kind == CLAIM_CONDITION || claim->kind == CLAIM_MEASUREMENT)
        return NULL;
    margin = margin ?: config_get(record->config, "margin");
    if (!margin)
        config_fail(node, "a published value needs a 'margin', fixed before the runs");
    return margin;
}

static void read_results(const Loader *loader, Claim *claim, const ConfigNode *node,
                         const ConfigNode *expected) {
    const ConfigNode *value_map = get_value_map(claim, expected);
    /* A replication that has its own workloads evaluates each claim on all of them. */
    bool has_own_workloads = config_get(get_replication_keys(loader), "workloads");
    if (has_own_workloads && value_map && claim->kind == CLAIM_CONDITION)
        config_fail(value_map,
                    "a condition must be one range, since the replication '%s' has other workloads",
                    loader->replication->name);
    claim->workloads =
        read_workloads(has_own_workloads ? NULL : config_get(node, "workloads"),
                       has_own_workloads ? NULL : value_map, claim->experiment->experiment);
    create_results(claim);
    const ConfigNode *margin = find_margin(loader->record, claim, node);
    for (size_t i = 0; claim->kind != CLAIM_MEASUREMENT && i < claim->result_count; i++)
        claim->results[i].expectation = expectation_parse(
            claim->quantity, value_map ? config_get_entry(value_map, i) : expected, margin);
    if (config_get(node, "rerun") && !loader->replication)
        read_rerun(loader->record, claim, config_get(node, "rerun"), margin);
}

/* Gives a claim whose experiment cannot be run a single result, which states the reason. */
static void set_unavailable_result(Claim *claim) {
    create_results(claim);
    claim->results[0] = (ClaimResult){
        .expectation = {{NAN, NAN}, {NAN, NAN}},
        .measured = INTERVAL_NONE,
        .verdict = CLAIM_INCONCLUSIVE,
        .inconclusive_reason = g_strdup(claim->experiment->unavailable_reason),
    };
}

static void add_claim(const Loader *loader, const ConfigNode *node) {
    static const char *const keys[] = {"name",       "text",      "experiment", "ratio",
                                       "difference", "share",     "value",      "workloads",
                                       "decisive",   "published", "hypothesis", "condition",
                                       "rerun",      "margin",    NULL};
    config_check_map(node, keys);
    const char *name = config_read_text(config_require(node, "name"));
    Claim *claim = g_new0(Claim, 1);
    claim->name = loader->replication ? g_strjoin("/", loader->replication->name, name, NULL)
                                      : g_strdup(name);
    GPtrArray *claims = loader->record->claims;
    for (size_t i = 0; i < claims->len; i++)
        if (g_str_equal(((const Claim *)claims->pdata[i])->name, claim->name))
            config_fail(node, "two claims are named '%s'", claim->name);
    g_ptr_array_add(claims, claim);
    claim->text = config_read_text(config_require(node, "text"));
    claim->experiment = load_experiment(loader, node);
    claim->is_decisive = config_get_flag(node, "decisive", false) && !loader->replication;
    const ConfigNode *formula = find_formula(claim, node);
    const ConfigNode *expected = find_expected_values(claim, node);
    /* Published values and hypotheses are about the record's own experiments. */
    if (loader->replication && claim->kind != CLAIM_CONDITION)
        claim->kind = CLAIM_MEASUREMENT;
    Experiment *experiment = claim->experiment->experiment;
    if (!experiment) {
        set_unavailable_result(claim);
        return;
    }
    claim->formula = formula_parse(formula, experiment);
    experiment->is_timed |= claim->formula.needs_timing;
    read_results(loader, claim, node, expected);
}

static const ConfigNode *find_claim_node(const ConfigNode *claims, const ConfigNode *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < config_get_length(claims); i++) {
        g_ptr_array_add(names, config_get(config_get_item(claims, i), "name")->text);
        if (g_str_equal(names->pdata[i], config_read_text(name)))
            return config_get_item(claims, i);
    }
    config_fail(name, "%s",
                format_unknown_name("claim", name->text, (const char **)names->pdata, names->len));
}

static void add_replication(Loader loader, const ConfigNode *node, const ConfigNode *claims) {
    static const char *const keys[] = {"name", "title", "text", "with", "claims", NULL};
    config_check_map(node, keys);
    config_check_map(config_require(node, "with"), NULL);
    config_get_optional_text(node, "text"); /* checks its type before the runs */
    const char *name = config_read_text(config_require(node, "name"));
    if (strchr(name, '/'))
        config_fail(node, "the replication name '%s' contains '/'", name);
    GPtrArray *replications = loader.record->replications;
    for (size_t i = 0; i < replications->len; i++)
        if (g_str_equal(((const Replication *)replications->pdata[i])->name, name))
            config_fail(node, "two replications are named '%s'", name);
    Replication *replication = g_new(Replication, 1);
    *replication = (Replication){name, config_get_optional_text(node, "title") ?: name, node};
    g_ptr_array_add(replications, replication);
    loader.replication = replication;

    size_t previous_claim_count = loader.record->claims->len;
    for (size_t i = 0; i < config_get_length(claims); i++)
        if (config_get(config_get_item(claims, i), "condition"))
            add_claim(&loader, config_get_item(claims, i));
    const ConfigNode *names = config_get(node, "claims");
    for (size_t i = 0; i < config_get_length(names); i++) {
        const ConfigNode *claim = find_claim_node(claims, config_get_item(names, i));
        if (!config_get(claim, "condition"))
            add_claim(&loader, claim);
    }
    if (loader.record->claims->len == previous_claim_count)
        config_fail(node, "the replication '%s' needs 'claims', since the record has no condition",
                    name);
}

void record_load_claims(Record *record, bool is_quick, const ConfigNode *overrides) {
    record->replications = g_ptr_array_new_with_free_func(g_free);
    record->experiments = g_ptr_array_new_with_free_func(free_experiment);
    record->claims = g_ptr_array_new_with_free_func(free_claim);
    Loader loader = {record, is_quick, overrides, NULL};
    const ConfigNode *claims = config_require(record->config, "claims");
    for (size_t i = 0; i < config_get_length(claims); i++)
        add_claim(&loader, config_get_item(claims, i));
    const ConfigNode *replications = config_get(record->config, "replications");
    for (size_t i = 0; i < config_get_length(replications); i++)
        add_replication(loader, config_get_item(replications, i), claims);
}

bool record_has_claim(const Record *record, ClaimKind kind) {
    for (size_t i = 0; i < record->claims->len; i++)
        if (((const Claim *)record->claims->pdata[i])->kind == kind)
            return true;
    return false;
}
