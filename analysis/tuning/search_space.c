#include "analysis/tuning/search_space.h"

#include "analysis/support/error.h"
#include "analysis/support/terminal.h"

enum { MAX_VALUES = 1000 };

static Dimension *get_dimension(const SearchSpace *space, size_t index) {
    return &g_array_index(space->dimensions, Dimension, index);
}

static void clear_dimension(void *pointer) {
    Dimension *dimension = pointer;
    g_free(dimension->name);
    g_free(dimension->implied_value);
    g_ptr_array_unref(dimension->values);
}

/* The index in `settings` of "NAME" or "NAME=...", or -1. */
static int find_setting(const char *const *settings, const char *name) {
    size_t length = strlen(name);
    for (int i = 0; settings && settings[i]; i++)
        if (g_ascii_strncasecmp(settings[i], name, length) == 0 &&
            strchr("= ", settings[i][length]))
            return i;
    return -1;
}

static GStrv split_settings(const char *text) {
    GStrv settings = g_strsplit(text, ",", -1);
    for (size_t i = 0; settings[i]; i++)
        g_strstrip(settings[i]);
    return settings;
}

static GPtrArray *list_values(const json_t *option, const char *variation) {
    GPtrArray *values = g_ptr_array_new_null_terminated(0, g_free, true);
    const char *list = variation ? strchr(variation, '=') : NULL;
    g_auto(GStrv) given_values = split_settings(list ? list + 1 : "");
    for (size_t i = 0; given_values[i]; i++)
        g_ptr_array_add(values, g_strdup(given_values[i]));
    const json_t *default_values = json_object_get(option, "values");
    for (size_t i = 0; !list && i < json_array_size(default_values); i++)
        g_ptr_array_add(values, g_strdup(json_string_value(json_array_get(default_values, i))));
    if (values->len == 0 || values->len > MAX_VALUES)
        exit_with_error(EXIT_USAGE, "--vary %s must list 1 to %d values", variation, MAX_VALUES);
    return values;
}

static void add_dimension(SearchSpace *space, const char *name, const json_t *option,
                          const char *variation, bool is_in_spec) {
    const char *value = json_string_value(json_object_get(option, "value"));
    Dimension dimension = {
        .name = g_strdup(name),
        .values = list_values(option, variation),
        .implied_value = is_in_spec ? NULL : g_strdup(value),
        .has_prerequisite = json_is_true(json_object_get(option, "has_prerequisite")),
    };
    unsigned index;
    bool has_value = g_ptr_array_find_with_equal_func(dimension.values, value, g_str_equal, &index);
    dimension.start_index = (uint16_t)(has_value ? index : dimension.values->len / 2);
    g_array_append_val(space->dimensions, dimension);
}

static void check_variation_names(StringList variations, json_t *options) {
    AUTO_STRING_LIST names = {};
    const char *name;
    json_t *option;
    json_object_foreach(options, name, option) string_list_append(&names, name);
    for (size_t i = 0; i < variations.count; i++) {
        g_autofree char *varied =
            g_ascii_strdown(variations.items[i], (gssize)strcspn(variations.items[i], "= "));
        if (!json_object_get(options, varied))
            exit_with_error(EXIT_USAGE, "--vary: %s",
                            format_unknown_name("option", varied, names.items, names.count));
        if (find_setting(variations.items, varied) != (int)i)
            exit_with_error(EXIT_USAGE, "--vary %s is given twice", varied);
    }
}

/* A value is checked with the other options at their starting values. One whose prerequisite varies
 * may have no effect there, and is then checked only when the search reaches it. */
static void check_values(const SearchSpace *space, size_t index, bool may_have_no_effect) {
    const Dimension *dimension = get_dimension(space, index);
    for (size_t i = 0; i < dimension->values->len; i++) {
        g_autofree char *spec = g_strdup_printf("%s,%s=%s", space->fixed_spec, dimension->name,
                                                (char *)dimension->values->pdata[i]);
        g_autofree char *error = NULL;
        Arm arm;
        bool is_valid = arm_resolve(&arm, spec, &error);
        arm_clear(&arm);
        if (!is_valid && !(may_have_no_effect && strstr(error, "would be ignored")))
            exit_with_error(EXIT_USAGE, "--vary: %s", error);
    }
}

SearchSpace search_space_create(const char *spec, StringList variations, bool has_budget) {
    Arm arm = arm_resolve_or_exit(spec);
    json_auto_t *description = arm_describe(&arm);
    json_t *options = json_object_get(description, "options"), *option;
    g_auto(GStrv) settings = split_settings(spec + strlen(arm.name));
    GString *fixed_spec = g_string_new(arm.name);
    arm_clear(&arm);
    check_variation_names(variations, options);

    SearchSpace space = {.dimensions = g_array_new(false, false, sizeof(Dimension))};
    g_array_set_clear_func(space.dimensions, clear_dimension);
    const char *name;
    json_object_foreach(options, name, option) {
        int setting = find_setting((const char **)settings, name);
        int variation = find_setting(variations.items, name);
        bool is_overridden = has_budget && json_is_true(json_object_get(option, "sets_threshold"));
        if (variation >= 0 && is_overridden)
            exit_with_error(EXIT_USAGE, "--vary %s would be ignored under a heap budget", name);
        if (variation >= 0 || (variations.count == 0 && setting < 0 && !is_overridden))
            add_dimension(&space, name, option, variation >= 0 ? variations.items[variation] : NULL,
                          setting >= 0);
        else if (setting >= 0)
            g_string_append_printf(fixed_spec, ",%s", settings[setting]);
    }
    space.fixed_spec = g_string_free(fixed_spec, false);
    if (space.dimensions->len == 0)
        exit_with_error(EXIT_USAGE, "'%s' leaves no option to vary; name one with --vary", spec);
    for (size_t i = 0; i < space.dimensions->len && variations.count > 0; i++)
        check_values(&space, i, variations.count > 1);
    return space;
}

void search_space_clear(SearchSpace *space) {
    g_free(space->fixed_spec);
    g_array_unref(space->dimensions);
}

size_t search_space_count_points(const SearchSpace *space, size_t max_count) {
    size_t count = 1;
    for (size_t i = 0; i < space->dimensions->len; i++)
        count = size_min(count * get_dimension(space, i)->values->len, max_count);
    return count;
}

void search_space_print(const SearchSpace *space) {
    enum { VALUES_COLUMN = 22 };
    for (size_t i = 0; i < space->dimensions->len; i++) {
        const Dimension *dimension = get_dimension(space, i);
        g_autofree char *values = g_strjoinv(" ", (char **)dimension->values->pdata);
        terminal_print_entry(dimension->name, VALUES_COLUMN, values);
    }
}

SearchPoint search_space_get_start(const SearchSpace *space) {
    SearchPoint point = {};
    for (size_t i = 0; i < space->dimensions->len; i++)
        point.indices[i] = get_dimension(space, i)->start_index;
    return point;
}

/* Each further option changes with probability 1/2. A quarter of the changes go to any value. */
void search_space_mutate(const SearchSpace *space, SearchPoint *point, GRand *random) {
    do {
        size_t index = (size_t)g_rand_int_range(random, 0, (int)space->dimensions->len);
        int count = (int)get_dimension(space, index)->values->len;
        int distance = g_rand_int_range(random, 0, 4) == 0 ? count : 2;
        int current = point->indices[index];
        point->indices[index] = (uint16_t)g_rand_int_range(random, MAX(0, current - distance),
                                                           MIN(count, current + distance + 1));
    } while (g_rand_boolean(random));
}

/* An option that has a prerequisite is included once it is among the effective options, which
 * including another may change. */
char *search_space_format_spec(const SearchSpace *space, const SearchPoint *point) {
    g_autoptr(GString) spec = g_string_new(space->fixed_spec);
    g_auto(GStrv) effective_settings = NULL;
    bool is_included[SPEC_MAX_OPTIONS] = {};
    for (bool has_grown = true; has_grown;) {
        has_grown = !effective_settings;
        for (size_t i = 0; i < space->dimensions->len; i++) {
            const Dimension *dimension = get_dimension(space, i);
            const char *value = dimension->values->pdata[point->indices[i]];
            if (is_included[i] || g_strcmp0(value, dimension->implied_value) == 0 ||
                (dimension->has_prerequisite &&
                 find_setting((const char **)effective_settings, dimension->name) < 0))
                continue;
            g_string_append_printf(spec, ",%s=%s", dimension->name, value);
            is_included[i] = has_grown = true;
        }
        Arm arm = {};
        g_autofree char *error = NULL;
        if (has_grown && arm_resolve(&arm, spec->str, &error)) {
            g_strfreev(effective_settings);
            effective_settings = split_settings(arm.text + strlen(arm.name));
        }
        arm_clear(&arm);
        if (error)
            return NULL;
    }
    return g_strdup(spec->str);
}
