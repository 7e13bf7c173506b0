/* Shapes: an object's keys, their attributes, and its prototype. The value of the key at index i is
 * in the object's slot i.
 *
 * A shared shape is immutable. Each prototype owns a transition tree, whose first level
 * distinguishes cell kinds and inline capacities. Transitions are strong references, so that the
 * graph does not depend on collections. SHAPE_TREE_BUDGET limits a tree's size, and the atom sweep
 * prunes its unused shapes. A dictionary shape belongs to
 * one object and is modified in place. Prototypes, scopes, and objects with many or indexed keys
 * have one.
 *
 * Caches identify a shape by its id, which is assigned on demand and reset when a dictionary
 * changes. */
#pragma once

#include "vm/runtime/key.h"

typedef enum {
    ATTRIBUTE_WRITABLE = 1 << 0,
    ATTRIBUTE_ENUMERABLE = 1 << 1,
    ATTRIBUTE_CONFIGURABLE = 1 << 2,
    ATTRIBUTE_ACCESSOR = 1 << 3, /* the value is an Accessor cell; never writable */
    ATTRIBUTES_DEFAULT = ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE | ATTRIBUTE_CONFIGURABLE,
    ATTRIBUTES_METHOD = ATTRIBUTE_WRITABLE | ATTRIBUTE_CONFIGURABLE,
} Attributes;

/* Shape flags */
enum {
    SHAPE_DICTIONARY = 1 << 0,
    SHAPE_PROTOTYPE = 1 << 1,
    SHAPE_NON_EXTENSIBLE = 1 << 2, /* not extensible */
    SHAPE_INDEXED = 1 << 3,        /* has or had an index key */
    SHAPE_LAZY = 1 << 4,           /* a closure without its name, length and prototype yet */
    SHAPE_ARRAY_ANCESTOR = 1 << 5, /* on the prototype chain of some array */
    SHAPE_IN_USE = 1 << 6,         /* set only during shapes_prune() */
};

enum {
    SHAPE_MAX_SHARED_KEYS = 64,
    SHAPE_TREE_BUDGET = 8192,
    EMPTY_OBJECT_CAPACITY = 4, /* the inline slots of `{}` */
    /* The id of a shape that no cache refers to. It differs from 0, which marks an empty cache. */
    SHAPE_NO_ID = 1,
};

/* A deleted key of a dictionary is KEY_DELETED until the dictionary is compacted. */
#define KEY_DELETED ((Key){KEY_HIDDEN | KEY_ATOM_MASK})

/* Descriptors.data holds `capacity` Descriptor entries, followed by `capacity` hash buckets. Shapes
 * on one path of a tree share them, and each uses the first `count` entries. */
typedef struct {
    Key key;
    uint32_t attributes : 4;
    uint32_t next : 28; /* the next index in the hash chain plus one, or 0 */
} Descriptor;

ALWAYS_INLINE Descriptor *shape_get_descriptors(const Shape *shape) {
    return (Descriptor *)((Descriptors *)slot_get_cell(shape->descriptors))->data;
}

ALWAYS_INLINE uint32_t *descriptors_get_bucket(Descriptors *descriptors, Key key) {
    uint32_t *buckets = (uint32_t *)((Descriptor *)descriptors->data + descriptors->capacity);
    return &buckets[key_get_bucket(key, descriptors->capacity)];
}

/* Returns the slot index of `key` in `shape`, or -1. */
ALWAYS_INLINE int32_t shape_find_key(const Shape *shape, Key key) {
    Descriptors *descriptors = slot_get_cell(shape->descriptors);
    Descriptor *entries = (Descriptor *)descriptors->data;
    for (uint32_t link = *descriptors_get_bucket(descriptors, key); link;
         link = entries[link - 1].next)
        if (key_equals(entries[link - 1].key, key))
            return link <= shape->count ? (int32_t)link - 1 : -1;
    return -1;
}

/* Returns the inline slot count of objects with the shared `shape`. */
ALWAYS_INLINE uint8_t shape_get_capacity(const Shape *shape) {
    return shape->header.count;
}

/* Returns the empty shared shape for cells of `kind`. `capacity` must be 0 except for
 * CELL_OBJECT. */
Shape *shape_get_initial(Object *prototype, CellKind kind, uint32_t capacity);

/* Returns the initial shape for a plain object, with capacity for `expected` keys or for the key
 * count of earlier instances of `prototype`. The prototype's shape caches it in `child`. */
Shape *shape_get_instance_shape(Object *prototype, uint32_t expected);

/* Returns the slot of `transitions` that holds or would hold the child for `key`. Slot 0 holds the
 * child count. */
uint32_t shape_find_transition_slot(const Vector *transitions, Key key, Attributes attributes);

/* Returns the id of `shape`, assigning one if necessary, or 0 if the ids are exhausted. */
uint32_t shape_ensure_id(Shape *shape);

/* Makes any change to `dictionary` start a new cache epoch. */
ALWAYS_INLINE void shape_watch(Shape *dictionary) {
    dictionary->is_watched = true;
}

Shape *shape_new(const Object *prototype, const Descriptors *descriptors);
Descriptors *descriptors_new(uint32_t capacity);
void descriptors_append(Descriptors *descriptors, Key key, Attributes attributes);

/* Returns the shared shape that extends `shape` with `key`, a new non-index key, or NULL if that
 * would exceed SHAPE_MAX_SHARED_KEYS or SHAPE_TREE_BUDGET. */
Shape *shape_add_key(Shape *shape, Key key, Attributes attributes);

/* Returns the shared CELL_OBJECT shape with all keys of `shape` except the one at `slot`, or NULL
 * if that would exceed SHAPE_TREE_BUDGET. */
Shape *shape_remove_key(const Shape *shape, uint32_t slot);

/* Returns the shape of a plain object with the distinct non-index `keys` and `capacity` inline
 * slots, where count <= capacity <= SHAPE_MAX_SHARED_KEYS. SHAPE_TREE_BUDGET does not apply. */
Shape *shape_get_literal_shape(const Key *keys, uint32_t count, uint32_t capacity);
