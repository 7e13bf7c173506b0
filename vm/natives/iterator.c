/* The step functions of string and array iterators. An iterator is identified by the key of its
 * first property, which holds the iterated value. */
#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/typed_array.h"

/* Slot indices, in the property order of vm/library/string.js and array_methods.js. */
enum { SLOT_SOURCE, SLOT_INDEX, SLOT_ITERATION_KIND };
enum { ITERATE_KEYS, ITERATE_VALUES, ITERATE_ENTRIES };

ALWAYS_INLINE Object *value_to_iterator(Value value, Key first_key) {
    if (!value_is_kind(value, CELL_OBJECT))
        return NULL;
    const Shape *shape = object_get_shape(value_to_cell(value));
    return shape->count > SLOT_INDEX && key_equals(shape_get_descriptors(shape)->key, first_key)
               ? value_to_cell(value)
               : NULL;
}

static Value advance_string_iterator(Call call) {
    Object *iterator = value_to_iterator(call.arguments[0], HIDDEN_KEY(string));
    if (!iterator)
        throw_error(ERROR_TYPE, "%v is not a String Iterator", call.arguments[0]);
    Value string = object_get_slot(iterator, SLOT_SOURCE);
    StringView text = string_get_view(string);
    uint32_t start = (uint32_t)value_to_int(object_get_slot(iterator, SLOT_INDEX)), end = start;
    if (start >= text.length) {
        object_set_slot(iterator, SLOT_SOURCE, atom_get_value(ATOM_EMPTY));
        return VALUE_HOLE;
    }
    uint32_t code_point = view_read_code_point(text, &end);
    Value character = code_point <= UINT16_MAX ? string_from_unit((uint16_t)code_point)
                                               : string_get_substring(string, start, end);
    object_set_slot(iterator, SLOT_INDEX, value_from_int((int32_t)end));
    return character;
}

/* Returns element `index` of `source`, a typed or dense array. Otherwise returns a hole. */
ALWAYS_INLINE Value get_element(Value source, uint64_t index) {
    if (value_is_kind(source, CELL_ARRAY))
        return array_get_dense_element(value_to_cell(source), index);
    if (!value_is_kind(source, CELL_TYPED_ARRAY))
        return VALUE_HOLE;
    const TypedArray *array = value_to_cell(source);
    return index < typed_array_get_length(array)
               ? element_read(array->header.flags, typed_array_get_data(array), index)
               : VALUE_HOLE;
}

static Value advance_array_iterator(Call call) {
    Object *iterator = value_to_iterator(call.arguments[0], HIDDEN_KEY(array));
    if (!iterator)
        return NATIVE_USE_FALLBACK;
    Value index = object_get_slot(iterator, SLOT_INDEX);
    Value result = get_element(object_get_slot(iterator, SLOT_SOURCE), index.bits);
    if (value_is_hole(result))
        return NATIVE_USE_FALLBACK;
    int32_t iteration_kind = value_to_int(object_get_slot(iterator, SLOT_ITERATION_KIND));
    if (iteration_kind != ITERATE_VALUES)
        result = iteration_kind == ITERATE_KEYS
                     ? index
                     : value_from_object(array_from_values((ValueSlot[]){{index}, {result}}, 2));
    object_set_slot(iterator, SLOT_INDEX, value_from_int(value_to_int(index) + 1));
    return result;
}

const NativeEntry iterator_natives[] = {
    {"arrayStep", advance_array_iterator}, {"stringStep", advance_string_iterator}, {}};
