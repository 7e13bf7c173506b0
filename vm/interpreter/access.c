/* Getting, setting and defining a property by its key. */
#include "vm/interpreter/machine.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/typed_array.h"

static bool is_builtin(Value function) {
    return value_is_kind(function, CELL_NATIVE) ||
           (value_is_kind(function, CELL_CLOSURE) &&
            frame_get_code(&function)->traits & CODE_LIBRARY);
}

static void cache_accessor(AccessSite site, Object *object, const LookupResult *lookup) {
    if (lookup->slot >= 0 && lookup->depth <= HANDLER_MAX_ACCESSOR_DEPTH)
        site_update_cache(site, object, lookup->owner, HANDLER_ACCESSOR + lookup->depth,
                          (uint32_t)lookup->slot);
}

/* Returns the accessor that `cache`, which may be NULL, records for `receiver`, or NULL. */
ALWAYS_INLINE const Accessor *find_cached_accessor(const PropertyCache *cache, Value receiver) {
    if (!cache || cache->secondary_handler_kind < HANDLER_ACCESSOR || !value_is_object(receiver))
        return NULL;
    const Object *owner = value_to_cell(receiver);
    if (object_get_shape(owner)->id != cache->secondary_shape ||
        heap_roots()->cache_epoch != cache->epoch)
        return NULL;
    for (uint32_t depth = cache->secondary_handler_kind - HANDLER_ACCESSOR; depth > 0; depth--)
        owner = slot_get_cell(object_get_shape(owner)->prototype);
    return value_to_cell(object_get_slot(owner, cache->secondary_index));
}

static void cache_property_load(AccessSite site, Object *object, const LookupResult *lookup) {
    if (!(lookup->property.attributes & ATTRIBUTE_ACCESSOR))
        site_cache_slot(site, object, lookup);
    else if (object->header.kind == CELL_TYPED_ARRAY && site.key.bits == ATOM_length &&
             lookup->depth > 0 &&
             is_builtin(((Accessor *)value_to_cell(lookup->property.value))->getter.value))
        site_update_cache(site, object, lookup->owner, HANDLER_TYPED_LENGTH, 0);
    else
        cache_accessor(site, object, lookup);
}

void access_finish(Property property, Value receiver, Frame continuation) {
    if (!(property.attributes & ATTRIBUTE_ACCESSOR)) {
        machine_finish_instruction(continuation, property.value);
        return;
    }
    Value getter = ((Accessor *)value_to_cell(property.value))->getter.value;
    if (value_is_undefined(getter))
        machine_finish_instruction(continuation, VALUE_UNDEFINED);
    else
        machine_invoke(getter, receiver, NULL, 0, continuation);
}

static bool is_private_name(Key key) {
    return key_is_hidden(key) && key_is_symbol(key);
}

/* Reads the own property `key` of `string` into `*value`. Returns false if it does not exist. */
static bool get_string_property(Value string, Key key, Value *value) {
    if (key_is_index(key) && key_get_index(key) < string_get_length(string))
        *value = string_from_unit(view_get_unit(string_get_view(string), key_get_index(key)));
    else if (key.bits == ATOM_length)
        *value = value_from_int((int32_t)string_get_length(string));
    else
        return false;
    return true;
}

/* Returns the object at which the lookup of `key` on `receiver` starts, or NULL if there is
 * none. */
static Object *get_lookup_start(Value receiver, Key key) {
    if (value_is_object(receiver))
        return value_to_cell(receiver);
    return key_is_hidden(key) || value_is_nullish(receiver) ? NULL
                                                            : primitive_get_prototype(receiver);
}

static NEVER_INLINE void get_by_lookup(Value receiver, Key key, PropertyCache *cache,
                                       Frame continuation) {
    Object *object = get_lookup_start(receiver, key);
    LookupResult lookup;
    if (value_is_string(receiver) && get_string_property(receiver, key, &lookup.property.value)) {
        machine_finish_instruction(continuation, lookup.property.value);
    } else if (object && object_lookup_property(object, key, &lookup)) {
        if (cache)
            cache_property_load((AccessSite){cache, key, CACHE_GET}, object, &lookup);
        if (is_private_name(key) && lookup.property.attributes & ATTRIBUTE_ACCESSOR &&
            value_is_undefined(((Accessor *)value_to_cell(lookup.property.value))->getter.value))
            throw_error(ERROR_TYPE, "'%k' was defined without a getter", key);
        access_finish(lookup.property, receiver, continuation);
    } else if (is_private_name(key)) {
        throw_error(ERROR_TYPE,
                    "Cannot read private member %k from an object whose class did not declare it",
                    key);
    } else if (!object && !key_is_hidden(key)) {
        throw_error(ERROR_TYPE, "Cannot read properties of %v (reading '%k')", receiver, key);
    } else if (object && lookup_needs_trap(&lookup, key)) {
        INVOKE_LIBRARY(proxyGet, continuation, value_from_object(lookup.owner), key_get_value(key),
                       receiver);
    } else {
        if (cache && object)
            site_update_cache((AccessSite){cache, key, CACHE_GET}, object, lookup.owner,
                              HANDLER_MISSING, 0);
        machine_finish_instruction(continuation, VALUE_UNDEFINED);
    }
}

void access_get(Value receiver, Key key, PropertyCache *cache, Frame continuation) {
    const Accessor *accessor = find_cached_accessor(cache, receiver);
    if (accessor && value_is_object(accessor->getter.value))
        machine_invoke_inline(accessor->getter.value, receiver, NULL, 0, continuation);
    else
        get_by_lookup(receiver, key, cache, continuation);
}

/* Adds `site.key` to `object` and caches the transition. `last_prototype` is the last object that
 * the lookup visited. */
static void add_and_cache(AccessSite site, Object *object, Value value,
                          const Object *last_prototype) {
    Shape *old_shape = object_get_shape(object);
    if (site.cache && !object_is_dictionary(object) && !object_is_lazy(object)) {
        const Shape *new_shape = shape_add_key(old_shape, site.key, ATTRIBUTES_DEFAULT);
        if (new_shape && new_shape == slot_get_cell(old_shape->child))
            site_update_cache(site, object, last_prototype, HANDLER_ADD_CHILD, 0);
        else if (new_shape)
            site_update_cache(site, object, last_prototype, HANDLER_ADD_TRANSITION,
                              shape_find_transition_slot(slot_get_cell(old_shape->transitions),
                                                         site.key, ATTRIBUTES_DEFAULT));
    }
    object_add_property(object, site.key, (Property){value, ATTRIBUTES_DEFAULT});
}

static void overwrite_and_cache(const LookupResult *lookup, Key key, Value value,
                                PropertyCache *cache) {
    Object *object = lookup->owner;
    bool is_cache_dependency =
        object_get_shape(object)->header.flags & SHAPE_PROTOTYPE && key_is_iteration_method(key);
    if (lookup->slot < 0 || is_cache_dependency) {
        object_define_property(object, key, (Property){value, lookup->property.attributes});
        return;
    }
    object_set_slot(object, (uint32_t)lookup->slot, value);
    site_cache_slot((AccessSite){cache, key, CACHE_SET}, object, lookup);
}

/* The error message of a failed assignment, as a format for its key and receiver; NULL on
 * success. */
typedef const char *SetError;

static SetError set_array_length(Array *array, Value value) {
    double length = primitive_to_number(value);
    if (length != (uint32_t)number_to_int32(length))
        throw_error(ERROR_RANGE, "Invalid array length");
    return array_set_length(array, (uint32_t)length) ? NULL : "Cannot shrink the %k of %v";
}

static bool requires_number(const Object *object, Key key) {
    if (object->header.kind == CELL_ARRAY)
        return key.bits == ATOM_length && !(object->header.flags & ARRAY_FIXED_LENGTH);
    return object_intercepts_key(object, key);
}

static SetError set_number(Object *object, Key key, Value value) {
    if (object->header.kind == CELL_ARRAY)
        return set_array_length((Array *)object, value);
    const TypedArray *array = (TypedArray *)object;
    Value element = element_convert(array->header.flags, value);
    if (key_is_index(key) && key_get_index(key) < typed_array_get_length(array))
        element_write(array->header.flags, typed_array_get_data(array), key_get_index(key),
                      element);
    return NULL;
}

/* Assigns a data property. If `found` is set, `lookup` describes the existing property `key`. */
static SetError set_data(Value receiver, Key key, Value value, PropertyCache *cache,
                         const LookupResult *lookup, bool found) {
    if (found && !(lookup->property.attributes & ATTRIBUTE_WRITABLE))
        return "Cannot assign to read only property '%k' of object '%v'";
    if (!value_is_object(receiver))
        return "Cannot create property '%k' on %v";
    Object *object = value_to_cell(receiver);
    if (found && lookup->depth == 0)
        overwrite_and_cache(lookup, key, value, cache);
    else if (!found && is_private_name(key))
        return "Cannot write private member %k to %v, whose class did not declare it";
    else if (!found && lookup->owner && lookup->owner != object)
        return NULL;
    else if (!object_can_add_key(object, key))
        return "Cannot add property %k, object %v is not extensible";
    else
        add_and_cache((AccessSite){cache, key, CACHE_SET}, object, value, lookup->owner);
    return NULL;
}

static NEVER_INLINE void set_by_lookup(Value receiver, Key key, Value value, PropertyCache *cache,
                                       Frame continuation) {
    if (value_is_nullish(receiver))
        throw_error(ERROR_TYPE, "Cannot set properties of %v (setting '%k')", receiver, key);
    Object *object = get_lookup_start(receiver, key);
    LookupResult lookup = {};
    SetError set_error = NULL;
    if (value_is_object(receiver) && requires_number(object, key)) {
        if (value_is_object(value)) {
            INVOKE_LIBRARY(setNumber, continuation, receiver, key_get_value(key), value,
                           value_from_bool(machine_is_strict()));
            return;
        }
        set_error = set_number(object, key, value);
    } else {
        bool found = object && object_lookup_property(object, key, &lookup);
        if (!found && lookup_needs_trap(&lookup, key)) {
            INVOKE_LIBRARY(assignThroughProxy, continuation, value_from_object(lookup.owner),
                           key_get_value(key), value, receiver,
                           value_from_bool(machine_is_strict()));
            return;
        }
        if (!found || !(lookup.property.attributes & ATTRIBUTE_ACCESSOR)) {
            set_error = set_data(receiver, key, value, cache, &lookup, found);
        } else {
            Value setter = ((Accessor *)value_to_cell(lookup.property.value))->setter.value;
            if (!value_is_undefined(setter)) {
                cache_accessor((AccessSite){cache, key, CACHE_SET}, object, &lookup);
                machine_invoke(setter, receiver, &value, 1, continuation);
                return;
            }
            set_error = "Cannot set property %k of %v which has only a getter";
        }
    }
    if (set_error && machine_is_strict())
        throw_error(ERROR_TYPE, set_error, key, receiver);
    machine_finish_instruction(continuation, value);
}

void access_set(Value receiver, Key key, Value value, PropertyCache *cache, Frame continuation) {
    const Accessor *accessor = find_cached_accessor(cache, receiver);
    if (accessor && value_is_object(accessor->setter.value))
        machine_invoke_inline(accessor->setter.value, receiver, &value, 1, continuation);
    else
        set_by_lookup(receiver, key, value, cache, continuation);
}

bool access_define(Object *object, Key key, Value value, PropertyCache *cache) {
    Property old;
    if (!object_get_own_property(object, key, &old)) {
        if (UNLIKELY(object_is_proxy(object)) && !key_is_hidden(key))
            return false;
        if (!object_can_add_key(object, key))
            throw_error(ERROR_TYPE, "Cannot define property %k, object is not extensible", key);
        add_and_cache((AccessSite){cache, key, CACHE_DEFINE}, object, value, object);
        return true;
    }
    if (is_private_name(key))
        throw_error(ERROR_TYPE, "Cannot initialize %k twice on the same object", key);
    if (!(old.attributes & ATTRIBUTE_CONFIGURABLE))
        throw_error(ERROR_TYPE, "Cannot redefine property: %k", key);
    if (object_intercepts_key(object, key) && !value_is_number(value)) {
        if (value_is_object(value))
            throw_error(ERROR_TYPE, "Cannot define element %k from an object", key);
        value = value_from_number(primitive_to_number(value));
    }
    object_define_property(object, key, (Property){value, ATTRIBUTES_DEFAULT});
    return true;
}
