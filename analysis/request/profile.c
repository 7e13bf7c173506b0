/* The table of a profile's settings, and their text form. */
#include "analysis/request/profile.h"

#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include "analysis/support/text.h"
#include <ctype.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WASM_PAGE_SIZE = 64 * KIB };

#define FIELD(member) .state_offset = offsetof(Profile, member)
#define CHOICE(member, ...)                                                                        \
    OPTION_CHOICE, FIELD(member), .choices = (const char *const[]) {                               \
        __VA_ARGS__, NULL                                                                          \
    }

const Option profile_settings[] = {
    {"initial-memory", "linear memory in use before the first allocation", OPTION_SIZE,
     FIELD(host.initial_memory), .max = GIB},
    {"bytes-before-arena", "persistent host memory allocated before the first arena", OPTION_SIZE,
     FIELD(host.bytes_before_arena), .max = GIB},
    {"bytes-after-arena", "persistent host memory allocated directly after it", OPTION_SIZE,
     FIELD(host.bytes_after_arena), .max = GIB},
    {"base-image", "the live size that sets the first threshold and arena; 0 for gclab's own",
     OPTION_SIZE, FIELD(base_image), .max = GIB},
    {"startup-heap", "the minimum live heap before the program is loaded", OPTION_SIZE,
     FIELD(vm.startup_heap), .max = GIB},
    {"object-padding", "untraced bytes added to each object", OPTION_SIZE, FIELD(object_padding),
     .max = REQUEST_MAX_PADDING},
    {"min-object-capacity", "property slots double from this number; 0 for an exact fit",
     OPTION_NUMBER, FIELD(vm.min_object_capacity), .max = 32},
    {"array-padding", "untraced bytes added to each array", OPTION_SIZE, FIELD(vm.array_padding),
     .max = REQUEST_MAX_PADDING},
    {"min-array-capacity", "the minimum capacity of an array that has grown", OPTION_NUMBER,
     FIELD(vm.min_array_capacity), .initial = DEFAULT_MIN_ARRAY_CAPACITY, .min = 1, .max = 1024},
    {"constant-arrays", "the elements of an array literal of constants",
     CHOICE(vm.copies_constant_arrays, "shared", "copied")},
    {"array-results", "the arrays that map, slice, concat and Array(n) create",
     CHOICE(vm.grows_array_results, "presized", "grown")},
    {"array-capacity", "the capacity of an array that becomes much shorter",
     CHOICE(vm.retains_array_capacity, "released", "retained")},
    {"dead-locals", "a block's variables after it has ended",
     CHOICE(vm.retains_dead_locals, "cleared", "retained")},
    {"min-slice-length", "a shorter substring is a copy", OPTION_SIZE, FIELD(vm.min_slice_length),
     .initial = DEFAULT_MIN_SLICE_LENGTH, .min = DEFAULT_MIN_SLICE_LENGTH, .max = GIB},
    {"unit-strings", "one-character results of JSON.parse, charAt and fromCharCode",
     CHOICE(vm.max_shared_string_length, "allocated", "shared"), .initial = 1},
    {"append-buffers", "when appending converts a rope to a buffer",
     CHOICE(vm.has_eager_append_buffers, "adaptive", "eager")},
    {"templates", "how the parts of a template literal are concatenated",
     CHOICE(vm.has_pairwise_templates, "joined", "pairwise")},
    {"repeat-rope-length", "a longer result of repeat is a rope; 0 for never", OPTION_SIZE,
     FIELD(vm.repeat_rope_length), .max = GIB},
    {"json-callbacks", "JSON.stringify with a replacer, toJSON or a getter",
     CHOICE(vm.concatenates_json, "streamed", "concatenated")},
    {"join-scratch", "host memory that join needs for each element", OPTION_SIZE,
     FIELD(vm.join_scratch), .max = KIB},
    {"split-scratch",
     "host memory that split needs for each piece; if not 0, its result is presized", OPTION_SIZE,
     FIELD(vm.split_scratch), .max = KIB},
    {},
};

static uint32_t *get_field(const Profile *profile, const Option *setting) {
    return (uint32_t *)((uint8_t *)profile + setting->state_offset);
}

/* The number of which the value of `setting` must be a multiple. */
static uint32_t get_granularity(const Option *setting) {
    if (setting->state_offset == offsetof(Profile, host.initial_memory))
        return WASM_PAGE_SIZE;
    return text_ends_with(setting->name, "-padding") ? CELL_ALIGNMENT : 1;
}

Profile *profile_create(const char *name) {
    Profile *profile = xcalloc(1, sizeof *profile);
    for (size_t i = 0; name[i] && i < PROFILE_NAME_SIZE - 1; i++)
        profile->name[i] = isalnum((unsigned char)name[i]) || strchr(".-", name[i]) ? name[i] : '_';
    for (const Option *setting = profile_settings; setting->name; setting++)
        *get_field(profile, setting) = setting->initial;
    return profile;
}

static const Option *find_setting(const char *key, char **error) {
    const char *names[COUNT_OF(profile_settings)];
    size_t count = 0;
    for (const Option *setting = profile_settings; setting->name; setting++) {
        if (strcasecmp(setting->name, key) == 0)
            return setting;
        names[count++] = setting->name;
    }
    *error = format_unknown_name("profile setting", key, names, count);
    return NULL;
}

bool profile_set(Profile *profile, const char *key, const char *value, char **error) {
    const Option *setting = find_setting(key, error);
    if (!setting)
        return false;
    if (!option_parse_value(setting, value, get_field(profile, setting))) {
        char range[SPEC_MAX_TEXT];
        option_format_range(setting, range);
        return set_error(error, "profile setting '%s' must be %s, not '%s'", key, range, value);
    }
    if (*get_field(profile, setting) % get_granularity(setting))
        return set_error(error, "profile setting '%s' must be a multiple of %u, not '%s'", key,
                         get_granularity(setting), value);
    profile->host.is_arena_first =
        profile->host.bytes_before_arena || profile->host.bytes_after_arena;
    return true;
}

bool profile_set_all(Profile *profile, const char *assignments, char **error) {
    AUTO_FREE char *text = xstrdup(assignments);
    for (char *rest = text, *value; (value = strsep(&rest, ","));) {
        const char *key = strsep(&value, "=");
        key += strspn(key, " ");
        if ((*key || value) && !profile_set(profile, key, value ?: "", error))
            return false;
    }
    return true;
}

Profile *profile_parse_inline(const char *text, char **error) {
    text += strlen(PROFILE_INLINE_PREFIX);
    AUTO_FREE char *name = xstrndup(text, strcspn(text, ","));
    Profile *profile = profile_create(name);
    if (profile_set_all(profile, text + strlen(name), error))
        return profile;
    free(profile);
    return NULL;
}

char *profile_format_settings(const Profile *profile) {
    char *text = NULL;
    for (const Option *setting = profile_settings; setting->name; setting++) {
        if (*get_field(profile, setting) == setting->initial)
            continue;
        char value[SPEC_MAX_TEXT];
        option_format_value(setting, *get_field(profile, setting), value);
        AUTO_FREE char *prefix = text;
        text = xasprintf("%s%s%s=%s", prefix ?: "", prefix ? "," : "", setting->name, value);
    }
    return text;
}

char *profile_format_inline(const Profile *profile) {
    AUTO_FREE char *settings = profile_format_settings(profile);
    return xasprintf(PROFILE_INLINE_PREFIX "%s%s%s", profile->name, settings ? "," : "",
                     settings ?: "");
}

/* The driver prints the inline form, nothing for "none", or its own error message. */
static char *resolve_in_driver(const char *text) {
    AUTO_FREE char *driver = get_library_path("gclab-driver");
    ByteBuffer output;
    int status =
        process_run((SpawnOptions){.argv = (const char *[]){driver, "profile", "--", text, NULL}},
                    STDOUT_FILENO, &output);
    if (status == W_EXITCODE(EXIT_USAGE, 0))
        exit(EXIT_USAGE);
    if (status != 0)
        exit_with_error(EXIT_FAILED, "cannot read the profile '%s': gclab-driver failed: %s", text,
                        process_describe_status(status));
    return output.bytes;
}

Profile *profile_resolve_or_exit(const char *text) {
    if (!text)
        return NULL;
    bool is_inline = strncmp(text, PROFILE_INLINE_PREFIX, strlen(PROFILE_INLINE_PREFIX)) == 0;
    AUTO_FREE char *inline_text = is_inline ? xstrdup(text) : resolve_in_driver(text);
    char *error = NULL;
    Profile *profile = *inline_text ? profile_parse_inline(inline_text, &error) : NULL;
    if (error)
        exit_with_error(EXIT_USAGE, "%s", error);
    return profile;
}
