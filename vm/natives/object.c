/* Own-property operations for Object and Reflect. A native that changes several properties is
 * idempotent, so it can be aborted and retried. */

#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/typed_array.h"

/* The flags of a property descriptor, as in vm/library/descriptor.js: the attributes that it sets,
 * and the fields that it has. */
enum {
    HAS_SHIFT = 3,
    HAS_WRITABLE = ATTRIBUTE_WRITABLE << HAS_SHIFT,
    HAS_CONFIGURABLE = ATTRIBUTE_CONFIGURABLE << HAS_SHIFT,
    HAS_VALUE = 1 << 6,
    HAS_GETTER = 1 << 7,
    HAS_SETTER = 1 << 8,
};

typedef struct {
    uint32_t fields;
    Value value, getter, setter;
} PropertyUpdate;

ALWAYS_INLINE bool is_accessor(Property property) {
    return property.attributes & ATTRIBUTE_ACCESSOR;
}

/* Returns `property` with `update` applied. An unchanged accessor keeps its cell. */
static Property apply_update(Property property, PropertyUpdate update) {
    uint32_t specified = update.fields >> HAS_SHIFT & ATTRIBUTES_DEFAULT;
    uint32_t attributes = (property.attributes & ~specified) | (update.fields & specified);
    if (update.fields & (HAS_GETTER | HAS_SETTER)) {
        Accessor *old = is_accessor(property) ? value_to_cell(property.value) : NULL;
        Value getter = old && !(update.fields & HAS_GETTER) ? old->getter.value : update.getter;
        Value setter = old && !(update.fields & HAS_SETTER) ? old->setter.value : update.setter;
        bool same = old && value_is_identical(getter, old->getter.value) &&
                    value_is_identical(setter, old->setter.value);
        return (Property){same ? property.value : accessor_new(getter, setter),
                          (attributes & ~ATTRIBUTE_WRITABLE) | ATTRIBUTE_ACCESSOR};
    }
    if (update.fields & HAS_VALUE || (update.fields & HAS_WRITABLE && is_accessor(property)))
        return (Property){update.value, attributes & ~ATTRIBUTE_ACCESSOR};
    return (Property){property.value, attributes};
}

/* An array's length and a typed array's element are stored as numbers or BigInts. */
static bool needs_conversion(const Object *object, Key key, Value value) {
    if (key_is_array_length(object, key))
        return !value_is_number(value) ||
               !value_is_identical(value, value_from_uint((uint32_t)value_to_int32(value)));
    return object->header.kind == CELL_TYPED_ARRAY && key_is_index(key) &&
           key_get_index(key) < typed_array_get_length((const TypedArray *)object) &&
           !element_accepts_value(object->header.flags, value);
}

/* ValidateAndApplyPropertyDescriptor, for a value that needs no conversion. */
static bool validate_and_define(Object *object, Key key, PropertyUpdate update) {
    Property old = {VALUE_UNDEFINED, 0};
    bool exists = object_get_own_property(object, key, &old);
    if (!exists && !object_can_add_key(object, key))
        return false;
    Property new = apply_update(old, update);
    if (exists && !(old.attributes & ATTRIBUTE_CONFIGURABLE)) {
        if (!(old.attributes & ATTRIBUTE_WRITABLE))
            return new.attributes == old.attributes && value_is_same(new.value, old.value);
        if ((new.attributes | ATTRIBUTE_WRITABLE) != old.attributes)
            return false;
    }
    if (new.attributes != old.attributes && object_intercepts_key(object, key))
        return false;
    if (key_is_array_length(object, key)) {
        bool is_length_set =
            array_set_length((Array *)object, (uint32_t)value_to_number(new.value));
        new.value = value_from_uint(((Array *)object)->length);
        if (new.attributes != old.attributes)
            object_define_property(object, key, new);
        return is_length_set;
    }
    object_define_property(object, key, new);
    return true;
}

/* Takes (object, key, fields, value, getter, setter) and returns whether the definition
 * succeeded. */
static Value define_own_property(Call call) {
    const Value *arguments = call.arguments;
    Object *object = value_to_cell(arguments[0]);
    Key key = call_get_key(call, 1);
    PropertyUpdate update = {(uint32_t)value_to_int(arguments[2]), arguments[3], arguments[4],
                             arguments[5]};
    if (object_is_proxy(object) ||
        (update.fields & HAS_VALUE && needs_conversion(object, key, update.value)))
        return NATIVE_USE_FALLBACK;
    return value_from_bool(validate_and_define(object, key, update));
}

static Value has_own_property(Call call) {
    Key key = call_get_lookup_key(call, 0);
    Property property;
    Object *object = value_to_object(call_get_this(call));
    if (object_get_own_property(object, key, &property))
        return VALUE_TRUE;
    return object_is_proxy(object) ? NATIVE_USE_FALLBACK : VALUE_FALSE;
}

/* Takes (object, key) and returns the object on the prototype chain at which the lookup ends, or
 * null. That object may be a proxy, or a typed array without the element. */
static Value find_owner(Call call) {
    LookupResult lookup;
    object_lookup_property(value_to_cell(call.arguments[0]), call_get_key(call, 1), &lookup);
    return lookup.owner ? value_from_object(lookup.owner) : VALUE_NULL;
}

/* Takes (object, key) and returns the value of an own or inherited data property. Never calls a
 * getter. */
static Value get_data_property(Call call) {
    Property property;
    bool found = object_find_property(value_to_cell(call.arguments[0]),
                                      call_get_lookup_key(call, 1), &property);
    return found && !is_accessor(property) ? property.value : VALUE_UNDEFINED;
}

/* Takes (object, key) and returns the Accessor cell. `key` must name an own accessor. */
static Accessor *get_own_accessor(Call call) {
    Property property;
    object_get_own_property(value_to_cell(call.arguments[0]), call_get_lookup_key(call, 1),
                            &property);
    return value_to_cell(property.value);
}

static Value get_own_getter(Call call) {
    return get_own_accessor(call)->getter.value;
}

static Value get_own_setter(Call call) {
    return get_own_accessor(call)->setter.value;
}

static Value is_extensible(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    Value object = call.arguments[0];
    return value_from_bool(value_is_object(object) && object_is_extensible(value_to_cell(object)));
}

static Value prevent_extensions(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    if (value_is_object(call.arguments[0]))
        object_prevent_extensions(value_to_cell(call.arguments[0]));
    return call.arguments[0];
}

static bool can_have_elements(const TypedArray *array) {
    return typed_array_get_length(array) > 0 ||
           ((Bytes *)slot_get_cell(array->bytes))->header.flags & BUFFER_RESIZABLE;
}

/* Prevents extensions and removes `cleared_attributes` from every property. */
static Value set_integrity(Call call, Attributes cleared_attributes) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    if (!value_is_object(call.arguments[0]))
        return call.arguments[0];
    Object *object = value_to_cell(call.arguments[0]);
    bool frozen_array =
        object->header.kind == CELL_ARRAY && cleared_attributes & ATTRIBUTE_WRITABLE;
    if (frozen_array && !(object->header.flags & ARRAY_SPARSE))
        array_freeze_elements((Array *)object);
    object_prevent_extensions(object);
    if (object->header.kind == CELL_TYPED_ARRAY && can_have_elements((TypedArray *)object))
        throw_error(ERROR_TYPE, "Cannot freeze or seal a typed array that can have elements");

    /* Every other property is now in the object's dictionary, whose caches were just invalidated.
     * Only an argument needs more than new attributes, because it may alias a parameter. */
    const Shape *shape = object_get_shape(object);
    for (uint32_t i = 0; i < shape->count; i++) {
        Descriptor *descriptor = &shape_get_descriptors(shape)[i];
        uint32_t cleared = descriptor->attributes & cleared_attributes;
        if (key_is_hidden(descriptor->key) || !cleared)
            continue;
        if (object->header.kind == CELL_ARGUMENTS)
            validate_and_define(object, descriptor->key,
                                (PropertyUpdate){.fields = cleared << HAS_SHIFT});
        else
            descriptor->attributes ^= cleared;
    }
    if (frozen_array)
        validate_and_define(object, NAME_KEY(length), (PropertyUpdate){.fields = HAS_WRITABLE});
    return call.arguments[0];
}

static Value freeze_object(Call call) {
    return set_integrity(call, ATTRIBUTE_CONFIGURABLE | ATTRIBUTE_WRITABLE);
}

static Value seal_object(Call call) {
    return set_integrity(call, ATTRIBUTE_CONFIGURABLE);
}

/* Returns whether the object is not extensible and no property has any of `cleared_attributes`. */
static Value has_integrity(Call call, Attributes cleared_attributes) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    if (!value_is_object(call.arguments[0]))
        return VALUE_TRUE;
    Object *object = value_to_cell(call.arguments[0]);
    /* Among properties not stored in slots, only an array's length and a typed array's elements can
     * still have one of `cleared_attributes`. */
    Property outside_slots;
    Key exotic = object->header.kind == CELL_ARRAY ? NAME_KEY(length) : key_from_index(0);
    if (object_is_extensible(object) || (object_get_own_property(object, exotic, &outside_slots) &&
                                         outside_slots.attributes & cleared_attributes))
        return VALUE_FALSE;
    const Shape *shape = object_get_shape(object);
    for (uint32_t i = 0; i < shape->count; i++)
        if (!key_is_hidden(shape_get_descriptors(shape)[i].key) &&
            shape_get_descriptors(shape)[i].attributes & cleared_attributes)
            return VALUE_FALSE;
    return VALUE_TRUE;
}

static Value is_frozen(Call call) {
    return has_integrity(call, ATTRIBUTE_CONFIGURABLE | ATTRIBUTE_WRITABLE);
}

static Value is_sealed(Call call) {
    return has_integrity(call, ATTRIBUTE_CONFIGURABLE);
}

static Value list_keys(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    Object *object = value_to_object(call.arguments[0]);
    return value_from_object(object_list_own_keys(object, KEYS_STRINGS | KEYS_ENUMERABLE_ONLY));
}

ALWAYS_INLINE bool is_listed(Descriptor descriptor) {
    return descriptor.attributes & ATTRIBUTE_ENUMERABLE && !key_is_hidden(descriptor.key);
}

/* Returns `value` as a plain object without indexed keys or accessors, or NULL. */
static Object *to_simple_object(Value value) {
    if (!value_has_class(value, CLASS_PLAIN))
        return NULL;
    Shape *shape = object_get_shape(value_to_cell(value));
    if (shape->header.flags & SHAPE_INDEXED)
        return NULL;
    for (uint32_t i = 0; i < shape->count; i++)
        if (shape_get_descriptors(shape)[i].attributes & ATTRIBUTE_ACCESSOR)
            return NULL;
    return value_to_cell(value);
}

/* Returns whether assigning `key` on `object` is equivalent to defining it with default
 * attributes. */
static bool is_plain_assignment(Object *object, Key key) {
    Property property;
    return !object_find_property(object, key, &property) ||
           property.attributes == ATTRIBUTES_DEFAULT;
}

static bool contains_key(const Array *primitives, Key key) {
    for (uint32_t i = 0; i < primitives->length; i++)
        if (key_equals(key_find(array_get_dense_element(primitives, i)), key))
            return true;
    return false;
}

/* Takes (target, source) and copies the enumerable properties not in `excluded`, which may be
 * NULL. */
ALWAYS_INLINE Value copy_properties(Call call, bool assign, const Array *excluded) {
    Object *source = to_simple_object(call.arguments[1]),
           *target = value_to_cell(call.arguments[0]);
    if (!source || source == target || !value_has_class(call.arguments[0], CLASS_PLAIN) ||
        !object_is_extensible(target))
        return NATIVE_USE_FALLBACK;
    Shape *shape = object_get_shape(source);
    for (uint32_t i = 0; assign && i < shape->count; i++) {
        Descriptor descriptor = shape_get_descriptors(shape)[i];
        if (is_listed(descriptor) && !is_plain_assignment(target, descriptor.key))
            return NATIVE_USE_FALLBACK;
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        Descriptor descriptor = shape_get_descriptors(shape)[i];
        if (is_listed(descriptor) && !(excluded && contains_key(excluded, descriptor.key)))
            object_define_property(target, descriptor.key,
                                   (Property){object_get_slot(source, i), ATTRIBUTES_DEFAULT});
    }
    return call.arguments[0];
}

static Value assign_properties(Call call) {
    return copy_properties(call, true, NULL);
}

/* Takes (target, source, excludedKeys) and implements CopyDataProperties. */
static Value copy_data_properties(Call call) {
    Value excluded = call.arguments[2];
    return copy_properties(call, false, value_is_object(excluded) ? value_to_cell(excluded) : NULL);
}

/* Object.values, or Object.entries if `as_entries`. */
ALWAYS_INLINE Value list_properties(Call call, bool as_entries) {
    Object *object = to_simple_object(call.arguments[0]);
    if (!object)
        return NATIVE_USE_FALLBACK;
    Shape *shape = object_get_shape(object);
    Array *list = array_new(shape->count);
    list->length = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        Descriptor descriptor = shape_get_descriptors(shape)[i];
        if (!is_listed(descriptor) || !key_is_text(descriptor.key))
            continue;
        Value item = object_get_slot(object, i);
        if (as_entries)
            item = value_from_object(
                array_from_values((ValueSlot[]){{key_get_value(descriptor.key)}, {item}}, 2));
        slot_init(&array_get_elements(list)->values[list->length++], item);
    }
    return value_from_object(list);
}

static Value list_values(Call call) {
    return list_properties(call, false);
}

static Value list_entries(Call call) {
    return list_properties(call, true);
}

static Value is_same_value(Call call) {
    return value_from_bool(value_is_same(call.arguments[0], call.arguments[1]));
}

static Value is_arguments(Call call) {
    return value_from_bool(value_is_kind(call.arguments[0], CELL_ARGUMENTS));
}

static Value is_typed_array(Call call) {
    return value_from_bool(value_is_kind(call.arguments[0], CELL_TYPED_ARRAY));
}

static Value get_symbol_description(Call call) {
    return ((Symbol *)value_to_cell(call.arguments[0]))->description.value;
}

const NativeEntry object_natives[] = {
    {"defineOwn", define_own_property},
    {"hasOwnProperty", has_own_property},
    {"findOwner", find_owner},
    {"getDataProperty", get_data_property},
    {"getOwnGetter", get_own_getter},
    {"getOwnSetter", get_own_setter},
    {"isExtensible", is_extensible},
    {"preventExtensions", prevent_extensions},
    {"objectFreeze", freeze_object},
    {"objectSeal", seal_object},
    {"objectIsFrozen", is_frozen},
    {"objectIsSealed", is_sealed},
    {"objectKeys", list_keys},
    {"objectValues", list_values},
    {"objectEntries", list_entries},
    {"assignProperties", assign_properties},
    {"copyDataProperties", copy_data_properties},
    {"sameValue", is_same_value},
    {"isArguments", is_arguments},
    {"isTypedArray", is_typed_array},
    {"getSymbolDescription", get_symbol_description},
    {},
};
