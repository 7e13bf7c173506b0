/* Dictionaries: objects with an unshared shape. All values are in the overflow Vector, which has
 * the same capacity as the descriptors. The shape's `auxiliary_count` field counts deleted keys. */
#pragma once

#include "vm/runtime/object.h"

ALWAYS_INLINE bool object_is_dictionary(const Object *object) {
    return object_get_shape(object)->header.flags & SHAPE_DICTIONARY;
}

/* Returns the value or the Accessor in the slot of `key`, or undefined if `object` has no such
 * slot. Natives use it to test quickly that a builtin is unmodified. */
ALWAYS_INLINE Value object_find_slot_value(const Object *object, Key key) {
    int32_t slot = shape_find_key(object_get_shape(object), key);
    return slot < 0 ? VALUE_UNDEFINED : object_get_slot(object, (uint32_t)slot);
}

/* Returns whether the own property `key` of `object` is an accessor with `getter`. */
ALWAYS_INLINE bool object_has_getter(const Object *object, Key key, Value getter) {
    Value accessor = object_find_slot_value(object, key);
    return value_is_cell(accessor) &&
           value_is_identical(((Accessor *)value_to_cell(accessor))->getter.value, getter);
}

Shape *dictionary_shape_new(const Object *prototype, const Descriptors *descriptors);

/* Converts `object` to a dictionary if necessary, and reserves capacity for `extra` more keys. */
void dictionary_reserve(Object *object, uint32_t extra);

/* These two functions never allocate. dictionary_add() requires reserved capacity. */
void dictionary_add(Object *object, Key key, Property property);
void dictionary_remove(Object *object, uint32_t slot);

/* Removes the deleted entries of `object` if they are the majority. Slot indexes may change. */
void dictionary_compact(Object *object);

/* Invalidates every cache entry that depends on the dictionary `shape`. */
void dictionary_invalidate_caches(Shape *shape);

void object_convert_to_prototype(Object *object);

ALWAYS_INLINE void object_ensure_prototype_shape(Object *object) {
    if (!(object_get_shape(object)->header.flags & SHAPE_PROTOTYPE))
        object_convert_to_prototype(object);
}

/* Sets SHAPE_ARRAY_ANCESTOR on `prototype` and its prototypes, whose elements are visible through
 * array holes. */
void object_mark_array_ancestor(Object *prototype);
