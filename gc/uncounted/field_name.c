/* Names for messages about a cell's fields. */
#include "gc/fields.h"

#include <stdio.h>

void format_field_name(CellKind kind, uint32_t offset, char name[FIELD_NAME_SIZE]) {
    static const char *const entry_parts[] = {"key", "key", "value", "value", "hash", "next"};
    const CellLayout *layout = cell_get_layout(kind);
    const Field *field = layout->fields;
    while (field->name && offset - field->offset >= field->size)
        field++;
    size_t in_tail = offset - layout->tail_offset;
    if (field->name || offset < sizeof(Cell))
        (void)snprintf(name, FIELD_NAME_SIZE, "%s", field->name ? field->name : "header");
    else if (offset < layout->tail_offset || layout->tail == TAIL_NONE)
        (void)snprintf(name, FIELD_NAME_SIZE, "byte %u", offset);
    else if (layout->tail == TAIL_ENTRIES)
        (void)snprintf(name, FIELD_NAME_SIZE, "%s[%zu].%s", layout->tail_name,
                       in_tail / sizeof(TableEntry),
                       entry_parts[in_tail % sizeof(TableEntry) / sizeof(uint32_t)]);
    else
        (void)snprintf(name, FIELD_NAME_SIZE, "%s[%zu]", layout->tail_name,
                       layout->tail == TAIL_VALUES ? in_tail / sizeof(ValueSlot) : in_tail);
}
