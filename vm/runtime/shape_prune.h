/* Removes unused shapes from the transition trees, as a part of the atom sweep. */
#pragma once

#include "gc/graph.h"

/* Detaches each shared shape in `graph` that no object or code uses, unless a descendant is in use.
 * Returns their number. Does not allocate cells. */
uint32_t shapes_prune(const Graph *graph);
