/* Lists: the library's internal dense arrays, which natives use without checks. */
#include "vm/natives/array.h"

/* Returns an array to spread immediately into a call, in which a hole is passed as undefined. */
static Value to_argument_list(Call call) {
    Value source = call.arguments[0];
    if (value_is_object(source))
        object_end_queue(value_to_cell(source));
    if (value_to_readable_array(source))
        return source;
    if (!value_is_kind(source, CELL_ARGUMENTS) || !realm_holes_are_undefined())
        return NATIVE_USE_FALLBACK;
    Array *arguments = value_to_cell(source);
    Property length;
    if (arguments->header.flags & ARRAY_SPARSE ||
        !object_get_own_property((Object *)arguments, NAME_KEY(length), &length) ||
        !value_is_identical(length.value, value_from_uint(arguments->length)))
        return NATIVE_USE_FALLBACK;
    Array *list = array_from_values(get_element_slots(arguments), arguments->length);
    for (ValueSlot *slot = get_element_slots(list); slot < get_element_slots(list) + list->length;
         slot++)
        if (value_is_cell(slot->value))
            slot_init(slot, ((Box *)value_to_cell(slot->value))->content.value);
    return value_from_object(list);
}

static Value list_copy(Call call) {
    Array *list = value_to_cell(call.arguments[0]);
    return value_from_object(array_from_values(get_element_slots(list), list->length));
}

/* Takes (to, to index, from, from index, count) and copies `count` elements. */
static Value list_move(Call call) {
    const Value *arguments = call.arguments;
    Vector *to = get_writable_elements(value_to_cell(arguments[0]), 0);
    slots_store_copy(to, to->values + value_to_int(arguments[1]),
                     get_element_slots(value_to_cell(arguments[2])) + value_to_int(arguments[3]),
                     (size_t)value_to_int(arguments[4]));
    return VALUE_UNDEFINED;
}

static Value list_concat(Call call) {
    Array *first = value_to_cell(call.arguments[0]), *second = value_to_cell(call.arguments[1]);
    Array *list = array_new((size_t)first->length + second->length);
    slots_init_copy(get_element_slots(list), get_element_slots(first), first->length);
    slots_init_copy(get_element_slots(list) + first->length, get_element_slots(second),
                    second->length);
    return value_from_object(list);
}

static Value list_pop(Call call) {
    return remove_last_element(value_to_cell(call.arguments[0]));
}

static Value list_push(Call call) {
    array_push(value_to_cell(call.arguments[0]), call.arguments[1]);
    return VALUE_UNDEFINED;
}

const NativeEntry list_natives[] = {
    {"toArgumentList", to_argument_list},
    {"listConcat", list_concat},
    {"listCopy", list_copy},
    {"listMove", list_move},
    {"listPop", list_pop},
    {"push", list_push},
    {},
};
