/* Evaluates character classes. */
#include "vm/regexp/tree.h"
#include "vm/regexp/unicode.h"

#define STATIC_SET(boundaries) ((ClassSet){.characters = {boundaries, COUNT_OF(boundaries)}})

static CharSet apply_ignore_case(Scratch *scratch, CharSet set, RegExpFlags flags) {
    return flags & REGEXP_IGNORE_CASE
               ? unicode_close_over_case(scratch, set, flags & REGEXP_EITHER_UNICODE)
               : set;
}

CharSet class_evaluate_character(Scratch *scratch, uint32_t character, RegExpFlags flags) {
    uint32_t lower = character | 0x20, upper = lower ^ 0x20;
    bool has_non_ascii_equivalent = flags & REGEXP_EITHER_UNICODE && (lower == 'k' || lower == 's');
    if (character > LAST_ASCII || has_non_ascii_equivalent)
        return apply_ignore_case(scratch, charset_create_range(scratch, character, character),
                                 flags);
    if (!(flags & REGEXP_IGNORE_CASE) || lower - 'a' >= 26)
        return charset_create_range(scratch, character, character);
    uint32_t *boundaries = charset_allocate_words(scratch, 4);
    boundaries[0] = upper;
    boundaries[1] = upper + 1;
    boundaries[2] = lower;
    boundaries[3] = lower + 1;
    return (CharSet){boundaries, 4};
}

/* Under the i flag, adds the canonical form of each string. The other forms may stay in the set,
 * because the matcher canonicalizes the subject and so never finds them. */
static StringSet add_canonical_strings(Scratch *scratch, StringSet set, RegExpFlags flags) {
    if (!(flags & REGEXP_IGNORE_CASE))
        return set;
    StringSet result = set;
    for (size_t offset = 0; offset < set.word_count; offset += 1 + set.words[offset]) {
        const uint32_t *row = set.words + offset;
        uint32_t *canonical = charset_allocate_words(scratch, 1 + *row);
        bool differs = false;
        *canonical = *row;
        for (size_t i = 1; i <= *row; i++)
            differs |= (canonical[i] = unicode_canonicalize(row[i], true)) != row[i];
        if (differs)
            result =
                string_set_combine(scratch, result, (StringSet){canonical, 1 + *row}, SET_UNION);
    }
    return result;
}

static ClassSet combine_sets(Scratch *scratch, ClassSet first, ClassSet second,
                             SetOperator operator) {
    return (ClassSet){charset_combine(scratch, first.characters, second.characters, operator),
                      string_set_combine(scratch, first.strings, second.strings, operator)};
}

/* Combines `count` items from `*cursor` on, and advances it. Splitting the list in halves makes
 * this a merge sort. */
static ClassSet evaluate_operands(Scratch *scratch, const ClassItem **cursor, uint32_t count,
                                  SetOperator operator, RegExpFlags flags) {
    if (count == 0)
        return (ClassSet){};
    if (count == 1) {
        const ClassItem *item = *cursor;
        *cursor = item->next;
        return class_evaluate(scratch, item, flags);
    }
    uint32_t first_count = operator == SET_DIFFERENCE ? 1 : count / 2;
    SetOperator inner = operator == SET_DIFFERENCE ? SET_UNION : operator;
    ClassSet first = evaluate_operands(scratch, cursor, first_count, inner, flags);
    ClassSet second = evaluate_operands(scratch, cursor, count - first_count, inner, flags);
    return combine_sets(scratch, first, second, operator);
}

/* Ignores `item->is_negated`. */
static ClassSet evaluate_members(Scratch *scratch, const ClassItem *item, RegExpFlags flags) {
    static const uint32_t digits[] = {'0', '9' + 1};
    static const uint32_t line_terminators[] = {'\n', '\n' + 1, '\r', '\r' + 1, 0x2028, 0x202A};
    static const uint32_t word[] = {'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1};
    static const uint32_t spaces[] = {'\t',   '\r' + 1, ' ',    ' ' + 1, 0xA0,   0xA1,   0x1680,
                                      0x1681, 0x2000,   0x200B, 0x2028,  0x202A, 0x202F, 0x2030,
                                      0x205F, 0x2060,   0x3000, 0x3001,  0xFEFF, 0xFF00};
    ClassSet set = {};
    switch (item->kind) {
    case ITEM_DIGIT:
        return STATIC_SET(digits);
    case ITEM_SPACE:
        return STATIC_SET(spaces);
    case ITEM_LINE_TERMINATOR:
        return STATIC_SET(line_terminators);
    case ITEM_OPERATION:
        return evaluate_operands(scratch, &(const ClassItem *){item->operands}, item->operand_count,
                                 item->operator, flags);
    case ITEM_WORD:
        set = STATIC_SET(word);
        if (!(flags & REGEXP_EITHER_UNICODE))
            return set;
        break;
    case ITEM_RANGE:
        if (item->first == item->last)
            return (ClassSet){.characters = class_evaluate_character(scratch, item->first, flags)};
        set.characters = charset_create_range(scratch, item->first, item->last);
        break;
    case ITEM_PROPERTY:
        set = *item->property;
        break;
    case ITEM_STRING:
        set.strings = (StringSet){item->string, 1 + *item->string};
        break;
    }
    return (ClassSet){apply_ignore_case(scratch, set.characters, flags),
                      add_canonical_strings(scratch, set.strings, flags)};
}

ClassSet class_evaluate(Scratch *scratch, const ClassItem *item, RegExpFlags flags) {
    /* Under the u flag, \P complements the property before case is ignored. */
    if (item->kind == ITEM_PROPERTY && item->is_negated && flags & REGEXP_UNICODE) {
        CharSet complement = charset_complement(scratch, item->property->characters);
        return (ClassSet){.characters = apply_ignore_case(scratch, complement, flags)};
    }
    ClassSet set = evaluate_members(scratch, item, flags);
    if (item->is_negated)
        set.characters = charset_complement(scratch, set.characters);
    return set;
}
