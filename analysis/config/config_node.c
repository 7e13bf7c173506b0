/* Builds and searches configuration trees, and converts their scalars. */
#include "analysis/config/config_node.h"

#include "analysis/support/error.h"
#include "analysis/support/text.h"

ConfigNode *config_create(ConfigKind kind, const char *key, const char *text) {
    ConfigNode *node = g_rc_box_new(ConfigNode);
    *node = (ConfigNode){
        .kind = kind,
        .key = g_intern_string(key),
        .text = text ? g_ref_string_new(text) : NULL,
        .children = g_ptr_array_new_with_free_func((GDestroyNotify)config_unref),
    };
    return node;
}

ConfigNode *config_copy(const ConfigNode *node, const char *key) {
    ConfigNode *copy = g_rc_box_dup(sizeof *node, (ConfigNode *)node);
    copy->key = g_intern_string(key);
    g_ptr_array_ref(copy->children);
    if (copy->text)
        g_ref_string_acquire(copy->text);
    return copy;
}

ConfigNode *config_ref(const ConfigNode *node) {
    return g_rc_box_acquire((ConfigNode *)node);
}

static void clear_node(void *pointer) {
    ConfigNode *node = pointer;
    g_clear_pointer(&node->text, g_ref_string_release);
    g_ptr_array_unref(node->children);
}

void config_unref(ConfigNode *node) {
    g_rc_box_release_full(node, clear_node);
}

void config_append(ConfigNode *parent, const ConfigNode *child) {
    g_ptr_array_add(parent->children, config_ref(child));
}

static int normalize_character(char character) {
    return character == '_' ? '-' : g_ascii_tolower(character);
}

static bool are_names_equal(const char *a, const char *b) {
    for (; *a && normalize_character(*a) == normalize_character(*b); a++)
        b++;
    return *a == *b;
}

size_t config_get_entry_count(const ConfigNode *map) {
    return map && map->kind == CONFIG_MAP ? map->children->len : 0;
}

const ConfigNode *config_get_entry(const ConfigNode *map, size_t index) {
    return map->children->pdata[index];
}

const ConfigNode *config_get_nullable(const ConfigNode *map, const char *key) {
    for (size_t i = 0; i < config_get_entry_count(map); i++)
        if (are_names_equal(config_get_entry(map, i)->key, key))
            return config_get_entry(map, i);
    return NULL;
}

const ConfigNode *config_get(const ConfigNode *map, const char *key) {
    const ConfigNode *value = config_get_nullable(map, key);
    return value && value->kind != CONFIG_NULL ? value : NULL;
}

const ConfigNode *config_require(const ConfigNode *map, const char *key) {
    const ConfigNode *value = config_get(map, key);
    if (!value)
        config_fail(map, "'%s' is missing", key);
    return value;
}

void config_put(ConfigNode *map, const ConfigNode *value) {
    const ConfigNode *previous = config_get_nullable(map, value->key);
    config_append(map, value);
    if (previous) /* the appended value moves to its index */
        g_ptr_array_remove_fast(map->children, (void *)previous);
}

void config_put_all(ConfigNode *map, const ConfigNode *source_map) {
    for (size_t i = 0; i < config_get_entry_count(source_map); i++)
        config_put(map, config_get_entry(source_map, i));
}

void config_put_list(ConfigNode *map, const char *key, StringList texts) {
    g_autoptr(ConfigNode) list = config_create(CONFIG_LIST, key, NULL);
    for (size_t i = 0; i < texts.count; i++)
        g_ptr_array_add(list->children, config_create(CONFIG_TEXT, key, texts.items[i]));
    config_put(map, list);
}

void config_put_text(ConfigNode *map, const char *key, const char *format, ...) {
    g_autofree char *text = FORMAT_VARIADIC(format);
    g_autoptr(ConfigNode) value = config_create(CONFIG_TEXT, key, text);
    config_put(map, value);
}

void config_fail(const ConfigNode *node, const char *format, ...) {
    char *message = FORMAT_VARIADIC(format);
    if (node->file)
        exit_with_error(EXIT_USAGE, "%s:%zu: %s", node->file, node->line, message);
    exit_with_error(EXIT_USAGE, "%s", message);
}

static const char *get_display_name(const ConfigNode *node) {
    return node->option ?: node->key ?: "the file";
}

static unsigned find_choice(const ConfigNode *node, const char *kind, const char *name,
                            const char *const *choices) {
    unsigned count = 0;
    for (; choices[count]; count++)
        if (are_names_equal(name, choices[count]))
            return count;
    config_fail(node, "%s", format_unknown_name(kind, name, choices, count));
}

void config_check_map(const ConfigNode *node, const char *const *allowed_keys) {
    if (node->kind != CONFIG_MAP)
        config_fail(node, "%s must be a map of 'key: value' lines", get_display_name(node));
    for (size_t i = 0; allowed_keys && i < config_get_entry_count(node); i++)
        find_choice(config_get_entry(node, i), "key", config_get_entry(node, i)->key, allowed_keys);
}

size_t config_get_length(const ConfigNode *node) {
    if (!node || node->kind != CONFIG_LIST)
        return node != NULL;
    if (node->children->len == 0)
        config_fail(node, "%s is an empty list", get_display_name(node));
    return node->children->len;
}

const ConfigNode *config_get_item(const ConfigNode *node, size_t index) {
    if (node->kind != CONFIG_LIST)
        return node;
    /* An alias shares its anchor's items, which have the anchor's key, until it is first read. */
    if (config_get_entry(node, index)->key != node->key) {
        g_autoptr(GPtrArray) shared_items = node->children;
        ((ConfigNode *)node)->children =
            g_ptr_array_copy(shared_items, (GCopyFunc)config_copy, (void *)node->key);
    }
    return config_get_entry(node, index);
}

const char *config_read_text(const ConfigNode *node) {
    if (node->kind == CONFIG_NULL)
        config_fail(node, "%s cannot be null here", get_display_name(node));
    if (node->kind != CONFIG_TEXT)
        config_fail(node, "%s takes a single value here, not a %s", get_display_name(node),
                    node->kind == CONFIG_LIST ? "list" : "'key: value' pair");
    if (node->text[0] == '\0')
        config_fail(node, "%s has no value", get_display_name(node));
    return node->text;
}

const char *config_get_optional_text(const ConfigNode *map, const char *key) {
    const ConfigNode *node = config_get(map, key);
    return !node || (node->kind == CONFIG_TEXT && !*node->text) ? NULL : config_read_text(node);
}

unsigned config_read_choice(const ConfigNode *node, const char *kind, const char *const *choices) {
    return find_choice(node, kind, config_read_text(node), choices);
}

bool config_get_flag(const ConfigNode *map, const char *key, bool default_value) {
    static const char *const literals[] = {"false", "true", "no", "yes", "off", "on", NULL};
    const ConfigNode *node = config_get(map, key);
    return node ? config_read_choice(node, "value", literals) % 2 : default_value;
}

uint64_t config_read_integer(const ConfigNode *node, uint64_t min, uint64_t max) {
    uint64_t integer;
    if (!parse_integer(config_read_text(node), &integer) || integer < min || integer > max)
        config_fail(node, "%s must be a whole number from %s to %s, in plain digits, not '%s'",
                    get_display_name(node), format_count(min).text, format_count(max).text,
                    node->text);
    return integer;
}

uint64_t config_read_size(const ConfigNode *node, uint64_t min, uint64_t max) {
    uint64_t size;
    if (!size_parse(config_read_text(node), &size) || size < min || size > max)
        config_fail(node, "%s must be a size from %s to %s, not '%s'", get_display_name(node),
                    format_size(min).text, format_size(max).text, node->text);
    return size;
}

double config_read_number(const ConfigNode *node, const char *suffix) {
    double number;
    if (!parse_real(config_read_text(node), suffix, &number))
        config_fail(node, "%s must be a number such as 1.5%s, not '%s'", get_display_name(node),
                    suffix, node->text);
    return number;
}

char *config_resolve_path(const ConfigNode *node, const char *path) {
    if (g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *directory = g_path_get_dirname(node->file ?: ".");
    g_autofree char *absolute_directory = realpath(directory, NULL);
    if (!absolute_directory)
        config_fail(node, "cannot resolve the directory of %s: %m", path);
    return g_build_filename(absolute_directory, path, NULL);
}
