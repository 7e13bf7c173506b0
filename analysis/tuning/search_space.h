/* The options that tuning varies, and the values that each may take. */
#pragma once

#include "analysis/request/arm.h"
#include <glib.h>

typedef struct {
    char *name;
    GPtrArray *values;   /* of strings; neighbours have similar effects */
    char *implied_value; /* what leaving the option out means, or NULL if it must be written */
    uint16_t start_index;
    bool has_prerequisite;
} Dimension;

typedef struct {
    char *fixed_spec; /* the strategy, with those of the given options that do not vary */
    GArray *dimensions;
} SearchSpace;

/* An index into each dimension's values. */
typedef struct {
    uint16_t indices[SPEC_MAX_OPTIONS];
} SearchPoint;

/* Each of `variations` is "OPTION" or "OPTION=VALUE,...". If there are none, every option varies
 * that `spec` does not set and, if `has_budget`, that a heap budget does not override. Exits with a
 * usage error if an option or a value is invalid, or if nothing varies. */
SearchSpace search_space_create(const char *spec, StringList variations, bool has_budget);
void search_space_clear(SearchSpace *space);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchSpace, search_space_clear)

/* The number of points, or `max_count` if that is less. */
size_t search_space_count_points(const SearchSpace *space, size_t max_count);

/* Prints each option with its values. */
void search_space_print(const SearchSpace *space);

/* The point that is closest to the given `spec`. */
SearchPoint search_space_get_start(const SearchSpace *space);

/* Changes one or more options of `point` at random, most often to a nearby value. */
void search_space_mutate(const SearchSpace *space, SearchPoint *point, GRand *random);

/* A new SPEC for `point`, without the options that have no effect there. Points that differ only in
 * such options have equal SPECs. NULL if the strategy rejects the combination. */
char *search_space_format_spec(const SearchSpace *space, const SearchPoint *point);
