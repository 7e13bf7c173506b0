/* Finds what lets a search skip start positions. */
#include "vm/regexp/tree.h"

/* Returns the term that every attempt reaches first, apart from assertions, or NULL. */
static const Term *find_leading_term(const Term *term) {
    while (term && (term->kind == TERM_SEQUENCE || term->kind == TERM_CAPTURE))
        for (term = term->child; term && term->kind >= TERM_LOOKAHEAD;)
            term = term->next;
    return term;
}

static bool is_anchored(const Term *term) {
    if (term->kind == TERM_DISJUNCTION) {
        for (term = term->child; term && is_anchored(term);)
            term = term->next;
        return !term;
    }
    if (term->kind == TERM_SEQUENCE || term->kind == TERM_CAPTURE)
        return term->child && is_anchored(term->child);
    return term->kind == TERM_START && !(term->flags & REGEXP_MULTILINE);
}

/* A longer literal is rarer. A literal at an unbounded distance can only rule out the whole
 * subject, so it ranks below all others, and is not worth a scan if it is a single unit. */
static size_t rank_literal(StringView literal, uint32_t max_distance) {
    if (max_distance < UNBOUNDED)
        return literal.length > 0 ? UNBOUNDED + literal.length : 0;
    return literal.length > 1 ? literal.length : 0;
}

/* `term` is part of every match, and starts at most `max_distance` units into it. */
static void find_required_literal(SearchHints *hints, const Term *term, uint32_t max_distance) {
    if (term->kind == TERM_LITERAL && !(term->flags & REGEXP_IGNORE_CASE) &&
        rank_literal(term->literal, max_distance) >
            rank_literal(hints->literal, hints->max_literal_distance)) {
        hints->literal = term->literal;
        hints->max_literal_distance = max_distance;
    }
    if (term->kind != TERM_SEQUENCE && term->kind != TERM_CAPTURE)
        return;
    for (const Term *child = term->child; child; child = child->next) {
        find_required_literal(hints, child, max_distance);
        max_distance = saturate_length(max_distance + child->max_length);
    }
}

/* Bit d stands for a distance of d units from the start of the match. */
typedef uint8_t DistanceSet;
static_assert(sizeof(DistanceSet) * 8 == MAX_PREFIX_LENGTH);

static DistanceSet include_greater_distances(DistanceSet distances) {
    return (DistanceSet)(distances | -distances);
}

static void allow_units(PrefixTable *table, Filter filter, DistanceSet distances) {
    for (uint32_t word = 0; word < sizeof filter / sizeof filter[0]; word++)
        for (uint32_t bits = filter[word]; bits; bits &= bits - 1)
            table->distances[word * 32 + (uint32_t)__builtin_ctz(bits)] |= distances;
}

static void allow_literal_unit(PrefixTable *table, uint32_t unit, bool ignores_case,
                               DistanceSet distances) {
    table->distances[size_min(unit, FILTER_OTHER)] |= distances;
    uint32_t letter = unit == LONG_S ? 's' : unit == KELVIN_SIGN ? 'k' : unit | 0x20;
    if (ignores_case && letter - 'a' < 26) {
        table->distances[letter] |= distances;
        table->distances[letter ^ 0x20] |= distances;
        table->distances[FILTER_OTHER] |= distances;
    }
}

/* Adds to `table` the units that `term` may consume if it starts at one of `starts`, and returns
 * the distances at which it may end. Both may be supersets. */
static DistanceSet fill_prefix_table(PrefixTable *table, const Term *term, DistanceSet starts) {
    DistanceSet ends = 0;
    switch (term->kind) {
    case TERM_LITERAL:
        for (uint32_t i = 0; starts && i < term->literal.length; i++, starts <<= 1)
            allow_literal_unit(table, view_get_unit(term->literal, i),
                               term->flags & REGEXP_IGNORE_CASE, starts);
        return starts;
    case TERM_SET:
        allow_units(table, term->consuming, starts);
        ends = (DistanceSet)(starts << 1);
        if (term->max_length == 1)
            return ends;
        table->distances[FILTER_OTHER] |= ends; /* a trail surrogate */
        return (DistanceSet)(ends | ends << 1);
    case TERM_SEQUENCE:
    case TERM_CAPTURE:
        for (const Term *child = term->child; starts && child; child = child->next)
            starts = fill_prefix_table(table, child, starts);
        return starts;
    case TERM_DISJUNCTION:
        for (const Term *child = term->child; child; child = child->next)
            ends |= fill_prefix_table(table, child, starts);
        return ends;
    case TERM_REPEAT:
        ends = fill_prefix_table(table, term->child,
                                 term->max_count > 1 ? include_greater_distances(starts) : starts);
        return term->min_count == 0 ? ends | starts : ends;
    case TERM_STRINGS:
    case TERM_BACKREFERENCE:
        ends = include_greater_distances(starts);
        allow_units(table, FILTER_ALL, ends);
        return ends;
    default:
        return starts;
    }
}

SearchHints tree_find_search_hints(const Tree *tree) {
    SearchHints hints = {.is_anchored = is_anchored(tree->root)};
    if (hints.is_anchored)
        return hints;
    find_required_literal(&hints, tree->root, 0);
    /* For a shorter match, the table rules out too few more positions than the start filter. */
    enum { MIN_PREFIX_LENGTH = 3 };
    hints.has_prefix = hints.literal.length == 0 && tree->root->min_length >= MIN_PREFIX_LENGTH;
    if (hints.has_prefix)
        fill_prefix_table(&hints.prefix, tree->root, 1);
    /* A later start within the loop's run would try a subset of the same end positions. Without
     * backreferences, the end position alone decides whether the rest matches. */
    const Term *leading = find_leading_term(tree->root);
    if (leading && leading->kind == TERM_REPEAT && leading->max_count == UNBOUNDED &&
        !tree->has_backreference)
        hints.leading_loop = leading;
    return hints;
}
