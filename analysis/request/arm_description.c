/* Describes a strategy's counters and options, and chooses the values that `gclab tune` tries. */
#include "analysis/request/arm.h"

#include "analysis/results/row_fields.h"
#include "analysis/support/error.h"
#include "analysis/support/process.h"
#include <unistd.h>

/* Values are tried within this factor of the arm's, on either side. */
enum { SEARCH_FACTOR = 8, MAX_EXHAUSTIVE_RANGE = 8 };

/* The next of 1, 2, 3, 4, 6, 8, 12, 16 and so on. */
static uint64_t get_next_round_number(uint64_t number) {
    bool is_power_of_two = (number & (number - 1)) == 0;
    return number + size_max(1, is_power_of_two ? number / 2 : number / 3);
}

/* A ratio that must exceed 1, such as a growth factor, is varied by its excess over 1. */
static uint64_t get_origin(const Option *option) {
    return option->type == OPTION_RATIO && option->min >= RATIO_ONE ? RATIO_ONE : 0;
}

static void append_value(json_t *values, const Option *option, uint64_t value) {
    char text[SPEC_MAX_TEXT];
    option_format_value(option, (uint32_t)value, text);
    json_array_append_new(values, json_string(text));
}

static size_t get_max_value(const Option *option) {
    if (option->type != OPTION_CHOICE)
        return option->type == OPTION_FLAG ? 1 : option->max;
    size_t count = 0;
    while (option->choices[count])
        count++;
    return count - 1;
}

/* An option at its origin, such as one that is off, has no scale. It gets the middle of its range.
 */
static json_t *list_values(const Option *option, uint64_t current) {
    json_t *values = json_array();
    uint64_t max = get_max_value(option), origin = get_origin(option);
    if (option->type == OPTION_CHOICE || max - option->min <= MAX_EXHAUSTIVE_RANGE) {
        for (uint64_t value = option->min; value <= max; value++)
            append_value(values, option, value);
        return values;
    }
    uint64_t scale = current - origin ?: size_min((max - origin) / SEARCH_FACTOR, MIB);
    if (option->min == origin && current > origin)
        append_value(values, option, origin);
    /* A ratio's steps are multiples of 1/40, so that they include 1/10, 1/5, 3/10 and so on. */
    uint64_t unit = option->type == OPTION_RATIO ? RATIO_ONE / 40 : 1;
    for (uint64_t step = 1, previous = 0;; step = get_next_round_number(step)) {
        uint64_t value = origin + step * unit;
        if (current >= previous && current < value && (current > previous || step == 1))
            append_value(values, option, current);
        if (value > max || step * unit > scale * SEARCH_FACTOR)
            return values;
        if (value == current || (value >= option->min && step * unit * SEARCH_FACTOR >= scale &&
                                 !(option->power_of_two && value & (value - 1))))
            append_value(values, option, value);
        previous = value;
    }
}

static json_t *describe_option(const Spec *spec, size_t index) {
    const Option *option = spec_get_option(spec->strategy, index);
    bool sets_threshold = false;
    for (const Option *other = sizing_threshold_options; other->name; other++)
        sets_threshold |= other == option;
    char value[SPEC_MAX_TEXT];
    option_format_value(option, spec->values[index], value);
    return json_pack("{ss so sb sb}", "value", value, "values",
                     list_values(option, spec->values[index]), "has_prerequisite",
                     option->needs != NULL, "sets_threshold", sets_threshold);
}

static json_t *describe_plugin(const Arm *arm) {
    ByteBuffer output;
    const char *argv[] = {arm->plain_program, "spec", "--describe", "--", arm->text, NULL};
    process_run((SpawnOptions){.argv = argv}, STDOUT_FILENO, &output);
    json_t *description = json_loadb(output.bytes, output.length, 0, NULL);
    free(output.bytes);
    if (!description)
        exit_with_error(EXIT_FAILED, "cannot read the options and counters of %s", arm->name);
    return description;
}

json_t *arm_describe(const Arm *arm) {
    const Strategy *strategy = arm->spec.strategy;
    if (!strategy)
        return describe_plugin(arm);
    json_t *counters = json_object(), *options = json_object();
    for (const StrategyCounter *counter = strategy->counters; counter && counter->name; counter++)
        json_object_set_new(counters,
                            format_fixed_string(STRATEGY_FIELD_PREFIX "%s", counter->name).text,
                            json_string(counter->help ?: ""));
    const Option *option;
    for (size_t i = 0; (option = spec_get_option(strategy, i)); i++)
        json_object_set_new(options, option->name, describe_option(&arm->spec, i));
    return json_pack("{so so}", "counters", counters, "options", options);
}
