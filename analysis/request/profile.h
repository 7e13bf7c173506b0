/* A profile: the engine and host that a run models. docs/profiles.md describes the settings.
 *
 * Only the driver reads YAML. It passes a profile to the engine in its inline form,
 * "name=NAME,KEY=VALUE,...", which is also what a replay command contains. */
#pragma once

#include "gc/spec.h"
#include "vm/profile.h"

enum { REQUEST_MAX_PADDING = 4 * KIB, PROFILE_NAME_SIZE = 64 };

#define PROFILE_INLINE_PREFIX "name="

#define PROFILE_OPTION_HELP                                                                        \
    "model another engine and its host: one of 'gclab list profiles' or a YAML file, as "          \
    "NAME[,KEY=VALUE...]"

/* The memory that the allocator models hold besides the run's own blocks. */
typedef struct {
    uint32_t initial_memory;
    /* A persistent block that is allocated before the first arena. */
    uint32_t bytes_before_arena;
    /* A persistent block that is allocated after the arena has grown `growth_count` times. */
    uint32_t bytes_after_arena, growth_count;
    bool is_arena_first; /* the first arena precedes the strategy's own blocks */
} HostLayout;

typedef struct {
    char name[PROFILE_NAME_SIZE];
    HostLayout host;
    uint32_t base_image, object_padding;
    VmProfile vm;
} Profile;

/* The keys of a profile. The last has no name. */
extern const Option profile_settings[];

/* A new profile with the default settings. Unsafe characters of `name` are replaced. */
Profile *profile_create(const char *name);

bool profile_set(Profile *profile, const char *key, const char *value, char **error);

/* Applies `assignments`, which is "KEY=VALUE,..." or empty. */
bool profile_set_all(Profile *profile, const char *assignments, char **error);

/* Parses the inline form into a new profile, or returns NULL. */
Profile *profile_parse_inline(const char *text, char **error);

/* A new string with the settings that differ from their defaults, in a fixed order and spelling.
 * NULL if there are none. */
char *profile_format_settings(const Profile *profile);

/* The inline form, as a new string. */
char *profile_format_inline(const Profile *profile);

/* The new profile that the argument of --profile names, or NULL for NULL or "none". Starts the
 * driver unless `text` is in the inline form. */
Profile *profile_resolve_or_exit(const char *text);
