/* Fast paths of the String methods that take an unmodified RegExp. */
#include "vm/natives/match.h"

static bool has_unmodified_regexp(Call call) {
    return value_is_string(call_get_this(call)) && regexp_is_unmodified(call.arguments[0]);
}

static Value string_match(Call call) {
    if (!has_unmodified_regexp(call))
        return NATIVE_USE_FALLBACK;
    if (!(regexp_get_flags(value_to_cell(call.arguments[0])) & REGEXP_GLOBAL))
        return regexp_exec_ordinary(call.arguments[0], call_get_this(call));
    Search search;
    search_init(&search, call.arguments[0], call_get_this(call));
    const Span *match = search_find_match(&search, 0);
    Array *all = match ? array_new(0) : NULL;
    for (; match; match = search_find_next_match(&search, *match))
        array_push(all, match_get_capture(&search, *match));
    return search_commit_result(&search, NULL, all ? value_from_object(all) : VALUE_NULL);
}

static Value string_search(Call call) {
    if (!has_unmodified_regexp(call))
        return NATIVE_USE_FALLBACK;
    Search search;
    search_init(&search, call.arguments[0], call_get_this(call));
    search_find_match(&search, 0);
    search_record_match(&search);
    return value_from_int(search.last_start);
}

static StringView get_capture_view(const Substitution *match, uint32_t index) {
    Span span = ((const Matcher *)match->context)->spans[index];
    return span.start < 0
               ? STRING_VIEW("")
               : view_get_range(match->subject, (uint32_t)span.start, (uint32_t)span.end);
}

static StringView get_capture_by_name(const Substitution *match, StringView name) {
    const Matcher *matcher = match->context;
    for (uint32_t i = 1; name.length > 0 && i < matcher->program->capture_count; i++)
        if (view_equals(regexp_get_group_name(matcher->program, i), name))
            return get_capture_view(match, regexp_resolve_duplicate(matcher, i));
    return STRING_VIEW("");
}

static Value replace_matches(Call call, bool all) {
    if (!value_is_object(call.arguments[0]))
        return call_replace_string(call, all);
    if (!has_unmodified_regexp(call) || value_is_object(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    StringView replacement = string_get_view(call_get_string(call, 1));
    Search search;
    search_init(&search, call.arguments[0], call_get_this(call));
    bool global = search.flags & REGEXP_GLOBAL;
    if (all && !global)
        return NATIVE_USE_FALLBACK;
    const Span *match = global ? search_find_match(&search, 0) : search_find_exec_match(&search);
    if (!match)
        return search_commit_result(&search, NULL, search.subject);
    Substitution substitution = {
        .subject = search.matcher.subject,
        .capture_count = search.matcher.program->capture_count - 1,
        .get_capture = get_capture_view,
        .get_named_capture = search.matcher.program->names_offset ? get_capture_by_name : NULL,
        .context = &search.matcher};
    Builder builder;
    builder_init(&builder);
    do {
        builder_append(&builder, view_get_range(search.matcher.subject, substitution.end,
                                                (uint32_t)match->start));
        substitution.start = (uint32_t)match->start;
        substitution.end = (uint32_t)match->end;
        builder_append_replacement(&builder, replacement, &substitution);
    } while (global && (match = search_find_next_match(&search, *match)));
    builder_append(&builder, view_get_range(search.matcher.subject, substitution.end,
                                            search.matcher.subject.length));
    return search_commit_result(&search, match, builder_finish(&builder));
}

static Value string_replace(Call call) {
    return replace_matches(call, false);
}

static Value string_replace_all(Call call) {
    return replace_matches(call, true);
}

/* Takes (regexp, subject). Returns a list with three elements for each match: its start, its end
 * and the replacer function's arguments. Returns undefined if `regexp` has been modified. */
static Value list_replacer_calls(Call call) {
    if (!regexp_is_unmodified(call.arguments[0]))
        return VALUE_UNDEFINED;
    Search search;
    search_init(&search, call.arguments[0], call.arguments[1]);
    bool global = search.flags & REGEXP_GLOBAL, named = search.matcher.program->names_offset;
    Array *calls = array_new(0);
    const Span *match = global ? search_find_match(&search, 0) : search_find_exec_match(&search);
    while (match) {
        Array *arguments = match_create_captures(&search, 2 + named);
        ValueSlot *rest =
            array_get_elements(arguments)->values + search.matcher.program->capture_count;
        slot_init(&rest[0], value_from_int(match->start));
        slot_init(&rest[1], search.subject);
        if (named)
            slot_init(&rest[2], match_create_groups(&search.matcher, arguments));
        array_push(calls, value_from_int(match->start));
        array_push(calls, value_from_int(match->end));
        array_push(calls, value_from_object(arguments));
        if (!global)
            break;
        match = search_find_next_match(&search, *match);
    }
    return search_commit_result(&search, match, value_from_object(calls));
}

/* Takes (regexp, subject, limit) and returns the substrings, or undefined if `regexp` has been
 * modified. A non-sticky search is equivalent to a sticky match at each position. */
static Value split_by_regexp(Call call) {
    if (!regexp_is_unmodified(call.arguments[0]) || value_is_object(call.arguments[2]))
        return VALUE_UNDEFINED;
    uint32_t limit = call_get_split_limit(call, 2), consumed_end = 0;
    Search search;
    search_init(&search, call.arguments[0], call.arguments[1]);
    search.matcher.is_sticky = false;
    uint32_t length = search.matcher.subject.length;
    Array *substrings = array_new(0);
    if (length == 0 && limit > 0 && search_find_match(&search, 0))
        limit = 0;
    for (uint32_t from = 0; from < length && substrings->length < limit;) {
        int32_t last_start = search.last_start;
        const Span *match = search_find_match(&search, from);
        if (!match || (uint32_t)match->start == length) {
            search.last_start = last_start;
            break;
        }
        if ((uint32_t)match->end == consumed_end) {
            from = search_advance_index(&search, from);
            continue;
        }
        array_push(substrings,
                   string_get_substring(search.subject, consumed_end, (uint32_t)match->start));
        for (uint32_t i = 1;
             i < search.matcher.program->capture_count && substrings->length < limit; i++)
            array_push(substrings, match_get_capture(&search, match[i]));
        from = consumed_end = (uint32_t)match->end;
    }
    if (substrings->length < limit)
        array_push(substrings, string_get_substring(search.subject, consumed_end, length));
    search_record_match(&search);
    return value_from_object(substrings);
}

const NativeEntry string_match_natives[] = {
    {"regExpListReplacerCalls", list_replacer_calls},
    {"regExpSplit", split_by_regexp},
    {"stringMatch", string_match},
    {"stringReplace", string_replace},
    {"stringReplaceAll", string_replace_all},
    {"stringSearch", string_search},
    {},
};
