/* Finds a profile's file, and applies its keys and then the overrides. */
#include "analysis/config/profile_file.h"

#include "analysis/support/paths.h"
#include "analysis/support/text.h"

StringList profile_list_bundled(void) {
    g_autofree char *directory = get_data_path("profiles");
    return directory_list(directory, ".yaml");
}

ConfigNode *profile_load_bundled(const char *name) {
    g_autofree char *directory = get_data_path("profiles");
    g_autofree char *path = g_strdup_printf("%s/%s.yaml", directory, name);
    return config_load(path);
}

static ConfigNode *load_file(const ConfigNode *node, const char *name) {
    if (strpbrk(name, "./")) {
        g_autofree char *path = config_resolve_path(node, name);
        return config_load(path);
    }
    AUTO_STRING_LIST names = profile_list_bundled();
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(names.items[i], name) == 0)
            return profile_load_bundled(names.items[i]);
    config_fail(node, "%s", format_unknown_name("profile", name, names.items, names.count));
}

static Profile *read_file(const ConfigNode *root) {
    g_autofree char *name = g_path_get_basename(root->file);
    char *extension = strrchr(name, '.');
    if (extension && extension > name)
        *extension = '\0';
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(0, NULL, true);
    g_ptr_array_add(keys, "description");
    for (const Option *setting = profile_settings; setting->name; setting++)
        g_ptr_array_add(keys, (char *)setting->name);
    config_check_map(root, (const char *const *)keys->pdata);

    Profile *profile = profile_create(name);
    for (const Option *setting = profile_settings; setting->name; setting++) {
        const ConfigNode *value = config_get(root, setting->name);
        char *error;
        if (value && !profile_set(profile, setting->name, config_read_text(value), &error))
            config_fail(value, "%s", error);
    }
    return profile;
}

/* Returns the comma that starts the overrides, or the end of `text`. A comma in the name of a file
 * is followed by a dot or a slash before any equals sign. */
static const char *find_overrides(const char *text) {
    const char *comma = strchrnul(text, ',');
    while (*comma && comma[1 + strcspn(comma + 1, "=./,")] != '=' && strpbrk(comma, "./"))
        comma = strchrnul(comma + 1, ',');
    return comma;
}

Profile *profile_load(const ConfigNode *node) {
    const char *text = node ? config_read_text(node) : "none";
    if (strcasecmp(text, "none") == 0)
        return NULL;
    char *error = NULL;
    Profile *profile;
    if (g_str_has_prefix(text, PROFILE_INLINE_PREFIX)) {
        profile = profile_parse_inline(text, &error);
    } else {
        const char *overrides = find_overrides(text);
        g_autofree char *name = g_strndup(text, (size_t)(overrides - text));
        g_autoptr(ConfigNode) root = load_file(node, name);
        profile = read_file(root);
        profile_set_all(profile, overrides, &error);
    }
    if (error)
        config_fail(node, "%s", error);
    return profile;
}
