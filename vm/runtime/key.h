/* Property keys: indexes, and the numbers of atoms (vm/runtime/atoms.h). */
#pragma once

#include "vm/runtime/realm.h"

/* An index below 2^31, or an atom's number with flags. Larger indexes are strings. */
typedef struct {
    uint32_t bits;
} Key;

#define KEY_INDEX 0x80000000U
#define KEY_HIDDEN 0x40000000U /* own only, never listed, and added even to frozen objects */
#define KEY_SYMBOL 0x20000000U
#define KEY_ATOM_MASK 0x1FFFFFFFU

#define NAME_KEY(name) ((Key){ATOM_##name})
#define HIDDEN_KEY(name) ((Key){ATOM_##name | KEY_HIDDEN})
#define SYMBOL_KEY(name) ((Key){ATOM_SYMBOL_##name | KEY_SYMBOL})

/* The result of key_find() for a string or symbol that is not interned. No object has this key. */
#define KEY_ABSENT ((Key){KEY_ATOM_MASK})

/* Symbol flags */
enum {
    SYMBOL_PRIVATE = 1 << 0,
    SYMBOL_REGISTERED = 1 << 1, /* from Symbol.for, so it cannot be held weakly */
};

ALWAYS_INLINE bool key_equals(Key a, Key b) {
    return a.bits == b.bits;
}

ALWAYS_INLINE bool key_is_index(Key key) {
    return key.bits & KEY_INDEX;
}

ALWAYS_INLINE bool key_is_hidden(Key key) {
    return (key.bits & (KEY_INDEX | KEY_HIDDEN)) == KEY_HIDDEN;
}

ALWAYS_INLINE bool key_is_symbol(Key key) {
    return (key.bits & (KEY_INDEX | KEY_SYMBOL)) == KEY_SYMBOL;
}

/* Returns whether `key` is an index or a string, and so visible to Object.keys and JSON. */
ALWAYS_INLINE bool key_is_text(Key key) {
    return key_is_index(key) || key.bits <= KEY_ATOM_MASK;
}

ALWAYS_INLINE uint32_t key_get_index(Key key) {
    return key.bits & ~KEY_INDEX;
}

ALWAYS_INLINE Key key_from_index(uint32_t index) {
    return (Key){index | KEY_INDEX};
}

/* Fibonacci hashing, which spreads consecutive keys evenly. */
ALWAYS_INLINE uint32_t key_get_bucket(Key key, uint32_t buckets) {
    return (uint32_t)((uint64_t)(key.bits * 0x9E3779B1U) * buckets >> 32);
}

/* `primitive` is any value but an object. */
Key key_from_primitive(Value primitive);

/* Converts `primitive` to a key for lookup, without interning it. May return KEY_ABSENT. */
Key key_find(Value primitive);

Key key_from_ascii(const char *name);

/* Returns `key` as a string or a symbol. */
Value key_get_value(Key key);

/* Sets `*index` and returns true if `key` is an array index: an integer below 2^32 - 1. */
bool key_to_array_index(Key key, uint32_t *index);

/* `description` is a string or undefined. */
Value symbol_new(Value description, uint8_t flags);
