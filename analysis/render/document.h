/* A page of headings, text, tables and figures, which can be printed on a terminal or written as
 * Markdown or HTML. A document owns its text. All text is plain, and each writer escapes it. */
#pragma once

#include "analysis/support/terminal.h"
#include <glib.h>

typedef struct Document Document;

Document *document_create(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

typedef enum {
    ELEMENT_TITLE,
    ELEMENT_HEADING,
    ELEMENT_VERDICT, /* a highlighted line */
    ELEMENT_PARAGRAPH,
    ELEMENT_ITEM, /* a list item */
    ELEMENT_CODE, /* a single line */
    ELEMENT_TABLE,
    ELEMENT_FIGURE,
} ElementKind;

/* `kind` is neither ELEMENT_TABLE nor ELEMENT_FIGURE. */
void document_add_text(Document *document, ElementKind kind, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Each takes a printf format and its arguments, and adds text in STYLE_PLAIN. */
#define document_add_title(document, ...)                                                          \
    document_add_text(document, ELEMENT_TITLE, STYLE_PLAIN, __VA_ARGS__)
#define document_add_heading(document, ...)                                                        \
    document_add_text(document, ELEMENT_HEADING, STYLE_PLAIN, __VA_ARGS__)
#define document_add_paragraph(document, ...)                                                      \
    document_add_text(document, ELEMENT_PARAGRAPH, STYLE_PLAIN, __VA_ARGS__)

/* Starts a table. `columns` has a letter for each column: l or r for left or right alignment; g,
 * only first, for a column that groups the rows; n, only last, for a note. The cells follow in
 * row-major order, starting with the header. A table that has only a header is not shown. */
void document_add_table(Document *document, const char *columns);

void document_add_cell(Document *document, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds a cell in STYLE_PLAIN for each string argument that is not NULL. */
#define document_add_cells(document, ...)                                                          \
    document_add_cell_array(document, (const char *[]){__VA_ARGS__},                               \
                            sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

void document_add_cell_array(Document *document, const char *const *texts, size_t count);

/* The format gives the path of an SVG file, relative to the page. */
void document_add_figure(Document *document, const char *caption, const char *path_format, ...)
    PRINTF_LIKE(3, 4);

/* Prints to standard output, without the figures. */
void document_print(const Document *document);

/* These write the file `name` in `directory`, or exit. The HTML page embeds its figures. */
void document_write_markdown(const Document *document, const char *directory, const char *name);
void document_write_html(const Document *document, const char *directory, const char *name);
