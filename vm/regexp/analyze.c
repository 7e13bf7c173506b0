/* Computes the filters with which the matcher skips start positions and alternatives, and avoids
 * choice points that could only fail. A filter may pass too much, but never too little. */
#include "vm/regexp/tree.h"

static Filter create_filter(CharSet set) {
    uint32_t words[4] = {};
    charset_fill_bitmap(set, words, FILTER_OTHER + 1);
    if (set.count > 0 && set.boundaries[set.count - 1] > FILTER_OTHER)
        words[FILTER_OTHER / 32] |= 1U << FILTER_OTHER % 32;
    return *(Filter *)words;
}

static Filter create_character_filter(Scratch *scratch, uint32_t character, RegExpFlags flags) {
    return create_filter(class_evaluate_character(scratch, character, flags));
}

static Term *prepend_alternative(Scratch *scratch, Term *disjunction, TermKind kind) {
    Term *alternative = SCRATCH_NEW(scratch, Term);
    alternative->kind = kind;
    alternative->flags = disjunction->flags;
    alternative->next = disjunction->child;
    return disjunction->child = alternative;
}

/* Prepends an alternative for the rows from `offset` on that have the same length, and returns the
 * offset after them. */
static size_t prepend_strings(Scratch *scratch, Term *disjunction, StringSet set, size_t offset) {
    size_t end = offset;
    while (end < set.word_count && set.words[end] == set.words[offset])
        end += 1 + set.words[end];
    prepend_alternative(scratch, disjunction, TERM_STRINGS)->strings =
        (StringSet){set.words + offset, end - offset};
    return end;
}

/* A class with strings becomes a disjunction that tries the longest first. */
static void replace_class(Scratch *scratch, Term *term) {
    ClassSet set = class_evaluate(scratch, term->item, term->flags);
    if (set.strings.word_count == 0) {
        term->kind = TERM_SET;
        term->set = set.characters;
        return;
    }
    term->kind = TERM_DISJUNCTION;
    size_t offset = *set.strings.words == 0 ? prepend_strings(scratch, term, set.strings, 0) : 0;
    prepend_alternative(scratch, term, TERM_SET)->set = set.characters;
    while (offset < set.strings.word_count)
        offset = prepend_strings(scratch, term, set.strings, offset);
}

static void analyze_strings(Scratch *scratch, Term *term) {
    const uint32_t *words = term->strings.words;
    term->max_length = 2 * *words;
    if ((term->min_length = *words) == 0) {
        term->empty = FILTER_ALL;
        return;
    }
    for (size_t offset = 0; offset < term->strings.word_count; offset += 1 + *words)
        if (offset == 0 || words[offset + 1] != words[offset - *words])
            term->consuming |= create_character_filter(scratch, words[offset + 1], term->flags);
}

static void analyze_term(Scratch *scratch, Term *term);

static void analyze_repeat(Scratch *scratch, Term *term) {
    Term *body = term->child;
    if (body->kind == TERM_LITERAL && body->literal.length == 1) {
        body->kind = TERM_SET;
        body->set = class_evaluate_character(scratch, view_get_unit(body->literal, 0), body->flags);
    }
    analyze_term(scratch, body);
    /* If the body consumes nothing, its mandatory iterations are all alike and no other succeeds.
     */
    if (body->max_length == 0)
        term->min_count = term->max_count = term->min_count > 0;
    term->min_length = saturate_length((size_t)term->min_count * body->min_length);
    term->max_length = saturate_length((size_t)term->max_count * body->max_length);
    term->consuming = body->consuming;
    term->empty = term->min_count == 0 ? FILTER_ALL : body->empty;
}

/* Sets the lengths, `consuming` and `empty`, which start as zero. */
static void analyze_term(Scratch *scratch, Term *term) {
    static const Filter end_of_subject = {0, 0, 0, 1U << FILTER_OTHER % 32};
    static const Filter line_terminators = {1 << '\n' | 1 << '\r'};
    switch (term->kind) {
    case TERM_LITERAL:
        term->min_length = term->max_length = term->literal.length;
        term->consuming =
            create_character_filter(scratch, view_get_unit(term->literal, 0), term->flags);
        break;
    case TERM_CLASS:
        replace_class(scratch, term);
        analyze_term(scratch, term);
        break;
    case TERM_SET:
        term->min_length = 1;
        term->max_length = term->flags & REGEXP_EITHER_UNICODE ? 2 : 1;
        term->consuming = create_filter(term->set);
        break;
    case TERM_STRINGS:
        analyze_strings(scratch, term);
        break;
    case TERM_SEQUENCE:
    case TERM_CAPTURE:
        term->empty = FILTER_ALL;
        for (Term *child = term->child; child; child = child->next) {
            analyze_term(scratch, child);
            term->min_length = saturate_length(term->min_length + child->min_length);
            term->max_length = saturate_length(term->max_length + child->max_length);
            term->consuming |= term->empty & child->consuming;
            term->empty &= child->empty;
        }
        break;
    case TERM_DISJUNCTION:
        term->min_length = UNBOUNDED;
        for (Term *child = term->child; child; child = child->next) {
            analyze_term(scratch, child);
            term->min_length = (uint32_t)size_min(term->min_length, child->min_length);
            term->max_length = (uint32_t)size_max(term->max_length, child->max_length);
            term->consuming |= child->consuming;
            term->empty |= child->empty;
        }
        break;
    case TERM_REPEAT:
        analyze_repeat(scratch, term);
        break;
    case TERM_BACKREFERENCE:
        term->max_length = UNBOUNDED;
        term->consuming = term->empty = FILTER_ALL;
        break;
    case TERM_LOOKAHEAD:
    case TERM_LOOKBEHIND:
        analyze_term(scratch, term->child);
        term->empty = term->kind == TERM_LOOKAHEAD && !term->is_negated
                          ? term_get_filter(term->child, FILTER_ALL)
                          : FILTER_ALL;
        break;
    case TERM_END:
        term->empty =
            end_of_subject | (term->flags & REGEXP_MULTILINE ? line_terminators : FILTER_NONE);
        break;
    case TERM_START:
    case TERM_WORD_BOUNDARY:
        term->empty = FILTER_ALL;
        break;
    }
}

static Term *reverse_list(Term *list) {
    Term *reversed = nullptr;
    for (Term *next; list; reversed = list, list = next) {
        next = list->next;
        list->next = reversed;
    }
    return reversed;
}

static void propagate_following(Term *term, Filter following) {
    term->following = following;
    if (!term->child)
        return;
    if (term->kind == TERM_LOOKAHEAD || term->kind == TERM_LOOKBEHIND)
        following = FILTER_ALL;
    if (term->kind == TERM_REPEAT && term->max_count > 1)
        following |= term->consuming;
    Term *reversed = reverse_list(term->child);
    for (Term *child = reversed; child; child = child->next) {
        propagate_following(child, following);
        if (term->kind == TERM_SEQUENCE)
            following = term_get_filter(child, following);
    }
    reverse_list(reversed);
}

void tree_analyze(Tree *tree, Scratch *scratch) {
    analyze_term(scratch, tree->root);
    propagate_following(tree->root, FILTER_ALL);
}
