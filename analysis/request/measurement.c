/* Parses the options of a Measurement. */
#include "analysis/request/measurement.h"

#include "analysis/support/error.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_FAULT_PRICE = 1000000000, MAX_EVENT_LENGTH = 48, MIN_LINE_SIZE = 32 };

/* Ignores the spaces around each item. NULL has no items. */
static StringList split_text(const char *text, const char *separator) {
    StringList items = {};
    AUTO_FREE char *copy = text ? xstrdup(text) : NULL;
    for (char *cursor = copy, *item; (item = strsep(&cursor, separator));) {
        for (char *end = strchr(item, '\0'); end > item && end[-1] == ' ';)
            *--end = '\0';
        string_list_append(&items, item + strspn(item, " "));
    }
    return items;
}

static bool parse_fault_prices(const char *text, FaultPrices *prices) {
    AUTO_STRING_LIST items = split_text(text, ",");
    *prices = DEFAULT_FAULT_PRICES;
    return !text || (items.count == 2 && parse_integer(items.items[0], &prices->small) &&
                     parse_integer(items.items[1], &prices->huge) &&
                     size_max(prices->small, prices->huge) <= MAX_FAULT_PRICE);
}

static bool is_power_of_two(uint64_t number) {
    return __builtin_popcountll(number) == 1;
}

/* These are the limits of valgrind's simulator. */
static bool parse_cache_level(const char *text, CacheLevel *level, char **error) {
    AUTO_STRING_LIST items = split_text(text, ":");
    if (items.count != 3 || !size_parse(items.items[0], &level->size) ||
        !parse_integer(items.items[1], &level->way_count) ||
        !size_parse(items.items[2], &level->line_size) || level->size > GIB ||
        level->way_count < 1 || level->way_count > level->size || level->line_size >= level->size)
        return set_error(error, "cache '%s' must be SIZE:WAYS:LINE, as in 32K:8:64, of at most 1G",
                         text);
    if (level->line_size < MIN_LINE_SIZE || !is_power_of_two(level->line_size))
        return set_error(error, "the line size of cache '%s' must be a power of two from %d", text,
                         MIN_LINE_SIZE);
    uint64_t set_size = level->way_count * level->line_size;
    return (level->size % set_size == 0 && is_power_of_two(level->size / set_size)) ||
           set_error(error, "SIZE / (WAYS x LINE) of cache '%s' must be a power of two", text);
}

static bool parse_cache(const char *text, CacheLevel levels[CACHE_LEVEL_COUNT], char **error) {
    AUTO_STRING_LIST items = split_text(text, ",");
    if (items.count != CACHE_LEVEL_COUNT)
        return set_error(
            error,
            "cache must give the first and the last level, as in 32K:8:64,1M:16:64, not '%s'",
            text);
    return parse_cache_level(items.items[0], &levels[0], error) &&
           parse_cache_level(items.items[1], &levels[1], error);
}

static bool check_events(Measurement measurement, char **error) {
    AUTO_STRING_LIST events = measurement_list_pmu_events(measurement);
    AUTO_STRING_LIST fields = measurement_list_event_fields(measurement);
    if (events.count > MAX_EVENTS)
        return set_error(error, "events lists more than %d events", MAX_EVENTS);
    for (size_t i = 0; i < events.count; i++) {
        if (!*events.items[i] || strlen(events.items[i]) > MAX_EVENT_LENGTH)
            return set_error(error, "the name of event '%s' must have 1 to %d characters",
                             events.items[i], MAX_EVENT_LENGTH);
        for (size_t j = 0; j < i; j++)
            if (strcmp(fields.items[i], fields.items[j]) == 0)
                return set_error(error, "events '%s' and '%s' would both be the field %s",
                                 events.items[j], events.items[i], fields.items[i]);
    }
    return true;
}

bool measurement_check(Measurement measurement, CounterKind counter, char **error) {
    if (measurement.cache && counter != COUNTER_CALLGRIND)
        return set_error(error, "--cache needs --counter callgrind");
    if (measurement.events && counter != COUNTER_PMU)
        return set_error(error, "--events needs --counter pmu");
    if (!parse_fault_prices(measurement.fault_prices, &(FaultPrices){}))
        return set_error(error,
                         "fault-prices must be two counts of instructions, as in %" PRIu64
                         ",%" PRIu64 ", not '%s'",
                         DEFAULT_FAULT_PRICES.small, DEFAULT_FAULT_PRICES.huge,
                         measurement.fault_prices);
    return measurement.cache
               ? parse_cache(measurement.cache, (CacheLevel[CACHE_LEVEL_COUNT]){}, error)
               : check_events(measurement, error);
}

FaultPrices measurement_get_fault_prices(Measurement measurement) {
    FaultPrices prices;
    parse_fault_prices(measurement.fault_prices, &prices);
    return prices;
}

void measurement_get_cache(Measurement measurement, CacheLevel levels[CACHE_LEVEL_COUNT]) {
    AUTO_FREE char *error = NULL;
    parse_cache(measurement.cache, levels, &error);
}

StringList measurement_list_pmu_events(Measurement measurement) {
    return split_text(measurement.events, ",");
}

StringList measurement_list_event_fields(Measurement measurement) {
    if (measurement.cache)
        return split_text("cache_accesses,cache_l1_misses,cache_ll_misses", ",");
    StringList fields = {};
    AUTO_STRING_LIST events = measurement_list_pmu_events(measurement);
    for (size_t i = 0; i < events.count; i++) {
        AUTO_FREE char *field = xasprintf(PMU_FIELD_PREFIX "%s", events.items[i]);
        for (char *cursor = field; *cursor; cursor++)
            *cursor = isalnum((unsigned char)*cursor) ? (char)tolower(*cursor) : '_';
        string_list_append(&fields, field);
    }
    return fields;
}

StringList measurement_list_phase_fields(Measurement measurement) {
    StringList fields = {};
    AUTO_STRING_LIST totals = measurement_list_event_fields(measurement);
    for (size_t i = 0; i < totals.count; i++) {
        string_list_append(&fields, totals.items[i]);
        string_list_append_printf(&fields, "%s_gc", totals.items[i]);
        for (Phase phase = PHASE_MUTATOR; phase < PHASE_LIMIT; phase++)
            string_list_append_printf(&fields, "%s_%s", totals.items[i], phase_get_name(phase));
    }
    return fields;
}

void measurement_describe(Measurement measurement, Row *row) {
    FaultPrices prices = measurement_get_fault_prices(measurement);
    row_set_integer(row, "fault_price_small", prices.small);
    row_set_integer(row, "fault_price_huge", prices.huge);
    row_set_text(row, "cache", measurement.cache);
    row_set_text(row, "events", measurement.events);
}
