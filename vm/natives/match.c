/* Searches a subject string and creates the match results. */
#include "vm/natives/match.h"

const Span *search_find_match(Search *search, uint32_t start) {
    switch (regexp_match(&search->matcher, start)) {
    case MATCH_FOUND:
        search->last_start = search->matcher.spans->start;
        return search->matcher.spans;
    case MATCH_NONE:
        return NULL;
    case MATCH_STACK_LIMIT:
        throw_error(ERROR_RANGE, "A regular expression needs more than %u MiB to backtrack",
                    (uint32_t)(REGEXP_MAX_STACK_BYTES / MIB));
    default:
        throw_error(ERROR_RANGE, "A regular expression backtracked %u times in one match",
                    search->matcher.max_backtracks);
    }
}

uint32_t search_advance_index(const Search *search, uint32_t index) {
    if (!(search->flags & REGEXP_EITHER_UNICODE) || index >= search->matcher.subject.length)
        return index + 1;
    view_read_code_point(search->matcher.subject, &index);
    return index;
}

const Span *search_find_next_match(Search *search, Span previous) {
    uint32_t end = (uint32_t)previous.end;
    return search_find_match(
        search, previous.start == previous.end ? search_advance_index(search, end) : end);
}

ALWAYS_INLINE bool uses_last_index(RegExpFlags flags) {
    return flags & (REGEXP_GLOBAL | REGEXP_STICKY);
}

void search_record_match(const Search *search) {
    if (search->last_start < 0)
        return;
    Object *record = regexp_get_state();
    slot_store(record, &record->slots[STATE_PROGRAM], search->program);
    slot_store(record, &record->slots[STATE_SUBJECT], search->subject);
    slot_store(record, &record->slots[STATE_START], value_from_int(search->last_start));
}

Value search_commit_result(const Search *search, const Span *match, Value result) {
    if (uses_last_index(search->flags))
        object_set_slot(search->object, SLOT_LAST_INDEX, value_from_int(match ? match->end : 0));
    search_record_match(search);
    return result;
}

Value match_create_groups(const Matcher *matcher, const Array *captures) {
    if (!matcher->program->names_offset)
        return VALUE_UNDEFINED;
    Object *groups = object_new(NULL);
    for (uint32_t i = 1; i < matcher->program->capture_count; i++) {
        StringView name = regexp_get_group_name(matcher->program, i);
        if (name.length == 0)
            continue;
        Value capture = array_get_dense_element(captures, regexp_resolve_duplicate(matcher, i));
        object_add_property(groups, key_from_view(name), (Property){capture, ATTRIBUTES_DEFAULT});
    }
    return value_from_object(groups);
}

static Value match_create_indices(const Matcher *matcher) {
    Array *indices = array_new(matcher->program->capture_count);
    for (uint32_t i = 0; i < matcher->program->capture_count; i++) {
        Span span = matcher->spans[i];
        const ValueSlot ends[] = {{value_from_int(span.start)}, {value_from_int(span.end)}};
        slot_init(&array_get_elements(indices)->values[i],
                  span.start < 0 ? VALUE_UNDEFINED : value_from_object(array_from_values(ends, 2)));
    }
    object_add_property((Object *)indices, NAME_KEY(groups),
                        (Property){match_create_groups(matcher, indices), ATTRIBUTES_DEFAULT});
    return value_from_object(indices);
}

Array *match_create_captures(const Search *search, uint32_t extra_count) {
    Array *captures = array_new(search->matcher.program->capture_count + extra_count);
    ValueSlot *slots = array_get_elements(captures)->values;
    for (uint32_t i = 0; i < search->matcher.program->capture_count; i++)
        slot_init(&slots[i], match_get_capture(search, search->matcher.spans[i]));
    return captures;
}

Value match_create_result(const Search *search) {
    Array *result = match_create_captures(search, 0);
    const ValueSlot properties[] = {{value_from_int(search->last_start)},
                                    {search->subject},
                                    {match_create_groups(&search->matcher, result)}};
    slot_init_ref(&result->overflow,
                  vector_from_values(properties, COUNT_OF(properties), COUNT_OF(properties)));
    slot_init_ref(&result->shape, object_get_shape(regexp_get_state_cell(STATE_RESULT)));
    if (search->flags & REGEXP_INDICES)
        object_add_property((Object *)result, NAME_KEY(indices),
                            (Property){match_create_indices(&search->matcher), ATTRIBUTES_DEFAULT});
    return value_from_object(result);
}

const Span *search_find_exec_match(Search *search) {
    Value last_index = search->object->slots[SLOT_LAST_INDEX].value;
    return search_find_match(
        search, uses_last_index(search->flags) ? (uint32_t)value_to_int(last_index) : 0);
}

Value regexp_exec_ordinary(Value regexp, Value subject) {
    Search search;
    search_init(&search, regexp, subject);
    const Span *match = search_find_exec_match(&search);
    return search_commit_result(&search, match, match ? match_create_result(&search) : VALUE_NULL);
}
