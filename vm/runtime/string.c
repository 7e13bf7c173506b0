/* String creation, concatenation and flattening.
 *
 * A flattened rope and its flat string have the same length, width and append count, which are the
 * only inputs to allocation decisions. Ropes and slices have at least MIN_INDIRECT_LENGTH units. */
#include "gc/bytes.h"
#include "vm/profile.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/error.h"

enum {
    MIN_INDIRECT_LENGTH = 32,
    MIN_PARENT_LENGTH = 256, /* for the parent of a slice or an append buffer */
    MAX_APPEND_LENGTH = 64,
    /* See should_copy_substring(). */
    MIN_COPIED_RATIO = 64,
    MAX_COPIED_SQUARE_RATIO = 16,
};

static void check_length(size_t length) {
    if (UNLIKELY(length > STRING_MAX_LENGTH))
        throw_error(ERROR_RANGE, "Invalid string length");
}

ALWAYS_INLINE String *flat_new(size_t length, bool wide) {
    size_t size = size_round_up(sizeof(String) + (length << wide), CELL_ALIGNMENT);
    String *string = cell_new_raw(CELL_STRING, size);
    ((Value *)((uint8_t *)string + size))[-1].bits = 0; /* the padding */
    string->header.flags = wide;
    string->length = (uint32_t)length;
    string->identity = 0;
    return string;
}

String *string_new(size_t length, bool wide) {
    check_length(length);
    return flat_new(length, wide);
}

ALWAYS_INLINE Value flat_from_view(StringView text, bool wide) {
    String *string = flat_new(text.length, wide);
    view_copy_units(string->units, wide, text);
    return value_from_string(string);
}

static NEVER_INLINE Value flat_from_wide(StringView text) {
    return flat_from_view(text, !view_is_latin1(text));
}

Value string_from_view(StringView text) {
    return text.wide ? flat_from_wide(text) : flat_from_view(text, false);
}

Value string_from_utf8(const char *bytes, size_t length) {
    check_length(length);
    const uint8_t *cursor = (const uint8_t *)bytes, *end = cursor + length;
    Builder builder;
    builder_init(&builder);
    for (;;) {
        StringView ascii = {cursor, (uint32_t)(end - cursor), false};
        ascii.length = view_count_ascii(ascii);
        cursor += ascii.length;
        if (ascii.length == length)
            return string_from_view(ascii);
        builder_append(&builder, ascii);
        if (cursor == end)
            return builder_finish(&builder);
        uint32_t point;
        cursor += charged_u8_mbtouc(&point, cursor, (size_t)(end - cursor));
        builder_append_code_point(&builder, point);
    }
}

static bool is_unflattened(const String *string) {
    return string->header.kind == CELL_ROPE && !(string->header.flags & ROPE_FLATTENED);
}

/* Returns the flat string that stores the units of `string`, and their offset in `*start`. `string`
 * must not be an unflattened rope. */
ALWAYS_INLINE String *get_storage(String *string, uint32_t *start) {
    *start = 0;
    if (string->header.kind == CELL_STRING)
        return string;
    if (string->header.kind == CELL_ROPE)
        return slot_get_cell(((Rope *)string)->left);
    *start = ((Slice *)string)->start;
    return slot_get_cell(((Slice *)string)->parent);
}

ALWAYS_INLINE StringView get_stored_view(String *string) {
    uint32_t start;
    String *flat = get_storage(string, &start);
    bool wide = flat->header.flags & STRING_WIDE;
    return (StringView){flat->units + ((size_t)start << wide), string->length, wide};
}

/* Recurses only into the shorter child, so the depth is logarithmic in the length. */
static void copy_tree(uint8_t *to, bool wide, String *string) {
    while (is_unflattened(string)) {
        String *left = slot_get_cell(((Rope *)string)->left);
        String *right = slot_get_cell(((Rope *)string)->right);
        uint8_t *middle = to + ((size_t)left->length << wide);
        if (left->length < right->length) {
            copy_tree(to, wide, left);
            to = middle;
            string = right;
        } else {
            copy_tree(middle, wide, right);
            string = left;
        }
    }
    view_copy_units(to, wide, get_stored_view(string));
}

ALWAYS_INLINE void copy_string_units(uint8_t *to, bool wide, String *string) {
    if (LIKELY(string->header.kind == CELL_STRING && string->header.flags == wide))
        units_copy(to, string->units, (size_t)string->length << wide);
    else
        copy_tree(to, wide, string);
}

void string_copy(void *to, bool wide, Value string) {
    copy_string_units(to, wide, value_to_cell(string));
}

static NEVER_INLINE void flatten_rope(Rope *rope) {
    bool wide = rope->header.flags & STRING_WIDE;
    String *flat = flat_new(rope->length, wide);
    flat->header.count = rope->header.count;
    copy_tree(flat->units, wide, (String *)rope);
    slot_store_ref(rope, &rope->left, flat);
    slot_store_ref(rope, &rope->right, NULL);
    rope->header.flags |= ROPE_FLATTENED;
}

StringView string_get_indirect_view(Value string) {
    String *cell = value_to_cell(string);
    if (is_unflattened(cell))
        flatten_rope((Rope *)cell);
    return get_stored_view(cell);
}

ALWAYS_INLINE Value slice_new(const String *parent, uint32_t start, uint32_t length) {
    Slice *slice = cell_new_raw(CELL_SLICE, sizeof(Slice));
    slice->header.flags = parent->header.flags & STRING_WIDE;
    slice->length = length;
    slice->identity = 0;
    slot_init_ref(&slice->parent, parent);
    slice->start = start;
    return value_from_string(slice);
}

/* Returns the append buffer whose used range ends with `string`, or NULL. */
static String *find_append_buffer(const String *string) {
    if (string->header.kind != CELL_SLICE)
        return NULL;
    const Slice *slice = (const Slice *)string;
    String *parent = slot_get_cell(slice->parent);
    bool at_end = slice->start + slice->length == parent->length;
    return at_end && parent->header.flags & STRING_BUFFER ? parent : NULL;
}

static Value concat_in_new_buffer(String *left, String *right, bool wide) {
    uint32_t length = left->length + right->length;
    String *buffer = flat_new(2 * (size_t)length, wide);
    size_t used = (size_t)length << wide;
    buffer->header.flags |= STRING_BUFFER;
    buffer->length = length;
    copy_tree(buffer->units, wide, left);
    copy_tree(buffer->units + ((size_t)left->length << wide), wide, right);
    bytes_fill(buffer->units + used, 0, used);
    return slice_new(buffer, 0, length);
}

/* Creating a buffer copies `left`, so the required append count grows with its length. Otherwise
 * repeatedly wrapping a long string would take quadratic time. */
static bool should_create_buffer(const String *left) {
    return left->length >= MIN_PARENT_LENGTH &&
           left->header.count >= size_min(left->length / MIN_PARENT_LENGTH, UINT8_MAX);
}

ALWAYS_INLINE Value rope_new(String *left, String *right, uint32_t length, bool wide) {
    Rope *rope = cell_new_raw(CELL_ROPE, sizeof(Rope));
    rope->header.flags = wide;
    /* A long `right` counts as an append only if `left` is not an unflattened rope. */
    rope->header.count = left->header.count;
    if ((right->length <= MAX_APPEND_LENGTH || !is_unflattened(left)) &&
        left->header.count < UINT8_MAX)
        rope->header.count++;
    rope->length = length;
    rope->identity = 0;
    slot_init_ref(&rope->left, left);
    slot_init_ref(&rope->right, right);
    return value_from_string(rope);
}

ALWAYS_INLINE Value concat_with_policy(String *left, String *right, bool wide,
                                       bool (*needs_buffer)(const String *left)) {
    uint32_t length = left->length + right->length;
    check_length(length);
    String *buffer = find_append_buffer(left);
    if (buffer && wide == (buffer->header.flags & STRING_WIDE) &&
        sizeof(String) + (((size_t)buffer->length + right->length) << wide) <=
            buffer->header.size) {
        Value extended_slice = slice_new(buffer, ((Slice *)left)->start, length);
        copy_string_units(buffer->units + ((size_t)buffer->length << wide), wide, right);
        buffer->length += right->length;
        return extended_slice;
    }
    if (left->length >= right->length && (buffer || needs_buffer(left)))
        return concat_in_new_buffer(left, right, wide);

    return rope_new(left, right, length, wide);
}

static NEVER_INLINE Value concat_long_adaptively(String *left, String *right, bool wide) {
    return concat_with_policy(left, right, wide, should_create_buffer);
}

static bool ends_with_append(const String *left) {
    return left->length >= MIN_PARENT_LENGTH && is_unflattened(left) &&
           ((String *)slot_get_cell(((const Rope *)left)->right))->length <= MAX_APPEND_LENGTH;
}

static Value concat_long_eagerly(String *left, String *right, bool wide) {
    return concat_with_policy(left, right, wide, ends_with_append);
}

static Value (*concat_long)(String *left, String *right, bool wide) = concat_long_adaptively;

void string_enable_eager_buffers(void) {
    concat_long = concat_long_eagerly;
}

Value string_concat(Value left, Value right) {
    String *first = value_to_cell(left), *second = value_to_cell(right);
    if (first->length == 0)
        return right;
    if (second->length == 0)
        return left;
    bool wide = (first->header.flags | second->header.flags) & STRING_WIDE;
    size_t head = first->length, tail = second->length;
    if (head + tail >= MIN_INDIRECT_LENGTH)
        return concat_long(first, second, wide);
    if (wide)
        return string_concat_all((Value[]){left, right}, 2);
    String *joined = flat_new(head + tail, false);
    units_copy(joined->units, first->units, head);
    units_copy(joined->units + head, second->units, tail);
    return value_from_string(joined);
}

static Value concat_as_rope(Value left, Value right) {
    uint32_t length = string_get_length(left) + string_get_length(right);
    return length < MIN_INDIRECT_LENGTH
               ? string_concat(left, right)
               : rope_new(value_to_cell(left), value_to_cell(right), length,
                          string_is_wide(left) || string_is_wide(right));
}

Value string_repeat_as_rope(Value string, uint32_t count) {
    if (count == 1)
        return string;
    Value pairs = string_repeat_as_rope(concat_as_rope(string, string), count / 2);
    return count % 2 ? concat_as_rope(string, pairs) : pairs;
}

Value string_concat_all(const Value *strings, size_t count) {
    size_t length = 0;
    bool wide = false;
    for (size_t i = 0; i < count; i++) {
        length += string_get_length(strings[i]);
        wide |= string_is_wide(strings[i]);
    }
    if (length >= MIN_PARENT_LENGTH) {
        Value joined = strings[0];
        for (size_t i = 1; i < count; i++)
            joined = string_concat(joined, strings[i]);
        return joined;
    }
    String *joined = flat_new(length, wide);
    uint8_t *to = joined->units;
    for (size_t i = 0; i < count; i++) {
        copy_string_units(to, wide, value_to_cell(strings[i]));
        to += (size_t)string_get_length(strings[i]) << wide;
    }
    return value_from_string(joined);
}

/* A slice retains its whole parent, so a much shorter substring is copied. The limit grows at most
 * with the square root of the parent's length, so taking every suffix still takes linear time. */
ALWAYS_INLINE bool should_copy_substring(const String *parent, uint64_t length) {
    return parent->length < MIN_PARENT_LENGTH ||
           (length * MIN_COPIED_RATIO <= parent->length &&
            length * length <= (uint64_t)parent->length * MAX_COPIED_SQUARE_RATIO);
}

Value string_get_substring(Value string, uint32_t start, uint32_t end) {
    uint32_t length = end - start;
    if (length == 0)
        return atom_get_value(ATOM_EMPTY);
    if (length == string_get_length(string))
        return string;
    StringView text = string_get_view(string);
    if (length == 1)
        return string_from_unit(view_get_unit(text, start));
    uint32_t offset;
    String *parent = get_storage(value_to_cell(string), &offset);
    if (length < vm_profile.min_slice_length || should_copy_substring(parent, length))
        return string_from_view(view_get_range(text, start, end));
    return slice_new(parent, offset + start, length);
}

bool string_equals(Value a, Value b) {
    if (value_is_identical(a, b))
        return true;
    if (string_get_length(a) != string_get_length(b))
        return false;
    StringView first = string_get_view(a);
    return view_equals(first, string_get_view(b));
}

uint32_t string_get_hash(Value string) {
    String *cell = value_to_cell(string);
    if (cell->identity == 0)
        cell->identity = view_compute_hash(string_get_view(string));
    return cell->identity;
}
