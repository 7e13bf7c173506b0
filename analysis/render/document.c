/* Builds a document, and gives its writers access to the elements. */
#include "analysis/render/element.h"

#include "analysis/support/memory.h"

#include <string.h>

static void clear_cell(void *cell) {
    g_free(((StyledText *)cell)->text);
}

static void clear_element(void *pointer) {
    Element *element = pointer;
    g_free(element->content.text);
    g_free(element->columns);
    g_free(element->image_path);
    g_clear_pointer(&element->cells, g_array_unref);
}

Document *document_create(void) {
    Document *document = g_new(Document, 1);
    document->elements = g_array_new(false, false, sizeof(Element));
    g_array_set_clear_func(document->elements, clear_element);
    return document;
}

void document_free(Document *document) {
    g_array_unref(document->elements);
    g_free(document);
}

void document_add_text(Document *document, ElementKind kind, Style style, const char *format, ...) {
    Element element = {kind, .content = {FORMAT_VARIADIC(format), style}};
    g_array_append_val(document->elements, element);
}

void document_add_table(Document *document, const char *columns) {
    Element table = {ELEMENT_TABLE, .columns = g_strdup(columns),
                     .cells = g_array_new(false, false, sizeof(StyledText))};
    g_array_set_clear_func(table.cells, clear_cell);
    g_array_append_val(document->elements, table);
}

void document_add_cell(Document *document, Style style, const char *format, ...) {
    Element *table = &g_array_index(document->elements, Element, document->elements->len - 1);
    assert(table->kind == ELEMENT_TABLE);
    StyledText cell = {FORMAT_VARIADIC(format), style};
    g_array_append_val(table->cells, cell);
}

void document_add_cell_array(Document *document, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (texts[i])
            document_add_cell(document, STYLE_PLAIN, "%s", texts[i]);
}

void document_add_figure(Document *document, const char *caption, const char *path_format, ...) {
    Element figure = {ELEMENT_FIGURE, .content.text = g_strdup(caption),
                      .image_path = FORMAT_VARIADIC(path_format)};
    g_array_append_val(document->elements, figure);
}

bool document_has_item_at(const Document *document, size_t index) {
    return index < document->elements->len &&
           g_array_index(document->elements, Element, index).kind == ELEMENT_ITEM;
}

size_t table_get_row_count(const Element *table) {
    size_t row_count = table->cells->len / strlen(table->columns);
    assert(row_count * strlen(table->columns) == table->cells->len);
    return row_count > 1 ? row_count : 0;
}

StyledText table_get_cell(const Element *table, size_t row, size_t column) {
    return g_array_index(table->cells, StyledText, row * strlen(table->columns) + column);
}

bool table_row_starts_group(const Element *table, size_t row) {
    return table->columns[0] == 'g' && row > 0 &&
           (row == 1 || !g_str_equal(table_get_cell(table, row, 0).text,
                                     table_get_cell(table, row - 1, 0).text));
}

StyledText table_get_visible_cell(const Element *table, size_t row, size_t column) {
    if (table->columns[column] == 'g' && row > 0 && !table_row_starts_group(table, row))
        return (StyledText){.text = ""};
    return table_get_cell(table, row, column);
}
