/* Scans numeric, string, template and regular expression literals. */
#include "vm/compiler/syntax/lexer.h"
#include "vm/regexp/regexp.h"
#include "vm/runtime/number.h"

static int32_t get_unit(const Lexer *lexer, uint32_t offset) {
    return lexer_get_unit(lexer->source, offset);
}

static int get_digit(const Lexer *lexer, uint32_t offset) {
    return (int)unit_to_digit((uint32_t)get_unit(lexer, offset));
}

void lexer_append_code_point(Lexer *lexer, uint32_t code_point) {
    uint16_t *units = scratch_reserve(&lexer->buffer, (lexer->buffer_length + 2) * sizeof *units);
    if (code_point > UINT16_MAX) {
        units[lexer->buffer_length++] = code_point_to_lead(code_point);
        code_point = code_point_to_trail(code_point);
    }
    units[lexer->buffer_length++] = (uint16_t)code_point;
}

/* Returns the contents of `lexer->buffer` and clears it. The text is valid until the next
 * append. */
static StringView flush_buffer(Lexer *lexer) {
    StringView text = {block_data(lexer->buffer), lexer->buffer_length, true};
    lexer->buffer_length = 0;
    return text;
}

Name *lexer_intern_buffer(Lexer *lexer) {
    return name_intern_copy(&lexer->parse->names, flush_buffer(lexer));
}

static Name *intern_source(Lexer *lexer, uint32_t start, uint32_t end) {
    return name_intern(&lexer->parse->names, view_get_range(lexer->source, start, end));
}

/* Skips one or more digits of `radix`, with single numeric separators between them. */
static uint32_t skip_digits(Lexer *lexer, uint32_t offset, int radix) {
    for (;; offset++) {
        if (get_digit(lexer, offset) >= radix)
            lexer_fail(lexer, offset, "expected a digit");
        while (get_digit(lexer, offset) < radix)
            offset++;
        if (get_unit(lexer, offset) != '_')
            return offset;
    }
}

static void append_without_separators(Lexer *lexer, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++)
        if (get_unit(lexer, i) != '_')
            lexer_append_code_point(lexer, (uint32_t)get_unit(lexer, i));
}

/* Returns the value of the well-formed numeric literal in [start, end), which excludes the radix
 * prefix. */
static double convert_number(Lexer *lexer, uint32_t start, uint32_t end, int radix) {
    StringView text = view_get_range(lexer->source, start, end);
    uint32_t length;
    for (;;) {
        double number = radix == 10 ? number_scan_decimal(text, &length)
                                    : number_scan_integer(text, (uint32_t)radix, &length);
        if (length == text.length)
            return number;
        /* The scan stopped at a numeric separator: remove the separators and retry. */
        append_without_separators(lexer, start, end);
        text = flush_buffer(lexer);
    }
}

/* Scans the optional fraction and exponent after an integer part that ends at `offset`. */
static uint32_t scan_decimal(Lexer *lexer, uint32_t offset) {
    if (get_unit(lexer, offset) == '.' && is_decimal_digit(get_unit(lexer, ++offset)))
        offset = skip_digits(lexer, offset, 10);
    if ((get_unit(lexer, offset) | 0x20) == 'e') {
        int32_t sign = get_unit(lexer, ++offset);
        offset = skip_digits(lexer, offset + (sign == '+' || sign == '-'), 10);
    }
    lexer->token.number = convert_number(lexer, lexer->token.start, offset, 10);
    return offset;
}

/* Scans a literal with a leading zero: octal, unless it contains the digit 8 or 9. */
static uint32_t scan_legacy_number(Lexer *lexer, uint32_t start) {
    lexer->token.is_sloppy_only = true;
    uint32_t end = start;
    bool is_octal = true;
    for (; is_decimal_digit(get_unit(lexer, end)); end++)
        is_octal &= get_digit(lexer, end) < 8;
    if (!is_octal)
        return scan_decimal(lexer, end);
    lexer->token.number = convert_number(lexer, start, end, 8);
    return end;
}

uint32_t lexer_scan_number(Lexer *lexer) {
    Token *token = &lexer->token;
    token->kind = TOKEN_NUMBER;
    uint32_t start = token->start, end;
    int32_t first = get_unit(lexer, start), second = get_unit(lexer, start + 1),
            letter = second | 0x20;
    if (first == '0' && is_decimal_digit(second)) {
        end = scan_legacy_number(lexer, start);
    } else if (first == '.') {
        end = scan_decimal(lexer, start);
    } else {
        int radix = first != '0'    ? 10
                    : letter == 'x' ? 16
                    : letter == 'o' ? 8
                    : letter == 'b' ? 2
                                    : 10;
        if (radix != 10)
            end = skip_digits(lexer, start + 2, radix);
        else
            end = first == '0' ? start + 1 : skip_digits(lexer, start, 10);
        if (get_unit(lexer, end) == 'n') {
            token->kind = TOKEN_BIGINT;
            append_without_separators(lexer, start, end++);
            token->name = lexer_intern_buffer(lexer);
        } else if (radix != 10) {
            token->number = convert_number(lexer, start + 2, end, radix);
        } else {
            end = scan_decimal(lexer, end);
        }
    }
    if (lexer_is_name_part_at(lexer, end))
        lexer_fail(lexer, end, "unexpected character right after a number");
    return end;
}

/* Returns -1 unless there are `count` hexadecimal digits at `*offset`. */
static int32_t scan_hexadecimal(const Lexer *lexer, uint32_t *offset, uint32_t count) {
    int32_t value = view_parse_hex(lexer->source, *offset, count);
    if (value >= 0)
        *offset += count;
    return value;
}

int32_t lexer_scan_unicode_escape(const Lexer *lexer, uint32_t *offset) {
    if (get_unit(lexer, *offset) != '{')
        return scan_hexadecimal(lexer, offset, 4);
    ++*offset;
    int32_t value = 0;
    do {
        int32_t digit = scan_hexadecimal(lexer, offset, 1);
        value = value * 16 + digit;
        if (digit < 0 || value > LAST_CODE_POINT)
            return -1;
    } while (get_unit(lexer, *offset) != '}');
    ++*offset;
    return value;
}

/* Returns the code unit at `*offset` and advances past it. CR and CRLF are normalized to LF. */
static int32_t read_normalized_unit(const Lexer *lexer, uint32_t *offset) {
    int32_t unit = get_unit(lexer, (*offset)++);
    if (unit != '\r')
        return unit;
    *offset += get_unit(lexer, *offset) == '\n';
    return '\n';
}

/* Appends the value of the escape sequence whose backslash precedes `*offset` to `lexer->buffer`.
 * Returns false if the sequence is malformed. */
static bool scan_escape(Lexer *lexer, uint32_t *offset) {
    static const char control_escapes[0x80] = {['b'] = '\b', ['f'] = '\f', ['n'] = '\n',
                                               ['r'] = '\r', ['t'] = '\t', ['v'] = '\v'};
    int32_t value = read_normalized_unit(lexer, offset);
    if (value == LEXER_END || is_line_terminator(value))
        return true;
    if (value == 'x') {
        value = scan_hexadecimal(lexer, offset, 2);
    } else if (value == 'u') {
        value = lexer_scan_unicode_escape(lexer, offset);
    } else if (is_decimal_digit(value)) {
        if (value != '0' || is_decimal_digit(get_unit(lexer, *offset)))
            lexer->token.is_sloppy_only = true;
        if (value < '8') {
            value -= '0';
            for (int remaining_digits = value < 4 ? 2 : 1;
                 remaining_digits > 0 && get_digit(lexer, *offset) < 8; remaining_digits--)
                value = value * 8 + get_digit(lexer, (*offset)++);
        }
    } else if (value < 0x80 && control_escapes[value]) {
        value = (uint8_t)control_escapes[value];
    }
    if (value >= 0)
        lexer_append_code_point(lexer, (uint32_t)value);
    return value >= 0;
}

uint32_t lexer_scan_string(Lexer *lexer) {
    Token *token = &lexer->token;
    token->kind = TOKEN_STRING;
    StringView source = lexer->source;
    int32_t quote = lexer_get_unit(source, token->start), unit;
    uint32_t first = token->start + 1, offset = first;
    while ((unit = lexer_get_unit(source, offset)) != quote && unit != '\\' && unit > '\r')
        offset++;
    if (unit == quote) {
        token->name = intern_source(lexer, first, offset);
        return offset + 1;
    }
    for (offset = first; (unit = read_normalized_unit(lexer, &offset)) != quote;) {
        if (unit == LEXER_END || unit == '\n')
            lexer_fail(lexer, token->start, "unterminated string");
        uint32_t start = offset - 1;
        token->has_escape |= unit == '\\';
        if (unit != '\\')
            lexer_append_code_point(lexer, (uint32_t)unit);
        else if (!scan_escape(lexer, &offset))
            lexer_fail(lexer, start, "invalid escape in a string");
    }
    token->name = lexer_intern_buffer(lexer);
    return offset;
}

bool lexer_scan_template_text(Lexer *lexer, Node *text, bool is_tagged) {
    Token *token = &lexer->token;
    uint32_t first = token->end, offset = first;
    bool is_valid = true;
    int32_t unit;
    while ((unit = read_normalized_unit(lexer, &offset)) != '`' &&
           (unit != '$' || get_unit(lexer, offset) != '{')) {
        if (unit == LEXER_END)
            lexer_fail(lexer, token->start, "unterminated template");
        uint32_t start = offset - 1;
        if (unit != '\\')
            lexer_append_code_point(lexer, (uint32_t)unit);
        else if (!scan_escape(lexer, &offset) || token->is_sloppy_only)
            is_valid = false;
        if (!is_valid && !is_tagged)
            lexer_fail(lexer, start, "invalid escape in a template");
    }
    Name *cooked = lexer_intern_buffer(lexer);
    text->text.cooked = is_valid ? cooked : NULL;
    if (is_tagged) {
        for (uint32_t i = first; i < offset - 1;)
            lexer_append_code_point(lexer, (uint32_t)read_normalized_unit(lexer, &i));
        text->text.raw = lexer_intern_buffer(lexer);
    }
    token->end = offset + (unit == '$');
    return unit == '$';
}

void lexer_scan_regexp(Lexer *lexer, Node *regexp) {
    Token *token = &lexer->token;
    uint32_t end = token->start + 1;
    for (bool in_class = false; in_class || get_unit(lexer, end) != '/'; end++) {
        int32_t unit = get_unit(lexer, end);
        if (unit == '[' || unit == ']')
            in_class = unit == '[';
        if (unit == '\\')
            unit = get_unit(lexer, ++end);
        if (unit == LEXER_END || is_line_terminator(unit))
            lexer_fail(lexer, token->start, "unterminated regular expression");
    }
    token->end = end + 1;
    while (lexer_is_name_part_at(lexer, token->end))
        token->end++;
    regexp->regexp.pattern = intern_source(lexer, token->start + 1, end);
    regexp->regexp.flags = intern_source(lexer, end + 1, token->end);

    const char *error_message =
        regexp_check_syntax(regexp->regexp.pattern->text, regexp->regexp.flags->text);
    if (error_message)
        lexer_fail(lexer, token->start, "invalid regular expression: %s", error_message);
}
