/* Expansion of `$` patterns in a replacement, and replacement with a string pattern. */
#include "vm/natives/string.h"
#include "vm/runtime/array.h"

/* Expands `pattern`, the text after a dollar sign, into `*expansion`. Returns the number of units
 * consumed, or 0 if it is not a valid pattern. */
static uint32_t expand_pattern(StringView pattern, const Substitution *match,
                               StringView *expansion) {
    uint32_t first = pattern.length > 0 ? view_get_unit(pattern, 0) : 0;
    switch (first) {
    case '$':
        *expansion = STRING_VIEW("$");
        return 1;
    case '&':
        *expansion = match->get_capture(match, 0);
        return 1;
    case '`':
        *expansion = view_get_range(match->subject, 0, match->start);
        return 1;
    case '\'':
        *expansion = view_get_range(match->subject, match->end, match->subject.length);
        return 1;
    case '<': {
        int32_t close = match->get_named_capture ? view_find_substring(pattern, STRING_VIEW(">"), 0)
                                                 : VIEW_NOT_FOUND;
        if (close > 0)
            *expansion =
                match->get_named_capture(match, view_get_range(pattern, 1, (uint32_t)close));
        return (uint32_t)(close + 1);
    }
    default: {
        uint32_t index = first - '0',
                 second = pattern.length > 1 ? view_get_unit(pattern, 1) - (uint32_t)'0' : 10;
        if (index > 9)
            return 0;
        bool two_digits = second <= 9 && index * 10 + second <= match->capture_count;
        if (two_digits)
            index = index * 10 + second;
        if (index == 0 || index > match->capture_count)
            return 0;
        *expansion = match->get_capture(match, index);
        return 1 + two_digits;
    }
    }
}

void builder_append_replacement(Builder *builder, StringView replacement,
                                const Substitution *match) {
    for (uint32_t i = 0; i < replacement.length;) {
        uint16_t unit = view_get_unit(replacement, i++);
        StringView expansion;
        uint32_t used = unit == '$'
                            ? expand_pattern(view_get_range(replacement, i, replacement.length),
                                             match, &expansion)
                            : 0;
        if (used)
            builder_append(builder, expansion);
        else
            builder_append_unit(builder, unit);
        i += used;
    }
}

static StringView get_matched_text(const Substitution *match, UNUSED uint32_t index) {
    return view_get_range(match->subject, match->start, match->end);
}

Value call_replace_string(Call call, bool all) {
    if (value_is_object(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    Value string = call_get_this_string(call);
    StringView text = string_get_view(string), needle = string_get_view(call_get_string(call, 0));
    StringView replacement = string_get_view(call_get_string(call, 1));
    int32_t found = view_find_substring(text, needle, 0);
    if (found < 0)
        return string;
    Substitution match = {.subject = text, .get_capture = get_matched_text};
    Builder builder;
    builder_init(&builder);
    while (found >= 0) {
        builder_append(&builder, view_get_range(text, match.end, (uint32_t)found));
        match.start = (uint32_t)found;
        match.end = match.start + needle.length;
        builder_append_replacement(&builder, replacement, &match);
        uint32_t next = match.end + (needle.length == 0);
        found =
            all && next <= text.length ? view_find_substring(text, needle, next) : VIEW_NOT_FOUND;
    }
    builder_append(&builder, view_get_range(text, match.end, text.length));
    return builder_finish(&builder);
}

enum {
    ARGUMENT_REPLACEMENT,
    ARGUMENT_SUBJECT,
    ARGUMENT_POSITION,
    ARGUMENT_CAPTURES,
    ARGUMENT_NAMED
};

static StringView get_argument_capture(const Substitution *match, uint32_t index) {
    const Value *arguments = match->context;
    Value capture = array_get_dense_element(value_to_cell(arguments[ARGUMENT_CAPTURES]), index);
    return value_is_string(capture) ? string_get_view(capture) : STRING_VIEW("");
}

/* A getter may supply a named group, so the first pass appends the referenced names to `list`, and
 * the second pass reads their values from `list` in the same order. */
typedef struct {
    Substitution match;
    Array *list;
    uint32_t *next_index;
} NamedGroups;

static StringView get_argument_group(const Substitution *match, StringView name) {
    const NamedGroups *groups = (const NamedGroups *)match;
    if (groups->next_index)
        return string_get_view(array_get_dense_element(groups->list, (*groups->next_index)++));
    array_push(groups->list, string_from_view(name));
    return STRING_VIEW("");
}

/* Takes (replacement, subject, position, captures, groups) and returns the replacement text.
 * `captures` holds strings or undefined, the whole match first. `groups` is undefined if there are
 * no named groups, null to return the list of referenced names instead, or the list of their
 * values. */
static Value substitute_match(Call call) {
    const Value *arguments = call.arguments;
    StringView subject = string_get_view(arguments[ARGUMENT_SUBJECT]);
    bool is_listing_names = value_is_null(arguments[ARGUMENT_NAMED]);
    uint32_t next_index = 0;
    NamedGroups groups = {
        .match = {.subject = subject,
                  .start = (uint32_t)value_to_number(arguments[ARGUMENT_POSITION]),
                  .capture_count =
                      ((Array *)value_to_cell(arguments[ARGUMENT_CAPTURES]))->length - 1,
                  .get_capture = get_argument_capture,
                  .get_named_capture =
                      value_is_undefined(arguments[ARGUMENT_NAMED]) ? NULL : get_argument_group,
                  .context = arguments},
        .list = is_listing_names ? array_new(0) : value_to_cell(arguments[ARGUMENT_NAMED]),
        .next_index = is_listing_names ? NULL : &next_index,
    };
    Substitution *match = &groups.match;
    match->end =
        (uint32_t)size_min(match->start + get_argument_capture(match, 0).length, subject.length);
    Builder builder;
    builder_init(&builder);
    builder_append_replacement(&builder, string_get_view(arguments[ARGUMENT_REPLACEMENT]), match);
    Value text = builder_finish(&builder);
    return is_listing_names ? value_from_object(groups.list) : text;
}

const NativeEntry replace_natives[] = {{"substituteMatch", substitute_match}, {}};
