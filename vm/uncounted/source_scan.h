/* Parses a file without an open heap, to inspect its tree before a run. */
#pragma once

#include "vm/compiler/parser.h"

typedef enum { SCAN_OK, SCAN_SYNTAX_ERROR, SCAN_OUT_OF_MEMORY } ScanStatus;

typedef FunctionNode *(*ParseFunction)(ParseState *parse);

/* May allocate from `parse->scratch`. The tree is freed when it returns. */
typedef void (*TreeInspector)(ParseState *parse, const FunctionNode *root, void *context);

/* `source` is valid UTF-8. Calls `inspect` if `parse_function` accepts it. */
ScanStatus scan_source(const char *source, size_t length, ParseFunction parse_function,
                       TreeInspector inspect, void *context);
