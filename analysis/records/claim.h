/* A claim's published value, the margin around it, and the verdict that a measurement gives. */
#pragma once

#include "analysis/comparison/formula_estimate.h"
#include "analysis/support/text.h"

/* The key that gives a claim's formula, for each Quantity. Ends with NULL. */
extern const char *const quantity_names[];

typedef struct {
    double low, high; /* equal for a single value; infinite at the open end of a bound */
} Range;

typedef struct {
    Range published;
    Range accepted; /* `published`, widened by the margin */
} Expectation;

/* `published` is "X", "X to Y", "at most X" or "at least X". `margin` is "M", "P% of effect", or a
 * list of those, of which the widest applies; NULL is no margin. Exits if either is invalid. */
Expectation expectation_parse(Quantity quantity, const ConfigNode *published,
                              const ConfigNode *margin);

/* In order from the best to the worst for the claim. */
typedef enum {
    CLAIM_REPRODUCED,     /* the interval is within the accepted range */
    CLAIM_SAME_DIRECTION, /* otherwise, it is entirely on the published side of the null value */
    CLAIM_INCONCLUSIVE,
    CLAIM_CONTRADICTED, /* neither holds, and it is entirely outside the accepted range */
    CLAIM_VERDICT_LIMIT,
} ClaimVerdict;

extern const char *const claim_verdict_names[CLAIM_VERDICT_LIMIT];

ClaimVerdict expectation_evaluate(Quantity quantity, Expectation expectation, Interval measured);

/* Whether a condition or a hypothesis is true. A conjunction has the largest of its terms' values.
 */
typedef enum { OUTCOME_HOLDS, OUTCOME_UNDECIDED, OUTCOME_NOT_RUN, OUTCOME_FAILS } Outcome;

/* OUTCOME_HOLDS if `measured` is within `range`, and OUTCOME_FAILS if they are disjoint. */
Outcome range_evaluate(Range range, Range measured);

/* The value that means no effect: 1 for a ratio, 0 for a difference, and otherwise NAN. */
double quantity_get_null_value(Quantity quantity);

FixedString quantity_format_value(Quantity quantity, double value);
FixedString quantity_format_range(Quantity quantity, Range range);
