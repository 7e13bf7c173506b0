/* Allocation for the code that the engine links. GLib would add to each run's start-up time and
 * RSS, so only the driver uses it. These functions exit when memory runs out, and g_free() may
 * release what they return. */
#pragma once

#include "gc/base.h"
#include <stdarg.h>
#include <stdlib.h>

#define NEVER_NULL __attribute__((returns_nonnull))

void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xreallocarray(void *array, size_t count, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
char *xstrndup(const char *text, size_t length) NEVER_NULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;
char *xvasprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0) NEVER_NULL;

/* In a function whose last named parameter is `format`, formats its arguments into a new string. */
#define FORMAT_VARIADIC(format)                                                                    \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = xvasprintf(format, arguments);                                           \
        va_end(arguments);                                                                         \
        formatted;                                                                                 \
    })

/* Returns `array`, reallocated if necessary so that index `count` is valid. The capacity is implied
 * by `count`, so the array must start as NULL and grow by this function alone. */
void *array_reserve_next(void *array, size_t count, size_t item_size) NEVER_NULL;

static inline void free_indirect(void *pointer) {
    free(*(void **)pointer);
}

/* Frees a pointer variable when it goes out of scope. */
#define AUTO_FREE __attribute__((cleanup(free_indirect)))

/* A growing list of strings that it owns. It is empty when zeroed. After the first append, `items`
 * ends with NULL and can serve as an argv. */
typedef struct {
    const char **items;
    size_t count;
} StringList;

void string_list_append(StringList *list, const char *text);
void string_list_append_printf(StringList *list, const char *format, ...) PRINTF_LIKE(2, 3);
void string_list_clear(StringList *list);

/* Declares a list that is cleared when it goes out of scope. */
#define AUTO_STRING_LIST __attribute__((cleanup(string_list_clear))) StringList
