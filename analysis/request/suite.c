/* Reads suite files, and expands references to suites into workloads. */
#include "analysis/request/suite.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include "analysis/support/paths.h"
#include "analysis/support/text.h"
#include <pwd.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SUITE_BYTES = 256 * KIB, MAX_NESTING_DEPTH = 16, MAX_EXPANDED_COUNT = 1000 };

#define AUTO_SUITE __attribute__((cleanup(suite_clear))) Suite

const ExternalSuite external_suites[] = {
    {"npm", "Popular npm packages, each with a driver that checks its result", NULL},
    {"jetstream", "JetStream 3, with a fixed amount of work", "JetStreamDriver.js"},
    {"octane", "Octane 2, with a fixed amount of work", "base.js"},
    {},
};

const ExternalSuite *suite_find_external(const char *name) {
    for (const ExternalSuite *suite = external_suites; suite->name; suite++)
        if (strcasecmp(name, suite->name) == 0)
            return suite;
    return NULL;
}

char *suite_format_add_command(const ExternalSuite *suite) {
    return xasprintf("gclab suite add %s%s", suite->name, suite->checkout_file ? " PATH" : "");
}

/* The XDG specification says to ignore a relative path. */
char *suite_get_user_directory(void) {
    const char *data_home = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data_home && data_home[0] == '/')
        return xasprintf("%s/gclab/suites", data_home);
    if (!home || !home[0])
        home = (getpwuid(getuid()) ?: &(struct passwd){.pw_dir = "/"})->pw_dir;
    return xasprintf("%s/.local/share/gclab/suites", home);
}

static char *get_bundled_directory(void) {
    return get_data_path("workloads/suites");
}

/* Ignores letter case. Returns list.count if `name` is absent. */
static size_t find_name_index(StringList list, const char *name) {
    size_t index = 0;
    while (index < list.count && strcasecmp(name, list.items[index]) != 0)
        index++;
    return index;
}

StringList suite_list_names(void) {
    AUTO_FREE char *bundled_directory = get_bundled_directory();
    AUTO_FREE char *user_directory = suite_get_user_directory();
    StringList names = directory_list(bundled_directory, SUITE_EXTENSION);
    AUTO_STRING_LIST user_names = directory_list(user_directory, SUITE_EXTENSION);
    for (size_t i = 0; i < user_names.count; i++)
        if (find_name_index(names, user_names.items[i]) == names.count)
            string_list_append(&names, user_names.items[i]);
    return names;
}

bool suite_is_member_name(const char *text) {
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && !text[length];
}

bool suite_is_reference(const char *text) {
    return text[0] == '@' && !strchr(text, '.');
}

bool suite_is_whole_reference(const char *text) {
    return suite_is_reference(text) && !strchr(text, '/');
}

static bool is_file_entry(const char *entry) {
    return !suite_is_reference(entry) && strpbrk(entry, "./");
}

/* A new string: what follows "@SUITE/" in a reference to this entry. */
static char *get_member_name(const char *entry) {
    return xstrndup(basename(entry), strcspn(basename(entry), ".,"));
}

char *suite_format_entry(const Suite *suite, const char *entry) {
    AUTO_FREE char *member = get_member_name(entry);
    return is_file_entry(entry) ? xasprintf("@%s/%s", suite->name, member) : xstrdup(entry);
}

static char *trim_whitespace(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length > 0 && strchr(" \t\r", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool parse_lines(Suite *suite, const char *path, char *text, char **error) {
    char *line;
    for (size_t line_number = 1; (line = strsep(&text, "\n")); line_number++) {
        line = trim_whitespace(line);
        if (line_number == 1)
            suite->summary = xstrdup(line[0] == '#' ? trim_whitespace(line + 1) : "");
        if (line[0] == '!') {
            line = trim_whitespace(line + 1);
            string_list_append(&suite->excluded_names, strsep(&line, " \t"));
            string_list_append(&suite->reasons, line ? trim_whitespace(line) : "");
        } else if (line[0] && line[0] != '#') {
            AUTO_FREE char *member = get_member_name(line);
            if (is_file_entry(line) &&
                (!suite_is_member_name(member) || strchr(basename(line), ',')))
                return set_error(error,
                                 "%s:%zu: a file in a suite takes no sizes, and its name must be "
                                 "made of ASCII letters, digits, '-' and '_'",
                                 path, line_number);
            string_list_append(&suite->entries, line);
        }
    }
    return true;
}

static bool report_unknown_suite(const char *name, StringList *names, char **error) {
    const ExternalSuite *external = suite_find_external(name);
    if (external) {
        AUTO_FREE char *command = suite_format_add_command(external);
        return set_error(error, "the suite @%s " SUITE_NOT_ADDED_MESSAGE "; run '%s'",
                         external->name, command);
    }
    for (external = external_suites; external->name; external++)
        if (find_name_index(*names, external->name) == names->count)
            string_list_append(names, external->name);
    *error = format_unknown_name("suite", name, names->items, names->count);
    return false;
}

bool suite_load(Suite *suite, const char *name, char **error) {
    *suite = (Suite){};
    AUTO_STRING_LIST names = suite_list_names();
    size_t index = find_name_index(names, name);
    if (index == names.count)
        return report_unknown_suite(name, &names, error);
    suite->name = xstrdup(names.items[index]);
    suite->directory = get_bundled_directory();
    AUTO_FREE char *file_name = xasprintf("%s" SUITE_EXTENSION, suite->name);
    if (!directory_contains(suite->directory, file_name)) {
        free(suite->directory);
        suite->directory = suite_get_user_directory();
    }
    AUTO_FREE char *path = xasprintf("%s/%s", suite->directory, file_name);
    if (!suite_is_member_name(suite->name))
        return set_error(error,
                         "%s: a suite's name must be made of ASCII letters, digits, '-' "
                         "and '_'",
                         path);
    ByteBuffer text = {};
    bool is_valid = file_read(path, MAX_SUITE_BYTES, &text, error) &&
                    parse_lines(suite, path, (char *)skip_byte_order_mark(text.bytes), error);
    free(text.bytes);
    return is_valid;
}

void suite_clear(Suite *suite) {
    free(suite->name);
    free(suite->directory);
    free(suite->summary);
    string_list_clear(&suite->entries);
    string_list_clear(&suite->excluded_names);
    string_list_clear(&suite->reasons);
    *suite = (Suite){};
}

/* The only entry that is named `member`, or NULL. */
static const char *find_entry(const Suite *suite, const char *member, char **error) {
    AUTO_STRING_LIST names = {};
    const char *match = NULL;
    for (size_t i = 0; i < suite->entries.count; i++) {
        const char *entry = suite->entries.items[i];
        if (suite_is_whole_reference(entry))
            continue;
        AUTO_FREE char *name = get_member_name(entry);
        string_list_append(&names, name);
        if (strcasecmp(name, member) != 0)
            continue;
        if (match) {
            set_error(error, "@%s/%s is ambiguous: the suite lists both %s and %s", suite->name,
                      member, match, entry);
            return NULL;
        }
        match = entry;
    }
    if (match)
        return match;
    size_t index = find_name_index(suite->excluded_names, member);
    AUTO_FREE char *kind = xasprintf("@%s member", suite->name);
    if (index < suite->excluded_names.count)
        set_error(error, "@%s/%s cannot run: %s", suite->name, member, suite->reasons.items[index]);
    else
        *error = format_unknown_name(kind, member, names.items, names.count);
    return NULL;
}

/* Loads the suite that the reference `text` names. Sets `*entry` to the member's entry, or to NULL
 * for a whole suite. */
static bool load_reference(Suite *suite, const char *text, const char **entry, char **error) {
    AUTO_FREE char *copy = xstrndup(text + 1, strcspn(text + 1, ","));
    char *member = copy;
    *entry = NULL;
    if (!suite_load(suite, strsep(&member, "/"), error))
        return false;
    return !member || (*entry = find_entry(suite, member, error));
}

static bool has_small_setting(const char *sizes) {
    AUTO_FREE char *copy = xstrdup(sizes);
    for (char *rest = copy, *setting; (setting = strsep(&rest, ", "));)
        if (strcasecmp(setting, "small") == 0)
            return true;
    return false;
}

static bool expand_reference(const char *text, size_t depth, StringList *workloads, char **error);

static bool expand_entry(const Suite *suite, const char *entry, const char *sizes, size_t depth,
                         StringList *workloads, char **error) {
    if (workloads->count >= MAX_EXPANDED_COUNT)
        return set_error(error, "@%s: more than %d workloads", suite->name, MAX_EXPANDED_COUNT);
    AUTO_FREE char *name = suite_format_entry(suite, entry);
    if (has_small_setting(sizes))
        name[strcspn(name, ",")] = '\0';
    AUTO_FREE char *text = xasprintf("%s%s", name, sizes);
    if (suite_is_reference(entry))
        return expand_reference(text, depth + 1, workloads, error);
    string_list_append(workloads, text);
    return true;
}

static bool expand_reference(const char *text, size_t depth, StringList *workloads, char **error) {
    const char *sizes = strchrnul(text, ','), *entry;
    AUTO_SUITE suite = {};
    if (!load_reference(&suite, text, &entry, error))
        return false;
    if (depth == MAX_NESTING_DEPTH)
        return set_error(error, "@%s includes itself, or suites are nested more than %d deep",
                         suite.name, MAX_NESTING_DEPTH);
    if (entry)
        return expand_entry(&suite, entry, sizes, depth, workloads, error);
    for (size_t i = 0; i < suite.entries.count; i++)
        if (!expand_entry(&suite, suite.entries.items[i], sizes, depth, workloads, error))
            return false;
    return suite.entries.count > 0 ||
           set_error(error, "@%s has no member that can run", suite.name);
}

bool suite_expand(const char *text, StringList *workloads, char **error) {
    if (suite_is_reference(text))
        return expand_reference(text, 0, workloads, error);
    string_list_append(workloads, text);
    return true;
}

StringList suite_expand_or_exit(StringList texts) {
    StringList workloads = {};
    char *error;
    for (size_t i = 0; i < texts.count; i++)
        if (!suite_expand(texts.items[i], &workloads, &error))
            exit_with_error(EXIT_USAGE, "%s", error);
    return workloads;
}

char *suite_find_file(const char *name, char **error) {
    AUTO_SUITE suite = {};
    const char *entry;
    if (!load_reference(&suite, name, &entry, error) || !entry)
        return NULL;
    return entry[0] == '/' ? xstrdup(entry) : xasprintf("%s/%s", suite.directory, entry);
}
