/* The table of declared fields, and lookup by name. */
#include "analysis/results/row_fields.h"

#include <string.h>
#include <threads.h>
#include <xxhash.h>

#define STATUS(NAME, name) name,
const char *const run_status_names[] = {RUN_STATUSES(STATUS) NULL};

#define FIELD(name, type, role) {#name, FIELD_##type, FIELD_##role},
#define PHASE(NAME, name) {"instructions_" #name, FIELD_COUNT, FIELD_COUNTED},
const RowField row_fields[] = {ROW_FIELDS(FIELD, PHASE){}};

/* An open-addressing hash table. Reports look up a field for every value that they read. */
static const RowField *fields_by_name[4 * ROW_FIELD_COUNT];

static const RowField **find_entry(const char *name) {
    size_t index = XXH3_64bits(name, strlen(name)) % COUNT_OF(fields_by_name);
    while (fields_by_name[index] && strcmp(fields_by_name[index]->name, name) != 0)
        index = (index + 1) % COUNT_OF(fields_by_name);
    return &fields_by_name[index];
}

static void index_fields(void) {
    for (const RowField *field = row_fields; field->name; field++)
        *find_entry(field->name) = field;
}

const RowField *row_find_field(const char *name) {
    static once_flag is_indexed = ONCE_FLAG_INIT;
    call_once(&is_indexed, index_fields);
    return *find_entry(name);
}

bool row_is_optional_field(const char *name) {
    static const char *const prefixes[] = {STRATEGY_FIELD_PREFIX, CACHE_FIELD_PREFIX,
                                           PMU_FIELD_PREFIX};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}
