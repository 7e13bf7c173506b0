/* The instructions with a computed key. If the key is an object, the library converts it and
 * repeats the operation. */
#include "vm/interpreter/machine.h"

static Value get_strict_flag(void) {
    return value_from_bool(machine_is_strict());
}

/* Returns the slot of `key` if it is an own data property with default attributes and `receiver` is
 * a CELL_OBJECT that is not a prototype. Otherwise returns -1. */
ALWAYS_INLINE int32_t find_plain_slot(Value receiver, Key key) {
    if (!value_is_object(receiver))
        return -1;
    const Object *object = value_to_cell(receiver);
    const Shape *shape = object_get_shape(object);
    if (object->header.kind != CELL_OBJECT || shape->header.flags & SHAPE_PROTOTYPE)
        return -1;
    int32_t slot = shape_find_key(shape, key);
    return slot >= 0 && shape_get_descriptors(shape)[slot].attributes == ATTRIBUTES_DEFAULT ? slot
                                                                                            : -1;
}

void slow_get_element(Value receiver, Value key, Frame continuation) {
    if (value_is_object(key)) {
        if (value_is_nullish(receiver))
            throw_error(ERROR_TYPE, "Cannot read properties of %v", receiver);
        INVOKE_LIBRARY(getWithKey, continuation, receiver, key);
        return;
    }
    Key name = key_find(key);
    int32_t slot = find_plain_slot(receiver, name);
    if (slot >= 0)
        machine_finish_instruction(continuation,
                                   object_get_slot(value_to_cell(receiver), (uint32_t)slot));
    else if (!key_equals(name, KEY_ABSENT))
        access_get(receiver, name, NULL, continuation);
    else if (value_is_object(receiver) && !object_find_proxy(value_to_cell(receiver)))
        machine_finish_instruction(continuation, VALUE_UNDEFINED);
    else /* A trap or an error message may need the key, so it must be interned. */
        access_get(receiver, key_from_primitive(key), NULL, continuation);
}

void slow_set_element(const Op_set_element *op) {
    Value receiver = machine.registers[op->object];
    Value key = machine.registers[op->key];
    Value value = machine.registers[op->value];
    Frame continuation = make_continuation(sizeof *op, ACTION_DISCARD, 0);
    if (value_is_object(key)) {
        if (value_is_nullish(receiver))
            throw_error(ERROR_TYPE, "Cannot set properties of %v", receiver);
        INVOKE_LIBRARY(setWithKey, continuation, receiver, key, value, get_strict_flag());
        return;
    }
    Key name = key_from_primitive(key);
    int32_t slot = find_plain_slot(receiver, name);
    if (slot < 0) {
        access_set(receiver, name, value, NULL, continuation);
        return;
    }
    object_set_slot(value_to_cell(receiver), (uint32_t)slot, value);
    machine.pc = continuation.pc;
}

void slow_define_element(const Op_define_element *op) {
    Value object = machine.registers[op->object];
    Value key = machine.registers[op->key];
    Value value = machine.registers[op->value];
    Frame continuation = make_continuation(sizeof *op, ACTION_DISCARD, 0);
    if (value_is_object(key)) {
        INVOKE_LIBRARY(defineWithKey, continuation, object, key, value);
        return;
    }
    if (access_define(value_to_cell(object), key_from_primitive(key), value, NULL))
        machine_finish_instruction(continuation, value);
    else
        INVOKE_LIBRARY(defineOnProxy, continuation, object, key, value);
}

void slow_delete_element(const Op_delete_element *op) {
    Value receiver = machine.registers[op->object];
    Object *object =
        value_is_object(receiver) ? value_to_cell(receiver) : value_to_object(receiver);
    Value key = machine.registers[op->key];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    if (value_is_object(key)) {
        INVOKE_LIBRARY(deleteWithKey, continuation, value_from_object(object), key,
                       get_strict_flag());
        return;
    }
    bool deleted = object_delete_property(object, key_find(key));
    if (!deleted && object_is_proxy(object)) {
        INVOKE_LIBRARY(deleteFromProxy, continuation, receiver, key, get_strict_flag());
        return;
    }
    if (!deleted && machine_is_strict())
        throw_error(ERROR_TYPE, "Cannot delete property '%k' of %v", key_find(key),
                    value_from_object(object));
    machine_finish_instruction(continuation, value_from_bool(deleted));
}

/* Returns whether a trap handles the primitive `key`, after a failed `lookup` on `object`. The
 * lookup is repeated with an interned key, which a private name or a typed array requires. */
ALWAYS_INLINE bool element_needs_trap(Value object, Value key, LookupResult *lookup) {
    if (LIKELY(!lookup->owner) || !object_is_proxy(lookup->owner))
        return false;
    Key name = key_from_primitive(key);
    object_lookup_property(value_to_cell(object), name, lookup);
    return lookup_needs_trap(lookup, name);
}

void slow_has_property(const Op_has_property *op) {
    Value object = machine.registers[op->object];
    Value key = machine.registers[op->key];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    LookupResult lookup;
    if (!value_is_object(object))
        throw_error(ERROR_TYPE, "Cannot use 'in' operator to search for %v in %v", key, object);
    if (value_is_object(key))
        INVOKE_LIBRARY(hasWithKey, continuation, object, key);
    else if (object_lookup_property(value_to_cell(object), key_find(key), &lookup))
        machine_finish_instruction(continuation, VALUE_TRUE);
    else if (element_needs_trap(object, key, &lookup))
        INVOKE_LIBRARY(proxyHas, continuation, value_from_object(lookup.owner), key);
    else
        machine_finish_instruction(continuation, VALUE_FALSE);
}

void slow_get_super(const Op_get_super *op) {
    Value parent = machine.registers[op->object];
    Value key = machine.registers[op->key];
    Value receiver = machine.registers[op->receiver];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    Property property = {VALUE_UNDEFINED, 0};
    if (value_is_null(parent))
        throw_error(ERROR_TYPE, "Cannot read properties of null (reading %v)", key);
    if (value_is_object(key) || object_find_proxy(value_to_cell(parent))) {
        INVOKE_LIBRARY(getWithReceiver, continuation, parent, key, receiver);
        return;
    }
    object_find_property(value_to_cell(parent), key_find(key), &property);
    access_finish(property, receiver, continuation);
}

void slow_get_super_property(Op_get_super_property *op) {
    Value parent = machine.registers[op->object];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    Value receiver = machine.registers[op->receiver];
    LookupResult lookup = {};
    bool found =
        value_is_object(parent) && object_lookup_property(value_to_cell(parent), op->key, &lookup);
    if (found && lookup.property.attributes & ATTRIBUTE_ACCESSOR)
        access_finish(lookup.property, receiver, continuation);
    else if (!found && lookup_needs_trap(&lookup, op->key))
        INVOKE_LIBRARY(getWithReceiver, continuation, parent, key_get_value(op->key), receiver);
    else
        access_get(parent, op->key, &op->cache, continuation);
}

/* Returns whether `instanceof constructor` only searches the prototype chain. If so, `*prototype`
 * holds the object to search for. */
static bool is_ordinary_class(Value constructor, LookupResult *has_instance,
                              LookupResult *prototype) {
    if (!value_is_kind(constructor, CELL_CLOSURE))
        return false;
    Object *function = value_to_cell(constructor);
    Property target;
    return object_lookup_property(function, NAME_KEY(prototype), prototype) &&
           prototype->depth == 0 && value_is_object(prototype->property.value) &&
           !object_get_own_property(function, HIDDEN_KEY(target), &target) &&
           object_lookup_property(function, SYMBOL_KEY(hasInstance), has_instance) &&
           has_instance->owner == realm_get_cell(ROOT_FUNCTION_PROTOTYPE);
}

void slow_instance_of(Op_instance_of *op) {
    Value value = machine.registers[op->value];
    Value constructor = machine.registers[op->constructor];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    LookupResult has_instance, prototype;
    if (!is_ordinary_class(constructor, &has_instance, &prototype)) {
        INVOKE_LIBRARY(instanceOf, continuation, value, constructor);
        return;
    }
    cache_fill_secondary(&op->cache, prototype.owner, has_instance.owner, 0,
                         (uint32_t)prototype.slot);
    ChainSearchResult result = value_search_chain(heap.base, value, prototype.property.value);
    if (result == CHAIN_HAS_PROXY)
        INVOKE_LIBRARY(instanceOf, continuation, value, constructor);
    else
        machine_finish_instruction(continuation, value_from_bool(result == CHAIN_PRESENT));
}

void slow_map_argument(const Op_map_argument *op) {
    Array *arguments = value_to_cell(machine.registers[op->arguments]);
    if (op->index < arguments->length) {
        Vector *elements = array_get_elements(arguments);
        slot_store(elements, &elements->values[op->index], machine.registers[op->box]);
    }
    machine.pc += sizeof *op;
}
