/* Shorthand for the members of JSON objects other than rows. */
#pragma once

#include <jansson.h>
#include <stdint.h>

static inline void set_json_integer(json_t *object, const char *key, uint64_t value) {
    json_object_set_new(object, key, json_integer((json_int_t)value));
}

/* Returns 0 for a missing value. */
static inline uint64_t get_json_integer(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}
