/* Parses, evaluates and formats published values. */
#include "analysis/records/claim.h"

#include "analysis/comparison/metric.h"
#include <string.h>

const char *const quantity_names[] = {"ratio", "difference", "share", "value", NULL};
const char *const claim_verdict_names[] = {"reproduced", "same-direction", "inconclusive",
                                           "contradicted"};

double quantity_get_null_value(Quantity quantity) {
    return quantity == QUANTITY_RATIO ? 1 : quantity == QUANTITY_DIFFERENCE ? 0 : NAN;
}

/* Skips spaces and then, if it is next, `token` in any letter case. */
static bool accept_token(const char **cursor, const char *token) {
    *cursor += strspn(*cursor, " ");
    bool is_next = g_ascii_strncasecmp(*cursor, token, strlen(token)) == 0;
    *cursor += is_next ? strlen(token) : 0;
    return is_next;
}

static double parse_number(const ConfigNode *node, const char **cursor) {
    char *end;
    double number = strtod(*cursor, &end);
    if (end == *cursor || !isfinite(number))
        config_fail(node, "expected a number in '%s'", node->text);
    *cursor = end;
    return number;
}

static void expect_end(const ConfigNode *node, const char *cursor) {
    if (cursor[strspn(cursor, " ")])
        config_fail(node, "cannot read '%s' in '%s'", cursor, node->text);
}

/* Parses 0.98, 6.3/4.3 or 2.5%. For a ratio, a percentage is a relative change and needs a sign. */
static double parse_value(Quantity quantity, const ConfigNode *node, const char **cursor) {
    *cursor += strspn(*cursor, " ");
    bool is_signed = **cursor == '+' || **cursor == '-';
    double number = parse_number(node, cursor);
    if (accept_token(cursor, "/"))
        number /= parse_number(node, cursor);
    if (!isfinite(number))
        config_fail(node, "'%s' divides by zero", node->text);
    if (!accept_token(cursor, "%"))
        return number;
    if (quantity == QUANTITY_RATIO && !is_signed && number != 0)
        config_fail(node, "a ratio's percentage needs its sign: +%g%% or -%g%%", number, number);
    return number / 100 + (quantity == QUANTITY_RATIO);
}

static Range parse_range(Quantity quantity, const ConfigNode *node) {
    const char *cursor = config_read_text(node);
    Range range = {-INFINITY, INFINITY};
    if (accept_token(&cursor, "at most")) {
        range.high = parse_value(quantity, node, &cursor);
    } else if (accept_token(&cursor, "at least")) {
        range.low = parse_value(quantity, node, &cursor);
    } else {
        double first = parse_value(quantity, node, &cursor);
        double second = accept_token(&cursor, "to") ? parse_value(quantity, node, &cursor) : first;
        range = (Range){fmin(first, second), fmax(first, second)};
    }
    expect_end(node, cursor);
    return range;
}

/* The widest of `margins` around the published value `bound`. */
static double parse_margin(Quantity quantity, const ConfigNode *margins, double bound) {
    double max_margin = 0;
    for (size_t i = 0; i < config_get_length(margins); i++) {
        const ConfigNode *node = config_get_item(margins, i);
        const char *cursor = config_read_text(node);
        double margin = parse_value(QUANTITY_VALUE, node, &cursor);
        if (margin < 0)
            config_fail(node, "a margin cannot be negative");
        if (accept_token(&cursor, "of effect") && isfinite(bound))
            margin *= fabs(bound - (quantity == QUANTITY_RATIO));
        expect_end(node, cursor);
        max_margin = fmax(max_margin, margin);
    }
    return max_margin;
}

Expectation expectation_parse(Quantity quantity, const ConfigNode *published,
                              const ConfigNode *margin) {
    Range range = parse_range(quantity, published);
    return (Expectation){
        .published = range,
        .accepted = {range.low - parse_margin(quantity, margin, range.low),
                     range.high + parse_margin(quantity, margin, range.high)},
    };
}

Outcome range_evaluate(Range range, Range measured) {
    if (measured.low >= range.low && measured.high <= range.high)
        return OUTCOME_HOLDS;
    return measured.high < range.low || measured.low > range.high ? OUTCOME_FAILS
                                                                  : OUTCOME_UNDECIDED;
}

ClaimVerdict expectation_evaluate(Quantity quantity, Expectation expectation, Interval measured) {
    Range published = expectation.published;
    double null_value = quantity_get_null_value(quantity);
    Outcome outcome = range_evaluate(expectation.accepted, (Range){measured.low, measured.high});
    if (outcome == OUTCOME_HOLDS)
        return CLAIM_REPRODUCED;
    if ((published.low > null_value && measured.low > null_value) ||
        (published.high < null_value && measured.high < null_value))
        return CLAIM_SAME_DIRECTION;
    return outcome == OUTCOME_FAILS ? CLAIM_CONTRADICTED : CLAIM_INCONCLUSIVE;
}

FixedString quantity_format_value(Quantity quantity, double value) {
    if (!isfinite(value))
        return format_fixed_string("%s", isnan(value) ? "-" : value > 0 ? "infinite" : "-infinite");
    if (quantity == QUANTITY_SHARE)
        return format_fixed_string("%.3g%%", 100 * value);
    return quantity == QUANTITY_RATIO ? format_change(value) : format_number(value);
}

FixedString quantity_format_range(Quantity quantity, Range range) {
    FixedString low = quantity_format_value(quantity, range.low);
    FixedString high = quantity_format_value(quantity, range.high);
    if (g_str_equal(low.text, high.text))
        return low;
    if (isinf(range.low))
        return format_fixed_string("at most %s", high.text);
    if (isinf(range.high))
        return format_fixed_string("at least %s", low.text);
    return format_fixed_string("%s to %s", low.text, high.text);
}
