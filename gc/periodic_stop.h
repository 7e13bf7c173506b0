/* The periodic stop, at which the VM releases capacity that it no longer needs. */
#pragma once

#include "gc/base.h"

/* The VM stops whenever the consumed fuel is a multiple of this, under every strategy. The interval
 * amortizes regrowing the largest stack. */
enum { PERIODIC_STOP_FUEL = 1 << 22 };
