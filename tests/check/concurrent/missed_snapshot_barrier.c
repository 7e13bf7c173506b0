/* rc, whose concurrent trace does not shade overwritten references. */
#include "gc/parts/counts.h"

#define snapshot_marker_shade_overwritten(...) ((void)0)
#include "../../../strategies/rc.c" // NOLINT(bugprone-suspicious-include)
