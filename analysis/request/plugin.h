/* Plugins: a strategy in a user's C file, linked into cached copies of the engine. */
#pragma once

#include "analysis/request/arm.h"

/* Sets the hash and the programs of an arm whose name is a C file, and builds them if the cache
 * lacks them. `*strategy` is NULL unless this program is one of those two. */
bool plugin_find(Arm *arm, const Strategy **strategy, char **error);
