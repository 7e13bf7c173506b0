/* The built-in strategies. strategies/NAME.c defines `const Strategy strategy_NAME`. */
#pragma once

#include "gc/strategy.h"

// clang-format off
#define STRATEGIES(STRATEGY)                                                                       \
    STRATEGY(compact) \
    STRATEGY(minor) \
    STRATEGY(cards) \
    STRATEGY(aging) \
    STRATEGY(cheney) \
    STRATEGY(none) \
    STRATEGY(marksweep) \
    STRATEGY(immix) \
    STRATEGY(rc) \
    STRATEGY(gencopy) \
    STRATEGY(genimmix) \
    STRATEGY(frontier)
// clang-format on

#define STRATEGY(name) extern const Strategy strategy_##name;
STRATEGIES(STRATEGY)
#undef STRATEGY

#define DEFAULT_STRATEGY_NAME "minor"

/* Ends with NULL. */
extern const Strategy *const strategies[];

/* Returns the built-in strategy called `name`, or NULL. */
const Strategy *find_builtin_strategy(const char *name);
