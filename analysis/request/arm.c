/* Resolves a SPEC to a strategy and its options. */
#include "analysis/request/arm.h"

#include "analysis/request/plugin.h"
#include "analysis/support/error.h"
#include "analysis/support/process.h"
#include "strategies/list.h"
#include <string.h>
#include <unistd.h>

/* A path may contain commas, and options never contain ".c". */
static size_t find_name_length(const char *text) {
    const char *suffix = strcasestr(text, ".c,");
    if (suffix)
        return (size_t)(suffix - text) + 2;
    return text_ends_with(text, ".c") ? strlen(text) : strcspn(text, ",");
}

static bool reject_strategy(const char *name, char **error) {
    AUTO_STRING_LIST names = {};
    for (const Strategy *const *strategy = strategies; *strategy; strategy++)
        string_list_append(&names, (*strategy)->name);
    *error = format_unknown_name("strategy", name, names.items, names.count);
    return false;
}

/* Reports the first misspelled option with a suggestion, or else `cause`. */
static bool reject_options(const Arm *arm, const char *options, const char *cause, char **error) {
    AUTO_STRING_LIST names = {};
    for (const Option *option; (option = spec_get_option(arm->spec.strategy, names.count));)
        string_list_append(&names, option->name);
    for (const char *cursor = options; *cursor; cursor += strcspn(cursor, ",")) {
        cursor += strspn(cursor, ", ");
        AUTO_FREE char *name = xstrndup(cursor, strcspn(cursor, "=, "));
        const char *nearest = find_nearest_name(name, names.items, names.count);
        if (nearest && strcasecmp(name, nearest) != 0)
            return set_error(error, "%s has no option '%s'; did you mean '%s'?", arm->name, name,
                             nearest);
    }
    return set_error(error, "%s", cause);
}

/* Runs `gclab spec` in the program that is linked with the plugin, which alone has its options. */
static bool resolve_plugin_options(Arm *arm, const char *text, char **error) {
    ByteBuffer output;
    const char *argv[] = {arm->plain_program, "spec", "--", text, NULL};
    int status = process_run((SpawnOptions){.argv = argv}, STDOUT_FILENO, &output);
    if (status == 0 || output.length > 0) {
        *(status == 0 ? &arm->text : error) = output.bytes;
        return status == 0;
    }
    free(output.bytes);
    AUTO_FREE char *cause = process_describe_status(status);
    return set_error(error, "cannot read the options of %s: %s", arm->name, cause);
}

static bool check_counters(const Strategy *strategy, char **error) {
    enum { MAX_NAME_LENGTH = 48 };
    const StrategyCounter *counters = strategy->counters;
    for (size_t i = 0; counters && counters[i].name; i++) {
        const char *name = counters[i].name;
        size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (i == STRATEGY_MAX_COUNTERS)
            return set_error(error, "%s has more than %zu counters", strategy->name, i);
        if (length == 0 || length > MAX_NAME_LENGTH || name[length])
            return set_error(error,
                             "the name of counter '%s' must be 1 to %d lower-case letters, digits "
                             "and underscores",
                             name, MAX_NAME_LENGTH);
        if (counters[i].kind != COUNTER_TOTAL && !counters[i].read)
            return set_error(error, "counter '%s' needs a read function", name);
        for (size_t j = 0; j < i; j++)
            if (strcmp(counters[j].name, name) == 0)
                return set_error(error, "%s has two counters named '%s'", strategy->name, name);
    }
    return true;
}

bool arm_resolve(Arm *arm, const char *text, char **error) {
    const char *options = text + find_name_length(text);
    *arm = (Arm){.name = xstrndup(text, (size_t)(options - text))};
    const Strategy *strategy;
    if (text_ends_with(arm->name, ".c")) {
        if (!plugin_find(arm, &strategy, error))
            return false;
        if (!strategy)
            return resolve_plugin_options(arm, text, error);
    } else {
        strategy = find_builtin_strategy(arm->name);
        if (!strategy)
            return reject_strategy(arm->name, error);
        free(arm->name);
        arm->name = xstrdup(strategy->name);
    }
    if (!check_counters(strategy, error))
        return false;
    char buffer[SPEC_MAX_TEXT];
    if (!spec_parse(&arm->spec, strategy, options, buffer))
        return reject_options(arm, options, buffer, error);
    spec_format_options(&arm->spec, buffer);
    arm->text = xasprintf("%s%s%s", arm->name, buffer[0] ? "," : "", buffer);
    return true;
}

Arm arm_resolve_or_exit(const char *text) {
    Arm arm;
    char *error;
    if (!arm_resolve(&arm, text, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    return arm;
}

void arm_clear(Arm *arm) {
    free(arm->name);
    free(arm->text);
    free(arm->plain_program);
    free(arm->counted_program);
    *arm = (Arm){};
}

void arm_exec_linked_program(const Arm *arm, char **argv) {
    if (!arm->spec.strategy)
        process_exec((const char *[]){arm->plain_program, NULL}, argv);
}
