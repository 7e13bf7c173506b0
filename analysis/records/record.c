/* Finds records, and reads their top-level keys. */
#include "analysis/records/record.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include "analysis/support/paths.h"
#include <string.h>

#define TEXT_KEYS                                                                                  \
    "source", "engine", "question", "decision", "rule", "answer", "method", "rerun", "discussion"

static void free_record(void *pointer) {
    Record *record = pointer;
    g_clear_pointer(&record->claims, g_ptr_array_unref);
    g_clear_pointer(&record->experiments, g_ptr_array_unref);
    g_clear_pointer(&record->replications, g_ptr_array_unref);
    g_ptr_array_unref(record->aliases);
    config_unref(record->config);
    g_free(record->directory);
    g_free(record->name);
    g_free(record);
}

static Record *load_record(const char *directory) {
    static const char *const keys[] = {"format",       "aliases", "profile", "margin", "claims",
                                       "replications", "title",   TEXT_KEYS, NULL};
    static const char *const text_keys[] = {TEXT_KEYS};
    g_autofree char *path = g_strdup_printf("%s/" RECORD_FILE, directory);
    g_autofree char *real_directory = realpath(directory, NULL);
    Record *record = g_new(Record, 1);
    *record = (Record){
        .name = g_path_get_basename(real_directory ?: directory),
        .directory = g_strdup(directory),
        .config = config_load(path),
        .aliases = g_ptr_array_new_null_terminated(1, NULL, true),
    };
    experiment_check_format(record->config);
    config_check_map(record->config, keys);
    /* Check the types of the text keys now, and not after the runs. */
    config_read_text(config_require(record->config, "title"));
    for (size_t i = 0; i < COUNT_OF(text_keys); i++)
        record_get_text(record, text_keys[i]);
    const ConfigNode *aliases = config_get(record->config, "aliases");
    for (size_t i = 0; i < config_get_length(aliases); i++)
        g_ptr_array_add(record->aliases, (char *)config_read_text(config_get_item(aliases, i)));
    return record;
}

const char *record_get_text(const Record *record, const char *key) {
    return config_get_optional_text(record->config, key) ?: "";
}

/* Numbered records, whose names start with a capital letter, come first. */
static int compare_names(const void *first, const void *second) {
    return strverscmp(*(const char *const *)first, *(const char *const *)second);
}

StringList record_list_names(const char *directory) {
    StringList names = directory_list(directory, "");
    if (names.count > 0)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

GPtrArray *record_list_bundled(void) {
    g_autofree char *papers = get_data_path("papers");
    AUTO_STRING_LIST names = record_list_names(papers);
    GPtrArray *records = g_ptr_array_new_with_free_func(free_record);
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *directory = g_build_filename(papers, names.items[i], NULL);
        if (directory_contains(directory, RECORD_FILE))
            g_ptr_array_add(records, load_record(directory));
    }
    return records;
}

/* The directory of the record with this path, name or alias, as a new string. */
static char *find_record_directory(const char *name) {
    if (strchr(name, '/'))
        return text_ends_with(name, "/" RECORD_FILE) ? g_path_get_dirname(name) : g_strdup(name);
    g_autoptr(GPtrArray) bundled = record_list_bundled();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < bundled->len; i++) {
        const Record *record = bundled->pdata[i];
        size_t first = names->len;
        g_ptr_array_add(names, record->name);
        g_ptr_array_extend(names, record->aliases, NULL, NULL);
        for (size_t j = first; j < names->len; j++)
            if (g_ascii_strcasecmp(name, names->pdata[j]) == 0)
                return g_strdup(record->directory);
    }
    if (!directory_contains(name, RECORD_FILE))
        exit_with_error(
            EXIT_USAGE, "%s",
            format_unknown_name("record", name, (const char **)names->pdata, names->len));
    return g_strdup(name);
}

/* Takes ownership of `record`. */
static void add_unique_record(GPtrArray *records, Record *record) {
    for (size_t i = 0; i < records->len; i++) {
        const Record *other = records->pdata[i];
        if (g_str_equal(other->directory, record->directory)) {
            free_record(record);
            return;
        }
        if (g_str_equal(other->name, record->name))
            exit_with_error(EXIT_USAGE, "%s and %s have the same name", other->directory,
                            record->directory);
    }
    g_ptr_array_add(records, record);
}

GPtrArray *record_select(StringList names) {
    GPtrArray *records = g_ptr_array_new_with_free_func(free_record);
    for (size_t i = 0; i < names.count; i++) {
        if (g_ascii_strcasecmp(names.items[i], "all") == 0) {
            g_autoptr(GPtrArray) bundled = record_list_bundled();
            while (bundled->len > 0)
                add_unique_record(records, g_ptr_array_steal_index(bundled, 0));
        } else {
            g_autofree char *directory = find_record_directory(names.items[i]);
            add_unique_record(records, load_record(directory));
        }
    }
    return records;
}
