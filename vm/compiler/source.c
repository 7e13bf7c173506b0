/* Line and column computation. CRLF counts as one line terminator. */
#include "vm/compiler/source.h"

#include "gc/bytes.h"

/* Returns the first index at or after `index` whose code unit may be a line terminator, or
 * `source.length`. */
ALWAYS_INLINE size_t skip_non_terminators(StringView source, size_t index) {
    for (; !source.wide && index + sizeof(Lanes) <= source.length; index += sizeof(Lanes)) {
        LaneMask control_mask = *(const Lanes *)((const uint8_t *)source.units + index) <= '\r';
        if (lanes_test_any(control_mask))
            return index + lanes_find_first(control_mask);
    }
    while (index < source.length && view_get_unit(source, index) > '\r' &&
           view_get_unit(source, index) < 0x2028)
        index++;
    return index;
}

/* Returns the start of the line after `index`, or a value above `source.length` on the last
 * line. */
static uint32_t find_next_line(StringView source, size_t index) {
    while ((index = skip_non_terminators(source, index)) < source.length &&
           !is_line_terminator(view_get_unit(source, index)))
        index++;
    bool is_crlf = index + 1 < source.length && view_get_unit(source, index) == '\r' &&
                   view_get_unit(source, index + 1) == '\n';
    return (uint32_t)index + 1 + is_crlf;
}

SourcePosition source_find_position(StringView source, uint32_t offset) {
    uint32_t line = 1, start = 0;
    for (uint32_t next; (next = find_next_line(source, start)) <= size_min(offset, source.length);
         start = next)
        line++;
    return (SourcePosition){line, offset - start + 1};
}

LineTable line_table_create(Scratch *scratch, StringView source) {
    Block block = {};
    uint32_t *buffer = NULL, count = 0, capacity = 0;
    for (uint32_t start = 0; start <= source.length; start = find_next_line(source, start)) {
        if (count == capacity) {
            buffer = scratch_reserve(&block, (count + 1) * sizeof *buffer);
            capacity = (uint32_t)(block_get_size(block) / sizeof *buffer);
        }
        buffer[count++] = start;
    }
    uint32_t *starts = scratch_alloc(scratch, count * sizeof *starts);
    bytes_copy(starts, buffer, count * sizeof *starts);
    block_free(&block);
    return (LineTable){starts, count};
}

SourcePosition line_table_find_position(LineTable lines, uint32_t offset) {
    uint32_t low = 0, high = lines.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (lines.starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (SourcePosition){low + 1, offset - lines.starts[low] + 1};
}
