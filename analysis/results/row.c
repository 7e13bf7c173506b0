/* A row stores its declared fields in an array, in a fraction of the memory of a JSON object. */
#include "analysis/results/row.h"

#include "analysis/support/error.h"
#include "analysis/support/memory.h"
#include <math.h>
#include <string.h>
#include <unistr.h>

struct Row {
    size_t reference_count;
    json_t *undeclared_fields;
    /* The parts of a FieldValue for each of row_fields[], stored apart to avoid its padding. */
    uint8_t kinds[ROW_FIELD_COUNT];
    int64_t payloads[ROW_FIELD_COUNT];
};

static FieldValue get_value(const Row *row, size_t index) {
    return (FieldValue){row->kinds[index], .integer = row->payloads[index]};
}

static Row *allocate_row(void) {
    Row *row = xcalloc(1, sizeof *row);
    row->reference_count = 1;
    return row;
}

static void set_value(Row *row, size_t index, FieldValue value) {
    if (value.kind == CONTENT_TEXT)
        value.text = xstrdup(value.text);
    if (row->kinds[index] == CONTENT_TEXT)
        free((char *)get_value(row, index).text);
    row->kinds[index] = value.kind;
    row->payloads[index] = value.integer;
}

Row *row_create(void) {
    Row *row = allocate_row();
    for (size_t i = 0; i < ROW_FIELD_COUNT; i++)
        row->kinds[i] = row_fields[i].role == FIELD_SCHEDULED ? CONTENT_ABSENT : CONTENT_NULL;
    row_set_integer(row, "format", ROW_FORMAT);
    return row;
}

Row *row_copy(const Row *row) {
    Row *copy = allocate_row();
    copy->undeclared_fields = json_incref(row->undeclared_fields);
    for (size_t i = 0; i < ROW_FIELD_COUNT; i++)
        set_value(copy, i, get_value(row, i));
    return copy;
}

Row *row_ref(Row *row) {
    row->reference_count++;
    return row;
}

void row_unref(Row *row) {
    if (!row || --row->reference_count > 0)
        return;
    for (size_t i = 0; i < ROW_FIELD_COUNT; i++)
        set_value(row, i, (FieldValue){});
    json_decref(row->undeclared_fields);
    free(row);
}

static FieldValue convert_from_json(const json_t *json) {
    if (json_is_boolean(json))
        return (FieldValue){CONTENT_FLAG, .integer = json_is_true(json)};
    if (json_is_integer(json))
        return (FieldValue){CONTENT_INTEGER, .integer = json_integer_value(json)};
    if (json_is_real(json))
        return (FieldValue){CONTENT_REAL, .real = json_real_value(json)};
    if (json_is_string(json))
        return (FieldValue){CONTENT_TEXT, .text = json_string_value(json)};
    return (FieldValue){.kind = json ? CONTENT_NULL : CONTENT_ABSENT};
}

static json_t *convert_to_json(FieldValue value) {
    switch (value.kind) {
    case CONTENT_FLAG:
        return json_boolean(value.integer);
    case CONTENT_INTEGER:
        return json_integer(value.integer);
    case CONTENT_REAL:
        return json_real(value.real);
    case CONTENT_TEXT:
        return json_string_nocheck(value.text);
    default:
        return json_null();
    }
}

static bool check_format(const json_t *object, char **error) {
    const json_t *format = json_object_get(object, "format");
    if (!json_is_number(format))
        return set_error(error, "this is not a result row: it has no number called 'format'");
    return json_number_value(format) <= ROW_FORMAT ||
           set_error(error, "the row has format %g, and this gclab reads up to format %d",
                     json_number_value(format), ROW_FORMAT);
}

static bool check_type(const RowField *field, const json_t *json, char **error) {
    if (json_is_null(json))
        return true;
    if (field->type == FIELD_FLAG)
        return json_is_boolean(json) || set_error(error, "'%s' must be true or false", field->name);
    if (field->type == FIELD_TEXT)
        return json_is_string(json) || set_error(error, "'%s' must be a string", field->name);
    return (json_is_number(json) && json_number_value(json) >= 0) ||
           set_error(error, "'%s' must be a number, 0 or more, or null", field->name);
}

static void set_undeclared_field(Row *row, const char *name, json_t *value) {
    if (!row->undeclared_fields)
        row->undeclared_fields = json_object();
    json_object_set_new(row->undeclared_fields, name, value);
}

Row *row_from_json(const json_t *object, char **error) {
    if (!check_format(object, error))
        return NULL;
    AUTO_ROW *row = allocate_row();
    const char *name;
    json_t *json;
    json_object_foreach((json_t *)object, name, json) {
        const RowField *field = row_find_field(name);
        if (field && !check_type(field, json, error))
            return NULL;
        if (field)
            set_value(row, (size_t)(field - row_fields), convert_from_json(json));
        else
            set_undeclared_field(row, name, json_incref(json));
    }
    return row_ref(row);
}

json_t *row_to_json(const Row *row) {
    json_t *object = json_object();
    for (size_t i = 0; i < ROW_FIELD_COUNT; i++)
        if (row->kinds[i] != CONTENT_ABSENT)
            json_object_set_new_nocheck(object, row_fields[i].name,
                                        convert_to_json(get_value(row, i)));
    json_object_update(object, row->undeclared_fields);
    return object;
}

Row *row_parse(const char *text) {
    json_auto_t *object = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);
    AUTO_FREE char *error = NULL;
    return row_from_json(object, &error);
}

char *row_format(const Row *row) {
    json_auto_t *object = row_to_json(row);
    AUTO_FREE char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
    return xasprintf("%s\n", text);
}

FieldValue row_get(const Row *row, const char *name) {
    const RowField *field = row_find_field(name);
    return field ? get_value(row, (size_t)(field - row_fields))
                 : convert_from_json(json_object_get(row->undeclared_fields, name));
}

const char *row_get_text(const Row *row, const char *name) {
    FieldValue value = row_get(row, name);
    return value.kind == CONTENT_TEXT ? value.text : NULL;
}

static double convert_to_number(FieldValue value) {
    if (value.kind == CONTENT_INTEGER)
        return (double)value.integer;
    return value.kind == CONTENT_REAL ? value.real : NAN;
}

double row_get_number(const Row *row, const char *name) {
    return convert_to_number(row_get(row, name));
}

uint64_t row_get_integer(const Row *row, const char *name) {
    FieldValue value = row_get(row, name);
    if (value.kind == CONTENT_REAL)
        return (uint64_t)fmin(fmax(value.real, 0), 0x1p63);
    return value.kind == CONTENT_INTEGER ? (uint64_t)value.integer : 0;
}

bool row_get_flag(const Row *row, const char *name) {
    FieldValue value = row_get(row, name);
    return value.kind == CONTENT_FLAG && value.integer;
}

bool row_is_null(const Row *row, const char *name) {
    return row_get(row, name).kind <= CONTENT_NULL;
}

json_t *row_get_undeclared_fields(const Row *row) {
    return row->undeclared_fields;
}

void row_set(Row *row, const char *name, FieldValue value) {
    const RowField *field = row_find_field(name);
    assert(field);
    set_value(row, (size_t)(field - row_fields), value);
}

void row_set_text(Row *row, const char *name, const char *text) {
    AUTO_FREE char *valid = xstrdup(text ?: "");
    uint8_t *end = (uint8_t *)strchr(valid, '\0');
    for (uint8_t *cursor = (uint8_t *)valid;
         (cursor = (uint8_t *)u8_check(cursor, (size_t)(end - cursor)));)
        *cursor = '?';
    row_set(row, name, (FieldValue){text ? CONTENT_TEXT : CONTENT_NULL, .text = valid});
}

void row_set_number(Row *row, const char *name, double number) {
    row_set(row, name, (FieldValue){CONTENT_REAL, .real = number});
}

void row_set_integer(Row *row, const char *name, uint64_t integer) {
    row_set(row, name, (FieldValue){CONTENT_INTEGER, .integer = (int64_t)integer});
}

void row_set_flag(Row *row, const char *name, bool flag) {
    row_set(row, name, (FieldValue){CONTENT_FLAG, .integer = flag});
}

void row_set_undeclared_integer(Row *row, const char *name, uint64_t integer) {
    set_undeclared_field(row, name, json_integer((json_int_t)integer));
}

void row_remove_undeclared_fields(Row *row) {
    json_decref(row->undeclared_fields);
    row->undeclared_fields = NULL;
}

static bool are_values_equal(FieldValue a, FieldValue b) {
    if (a.kind <= CONTENT_NULL && b.kind <= CONTENT_NULL)
        return true;
    if (a.kind != b.kind || a.kind == CONTENT_REAL)
        return convert_to_number(a) == convert_to_number(b);
    return a.kind == CONTENT_TEXT ? strcmp(a.text, b.text) == 0 : a.integer == b.integer;
}

bool row_field_equals(const Row *row, const Row *other, const char *name) {
    return are_values_equal(row_get(row, name), row_get(other, name));
}

const RowField *row_find_difference(const Row *row, const Row *other,
                                    bool (*is_compared)(const RowField *field, const Row *row)) {
    for (size_t i = 0; i < ROW_FIELD_COUNT; i++)
        if (!are_values_equal(get_value(row, i), get_value(other, i)) &&
            is_compared(&row_fields[i], row))
            return &row_fields[i];
    return NULL;
}

bool row_field_is_deterministic(const RowField *field, const Row *row) {
    if (field->role != FIELD_COUNTED)
        return field->role == FIELD_REQUEST || field->role == FIELD_EXACT;
    const char *counter = row_get_text(row, "counter");
    return !counter || strcmp(counter, "pmu") != 0;
}

RunStatus row_get_status(const Row *row) {
    const char *name = row_get_text(row, "status");
    for (RunStatus status = 0; name && run_status_names[status]; status++)
        if (strcasecmp(name, run_status_names[status]) == 0)
            return status;
    return RUN_CRASH;
}

bool row_is_ok(const Row *row) {
    return row_get_status(row) == RUN_OK;
}

RunStatus row_get_effective_status(const Row *row, bool expects_out_of_memory) {
    bool has_caught_error = row_is_ok(row) && row_get_integer(row, "out_of_memory_errors") > 0;
    return has_caught_error && !expects_out_of_memory ? RUN_OUT_OF_MEMORY : row_get_status(row);
}

bool row_is_transient_failure(const Row *row) {
    RunStatus status = row_get_status(row);
    return status == RUN_TIMEOUT || status == RUN_SKIPPED || status == RUN_CRASH ||
           status == RUN_HOST_REFUSED;
}
