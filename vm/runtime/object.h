/* Objects and their properties. Object, Array, Arguments, TypedArray, Closure and Native cells all
 * start with the fields of Object. These functions never call JavaScript; they return an accessor
 * without invoking it. Each function allocates before any visible side effect. */
#pragma once

#include "vm/runtime/shape.h"

/* The flags of a CELL_OBJECT. Except for CLASS_PLAIN, an object stores its state in its first
 * property, the hidden `$value`. */
// clang-format off
#define OBJECT_CLASSES(CLASS)                                                                      \
    CLASS(PLAIN) CLASS(ERROR) CLASS(BOOLEAN) CLASS(NUMBER) CLASS(BIGINT) CLASS(STRING)             \
    CLASS(SYMBOL) CLASS(DATE) CLASS(REGEXP) CLASS(MAP) CLASS(SET) CLASS(WEAK_MAP) CLASS(WEAK_SET)  \
    CLASS(WEAK_REF) CLASS(ARRAY_BUFFER) CLASS(DATA_VIEW)                                           \
    CLASS(MAP_ITERATOR) CLASS(SET_ITERATOR) CLASS(PROXY)
#define CLASS(NAME) CLASS_##NAME,
typedef enum { OBJECT_CLASSES(CLASS) } ObjectClass;
#undef CLASS
// clang-format on

/* The state of a WeakRef is a handle: a weak table of this capacity, whose one key is the target.
 */
enum { WEAK_HANDLE_CAPACITY = 1 };

typedef struct {
    Value value;
    Attributes attributes;
} Property;

ALWAYS_INLINE Shape *object_get_shape(const Object *object) {
    return slot_get_cell(object->shape);
}

/* Returns the prototype of `object`, or NULL if it is null. */
ALWAYS_INLINE Object *object_get_prototype(const Object *object) {
    RefSlot prototype = object_get_shape(object)->prototype;
    return slot_is_null(prototype) ? NULL : slot_get_cell(prototype);
}

ALWAYS_INLINE bool ref_is_proxy_sentinel(const Roots *roots, Ref object) {
    return object.offset == value_ref(roots->values[ROOT_PROXY_SENTINEL].value).offset;
}

/* A proxy is a CLASS_PROXY object or, if it is callable, a library closure. It has only hidden
 * keys, and its shape's prototype is a sentinel that has no keys and no prototype. Every lookup of
 * another key therefore misses, and only the code that handles a miss tests for a proxy. The traps
 * are in vm/library/deferred/proxy.js. */
ALWAYS_INLINE bool object_is_proxy(const Object *object) {
    return ref_is_proxy_sentinel(heap_roots(), object_get_shape(object)->prototype.target);
}

ALWAYS_INLINE bool value_is_proxy(Value value) {
    return value_is_object(value) && object_is_proxy(value_to_cell(value));
}

/* Returns the proxy that is `object` or one of its prototypes, or NULL. */
ALWAYS_INLINE Object *object_find_proxy(Object *object) {
    while (object && !object_is_proxy(object))
        object = object_get_prototype(object);
    return object;
}

/* The first header.count slots are inline, and the rest are in the overflow Vector. */
ALWAYS_INLINE Value object_get_slot(const Object *object, uint32_t index) {
    if (index < object->header.count)
        return object->slots[index].value;
    return ((Vector *)slot_get_cell(object->overflow))->values[index - object->header.count].value;
}

void object_set_slot(Object *object, uint32_t index, Value value);

ALWAYS_INLINE bool value_has_class(Value value, ObjectClass class) {
    const Cell *cell = value_is_object(value) ? value_to_cell(value) : NULL;
    return cell && cell->kind == CELL_OBJECT && cell->flags == class;
}

ALWAYS_INLINE bool object_has_elements(const Object *object) {
    return object->header.kind == CELL_ARRAY || object->header.kind == CELL_ARGUMENTS;
}

ALWAYS_INLINE size_t object_compute_size(const Roots *roots, const Shape *shape) {
    return sizeof(Object) + shape_get_capacity(shape) * sizeof(ValueSlot) + roots->object_padding;
}

ALWAYS_INLINE bool key_is_array_length(const Object *object, Key key) {
    return object->header.kind == CELL_ARRAY && key_equals(key, NAME_KEY(length));
}

/* Initializes `object`, except for its kind, size and first `initialized_count` slots. */
ALWAYS_INLINE void object_initialize(Object *object, size_t size, Ref shape, uint8_t capacity,
                                     size_t initialized_count) {
    ValueSlot *end = (ValueSlot *)((uint8_t *)object + size);
    object->header.count = capacity;
    object->shape.target = shape;
    object->overflow.target = REF_NULL;
    for (ValueSlot *slot = &object->slots[initialized_count]; slot < end; slot++)
        slot_init(slot, value_from_int(0));
}

/* `shape` is shared, and has no more keys than inline slots. The caller initialises their values,
 * which start as integer 0. */
Object *object_new_with_shape(Shape *shape);

/* Returns a plain object without properties. `prototype` may be NULL. */
Object *object_new(Object *prototype);

Object *object_new_with_class(Object *prototype, ObjectClass class, Value state);

/* Returns an object of cell kind `kind` and `size` bytes, zeroed except for its header and
 * shape. */
void *object_new_with_kind(Object *prototype, CellKind kind, size_t size);

/* The result of a property lookup. `slot` is -1 if the property is not stored in a slot. */
typedef struct {
    Property property;
    Object *owner;
    uint32_t depth;
    int32_t slot;
} LookupResult;

/* Looks up `key` along the prototype chain. If it is missing, `lookup->owner` is the object that
 * ended the search early, or NULL. */
bool object_lookup_property(Object *object, Key key, LookupResult *lookup);

/* Returns whether the failed `lookup` of `key` must continue in a trap of `lookup->owner`. */
ALWAYS_INLINE bool lookup_needs_trap(const LookupResult *lookup, Key key) {
    return UNLIKELY(lookup->owner) && !key_is_hidden(key) && object_is_proxy(lookup->owner);
}

bool object_get_own_property(Object *object, Key key, Property *property);

/* Looks up `key` on `object` and its prototypes. Returns false if it is missing. If a proxy
 * intercepts the lookup, `*property` is a placeholder accessor, which must not be called. */
bool object_find_property(Object *object, Key key, Property *property);

/* Creates or replaces an own property. The caller must have checked attributes and extensibility.
 * For an array's length it can only clear ATTRIBUTE_WRITABLE; see array_set_length(). A typed
 * array's element must come from element_convert(). */
void object_define_property(Object *object, Key key, Property property);

/* Defines the own property `key`, which must not exist yet. */
void object_add_property(Object *object, Key key, Property property);

/* Returns whether `key` may be added to `object`. */
bool object_can_add_key(const Object *object, Key key);

/* Returns whether `object` is a typed array and `key` is numeric, so that lookup skips its
 * prototypes. */
bool object_intercepts_key(const Object *object, Key key);

/* Deletes the own property `key`. Returns false if it is not configurable or `object` is a proxy.
 */
bool object_delete_property(Object *object, Key key);

/* Returns an Accessor cell, for use as a Property's value. */
Value accessor_new(Value getter, Value setter);

ALWAYS_INLINE bool object_is_extensible(const Object *object) {
    return !(object_get_shape(object)->header.flags & SHAPE_NON_EXTENSIBLE);
}

void object_prevent_extensions(Object *object);

/* Returns false if `object` is not extensible, or if `prototype` would create a cycle. */
bool object_set_prototype(Object *object, Object *prototype);

typedef enum {
    KEYS_STRINGS = 1 << 0,
    KEYS_SYMBOLS = 1 << 1,
    KEYS_ENUMERABLE_ONLY = 1 << 2,
    KEYS_LIMIT_ELEMENTS = 1 << 3, /* for printing an array: may omit later elements */
} KeyFilter;

/* Returns the own keys of `object` that match `filter`, in the specification's order. */
Array *object_list_own_keys(Object *object, KeyFilter filter);

/* Returns the enumerable string keys of `object` and its prototypes, without duplicates, or
 * NULL if one of them is a proxy. */
Array *object_enumerate_keys(Object *object);

/* Returns whether caches depend on the value of `key` on a prototype, and not only on its slot. */
ALWAYS_INLINE bool key_is_iteration_method(Key key) {
    return key_equals(key, SYMBOL_KEY(iterator)) || key_equals(key, NAME_KEY(next));
}

typedef enum { CHAIN_ABSENT, CHAIN_PRESENT, CHAIN_HAS_PROXY } ChainSearchResult;

/* Searches the prototype chain of `value` for `prototype`. `base` is heap.base. */
ALWAYS_INLINE ChainSearchResult value_search_chain(const uint8_t *base, Value value,
                                                   Value prototype) {
    if (!value_is_object(value))
        return CHAIN_ABSENT;
    for (Ref link = value_ref(value);;) {
        const Object *object = (const Object *)(base + link.offset);
        Ref next = ((const Shape *)(base + object->shape.target.offset))->prototype.target;
        if (next.offset == value_ref(prototype).offset)
            return CHAIN_PRESENT;
        if (ref_is_null(next))
            return UNLIKELY(ref_is_proxy_sentinel((const Roots *)base, link)) ? CHAIN_HAS_PROXY
                                                                              : CHAIN_ABSENT;
        link = next;
    }
}
