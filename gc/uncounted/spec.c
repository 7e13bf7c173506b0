/* Parses and formats specs. This runs before a measurement, so it uses libc. */
#include "gc/spec.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "gc/size.h"

#define SIZE_UNITS "KMG"
#define NO_OPTION SIZE_MAX

static const char *const flag_names[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};

static PRINTF_LIKE(2, 3) void append_format(char text[SPEC_MAX_TEXT], const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, SPEC_MAX_TEXT - length, format, arguments);
    va_end(arguments);
}

/* Returns the option at `index`, and sets `*list` to the list that declares it. */
static const Option *locate_option(const Strategy *strategy, size_t index, const Option **list) {
    const Option *lists[] = {strategy->options, strategy->collect ? sizing_threshold_options : NULL,
                             sizing_growth_options,
                             strategy->collect ? sizing_refit_options : NULL};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        *list = lists[i];
        for (const Option *option = *list; option && option->name; option++)
            if (index-- == 0)
                return option;
    }
    return NULL;
}

const Option *spec_get_option(const Strategy *strategy, size_t index) {
    const Option *list;
    return locate_option(strategy, index, &list);
}

static size_t find_option(const Strategy *strategy, const char *name, size_t length) {
    const Option *option;
    for (size_t i = 0; (option = spec_get_option(strategy, i)); i++)
        if (strncasecmp(option->name, name, length) == 0 && option->name[length] == '\0')
            return i;
    return NO_OPTION;
}

static void append_value(char text[SPEC_MAX_TEXT], const Option *option, uint32_t value) {
    if (option->type == OPTION_FLAG || option->type == OPTION_CHOICE) {
        append_format(text, "%s",
                      (option->type == OPTION_FLAG ? flag_names : option->choices)[value]);
    } else if (option->type == OPTION_RATIO) {
        append_format(text, "%.10g", (double)value / RATIO_ONE);
    } else {
        int unit = 0;
        for (; option->type == OPTION_SIZE && value > 0 && value % KIB == 0; unit++)
            value /= KIB;
        append_format(text, "%u%.*s", value, unit > 0, &SIZE_UNITS[unit > 0 ? unit - 1 : 0]);
    }
}

void option_format_value(const Option *option, uint32_t value, char text[SPEC_MAX_TEXT]) {
    text[0] = '\0';
    append_value(text, option, value);
}

static void append_range(char text[SPEC_MAX_TEXT], const Option *option) {
    if (option->type == OPTION_FLAG) {
        append_format(text, "on or off");
    } else if (option->type == OPTION_CHOICE) {
        for (const char *const *choice = option->choices; *choice; choice++)
            append_format(text, "%s%s",
                          choice == option->choices ? ""
                          : choice[1]               ? ", "
                                                    : " or ",
                          *choice);
    } else {
        append_format(text, "%s from ",
                      option->power_of_two            ? "a power of two"
                      : option->type == OPTION_SIZE   ? "a size"
                      : option->type == OPTION_NUMBER ? "an integer"
                                                      : "a number of up to three decimals");
        append_value(text, option, option->min);
        append_format(text, " to ");
        append_value(text, option, option->max);
    }
}

void option_format_range(const Option *option, char text[SPEC_MAX_TEXT]) {
    text[0] = '\0';
    append_range(text, option);
}

static bool parse_choice(const char *const *choices, const char *text, uint32_t *index) {
    for (*index = 0; choices[*index]; ++*index)
        if (strcasecmp(choices[*index], text) == 0)
            return true;
    return false;
}

static bool parse_number(const Option *option, const char *text, uint32_t *value) {
    char *end;
    double number = strtod(text, &end) * (option->type == OPTION_RATIO ? RATIO_ONE : 1);
    bool is_valid = end != text && !*end && !text[strspn(text, "0123456789.")];
    if (option->type == OPTION_SIZE) {
        uint64_t size = 0;
        is_valid = size_parse(text, &size);
        number = (double)size;
    }
    if (!is_valid || number > UINT32_MAX)
        return false;
    *value = (uint32_t)llround(number);
    return fabs(number - *value) < 1e-6 && *value >= option->min && *value <= option->max &&
           !(option->power_of_two && *value & (*value - 1));
}

bool option_parse_value(const Option *option, const char *text, uint32_t *value) {
    if (option->type == OPTION_CHOICE)
        return parse_choice(option->choices, text, value);
    if (option->type != OPTION_FLAG)
        return parse_number(option, text, value);
    bool is_valid = parse_choice(flag_names, text, value);
    *value %= 2;
    return is_valid;
}

/* Whether the option at `index` has any effect, given the others. */
static bool is_effective(const Spec *spec, size_t index) {
    const char *needs = spec_get_option(spec->strategy, index)->needs;
    if (!needs)
        return true;
    size_t length = strcspn(needs, "!=");
    size_t prerequisite_index = find_option(spec->strategy, needs, length);
    if (prerequisite_index == NO_OPTION || !is_effective(spec, prerequisite_index))
        return false;
    if (!needs[length])
        return spec->values[prerequisite_index] != 0;
    bool is_negated = needs[length] == '!';
    uint32_t required_value;
    return option_parse_value(spec_get_option(spec->strategy, prerequisite_index),
                              needs + length + is_negated + 1, &required_value) &&
           (spec->values[prerequisite_index] == required_value) != is_negated;
}

static char *trim_whitespace(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static void format_unknown_option_error(const Strategy *strategy, const char *name,
                                        char error[SPEC_MAX_TEXT]) {
    append_format(error, "%s has no option '%.64s'; its options are", strategy->name, name);
    const Option *option;
    for (size_t i = 0; (option = spec_get_option(strategy, i)); i++)
        append_format(error, "%s %s", i ? "," : "", option->name);
}

/* Parses `setting`: "name=value", or a flag's name alone, which enables it. */
static bool parse_setting(Spec *spec, char *setting, bool is_specified[SPEC_MAX_OPTIONS],
                          char error[SPEC_MAX_TEXT]) {
    const char *name = trim_whitespace(strsep(&setting, "="));
    size_t index = find_option(spec->strategy, name, strlen(name));
    if (index == NO_OPTION) {
        format_unknown_option_error(spec->strategy, name, error);
        return false;
    }
    const Option *option = spec_get_option(spec->strategy, index);
    const char *value = setting                       ? trim_whitespace(setting)
                        : option->type == OPTION_FLAG ? "on"
                                                      : "";
    if (is_specified[index]) {
        append_format(error, "option '%s' is given twice", option->name);
    } else if (!option_parse_value(option, value, &spec->values[index])) {
        append_format(error, "option '%s' must be ", option->name);
        append_range(error, option);
        append_format(error, ", not '%.64s'", value);
    }
    is_specified[index] = true;
    return !error[0];
}

static bool set_defaults(Spec *spec, char error[SPEC_MAX_TEXT]) {
    const Strategy *strategy = spec->strategy;
    const Option *option, *list;
    for (size_t i = 0; !error[0] && (option = locate_option(strategy, i, &list)); i++) {
        if (i == SPEC_MAX_OPTIONS)
            append_format(error, "%s has more than %d options", strategy->name, SPEC_MAX_OPTIONS);
        else if (find_option(strategy, option->name, strlen(option->name)) != i)
            append_format(error, "%s has two options named '%s'", strategy->name, option->name);
        else if (list == strategy->options &&
                 option->state_offset + sizeof(uint32_t) > strategy->state_size)
            append_format(error, "option '%s' has a state_offset beyond the state_size of %s",
                          option->name, strategy->name);
        else
            spec->values[i] = option->initial;
    }
    return !error[0];
}

static bool parse_settings(Spec *spec, const char *settings, bool is_specified[SPEC_MAX_OPTIONS],
                           char error[SPEC_MAX_TEXT]) {
    char text[SPEC_MAX_TEXT];
    if (snprintf(text, sizeof text, "%s", settings) >= SPEC_MAX_TEXT)
        append_format(error, "the options are longer than %d characters", SPEC_MAX_TEXT - 1);
    for (char *rest = text; rest && !error[0];) {
        char *setting = trim_whitespace(strsep(&rest, ","));
        if (*setting)
            parse_setting(spec, setting, is_specified, error);
    }
    return !error[0];
}

bool spec_parse(Spec *spec, const Strategy *strategy, const char *options,
                char error[SPEC_MAX_TEXT]) {
    *spec = (Spec){.strategy = strategy};
    error[0] = '\0';
    bool preset[SPEC_MAX_OPTIONS] = {false}, is_specified[SPEC_MAX_OPTIONS] = {false};
    if (!set_defaults(spec, error) ||
        !parse_settings(spec, strategy->defaults ? strategy->defaults : "", preset, error) ||
        !parse_settings(spec, options, is_specified, error))
        return false;
    const Option *option;
    for (size_t i = 0; !error[0] && (option = spec_get_option(strategy, i)); i++)
        if (is_specified[i] && !is_effective(spec, i))
            append_format(error, "option '%s' would be ignored: it needs %s", option->name,
                          option->needs);
    return !error[0];
}

void spec_format_options(const Spec *spec, char text[SPEC_MAX_TEXT]) {
    text[0] = '\0';
    const Option *option;
    for (size_t i = 0; (option = spec_get_option(spec->strategy, i)); i++) {
        if (!is_effective(spec, i))
            continue;
        append_format(text, "%s%s=", text[0] ? "," : "", option->name);
        append_value(text, option, spec->values[i]);
    }
}

const Option *spec_find_budget_conflict(const Spec *spec) {
    const Option *option, *list;
    for (size_t i = 0; (option = locate_option(spec->strategy, i, &list)); i++)
        if (list == sizing_threshold_options && spec->values[i] != option->initial)
            return option;
    return NULL;
}

void spec_apply(const Spec *spec) {
    const Option *option, *list;
    for (size_t i = 0; (option = locate_option(spec->strategy, i, &list)); i++) {
        void *state = list == spec->strategy->options ? heap.strategy_state : &sizing;
        *(uint32_t *)((uint8_t *)state + option->state_offset) = spec->values[i];
    }
}
