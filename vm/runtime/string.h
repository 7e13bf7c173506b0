/* Strings. A string value is one of three cell kinds, which start with the same fields. CELL_STRING
 * is flat, with Latin-1 or UTF-16 units. CELL_ROPE is a lazy concatenation; after flattening,
 * `left` is the flat string. CELL_SLICE is a range of a flat string.
 *
 * Appending to a slice that ends at the end of a STRING_BUFFER parent writes into the parent's
 * unused capacity and creates a longer slice. A buffer is never a value itself.
 *
 * A collection may bypass a flattened rope, so no allocation may depend on whether it has.
 * `header.count` is the append count, excluding long appends to a rope. `identity` caches the hash,
 * or is 0. Any function here may allocate. */
#pragma once

#include "vm/runtime/key.h"
#include "vm/runtime/string_view.h"

enum { STRING_WIDE = 1 << 0, STRING_BUFFER = 1 << 1, STRING_MAX_LENGTH = (1 << 29) - 24 };

ALWAYS_INLINE uint32_t string_get_length(Value string) {
    return ((String *)value_to_cell(string))->length;
}

ALWAYS_INLINE bool string_is_wide(Value string) {
    return ((Cell *)value_to_cell(string))->flags & STRING_WIDE;
}

/* Copies the units of `string` to `to` like view_copy_units(), without flattening a rope. */
void string_copy(void *to, bool wide, Value string);

/* Returns a view of `string`, a slice or a rope. Flattens a rope. */
StringView string_get_indirect_view(Value string);

ALWAYS_INLINE StringView string_get_view(Value string) {
    String *flat = value_to_cell(string);
    if (LIKELY(flat->header.kind == CELL_STRING))
        return (StringView){flat->units, flat->length, flat->header.flags & STRING_WIDE};
    return string_get_indirect_view(string);
}

/* Returns a string of `length` uninitialized units. Throws a RangeError above STRING_MAX_LENGTH. */
String *string_new(size_t length, bool wide);

/* Returns a flat copy of `text`, in Latin-1 if possible. */
Value string_from_view(StringView text);

/* Malformed input becomes U+FFFD. */
Value string_from_utf8(const char *bytes, size_t length);

ALWAYS_INLINE Value string_from_unit(uint16_t unit) {
    return unit < 256 ? atom_get_value(unit) : string_from_view((StringView){&unit, 1, true});
}

Value string_concat(Value left, Value right);

/* Joins `count` strings. */
Value string_concat_all(const Value *strings, size_t count);

/* Returns `count` copies of `string` as a rope of shared halves, so its size is logarithmic in
 * `count`. The length must be from 1 to STRING_MAX_LENGTH. */
Value string_repeat_as_rope(Value string, uint32_t count);

/* From now on, a long rope is copied into an append buffer at its second consecutive append. */
void string_enable_eager_buffers(void);

Value string_get_substring(Value string, uint32_t start, uint32_t end);
bool string_equals(Value a, Value b);
uint32_t string_get_hash(Value string);

/* Returns the key for `text`. Allocates a string only if the atom is new. */
Key key_from_view(StringView text);
