/* Converts source offsets to line and column numbers. */
#pragma once

#include "vm/compiler/scratch.h"
#include "vm/runtime/string_view.h"

ALWAYS_INLINE bool is_line_terminator(int32_t unit) {
    return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

/* `line` and `column` are 1-based; `column` counts code units. */
typedef struct {
    uint32_t line;
    uint32_t column;
} SourcePosition;

typedef struct {
    uint32_t start, length;
} SourceRange;

/* Scans `source` up to `offset`, without allocating memory. */
SourcePosition source_find_position(StringView source, uint32_t offset);

/* The start offset of each line, for repeated lookups by binary search. */
typedef struct {
    const uint32_t *starts;
    uint32_t count;
} LineTable;

LineTable line_table_create(Scratch *scratch, StringView source);
SourcePosition line_table_find_position(LineTable lines, uint32_t offset);
