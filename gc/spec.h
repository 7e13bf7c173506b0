/* Parsing and formatting of a strategy's options: "option=value,...". */
#pragma once

#include "gc/strategy.h"

enum { SPEC_MAX_OPTIONS = 48, SPEC_MAX_TEXT = 1024 };

/* A strategy with a value for each of its own options and each of the common ones. */
typedef struct {
    const Strategy *strategy;
    uint32_t values[SPEC_MAX_OPTIONS];
} Spec;

/* Returns option `index` of `strategy`, or NULL if out of range. Its own options come first. */
const Option *spec_get_option(const Strategy *strategy, size_t index);

/* Parses `options` ("option=value,...", possibly empty). On failure, writes a message to
 * `error`. */
bool spec_parse(Spec *spec, const Strategy *strategy, const char *options,
                char error[SPEC_MAX_TEXT]);

/* Writes every effective option, in a form that spec_parse() reads back. */
void spec_format_options(const Spec *spec, char text[SPEC_MAX_TEXT]);

/* Returns false if `text` is not a valid value of `option`. */
bool option_parse_value(const Option *option, const char *text, uint32_t *value);

void option_format_value(const Option *option, uint32_t value, char text[SPEC_MAX_TEXT]);

/* Writes the valid range of `option` to `text`, as in "a size from 1K to 1G". */
void option_format_range(const Option *option, char text[SPEC_MAX_TEXT]);

/* The first option that a fixed budget would override and that is not at its default, or NULL. */
const Option *spec_find_budget_conflict(const Spec *spec);

/* Sets the options in the strategy's state and in `sizing`. */
void spec_apply(const Spec *spec);
