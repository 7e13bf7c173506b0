/* Reads profiles from YAML files. These functions exit with a usage error if one is invalid. */
#pragma once

#include "analysis/config/config_node.h"
#include "analysis/request/profile.h"
#include "analysis/support/files.h"

/* The new profile that `node` describes: a bundled name, a file or the inline form, followed by any
 * ",KEY=VALUE". NULL if `node` is NULL or "none". */
Profile *profile_load(const ConfigNode *node);

StringList profile_list_bundled(void);

/* The file of the bundled profile `name`. */
ConfigNode *profile_load_bundled(const char *name);
