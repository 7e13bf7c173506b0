/* Finds the `gclab.size(...)` calls of a script with the parser. It needs no open heap. */
#pragma once

#include "vm/uncounted/source_scan.h"

typedef struct {
    size_t start, end; /* byte offsets of `gclab` and past the closing parenthesis */
    uint32_t line;
    /* NULL unless the arguments are a string literal and two numeric literals. If it is NULL, only
     * `start` and `line` are valid. Code units outside printable ASCII read as '?'. */
    char *name;
    double default_value, small_value;
} SizeCall;

typedef struct {
    SizeCall *items; /* in source order */
    size_t count;
    /* The source was parsed and imports nothing, so find_imports() need not parse it again. */
    bool is_self_contained;
} SizeCalls;

/* `source` is valid UTF-8. A source without the text "gclab" is not parsed. The caller frees
 * `calls->items` and each `name`. */
ScanStatus find_size_calls(const char *source, size_t length, SizeCalls *calls);
