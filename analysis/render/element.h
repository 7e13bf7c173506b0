/* The representation of a Document, for its writers. */
#pragma once

#include "analysis/render/document.h"

typedef struct {
    char *text;
    Style style;
} StyledText;

typedef struct {
    ElementKind kind;
    StyledText content; /* a figure's caption; no text for a table */
    char *columns;      /* a table's; see document_add_table() */
    GArray *cells;      /* of StyledText */
    char *image_path;   /* a figure's */
} Element;

struct Document {
    GArray *elements;
};

/* Whether element number `index` exists and is a list item. */
bool document_has_item_at(const Document *document, size_t index);

/* Includes the header, which is row 0. It is 0 for a table that has only a header. */
size_t table_get_row_count(const Element *table);

StyledText table_get_cell(const Element *table, size_t row, size_t column);

/* Whether the table has groups and `row` is the first of one. */
bool table_row_starts_group(const Element *table, size_t row);

/* table_get_cell(), but empty for a group's name in every row but the group's first. */
StyledText table_get_visible_cell(const Element *table, size_t row, size_t column);
