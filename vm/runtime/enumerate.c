/* Listing an object's keys: indexes in ascending order, then strings and then symbols, each in the
 * order of their creation. */
#include "vm/runtime/array.h"
#include "vm/runtime/closure.h"
#include "vm/runtime/convert.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/error.h"
#include "vm/runtime/queue.h"
#include "vm/runtime/typed_array.h"
#include "vm/runtime/unsigned.h"

/* Exceeds the number of elements that vm/library/inspect.js prints. */
enum { MAX_LIMITED_ELEMENTS = 128 };

/* `keys` was allocated in this step, so storing into its Vector needs no barrier. */
ALWAYS_INLINE void push_key(Array *keys, Value key) {
    Vector *elements = array_get_elements(keys);
    if (keys->header.flags || keys->length == vector_get_capacity(elements))
        array_push(keys, key);
    else
        slot_init(&elements->values[keys->length++], key);
}

static void push_index(Array *keys, uint32_t index) {
    push_key(keys, primitive_to_string(value_from_uint(index)));
}

/* Appends the indexes of the elements not stored in slots, until `keys` has `max_count` entries. */
static void push_elements(Array *keys, const Object *object, uint32_t max_count) {
    uint32_t length = 0;
    if (object_has_elements(object))
        length = vector_get_capacity(array_get_elements((Array *)object));
    else if (object->header.kind == CELL_TYPED_ARRAY)
        length = typed_array_get_length((TypedArray *)object);
    else if (value_has_class(value_from_object(object), CLASS_STRING))
        length = string_get_length(object_get_slot(object, 0));
    for (uint32_t i = 0; i < length && keys->length < max_count; i++)
        if (!object_has_elements(object) ||
            !value_is_hole(array_get_dense_element((Array *)object, i)))
            push_index(keys, i);
}

static bool is_listed(Descriptor descriptor, KeyFilter filter) {
    return !key_is_hidden(descriptor.key) &&
           (descriptor.attributes & ATTRIBUTE_ENUMERABLE || !(filter & KEYS_ENUMERABLE_ONLY));
}

/* Converts `key` to an array index. A string key can be one only from 2^31 up, which has ten
 * digits. */
ALWAYS_INLINE bool slot_key_to_index(Key key, uint32_t *index) {
    enum { LARGE_INDEX_DIGITS = 10 };
    bool possible =
        key_is_index(key) ||
        (key_is_text(key) && string_get_length(atom_get_value(key.bits)) == LARGE_INDEX_DIGITS);
    return possible && key_to_array_index(key, index);
}

static void push_slot_indexes(Array *keys, const Shape *shape, KeyFilter filter) {
    const Descriptor *entries = shape_get_descriptors(shape);
    Block scratch = {};
    uint32_t *indexes = NULL;
    size_t count = 0;
    bool ascending = true;
    for (uint32_t i = 0, index; i < shape->count; i++) {
        if (!is_listed(entries[i], filter) || !slot_key_to_index(entries[i].key, &index))
            continue;
        if (!indexes)
            indexes = scratch_resize(&scratch, sizeof(uint32_t) * shape->count);
        ascending &= count == 0 || indexes[count - 1] < index;
        indexes[count++] = index;
    }
    if (!indexes)
        return;
    enum { INDEX_SHIFT = 2 };
    if (!ascending)
        unsigned_sort(INDEX_SHIFT, indexes, count,
                      unsigned_allocate_sort_buffer(INDEX_SHIFT, count));
    for (size_t i = 0; i < count; i++)
        push_index(keys, indexes[i]);
    block_free(&scratch);
}

Array *object_list_own_keys(Object *object, KeyFilter filter) {
    object_end_queue(object);
    if (!(filter & KEYS_ENUMERABLE_ONLY))
        closure_materialize(object);
    const Shape *shape = object_get_shape(object);
    const Descriptor *entries = shape_get_descriptors(shape);
    Array *keys = array_new(0);
    if (filter & KEYS_STRINGS) {
        if (shape->count)
            array_reserve(keys, shape->count -
                                    (object_is_dictionary(object) ? shape->auxiliary_count : 0));
        push_elements(keys, object,
                      filter & KEYS_LIMIT_ELEMENTS ? MAX_LIMITED_ELEMENTS : UINT32_MAX);
        push_slot_indexes(keys, shape, filter);
        if (object->header.kind == CELL_ARRAY && !(filter & KEYS_ENUMERABLE_ONLY))
            array_push(keys, atom_get_value(ATOM_length));
        for (uint32_t i = 0, index; i < shape->count; i++)
            if (key_is_text(entries[i].key) && is_listed(entries[i], filter) &&
                !slot_key_to_index(entries[i].key, &index))
                push_key(keys, atom_get_value(entries[i].key.bits));
    }
    for (uint32_t i = 0; filter & KEYS_SYMBOLS && i < shape->count; i++)
        if (key_is_symbol(entries[i].key) && is_listed(entries[i], filter))
            array_push(keys, key_get_value(entries[i].key));
    return keys;
}

static bool may_have_enumerable_keys(const Object *prototype) {
    const Shape *shape = object_get_shape(prototype);
    const Descriptor *entries = shape_get_descriptors(shape);
    for (uint32_t i = 0; i < shape->count; i++)
        if (is_listed(entries[i], KEYS_ENUMERABLE_ONLY))
            return true;
    return shape->header.flags & SHAPE_INDEXED;
}

Array *object_enumerate_keys(Object *object) {
    const KeyFilter filter = KEYS_STRINGS | KEYS_ENUMERABLE_ONLY;
    Array *keys = object_list_own_keys(object, filter);
    for (Object *owner = object_get_prototype(object); owner; owner = object_get_prototype(owner)) {
        if (!may_have_enumerable_keys(owner))
            continue;
        if (owner == realm_get_cell(ROOT_PROXY_SENTINEL))
            return NULL;
        const Array *inherited = object_list_own_keys(owner, filter);
        for (uint32_t i = 0; i < inherited->length; i++) {
            Value key = array_get_dense_element(inherited, i);
            LookupResult lookup;
            if (object_lookup_property(object, key_find(key), &lookup) && lookup.owner == owner)
                array_push(keys, key);
        }
    }
    return keys;
}
