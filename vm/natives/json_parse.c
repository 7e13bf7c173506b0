/* JSON.parse without a reviver. The members of open containers are kept on a scratch stack, so
 * nesting uses no C stack and each container is allocated once, at its exact size. */
#include "gc/bytes.h"
#include "vm/natives/json.h"
#include "vm/profile.h"
#include "vm/runtime/array.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/number.h"

enum {
    END_OF_TEXT = UINT16_MAX + 1,
    PREDICTION_COUNT = 16,
    INLINE_STACK_CAPACITY = 64,
    SAFE_DIGITS = 9
};

/* An unfinished container. An array's members are values; an object's are keys and values. */
typedef struct {
    uint32_t start; /* stack index of its first member; the enclosing Container precedes it */
    uint16_t closing_bracket; /* ']' or '}', or 0 at the top level */
    uint8_t prediction_index; /* index into Parser.predicted_shapes */
    bool matches_prediction;
} Container;

typedef union {
    ValueSlot slot;
    Key key;
    Container container;
} StackEntry;

typedef struct {
    Block block;
    StackEntry *entries;
    size_t capacity;
    /* The shape of the last object parsed at a similar position. Its keys are matched without
     * hashing. */
    Shape *predicted_shapes[PREDICTION_COUNT];
    StackEntry inline_entries[INLINE_STACK_CAPACITY];
} Parser;

[[noreturn]] static COLD void throw_unexpected(StringView text, size_t index) {
    if (index >= text.length)
        throw_error(ERROR_SYNTAX, "Unexpected end of JSON input");
    throw_error(ERROR_SYNTAX, "Unexpected token '%t' in JSON at position %u",
                string_from_unit(view_get_unit(text, index)), (uint32_t)index);
}

static NEVER_INLINE void grow_stack(Parser *parser) {
    bool first = parser->capacity == INLINE_STACK_CAPACITY;
    parser->capacity *= first ? 8 : 2;
    parser->entries = scratch_resize(&parser->block, parser->capacity * sizeof(StackEntry));
    if (first)
        bytes_copy(parser->entries, parser->inline_entries, sizeof parser->inline_entries);
}

ALWAYS_INLINE void push_entry(Parser *parser, size_t *top, StackEntry entry) {
    if (UNLIKELY(*top == parser->capacity))
        grow_stack(parser);
    parser->entries[(*top)++] = entry;
}

ALWAYS_INLINE uint32_t peek_unit(StringView text, size_t index) {
    return LIKELY(index < text.length) ? view_get_unit(text, index) : END_OF_TEXT;
}

/* Skips white space, and returns the unit after it. */
ALWAYS_INLINE uint32_t peek_token(StringView text, size_t *index) {
    for (;; ++*index) {
        uint32_t unit = peek_unit(text, *index);
        if (LIKELY(unit > ' ') || (unit != ' ' && unit != '\n' && unit != '\r' && unit != '\t'))
            return unit;
    }
}

ALWAYS_INLINE void expect_token(StringView text, size_t *index, uint32_t token) {
    if (peek_token(text, index) != token)
        throw_unexpected(text, *index);
    ++*index;
}

typedef struct {
    Value value;
    size_t end;
} Token;

/* `index` follows a backslash. */
ALWAYS_INLINE uint16_t read_escape(StringView text, size_t *index) {
#define ESCAPE(escaped, letter) [letter] = (escaped),
    static const uint8_t units['t' + 1] = {['/'] = '/', JSON_ESCAPES(ESCAPE)};
#undef ESCAPE
    uint32_t letter = peek_unit(text, (*index)++);
    if (letter < sizeof units && units[letter])
        return units[letter];
    int32_t unit = letter == 'u' ? view_parse_hex(text, (uint32_t)*index, 4) : -1;
    if (unit < 0)
        throw_unexpected(text, *index - 1);
    *index += 4;
    return (uint16_t)unit;
}

ALWAYS_INLINE Token unescape_string(StringView text, size_t index) {
    Builder builder;
    builder_init(&builder);
    for (;;) {
        size_t end = json_append_plain(&builder, text, index);
        index = end + 1;
        if (peek_unit(text, end) == '"')
            return (Token){builder_finish(&builder), index};
        if (peek_unit(text, end) != '\\')
            throw_unexpected(text, end);
        builder_append_unit(&builder, read_escape(text, &index));
    }
}

static NEVER_INLINE Token read_escaped_string(StringView text, size_t index) {
    return text.wide ? unescape_string((StringView){text.units, text.length, true}, index)
                     : unescape_string((StringView){text.units, text.length, false}, index);
}

/* `index` follows the opening quote. The string is copied, because a slice would retain all of
 * `text`. */
ALWAYS_INLINE Token read_string(StringView text, size_t index) {
    size_t end = json_skip_plain(text, index);
    if (peek_unit(text, end) != '"')
        return read_escaped_string(text, index);
    if ((uint32_t)(end - index) <= vm_profile.max_shared_string_length)
        return (Token){end > index ? string_from_unit(view_get_unit(text, index))
                                   : atom_get_value(ATOM_EMPTY),
                       end + 1};
    return (Token){string_from_view(view_get_range(text, (uint32_t)index, (uint32_t)end)), end + 1};
}

ALWAYS_INLINE size_t expect_digits(StringView text, size_t index) {
    if (peek_unit(text, index) - '0' > 9)
        throw_unexpected(text, index);
    while (peek_unit(text, index) - '0' <= 9)
        index++;
    return index;
}

static NEVER_INLINE Token read_any_number(StringView text, size_t start) {
    size_t end = start + (peek_unit(text, start) == '-');
    end = peek_unit(text, end) == '0' ? end + 1 : expect_digits(text, end);
    if (peek_unit(text, end) == '.')
        end = expect_digits(text, end + 1);
    if ((peek_unit(text, end) | 0x20) == 'e')
        end = expect_digits(
            text, end + 1 + (peek_unit(text, end + 1) == '+' || peek_unit(text, end + 1) == '-'));
    uint32_t length;
    double number =
        number_scan_decimal(view_get_range(text, (uint32_t)start, (uint32_t)end), &length);
    return (Token){value_from_number(number), end};
}

ALWAYS_INLINE Token read_number(StringView text, size_t start) {
    size_t end = start;
    uint32_t number = 0, unit;
    for (; (unit = peek_unit(text, end)) - '0' <= 9; end++)
        number = number * 10 + (unit - '0');
    if (end - start - 1 >= SAFE_DIGITS || unit == '.' || (unit | 0x20) == 'e' ||
        (view_get_unit(text, start) == '0' && end - start > 1))
        return read_any_number(text, start);
    return (Token){value_from_int((int32_t)number), end};
}

ALWAYS_INLINE Token read_keyword(StringView text, size_t index, StringView keyword, Value value) {
#pragma GCC unroll 4
    for (size_t i = 1; i < keyword.length; i++)
        if (peek_unit(text, index + i) != view_get_unit(keyword, i))
            throw_unexpected(text, index + i);
    return (Token){value, index + keyword.length};
}

ALWAYS_INLINE Token read_primitive(StringView text, size_t index, uint32_t first) {
    switch (first) {
    case '"':
        return read_string(text, index + 1);
    case 't':
        return read_keyword(text, index, STRING_VIEW("true"), VALUE_TRUE);
    case 'f':
        return read_keyword(text, index, STRING_VIEW("false"), VALUE_FALSE);
    case 'n':
        return read_keyword(text, index, STRING_VIEW("null"), VALUE_NULL);
    default:
        return read_number(text, index);
    }
}

ALWAYS_INLINE bool matches_key(StringView name, Key key) {
    const String *atom = value_to_cell(atom_get_value(key.bits));
    if (atom->length != name.length || atom->header.flags & STRING_WIDE)
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (atom->units[i] != view_get_unit(name, i))
            return false;
    return true;
}

/* Reads the key of member number `member`, and its colon. */
ALWAYS_INLINE Key read_key(StringView text, size_t *index, const Shape *predicted_shape,
                           size_t member, bool *matches_prediction) {
    expect_token(text, index, '"');
    size_t end = json_skip_plain(text, *index);
    StringView name = view_get_range(text, (uint32_t)*index, (uint32_t)end);
    Key key;
    if (peek_unit(text, end) != '"') {
        Token token = read_escaped_string(text, *index);
        key = key_from_primitive(token.value);
        end = token.end - 1;
        *matches_prediction = false;
    } else if (!*matches_prediction || member >= predicted_shape->count ||
               !matches_key(name, key = shape_get_descriptors(predicted_shape)[member].key)) {
        key = key_from_view(name);
        *matches_prediction = false;
    }
    *index = end + 1;
    expect_token(text, index, ':');
    return key;
}

/* Returns the shared shape for the keys of `members`, or NULL if they are too many, repeated or
 * indexes, or if the shape tree is full. */
static Shape *get_member_shape(const StackEntry *members, size_t count) {
    if (count > SHAPE_MAX_SHARED_KEYS)
        return NULL;
    Shape *shape =
        shape_get_initial(realm_get_cell(ROOT_OBJECT_PROTOTYPE), CELL_OBJECT, (uint32_t)count);
    for (size_t i = 0; shape && i < count; i++) {
        Key key = members[2 * i].key;
        if (key_is_index(key) || shape_find_key(shape, key) >= 0)
            return NULL;
        shape = shape_add_key(shape, key, ATTRIBUTES_DEFAULT);
    }
    return shape;
}

static NEVER_INLINE Value dictionary_from_members(const StackEntry *members, size_t count) {
    Object *object = object_new(realm_get_cell(ROOT_OBJECT_PROTOTYPE));
    dictionary_reserve(object, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        object_define_property(object, members[2 * i].key,
                               (Property){members[2 * i + 1].slot.value, ATTRIBUTES_DEFAULT});
    return value_from_object(object);
}

ALWAYS_INLINE Value finish_container(Parser *parser, Container container, size_t top) {
    const StackEntry *members = parser->entries + container.start;
    size_t count = top - container.start;
    if (container.closing_bracket == ']')
        return value_from_object(array_from_values(&members->slot, count));
    count /= 2;
    Shape *shape = parser->predicted_shapes[container.prediction_index];
    if (!container.matches_prediction || shape->count != count) {
        shape = get_member_shape(members, count);
        if (!shape)
            return dictionary_from_members(members, count);
        parser->predicted_shapes[container.prediction_index] = shape;
    }
    size_t size = object_compute_size(heap_roots(), shape);
    Object *object = cell_new_raw(CELL_OBJECT, size);
    for (size_t i = 0; i < count; i++)
        slot_init(&object->slots[i], members[2 * i + 1].slot.value);
    object_initialize(object, size, ref_from_pointer(shape), (uint8_t)count, count);
    return value_from_object(object);
}

/* A container's predicted shape must not change while it is open, so nested containers use higher
 * prediction indexes. */
ALWAYS_INLINE Container open_container(const Parser *parser, Container outer, size_t top,
                                       uint32_t bracket) {
    uint32_t step = outer.closing_bracket == '}' ? 1 + (uint32_t)(top - outer.start) / 2 % 4 : 1;
    uint8_t prediction_index =
        (uint8_t)size_min(outer.prediction_index + step, PREDICTION_COUNT - 1);
    return (Container){(uint32_t)top, (uint16_t)(bracket + 2), prediction_index,
                       prediction_index < PREDICTION_COUNT - 1 &&
                           parser->predicted_shapes[prediction_index]};
}

ALWAYS_INLINE Value parse_text(Parser *parser, StringView text) {
    Container container = {};
    size_t index = 0, top = 0;
    for (;;) {
        if (container.closing_bracket == '}')
            push_entry(
                parser, &top,
                (StackEntry){.key = read_key(
                                 text, &index, parser->predicted_shapes[container.prediction_index],
                                 (top - container.start) / 2, &container.matches_prediction)});
        uint32_t first = peek_token(text, &index);
        Token token;
        if (first == '{' || first == '[') {
            index++;
            if (peek_token(text, &index) != first + 2) {
                push_entry(parser, &top, (StackEntry){.container = container});
                container = open_container(parser, container, top, first);
                continue;
            }
            void *empty = first == '[' ? (void *)array_new(0)
                                       : object_new(realm_get_cell(ROOT_OBJECT_PROTOTYPE));
            token = (Token){value_from_object(empty), index + 1};
        } else {
            token = read_primitive(text, index, first);
        }
        for (index = token.end;; index++) {
            uint32_t next = peek_token(text, &index);
            if (!container.closing_bracket && next == END_OF_TEXT)
                return token.value;
            if (!container.closing_bracket || (next != ',' && next != container.closing_bracket))
                throw_unexpected(text, index);
            push_entry(parser, &top, (StackEntry){.slot = {token.value}});
            if (next == ',')
                break;
            token.value = finish_container(parser, container, top);
            top = container.start - 1;
            container = parser->entries[top].container;
        }
        index++;
    }
}

static Value parse_json(Call call) {
    if (value_is_callable(call.arguments[1]))
        return NATIVE_USE_FALLBACK;
    StringView text = string_get_view(call_get_string(call, 0));
    Parser parser;
    parser.block = (Block){};
    parser.entries = parser.inline_entries;
    parser.capacity = INLINE_STACK_CAPACITY;
    bytes_fill(parser.predicted_shapes, 0, sizeof parser.predicted_shapes);
    Value value = text.wide ? parse_text(&parser, (StringView){text.units, text.length, true})
                            : parse_text(&parser, (StringView){text.units, text.length, false});
    if (parser.capacity > INLINE_STACK_CAPACITY)
        block_free(&parser.block);
    return value;
}

const NativeEntry json_parse_natives[] = {{"jsonParse", parse_json}, {}};
