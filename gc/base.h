/* The compiler attributes and small arithmetic that every layer uses. */
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define UNUSED [[maybe_unused]]
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* An assertion for hot paths, enabled in debug builds only. assert() is always enabled. */
#ifdef GCLAB_DEBUG
#define debug_assert(condition) assert(condition)
#else
#define debug_assert(condition) ((void)sizeof(condition))
#endif

enum { KIB = 1 << 10, MIB = 1 << 20, GIB = 1 << 30 };

ALWAYS_INLINE size_t size_min(size_t a, size_t b) {
    return a < b ? a : b;
}

ALWAYS_INLINE size_t size_max(size_t a, size_t b) {
    return a > b ? a : b;
}

/* `unit` is a power of two. */
ALWAYS_INLINE size_t size_round_up(size_t size, size_t unit) {
    return (size + unit - 1) & ~(unit - 1);
}
