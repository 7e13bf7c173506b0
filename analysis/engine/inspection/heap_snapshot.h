/* The reachable cells in V8's .heapsnapshot format, which Chrome's DevTools load. */
#pragma once

#include "gc/graph.h"

/* The heap is stopped and was just traced into `graph`. It is not modified. */
void heap_snapshot_write(const Graph *graph, const char *path);
