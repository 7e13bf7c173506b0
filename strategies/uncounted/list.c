/* Finds a built-in strategy by name. This runs before a measurement, so it uses libc. */
#include "strategies/list.h"

#include <strings.h>

#define STRATEGY(name) &strategy_##name,
const Strategy *const strategies[] = {STRATEGIES(STRATEGY) NULL};
#undef STRATEGY

const Strategy *find_builtin_strategy(const char *name) {
    const Strategy *const *strategy = strategies;
    while (*strategy && strcasecmp((*strategy)->name, name) != 0)
        strategy++;
    return *strategy;
}
