/* Generates a program from an analyzed tree. No term is emitted twice, so the program's size is
 * linear in the tree's. */
#include "vm/regexp/instructions.h"
#include "vm/regexp/tree.h"

enum { INITIAL_CODE_WORDS = 256 };

typedef struct {
    const Tree *tree;
    Scratch *scratch;
    uint32_t *code;
    uint32_t word_count, capacity;
    uint32_t register_count;
    const Term *leading_loop; /* see SearchHints */
    bool is_backward;
    /* Whether a match may bypass or repeat the current term. If it may not, every match overwrites
     * the term's captures, which then need no undo records. */
    bool is_conditional;
} Emitter;

/* Returns `count` zeroed words at the end of the code, which are valid until the next call. */
static void *append_words(Emitter *emitter, size_t count) {
    size_t end = emitter->word_count + count;
    if (UNLIKELY(end > emitter->capacity)) {
        if (end >= MAX_CODE_WORDS)
            regexp_throw_too_large();
        emitter->capacity = (uint32_t)size_min(2 * end, MAX_CODE_WORDS - 1);
        uint32_t *code = charset_allocate_words(emitter->scratch, emitter->capacity);
        bytes_copy(code, emitter->code, emitter->word_count * sizeof *code);
        emitter->code = code;
    }
    emitter->word_count = (uint32_t)end;
    return emitter->code + end - count;
}

static void *emit_instruction(Emitter *emitter, RegExpOpcode opcode, size_t operand,
                              size_t word_count) {
    uint32_t *header = append_words(emitter, word_count);
    *header = opcode | (uint32_t)operand << OPERAND_SHIFT;
    return header;
}

/* Returns the index of the instruction. */
static uint32_t emit_word(Emitter *emitter, RegExpOpcode opcode, uint32_t operand) {
    emit_instruction(emitter, opcode, operand, 1);
    return emitter->word_count - 1;
}

/* Unresolved branches form a list through their operands, which ends with 0. This resolves the list
 * that starts at `branch` to the end of the code. */
static void resolve_branches(Emitter *emitter, uint32_t branch) {
    while (branch) {
        uint32_t *header = &emitter->code[branch];
        branch = *header >> OPERAND_SHIFT;
        *header = (uint8_t)*header | emitter->word_count << OPERAND_SHIFT;
    }
}

/* Emits a choice between the code that comes next, which can match only at `preferred`, and a
 * branch target, which can match only at `fallback`. Returns the branch, linked to `list`. */
static uint32_t emit_choice(Emitter *emitter, Filter preferred, Filter fallback, uint32_t list) {
    if (emitter->is_backward || filter_is_empty(~preferred))
        return emit_word(emitter, RE_FORK, list);
    uint32_t branch = emitter->word_count;
    RegExpOpcode opcode = filter_is_empty(preferred & fallback) ? RE_GUARD : RE_GUARDED_FORK;
    GuardInstruction *guard = emit_instruction(emitter, opcode, list, WORD_COUNT(GuardInstruction));
    guard->filter = preferred;
    return branch;
}

/* Emits an instruction of `fixed_words` that ends with an EncodedSet. */
static void *emit_with_set(Emitter *emitter, RegExpOpcode opcode, size_t fixed_words, CharSet set) {
    size_t skipped_count = charset_find_rank(set, BITMAP_BITS) / 2 * 2;
    size_t boundary_count = set.count - skipped_count, word_count = fixed_words + boundary_count;
    uint32_t *words = emit_instruction(emitter, opcode, word_count, word_count);
    EncodedSet *encoded = (EncodedSet *)(words + fixed_words) - 1;
    charset_fill_bitmap(set, encoded->bitmap, BITMAP_BITS);
    encoded->boundary_count = (uint32_t)boundary_count;
    if (boundary_count > 0)
        bytes_copy(encoded + 1, set.boundaries + skipped_count, boundary_count * sizeof *words);
    return words;
}

/* Returns false unless `set` consists of one or two code units that are no surrogates. */
static bool convert_to_pair(CharSet set, UnitPair *pair) {
    if (set.count == 0 || set.count > 4)
        return false;
    uint32_t first = set.boundaries[0], last = set.boundaries[set.count - 1] - 1;
    *pair = (UnitPair){(uint16_t)first, (uint16_t)last};
    return last < 0xD800 &&
           (set.count == 2 ? last - first <= 1
                           : set.boundaries[1] == first + 1 && set.boundaries[2] == last);
}

/* Appends `pair` to the RE_UNITS at index `run`, which ends the code, or to a new one if `run` is
 * 0. Returns the index. */
static uint32_t emit_pair(Emitter *emitter, UnitPair pair, uint32_t run) {
    if (!run)
        run = emit_word(emitter, RE_UNITS, 0);
    *(UnitPair *)append_words(emitter, 1) = pair;
    emitter->code[run] += 1 << OPERAND_SHIFT;
    return run;
}

/* Takes and returns `run` as emit_pair() does. */
static uint32_t emit_set(Emitter *emitter, CharSet set, uint32_t run) {
    UnitPair pair;
    if (convert_to_pair(set, &pair))
        return emit_pair(emitter, pair, run);
    emit_with_set(emitter, RE_SET, WORD_COUNT(SetInstruction), set);
    return 0;
}

static void emit_literal(Emitter *emitter, const Term *term) {
    bool ignores_case = term->flags & REGEXP_IGNORE_CASE;
    if (term->literal.length == 1 && !ignores_case) {
        emit_word(emitter, RE_UNIT, view_get_unit(term->literal, 0));
        return;
    }
    for (uint32_t i = 0, run = 0; i < term->literal.length; i++) {
        uint16_t unit = view_get_unit(term->literal, i);
        run = ignores_case
                  ? emit_set(emitter, class_evaluate_character(emitter->scratch, unit, term->flags),
                             run)
                  : emit_pair(emitter, (UnitPair){unit, unit}, run);
    }
}

static void emit_strings(Emitter *emitter, const Term *term) {
    StringSet set = term->strings;
    size_t word_count = WORD_COUNT(StringsInstruction) + set.word_count;
    StringsInstruction *strings = emit_instruction(emitter, RE_STRINGS, word_count, word_count);
    strings->row_count = (uint32_t)(set.word_count / (1 + *set.words));
    strings->ignores_case = term->flags & REGEXP_IGNORE_CASE;
    bytes_copy(strings + 1, set.words, set.word_count * sizeof *set.words);
}

/* Emits a term that matches exactly `term->min_length` characters. To match it backward, the
 * program steps back over it both before and after matching it forward. */
static void emit_characters(Emitter *emitter, const Term *term) {
    if (emitter->is_backward)
        emit_word(emitter, RE_STEP_BACK, term->min_length);
    if (term->kind == TERM_LITERAL)
        emit_literal(emitter, term);
    else if (term->kind == TERM_SET)
        emit_set(emitter, term->set, 0);
    else
        emit_strings(emitter, term);
    if (emitter->is_backward)
        emit_word(emitter, RE_STEP_BACK, term->min_length);
}

static void emit_term(Emitter *emitter, const Term *term);

static void emit_conditional(Emitter *emitter, const Term *term) {
    bool was_conditional = emitter->is_conditional;
    emitter->is_conditional = true;
    emit_term(emitter, term);
    emitter->is_conditional = was_conditional;
}

static void emit_disjunction(Emitter *emitter, const Term *term) {
    /* `overlap` is where at least two alternatives can match. */
    Filter covered = FILTER_NONE, overlap = FILTER_NONE;
    for (const Term *child = term->child; child; child = child->next) {
        overlap |= covered & term_get_filter(child, term->following);
        covered |= term_get_filter(child, term->following);
    }
    uint32_t exits = 0;
    const Term *child = term->child;
    for (; child->next; child = child->next) {
        uint32_t choice = emit_choice(emitter, term_get_filter(child, term->following), overlap, 0);
        emit_conditional(emitter, child);
        exits = emit_word(emitter, RE_JUMP, exits);
        resolve_branches(emitter, choice);
    }
    emit_conditional(emitter, child);
    resolve_branches(emitter, exits);
}

static void emit_capture(Emitter *emitter, const Term *term) {
    bool needs_undo = emitter->is_conditional || emitter->tree->has_backreference;
    RegExpOpcode save = needs_undo ? RE_SAVE : RE_SAVE_WITHOUT_UNDO;
    emit_word(emitter, save, 2 * term->first_capture + emitter->is_backward);
    emit_term(emitter, term->child);
    emit_word(emitter, save, 2 * term->first_capture + !emitter->is_backward);
}

static void emit_set_loop(Emitter *emitter, const Term *term) {
    bool is_possessive =
        term->min_count == term->max_count || filter_is_empty(term->consuming & term->following);
    RegExpOpcode opcode = is_possessive   ? RE_POSSESSIVE_LOOP
                          : term->is_lazy ? RE_LAZY_LOOP
                                          : RE_GREEDY_LOOP;
    LoopInstruction *loop =
        emit_with_set(emitter, opcode, WORD_COUNT(LoopInstruction), term->child->set);
    loop->retry_header = term->is_lazy ? RE_LAZY_RETRY : RE_GREEDY_RETRY;
    loop->min_count = term->min_count;
    loop->extra_count = term->max_count - term->min_count;
    loop->skips_starts = term == emitter->leading_loop;
    loop->following = term->following;
}

/* Unsets the captures of the previous iteration, except one that the body always overwrites. */
static void emit_capture_reset(Emitter *emitter, const Term *repeat) {
    bool overwrites_first =
        repeat->child->kind == TERM_CAPTURE && !emitter->tree->has_backreference;
    size_t first = repeat->first_capture + overwrites_first;
    if (repeat->max_count > 1 && first < repeat->end_capture) {
        uint32_t *clear = emit_instruction(emitter, RE_CLEAR, 2 * first, 2);
        clear[1] = 2 * repeat->end_capture;
    }
}

/* Emits the choice between another iteration, which comes next, and leaving the loop. Returns the
 * branch that leaves, linked to `exits`. */
static uint32_t emit_iteration_choice(Emitter *emitter, const Term *repeat, uint32_t exits) {
    if (!repeat->is_lazy)
        return emit_choice(emitter, repeat->consuming, repeat->following, exits);
    uint32_t iterate = emit_choice(emitter, repeat->following, repeat->consuming, 0);
    exits = emit_word(emitter, RE_JUMP, exits);
    resolve_branches(emitter, iterate);
    return exits;
}

/* The specification's RepeatMatcher. */
static void emit_general_loop(Emitter *emitter, const Term *term) {
    bool may_be_empty = term->child->min_length == 0;
    bool is_optional = term->min_count == 0 && term->max_count == 1;
    bool is_counted =
        !is_optional && (term->max_count != UNBOUNDED || term->min_count > (may_be_empty ? 0 : 1));
    uint32_t count_register = emitter->register_count, start_register = count_register + is_counted;
    emitter->register_count = start_register + may_be_empty;

    uint32_t first_iteration = 0, exits = 0;
    if (is_counted)
        emit_word(emitter, RE_RESET_COUNT, count_register);
    else if (term->min_count == 1)
        first_iteration = emit_word(emitter, RE_JUMP, 0);
    uint32_t head = emitter->word_count;
    if (is_counted) {
        append_words(emitter, WORD_COUNT(CountInstruction));
        exits = head;
    }
    if (term->min_count < term->max_count)
        exits = emit_iteration_choice(emitter, term, exits);
    if (is_counted)
        *(CountInstruction *)(emitter->code + head) = (CountInstruction){
            RE_TEST_COUNT, count_register, term->min_count, term->max_count, emitter->word_count};
    resolve_branches(emitter, first_iteration);

    if (may_be_empty)
        emit_word(emitter, RE_SAVE, start_register);
    emit_capture_reset(emitter, term);
    emit_conditional(emitter, term->child);
    if (may_be_empty) {
        uint32_t *check = emit_instruction(emitter, RE_CHECK_PROGRESS, start_register, 2);
        check[1] = term->min_count;
    }
    if (is_counted)
        emit_word(emitter, RE_INCREMENT_COUNT, count_register);
    if (!is_optional)
        emit_word(emitter, RE_JUMP, head);
    resolve_branches(emitter, exits);
}

static void emit_lookaround(Emitter *emitter, const Term *term) {
    uint32_t first_register = emitter->register_count;
    bool was_backward = emitter->is_backward;
    emitter->register_count += 2;
    emitter->is_backward = term->kind == TERM_LOOKBEHIND;
    emit_word(emitter, RE_LOOK_BEGIN, first_register);
    if (term->is_negated) {
        uint32_t mismatch =
            emit_choice(emitter, term_get_filter(term->child, FILTER_ALL), FILTER_ALL, 0);
        emit_conditional(emitter, term->child);
        emit_word(emitter, RE_LOOK_REJECT, first_register);
        resolve_branches(emitter, mismatch);
    } else {
        emit_term(emitter, term->child);
        emit_word(emitter, RE_LOOK_ACCEPT, first_register);
    }
    emitter->is_backward = was_backward;
}

/* At most one capture with a given name is set, and the others match the empty string. */
static void emit_backreference(Emitter *emitter, const Term *term) {
    for (uint32_t capture = term->target; capture;
         capture = term->is_by_name ? emitter->tree->names[capture].previous_duplicate : 0) {
        BackreferenceInstruction *reference = emit_instruction(
            emitter, RE_BACKREFERENCE, capture, WORD_COUNT(BackreferenceInstruction));
        reference->ignores_case = term->flags & REGEXP_IGNORE_CASE;
        reference->is_backward = emitter->is_backward;
    }
}

static void emit_term(Emitter *emitter, const Term *term) {
    bool is_multiline = term->flags & REGEXP_MULTILINE;
    bool folds_case = term->flags & REGEXP_IGNORE_CASE && term->flags & REGEXP_EITHER_UNICODE;
    switch (term->kind) {
    case TERM_LITERAL:
    case TERM_SET:
    case TERM_STRINGS:
        emit_characters(emitter, term);
        break;
    case TERM_SEQUENCE:
        for (const Term *child = term->child; child; child = child->next)
            emit_term(emitter, child);
        break;
    case TERM_DISJUNCTION:
        emit_disjunction(emitter, term);
        break;
    case TERM_CAPTURE:
        emit_capture(emitter, term);
        break;
    case TERM_REPEAT:
        if (term->child->kind == TERM_SET && !emitter->is_backward)
            emit_set_loop(emitter, term);
        else
            emit_general_loop(emitter, term);
        break;
    case TERM_BACKREFERENCE:
        emit_backreference(emitter, term);
        break;
    case TERM_LOOKAHEAD:
    case TERM_LOOKBEHIND:
        emit_lookaround(emitter, term);
        break;
    case TERM_START:
        emit_word(emitter, is_multiline ? RE_LINE_START : RE_SUBJECT_START, 0);
        break;
    case TERM_END:
        emit_word(emitter, is_multiline ? RE_LINE_END : RE_SUBJECT_END, 0);
        break;
    case TERM_WORD_BOUNDARY:
        emit_word(emitter, RE_WORD_BOUNDARY,
                  (term->is_negated ? BOUNDARY_NEGATED : 0) |
                      (folds_case ? BOUNDARY_FOLDS_CASE : 0));
        break;
    case TERM_CLASS:
        unreachable();
    }
}

/* Returns the offset for regexp_get_view(). */
static uint32_t emit_view(Emitter *emitter, StringView text) {
    uint32_t offset = emitter->word_count;
    bool is_wide = !view_is_latin1(text);
    uint32_t *words = append_words(emitter, 1 + (((size_t)text.length << is_wide) + 3) / 4);
    *words = text.length << 1 | is_wide;
    view_copy_units(words + 1, is_wide, text);
    return offset;
}

static uint32_t emit_names(Emitter *emitter) {
    const Tree *tree = emitter->tree;
    uint32_t offset = emitter->word_count;
    append_words(emitter, tree->capture_count * WORD_COUNT(GroupName));
    for (uint32_t i = 1; i < tree->capture_count; i++) {
        const CaptureName *name = &tree->names[i];
        bool is_first = name->text.length > 0 && !name->previous_duplicate;
        GroupName encoded = {is_first ? emit_view(emitter, name->text) : 0, name->next_duplicate};
        ((GroupName *)(emitter->code + offset))[i] = encoded;
    }
    return offset;
}

Value tree_emit(const Tree *tree, Scratch *scratch, RegExpFlags flags) {
    const Term *root = tree->root;
    SearchHints hints = tree_find_search_hints(tree);
    Emitter emitter = {.tree = tree,
                       .scratch = scratch,
                       .code = charset_allocate_words(scratch, INITIAL_CODE_WORDS),
                       .capacity = INITIAL_CODE_WORDS,
                       .register_count = 2 * tree->capture_count,
                       .leading_loop = hints.leading_loop};
    emit_word(&emitter, RE_UNDO, 0);
    emit_word(&emitter, RE_NEXT_START, 0);
    emit_term(&emitter, root);
    emit_word(&emitter, RE_MATCH, 0);

    RegExpProgram header = {.flags = flags,
                            .capture_count = tree->capture_count,
                            .register_count = emitter.register_count,
                            .names_offset = tree->names ? emit_names(&emitter) : 0,
                            .max_literal_distance = hints.max_literal_distance,
                            .min_length = root->min_length,
                            .is_anchored = hints.is_anchored,
                            .start_filter = term_get_filter(root, FILTER_ALL)};
    if (hints.literal.length > 0)
        header.literal_offset = emit_view(&emitter, hints.literal);
    if (hints.has_prefix && !(flags & REGEXP_STICKY)) {
        header.prefix_offset = emitter.word_count;
        *(PrefixTable *)append_words(&emitter, WORD_COUNT(PrefixTable)) = hints.prefix;
    }

    size_t code_size = emitter.word_count * sizeof *emitter.code;
    Bytes *cell = cell_new(CELL_BYTES, sizeof(Bytes) + sizeof header + code_size);
    cell->length = sizeof header + code_size;
    *(RegExpProgram *)cell->data = header;
    bytes_copy(cell->data + sizeof header, emitter.code, code_size);
    return value_from_cell(cell);
}
