/* Finding, defining and deleting properties, with the exotic objects' own rules. */
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/number.h"
#include "vm/runtime/queue.h"
#include "vm/runtime/typed_array.h"

enum {
    INITIAL_OVERFLOW_CAPACITY = 4,
    /* Up to this many keys, a deletion gives the object the shared shape of its remaining keys. */
    MAX_RESHAPED_KEYS = 8,
};

static bool key_is_numeric(Key key) {
    if (key_is_index(key))
        return true;
    if (key.bits >= KEY_ATOM_MASK)
        return false;
    StringView text = string_get_view(key_get_value(key));
    uint16_t first = text.length ? view_get_unit(text, 0) : 0;
    if (first != '-' && first != 'I' && first != 'N' && (first < '0' || first > '9'))
        return false;
    char buffer[NUMBER_TEXT_SIZE];
    return view_equals(text, STRING_VIEW("-0")) ||
           view_equals(text, number_to_view(value_from_number(number_from_view(text)), buffer));
}

bool object_intercepts_key(const Object *object, Key key) {
    return object->header.kind == CELL_TYPED_ARRAY && key_is_numeric(key);
}

static Value resolve_alias(Value element) {
    return value_is_kind(element, CELL_BOX) ? ((Box *)value_to_cell(element))->content.value
                                            : element;
}

/* Looks up element `index` in the storage of `object` other than its slots. */
static bool find_element(Object *object, uint32_t index, Property *property) {
    if (object_has_elements(object)) {
        Value element = object_is_queue(object) ? queue_get_element((Array *)object, index)
                                                : array_get_dense_element((Array *)object, index);
        bool frozen = object->header.flags & ARRAY_FROZEN;
        *property =
            (Property){resolve_alias(element), frozen ? ATTRIBUTE_ENUMERABLE : ATTRIBUTES_DEFAULT};
        return !value_is_hole(element);
    }
    if (object->header.kind == CELL_TYPED_ARRAY) {
        const TypedArray *array = (TypedArray *)object;
        if (index >= typed_array_get_length(array))
            return false;
        *property =
            (Property){element_read(array->header.flags, typed_array_get_data(array), index),
                       ATTRIBUTES_DEFAULT};
        return true;
    }
    if (object->header.kind != CELL_OBJECT || object->header.flags != CLASS_STRING)
        return false;
    StringView text = string_get_view(object_get_slot(object, 0));
    if (index >= text.length)
        return false;
    *property = (Property){string_from_unit(view_get_unit(text, index)), ATTRIBUTE_ENUMERABLE};
    return true;
}

ALWAYS_INLINE bool find_own_property(Object *object, Key key, LookupResult *lookup) {
    lookup->slot = -1;
    if (key_is_index(key)) {
        if (find_element(object, key_get_index(key), &lookup->property))
            return true;
    } else if (object->header.kind != CELL_OBJECT) {
        if (key_is_array_length(object, key)) {
            bool fixed = object->header.flags & ARRAY_FIXED_LENGTH;
            lookup->property = (Property){value_from_uint(((Array *)object)->length),
                                          fixed ? 0 : ATTRIBUTE_WRITABLE};
            return true;
        }
        if (key.bits == ATOM_length || key.bits == ATOM_name || key.bits == ATOM_prototype)
            closure_materialize(object);
    }
    const Shape *shape = object_get_shape(object);
    int32_t slot = shape_find_key(shape, key);
    if (slot < 0)
        return false;
    Value value = object_get_slot(object, (uint32_t)slot);
    lookup->property = (Property){value, shape_get_descriptors(shape)[slot].attributes};
    if (UNLIKELY(object->header.kind == CELL_ARGUMENTS && key_is_index(key)))
        lookup->property.value = resolve_alias(value);
    else
        lookup->slot = slot;
    return true;
}

bool object_lookup_property(Object *object, Key key, LookupResult *lookup) {
    Object *previous = NULL;
    for (lookup->depth = 0;; lookup->depth++) {
        lookup->owner = object;
        if (find_own_property(object, key, lookup))
            return true;
        if (key_is_hidden(key) || UNLIKELY(object_intercepts_key(object, key)))
            return false;
        Object *prototype = object_get_prototype(object);
        if (!prototype)
            break;
        previous = object;
        object = prototype;
    }
    lookup->owner = object == realm_get_cell(ROOT_PROXY_SENTINEL) ? previous : NULL;
    return false;
}

bool object_get_own_property(Object *object, Key key, Property *property) {
    LookupResult lookup;
    if (!find_own_property(object, key, &lookup))
        return false;
    *property = lookup.property;
    return true;
}

bool object_find_property(Object *object, Key key, Property *property) {
    LookupResult lookup;
    if (object_lookup_property(object, key, &lookup))
        *property = lookup.property;
    else if (lookup_needs_trap(&lookup, key))
        *property = (Property){realm_get_root(ROOT_RESTRICTED_ACCESSOR), ATTRIBUTE_ACCESSOR};
    else
        return false;
    return true;
}

bool object_can_add_key(const Object *object, Key key) {
    if (key_is_hidden(key))
        return true;
    uint32_t index;
    if (object->header.kind == CELL_ARRAY && object->header.flags & ARRAY_FIXED_LENGTH &&
        key_to_array_index(key, &index) && index >= ((Array *)object)->length)
        return false;
    return object_is_extensible(object) && !object_intercepts_key(object, key);
}

static void reserve_slot(Object *object, uint32_t slot) {
    if (slot < object->header.count)
        return;
    size_t used = slot - object->header.count;
    const Vector *old = slot_is_null(object->overflow) ? NULL : slot_get_cell(object->overflow);
    if (old && used < vector_get_capacity(old))
        return;
    size_t first = object->header.kind == CELL_OBJECT ? INITIAL_OVERFLOW_CAPACITY
                                                      : INITIAL_OVERFLOW_CAPACITY / 2;
    slot_store_ref(object, &object->overflow,
                   old ? vector_from_values(old->values, used, 2 * used) : vector_new(first));
}

static void add_to_slots(Object *object, Key key, Property property) {
    closure_materialize(object);
    Shape *shape = object_get_shape(object);
    Shape *next = object_is_dictionary(object) || key_is_index(key)
                      ? NULL
                      : shape_add_key(shape, key, property.attributes);
    if (!next) {
        dictionary_reserve(object, 1);
        dictionary_add(object, key, property);
        return;
    }
    reserve_slot(object, shape->count);
    object_set_slot(object, shape->count, property.value);
    slot_store_ref(object, &object->shape, next);
}

void object_add_property(Object *object, Key key, Property property) {
    uint32_t index;
    if (!object_has_elements(object) || !key_to_array_index(key, &index)) {
        add_to_slots(object, key, property);
        return;
    }
    Array *array = (Array *)object;
    if (!array_define_dense(array, index, property))
        add_to_slots(object, key, property);
    if (index >= array->length)
        array->length = index + 1;
}

static void redefine_slot(Object *object, Key key, Property property) {
    const Shape *old_shape = object_get_shape(object);
    bool has_same_attributes =
        shape_get_descriptors(old_shape)[shape_find_key(old_shape, key)].attributes ==
        property.attributes;
    if (!has_same_attributes)
        dictionary_reserve(object, 0);
    Shape *shape = object_get_shape(object);
    uint32_t slot = (uint32_t)shape_find_key(shape, key);
    bool prototype = shape->header.flags & SHAPE_PROTOTYPE;
    if (!has_same_attributes ||
        (prototype && (property.attributes & ATTRIBUTE_ACCESSOR || key_is_iteration_method(key)))) {
        shape_get_descriptors(shape)[slot].attributes = property.attributes;
        dictionary_invalidate_caches(shape);
    }

    /* An argument aliases its parameter while it is a writable data property. */
    Value old = object_get_slot(object, slot);
    if (object->header.kind == CELL_ARGUMENTS && value_is_kind(old, CELL_BOX) &&
        !(property.attributes & ATTRIBUTE_ACCESSOR)) {
        Box *box = value_to_cell(old);
        slot_store(box, &box->content, property.value);
        if (property.attributes & ATTRIBUTE_WRITABLE)
            return;
    }
    object_set_slot(object, slot, property.value);
}

void object_define_property(Object *object, Key key, Property property) {
    LookupResult lookup;
    if (!find_own_property(object, key, &lookup)) {
        object_add_property(object, key, property);
    } else if (lookup.slot >= 0) {
        redefine_slot(object, key, property);
    } else if (key_is_array_length(object, key)) {
        if (property.attributes & ATTRIBUTE_WRITABLE)
            return;
        array_make_sparse((Array *)object);
        object->header.flags |= ARRAY_FIXED_LENGTH;
    } else if (object_has_elements(object)) {
        bool in_slots = object->header.flags & ARRAY_SPARSE && !object_is_queue(object);
        if (in_slots || !array_define_dense((Array *)object, key_get_index(key), property))
            redefine_slot(object, key, property);
    } else if (object->header.kind == CELL_TYPED_ARRAY) {
        const TypedArray *array = (TypedArray *)object;
        element_write(array->header.flags, typed_array_get_data(array), key_get_index(key),
                      property.value);
    }
}

/* Deletes `key` by giving `object` the shared shape of its other keys. Returns false if no such
 * shape is available. */
ALWAYS_INLINE bool delete_by_reshaping(Object *object, Key key) {
    Shape *shape = object_get_shape(object);
    if (object->header.kind != CELL_OBJECT || object_is_dictionary(object) ||
        shape->count > MAX_RESHAPED_KEYS)
        return false;
    int32_t slot = shape_find_key(shape, key);
    if (slot < 0 || !(shape_get_descriptors(shape)[slot].attributes & ATTRIBUTE_CONFIGURABLE))
        return false;
    const Shape *new_shape = shape_remove_key(shape, (uint32_t)slot);
    if (!new_shape)
        return false;
    for (uint32_t i = (uint32_t)slot; i < new_shape->count; i++)
        object_set_slot(object, i, object_get_slot(object, i + 1));
    object_set_slot(object, new_shape->count, value_from_int(0));
    slot_store_ref(object, &object->shape, new_shape);
    return true;
}

static NEVER_INLINE bool delete_slow(Object *object, Key key) {
    object_end_queue(object);
    LookupResult lookup;
    if (!find_own_property(object, key, &lookup))
        return !object_is_proxy(object);
    if (!(lookup.property.attributes & ATTRIBUTE_CONFIGURABLE))
        return false;
    if (lookup.slot < 0 && object->header.kind == CELL_TYPED_ARRAY)
        return false;
    if (lookup.slot < 0 && !(object->header.flags & ARRAY_SPARSE)) {
        Vector *elements = array_reserve((Array *)object, 0);
        slot_store(elements, &elements->values[key_get_index(key)], VALUE_HOLE);
        return true;
    }

    dictionary_reserve(object, 0);
    dictionary_compact(object);
    dictionary_remove(object, (uint32_t)shape_find_key(object_get_shape(object), key));
    return true;
}

bool object_delete_property(Object *object, Key key) {
    return delete_by_reshaping(object, key) || delete_slow(object, key);
}
