/* Regular expressions: a compiler to bytecode, and a backtracking matcher.
 *
 * A program is an immutable Bytes cell that depends only on the pattern and the flags, and runs on
 * subjects of either width. The syntax tree and the backtracking stack are scratch blocks, so
 * compiling and matching can be aborted at any allocation. */
#pragma once

#include "vm/runtime/string.h"

/* The letter at index i corresponds to bit i of RegExpFlags. */
#define REGEXP_FLAG_LETTERS "dgimsuvy"

typedef enum {
    REGEXP_INDICES = 1 << 0,
    REGEXP_GLOBAL = 1 << 1,
    REGEXP_IGNORE_CASE = 1 << 2,
    REGEXP_MULTILINE = 1 << 3,
    REGEXP_DOT_ALL = 1 << 4,
    REGEXP_UNICODE = 1 << 5,
    REGEXP_UNICODE_SETS = 1 << 6,
    REGEXP_STICKY = 1 << 7,
    REGEXP_EITHER_UNICODE = REGEXP_UNICODE | REGEXP_UNICODE_SETS,
} RegExpFlags;

/* A bit set that approximates the code units at which a match can continue. Bit i stands for the
 * unit i, except that FILTER_OTHER also stands for all higher units and for the subject's end. */
typedef uint32_t Filter __attribute__((vector_size(16), aligned(4), may_alias));
enum { FILTER_OTHER = 127 };

/* The filters of a match's first units. Bit d of `distances[unit]` is set if that unit may occur d
 * units into a match. FILTER_OTHER stands for all higher units. */
enum { MAX_PREFIX_LENGTH = 8 };
typedef struct {
    uint8_t distances[FILTER_OTHER + 1];
} PrefixTable;

/* The data of a program's cell. Offsets are indexes into `code`, and 0 if there is no such part. */
typedef struct {
    RegExpFlags flags;
    uint32_t capture_count;        /* the whole match is capture 0 */
    uint32_t register_count;       /* two for each capture, then those of loops and lookarounds */
    uint32_t names_offset;         /* of a GroupName for each capture */
    uint32_t literal_offset;       /* of a text that every match contains */
    uint32_t max_literal_distance; /* from the start of a match to that text, in code units */
    uint32_t min_length;           /* of a match, in code units */
    uint32_t prefix_offset : 31;   /* of a PrefixTable */
    uint32_t is_anchored : 1;      /* whether every match starts at index 0 */
    Filter start_filter;
    uint32_t code[];
} RegExpProgram;

typedef struct {
    uint32_t text_offset;    /* 0 unless this is the first capture with its name */
    uint32_t next_duplicate; /* the next capture with the same name, or 0 */
} GroupName;

ALWAYS_INLINE const RegExpProgram *regexp_get_program(Value cell) {
    return (const RegExpProgram *)((const Bytes *)value_to_cell(cell))->data;
}

/* A text is stored as its length times 2, plus 1 if it is wide, and then its units. */
ALWAYS_INLINE StringView regexp_get_view(const RegExpProgram *program, uint32_t offset) {
    const uint32_t *words = program->code + offset;
    return (StringView){words + 1, *words >> 1, *words & 1};
}

/* Returns -1 if a letter is unknown or repeated, or if both u and v are present. */
int32_t regexp_parse_flags(StringView letters);

/* Returns NULL if the literal is well formed, or else a static error message. Allocates no cell. */
const char *regexp_check_syntax(StringView pattern, StringView flags);

/* Returns a new program's cell, or throws a SyntaxError. Both arguments are strings. */
Value regexp_compile(Value pattern, Value flags);

/* regexp_compile() through a bounded cache of recent patterns, which is in the heap and changes
 * only here. The caller must not allocate afterwards in the same step. */
Value regexp_compile_cached(Value pattern, Value flags);

typedef struct {
    int32_t start, end; /* both -1 if the capture did not participate */
} Span;

enum { REGEXP_MAX_STACK_BYTES = 256 * MIB };

typedef struct {
    const RegExpProgram *program;
    StringView subject;
    bool is_sticky;
    uint32_t max_backtracks; /* for one call of regexp_match() */
    union {
        int32_t *registers; /* `program->register_count` of them, which need no initialization */
        const Span *spans;  /* indexed by capture; valid after MATCH_FOUND, until the next call */
    };
} Matcher;

typedef enum { MATCH_FOUND, MATCH_NONE, MATCH_STACK_LIMIT, MATCH_BACKTRACK_LIMIT } MatchResult;

/* Searches the subject from `start`, or matches only at `start` if `matcher->is_sticky`. */
MatchResult regexp_match(const Matcher *matcher, uint32_t start);

/* Returns the name of `capture`, or an empty text unless it is the first capture with a name. The
 * program must have named captures. */
ALWAYS_INLINE StringView regexp_get_group_name(const RegExpProgram *program, uint32_t capture) {
    const GroupName *names = (const GroupName *)(program->code + program->names_offset);
    return names[capture].text_offset ? regexp_get_view(program, names[capture].text_offset)
                                      : STRING_VIEW("");
}

/* Returns the capture with the name of `capture` that participated, or else the last such. */
ALWAYS_INLINE uint32_t regexp_resolve_duplicate(const Matcher *matcher, uint32_t capture) {
    const RegExpProgram *program = matcher->program;
    const GroupName *names = (const GroupName *)(program->code + program->names_offset);
    while (matcher->spans[capture].start < 0 && names[capture].next_duplicate)
        capture = names[capture].next_duplicate;
    return capture;
}
