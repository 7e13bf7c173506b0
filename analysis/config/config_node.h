/* A configuration tree, read from a YAML file or built from a command line.
 *
 * A function that reads a node exits with a usage error if the node has the wrong type or value.
 * The message names the file, the line and the key. Keys match in any letter case, and with `_` for
 * `-`. An absent node is NULL, and a key whose value is YAML's `null` is absent.
 *
 * Nodes are reference-counted, so trees can share them. Only config_load(), config_create(),
 * config_copy() and config_ref() return a new reference; other nodes and strings are borrowed. */
#pragma once

#include "analysis/support/memory.h"
#include <glib.h>

typedef enum { CONFIG_TEXT, CONFIG_LIST, CONFIG_MAP, CONFIG_NULL } ConfigKind;

/* `file`, `key` and `option` are interned strings. */
typedef struct {
    ConfigKind kind;
    const char *file; /* NULL on a command line */
    size_t line;
    const char *key;     /* its own in a map; its list's when returned by config_get_item() */
    const char *option;  /* the command-line option that set it, or NULL */
    GRefString *text;    /* of a scalar */
    GPtrArray *children; /* of a list or a map; empty for a scalar */
} ConfigNode;

/* The file's only document, which must be a map. */
ConfigNode *config_load(const char *path);

/* `key` and `text` are copied, and may be NULL. */
ConfigNode *config_create(ConfigKind kind, const char *key, const char *text);

/* A node that has another key, and shares the text and the children of `node`. */
ConfigNode *config_copy(const ConfigNode *node, const char *key);

ConfigNode *config_ref(const ConfigNode *node);
void config_unref(ConfigNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConfigNode, config_unref)

/* These five take their own references. In a map, a value replaces any that has the same key. */
void config_append(ConfigNode *parent, const ConfigNode *child);
void config_put(ConfigNode *map, const ConfigNode *value);
void config_put_all(ConfigNode *map, const ConfigNode *source_map);
void config_put_list(ConfigNode *map, const char *key, StringList texts);
void config_put_text(ConfigNode *map, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);

/* Exits with a usage error that starts with the node's file and line. */
[[noreturn]] void config_fail(const ConfigNode *node, const char *format, ...) PRINTF_LIKE(2, 3);

/* Requires a map. Unless `allowed_keys` is NULL, it lists the valid keys, and ends with NULL. */
void config_check_map(const ConfigNode *node, const char *const *allowed_keys);

/* NULL if the key is absent, or if `map` is not a map. */
const ConfigNode *config_get(const ConfigNode *map, const char *key);
const ConfigNode *config_require(const ConfigNode *map, const char *key);

/* Like config_get(), but also returns a CONFIG_NULL value. */
const ConfigNode *config_get_nullable(const ConfigNode *map, const char *key);

/* The values of a map, in order. An absent map has none. */
size_t config_get_entry_count(const ConfigNode *map);
const ConfigNode *config_get_entry(const ConfigNode *map, size_t index);

/* A node as a list: an absent node is empty, and any other that is not a list is a list of one. */
size_t config_get_length(const ConfigNode *node);
const ConfigNode *config_get_item(const ConfigNode *node, size_t index);

/* The key's text, or NULL if it is absent or blank. */
const char *config_get_optional_text(const ConfigNode *map, const char *key);

/* The key's Boolean value, or `default_value` if it is absent. */
bool config_get_flag(const ConfigNode *map, const char *key, bool default_value);

const char *config_read_text(const ConfigNode *node);
uint64_t config_read_integer(const ConfigNode *node, uint64_t min, uint64_t max);
uint64_t config_read_size(const ConfigNode *node, uint64_t min, uint64_t max);

/* A finite number, which may end with `suffix`. */
double config_read_number(const ConfigNode *node, const char *suffix);

/* An index into `choices`, which end with NULL. `kind` names them in the error message. */
unsigned config_read_choice(const ConfigNode *node, const char *kind, const char *const *choices);

/* A new absolute path. A relative `path` starts at the directory of the node's file. */
char *config_resolve_path(const ConfigNode *node, const char *path);
