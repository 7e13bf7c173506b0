/* The matcher's instructions. Each is a whole number of 32-bit words, and starts with a word that
 * holds the opcode in its low byte and an operand above it. Targets are indexes into `code`.
 *
 * An instruction that fails pops an entry from the backtracking stack and resumes at the target in
 * that entry. An entry is either a choice point, or an undo record that resumes at RE_UNDO. */
#pragma once

#include "vm/regexp/regexp.h"

typedef enum : uint8_t {
    /* Consume characters. */
    RE_UNIT,          /* the code unit `operand` */
    RE_UNITS,         /* one unit for each of the `operand` UnitPairs that follow */
    RE_SET,           /* SetInstruction */
    RE_STRINGS,       /* StringsInstruction */
    RE_BACKREFERENCE, /* BackreferenceInstruction */
    RE_STEP_BACK,     /* moves back by `operand` characters */

    /* LoopInstruction: repeat one character of a set, with at most one choice point. */
    RE_POSSESSIVE_LOOP,
    RE_GREEDY_LOOP,
    RE_GREEDY_RETRY,
    RE_LAZY_LOOP,
    RE_LAZY_RETRY,

    /* Assertions. */
    RE_SUBJECT_START,
    RE_SUBJECT_END,
    RE_LINE_START,
    RE_LINE_END,
    RE_WORD_BOUNDARY, /* `operand` is a combination of BOUNDARY_* */

    /* Branches to the target `operand`. */
    RE_JUMP,
    RE_FORK,         /* pushes a choice point for the target */
    RE_GUARD,        /* GuardInstruction: jumps if the filter rejects the position */
    RE_GUARDED_FORK, /* RE_GUARD, then RE_FORK */
    RE_TEST_COUNT,   /* CountInstruction */

    /* Write the register `operand`. All but RE_SAVE_WITHOUT_UNDO push an undo record. */
    RE_SAVE, /* the position */
    RE_SAVE_WITHOUT_UNDO,
    RE_RESET_COUNT,
    RE_INCREMENT_COUNT,
    RE_CLEAR, /* unsets the registers up to, but not including, the one in the next word */

    /* Fails if the position equals the register `operand`, unless the register before that one, a
     * count, is below the next word. */
    RE_CHECK_PROGRESS,

    /* A lookaround keeps the stack depth and the position in the registers from `operand` on. */
    RE_LOOK_BEGIN,
    RE_LOOK_ACCEPT, /* restores the position, and drops the body's choice points */
    RE_LOOK_REJECT, /* undoes the body, and fails */

    RE_MATCH,
    RE_UNDO,
    RE_NEXT_START, /* the target of the bottom choice point */
} RegExpOpcode;

enum { OPERAND_SHIFT = 8, MAX_CODE_WORDS = 1 << (32 - OPERAND_SHIFT) };

/* Every program starts with RE_UNDO and RE_NEXT_START. */
enum { UNDO_TARGET, NEXT_START_TARGET, ENTRY_TARGET };

enum { BOUNDARY_NEGATED = 1 << 0, BOUNDARY_FOLDS_CASE = 1 << 1 };

#define WORD_COUNT(Type) (sizeof(Type) / sizeof(uint32_t))

/* Matches either unit. */
typedef struct {
    uint16_t first, second;
} UnitPair;

enum { BITMAP_BITS = 256 };

/* It ends its instruction, whose operand is the instruction's word count. The words after it are
 * the boundaries of a CharSet that is valid from BITMAP_BITS on. */
typedef struct {
    uint32_t bitmap[BITMAP_BITS / 32];
    uint32_t boundary_count;
} EncodedSet;

typedef struct {
    uint32_t header;
    EncodedSet set;
} SetInstruction;

typedef struct {
    uint32_t header;
    uint32_t retry_header; /* the target of the loop's choice point */
    uint32_t min_count;
    uint32_t extra_count; /* the maximum number of optional iterations */
    /* Whether a failed attempt rules out every start position among the characters consumed. */
    uint32_t skips_starts;
    Filter following;
    EncodedSet set;
} LoopInstruction;

/* The operand is the instruction's word count. Rows of a StringSet follow, all of one length. */
typedef struct {
    uint32_t header;
    uint32_t row_count;
    uint32_t ignores_case;
} StringsInstruction;

/* The operand is the capture. */
typedef struct {
    uint32_t header;
    uint16_t ignores_case, is_backward;
} BackreferenceInstruction;

typedef struct {
    uint32_t header;
    Filter filter;
} GuardInstruction;

/* Jumps to `body_target` below `min_count`, and to the operand at `max_count`. */
typedef struct {
    uint32_t header;
    uint32_t count_register, min_count, max_count, body_target;
} CountInstruction;
