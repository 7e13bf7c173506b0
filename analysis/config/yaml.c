/* Parses a YAML file into a configuration tree. An alias shares its anchor's children, so the size
 * of the tree is linear in that of the file. */
#include "analysis/config/config_node.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include <yaml.h>

enum {
    MAX_FILE_BYTES = 256 * KIB,
    MAX_DEPTH = 16,
    MAX_KEYS = 1000,         /* in one map */
    MAX_MERGED_KEYS = 20000, /* copied by `<<` in one file */
};

typedef struct {
    const char *path, *source;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors; /* from name to ConfigNode */
    size_t merged_key_count;
} YamlReader;

static ConfigNode get_location(const YamlReader *reader, size_t offset) {
    ConfigNode location = {.file = reader->path, .line = 1};
    for (size_t i = 0; i < offset; i++)
        location.line += reader->source[i] == '\n';
    return location;
}

[[noreturn]] static void report_syntax_error(const YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_READER_ERROR) {
        ConfigNode location = get_location(reader, parser->problem_offset);
        config_fail(&location, "%s; save the file as UTF-8", parser->problem);
    }
    int next = parser->buffer.pointer ? *parser->buffer.pointer : 0;
    config_fail(&(ConfigNode){.file = reader->path, .line = parser->problem_mark.line + 1},
                "not valid YAML: %s%s", parser->problem,
                next == '\t'  ? "; indent with spaces, not tabs"
                : next == '`' ? "; remove the backquotes"
                : next == '@' ? "; put quotes around a suite, as in '@npm'"
                              : "");
}

/* U+00A0 is common in text pasted from a web page, and YAML does not treat it as whitespace. */
static void reject_no_break_spaces(const YamlReader *reader) {
    for (const char *cursor = reader->source; (cursor = strstr(cursor, "\u00A0")); cursor++)
        if (cursor == reader->source || strchr(":-\n", cursor[-1])) {
            ConfigNode location = get_location(reader, (size_t)(cursor - reader->source));
            config_fail(&location, "there is a no-break space (U+00A0); use an ASCII space");
        }
}

static yaml_event_type_t read_event(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        report_syntax_error(reader);
    return reader->event.type;
}

/* Whether the event is a scalar with this text, and with no quotes or tag to make it a string. */
static bool is_plain_scalar(const yaml_event_t *event, const char *text) {
    return event->type == YAML_SCALAR_EVENT && event->data.scalar.plain_implicit &&
           g_str_equal((const char *)event->data.scalar.value, text);
}

/* Applies `<<: sources`, a map or a list of maps. The keys of `map` take precedence, then those of
 * the earlier source. */
static void merge_maps(YamlReader *reader, ConfigNode *map, const ConfigNode *sources) {
    g_autoptr(ConfigNode) merged = config_create(CONFIG_MAP, NULL, NULL);
    for (size_t i = 0; i < config_get_length(sources); i++) {
        const ConfigNode *source = config_get_item(sources, i);
        if (source->kind != CONFIG_MAP)
            config_fail(sources, "'<<' takes a map or a list of maps, as in '<<: *name'");
        reader->merged_key_count += config_get_entry_count(source);
        if (reader->merged_key_count > MAX_MERGED_KEYS)
            config_fail(sources, "'<<' merges more than %d keys in this file", MAX_MERGED_KEYS);
        for (size_t j = 0; j < config_get_entry_count(source); j++)
            if (!config_get_nullable(merged, config_get_entry(source, j)->key))
                config_append(merged, config_get_entry(source, j));
    }
    config_put_all(merged, map);
    if (config_get_entry_count(merged) > MAX_KEYS)
        config_fail(sources, "more than %d keys in one map", MAX_KEYS);
    g_ptr_array_unref(map->children);
    map->children = g_ptr_array_ref(merged->children);
}

static ConfigNode *read_node(YamlReader *reader, const char *key, unsigned depth);

static void read_map(YamlReader *reader, ConfigNode *map, unsigned depth) {
    map->kind = CONFIG_MAP;
    g_autoptr(ConfigNode) merge_sources = NULL;
    while (read_event(reader) != YAML_MAPPING_END_EVENT) {
        bool is_merge_key = is_plain_scalar(&reader->event, "<<");
        g_autoptr(ConfigNode) key = read_node(reader, NULL, depth);
        if (key->kind != CONFIG_TEXT)
            config_fail(key, "a key must be a string, not a list, a map or null");
        if (config_get_entry_count(map) == MAX_KEYS)
            config_fail(key, "more than %d keys in one map", MAX_KEYS);
        const ConfigNode *previous =
            is_merge_key ? merge_sources : config_get_nullable(map, key->text);
        if (previous)
            config_fail(key, "'%s' was already given on line %zu", key->text, previous->line);
        read_event(reader);
        ConfigNode *value = read_node(reader, key->text, depth);
        value->line = key->line;
        if (is_merge_key)
            merge_sources = value;
        else
            g_ptr_array_add(map->children, value);
    }
    if (merge_sources)
        merge_maps(reader, map, merge_sources);
}

static void read_list(YamlReader *reader, ConfigNode *list, unsigned depth) {
    list->kind = CONFIG_LIST;
    while (read_event(reader) != YAML_SEQUENCE_END_EVENT)
        g_ptr_array_add(list->children, read_node(reader, list->key, depth));
}

static ConfigNode *read_alias(const YamlReader *reader, const ConfigNode *location) {
    const yaml_char_t *name = reader->event.data.alias.anchor;
    const ConfigNode *anchor = g_hash_table_lookup(reader->anchors, name);
    if (!anchor)
        config_fail(location, "the anchor &%s is not defined before this line", name);
    ConfigNode *alias = config_copy(anchor, location->key);
    alias->line = location->line;
    return alias;
}

/* An empty scalar stays text, so that a missing value is an error and not the default. */
static void read_scalar(const yaml_event_t *event, ConfigNode *node) {
    static const char *const null_literals[] = {"~", "null", "Null", "NULL"};
    for (size_t i = 0; i < COUNT_OF(null_literals); i++)
        if (is_plain_scalar(event, null_literals[i]))
            node->kind = CONFIG_NULL;
    char *text = (char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length)
        config_fail(node, "the string that starts '%s' contains a NUL character", text);
    /* The block styles, `>` and `|`, end with a line break that is not part of the value. */
    node->text = g_ref_string_new(g_strchomp(text));
}

/* Each is NULL if the node has none. */
typedef struct {
    const yaml_char_t *anchor, *tag;
} NodeProperties;

static NodeProperties get_properties(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (NodeProperties){event->data.scalar.anchor, event->data.scalar.tag};
    case YAML_SEQUENCE_START_EVENT:
        return (NodeProperties){event->data.sequence_start.anchor, event->data.sequence_start.tag};
    case YAML_MAPPING_START_EVENT:
        return (NodeProperties){event->data.mapping_start.anchor, event->data.mapping_start.tag};
    default:
        return (NodeProperties){};
    }
}

/* Reads the node that the current event starts. */
static ConfigNode *read_node(YamlReader *reader, const char *key, unsigned depth) {
    const yaml_event_t *event = &reader->event;
    g_autoptr(ConfigNode) node = config_create(CONFIG_TEXT, key, NULL);
    node->file = reader->path;
    node->line = event->start_mark.line + 1;
    if (depth == MAX_DEPTH)
        config_fail(node, "nested more than %d levels deep", MAX_DEPTH);
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, node);

    NodeProperties properties = get_properties(event);
    if (properties.tag && properties.tag[0] == '!')
        config_fail(node, "unknown YAML tag '%s'; put quotes around text that starts with '!'",
                    properties.tag);
    char *anchor = g_strdup((const char *)properties.anchor);
    if (event->type == YAML_MAPPING_START_EVENT)
        read_map(reader, node, depth + 1);
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        read_list(reader, node, depth + 1);
    else
        read_scalar(event, node);
    if (anchor)
        g_hash_table_insert(reader->anchors, anchor, config_ref(node));
    return config_ref(node);
}

/* Advances to the root node of the next non-empty document, and returns whether there is one. */
static bool find_next_document(YamlReader *reader) {
    while (read_event(reader) != YAML_STREAM_END_EVENT) {
        const yaml_event_t *event = &reader->event;
        bool is_blank = event->type == YAML_SCALAR_EVENT && event->data.scalar.length == 0;
        if (!is_blank && event->type != YAML_STREAM_START_EVENT &&
            event->type != YAML_DOCUMENT_START_EVENT && event->type != YAML_DOCUMENT_END_EVENT)
            return true;
    }
    return false;
}

ConfigNode *config_load(const char *path) {
    ByteBuffer source;
    char *error;
    if (!file_read(path, MAX_FILE_BYTES, &source, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)config_unref);
    YamlReader reader = {.path = g_intern_string(path), .source = source.bytes, .anchors = anchors};
    reject_no_break_spaces(&reader);
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (unsigned char *)source.bytes, source.length);

    if (!find_next_document(&reader))
        exit_with_error(EXIT_USAGE, "%s is empty", path);
    ConfigNode *root = read_node(&reader, NULL, 0);
    config_check_map(root, NULL);
    if (find_next_document(&reader))
        config_fail(read_node(&reader, NULL, 0), "a second document starts here; use one per file");

    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    free(source.bytes);
    return root;
}
