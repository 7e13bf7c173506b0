/* Counts a program's stores and the sizes of its cells, in a run under the strategy `none`. There a
 * cell's offset is its allocation time, and no cell is ever freed. */
#pragma once

#include <jansson.h>

/* Call at the end of start-up. */
void mutator_profile_start(void);

/* The finding `mutator` of analysis/request/inspection.h. The VM must be stopped. */
json_t *mutator_profile_create(void);
