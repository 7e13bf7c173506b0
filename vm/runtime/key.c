/* Conversion between primitives and property keys. */
#include "vm/runtime/atoms.h"
#include "vm/runtime/convert.h"

enum { MAX_INDEX_DIGITS = 10 };

static bool view_to_array_index(StringView text, uint32_t *index) {
    if (text.length == 0 || text.length > MAX_INDEX_DIGITS)
        return false;
    uint64_t number = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        uint32_t digit = view_get_unit(text, i) - (uint32_t)'0';
        if (digit > 9 || (i > 0 && number == 0))
            return false;
        number = number * 10 + digit;
    }
    *index = (uint32_t)number;
    return number < UINT32_MAX;
}

ALWAYS_INLINE bool view_to_index_key(StringView text, Key *key) {
    uint32_t index;
    if (text.length == 0 || view_get_unit(text, 0) > '9' || !view_to_array_index(text, &index) ||
        index >= KEY_INDEX)
        return false;
    *key = key_from_index(index);
    return true;
}

Key key_from_view(StringView text) {
    Key key;
    if (view_to_index_key(text, &key))
        return key;
    key = atom_find(text, view_compute_hash(text));
    return key_equals(key, KEY_ABSENT) ? (Key){atom_add(string_from_view(text))} : key;
}

Key key_from_ascii(const char *name) {
    return key_from_view(view_from_ascii(name));
}

static Key symbol_to_key(const Symbol *symbol) {
    return (Key){symbol->atom | KEY_SYMBOL |
                 (symbol->header.flags & SYMBOL_PRIVATE ? KEY_HIDDEN : 0)};
}

/* Returns a flat string equal to `string` for interning. A slice is copied, because it would retain
 * its parent. */
static Value get_atom_string(Value string) {
    StringView text = string_get_view(string);
    const Rope *rope = value_to_cell(string);
    if (rope->header.kind == CELL_ROPE)
        return value_from_string(slot_get_cell(rope->left));
    return rope->header.kind == CELL_STRING ? string : string_from_view(text);
}

static Key string_to_key(Value string, bool create) {
    StringView text = string_get_view(string);
    Key key;
    if (view_to_index_key(text, &key))
        return key;
    uint32_t hash = ((String *)value_to_cell(string))->identity;
    key = atom_find(text, hash ? hash : string_get_hash(string));
    if (create && key_equals(key, KEY_ABSENT))
        return (Key){atom_add(get_atom_string(string))};
    return key;
}

static NEVER_INLINE Key primitive_to_key_slow(Value primitive, bool create) {
    if (value_is_string(primitive))
        return string_to_key(primitive, create);
    if (value_is_symbol(primitive)) {
        Symbol *symbol = value_to_cell(primitive);
        if (!symbol->atom && (create || symbol->header.flags & SYMBOL_PRIVATE))
            symbol->atom = atom_add(primitive);
        return symbol->atom ? symbol_to_key(symbol) : KEY_ABSENT;
    }
    if (value_is_double(primitive))
        primitive = value_from_number(value_to_double(primitive));
    if (value_is_int(primitive) && value_to_int(primitive) >= 0)
        return key_from_index((uint32_t)value_to_int(primitive));
    return string_to_key(primitive_to_string(primitive), create);
}

/* A key is usually a literal or comes from a key list, so `primitive` is often the interned string
 * itself. One-character digit atoms are excluded, because they are indexes. */
ALWAYS_INLINE Key primitive_to_key(Value primitive, bool create) {
    bool is_hashed = value_is_string(primitive) && ((String *)value_to_cell(primitive))->identity;
    Key key = is_hashed ? atom_find_identical(primitive) : KEY_ABSENT;
    if (!key_equals(key, KEY_ABSENT) && key.bits - '0' > 9)
        return key;
    return primitive_to_key_slow(primitive, create);
}

Key key_from_primitive(Value primitive) {
    return primitive_to_key(primitive, true);
}

Key key_find(Value primitive) {
    return primitive_to_key(primitive, false);
}

Value key_get_value(Key key) {
    if (key_is_index(key))
        return primitive_to_string(value_from_int((int32_t)key_get_index(key)));
    return atom_get_value(key.bits & KEY_ATOM_MASK);
}

bool key_to_array_index(Key key, uint32_t *index) {
    if (key_is_index(key)) {
        *index = key_get_index(key);
        return true;
    }
    /* Every smaller index has an index key. */
    return key.bits < KEY_ATOM_MASK &&
           string_get_length(atom_get_value(key.bits)) == MAX_INDEX_DIGITS &&
           view_to_array_index(string_get_view(key_get_value(key)), index);
}

Value symbol_new(Value description, uint8_t flags) {
    Symbol *symbol = cell_new(CELL_SYMBOL, sizeof(Symbol));
    symbol->header.flags = flags;
    symbol->id = ++heap_roots()->last_symbol_id;
    slot_init(&symbol->description, description);
    return value_from_ref(TAG_SYMBOL, ref_from_pointer(symbol));
}
