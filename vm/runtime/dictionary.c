/* Modifies dictionaries in place, and converts objects to dictionaries or prototypes. */
#include "vm/runtime/dictionary.h"
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/error.h"
#include "vm/runtime/string.h"

enum { SMALL_DICTIONARY_KEYS = 16, MAX_DICTIONARY_KEYS = (1 << 27) - 1 };

Shape *dictionary_shape_new(const Object *prototype, const Descriptors *descriptors) {
    Shape *shape = shape_new(prototype, descriptors);
    shape->header.flags = SHAPE_DICTIONARY;
    return shape;
}

void dictionary_invalidate_caches(Shape *shape) {
    shape->id = SHAPE_NO_ID;
    if (shape->is_watched) {
        shape->is_watched = false;
        heap_roots()->cache_epoch++;
    }
}

static void rebuild_dictionary(Object *object, size_t capacity) {
    if (capacity > MAX_DICTIONARY_KEYS)
        throw_error(ERROR_RANGE, "Too many properties");
    Shape *old = object_get_shape(object);
    Descriptors *descriptors = descriptors_new((uint32_t)capacity);
    Vector *values = vector_new(capacity);
    const Descriptor *entries = shape_get_descriptors(old);
    for (uint32_t i = 0; i < old->count; i++) {
        if (key_equals(entries[i].key, KEY_DELETED))
            continue;
        slot_init(&values->values[descriptors->used], object_get_slot(object, i));
        descriptors_append(descriptors, entries[i].key, entries[i].attributes);
    }

    Shape *shape = old;
    if (object_is_dictionary(object)) {
        slot_store_ref(shape, &shape->descriptors, descriptors);
        dictionary_invalidate_caches(shape);
    } else {
        shape = dictionary_shape_new(object_get_prototype(object), descriptors);
        slot_store_ref(object, &object->shape, shape);
        slots_store_fill(object, object->slots, value_from_int(0), object->header.count);
        object->header.count = 0;
    }
    shape->count = descriptors->used;
    shape->auxiliary_count = 0;
    slot_store_ref(object, &object->overflow, values);
}

static size_t compute_capacity(size_t keys) {
    return keys + keys / 2 + 2;
}

void dictionary_reserve(Object *object, uint32_t extra) {
    closure_materialize(object);
    const Shape *shape = object_get_shape(object);
    if (!object_is_dictionary(object)) {
        rebuild_dictionary(object, extra ? compute_capacity(shape->count + extra)
                                         : size_max(shape->count, 1));
        return;
    }
    const Descriptors *descriptors = slot_get_cell(shape->descriptors);
    if (descriptors->used + extra > descriptors->capacity)
        rebuild_dictionary(object, compute_capacity(shape->count - shape->auxiliary_count + extra));
}

void dictionary_compact(Object *object) {
    const Shape *shape = object_get_shape(object);
    if (shape->count > SMALL_DICTIONARY_KEYS && shape->auxiliary_count > shape->count / 2)
        rebuild_dictionary(object, compute_capacity(shape->count - shape->auxiliary_count));
}

static void record_indexed_prototype(const Shape *shape) {
    if (shape->header.flags & SHAPE_ARRAY_ANCESTOR && shape->header.flags & SHAPE_INDEXED)
        heap_roots()->vm_flags |= REALM_INDEXED_PROTOTYPES;
}

void dictionary_add(Object *object, Key key, Property property) {
    Shape *shape = object_get_shape(object);
    descriptors_append(slot_get_cell(shape->descriptors), key, property.attributes);
    object_set_slot(object, shape->count++, property.value);
    dictionary_invalidate_caches(shape);
    if (key_is_index(key)) {
        shape->header.flags |= SHAPE_INDEXED;
        record_indexed_prototype(shape);
    }
}

void dictionary_remove(Object *object, uint32_t slot) {
    Shape *shape = object_get_shape(object);
    Descriptor *entries = shape_get_descriptors(shape);
    uint32_t *bucket = descriptors_get_bucket(slot_get_cell(shape->descriptors), entries[slot].key);
    if (*bucket == slot + 1) {
        *bucket = entries[slot].next;
    } else {
        Descriptor *previous = &entries[*bucket - 1];
        while (previous->next != slot + 1)
            previous = &entries[previous->next - 1];
        previous->next = entries[slot].next;
    }
    entries[slot] = (Descriptor){KEY_DELETED, 0, 0};
    object_set_slot(object, slot, VALUE_HOLE);
    shape->auxiliary_count++;
    dictionary_invalidate_caches(shape);
}

void object_convert_to_prototype(Object *object) {
    dictionary_reserve(object, 0);
    Cell header = object->header;
    if (header.kind == CELL_ARRAY || header.kind == CELL_ARGUMENTS)
        array_make_sparse((Array *)object);
    Shape *shape = object_get_shape(object);
    if (header.kind == CELL_TYPED_ARRAY ||
        (header.kind == CELL_ARRAY && header.flags & ARRAY_FROZEN) ||
        (header.kind == CELL_OBJECT && header.flags == CLASS_STRING &&
         string_get_length(object_get_slot(object, 0)) > 0))
        shape->header.flags |= SHAPE_INDEXED;
    shape->header.flags |= SHAPE_PROTOTYPE;
    dictionary_invalidate_caches(shape);
}

void object_mark_array_ancestor(Object *prototype) {
    for (; prototype; prototype = object_get_prototype(prototype)) {
        Shape *shape = object_get_shape(prototype);
        if (shape->header.flags & SHAPE_ARRAY_ANCESTOR)
            return;
        shape->header.flags |= SHAPE_ARRAY_ANCESTOR;
        record_indexed_prototype(shape);
    }
}
