/* The backtracking matcher. It is expanded once for each Encoding, and never recurses. */
#include "vm/regexp/instructions.h"
#include "vm/regexp/unicode.h"
#include "vm/runtime/error.h"

typedef enum { ENCODING_LATIN1, ENCODING_CODE_UNITS, ENCODING_CODE_POINTS } Encoding;

typedef struct {
    const void *units;
    size_t length;
    Encoding encoding; /* a constant in each expansion */
} Subject;

ALWAYS_INLINE uint32_t get_unit(Subject subject, size_t index) {
    return subject.encoding == ENCODING_LATIN1 ? ((const uint8_t *)subject.units)[index]
                                               : ((const uint16_t *)subject.units)[index];
}

ALWAYS_INLINE bool is_inside_character(Subject subject, size_t index) {
    return subject.encoding == ENCODING_CODE_POINTS && index < subject.length &&
           unit_is_trail(get_unit(subject, index)) && index > 0 &&
           unit_is_lead(get_unit(subject, index - 1));
}

/* Returns the character at `*position`, which is below the length, and advances past it. */
ALWAYS_INLINE uint32_t read_character(Subject subject, size_t *position) {
    uint32_t unit = get_unit(subject, (*position)++);
    if (unit_is_lead(unit) && is_inside_character(subject, *position))
        return code_point_from_pair(unit, get_unit(subject, (*position)++));
    return unit;
}

ALWAYS_INLINE bool test_bit(const uint32_t *bitmap, uint32_t index) {
    return bitmap[index / 32] >> index % 32 & 1;
}

ALWAYS_INLINE bool filter_passes_unit(const Filter *filter, uint32_t unit) {
    return test_bit((const uint32_t *)filter, unit < FILTER_OTHER ? unit : FILTER_OTHER);
}

ALWAYS_INLINE bool filter_passes(const Filter *filter, Subject subject, size_t position) {
    return filter_passes_unit(filter, position < subject.length ? get_unit(subject, position)
                                                                : FILTER_OTHER);
}

ALWAYS_INLINE bool set_contains(const EncodedSet *set, uint32_t character) {
    if (LIKELY(character < BITMAP_BITS))
        return test_bit(set->bitmap, character);
    CharSet high = {(const uint32_t *)(set + 1), set->boundary_count};
    return charset_find_rank(high, character) % 2;
}

/* Returns false if the next character is not in `set`; `*position` is then undefined. */
ALWAYS_INLINE bool consume_one(const EncodedSet *set, Subject subject, size_t *position) {
    return *position < subject.length && set_contains(set, read_character(subject, position));
}

/* Consumes up to `max_count` characters of `set`, and returns their number. */
ALWAYS_INLINE size_t consume_run(const EncodedSet *set, Subject subject, size_t *position,
                                 size_t max_count) {
    size_t start = *position;
    if (subject.encoding == ENCODING_CODE_POINTS) {
        size_t count = 0;
        for (size_t next = start; count < max_count && consume_one(set, subject, &next); count++)
            *position = next;
        return count;
    }
    size_t end = size_min(subject.length, start + max_count);
    while (*position < end && set_contains(set, get_unit(subject, *position)))
        ++*position;
    return *position - start;
}

/* Consumes a greedy loop's characters, and sets `*min_end` to the end of the mandatory ones.
 * Returns false if there are too few. */
ALWAYS_INLINE bool consume_loop(const LoopInstruction *loop, Subject subject, size_t *position,
                                size_t *min_end) {
    if (subject.encoding != ENCODING_CODE_POINTS) {
        *min_end = *position + loop->min_count;
        consume_run(&loop->set, subject, position, loop->min_count + loop->extra_count);
        return *position >= *min_end;
    }
    if (consume_run(&loop->set, subject, position, loop->min_count) < loop->min_count)
        return false;
    *min_end = *position;
    consume_run(&loop->set, subject, position, loop->extra_count);
    return true;
}

ALWAYS_INLINE bool consume_pairs(const UnitPair *pairs, size_t count, Subject subject,
                                 size_t *position) {
    if (*position + count > subject.length)
        return false;
    const UnitPair *end = pairs + count;
    do {
        uint32_t unit = get_unit(subject, (*position)++);
        if (unit != pairs->first && unit != pairs->second)
            return false;
    } while (++pairs < end);
    return true;
}

ALWAYS_INLINE bool step_back(Subject subject, size_t *position, size_t count) {
    if (subject.encoding == ENCODING_CODE_POINTS)
        for (; count > 0 && *position > 0; count--)
            *position -= 1 + is_inside_character(subject, *position - 1);
    if (*position < count)
        return false;
    *position -= count;
    return true;
}

/* What a function that returns a position returns on failure. */
static const size_t NO_POSITION = SIZE_MAX;

static NEVER_INLINE size_t match_strings(const StringsInstruction *strings, Subject subject,
                                         size_t start) {
    const uint32_t *rows = (const uint32_t *)(strings + 1);
    size_t length = *rows;
    for (size_t low = 0, high = strings->row_count; low < high;) {
        size_t middle = (low + high) / 2, position = start;
        const uint32_t *expected = rows + middle * (1 + length) + 1;
        int order = 0;
        for (size_t i = 0; i < length && order == 0; i++) {
            if (position == subject.length)
                return NO_POSITION;
            uint32_t character = read_character(subject, &position);
            if (strings->ignores_case)
                character = unicode_canonicalize(character, true);
            order = (int)character - (int)expected[i];
        }
        if (order == 0)
            return position;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_POSITION;
}

/* Case-equivalent characters have the same number of code units. */
ALWAYS_INLINE size_t match_backreference(const BackreferenceInstruction *reference, Span span,
                                         Subject subject, size_t position, bool is_unicode) {
    if (span.start < 0 || span.end < 0)
        return position;
    size_t length = (size_t)(span.end - span.start);
    if (length > (reference->is_backward ? position : subject.length - position))
        return NO_POSITION;
    size_t start = reference->is_backward ? position - length : position, end = start + length;
    if (is_inside_character(subject, start) || is_inside_character(subject, end))
        return NO_POSITION;
    for (size_t index = start, captured = (size_t)span.start; index < end;) {
        uint32_t actual = read_character(subject, &index);
        uint32_t expected = read_character(subject, &captured);
        if (actual != expected &&
            (!reference->ignores_case || unicode_canonicalize(actual, is_unicode) !=
                                             unicode_canonicalize(expected, is_unicode)))
            return NO_POSITION;
    }
    return reference->is_backward ? start : end;
}

ALWAYS_INLINE bool is_line_terminator(uint32_t unit) {
    return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

/* `index` may be outside the subject, at either end. */
ALWAYS_INLINE bool is_word_at(Subject subject, size_t index, bool folds_case) {
    static const uint32_t word_bitmap[BITMAP_BITS / 32] = {0, 0x03FF0000, 0x87FFFFFE, 0x07FFFFFE};
    if (index >= subject.length)
        return false;
    uint32_t unit = get_unit(subject, index);
    return unit < BITMAP_BITS ? test_bit(word_bitmap, unit)
                              : folds_case && (unit == LONG_S || unit == KELVIN_SIGN);
}

/* Returns the first position in [`start`, `last`] whose units pass the program's PrefixTable, or
 * NO_POSITION. This is the shift-and algorithm: bit d of `candidates` is set if the last d + 1
 * units could begin a match. */
ALWAYS_INLINE size_t find_prefix(const RegExpProgram *program, Subject subject, size_t start,
                                 size_t last) {
    const PrefixTable *table = (const PrefixTable *)(program->code + program->prefix_offset);
    size_t last_distance = size_min(program->min_length, MAX_PREFIX_LENGTH) - 1;
    uint32_t candidates = 0;
    for (size_t i = start; i <= last + last_distance; i++) {
        candidates =
            (2 * candidates + 1) & table->distances[size_min(get_unit(subject, i), FILTER_OTHER)];
        if (candidates & 1U << last_distance)
            return i - last_distance;
    }
    return NO_POSITION;
}

/* Returns the first position from `start` on at which a match may start, or one above `last`. The
 * program's literal is searched for again once `start` reaches `*literal_limit`. */
ALWAYS_INLINE size_t find_start(const Matcher *matcher, Subject subject, size_t start, size_t last,
                                size_t *literal_limit) {
    const RegExpProgram *program = matcher->program;
    if (start >= *literal_limit && start < last) {
        StringView literal = regexp_get_view(program, program->literal_offset);
        int32_t found = view_find_substring(matcher->subject, literal, (uint32_t)start);
        if (found == VIEW_NOT_FOUND)
            return NO_POSITION;
        *literal_limit = (size_t)found + 1;
        if ((size_t)found > start + program->max_literal_distance)
            start = (size_t)found - program->max_literal_distance;
    } else if (program->prefix_offset && start < last) {
        start = find_prefix(program, subject, start, last);
    }
    size_t end = size_min(last + 1, subject.length);
    while (start < end && (!filter_passes_unit(&program->start_filter, get_unit(subject, start)) ||
                           is_inside_character(subject, start)))
        start++;
    return start;
}

/* An undo record holds the old value in `position`, and the register's index in `extra`. */
typedef struct {
    uint32_t target;
    uint32_t position;
    uint32_t extra;
} StackEntry;

/* It starts in `inline_entries`, and moves to a scratch block when it outgrows them. */
typedef struct {
    StackEntry *bottom, *limit;
    Block block;
    StackEntry inline_entries[256];
} BacktrackStack;

/* Grows a full stack. Returns its new top, or NULL at REGEXP_MAX_STACK_BYTES. */
static COLD StackEntry *grow_stack(BacktrackStack *stack) {
    size_t count = (size_t)(stack->limit - stack->bottom);
    size_t capacity = size_min(2 * count, REGEXP_MAX_STACK_BYTES / sizeof(StackEntry));
    if (capacity == count)
        return nullptr;
    bool is_first_block = stack->bottom == stack->inline_entries;
    stack->bottom = scratch_resize(&stack->block, capacity * sizeof(StackEntry));
    stack->limit = stack->bottom + capacity;
    if (is_first_block)
        bytes_copy(stack->bottom, stack->inline_entries, sizeof stack->inline_entries);
    return stack->bottom + count;
}

/* Removes the choice points in [first, top), and returns the new top. */
ALWAYS_INLINE StackEntry *drop_choice_points(StackEntry *first, const StackEntry *top) {
    for (const StackEntry *entry = first; entry < top; entry++)
        if (entry->target == UNDO_TARGET)
            *first++ = *entry;
    return first;
}

#define PUSH(target, position, extra)                                                              \
    do {                                                                                           \
        if (UNLIKELY(top == stack->limit) && !(top = grow_stack(stack)))                           \
            return MATCH_STACK_LIMIT;                                                              \
        *top++ = (StackEntry){(uint32_t)(target), (uint32_t)(position), (uint32_t)(extra)};        \
    } while (false)

#define WRITE_REGISTER(index, value)                                                               \
    do {                                                                                           \
        PUSH(UNDO_TARGET, registers[index], index);                                                \
        registers[index] = (int32_t)(value);                                                       \
    } while (false)

#define OPERAND (*pc >> OPERAND_SHIFT)

/* In the switch, `continue` executes the instruction at `pc`, and `break` fails. After a failure,
 * `top` points at the entry that was popped. */
ALWAYS_INLINE MatchResult run_program(const Matcher *matcher, BacktrackStack *stack, size_t start,
                                      Encoding encoding) {
    const RegExpProgram *program = matcher->program;
    const Subject subject = {matcher->subject.units, matcher->subject.length, encoding};
    const uint32_t *code = program->code, *pc = code + NEXT_START_TARGET;
    int32_t *registers = matcher->registers;
    StackEntry *top = stack->bottom;
    uint32_t backtracks_left = matcher->max_backtracks;

    start -= is_inside_character(subject, start);
    if (start + program->min_length > subject.length)
        return MATCH_NONE;
    size_t last_start =
        matcher->is_sticky || program->is_anchored ? start : subject.length - program->min_length;
    size_t next_start = start, position = start, min_end, remaining_count;
    size_t literal_limit = program->literal_offset ? 0 : NO_POSITION;
    const LoopInstruction *loop;
    for (size_t i = 1; i < program->capture_count; i++)
        ((Span *)registers)[i] = (Span){-1, -1};

    for (;;) {
        switch ((RegExpOpcode)*pc) {
        case RE_NEXT_START:
            position = find_start(matcher, subject, next_start, last_start, &literal_limit);
            if (position > last_start)
                return MATCH_NONE;
            registers[0] = (int32_t)position;
            next_start = position + 1;
            *top++ = (StackEntry){.target = NEXT_START_TARGET};
            pc = code + ENTRY_TARGET;
            continue;
        case RE_MATCH:
            registers[1] = (int32_t)position;
            return MATCH_FOUND;
        case RE_UNDO:
            registers[top->extra] = (int32_t)position;
            break;

        case RE_UNIT:
            if (position == subject.length || get_unit(subject, position++) != OPERAND)
                break;
            pc++;
            continue;
        case RE_UNITS:
            if (!consume_pairs((const UnitPair *)(pc + 1), OPERAND, subject, &position))
                break;
            pc += 1 + OPERAND;
            continue;
        case RE_SET:
            if (!consume_one(&((const SetInstruction *)pc)->set, subject, &position))
                break;
            pc += OPERAND;
            continue;
        case RE_STRINGS:
            position = match_strings((const StringsInstruction *)pc, subject, position);
            if (position == NO_POSITION)
                break;
            pc += OPERAND;
            continue;
        case RE_BACKREFERENCE:
            position =
                match_backreference((const BackreferenceInstruction *)pc, matcher->spans[OPERAND],
                                    subject, position, program->flags & REGEXP_EITHER_UNICODE);
            if (position == NO_POSITION)
                break;
            pc += WORD_COUNT(BackreferenceInstruction);
            continue;
        case RE_STEP_BACK:
            if (!step_back(subject, &position, OPERAND))
                break;
            pc++;
            continue;

        case RE_POSSESSIVE_LOOP:
            loop = (const LoopInstruction *)pc;
            if (!consume_loop(loop, subject, &position, &min_end))
                break;
            if (loop->skips_starts)
                next_start = size_max(next_start, position);
            pc += OPERAND;
            continue;
        case RE_GREEDY_LOOP:
            loop = (const LoopInstruction *)pc;
            if (!consume_loop(loop, subject, &position, &min_end))
                break;
            if (loop->skips_starts)
                next_start = size_max(next_start, position);
            goto shorten_run;
        case RE_GREEDY_RETRY:
            loop = (const LoopInstruction *)--pc;
            min_end = top->extra;
            position--;
        shorten_run:
            for (; position > min_end; position--) {
                if (filter_passes(&loop->following, subject, position) &&
                    !is_inside_character(subject, position)) {
                    PUSH(&loop->retry_header - code, position, min_end);
                    break;
                }
            }
            pc += OPERAND;
            continue;
        case RE_LAZY_LOOP:
            loop = (const LoopInstruction *)pc;
            if (consume_run(&loop->set, subject, &position, loop->min_count) < loop->min_count)
                break;
            remaining_count = loop->extra_count;
            goto test_following;
        case RE_LAZY_RETRY:
            loop = (const LoopInstruction *)--pc;
            remaining_count = top->extra;
        extend_run:
            if (remaining_count-- == 0 || !consume_one(&loop->set, subject, &position))
                break;
        test_following:
            if (!filter_passes(&loop->following, subject, position))
                goto extend_run;
            PUSH(&loop->retry_header - code, position, remaining_count);
            pc += OPERAND;
            continue;

        case RE_SUBJECT_START:
            if (position > 0)
                break;
            pc++;
            continue;
        case RE_SUBJECT_END:
            if (position < subject.length)
                break;
            pc++;
            continue;
        case RE_LINE_START:
            if (position > 0 && !is_line_terminator(get_unit(subject, position - 1)))
                break;
            pc++;
            continue;
        case RE_LINE_END:
            if (position < subject.length && !is_line_terminator(get_unit(subject, position)))
                break;
            pc++;
            continue;
        case RE_WORD_BOUNDARY: {
            bool folds_case = OPERAND & BOUNDARY_FOLDS_CASE,
                 is_negated = OPERAND & BOUNDARY_NEGATED;
            if ((is_word_at(subject, position - 1, folds_case) !=
                 is_word_at(subject, position, folds_case)) == is_negated)
                break;
            pc++;
            continue;
        }

        case RE_JUMP:
            pc = code + OPERAND;
            continue;
        case RE_FORK:
            PUSH(OPERAND, position, 0);
            pc++;
            continue;
        case RE_GUARD:
            if (filter_passes(&((const GuardInstruction *)pc)->filter, subject, position))
                pc += WORD_COUNT(GuardInstruction);
            else
                pc = code + OPERAND;
            continue;
        case RE_GUARDED_FORK:
            if (filter_passes(&((const GuardInstruction *)pc)->filter, subject, position)) {
                PUSH(OPERAND, position, 0);
                pc += WORD_COUNT(GuardInstruction);
            } else {
                pc = code + OPERAND;
            }
            continue;
        case RE_TEST_COUNT: {
            const CountInstruction *test = (const CountInstruction *)pc;
            uint32_t count = (uint32_t)registers[test->count_register];
            pc = count < test->min_count   ? code + test->body_target
                 : count < test->max_count ? pc + WORD_COUNT(CountInstruction)
                                           : code + OPERAND;
            continue;
        }

        case RE_SAVE:
            WRITE_REGISTER(OPERAND, position);
            pc++;
            continue;
        case RE_SAVE_WITHOUT_UNDO:
            registers[OPERAND] = (int32_t)position;
            pc++;
            continue;
        case RE_RESET_COUNT:
            WRITE_REGISTER(OPERAND, 0);
            pc++;
            continue;
        case RE_INCREMENT_COUNT:
            WRITE_REGISTER(OPERAND, registers[OPERAND] + 1);
            pc++;
            continue;
        case RE_CLEAR:
            for (size_t i = OPERAND; i < pc[1]; i++)
                if (registers[i] >= 0)
                    WRITE_REGISTER(i, -1);
            pc += 2;
            continue;
        case RE_CHECK_PROGRESS:
            if (registers[OPERAND] == (int32_t)position &&
                (pc[1] == 0 || (uint32_t)registers[OPERAND - 1] >= pc[1]))
                break;
            pc += 2;
            continue;

        case RE_LOOK_BEGIN:
            registers[OPERAND] = (int32_t)(top - stack->bottom);
            registers[OPERAND + 1] = (int32_t)position;
            pc++;
            continue;
        case RE_LOOK_ACCEPT:
            top = drop_choice_points(stack->bottom + registers[OPERAND], top);
            position = (size_t)registers[OPERAND + 1];
            pc++;
            continue;
        case RE_LOOK_REJECT:
            top = drop_choice_points(stack->bottom + registers[OPERAND], top);
            break;
        default:
            unreachable();
        }

        if (UNLIKELY(--backtracks_left == 0))
            return MATCH_BACKTRACK_LIMIT;
        top--;
        position = top->position;
        pc = code + top->target;
    }
}

static NEVER_INLINE MatchResult run_latin1(const Matcher *matcher, BacktrackStack *stack,
                                           size_t start) {
    return run_program(matcher, stack, start, ENCODING_LATIN1);
}

static NEVER_INLINE MatchResult run_code_units(const Matcher *matcher, BacktrackStack *stack,
                                               size_t start) {
    return run_program(matcher, stack, start, ENCODING_CODE_UNITS);
}

static NEVER_INLINE MatchResult run_code_points(const Matcher *matcher, BacktrackStack *stack,
                                                size_t start) {
    return run_program(matcher, stack, start, ENCODING_CODE_POINTS);
}

MatchResult regexp_match(const Matcher *matcher, uint32_t start) {
    BacktrackStack stack;
    stack.bottom = stack.inline_entries;
    stack.limit = stack.inline_entries + COUNT_OF(stack.inline_entries);
    stack.block = (Block){};
    MatchResult result = !matcher->subject.wide ? run_latin1(matcher, &stack, start)
                         : matcher->program->flags & REGEXP_EITHER_UNICODE
                             ? run_code_points(matcher, &stack, start)
                             : run_code_units(matcher, &stack, start);
    if (stack.bottom != stack.inline_entries)
        block_free(&stack.block);
    return result;
}
