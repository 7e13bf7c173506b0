/* Checks and normalizes source text. */
#include "analysis/request/source_text.h"

#include "analysis/support/error.h"
#include <unistr.h>

void source_normalize_line_endings(ByteBuffer *source) {
    char *output = source->bytes, *end = output + source->length, previous = 0;
    for (const char *input = skip_byte_order_mark(output); input <= end; previous = *input++)
        if (*input != '\r' || input[1] != '\n' || previous == '\r')
            *output++ = *input;
    source->length = (size_t)(output - source->bytes) - 1;
}

bool source_check_encoding(const ByteBuffer *source, const char *name, char **error) {
    const uint8_t *bytes = (const uint8_t *)source->bytes;
    const uint8_t *invalid = u8_check(bytes, source->length);
    size_t line = 1;
    for (const uint8_t *cursor = bytes; invalid && cursor < invalid; cursor++)
        line += *cursor == '\n' || (*cursor == '\r' && cursor[1] != '\n');
    return !invalid || set_error(error, "%s:%zu: this is not UTF-8; save the file in that encoding",
                                 name, line);
}
