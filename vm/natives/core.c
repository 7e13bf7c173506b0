/* The core natives of the library. This is the first group, and the runtime refers to its first
 * three entries by index. */
#include "vm/interpreter/arithmetic.h"
#include "vm/interpreter/machine.h"

enum { NATIVE_STUB = NATIVE_FUNCTION_CALL + 1 };

static Object *get_object_argument(Call call, size_t index) {
    return value_to_cell(call.arguments[index]);
}

static Object *get_prototype_argument(Call call, size_t index) {
    return value_is_object(call.arguments[index]) ? get_object_argument(call, index) : NULL;
}

static uint32_t get_number_argument(Call call, size_t index) {
    return (uint32_t)value_to_int(call.arguments[index]);
}

static Value argument(Call call UNUSED) {
    return VALUE_UNDEFINED;
}

static Value define_value(Call call) {
    object_define_property(get_object_argument(call, 0), call_get_key(call, 1),
                           (Property){call.arguments[2], get_number_argument(call, 3)});
    return VALUE_UNDEFINED;
}

/* Defines an accessor. If `getter` or `setter` is a hole, the existing function is preserved. */
static void merge_accessor(Object *object, Key key, Value getter, Value setter,
                           Attributes attributes) {
    Property old;
    const Accessor *existing =
        object_get_own_property(object, key, &old) && old.attributes & ATTRIBUTE_ACCESSOR
            ? value_to_cell(old.value)
            : NULL;
    if (value_is_hole(getter))
        getter = existing ? existing->getter.value : VALUE_UNDEFINED;
    if (value_is_hole(setter))
        setter = existing ? existing->setter.value : VALUE_UNDEFINED;
    object_define_property(object, key,
                           (Property){accessor_new(getter, setter),
                                      (attributes & ~ATTRIBUTE_WRITABLE) | ATTRIBUTE_ACCESSOR});
}

static Value define_accessor(Call call) {
    merge_accessor(get_object_argument(call, 0), call_get_key(call, 1), call.arguments[2],
                   call.arguments[3], get_number_argument(call, 4));
    return VALUE_UNDEFINED;
}

static Value copy_members(Call call) {
    const Object *source = get_object_argument(call, 1);
    const Shape *shape = object_get_shape(source);
    for (uint32_t i = 0; i < shape->count; i++) {
        Descriptor member = shape_get_descriptors(shape)[i];
        object_define_property(
            get_object_argument(call, 0), member.key,
            (Property){object_get_slot(source, i), member.attributes & ~ATTRIBUTE_ENUMERABLE});
    }
    return VALUE_UNDEFINED;
}

static Value get_function_name(Call call) {
    if (!value_is_symbol(call.arguments[0]))
        return call_get_string(call, 0);
    const Symbol *symbol = value_to_cell(call.arguments[0]);
    Value description = symbol->description.value;
    if (value_is_undefined(description))
        return atom_get_value(ATOM_EMPTY);
    return symbol->header.flags & SYMBOL_PRIVATE ? description : error_format("[%t]", description);
}

static Value set_fallback(Call call) {
    Native *native = value_to_cell(call.arguments[0]);
    slot_store_ref(native, &native->fallback, get_object_argument(call, 1));
    return VALUE_UNDEFINED;
}

static Value use_fallback(Call call UNUSED) {
    return NATIVE_USE_FALLBACK;
}

/* Returns a new native that always calls its fallback. */
static Value new_stub(Call call UNUSED) {
    Native *stub =
        object_new_with_kind(realm_get_cell(ROOT_FUNCTION_PROTOTYPE), CELL_NATIVE, sizeof(Native));
    stub->index = NATIVE_STUB;
    return value_from_object(stub);
}

static Value describe_value(Call call) {
    return error_format("%v", call.arguments[0]);
}

static Value to_integer(Call call) {
    return value_from_number(call_get_integer(call, 0));
}

static Value to_object(Call call) {
    return value_from_object(value_to_object(call.arguments[0]));
}

static Value is_constructor(Call call) {
    return value_from_bool(value_is_constructor(call.arguments[0]));
}

static Value new_object(Call call) {
    return value_from_object(object_new(get_prototype_argument(call, 0)));
}

static Value new_object_with_class(Call call) {
    return value_from_object(object_new_with_class(
        get_prototype_argument(call, 0), get_number_argument(call, 1), call.arguments[2]));
}

static Value get_class(Call call) {
    bool has_class = value_is_kind(call.arguments[0], CELL_OBJECT);
    return value_from_int(has_class ? get_object_argument(call, 0)->header.flags : -1);
}

static Value get_prototype(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    const Object *prototype = object_get_prototype(value_to_object(call.arguments[0]));
    return prototype ? value_from_object(prototype) : VALUE_NULL;
}

static Value set_prototype(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    return value_from_bool(
        object_set_prototype(get_object_argument(call, 0), get_prototype_argument(call, 1)));
}

static Value new_symbol(Call call) {
    return symbol_new(call.arguments[0], value_to_boolean(call.arguments[1]) ? SYMBOL_PRIVATE : 0);
}

static Value new_registered_symbol(Call call) {
    return symbol_new(call.arguments[0], SYMBOL_REGISTERED);
}

static Value list_own_keys(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    return value_from_object(
        object_list_own_keys(get_object_argument(call, 0), get_number_argument(call, 1)));
}

/* Takes (object, key). Returns -1 if the property is missing, and -2 if `object` is a proxy. */
static Value get_own_attributes(Call call) {
    Key key = call_get_lookup_key(call, 1);
    Property property;
    if (object_get_own_property(get_object_argument(call, 0), key, &property))
        return value_from_int((int32_t)property.attributes);
    return value_from_int(object_is_proxy(get_object_argument(call, 0)) ? -2 : -1);
}

static Value get_stack_trace(Call call) {
    return error_format_stack_trace(call.arguments[0]);
}

static Value apply_operator(Call call) {
    return apply_primitive_operator(get_number_argument(call, 0), call.arguments[1],
                                    call.arguments[2]);
}

static Value try_delete_property(Call call) {
    if (value_is_proxy(call.arguments[0]))
        return NATIVE_USE_FALLBACK;
    return value_from_bool(
        object_delete_property(get_object_argument(call, 0), call_get_lookup_key(call, 1)));
}

static Value is_out_of_memory(Call call) {
    return value_from_bool(
        value_is_identical(call.arguments[0], realm_get_root(ROOT_OUT_OF_MEMORY)));
}

const NativeEntry core_natives[] = {
    {"returnUndefined", argument},
    [NATIVE_FUNCTION_CALL] = {"functionCall", argument},
    [NATIVE_STUB] = {"useFallback", use_fallback},
    {"newStub", new_stub},
    {"defineValue", define_value},
    {"defineAccessor", define_accessor},
    {"copyMembers", copy_members},
    {"getFunctionName", get_function_name},
    {"setFallback", set_fallback},
    {"describeValue", describe_value},
    {"toInteger", to_integer},
    {"toObject", to_object},
    {"isConstructor", is_constructor},
    {"newObject", new_object},
    {"newObjectWithClass", new_object_with_class},
    {"getClass", get_class},
    {"getPrototype", get_prototype},
    {"setPrototype", set_prototype},
    {"newSymbol", new_symbol},
    {"newRegisteredSymbol", new_registered_symbol},
    {"listOwnKeys", list_own_keys},
    {"getOwnAttributes", get_own_attributes},
    {"getStackTrace", get_stack_trace},
    {"applyOperator", apply_operator},
    {"tryDeleteProperty", try_delete_property},
    {"isOutOfMemory", is_out_of_memory},
    {NULL, NULL},
};
