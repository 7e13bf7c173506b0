/* The slow paths of for-of and for-in. */
#include "vm/interpreter/machine.h"
#include "vm/runtime/dictionary.h"

/* The first inline slots of the library's iteration record. */
enum { RECORD_STEP, RECORD_ITERATOR };

/* Returns whether iterating over `array` would call only builtins. If so, records that in
 * `cache`. */
static bool has_builtin_iteration(Object *array, PropertyCache *cache) {
    Object *iterator = value_to_cell(library_get_value(ATOM_ArrayIteratorPrototype));
    object_ensure_prototype_shape(iterator);
    LookupResult values, next, close;
    if (!object_lookup_property(array, SYMBOL_KEY(iterator), &values) || values.depth == 0 ||
        !value_is_identical(values.property.value, realm_get_root(ROOT_ARRAY_VALUES)) ||
        !object_lookup_property(iterator, NAME_KEY(next), &next) ||
        !value_is_identical(next.property.value, library_get_value(ATOM_arrayIteratorNext)) ||
        object_lookup_property(iterator, (Key){ATOM_RETURN}, &close) || close.owner)
        return false;
    for (; iterator; iterator = object_get_prototype(iterator))
        shape_watch(object_get_shape(iterator));
    cache_fill_secondary(cache, array, values.owner, 0, 0);
    return true;
}

void slow_iterator_open(Op_iterator_open *op) {
    Value iterable = machine.registers[op->iterable];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE, op->result);
    if (value_is_kind(iterable, CELL_ARRAY) &&
        has_builtin_iteration(value_to_cell(iterable), &op->cache))
        machine_finish_instruction(continuation, iterable);
    else
        INVOKE_LIBRARY(getIterator, continuation, iterable);
}

void slow_iterator_next(const Op_iterator_next *op) {
    Value iterator = machine.registers[op->iterator];
    Frame continuation = make_continuation(sizeof *op, ACTION_STORE_AND_JUMP, op->result);
    Object *object = value_to_cell(iterator);
    if (object->header.kind != CELL_ARRAY) {
        machine_invoke_inline(object->slots[RECORD_STEP].value, iterator,
                              &object->slots[RECORD_ITERATOR].value, 1, continuation);
        return;
    }
    /* Increment the index only after the step can no longer be aborted. access_get() may reallocate
     * the stack. */
    uint32_t index = (uint32_t)value_to_int(machine.registers[op->index]);
    const Stack *stack = slot_get_cell(heap_roots()->stack);
    size_t position = (size_t)(&machine.registers[op->index] - &stack->values[0].value);
    access_get(iterator, key_from_primitive(value_from_uint(index)), NULL, continuation);
    slot_init(&((Stack *)slot_get_cell(heap_roots()->stack))->values[position],
              value_from_int((int32_t)(index + 1)));
}

Array *for_in_list_keys(Value object) {
    return value_is_nullish(object) ? array_new(0) : object_enumerate_keys(value_to_object(object));
}

Value for_in_get_next_key(Value object, Value keys, Value *index) {
    const Array *array = value_to_cell(keys);
    for (int32_t i = value_to_int(*index); (uint32_t)i < array->length; i++) {
        Value key = array_get_dense_element(array, (size_t)i);
        LookupResult lookup;
        if (!value_is_object(object) ||
            object_lookup_property(value_to_cell(object), key_find(key), &lookup) ||
            (lookup.owner && object_is_proxy(lookup.owner))) {
            *index = value_from_int(i + 1);
            return key;
        }
    }
    return VALUE_HOLE;
}
