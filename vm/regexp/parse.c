/* Parses regular expression patterns, including the Annex B syntax that is allowed outside Unicode
 * mode. */
#include "vm/regexp/parser.h"

enum { MAX_PATTERN_LENGTH = 1 << 20, MAX_NESTING = 1000, MAX_CAPTURES = 1 << 15 };

void regexp_parser_fail(Parser *parser, const char *error) {
    if (!parser->error)
        parser->error = error;
    parser->pattern.length = 0;
}

void regexp_parser_nest(Parser *parser) {
    if (++parser->depth > MAX_NESTING)
        regexp_parser_fail(parser, "Groups and classes are nested more than 1000 deep");
}

/* Reads a capture group name and its closing `>`. */
static StringView read_group_name(Parser *parser) {
    uint32_t max_length = 0, length = 0;
    while (peek_unit(parser, max_length) != '>' && peek_unit(parser, max_length) != END_OF_PATTERN)
        max_length++;
    uint16_t *units = scratch_alloc(parser->scratch, max_length * sizeof(uint16_t));
    do {
        uint32_t code_point = accept_text(parser, "\\u")
                                  ? (uint32_t)regexp_read_unicode_escape(parser, true)
                                  : read_character(parser, true);
        if (code_point > LAST_CODE_POINT || !(length == 0 ? code_point_is_name_start(code_point)
                                                          : code_point_is_name_part(code_point))) {
            regexp_parser_fail(parser, "Invalid capture group name");
            break;
        }
        if (code_point > UINT16_MAX)
            units[length++] = code_point_to_lead(code_point);
        units[length++] =
            code_point > UINT16_MAX ? code_point_to_trail(code_point) : (uint16_t)code_point;
    } while (!accept_text(parser, ">"));
    return (StringView){units, length, true};
}

ALWAYS_INLINE size_t get_name_table_size(const Tree *tree) {
    return 2 * (size_t)tree->capture_count;
}

/* Returns the entry of `parser->name_table` for `name`, which is 0 if no capture has that name. */
static uint32_t *find_name_entry(const Parser *parser, StringView name) {
    size_t size = get_name_table_size(parser->tree);
    for (size_t index = view_compute_hash(name) % size;; index = (index + 1) % size) {
        uint32_t *entry = &parser->name_table[index];
        if (!*entry || view_equals(parser->tree->names[*entry].text, name))
            return entry;
    }
}

static void declare_name(Parser *parser, uint32_t capture, StringView name) {
    uint32_t *entry = find_name_entry(parser, name);
    parser->tree->names[capture] = (CaptureName){.text = name, .previous_duplicate = *entry};
    if (*entry)
        parser->tree->names[*entry].next_duplicate = capture;
    *entry = capture;
}

/* Counts the captures, and declares their names if `tree->names` is allocated. Returns whether any
 * capture is named. This runs before parsing, because a backreference may precede its capture. It
 * can ignore that classes nest under the v flag, where they contain no unescaped parenthesis. */
static bool scan_captures(Parser *parser) {
    bool in_class = false, has_named_capture = false;
    uint32_t capture_count = 1;
    for (uint32_t unit; (unit = read_character(parser, false)) != END_OF_PATTERN;) {
        if (unit == '\\')
            read_character(parser, false);
        else if (unit == '[' || unit == ']')
            in_class = unit == '[';
        if (unit != '(' || in_class)
            continue;
        bool is_named = !is_one_of(peek_unit(parser, 2), "=!") && accept_text(parser, "?<");
        if (is_named && parser->tree->names)
            declare_name(parser, capture_count, read_group_name(parser));
        has_named_capture |= is_named;
        if ((is_named || peek_unit(parser, 0) != '?') && ++capture_count > MAX_CAPTURES)
            regexp_parser_fail(parser, "More than 32767 captures");
    }
    parser->tree->capture_count = capture_count;
    parser->index = 0;
    return has_named_capture;
}

/* Two captures may share a name only if they are in different alternatives of some disjunction.
 * That relation is transitive in source order, so the previous duplicate is the only one to test.
 */
static void check_duplicate_name(Parser *parser, uint32_t capture) {
    uint32_t duplicate = parser->error ? 0 : parser->tree->names[capture].previous_duplicate;
    if (!duplicate)
        return;
    const OpenDisjunction *common = parser->disjunction;
    while (duplicate < common->first_capture)
        common = common->outer;
    if (duplicate >= common->alternative_capture)
        regexp_parser_fail(parser, "Duplicate capture group name");
}

static Term *create_term(Parser *parser, TermKind kind) {
    Term *term = SCRATCH_NEW(parser->scratch, Term);
    term->kind = kind;
    term->flags = (uint8_t)parser->flags;
    term->first_capture = term->end_capture = (uint16_t)parser->next_capture;
    return term;
}

/* Reads a backreference after a backslash into `term`, or consumes nothing and returns false. */
static bool parse_backreference(Parser *parser, Term *term) {
    if (parser->tree->names && accept_text(parser, "k<")) {
        term->is_by_name = true;
        term->target = *find_name_entry(parser, read_group_name(parser));
        if (!term->target)
            regexp_parser_fail(parser, "Invalid named capture referenced");
        return true;
    }
    if (peek_unit(parser, 0) - '1' >= 9)
        return false;
    uint32_t start = parser->index;
    double target = regexp_read_number(parser, 10);
    if (target < parser->tree->capture_count)
        term->target = (uint32_t)target;
    else
        parser->index = start;
    return term->target;
}

/* Whether `character` is a code unit that cannot be half of a character. */
ALWAYS_INLINE bool is_whole_unit(const Parser *parser, uint32_t character) {
    return character <= UINT16_MAX && !(parser->is_unicode && unit_is_surrogate(character));
}

static void parse_atom_escape(Parser *parser, Term *term) {
    if (is_one_of(peek_unit(parser, 0), "bB")) {
        term->kind = TERM_WORD_BOUNDARY;
        term->is_negated = read_character(parser, false) == 'B';
    } else if (parse_backreference(parser, term)) {
        term->kind = TERM_BACKREFERENCE;
        parser->tree->has_backreference = true;
    } else {
        const ClassItem *item = term->item = regexp_parse_escape(parser, false);
        if (item->kind == ITEM_RANGE && is_whole_unit(parser, item->first)) {
            uint16_t *unit = SCRATCH_NEW(parser->scratch, uint16_t);
            *unit = (uint16_t)item->first;
            term->kind = TERM_LITERAL;
            term->literal = (StringView){unit, 1, true};
        }
    }
}

/* Reads modifier letters that are not in `*seen`, adds them to it, and returns them. */
static RegExpFlags read_modifier_letters(Parser *parser, RegExpFlags *seen) {
    for (RegExpFlags flags = 0;; parser->index++) {
        uint32_t letter = peek_unit(parser, 0);
        RegExpFlags flag = letter == 'i'   ? REGEXP_IGNORE_CASE
                           : letter == 'm' ? REGEXP_MULTILINE
                           : letter == 's' ? REGEXP_DOT_ALL
                                           : 0;
        if (!(flag & ~*seen))
            return flags;
        *seen |= flag;
        flags |= flag;
    }
}

/* Parses `ims-ims:`, or the colon alone, and applies the modifiers to `parser->flags`. */
static void parse_modifiers(Parser *parser) {
    RegExpFlags seen = 0;
    parser->flags |= read_modifier_letters(parser, &seen);
    bool has_minus = accept_text(parser, "-");
    if (has_minus)
        parser->flags &= ~read_modifier_letters(parser, &seen);
    if ((has_minus && !seen) || !accept_text(parser, ":"))
        regexp_parser_fail(parser, "Invalid group");
}

static Term *parse_disjunction(Parser *parser);

static void parse_group(Parser *parser, Term *term) {
    regexp_parser_nest(parser);
    bool was_backward = parser->is_backward;
    if (!accept_text(parser, "?")) {
        term->kind = TERM_CAPTURE;
        parser->next_capture++;
    } else if (accept_text(parser, "=") || (term->is_negated = accept_text(parser, "!"))) {
        term->kind = TERM_LOOKAHEAD;
        parser->is_backward = false;
    } else if (accept_text(parser, "<=") || (term->is_negated = accept_text(parser, "<!"))) {
        term->kind = TERM_LOOKBEHIND;
        parser->is_backward = true;
    } else if (accept_text(parser, "<")) {
        term->kind = TERM_CAPTURE;
        read_group_name(parser);
        check_duplicate_name(parser, parser->next_capture++);
    } else {
        term->kind = TERM_SEQUENCE;
        parse_modifiers(parser);
    }
    term->child = parse_disjunction(parser);
    term->end_capture = (uint16_t)parser->next_capture;
    if (!accept_text(parser, ")"))
        regexp_parser_fail(parser, "Unterminated group");
    parser->flags = term->flags;
    parser->is_backward = was_backward;
    parser->depth--;
}

/* Returns false and consumes nothing if there is no quantifier. */
ALWAYS_INLINE bool read_quantifier(Parser *parser, double *min_count, double *max_count) {
    if (!is_one_of(peek_unit(parser, 0), "*+?{"))
        return false;
    uint32_t start = parser->index, unit = read_character(parser, false);
    *min_count = unit == '+';
    *max_count = unit == '?' ? 1 : __builtin_inf();
    if (unit != '{')
        return true;
    if ((*min_count = regexp_read_number(parser, 10)) >= 0) {
        if (!accept_text(parser, ","))
            *max_count = *min_count;
        else if (unit_to_digit(peek_unit(parser, 0)) < 10)
            *max_count = regexp_read_number(parser, 10);
        if (accept_text(parser, "}"))
            return true;
    }
    parser->index = start;
    return false;
}

/* Makes `term` a literal of the unit that was just read, and of the plain units after it to which
 * no quantifier applies. */
static void parse_literal(Parser *parser, Term *term) {
    uint32_t start = parser->index - 1;
    for (uint32_t unit;
         is_whole_unit(parser, unit = peek_unit(parser, 0)) && !is_one_of(unit, "^$\\.*+?()[]{}|");)
        parser->index++;
    if (parser->index > start + 1 && is_one_of(peek_unit(parser, 0), "*+?{"))
        parser->index--;
    term->kind = TERM_LITERAL;
    term->literal = view_get_range(parser->pattern, start, parser->index);
}

static Term *parse_atom(Parser *parser) {
    double min_count, max_count;
    if (read_quantifier(parser, &min_count, &max_count))
        regexp_parser_fail(parser, "Nothing to repeat");
    Term *term = create_term(parser, TERM_CLASS);
    uint32_t character = read_character(parser, parser->is_unicode);
    if (character == '^' || character == '$') {
        term->kind = character == '^' ? TERM_START : TERM_END;
    } else if (character == '.') {
        ItemKind excluded = parser->flags & REGEXP_DOT_ALL ? ITEM_OPERATION : ITEM_LINE_TERMINATOR;
        term->item = regexp_create_item(parser, excluded, true);
    } else if (character == '(') {
        parse_group(parser, term);
    } else if (character == '[') {
        term->item = regexp_parse_class(parser);
    } else if (character == '\\') {
        parse_atom_escape(parser, term);
    } else if (parser->is_unicode && is_one_of(character, "]{}")) {
        regexp_parser_fail(parser, "Lone quantifier brackets");
    } else if (is_whole_unit(parser, character)) {
        parse_literal(parser, term);
    } else {
        term->item = regexp_create_character_item(parser, character);
    }
    return term;
}

static Term *parse_term(Parser *parser) {
    Term *atom = parse_atom(parser);
    double min_count, max_count;
    bool is_quantifiable =
        atom->kind < TERM_LOOKAHEAD || (atom->kind == TERM_LOOKAHEAD && !parser->is_unicode);
    if (atom->kind == TERM_SEQUENCE)
        atom = atom->child;
    if (!is_quantifiable || !read_quantifier(parser, &min_count, &max_count))
        return atom;
    if (min_count > max_count)
        regexp_parser_fail(parser, "Numbers out of order in {} quantifier");
    Term *repeat = create_term(parser, TERM_REPEAT);
    repeat->child = atom;
    repeat->first_capture = atom->first_capture;
    repeat->min_count = min_count < UNBOUNDED ? (uint32_t)min_count : UNBOUNDED;
    repeat->max_count = max_count < UNBOUNDED ? (uint32_t)max_count : UNBOUNDED;
    repeat->is_lazy = accept_text(parser, "?");
    return repeat;
}

/* Returns a term of `kind` whose children are the list `children`, or else the only child. */
static Term *create_parent(Parser *parser, TermKind kind, Term *children, uint32_t first_capture) {
    if (children && !children->next)
        return children;
    Term *parent = create_term(parser, kind);
    parent->child = children;
    parent->first_capture = (uint16_t)first_capture;
    return parent;
}

static Term *parse_alternative(Parser *parser) {
    uint32_t first_capture = parser->next_capture;
    Term *terms = nullptr, **link = &terms;
    while (peek_unit(parser, 0) != END_OF_PATTERN && !is_one_of(peek_unit(parser, 0), "|)")) {
        Term *term = parse_term(parser);
        term->next = *link;
        *link = term;
        if (!parser->is_backward)
            link = &term->next;
    }
    return create_parent(parser, TERM_SEQUENCE, terms, first_capture);
}

static Term *parse_disjunction(Parser *parser) {
    OpenDisjunction disjunction = {parser->disjunction, parser->next_capture, 0};
    Term *alternatives = nullptr, **link = &alternatives;
    parser->disjunction = &disjunction;
    do {
        disjunction.alternative_capture = parser->next_capture;
        *link = parse_alternative(parser);
        link = &(*link)->next;
    } while (accept_text(parser, "|"));
    parser->disjunction = disjunction.outer;
    return create_parent(parser, TERM_DISJUNCTION, alternatives, disjunction.first_capture);
}

const char *tree_parse(Tree *tree, Scratch *scratch, StringView pattern, RegExpFlags flags) {
    if (pattern.length > MAX_PATTERN_LENGTH)
        return "The pattern is longer than 2^20 code units";
    Parser parser = {.tree = tree,
                     .scratch = scratch,
                     .pattern = pattern,
                     .flags = flags,
                     .is_unicode = flags & REGEXP_EITHER_UNICODE,
                     .next_capture = 1};
    *tree = (Tree){};
    if (scan_captures(&parser)) {
        tree->names = scratch_alloc(scratch, tree->capture_count * sizeof(CaptureName));
        parser.name_table = scratch_alloc(scratch, get_name_table_size(tree) * sizeof(uint32_t));
        scan_captures(&parser);
    }
    tree->root = parse_disjunction(&parser);
    if (peek_unit(&parser, 0) != END_OF_PATTERN)
        regexp_parser_fail(&parser, "Unmatched ')'");
    return parser.error;
}
