/* Scans whitespace, comments, identifiers and punctuators. */
#include "vm/compiler/syntax/lexer.h"
#include "vm/runtime/charged_calls.h"

#include <stdarg.h>
#include <stdio.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

void lexer_fail(Lexer *lexer, uint32_t offset, const char *format, ...) {
    ParseError *error = &lexer->parse->error;
    error->offset = offset;
    va_list arguments;
    va_start(arguments, format);
    charge_message_format();
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    charge_longjmp();
    longjmp(*lexer->on_error, 1);
}

/* Returns the code point at `*offset` and advances past it, or returns LEXER_END. */
static int32_t read_code_point(StringView text, uint32_t *offset) {
    return *offset < text.length ? (int32_t)view_read_code_point(text, offset) : LEXER_END;
}

void lexer_fail_with_text(Lexer *lexer, uint32_t offset, const char *format, StringView text) {
    enum { MAX_QUOTED_BYTES = 80, MAX_CHARACTER_BYTES = 4 };
    uint8_t quoted[MAX_QUOTED_BYTES + MAX_CHARACTER_BYTES + 1] = {};
    size_t length = 0;
    for (uint32_t i = 0; i < text.length && length < MAX_QUOTED_BYTES;) {
        uint32_t character = (uint32_t)read_code_point(text, &i);
        length += (size_t)charged_u8_uctomb(
            quoted + length, charged_uc_is_print(character) ? character : '?', MAX_CHARACTER_BYTES);
    }
    lexer_fail(lexer, offset, format, quoted);
}

static const bool is_ascii_name_part[UINT8_MAX + 1] = {
    ['$'] = true, ['_'] = true, ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true,
};

static bool is_name_part(int32_t character) {
    if (character < 0x80)
        return character >= 0 && is_ascii_name_part[character];
    return code_point_is_name_part((uint32_t)character);
}

static bool is_name_start(int32_t character) {
    return character >= 0 && code_point_is_name_start((uint32_t)character);
}

bool lexer_is_name_part_at(const Lexer *lexer, uint32_t offset) {
    int32_t character = read_code_point(lexer->source, &offset);
    return character == '\\' || is_name_part(character);
}

static void set_name(Token *token, Name *name) {
    token->name = name;
    bool is_keyword = name->word > TOKEN_NAME && name->word <= TOKEN_WITH && !token->has_escape;
    token->kind = is_keyword ? name->word : TOKEN_NAME;
    if (token->kind == TOKEN_IN || token->kind == TOKEN_INSTANCEOF)
        token->op = token->kind == TOKEN_IN ? OPERATOR_IN : OPERATOR_INSTANCEOF;
}

/* Scans a name that may contain escapes or non-ASCII characters, starting at `first`, and appends
 * it to `lexer->buffer`. */
static NEVER_INLINE uint32_t scan_name_slow(Lexer *lexer, uint32_t first) {
    uint32_t offset = first;
    while (offset == first || lexer_is_name_part_at(lexer, offset)) {
        uint32_t start = offset;
        int32_t character = read_code_point(lexer->source, &offset);
        if (character == '\\') {
            lexer->token.has_escape = true;
            bool is_unicode = lexer_get_unit(lexer->source, offset++) == 'u';
            character = is_unicode ? lexer_scan_unicode_escape(lexer, &offset) : -1;
            if (!(start == first ? is_name_start(character) : is_name_part(character)))
                lexer_fail(lexer, start, "invalid escape in a name");
        } else if (start == first && !is_name_start(character)) {
            if (first != lexer->token.start)
                lexer_fail(lexer, lexer->token.start, "expected a name after '#'");
            if (character > ' ' && character <= '~')
                lexer_fail(lexer, start, "unexpected character '%c'", character);
            lexer_fail(lexer, start, "unexpected character U+%04X", (unsigned)character);
        }
        lexer_append_code_point(lexer, (uint32_t)character);
    }
    set_name(&lexer->token, lexer_intern_buffer(lexer));
    return offset;
}

ALWAYS_INLINE uint32_t scan_name(Lexer *lexer, StringView source, uint32_t start) {
    uint32_t end = start + 1;
    for (; end < source.length; end++) {
        uint16_t unit = view_get_unit(source, end);
        if (unit <= UINT8_MAX && is_ascii_name_part[unit])
            continue;
        if (UNLIKELY(unit >= 0x80 || unit == '\\'))
            return scan_name_slow(lexer, start);
        break;
    }
    set_name(&lexer->token, name_intern(&lexer->parse->names, view_get_range(source, start, end)));
    return end;
}

ALWAYS_INLINE bool has_text_at(StringView source, uint32_t offset, const char *text) {
    for (; *text; text++)
        if (lexer_get_unit(source, offset++) != *text)
            return false;
    return true;
}

ALWAYS_INLINE uint32_t skip_line(StringView source, uint32_t offset) {
    while (offset < source.length && !is_line_terminator(view_get_unit(source, offset)))
        offset++;
    return offset;
}

ALWAYS_INLINE uint32_t skip_block_comment(Lexer *lexer, StringView source, uint32_t start) {
    for (uint32_t offset = start + 2; offset + 1 < source.length; offset++) {
        uint16_t unit = view_get_unit(source, offset);
        if (unit == '*' && view_get_unit(source, offset + 1) == '/')
            return offset + 2;
        if (is_line_terminator(unit))
            lexer->token.follows_newline = true;
    }
    lexer_fail(lexer, start, "unterminated comment");
}

/* The next four functions set the fields of `token` and return its length. */
ALWAYS_INLINE uint32_t set_punctuator(Token *token, TokenKind kind, uint32_t length) {
    token->kind = kind;
    return length;
}

ALWAYS_INLINE uint32_t set_operator(Token *token, TokenKind kind, Operator op, uint32_t length) {
    token->op = op;
    return set_punctuator(token, kind, length);
}

ALWAYS_INLINE uint32_t set_binary_or_assign(Token *token, StringView source, Operator op,
                                            uint32_t length) {
    bool is_assignment = lexer_get_unit(source, token->start + length) == '=';
    return set_operator(token, is_assignment ? TOKEN_ASSIGN : TOKEN_BINARY, op,
                        length + is_assignment);
}

/* Returns 0 if no operator starts at `token->start`. */
ALWAYS_INLINE uint32_t scan_operator(Token *token, StringView source, int32_t first) {
    int32_t second = lexer_get_unit(source, token->start + 1),
            third = lexer_get_unit(source, token->start + 2);
    bool is_doubled = second == first;
    switch (first) {
    case '.':
        return is_doubled && third == '.' ? set_punctuator(token, TOKEN_ELLIPSIS, 3)
                                          : set_punctuator(token, TOKEN_DOT, 1);
    case '?':
        if (is_doubled)
            return set_binary_or_assign(token, source, OPERATOR_NULLISH, 2);
        if (second == '.' && !is_decimal_digit(third))
            return set_punctuator(token, TOKEN_QUESTION_DOT, 2);
        return set_punctuator(token, TOKEN_QUESTION, 1);
    case '=':
        if (is_doubled)
            return third == '=' ? set_operator(token, TOKEN_BINARY, OPERATOR_STRICT_EQUAL, 3)
                                : set_operator(token, TOKEN_BINARY, OPERATOR_EQUAL, 2);
        return second == '>' ? set_punctuator(token, TOKEN_ARROW, 2)
                             : set_punctuator(token, TOKEN_ASSIGN, 1);
    case '!':
        if (second != '=')
            return set_operator(token, TOKEN_UNARY, OPERATOR_NOT, 1);
        return third == '=' ? set_operator(token, TOKEN_BINARY, OPERATOR_STRICT_NOT_EQUAL, 3)
                            : set_operator(token, TOKEN_BINARY, OPERATOR_NOT_EQUAL, 2);
    case '<':
        if (is_doubled)
            return set_binary_or_assign(token, source, OPERATOR_SHIFT_LEFT, 2);
        return second == '=' ? set_operator(token, TOKEN_BINARY, OPERATOR_LESS_EQUAL, 2)
                             : set_operator(token, TOKEN_BINARY, OPERATOR_LESS, 1);
    case '>':
        if (is_doubled)
            return third == '>'
                       ? set_binary_or_assign(token, source, OPERATOR_SHIFT_RIGHT_UNSIGNED, 3)
                       : set_binary_or_assign(token, source, OPERATOR_SHIFT_RIGHT, 2);
        return second == '=' ? set_operator(token, TOKEN_BINARY, OPERATOR_GREATER_EQUAL, 2)
                             : set_operator(token, TOKEN_BINARY, OPERATOR_GREATER, 1);
    case '+':
    case '-': {
        Operator op = first == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT;
        return is_doubled ? set_operator(token, TOKEN_UPDATE, op, 2)
                          : set_binary_or_assign(token, source, op, 1);
    }
    case '*':
        return set_binary_or_assign(token, source, is_doubled ? OPERATOR_POWER : OPERATOR_MULTIPLY,
                                    1 + is_doubled);
    case '&':
        return set_binary_or_assign(token, source, is_doubled ? OPERATOR_AND : OPERATOR_BIT_AND,
                                    1 + is_doubled);
    case '|':
        return set_binary_or_assign(token, source, is_doubled ? OPERATOR_OR : OPERATOR_BIT_OR,
                                    1 + is_doubled);
    case '/':
        return set_binary_or_assign(token, source, OPERATOR_DIVIDE, 1);
    case '%':
        return set_binary_or_assign(token, source, OPERATOR_REMAINDER, 1);
    case '^':
        return set_binary_or_assign(token, source, OPERATOR_BIT_XOR, 1);
    case '~':
        return set_operator(token, TOKEN_UNARY, OPERATOR_BIT_NOT, 1);
    default:
        return 0;
    }
}

static const TokenKind single_character_tokens[0x80] = {
    ['('] = TOKEN_OPEN_PARENTHESIS,
    [')'] = TOKEN_CLOSE_PARENTHESIS,
    ['['] = TOKEN_OPEN_BRACKET,
    [']'] = TOKEN_CLOSE_BRACKET,
    ['{'] = TOKEN_OPEN_BRACE,
    ['}'] = TOKEN_CLOSE_BRACE,
    [','] = TOKEN_COMMA,
    [';'] = TOKEN_SEMICOLON,
    [':'] = TOKEN_COLON,
    ['`'] = TOKEN_BACKQUOTE,
};

/* Scans the first token at or after `offset` into `lexer->token`, and returns its end offset. */
ALWAYS_INLINE uint32_t scan_token(Lexer *lexer, StringView source, uint32_t offset) {
    Token *token = &lexer->token;
    for (;;) {
        int32_t unit;
        while ((unit = lexer_get_unit(source, offset)) == ' ')
            offset++;
        token->start = offset;
        switch (unit) {
        case LEXER_END:
            return offset;
        case '\n':
        case '\r':
            token->follows_newline = true;
            offset++;
            continue;
        case '\t':
        case '\v':
        case '\f':
            offset++;
            continue;
        case '(':
        case ')':
        case '[':
        case ']':
        case '{':
        case '}':
        case ',':
        case ';':
        case ':':
        case '`':
            return offset + set_punctuator(token, single_character_tokens[unit], 1);
        case 'a' ... 'z':
        case 'A' ... 'Z':
        case '$':
        case '_':
            return scan_name(lexer, source, offset);
        case '0' ... '9':
            return lexer_scan_number(lexer);
        case '"':
        case '\'':
            return lexer_scan_string(lexer);
        case '#':
            lexer_append_code_point(lexer, '#');
            offset = scan_name_slow(lexer, offset + 1);
            token->kind = TOKEN_PRIVATE_NAME;
            return offset;
        case '.':
            if (is_decimal_digit(lexer_get_unit(source, offset + 1)))
                return lexer_scan_number(lexer);
            break;
        case '/':
        case '<':
        case '-':
            if (has_text_at(source, offset, "/*")) {
                offset = skip_block_comment(lexer, source, offset);
                continue;
            }
            if (has_text_at(source, offset, "//") ||
                ((has_text_at(source, offset, "<!--") ||
                  (token->follows_newline && has_text_at(source, offset, "-->"))) &&
                 !lexer->is_module)) {
                offset = skip_line(source, offset);
                continue;
            }
            break;
        default:
            break;
        }
        uint32_t length = scan_operator(token, source, unit);
        if (LIKELY(length))
            return offset + length;
        if (is_line_terminator(unit))
            token->follows_newline = true;
        else if (!unit_is_space((uint32_t)unit))
            return scan_name_slow(lexer, offset);
        offset++;
    }
}

void lexer_scan_next_token(Lexer *lexer) {
    StringView source = lexer->source;
    uint32_t offset = lexer->previous_end = lexer->token.end;
    lexer->token = (Token){.follows_newline = offset == 0};
    /* The two calls specialize the inlined loops for each code unit width. */
    lexer->token.end =
        source.wide ? scan_token(lexer, (StringView){source.units, source.length, true}, offset)
                    : scan_token(lexer, (StringView){source.units, source.length, false}, offset);
}

Token lexer_peek_token(Lexer *lexer) {
    Token current = lexer->token;
    uint32_t previous_end = lexer->previous_end;
    lexer_scan_next_token(lexer);
    Token next = lexer->token;
    lexer->token = current;
    lexer->previous_end = previous_end;
    return next;
}

void lexer_init(Lexer *lexer) {
#define X(name, text) {text, sizeof text - 1, false},
    static const StringView words[] = {RESERVED_WORDS(X) CONTEXTUAL_WORDS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(words); i++)
        name_intern(&lexer->parse->names, words[i])->word = (uint8_t)(TOKEN_NAME + 1 + i);

    uint32_t start = lexer_get_unit(lexer->source, 0) == BYTE_ORDER_MARK;
    if (has_text_at(lexer->source, start, "#!"))
        lexer->token.end = skip_line(lexer->source, start);
    lexer_scan_next_token(lexer);
}
