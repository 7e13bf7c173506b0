/* Prints a document on a terminal. To fit TERMINAL_COLUMNS without truncation, a group's name, a
 * note and an overlong first cell are each printed on a separate line. */
#include "analysis/render/element.h"

#include "analysis/render/escape.h"

#include <string.h>

enum { COLUMN_GAP = 2, CODE_INDENT = 4, MAX_COLUMNS = 16 };

static void print_wrapped_text(const char *prefix, const char *text, Style style) {
    g_autofree char *escaped = escape_to_string(escape_plain, text);
    printf("%s%s", prefix, style ? terminal_get_escape(style) : "");
    terminal_print_wrapped(escaped, strlen(prefix));
    fputs(style ? terminal_get_escape(STYLE_PLAIN) : "", stdout);
}

/* Prints `*pending_spaces` and `cell` unless the cell is empty, so that no line ends in spaces. */
static void print_cell(StyledText cell, size_t *pending_spaces) {
    if (!*cell.text)
        return;
    printf("%*s%s", (int)*pending_spaces, "", cell.style ? terminal_get_escape(cell.style) : "");
    escape_plain(stdout, cell.text);
    fputs(cell.style ? terminal_get_escape(STYLE_PLAIN) : "", stdout);
    *pending_spaces = 0;
}

/* Prints the columns [first, end) of `row` on one line. */
static void print_row(const Element *table, size_t row, size_t first, size_t end,
                      const size_t *widths) {
    size_t pending_spaces = 0;
    for (size_t column = first; column < end; column++) {
        StyledText cell = table_get_cell(table, row, column);
        size_t width = text_get_width(cell.text);
        bool is_right_aligned = table->columns[column] == 'r';
        cell.style = row == 0 ? STYLE_DIM : cell.style;
        if (width > widths[column]) {
            print_wrapped_text("  ", cell.text, cell.style);
            pending_spaces = COLUMN_GAP + widths[column];
            continue;
        }
        pending_spaces += COLUMN_GAP + (is_right_aligned ? widths[column] - width : 0);
        print_cell(cell, &pending_spaces);
        pending_spaces += is_right_aligned ? 0 : widths[column] - width;
    }
    putchar('\n');
}

static void print_table(const Element *table) {
    size_t first = table->columns[0] == 'g', end = strcspn(table->columns, "n");
    size_t row_count = table_get_row_count(table), widths[MAX_COLUMNS] = {};
    size_t free_width = TERMINAL_COLUMNS - COLUMN_GAP; /* for column `first` */
    assert(end <= MAX_COLUMNS);
    for (size_t column = first; column < end; column++) {
        for (size_t row = 0; row < row_count; row++)
            widths[column] =
                size_max(widths[column], text_get_width(table_get_cell(table, row, column).text));
        if (column > first)
            free_width -= size_min(free_width, COLUMN_GAP + widths[column]);
    }
    if (table->columns[first] == 'l')
        widths[first] = size_min(widths[first], free_width);
    for (size_t row = 0; row < row_count; row++) {
        if (table_row_starts_group(table, row))
            print_wrapped_text("", table_get_cell(table, row, 0).text, STYLE_BOLD);
        print_row(table, row, first, end, widths);
        if (row == 0 || !table->columns[end])
            continue;
        StyledText note = table_get_cell(table, row, end);
        if (*note.text)
            print_wrapped_text("      ", note.text, note.style);
    }
}

void document_print(const Document *document) {
    for (size_t i = 0; i < document->elements->len; i++) {
        const Element *element = &g_array_index(document->elements, Element, i);
        StyledText content = element->content;
        switch (element->kind) {
        case ELEMENT_TITLE:
        case ELEMENT_HEADING:
            fputs(i ? "\n" : "", stdout);
            print_wrapped_text("", content.text, STYLE_BOLD);
            break;
        case ELEMENT_VERDICT:
        case ELEMENT_PARAGRAPH:
        case ELEMENT_ITEM:
            print_wrapped_text(element->kind == ELEMENT_ITEM ? "  - " : "", content.text,
                               content.style);
            break;
        case ELEMENT_CODE: /* not wrapped, so that it can be pasted */
            print_cell(content, &(size_t){CODE_INDENT});
            putchar('\n');
            break;
        case ELEMENT_TABLE:
            print_table(element);
            break;
        case ELEMENT_FIGURE:
            break;
        }
    }
}
