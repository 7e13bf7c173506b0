/* The collection threshold and arena capacity policies. They are independent of the strategy, so
 * any rule combines with any strategy. The defaults are those of djs.
 *
 * A strategy reports each collection to heap_report_collection(), and requests a collection once
 * its used bytes reach `heap.threshold`. */
#pragma once

#include "gc/heap.h"
#include "gc/option.h"

typedef enum { RULE_FACTOR, RULE_SQUARE_ROOT } ThresholdRule;
typedef enum { REFIT_TRIM, REFIT_SHRINK, REFIT_RESERVE, REFIT_SHRINK_RESERVE } RefitRule;
typedef enum { SLACK_AT_START, SLACK_NEVER, SLACK_ALWAYS, SLACK_LAZY } SlackRule;

typedef struct {
    /* Options of every strategy that collects. */
    uint32_t rule;
    uint32_t growth;
    uint32_t sqrt_scale;
    uint32_t min_growth;
    uint32_t young_extra;
    uint32_t young_extra_max;
    uint32_t round;
    uint32_t capacity_stop;
    uint32_t refit;
    uint32_t slack;
    /* An option of every strategy. */
    uint32_t capacity_growth;

    uint32_t fixed_budget; /* replaces the rule: collect only when the arena is nearly full */
    uint32_t sealing;      /* while set, the capacity is reset to its initial value */
    uint32_t sealed_bytes;
    uint64_t smoothed_work, smoothed_rate;
    uint64_t fuel_at_last_update, allocated_at_last_update;
} Sizing;

extern Sizing sizing;

/* Each list is terminated by a null `name`, and sets fields of Sizing. */
extern const Option sizing_threshold_options[];
extern const Option sizing_refit_options[];
extern const Option sizing_growth_options[];

/* The result of a collection, in bytes. */
typedef struct {
    uint32_t live;       /* all retained bytes, including the base image */
    uint32_t old;        /* the part that minor collections skip; 0 means the sealed image */
    uint32_t discounted; /* the possibly dead part, excluded from the headroom calculation */
    uint32_t traced;     /* the bytes traced */

    /* For a non-compacting space: the arena bytes occupied, including fragmentation. */
    uint32_t occupied;
    bool keeps_threshold; /* set by a minor collection that has its own trigger */
} Survivors;

/* Sets `heap.threshold`. */
void sizing_update(Survivors survivors);

/* Why an arena extends beyond the threshold. A contiguous space does so only when a collection is
 * due. A page space does so routinely, for its free pages and copy reserve, so it takes small
 * steps. */
typedef enum { GROWTH_FOR_OVERSHOOT, GROWTH_FOR_PAGES } GrowthCause;

/* Returns the capacity for an allocation that ends at `end`, beyond `capacity`. */
uint64_t sizing_get_grown_capacity(uint32_t capacity, uint32_t end, GrowthCause cause);

/* Returns the part of `capacity` to retain after a collection that left `length` bytes in use. */
uint32_t sizing_get_retained_capacity(uint32_t capacity, uint32_t length);

/* These return the capacity to preallocate, or 0. */
uint64_t sizing_get_capacity_after_collection(void);
uint64_t sizing_get_initial_capacity(void);
