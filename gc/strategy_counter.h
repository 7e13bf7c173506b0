/* Counters that a strategy declares. Counter NAME is the field gc_NAME of rows and the pause log.
 *
 * Counting adds nothing to the instruction counts: `read` runs outside them, and so does the
 * addition in strategy_counter_add(). */
#pragma once

#include "gc/base.h"

enum { STRATEGY_MAX_COUNTERS = 16 };

typedef enum {
    COUNTER_TOTAL,          /* a running total: `read` or, without it, what was added */
    COUNTER_LEVEL,          /* `read` before each pause; a row has the maximum */
    COUNTER_MINOR_INCREASE, /* the sum of the increases of `read` across minor collections */
    COUNTER_MINOR_SUM,      /* the sum of `read` after each minor collection */
} StrategyCounterKind;

typedef struct {
    const char *name; /* lower-case letters, digits and _; it ends with _bytes if it is a size */
    const char *help;
    StrategyCounterKind kind;
    /* Receives the address `state_offset` bytes into the strategy's state. It must not modify the
     * heap or the state. */
    uint64_t (*read)(const void *state);
    size_t state_offset;
} StrategyCounter;

/* The indices of the totals that parts add to. They follow those of the strategy's `counters`. */
enum {
    COUNTER_INDEX_REMEMBERED_SLOTS = STRATEGY_MAX_COUNTERS,
    COUNTER_INDEX_SCANNED_CARDS,
    COUNTER_INDEX_LIMIT,
};

/* Only a `read` function may read these. */
extern uint64_t strategy_counter_totals[COUNTER_INDEX_LIMIT];

/* Adds to the COUNTER_TOTAL at `index`. Computing the arguments is counted like any other code, so
 * pass constants, or values that are needed anyway. */
ALWAYS_INLINE void strategy_counter_add(size_t index, uint64_t amount) {
#ifdef __x86_64__
    /* The instruction counters skip an instruction that has the redundant segment prefix %ss. */
    __asm__("addq %1, %%ss:%0" : "+m"(strategy_counter_totals[index]) : "er"(amount));
#else
    strategy_counter_totals[index] += amount;
#endif
}

/* For the engine: counts the calls of the installed `notify`, until a barrier is installed again.
 */
void barrier_count_slow_paths(void);
uint64_t barrier_get_slow_path_count(const void *state);

/* A `read` function for a uint32_t member of the state. */
static inline uint64_t strategy_counter_read_uint32(const void *member) {
    return *(const uint32_t *)member;
}

/* The usual counters, as initialisers, so that they mean the same under every strategy. */
// clang-format off
#define COUNTER_PROMOTED_BYTES(Type, old_bytes_member)                                             \
    {"promoted_bytes", "the old generation's growth in minor collections", COUNTER_MINOR_INCREASE, \
     strategy_counter_read_uint32, offsetof(Type, old_bytes_member)}
#define COUNTER_REMEMBERED(count_entries, offset)                                                  \
    {"remembered", "the cards, cells or slots that the barrier has recorded when a pause begins",  \
     COUNTER_LEVEL, count_entries, offset}
#define COUNTER_BARRIER_SLOW_PATHS                                                                 \
    {"barrier_slow_paths", "calls of the write barrier's slow path", COUNTER_TOTAL,                \
     .read = barrier_get_slow_path_count}
// clang-format on
