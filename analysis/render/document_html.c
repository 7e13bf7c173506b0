/* Writes a document as one HTML file without scripts. Figures are embedded as images and not as
 * markup, so that their content cannot affect the page. */
#include "analysis/render/element.h"

#include "analysis/render/escape.h"
#include "analysis/support/error.h"
#include "analysis/support/files.h"

#include <string.h>

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff;\n"
    "  max-width: 72em; margin: 2em auto; padding: 0 1.5em; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.6em; margin-bottom: .4em }\n"
    "h2 { font-size: 1.2em; margin-top: 2em; border-bottom: 1px solid #d0d7de }\n"
    "h3 { font-size: 1.15em; margin: 1em 0 .3em; padding: .4em .7em; background: #f3f5f7;\n"
    "  border-left: 5px solid }\n"
    "ul { margin: .3em 0 } p { margin: .5em 0 }\n"
    "pre { background: #f3f5f7; padding: .5em .8em; white-space: pre-wrap }\n"
    ".table { overflow-x: auto; margin: .8em 0 }\n"
    "table { border-collapse: collapse; font-size: .92em; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .15em .6em; text-align: left; vertical-align: top }\n"
    "th { border-bottom: 2px solid #1b1f24; vertical-align: bottom }\n"
    "tr.group { border-top: 1px solid #d0d7de } .g, .bold { font-weight: 600 }\n"
    ".r { text-align: right } td.r { white-space: nowrap } .n { font-size: .9em }\n"
    "figure { margin: 1.5em 0 } img { max-width: 100% } figcaption, .dim { color: #57606a }\n"
    ".good { color: #116329 } .bad { color: #b3261e } .warning { color: #7d4e00 }\n"
    "</style>\n";

/* `column` is a letter of document_add_table(), and becomes a CSS class. */
static void write_text(FILE *out, const char *tag, char column, StyledText content) {
    static const char *const classes[] = {
        [STYLE_PLAIN] = "",     [STYLE_BOLD] = " bold", [STYLE_DIM] = " dim",
        [STYLE_GOOD] = " good", [STYLE_BAD] = " bad",   [STYLE_WARNING] = " warning",
    };
    if (column == 'l' && content.style == STYLE_PLAIN)
        fprintf(out, "<%s>", tag);
    else
        fprintf(out, "<%s class=\"%c%s\">", tag, column, classes[content.style]);
    escape_html(out, content.text);
    fprintf(out, "</%s>", tag);
}

static void write_table(FILE *out, const Element *table) {
    fputs("<div class=\"table\"><table>\n", out);
    for (size_t row = 0; row < table_get_row_count(table); row++) {
        fputs(table_row_starts_group(table, row) ? "<tr class=\"group\">" : "<tr>", out);
        for (size_t column = 0; table->columns[column]; column++)
            write_text(out, row ? "td" : "th", table->columns[column],
                       table_get_visible_cell(table, row, column));
        fputs("</tr>\n", out);
    }
    fputs("</table></div>", out);
}

static void write_figure(FILE *out, const Element *figure, const char *directory) {
    g_autofree char *path = g_build_filename(directory, figure->image_path, NULL);
    char *error;
    ByteBuffer image;
    if (!file_read(path, GIB, &image, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    fputs("<figure><img alt=\"", out);
    escape_html(out, figure->content.text);
    fputs("\" src=\"data:image/svg+xml,", out);
    for (const char *cursor = g_strdelimit(image.bytes, "\t\n", ' '); *cursor; cursor++) {
        if (strchr("\"#%&<>", *cursor))
            fprintf(out, "%%%02X", *cursor);
        else
            putc_unlocked(*cursor, out);
    }
    fputs("\">", out);
    write_text(out, "figcaption", 'l', figure->content);
    fputs("</figure>", out);
    g_free(image.bytes);
}

void document_write_html(const Document *document, const char *directory, const char *name) {
    static const char *const tags[] = {
        [ELEMENT_TITLE] = "h1",    [ELEMENT_HEADING] = "h2", [ELEMENT_VERDICT] = "h3",
        [ELEMENT_PARAGRAPH] = "p", [ELEMENT_ITEM] = "li",    [ELEMENT_CODE] = "pre",
    };
    g_autofree char *path = g_build_filename(directory, name, NULL);
    FILE *out = file_create(path);
    fputs(page_head, out);
    for (size_t i = 0; i < document->elements->len; i++) {
        const Element *element = &g_array_index(document->elements, Element, i);
        if (element->kind == ELEMENT_TITLE)
            write_text(out, "title", 'l', (StyledText){.text = element->content.text});
        if (element->kind == ELEMENT_ITEM && !document_has_item_at(document, i - 1))
            fputs("<ul>", out);
        if (element->kind == ELEMENT_TABLE)
            write_table(out, element);
        else if (element->kind == ELEMENT_FIGURE)
            write_figure(out, element, directory);
        else
            write_text(out, tags[element->kind], 'l', element->content);
        if (element->kind == ELEMENT_ITEM && !document_has_item_at(document, i + 1))
            fputs("</ul>", out);
        fputc('\n', out);
    }
    fputs("</html>\n", out);
    file_close(out, path);
}
