/* Colour, and text laid out for a terminal. */
#pragma once

#include "gc/base.h"
#include <stdio.h>

enum { TERMINAL_COLUMNS = 100 };

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD, STYLE_WARNING } Style;

bool terminal_supports_escapes(FILE *stream);

/* The escape sequence, or "" if standard output supports none or NO_COLOR is set. */
const char *terminal_get_escape(Style style);

/* Prints `text` and a newline to standard output, whose cursor is at `column`. Long lines
 * are wrapped, at spaces where possible, and indented to `column`. */
void terminal_print_wrapped(const char *text, size_t column);

/* Prints an entry of a two-column list, whose second column starts at `column`. */
void terminal_print_entry(const char *term, size_t column, const char *text);
