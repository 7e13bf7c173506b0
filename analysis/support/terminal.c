/* Colour, and text laid out for a terminal. */
#include "analysis/support/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_INDENT = TERMINAL_COLUMNS - 20 };

bool terminal_supports_escapes(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

const char *terminal_get_escape(Style style) {
    static const char *const sequences[] = {
        [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m", [STYLE_DIM] = "\033[2m",
        [STYLE_GOOD] = "\033[32m", [STYLE_BAD] = "\033[31m", [STYLE_WARNING] = "\033[33m",
    };
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && terminal_supports_escapes(stdout) ? sequences[style] : "";
}

/* The number of bytes of `text` that go on a line of `width` characters. A long SPEC or path has no
 * space, so it breaks after a comma or a slash. */
static size_t find_line_break(const char *text, size_t width) {
    size_t length = 0;
    for (; text[length] && text[length] != '\n'; length++)
        if ((text[length] & 0xC0) != 0x80 && width-- == 0)
            break;
    if (!text[length] || text[length] == '\n')
        return length;
    const char *space = memrchr(text, ' ', length + 1);
    if (space)
        return (size_t)(space - text);
    for (size_t end = length; end > 0; end--)
        if (strchr(",/", text[end - 1]))
            return end;
    return length;
}

void terminal_print_wrapped(const char *text, size_t column) {
    for (;;) {
        size_t length = find_line_break(text, TERMINAL_COLUMNS - size_min(column, MAX_INDENT));
        printf("%.*s\n", (int)length, text);
        if (!text[length])
            return;
        text += length + (text[length] == ' ' || text[length] == '\n');
        printf("%*s", (int)column, "");
    }
}

void terminal_print_entry(const char *term, size_t column, const char *text) {
    if (strlen(term) + 4 > column)
        printf("  %s\n%*s", term, (int)column, "");
    else
        printf("  %-*s", (int)column - 2, term);
    terminal_print_wrapped(text, column);
}
