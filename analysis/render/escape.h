/* Escaping of users' text for each output language. Except in CSV, a control character becomes a
 * space. */
#pragma once

#include "gc/base.h"

#include <stdio.h>

typedef void EscapeFunction(FILE *out, const char *text);

EscapeFunction escape_plain;
EscapeFunction escape_html;
EscapeFunction escape_markdown;

/* Writes a whole field, with an apostrophe in front if a spreadsheet would read it as a formula. */
EscapeFunction escape_csv;

/* Writes a whole string literal in single quotes, within which gnuplot substitutes nothing. */
EscapeFunction escape_gnuplot;

/* The output of `escape`, as a new string. */
char *escape_to_string(EscapeFunction *escape, const char *text);

/* The number of terminal columns that the UTF-8 `text` occupies. */
size_t text_get_width(const char *text);
