/* Writes a document as GitHub Flavored Markdown. */
#include "analysis/render/element.h"

#include "analysis/render/escape.h"
#include "analysis/support/files.h"

static void write_table(FILE *out, const Element *table) {
    for (size_t row = 0; row < table_get_row_count(table); row++) {
        for (size_t column = 0; table->columns[column]; column++) {
            fputs("| ", out);
            escape_markdown(out, table_get_visible_cell(table, row, column).text);
            fputc(' ', out);
        }
        fputs("|\n", out);
        for (const char *column = table->columns; row == 0 && *column; column++)
            fprintf(out, "|%s%s", *column == 'r' ? "--:" : "---", column[1] ? "" : "|\n");
    }
}

/* Indents a `line` that could otherwise close the code fence. */
static void write_code(FILE *out, const char *line) {
    fputs(*line == '`' || *line <= ' ' ? "```\n    " : "```\n", out);
    escape_plain(out, line);
    fputs("\n```\n", out);
}

void document_write_markdown(const Document *document, const char *directory, const char *name) {
    static const char *const prefixes[] = {
        [ELEMENT_TITLE] = "# ",   [ELEMENT_HEADING] = "## ", [ELEMENT_VERDICT] = "### ",
        [ELEMENT_PARAGRAPH] = "", [ELEMENT_ITEM] = "- ",
    };
    g_autofree char *path = g_build_filename(directory, name, NULL);
    FILE *out = file_create(path);
    for (size_t i = 0; i < document->elements->len; i++) {
        const Element *element = &g_array_index(document->elements, Element, i);
        if (i && !(element->kind == ELEMENT_ITEM && document_has_item_at(document, i - 1)))
            fputc('\n', out);
        if (element->kind == ELEMENT_TABLE) {
            write_table(out, element);
        } else if (element->kind == ELEMENT_CODE) {
            write_code(out, element->content.text);
        } else {
            if (element->kind == ELEMENT_FIGURE)
                fprintf(out, "![plot](%s)\n\n", element->image_path);
            else
                fputs(prefixes[element->kind], out);
            escape_markdown(out, element->content.text);
            fputc('\n', out);
        }
    }
    file_close(out, path);
}
