/* Helpers for the natives that match a RegExp. Each native sets lastIndex and records the match
 * only after allocating its result, so that it can be aborted. */
#pragma once

#include "vm/natives/string.h"
#include "vm/regexp/regexp.h"
#include "vm/runtime/array.h"

/* The properties of a RegExp, and of the library's regExpState, in order. */
enum { SLOT_SOURCE, SLOT_FLAGS, SLOT_PROGRAM, SLOT_LAST_INDEX, SLOT_COUNT };
enum {
    STATE_TEMPLATE,  /* a RegExp, for its shape */
    STATE_RESULT,    /* a result of exec, for its shape */
    STATE_PROTOTYPE, /* an array of the initial values of RegExp.prototype */
    /* The inputs of the last match. RegExp.$1 and the other legacy accessors repeat that match. */
    STATE_PROGRAM,
    STATE_SUBJECT,
    STATE_START,
};

ALWAYS_INLINE Object *regexp_get_state(void) {
    return realm_get_cell(ROOT_REGEXP_STATE);
}

ALWAYS_INLINE void *regexp_get_state_cell(uint32_t slot) {
    return value_to_cell(regexp_get_state()->slots[slot].value);
}

/* The state for finding successive matches of one program in one subject. It must not be copied. */
typedef struct {
    Object *object;
    Value program, subject;
    RegExpFlags flags;
    int32_t last_start; /* of the last match found, or -1 */
    Matcher matcher;
    int32_t inline_registers[256];
} Search;

/* Leaves `search->object` undefined. */
ALWAYS_INLINE void search_init_with_program(Search *search, Value program_cell, Value subject) {
    const RegExpProgram *program = regexp_get_program(program_cell);
    int32_t *registers = search->inline_registers;
    if (UNLIKELY(program->register_count > COUNT_OF(search->inline_registers))) {
        size_t size = sizeof(Bytes) + program->register_count * sizeof *registers;
        registers = (int32_t *)((Bytes *)cell_new(CELL_BYTES, size))->data;
    }
    search->program = program_cell;
    search->subject = subject;
    search->flags = program->flags;
    search->last_start = -1;
    search->matcher = (Matcher){.program = program,
                                .subject = string_get_view(subject),
                                .is_sticky = program->flags & REGEXP_STICKY,
                                .max_backtracks = UINT32_MAX,
                                .registers = registers};
}

ALWAYS_INLINE void search_init(Search *search, Value regexp, Value subject) {
    search->object = value_to_cell(regexp);
    search_init_with_program(search, object_get_slot(search->object, SLOT_PROGRAM), subject);
}

ALWAYS_INLINE RegExpFlags regexp_get_flags(const Object *regexp) {
    return (RegExpFlags)value_to_int(object_get_slot(regexp, SLOT_FLAGS));
}

ALWAYS_INLINE Value match_get_capture(const Search *search, Span span) {
    return span.start < 0
               ? VALUE_UNDEFINED
               : string_get_substring(search->subject, (uint32_t)span.start, (uint32_t)span.end);
}

/* Returns whether `value` is a RegExp with the initial shape and a lastIndex that needs no
 * conversion. */
ALWAYS_INLINE bool regexp_is_ordinary(Value value) {
    if (!value_has_class(value, CLASS_REGEXP))
        return false;
    const Object *regexp = value_to_cell(value);
    return object_get_shape(regexp) == object_get_shape(regexp_get_state_cell(STATE_TEMPLATE)) &&
           regexp->slots[SLOT_LAST_INDEX].value.bits <= INT32_MAX;
}

ALWAYS_INLINE const ValueSlot *regexp_get_prototype_values(void) {
    const Object *prototype = object_get_prototype(regexp_get_state_cell(STATE_TEMPLATE));
    return ((Vector *)slot_get_cell(prototype->overflow))->values;
}

/* Returns whether `value` is an ordinary RegExp whose prototype still has its initial members.
 * Deleting a member clears its slot or moves the later slots, so the comparison detects it. */
ALWAYS_INLINE bool regexp_is_unmodified(Value value) {
    const Array *expected = regexp_get_state_cell(STATE_PROTOTYPE);
    size_t size = expected->length * sizeof(ValueSlot);
    return regexp_is_ordinary(value) &&
           object_get_shape(object_get_prototype(value_to_cell(value)))->count >=
               expected->length &&
           bytes_find_mismatch(regexp_get_prototype_values(), array_get_elements(expected)->values,
                               size) == size;
}

/* Returns the spans of the first match at or after `start`, the whole match first, or NULL. */
const Span *search_find_match(Search *search, uint32_t start);

/* Implements the specification's AdvanceStringIndex. */
uint32_t search_advance_index(const Search *search, uint32_t index);

const Span *search_find_next_match(Search *search, Span previous);

const Span *search_find_exec_match(Search *search);

void search_record_match(const Search *search);

/* Updates lastIndex from `match`, which may be NULL, records the last match, and returns
 * `result`. */
Value search_commit_result(const Search *search, const Span *match, Value result);

Value match_create_groups(const Matcher *matcher, const Array *captures);

/* Returns an array of the captures, followed by `extra_count` holes. */
Array *match_create_captures(const Search *search, uint32_t extra_count);

Value match_create_result(const Search *search);

Value regexp_exec_ordinary(Value regexp, Value subject);
