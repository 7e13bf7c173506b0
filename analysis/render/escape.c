/* An escape function for each language that users' text is written into. */
#include "analysis/render/escape.h"

#include <glib.h>
#include <string.h>

/* The character at `text`, or a value above the Unicode range if it is not valid UTF-8. */
static gunichar decode_character(const char *text) {
    return (unsigned char)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, -1);
}

/* The C0 and C1 controls, line separators, bidirectional controls, and the two noncharacters that
 * XML forbids. */
static bool is_control_character(gunichar code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/* Consumes and returns one byte of `*text`, or consumes a control character and returns a space. */
static char read_byte(const char **text) {
    if (!is_control_character(decode_character(*text)))
        return *(*text)++;
    *text = g_utf8_next_char(*text);
    return ' ';
}

void escape_plain(FILE *out, const char *text) {
    while (*text)
        putc_unlocked(read_byte(&text), out);
}

void escape_html(FILE *out, const char *text) {
    while (*text) {
        char byte = read_byte(&text);
        if (strchr("<>&\"'", byte))
            fprintf(out, "&#%d;", byte);
        else
            putc_unlocked(byte, out);
    }
}

/* Whether `*cursor` could be markup. Escaping nothing else keeps the Markdown source readable. */
static bool is_markup(const char *start, const char *cursor) {
    char next = cursor[1];
    bool ends_list_marker = !next || strchr(" \t\n\v\f\r", next) || next == *cursor;
    switch (*cursor) {
    case '_':
        return cursor == start || !g_ascii_isalnum(cursor[-1]) || !g_ascii_isalnum(next);
    case ']':
        return next && strchr("([:", next);
    case '-':
    case '+':
        return cursor == start && ends_list_marker;
    case '.':
    case ')':
        return cursor > start && cursor == start + strspn(start, "0123456789") && ends_list_marker;
    default:
        return strchr("\\`*<>|&#~$", *cursor);
    }
}

void escape_markdown(FILE *out, const char *text) {
    text += strspn(text, " \t\n\v\f\r");
    for (const char *cursor = text; *cursor;) {
        if (is_markup(text, cursor))
            putc_unlocked('\\', out);
        putc_unlocked(read_byte(&cursor), out);
    }
}

void escape_csv(FILE *out, const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    bool is_formula = first && strchr("=+-@", first);
    if (!is_formula && !strpbrk(text, ",;\"\t\r\n")) {
        fputs_unlocked(text, out);
        return;
    }
    fputs_unlocked(is_formula ? "\"'" : "\"", out);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', out);
        putc_unlocked(*text, out);
    }
    putc_unlocked('"', out);
}

void escape_gnuplot(FILE *out, const char *text) {
    /* gnuplot reads two quotes at the start of a string as an empty string. */
    fputs_unlocked(*text == '\'' ? "' " : "'", out);
    while (*text) {
        char byte = read_byte(&text);
        if (byte == '\'')
            putc_unlocked(byte, out);
        putc_unlocked(byte, out);
        /* gnuplot copies "&#" and "]]>" into SVG unescaped, so a word joiner splits them. */
        if ((byte == '&' && *text == '#') || (byte == ']' && strncmp(text, "]>", 2) == 0))
            fputs_unlocked("\u2060", out);
    }
    putc_unlocked('\'', out);
}

char *escape_to_string(EscapeFunction *escape, const char *text) {
    char *escaped;
    size_t size;
    FILE *out = open_memstream(&escaped, &size);
    escape(out, text);
    fclose(out);
    return escaped;
}

size_t text_get_width(const char *text) {
    size_t width = 0;
    while (*text) {
        gunichar code = decode_character(text);
        bool is_valid = g_unichar_validate(code);
        if (!is_valid || code < 0x80 || is_control_character(code))
            width++;
        else if (!g_unichar_iszerowidth(code))
            width += g_unichar_iswide(code) ? 2 : 1;
        text = is_valid ? g_utf8_next_char(text) : text + 1;
    }
    return width;
}
