/* Checked allocation, and lists of strings. */
#include "analysis/support/memory.h"

#include "analysis/support/error.h"
#include <stdio.h>
#include <string.h>

static void *check_allocation(void *memory) {
    if (!memory) {
        fputs("gclab: out of host memory\n", stderr);
        exit(EXIT_FAILED);
    }
    return memory;
}

void *xcalloc(size_t count, size_t size) {
    return check_allocation(calloc(size_max(count, 1), size));
}

void *xreallocarray(void *array, size_t count, size_t size) {
    return check_allocation(reallocarray(array, size_max(count, 1), size));
}

char *xstrdup(const char *text) {
    return check_allocation(strdup(text));
}

char *xstrndup(const char *text, size_t length) {
    return check_allocation(strndup(text, length));
}

char *xvasprintf(const char *format, va_list arguments) {
    char *text;
    return check_allocation(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...) {
    return FORMAT_VARIADIC(format);
}

void *array_reserve_next(void *array, size_t count, size_t item_size) {
    bool may_be_full = (count & (count - 1)) == 0;
    return may_be_full ? xreallocarray(array, 2 * count + 1, item_size) : array;
}

static void append_owned(StringList *list, char *text) {
    list->items = array_reserve_next(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void string_list_append(StringList *list, const char *text) {
    append_owned(list, xstrdup(text));
}

void string_list_append_printf(StringList *list, const char *format, ...) {
    append_owned(list, FORMAT_VARIADIC(format));
}

void string_list_clear(StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->items[i]);
    free(list->items);
    *list = (StringList){};
}
