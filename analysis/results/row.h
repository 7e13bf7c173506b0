/* A result row: the one representation of a run's result, in the engine, the scheduler and reports.
 *
 * In a file, a row is a flat JSON object on one line. A value that was not measured is null, and so
 * is every measured value of a run that failed. A field that an older row lacks reads as null, and
 * a field that this version does not declare is kept as it is. */
#pragma once

#include "analysis/results/row_fields.h"
#include <jansson.h>

enum { ROW_FORMAT = 1 };

typedef struct Row Row;

/* A row that has every field of a single run, all null but `format`. Its reference count is 1. */
Row *row_create(void);
Row *row_copy(const Row *row);
Row *row_ref(Row *row);

/* Ignores NULL. */
void row_unref(Row *row);

static inline void row_unref_indirect(Row **row) {
    row_unref(*row);
}

/* Declares a pointer whose reference is dropped when it goes out of scope. */
#define AUTO_ROW __attribute__((cleanup(row_unref_indirect))) Row

/* Returns NULL if `object` is not a row, has a newer format, or has a field of the wrong type. */
Row *row_from_json(const json_t *object, char **error);
json_t *row_to_json(const Row *row);

/* The row that `text` starts with, or NULL. */
Row *row_parse(const char *text);

/* A new line of JSON, with its newline. */
char *row_format(const Row *row);

typedef struct {
    /* CONTENT_ABSENT is a field that the row lacks; it is equal to CONTENT_NULL. */
    enum {
        CONTENT_ABSENT,
        CONTENT_NULL,
        CONTENT_FLAG,
        CONTENT_INTEGER,
        CONTENT_REAL,
        CONTENT_TEXT,
    } kind;
    union {
        int64_t integer; /* or a flag */
        double real;
        const char *text; /* belongs to the row */
    };
} FieldValue;

/* An undeclared field that holds an array or an object reads as null here. */
FieldValue row_get(const Row *row, const char *name);

/* For a field that is null or of another type, these return NULL, NAN, 0 and false. */
const char *row_get_text(const Row *row, const char *name);
double row_get_number(const Row *row, const char *name);
uint64_t row_get_integer(const Row *row, const char *name);
bool row_get_flag(const Row *row, const char *name);

bool row_is_null(const Row *row, const char *name);

/* The undeclared fields as a JSON object that the row owns, or NULL if there are none. */
json_t *row_get_undeclared_fields(const Row *row);

/* `name` must be declared. Text is copied; it need not be valid UTF-8, and NULL stands for null. */
void row_set(Row *row, const char *name, FieldValue value);
void row_set_text(Row *row, const char *name, const char *text);
void row_set_number(Row *row, const char *name, double number);
void row_set_integer(Row *row, const char *name, uint64_t integer);
void row_set_flag(Row *row, const char *name, bool flag);

/* The row must not have been copied. */
void row_set_undeclared_integer(Row *row, const char *name, uint64_t integer);
void row_remove_undeclared_fields(Row *row);

/* Null is a value like any other here, since it stands for "no cap" and the like. */
bool row_field_equals(const Row *row, const Row *other, const char *name);

/* The first declared field that `is_compared` selects and in which the rows differ, or NULL. */
const RowField *row_find_difference(const Row *row, const Row *other,
                                    bool (*is_compared)(const RowField *field, const Row *row));

/* Whether repeating the run of `row` gives the same value. Time, RSS and hardware counts vary. */
bool row_field_is_deterministic(const RowField *field, const Row *row);

/* A status that this version does not know is RUN_CRASH. */
RunStatus row_get_status(const Row *row);
bool row_is_ok(const Row *row);

/* The status by which a run is judged. A run that caught an out-of-memory error did less work than
 * the program asks for, so it is RUN_OUT_OF_MEMORY unless `expects_out_of_memory` is set. */
RunStatus row_get_effective_status(const Row *row, bool expects_out_of_memory);

/* Whether the run failed in a way that it might not on another attempt or another machine. */
bool row_is_transient_failure(const Row *row);
