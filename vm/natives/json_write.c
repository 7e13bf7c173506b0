/* The traversal of JSON.stringify. It serializes plain data itself. At a member that needs
 * JavaScript (a getter, toJSON, a wrapper, or any member if there is a replacer) it saves its stack
 * in the job and returns the text so far; the library computes the value and calls it again.
 *
 * Saved levels form an immutable list, so an aborted call leaves the job unchanged. They are
 * restored one at a time, so the cost of resuming does not depend on the depth. */
#include "vm/natives/json.h"
#include "vm/runtime/array.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/number.h"

#include <math.h>

/* The properties of the library's job, in order. */
enum { JOB_INDENT, JOB_KEYS, JOB_REPLACER, JOB_SAVED_STACK, JOB_PARENT, JOB_KEY };

enum {
    MAX_DEPTH = 1 << 14,
    MAX_OPEN_LEVELS = 32,
    /* Cycle detection searches the open levels and this many saved levels, and all levels at every
     * FULL_SEARCH_INTERVAL levels of depth. */
    CYCLE_CHECK_DEPTH = 32,
    FULL_SEARCH_INTERVAL = 256,
    SHAPE_CACHE_SIZE = 8,
};

/* A container that is being written. */
typedef struct {
    Object *container;
    Value keys; /* a shared Shape or an array of strings; undefined for an array, null for its proxy
                 */
    uint32_t next, count;
    bool empty;
} NestingLevel;

enum { SAVED_OUTER, SAVED_CONTAINER, SAVED_KEYS, SAVED_NEXT, SAVED_COUNT, SAVED_DEPTH, SAVED_SIZE };

typedef struct {
    Builder out, indent;
    StringView indent_unit;
    Value listed_keys;
    Value proxy_members; /* the keys or the array length of a proxy that is the first value */
    bool has_replacer;
    Value saved_stack;
    uint32_t depth;
    uint32_t open_count;
    /* Shapes known to need no library call, indexed by depth and cell kind. */
    const Shape *shape_cache[SHAPE_CACHE_SIZE];
    NestingLevel open_levels[MAX_OPEN_LEVELS];
} Writer;

ALWAYS_INLINE void write_escape(Builder *out, uint16_t unit) {
#define ESCAPE(escaped, letter) [escaped] = (letter),
    static const uint8_t letters['\\' + 1] = {JSON_ESCAPES(ESCAPE)};
#undef ESCAPE
    uint8_t letter = unit < sizeof letters ? letters[unit] : 0;
    builder_append_unit(out, '\\');
    builder_append_unit(out, letter ? letter : 'u');
    for (int shift = 12; !letter && shift >= 0; shift -= 4)
        builder_append_unit(out, (uint16_t)"0123456789abcdef"[unit >> shift & 15]);
}

static void write_wide_text(Builder *out, StringView text) {
    for (uint32_t i = 0; i < text.length;) {
        uint32_t code_point = view_read_code_point(text, &i);
        if (json_is_special(code_point) || unit_is_surrogate(code_point))
            write_escape(out, (uint16_t)code_point);
        else if (code_point <= UINT16_MAX)
            builder_append_unit(out, (uint16_t)code_point);
        else
            builder_append_code_point(out, code_point);
    }
}

static NEVER_INLINE void write_any_quoted(Builder *out, Value string) {
    StringView text = string_get_view(string);
    builder_append_unit(out, '"');
    if (text.wide)
        write_wide_text(out, text);
    else
        for (size_t i = 0; (i = json_append_plain(out, text, i)) < text.length; i++)
            write_escape(out, view_get_unit(text, i));
    builder_append_unit(out, '"');
}

/* Has a fast path for short flat strings without escapes. A flat string's cell size is a multiple
 * of eight bytes, so it can be read in whole words. */
ALWAYS_INLINE void write_quoted(Builder *out, Value string) {
    const String *flat = value_to_cell(string);
    size_t length = flat->length, used = out->length;
    if (flat->header.kind == CELL_STRING && !flat->header.flags && !out->wide &&
        length - 1 < sizeof(Lanes) && used + sizeof(Lanes) + 2 <= out->capacity) {
        const EightUnits *words = (const EightUnits *)flat->units;
        Lanes units = (Lanes)(LaneMaskHalves){words[0], length > sizeof *words ? words[1] : 0};
        LaneMask special = json_find_special_lanes(units);
        if (!lanes_test_any(special) || lanes_find_first(special) == length) {
            uint8_t *to = out->units + used;
            *(Lanes *)(to + 1) = units;
            to[0] = to[length + 1] = '"';
            out->length = (uint32_t)(used + length + 2);
            return;
        }
    }
    write_any_quoted(out, string);
}

/* Each indent is a prefix of the next deeper one, so only the longest is stored. */
static NEVER_INLINE void write_indent(Writer *writer) {
    size_t length = 1 + (size_t)writer->depth * writer->indent_unit.length;
    if (writer->indent.length == 0)
        builder_append_unit(&writer->indent, '\n');
    while (writer->indent.length < length)
        builder_append(&writer->indent, writer->indent_unit);
    builder_append(&writer->out,
                   view_get_range(builder_get_view(&writer->indent), 0, (uint32_t)length));
}

/* Moves the open levels to `writer->saved_stack`. An empty level's depth is stored negated. */
static void save_open_levels(Writer *writer) {
    for (uint32_t i = 0; i < writer->open_count; i++) {
        const NestingLevel *level = &writer->open_levels[i];
        int32_t depth = (int32_t)(writer->depth - writer->open_count + i + 1);
        Vector *saved_stack =
            cell_new_raw(CELL_VECTOR, sizeof(Vector) + SAVED_SIZE * sizeof(ValueSlot));
        slot_init(&saved_stack->values[SAVED_OUTER], writer->saved_stack);
        slot_init(&saved_stack->values[SAVED_CONTAINER], value_from_object(level->container));
        slot_init(&saved_stack->values[SAVED_KEYS], level->keys);
        slot_init(&saved_stack->values[SAVED_NEXT], value_from_int((int32_t)level->next));
        slot_init(&saved_stack->values[SAVED_COUNT], value_from_int((int32_t)level->count));
        slot_init(&saved_stack->values[SAVED_DEPTH], value_from_int(level->empty ? -depth : depth));
        writer->saved_stack = value_from_cell(saved_stack);
    }
    writer->open_count = 0;
}

static Value get_saved_field(Value saved_stack, uint32_t field) {
    return ((Vector *)value_to_cell(saved_stack))->values[field].value;
}

/* Returns the innermost level, restoring it if it was saved, or NULL if all levels are closed. */
ALWAYS_INLINE NestingLevel *get_innermost_level(Writer *writer) {
    if (writer->open_count > 0)
        return &writer->open_levels[writer->open_count - 1];
    Value saved_stack = writer->saved_stack;
    if (value_is_undefined(saved_stack))
        return NULL;
    int32_t depth = value_to_int(get_saved_field(saved_stack, SAVED_DEPTH));
    writer->open_levels[writer->open_count++] = (NestingLevel){
        value_to_cell(get_saved_field(saved_stack, SAVED_CONTAINER)),
        get_saved_field(saved_stack, SAVED_KEYS),
        (uint32_t)value_to_int(get_saved_field(saved_stack, SAVED_NEXT)),
        (uint32_t)value_to_int(get_saved_field(saved_stack, SAVED_COUNT)), depth < 0};
    writer->depth = (uint32_t)(depth < 0 ? -depth : depth);
    writer->saved_stack = get_saved_field(saved_stack, SAVED_OUTER);
    return writer->open_levels;
}

static void check_nesting(const Writer *writer, const Object *object) {
    bool cycle = false;
    for (uint32_t i = 0; i < writer->open_count; i++)
        cycle |= writer->open_levels[i].container == object;
    uint32_t remaining_depth = writer->depth % FULL_SEARCH_INTERVAL ? CYCLE_CHECK_DEPTH : MAX_DEPTH;
    for (Value saved_stack = writer->saved_stack;
         !value_is_undefined(saved_stack) && remaining_depth-- > 0;
         saved_stack = get_saved_field(saved_stack, SAVED_OUTER))
        cycle |= value_to_cell(get_saved_field(saved_stack, SAVED_CONTAINER)) == object;
    if (cycle)
        throw_error(ERROR_TYPE, "Converting circular structure to JSON");
    if (writer->depth == MAX_DEPTH)
        throw_error(ERROR_RANGE, "JSON is nested more than %u deep", (uint32_t)MAX_DEPTH);
}

/* Returns whether the shape of `object` lists all its keys in enumeration order. */
static bool shape_lists_keys(const Object *object) {
    if (object->header.kind != CELL_OBJECT || object->header.flags == CLASS_STRING ||
        object_is_dictionary(object))
        return false;
    const Shape *shape = object_get_shape(object);
    for (uint32_t i = 0, index; i < shape->count; i++)
        if (key_to_array_index(shape_get_descriptors(shape)[i].key, &index))
            return false;
    return true;
}

ALWAYS_INLINE const Shape **get_shape_cache_entry(Writer *writer, const Object *object) {
    return &writer->shape_cache[(writer->depth * 2 + (object->header.kind == CELL_ARRAY)) %
                                SHAPE_CACHE_SIZE];
}

static bool needs_library(Writer *writer, Object *object) {
    if (object->header.kind == CELL_OBJECT && object->header.flags >= CLASS_BOOLEAN &&
        object->header.flags <= CLASS_STRING)
        return true;
    if (*get_shape_cache_entry(writer, object) == object_get_shape(object))
        return false;
    Property property;
    if (object_find_property(object, NAME_KEY(toJSON), &property))
        return true;
    if (object->header.kind == CELL_ARRAY || shape_lists_keys(object))
        *get_shape_cache_entry(writer, object) = object_get_shape(object);
    return false;
}

/* Returns true for an Accessor cell, and for a BigInt, which may inherit toJSON. A symbol is
 * included only because its tag lies between theirs. */
ALWAYS_INLINE bool needs_library_as_primitive(Value value) {
    return value_get_tag(value) - TAG_BIGINT <= TAG_CELL - TAG_BIGINT;
}

static void open_container(Writer *writer, Object *object) {
    check_nesting(writer, object);
    if (writer->open_count == MAX_OPEN_LEVELS)
        save_open_levels(writer);
    NestingLevel level = {object, VALUE_UNDEFINED, .empty = true};
    if (object->header.kind == CELL_ARRAY) {
        level.count = ((Array *)object)->length;
    } else if (UNLIKELY(object->header.flags == CLASS_PROXY) && object_is_proxy(object)) {
        Value members = writer->proxy_members;
        level.keys = value_is_object(members) ? members : VALUE_NULL;
        level.count = value_is_object(members) ? ((Array *)value_to_cell(members))->length
                                               : (uint32_t)value_to_number(members);
    } else if (value_is_undefined(writer->listed_keys) &&
               (*get_shape_cache_entry(writer, object) == object_get_shape(object) ||
                shape_lists_keys(object))) {
        level.keys = value_from_cell(object_get_shape(object));
        level.count = object_get_shape(object)->count;
    } else {
        level.keys = writer->listed_keys;
        if (value_is_undefined(level.keys))
            level.keys = value_from_object(
                object_list_own_keys(object, KEYS_STRINGS | KEYS_ENUMERABLE_ONLY));
        level.count = ((Array *)value_to_cell(level.keys))->length;
    }
    builder_append_unit(&writer->out, value_is_nullish(level.keys) ? '[' : '{');
    writer->open_levels[writer->open_count++] = level;
    writer->depth++;
}

static void close_container(Writer *writer, const NestingLevel *level) {
    writer->depth--;
    writer->open_count--;
    if (writer->indent_unit.length > 0 && !level->empty)
        write_indent(writer);
    builder_append_unit(&writer->out, value_is_nullish(level->keys) ? ']' : '}');
}

ALWAYS_INLINE void write_value(Writer *writer, Value value) {
    char buffer[NUMBER_TEXT_SIZE];
    if (value_is_string(value))
        write_quoted(&writer->out, value);
    else if (value_is_int(value) || (value_is_double(value) && isfinite(value_to_double(value))))
        builder_append(&writer->out, number_to_view(value, buffer));
    else if (value_is_object(value) && !value_is_callable(value))
        open_container(writer, value_to_cell(value));
    else if (value_is_bool(value))
        builder_append(&writer->out,
                       value_to_int(value) ? STRING_VIEW("true") : STRING_VIEW("false"));
    else if (value_is_bigint(value))
        throw_error(ERROR_TYPE, "Cannot serialize the BigInt %v as JSON", value);
    else
        builder_append(&writer->out, STRING_VIEW("null"));
}

/* Returns the key of the current member of `level`: a string, or an array index. */
ALWAYS_INLINE Value get_member_key(const NestingLevel *level) {
    if (value_is_cell(level->keys))
        return atom_get_value(
            shape_get_descriptors(value_to_cell(level->keys))[level->next - 1].key.bits);
    return value_is_nullish(level->keys)
               ? value_from_uint(level->next - 1)
               : array_get_dense_element(value_to_cell(level->keys), level->next - 1);
}

ALWAYS_INLINE void write_member(Writer *writer, NestingLevel *level, Value value) {
    bool has_key = !value_is_nullish(level->keys);
    if (has_key &&
        (value_is_undefined(value) || value_is_symbol(value) || value_is_callable(value)))
        return;
    if (!level->empty)
        builder_append_unit(&writer->out, ',');
    level->empty = false;
    if (writer->indent_unit.length > 0)
        write_indent(writer);
    if (has_key) {
        write_quoted(&writer->out, get_member_key(level));
        builder_append_unit(&writer->out, ':');
        if (writer->indent_unit.length > 0)
            builder_append_unit(&writer->out, ' ');
    }
    write_value(writer, value);
}

static NEVER_INLINE Value look_up_member(const NestingLevel *level) {
    Property property;
    return object_find_property(level->container, key_find(get_member_key(level)), &property)
               ? property.value
               : VALUE_UNDEFINED;
}

/* Advances `level` and returns the member's value: a hole if it is omitted, or an Accessor cell. */
ALWAYS_INLINE Value read_next_member(NestingLevel *level) {
    uint32_t index = level->next++;
    if (value_is_cell(level->keys)) {
        const Shape *shape = value_to_cell(level->keys);
        Descriptor descriptor = shape_get_descriptors(shape)[index];
        if (!(descriptor.attributes & ATTRIBUTE_ENUMERABLE) || descriptor.key.bits > KEY_ATOM_MASK)
            return VALUE_HOLE;
        if (object_get_shape(level->container) == shape)
            return object_get_slot(level->container, index);
    } else if (value_is_undefined(level->keys)) {
        Value element = array_get_dense_element((Array *)level->container, index);
        if (!value_is_hole(element))
            return element;
    }
    return look_up_member(level);
}

/* Returns the level whose member needs the library, or NULL at the end. */
static NestingLevel *write_until_callback(Writer *writer, Value value) {
    NestingLevel *level = get_innermost_level(writer);
    if (!level) {
        write_value(writer, value);
        value = VALUE_HOLE;
    }
    for (;;) {
        if (!value_is_hole(value))
            write_member(writer, level, value);
        while ((level = get_innermost_level(writer)) && level->next == level->count)
            close_container(writer, level);
        if (!level)
            return NULL;
        value = read_next_member(level);
        if ((writer->has_replacer && !value_is_hole(value)) ||
            (value_is_object(value) ? needs_library(writer, value_to_cell(value))
                                    : needs_library_as_primitive(value)))
            return level;
    }
}

/* Takes (job, value), resumes serialization with `value`, and returns the next chunk of text. After
 * the last chunk JOB_PARENT is undefined; otherwise JOB_PARENT and JOB_KEY identify the value that
 * the library must compute. If `value` is a proxy, the fallback passes its keys or its array length
 * as a third argument. */
static Value write_chunk(Call call) {
    if (value_has_class(call.arguments[1], CLASS_PROXY) && value_is_undefined(call.arguments[2]))
        return NATIVE_USE_FALLBACK;
    Object *job = value_to_cell(call.arguments[0]);
    Writer writer;
    builder_init(&writer.out);
    builder_init(&writer.indent);
    writer.indent_unit = string_get_view(object_get_slot(job, JOB_INDENT));
    writer.listed_keys = object_get_slot(job, JOB_KEYS);
    writer.proxy_members = call.arguments[2];
    writer.has_replacer = !value_is_undefined(object_get_slot(job, JOB_REPLACER));
    writer.saved_stack = object_get_slot(job, JOB_SAVED_STACK);
    writer.depth = writer.open_count = 0;
    for (size_t i = 0; i < SHAPE_CACHE_SIZE; i++)
        writer.shape_cache[i] = NULL;

    const NestingLevel *pending_level = write_until_callback(&writer, call.arguments[1]);
    Value text = builder_finish(&writer.out);
    builder_destroy(&writer.indent);
    if (pending_level) {
        Value key = primitive_to_string(get_member_key(pending_level));
        save_open_levels(&writer);
        object_set_slot(job, JOB_SAVED_STACK, writer.saved_stack);
        object_set_slot(job, JOB_KEY, key);
    }
    object_set_slot(job, JOB_PARENT,
                    pending_level ? value_from_object(pending_level->container) : VALUE_UNDEFINED);
    return text;
}

const NativeEntry json_write_natives[] = {{"jsonWrite", write_chunk}, {}};
