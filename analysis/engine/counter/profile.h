/* Exact instructions by function, in the counted copy. It runs a few times slower while profiling.
 */
#pragma once

#include "analysis/engine/counter/counter.h"
#include "gc/phase.h"
#include <jansson.h>

/* Returns a replacement for exact_read(), or NULL if the system forbids modifying code. */
CounterRead profile_start(void);

/* Call when `phase` ends. Attributes the instructions since the previous call to it. */
void profile_attribute_to_phase(Phase phase);

/* An array of {name, file, mutator, gc}, for the functions that ran after start-up. */
json_t *profile_list_functions(void);
