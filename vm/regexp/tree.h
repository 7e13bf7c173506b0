/* The syntax tree of a regular expression, and the passes over it: parse, analyze, emit. Each pass
 * recurses only on nested groups and classes, whose depth the parser limits. */
#pragma once

#include "vm/regexp/charset.h"

/* A repetition count or length that exceeds the maximum string length. */
enum { UNBOUNDED = STRING_MAX_LENGTH + 1 };

typedef enum {
    ITEM_RANGE,
    ITEM_DIGIT,
    ITEM_SPACE,
    ITEM_WORD,
    ITEM_LINE_TERMINATOR,
    ITEM_PROPERTY,
    ITEM_STRING,
    ITEM_OPERATION, /* a class in brackets, or \q{} */
} ItemKind;

typedef struct ClassItem {
    ItemKind kind;
    bool is_negated;
    bool may_contain_strings; /* the specification's MayContainStrings */
    struct ClassItem *next;
    union {
        struct {
            uint32_t first, last;
        };
        const ClassSet *property;
        const uint32_t *string; /* a row of a StringSet */
        struct {
            struct ClassItem *operands;
            uint32_t operand_count;
            SetOperator operator;
        };
    };
} ClassItem;

typedef enum : uint8_t {
    TERM_LITERAL, /* code units that are each a whole character */
    TERM_CLASS,   /* analysis replaces it with TERM_SET, or a disjunction with TERM_STRINGS */
    TERM_SET,
    TERM_STRINGS, /* rows of one length */
    TERM_SEQUENCE,
    TERM_DISJUNCTION,
    TERM_CAPTURE,
    TERM_REPEAT,
    TERM_BACKREFERENCE,
    /* These kinds consume nothing. */
    TERM_LOOKAHEAD,
    TERM_LOOKBEHIND,
    TERM_START,
    TERM_END,
    TERM_WORD_BOUNDARY,
} TermKind;

typedef struct Term {
    TermKind kind;
    uint8_t flags; /* the RegExpFlags in effect, after modifiers */
    bool is_negated, is_lazy;
    uint16_t first_capture, end_capture; /* the range of captures in the term, including its own */
    /* Siblings are in matching order, so a sequence in a lookbehind is reversed. */
    struct Term *child, *next;
    union {
        StringView literal;
        const ClassItem *item;
        CharSet set;
        StringSet strings;
        struct {
            uint32_t min_count, max_count;
        };
        struct {
            uint32_t target; /* the capture of a backreference */
            bool is_by_name; /* whether it also refers to that capture's duplicates */
        };
    };

    /* Set by analysis. The filters apply only to forward matching. */
    uint32_t min_length; /* in characters */
    uint32_t max_length; /* in code units, up to UNBOUNDED */
    Filter consuming;    /* where the term can match one or more units */
    Filter empty;        /* where it can match the empty string */
    Filter following;    /* where the rest of the pattern, or of the lookahead, can match */
} Term;

typedef struct {
    StringView text;                             /* empty if the capture has no name */
    uint32_t previous_duplicate, next_duplicate; /* captures with the same name, or 0 */
} CaptureName;

typedef struct {
    Term *root;
    uint32_t capture_count; /* includes capture 0, the whole match */
    CaptureName *names;     /* indexed by capture; NULL if no capture is named */
    bool has_backreference;
} Tree;

/* Parses `pattern` into `tree`, which refers to the units of `pattern`. Returns NULL, or a static
 * error message. */
const char *tree_parse(Tree *tree, Scratch *scratch, StringView pattern, RegExpFlags flags);

/* Evaluates the classes, and sets each term's lengths and filters. */
void tree_analyze(Tree *tree, Scratch *scratch);

typedef struct {
    bool is_anchored;              /* whether every match starts at index 0 */
    StringView literal;            /* that every match contains; may be empty */
    uint32_t max_literal_distance; /* from the start of the match, in code units */
    /* If this loop repeats a set, a failed attempt rules out the start positions in its run. */
    const Term *leading_loop;
    bool has_prefix;
    PrefixTable prefix;
} SearchHints;

SearchHints tree_find_search_hints(const Tree *tree);

/* Returns a new program's cell for an analyzed tree. */
Value tree_emit(const Tree *tree, Scratch *scratch, RegExpFlags flags);

/* Returns what `item` matches under `flags`. If they ignore case, the characters are closed under
 * case equivalence, and a string matches only in its canonical form. */
ClassSet class_evaluate(Scratch *scratch, const ClassItem *item, RegExpFlags flags);

/* Returns the characters that match the literal `character` under `flags`. */
CharSet class_evaluate_character(Scratch *scratch, uint32_t character, RegExpFlags flags);

ALWAYS_INLINE uint32_t saturate_length(size_t length) {
    return (uint32_t)size_min(length, UNBOUNDED);
}

#define FILTER_NONE ((Filter){})
#define FILTER_ALL (~FILTER_NONE)

ALWAYS_INLINE bool filter_is_empty(Filter filter) {
    return !lanes_test_any((LaneMask)filter);
}

/* Returns where `term` can match, if what comes after it can match only at `following`. */
ALWAYS_INLINE Filter term_get_filter(const Term *term, Filter following) {
    return term->consuming | (term->empty & following);
}
