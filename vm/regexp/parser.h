/* What parse.c and parse_class.c share.
 *
 * After an error the pattern reads as empty, so every loop ends and the parser returns normally,
 * with a tree that must not be used. */
#pragma once

#include "vm/regexp/tree.h"
#include "vm/runtime/number.h"

enum { END_OF_PATTERN = LAST_CODE_POINT + 1 };

/* A disjunction that is being parsed. Its finished alternatives hold the captures in
 * [first_capture, alternative_capture). */
typedef struct OpenDisjunction {
    const struct OpenDisjunction *outer;
    uint32_t first_capture, alternative_capture;
} OpenDisjunction;

typedef struct {
    Tree *tree;
    Scratch *scratch;
    StringView pattern;
    uint32_t index;
    RegExpFlags flags;
    bool is_unicode, is_backward;
    uint32_t next_capture, depth;
    const OpenDisjunction *disjunction;
    uint32_t *name_table; /* open addressing; holds the last capture with each name, or 0 */
    const char *error;
} Parser;

COLD void regexp_parser_fail(Parser *parser, const char *error);

/* Enters a group or a class. The caller decrements `parser->depth` on leaving it. */
void regexp_parser_nest(Parser *parser);

ALWAYS_INLINE uint32_t peek_unit(const Parser *parser, uint32_t lookahead) {
    uint32_t index = parser->index + lookahead;
    return index < parser->pattern.length ? view_get_unit(parser->pattern, index) : END_OF_PATTERN;
}

ALWAYS_INLINE bool accept_text(Parser *parser, const char *ascii) {
    uint32_t length = 0;
#pragma GCC unroll 4
    for (; ascii[length]; length++)
        if (peek_unit(parser, length) != (uint32_t)ascii[length])
            return false;
    parser->index += length;
    return true;
}

/* `ascii` is a constant, so that the loop folds into two masks. */
ALWAYS_INLINE bool is_one_of(uint32_t unit, const char *ascii) {
    uint64_t low_mask = 0, high_mask = 0;
#pragma GCC unroll 32
    for (size_t i = 0; ascii[i]; i++) {
        low_mask |= (uint64_t)(ascii[i] < 64) << ascii[i] % 64;
        high_mask |= (uint64_t)(ascii[i] >= 64) << ascii[i] % 64;
    }
    return unit <= LAST_ASCII && (unit < 64 ? low_mask : high_mask) >> unit % 64 & 1;
}

ALWAYS_INLINE uint32_t read_character(Parser *parser, bool join_pairs) {
    if (peek_unit(parser, 0) == END_OF_PATTERN)
        return END_OF_PATTERN;
    return join_pairs ? view_read_code_point(parser->pattern, &parser->index)
                      : view_get_unit(parser->pattern, parser->index++);
}

/* Reads an integer in `radix`. Returns NaN if there are no digits. */
double regexp_read_number(Parser *parser, uint32_t radix);

/* Reads what follows `\u`. Returns -1 and consumes nothing if the escape is malformed. */
int32_t regexp_read_unicode_escape(Parser *parser, bool is_unicode);

ClassItem *regexp_create_item(Parser *parser, ItemKind kind, bool is_negated);
ClassItem *regexp_create_character_item(Parser *parser, uint32_t character);

/* Parses the escape after a backslash, other than an assertion or a backreference. */
ClassItem *regexp_parse_escape(Parser *parser, bool in_class);

/* Parses a class after its opening bracket. */
ClassItem *regexp_parse_class(Parser *parser);
