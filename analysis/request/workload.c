/* Finds a workload, reads its declared sizes and applies the user's. */
#include "analysis/request/workload.h"

#include "analysis/request/source_text.h"
#include "analysis/request/suite.h"
#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "vm/uncounted/size_calls.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistr.h>
#include <xxhash.h>

#define MAX_SIZE_VALUE UINT64_C(99999999999)

enum { MAX_SIZE_DIGITS = 11, MAX_SIZE_NAME_LENGTH = 63 };

StringList workload_list_bundled(void) {
    AUTO_FREE char *directory = get_data_path("workloads");
    return directory_list(directory, ".js");
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* A path may hold commas, so the sizes start after the longest prefix that names a file. */
static size_t find_name_length(const char *text) {
    if (suite_is_reference(text))
        return strcspn(text, ",");
    AUTO_FREE char *prefix = xstrdup(text);
    for (char *comma; !is_file(prefix) && (comma = strrchr(prefix, ','));)
        *comma = '\0';
    return strlen(prefix);
}

/* Returns the new path of the workload's file, or NULL. A bundled workload matches in any letter
 * case, and takes precedence over a file whose name has neither '.' nor '/'. */
static char *find_source_path(Workload *workload, char **error) {
    if (suite_is_reference(workload->name))
        return suite_find_file(workload->name, error);
    if (strpbrk(workload->name, "./"))
        return xstrdup(workload->name);
    AUTO_STRING_LIST names = workload_list_bundled();
    for (size_t i = 0; i < names.count; i++) {
        if (strcasecmp(workload->name, names.items[i]) == 0) {
            memcpy(workload->name, names.items[i], strlen(workload->name));
            AUTO_FREE char *relative_path = xasprintf("workloads/%s.js", workload->name);
            return get_data_path(relative_path);
        }
    }
    if (is_file(workload->name))
        return xstrdup(workload->name);
    *error = format_unknown_name("workload", workload->name, names.items, names.count);
    return NULL;
}

char *workload_find_path(const char *text, char **error) {
    AUTO_FREE char *name = xstrndup(text, find_name_length(text));
    return find_source_path(&(Workload){.name = name}, error);
}

static bool read_source(Workload *workload, char **error) {
    AUTO_FREE char *path = find_source_path(workload, error);
    if (!path)
        return false;
    workload->file_name = xstrdup(basename(path));
    import_graph_init(&workload->imports, path, workload->file_name);
    return file_read(path, SOURCE_MAX_BYTES, &workload->source, error);
}

static WorkloadSize *find_size(Workload *workload, const char *name) {
    for (size_t i = 0; i < workload->size_count; i++)
        if (strcasecmp(name, workload->sizes[i].name) == 0)
            return &workload->sizes[i];
    return NULL;
}

/* The byte length of the JavaScript line terminator that `text` starts with, or 0. */
static size_t match_line_terminator(const char *text) {
    if (*text == '\n' || *text == '\r')
        return 1;
    return strncmp(text, "\u2028", 3) == 0 || strncmp(text, "\u2029", 3) == 0 ? 3 : 0;
}

static char *read_summary(const char *source) {
    if (strncmp(source, "// ", 3) != 0)
        return xstrdup("");
    const char *start = source + 3, *end = start;
    while (*end && !match_line_terminator(end))
        end++;
    return xstrndup(start, (size_t)(end - start));
}

static bool is_size_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= MAX_SIZE_NAME_LENGTH && !name[length];
}

/* `literal` is never negative or NaN. */
static bool is_size_value(double literal) {
    return literal <= (double)MAX_SIZE_VALUE && literal == (double)(uint64_t)literal;
}

static bool declare_size(Workload *workload, const SizeCall *call, char **error) {
    if (!call->name || !is_size_value(call->default_value) || !is_size_value(call->small_value))
        return set_error(error,
                         "%s:%" PRIu32 ": gclab.size takes a quoted name and two whole numbers "
                         "from 0 to %" PRIu64 ", all literals",
                         workload->name, call->line, MAX_SIZE_VALUE);
    if (!is_size_name(call->name))
        return set_error(error,
                         "%s:%" PRIu32 ": invalid size name '%.80s': expected 1 to %d ASCII "
                         "letters, digits, '-' or '_'",
                         workload->name, call->line, call->name, MAX_SIZE_NAME_LENGTH);
    if (find_size(workload, call->name))
        return set_error(error, "%s:%" PRIu32 ": the script declares the size '%s' twice",
                         workload->name, call->line, call->name);
    workload->sizes =
        array_reserve_next(workload->sizes, workload->size_count, sizeof *workload->sizes);
    workload->sizes[workload->size_count++] =
        (WorkloadSize){.name = xstrdup(call->name),
                       .value = (uint64_t)call->default_value,
                       .default_value = (uint64_t)call->default_value,
                       .small_value = (uint64_t)call->small_value,
                       .call_start = call->start,
                       .call_end = call->end};
    return true;
}

/* `setting` is "NAME=VALUE", and is modified. */
static bool set_size(Workload *workload, char *setting, char **error) {
    const char *name = strsep(&setting, "=");
    WorkloadSize *size = find_size(workload, name);
    if (!size) {
        AUTO_STRING_LIST names = {};
        for (size_t i = 0; i < workload->size_count; i++)
            string_list_append(&names, workload->sizes[i].name);
        string_list_append(&names, "small");
        AUTO_FREE char *cause = format_unknown_name("size", name, names.items, names.count);
        return set_error(error, "%s: %s", workload->name, cause);
    }
    if (!setting || !parse_integer(setting, &size->value) || size->value > MAX_SIZE_VALUE)
        return set_error(error, "%s: '%s' takes a whole number, as in %s=%" PRIu64, workload->name,
                         name, name, size->default_value);
    return true;
}

/* "small" is applied first, whatever its position in `text`, so that a named size overrides it. */
static bool apply_settings(Workload *workload, const char *text, char **error) {
    AUTO_FREE char *copy = xstrdup(text);
    AUTO_STRING_LIST settings = {};
    for (char *rest, *token = strtok_r(copy, ", ", &rest); token;
         token = strtok_r(NULL, ", ", &rest)) {
        if (strcasecmp(token, "small") != 0)
            string_list_append(&settings, token);
        else
            for (size_t i = 0; i < workload->size_count; i++)
                workload->sizes[i].value = workload->sizes[i].small_value;
    }
    for (size_t i = 0; i < settings.count; i++)
        if (!set_size(workload, (char *)settings.items[i], error))
            return false;
    return true;
}

/* A script with a syntax error has no sizes and ignores `settings`: its run reports the error. */
static bool resolve_sizes(Workload *workload, const char *settings, bool *is_self_contained,
                          char **error) {
    SizeCalls calls;
    ScanStatus status = find_size_calls(workload->source.bytes, workload->source.length, &calls);
    *is_self_contained = calls.is_self_contained;
    if (status == SCAN_SYNTAX_ERROR)
        return true;
    bool is_valid =
        status == SCAN_OK || set_error(error, "%s: out of memory while parsing", workload->name);
    for (size_t i = 0; is_valid && i < calls.count; i++)
        is_valid = declare_size(workload, &calls.items[i], error);
    for (size_t i = 0; i < calls.count; i++)
        free((char *)calls.items[i].name);
    free(calls.items);
    return is_valid && apply_settings(workload, settings, error);
}

/* Writes the value of `size`, then the call's line terminators and a space for each of its other
 * UTF-16 code units, so that later tokens keep their line and column. Returns the output's end. */
static char *write_size_value(char *output, const char *source, const WorkloadSize *size) {
    int overwritten_count = sprintf(output, "%" PRIu64, size->value);
    output += overwritten_count;
    for (size_t offset = size->call_start; offset < size->call_end;) {
        const char *character = source + offset;
        size_t length = (size_t)u8_mblen((const uint8_t *)character, size->call_end - offset);
        if (match_line_terminator(character)) {
            output = mempcpy(output, character, length);
            overwritten_count = 0;
        } else {
            for (int unit_count = length == 4 ? 2 : 1; unit_count > 0; unit_count--)
                if (overwritten_count-- <= 0)
                    *output++ = ' ';
        }
        offset += length ?: 1; /* u8_mblen() returns 0 for U+0000 */
    }
    return output;
}

static void substitute_sizes(Workload *workload) {
    ByteBuffer *source = &workload->source;
    if (workload->size_count == 0)
        return;
    char *bytes = xcalloc(source->length + workload->size_count * MAX_SIZE_DIGITS + 1, 1);
    char *output = bytes;
    size_t offset = 0;
    for (size_t i = 0; i < workload->size_count; i++) {
        const WorkloadSize *size = &workload->sizes[i];
        output = mempcpy(output, source->bytes + offset, size->call_start - offset);
        output = write_size_value(output, source->bytes, size);
        offset = size->call_end;
    }
    output = mempcpy(output, source->bytes + offset, source->length - offset);
    free(source->bytes);
    source->bytes = bytes;
    source->length = (size_t)(output - bytes);
}

static bool load_workload(Workload *workload, const char *text, char **error) {
    size_t length = find_name_length(text);
    *workload = (Workload){.name = xstrndup(text, length)};
    if (!read_source(workload, error) ||
        !source_check_encoding(&workload->source, workload->name, error))
        return false;
    source_normalize_line_endings(&workload->source);
    workload->summary = read_summary(workload->source.bytes);
    bool is_self_contained;
    if (!resolve_sizes(workload, text + length, &is_self_contained, error))
        return false;
    workload->text = xstrdup(workload->name);
    uint64_t hash = XXH3_64bits(workload->file_name, strlen(workload->file_name));
    hash = XXH3_64bits_withSeed(workload->source.bytes, workload->source.length, hash);
    for (size_t i = 0; i < workload->size_count; i++) {
        const WorkloadSize *size = &workload->sizes[i];
        hash = XXH3_64bits_withSeed(&size->value, sizeof size->value, hash);
        if (size->value != size->default_value) {
            AUTO_FREE char *prefix = workload->text;
            workload->text = xasprintf("%s,%s=%" PRIu64, prefix, size->name, size->value);
        }
    }
    if (!is_self_contained &&
        !import_graph_read(&workload->imports, &workload->source, &hash, error))
        return false;
    workload->hash = format_hash(hash);
    substitute_sizes(workload);
    return true;
}

bool workload_resolve(Workload *workload, const char *text, char **error) {
    *workload = (Workload){};
    AUTO_STRING_LIST texts = {};
    if (!suite_expand(text, &texts, error))
        return false;
    if (texts.count > 1)
        return set_error(error, "%s is %zu workloads, but one is expected here, such as %s", text,
                         texts.count, texts.items[0]);
    return load_workload(workload, texts.items[0], error);
}

Workload workload_resolve_or_exit(const char *text) {
    Workload workload;
    char *error;
    if (!workload_resolve(&workload, text, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    return workload;
}

void workload_clear(Workload *workload) {
    for (size_t i = 0; i < workload->size_count; i++)
        free(workload->sizes[i].name);
    free(workload->sizes);
    import_graph_clear(&workload->imports);
    free(workload->source.bytes);
    free(workload->summary);
    free(workload->file_name);
    free(workload->text);
    free(workload->name);
    *workload = (Workload){};
}
