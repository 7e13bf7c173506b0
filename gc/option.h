/* How a strategy, a part or the sizing policy declares an option. */
#pragma once

#include "gc/base.h"

typedef enum {
    OPTION_FLAG,
    OPTION_NUMBER,
    OPTION_SIZE,   /* in bytes, with an optional suffix K, M or G */
    OPTION_RATIO,  /* parsed as a decimal; stored in units of 1/RATIO_ONE */
    OPTION_CHOICE, /* stored as an index into `choices` */
} OptionType;

enum { RATIO_ONE = 1000 };

/* An option is a uint32_t in the strategy's state, set before `start`. */
typedef struct {
    const char *name;
    const char *help;
    OptionType type;
    size_t state_offset;
    uint32_t initial, min, max; /* flags and choices need no range */
    bool power_of_two;
    const char *const *choices; /* ends with NULL */
    /* The prerequisite for this option to take effect: "name" if that option must not be off or 0,
     * "name=value" or "name!=value". */
    const char *needs;
} Option;

ALWAYS_INLINE uint64_t ratio_of(uint64_t amount, uint32_t ratio) {
    return amount * ratio / RATIO_ONE;
}
