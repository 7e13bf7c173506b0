/* The lexer. It holds one token and never scans past it: the tokenization after a slash or a
 * backquote depends on the grammar, so the parser explicitly requests regular expressions and
 * template text. */
#pragma once

#include <setjmp.h>

#include "vm/compiler/parser.h"

// clang-format off
#define RESERVED_WORDS(X)                                                                          \
    X(BREAK, "break") X(CASE, "case") X(CATCH, "catch") X(CLASS, "class") X(CONST, "const")        \
    X(CONTINUE, "continue") X(DEBUGGER, "debugger") X(DEFAULT, "default") X(DELETE, "delete")      \
    X(DO, "do") X(ELSE, "else") X(ENUM, "enum") X(EXPORT, "export") X(EXTENDS, "extends")          \
    X(FALSE, "false") X(FINALLY, "finally") X(FOR, "for") X(FUNCTION, "function") X(IF, "if")      \
    X(IMPORT, "import") X(IN, "in") X(INSTANCEOF, "instanceof") X(NEW, "new") X(NULL, "null")      \
    X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch") X(THIS, "this") X(THROW, "throw")    \
    X(TRUE, "true") X(TRY, "try") X(TYPEOF, "typeof") X(VAR, "var") X(VOID, "void")                \
    X(WHILE, "while") X(WITH, "with")

/* Contextual keywords and other names that the parser checks for. IMPLEMENTS through YIELD are
 * reserved in strict mode. */
#define CONTEXTUAL_WORDS(X)                                                                        \
    X(IMPLEMENTS, "implements") X(INTERFACE, "interface") X(LET, "let") X(PACKAGE, "package")      \
    X(PRIVATE, "private") X(PROTECTED, "protected") X(PUBLIC, "public") X(STATIC, "static")        \
    X(YIELD, "yield") X(ARGUMENTS, "arguments") X(ASYNC, "async") X(AWAIT, "await")                \
    X(CONSTRUCTOR, "constructor") X(EVAL, "eval") X(GET, "get") X(OF, "of")                        \
    X(PRIVATE_CONSTRUCTOR, "#constructor") X(PROTO, "__proto__") X(PROTOTYPE, "prototype")         \
    X(SET, "set") X(TARGET, "target") X(USE_STRICT, "use strict")
// clang-format on

/* Name.word is 0, the token kind of a reserved word, or a WORD_ value, which is never a
 * Token.kind. */
typedef enum : uint8_t {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_BIGINT,
    TOKEN_STRING,
    TOKEN_PRIVATE_NAME,
    TOKEN_BACKQUOTE,
    TOKEN_OPEN_PARENTHESIS,
    TOKEN_CLOSE_PARENTHESIS,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_COLON,
    TOKEN_QUESTION,
    TOKEN_QUESTION_DOT,
    TOKEN_DOT,
    TOKEN_ELLIPSIS,
    TOKEN_ARROW,
    TOKEN_UNARY, /* UNARY, UPDATE, BINARY and ASSIGN set Token.op, as do IN and INSTANCEOF */
    TOKEN_UPDATE,
    TOKEN_BINARY,
    TOKEN_ASSIGN,
    TOKEN_NAME, /* an identifier, or a reserved word that contains an escape */
#define X(name, text) TOKEN_##name,
    RESERVED_WORDS(X)
#undef X
#define X(name, text) WORD_##name,
        CONTEXTUAL_WORDS(X)
#undef X
} TokenKind;

typedef struct {
    TokenKind kind;
    Operator op;
    bool follows_newline;
    bool has_escape;
    bool is_sloppy_only; /* a number or string with legacy octal syntax */
    uint32_t start, end;
    union {
        Name *name; /* the text of a name, keyword or string */
        double number;
    };
} Token;

typedef struct {
    ParseState *parse;
    StringView source;
    Token token;
    uint32_t previous_end;
    Block buffer; /* the UTF-16 code units of a token whose value differs from its source text */
    uint32_t buffer_length;
    bool is_module;
    jmp_buf *on_error;
} Lexer;

/* Interns the keywords and scans the first token. */
void lexer_init(Lexer *lexer);
void lexer_scan_next_token(Lexer *lexer);

/* Returns the token after the current one, without advancing. */
Token lexer_peek_token(Lexer *lexer);

/* Rescans the current token, which starts with a slash, as a regular expression literal into
 * `regexp`. */
void lexer_scan_regexp(Lexer *lexer, Node *regexp);

/* Extends the current token, a backquote or closing brace, over the following template text, and
 * stores that in `text`. Returns whether the text ends with "${". */
bool lexer_scan_template_text(Lexer *lexer, Node *text, bool is_tagged);

/* Sets `lexer->parse->error` and jumps to `lexer->on_error`. */
[[noreturn]] COLD void lexer_fail(Lexer *lexer, uint32_t offset, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Calls lexer_fail() with a `format` whose only conversion is one %s, which is replaced by
 * `text`. */
[[noreturn]] COLD void lexer_fail_with_text(Lexer *lexer, uint32_t offset, const char *format,
                                            StringView text);

/* The declarations below are internal to the lexer. */

enum { LEXER_END = -1 };

ALWAYS_INLINE int32_t lexer_get_unit(StringView source, uint32_t offset) {
    return offset < source.length ? view_get_unit(source, offset) : LEXER_END;
}

ALWAYS_INLINE bool is_decimal_digit(int32_t unit) {
    return unit >= '0' && unit <= '9';
}

/* Returns whether the character at `offset` is an identifier part or starts an escape. */
bool lexer_is_name_part_at(const Lexer *lexer, uint32_t offset);

/* These scan the token that starts at `lexer->token.start`, and return its end offset. */
uint32_t lexer_scan_number(Lexer *lexer);
uint32_t lexer_scan_string(Lexer *lexer);

/* Scans the digits of a \u escape at `*offset`. Returns the code point, or -1 if they are
 * malformed. */
int32_t lexer_scan_unicode_escape(const Lexer *lexer, uint32_t *offset);

void lexer_append_code_point(Lexer *lexer, uint32_t code_point);

/* Interns the contents of `lexer->buffer` and clears it. */
Name *lexer_intern_buffer(Lexer *lexer);
