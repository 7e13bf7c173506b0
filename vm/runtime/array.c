/* Creates arrays and arguments objects, and converts between dense and sparse storage. */
#include "vm/runtime/array.h"
#include "vm/profile.h"
#include "vm/runtime/dictionary.h"
#include "vm/runtime/error.h"
#include "vm/runtime/queue.h"

enum {
    /* A sparse array becomes dense when its density reaches 1 / DENSE_DIVISOR. */
    DENSE_DIVISOR = 8,
    /* A Vector does not grow if its density would be below 1 / SPARSE_DIVISOR. */
    SPARSE_DIVISOR = 32,
};

size_t small_vector_bytes = sizeof(Vector) + SMALL_VECTOR_CAPACITY * sizeof(ValueSlot);

static Vector *vector_new_raw(size_t capacity) {
    if (capacity > ARRAY_MAX_DENSE)
        throw_error(ERROR_RANGE, "Invalid array length");
    return cell_new_raw(CELL_VECTOR, sizeof(Vector) + size_max(capacity, 1) * sizeof(ValueSlot));
}

Vector *vector_new(size_t capacity) {
    Vector *vector = vector_new_raw(capacity);
    slots_init_fill(vector->values, VALUE_HOLE, vector_get_capacity(vector));
    return vector;
}

Vector *vector_from_values(const ValueSlot *values, size_t count, size_t capacity) {
    Vector *vector = vector_new_raw(capacity);
    slots_init_copy(vector->values, values, count);
    if (count < vector_get_capacity(vector))
        slots_init_fill(vector->values + count, VALUE_HOLE, vector_get_capacity(vector) - count);
    return vector;
}

/* `elements` is NULL for an empty array. */
static Array *array_from_vector(const Vector *elements, size_t length) {
    Array *array = cell_new_raw(CELL_ARRAY, sizeof(Array));
    array_initialize(heap_roots(), array,
                     elements ? ref_from_pointer(elements)
                              : value_ref(realm_get_root(ROOT_EMPTY_ELEMENTS)),
                     (uint32_t)length, elements ? 0 : ARRAY_SHARES_ELEMENTS);
    return array;
}

static Array *unpadded_array_new(size_t length) {
    return array_from_vector(length ? vector_new(length) : NULL, length);
}

static Array *unpadded_array_from_values(const ValueSlot *values, size_t count) {
    return array_from_vector(count ? vector_from_values(values, count, count) : NULL, count);
}

Array *(*array_new)(size_t length) = unpadded_array_new;
Array *(*array_from_values)(const ValueSlot *values, size_t count) = unpadded_array_from_values;

Vector *array_reserve(Array *array, size_t capacity) {
    Vector *old = array_get_elements(array);
    size_t old_capacity = vector_get_capacity(old);
    bool shared = array->header.flags & ARRAY_SHARES_ELEMENTS;
    if (!shared && capacity <= old_capacity)
        return old;
    size_t new_capacity = old_capacity;
    if (capacity > old_capacity || array->length == 0)
        new_capacity =
            size_max(size_min(2 * old_capacity, ARRAY_MAX_DENSE), vm_profile.min_array_capacity);
    Vector *new_elements = vector_from_values(old->values, size_min(array->length, old_capacity),
                                              size_max(new_capacity, capacity));
    slot_store_ref(array, &array->elements, new_elements);
    array->header.flags &= (uint8_t)~ARRAY_SHARES_ELEMENTS;
    return new_elements;
}

void array_push(Array *array, Value value) {
    Vector *elements = array_reserve(array, (size_t)array->length + 1);
    slot_store(elements, &elements->values[array->length++], value);
}

static void drop_elements(Array *array) {
    slot_store_ref(array, &array->elements, realm_get_cell(ROOT_EMPTY_ELEMENTS));
    array->header.flags |= ARRAY_SHARES_ELEMENTS;
}

void array_make_sparse(Array *array) {
    object_end_queue((Object *)array);
    if (array->header.flags & ARRAY_SPARSE)
        return;
    const Vector *elements = array_get_elements(array);
    uint32_t element_count = 0;
    for (uint32_t i = 0; i < vector_get_capacity(elements); i++)
        element_count += !value_is_hole(elements->values[i].value);
    dictionary_reserve((Object *)array, element_count);
    for (uint32_t i = 0; i < vector_get_capacity(elements); i++)
        if (!value_is_hole(elements->values[i].value))
            dictionary_add((Object *)array, key_from_index(i),
                           (Property){elements->values[i].value, ATTRIBUTES_DEFAULT});
    drop_elements(array);
    array->header.flags |= ARRAY_SPARSE;
}

void array_freeze_elements(Array *array) {
    dictionary_reserve((Object *)array, 0);
    array->header.flags = ARRAY_FROZEN | ARRAY_FIXED_LENGTH | ARRAY_SPARSE | ARRAY_SHARES_ELEMENTS;
    object_prevent_extensions((Object *)array);
}

/* Converts `array` only when its dictionary is full, so that the scan costs no more than growing
 * it. */
static bool try_to_make_dense(Array *array, uint32_t index) {
    Object *object = (Object *)array;
    const Shape *shape = object_get_shape(object);
    size_t length = size_max(array->length, (size_t)index + 1);
    if (shape->count < ((Descriptors *)slot_get_cell(shape->descriptors))->capacity ||
        length > size_min((size_t)(shape->count - shape->auxiliary_count) * DENSE_DIVISOR,
                          ARRAY_MAX_DENSE) ||
        array->header.flags & ARRAY_FIXED_LENGTH ||
        shape->header.flags & (SHAPE_NON_EXTENSIBLE | SHAPE_PROTOTYPE))
        return false;
    const Descriptor *entries = shape_get_descriptors(shape);
    for (uint32_t i = 0; i < shape->count; i++)
        if (key_is_index(entries[i].key) && entries[i].attributes != ATTRIBUTES_DEFAULT)
            return false;

    Vector *elements = vector_new(length);
    for (uint32_t i = 0; i < shape->count; i++) {
        if (!key_is_index(entries[i].key))
            continue;
        slot_init(&elements->values[key_get_index(entries[i].key)], object_get_slot(object, i));
        dictionary_remove(object, i);
    }
    slot_store_ref(array, &array->elements, elements);
    array->header.flags = 0;
    dictionary_compact(object);
    return true;
}

/* Returns whether `elements` is dense enough to grow to `index`. Counting stops at the threshold,
 * so it costs less than growing. */
static bool can_grow_to(const Vector *elements, uint32_t index) {
    if (index >= ARRAY_MAX_DENSE)
        return false;
    uint32_t required_count =
        index > SMALL_VECTOR_CAPACITY ? (index - SMALL_VECTOR_CAPACITY) / SPARSE_DIVISOR : 0;
    for (uint32_t i = 0; required_count > 0 && i < vector_get_capacity(elements); i++)
        required_count -= !value_is_hole(elements->values[i].value);
    return required_count == 0;
}

bool array_define_dense(Array *array, uint32_t index, Property property) {
    bool plain = property.attributes == ATTRIBUTES_DEFAULT;
    if (UNLIKELY(array->header.flags & ARRAY_QUEUE)) {
        if (plain && index < array->length) {
            queue_set_element(array, index, property.value);
            return true;
        }
        if (plain && index == array->length) {
            queue_add(array, QUEUE_BACK, &(ValueSlot){property.value}, 1);
            return true;
        }
        queue_end(array);
    }
    if (array->header.flags & ARRAY_SPARSE && !(plain && try_to_make_dense(array, index)))
        return false;
    const Vector *old_elements = array_get_elements(array);
    if (!plain ||
        (index >= vector_get_capacity(old_elements) && !can_grow_to(old_elements, index))) {
        array_make_sparse(array);
        return false;
    }
    Vector *elements = array_reserve(array, (size_t)index + 1);
    Value old = elements->values[index].value;
    if (value_is_cell(old)) {
        Box *alias = value_to_cell(old);
        slot_store(alias, &alias->content, property.value);
    } else {
        slot_store(elements, &elements->values[index], property.value);
    }
    return true;
}

/* Deletes the elements from `length` up. Returns the new length, which a non-configurable element
 * may keep above `length`. */
static uint32_t truncate_sparse(Array *array, uint32_t length) {
    Object *object = (Object *)array;
    const Shape *shape = object_get_shape(object);
    const Descriptor *entries = shape_get_descriptors(shape);
    if (array->length <= KEY_INDEX && array->length - length <= shape->count) {
        for (uint32_t end = array->length; end > length; end--) {
            int32_t slot = shape_find_key(shape, key_from_index(end - 1));
            if (slot >= 0 && !(entries[slot].attributes & ATTRIBUTE_CONFIGURABLE))
                return end;
            if (slot >= 0)
                dictionary_remove(object, (uint32_t)slot);
        }
        return length;
    }
    uint32_t index;
    for (uint32_t i = 0; i < shape->count; i++)
        if (key_to_array_index(entries[i].key, &index) && index >= length &&
            !(entries[i].attributes & ATTRIBUTE_CONFIGURABLE))
            length = index + 1;
    for (uint32_t i = 0; i < shape->count; i++)
        if (key_to_array_index(entries[i].key, &index) && index >= length)
            dictionary_remove(object, i);
    return length;
}

void array_truncate_dense(Array *array, uint32_t length) {
    Vector *elements = array_get_elements(array);
    size_t end = size_min(array->length, vector_get_capacity(elements));
    if (vector_is_oversized(elements, length)) {
        slot_store_ref(array, &array->elements,
                       vector_from_values(elements->values, length, (size_t)2 * length));
        array->header.flags &= (uint8_t)~ARRAY_SHARES_ELEMENTS;
    } else if (length < end) {
        elements = array_reserve(array, 0);
        slots_store_fill(elements, &elements->values[length], VALUE_HOLE, end - length);
    }
    array->length = length;
}

bool array_set_length(Array *array, uint32_t length) {
    /* queue_end() moves all elements, which is too expensive for a small truncation. */
    if (array->header.flags & ARRAY_QUEUE && length <= array->length &&
        length > array->length / 2) {
        while (array->length > length)
            queue_remove(array, QUEUE_BACK);
        return true;
    }
    object_end_queue((Object *)array);
    if (!(array->header.flags & ARRAY_SPARSE)) {
        if (length < array->length)
            array_truncate_dense(array, length);
        array->length = length;
        return true;
    }
    array->length = length < array->length ? truncate_sparse(array, length) : length;
    /* If this allocation aborts the step, the retry finds nothing more to truncate. */
    dictionary_compact((Object *)array);
    return array->length == length;
}

/* All arguments objects of the same strictness have the same three keys. */
static Shape *create_arguments_shape(Attributes callee) {
    Shape *shape = shape_get_initial(realm_get_cell(ROOT_OBJECT_PROTOTYPE), CELL_ARGUMENTS, 0);
    shape = shape_add_key(shape, NAME_KEY(length), ATTRIBUTES_METHOD);
    shape = shape_add_key(shape, NAME_KEY(callee), callee);
    return shape_add_key(shape, SYMBOL_KEY(iterator), ATTRIBUTES_METHOD);
}

void arguments_create_shapes(void) {
    realm_set_root(ROOT_SLOPPY_ARGUMENTS_SHAPE,
                   value_from_cell(create_arguments_shape(ATTRIBUTES_METHOD)));
    realm_set_root(ROOT_STRICT_ARGUMENTS_SHAPE,
                   value_from_cell(create_arguments_shape(ATTRIBUTE_ACCESSOR)));
}

Array *arguments_new(const ValueSlot *values, size_t count, Value callee) {
    bool strict = value_is_undefined(callee);
    const ValueSlot properties[] = {{value_from_int((int32_t)count)},
                                    {strict ? realm_get_root(ROOT_RESTRICTED_ACCESSOR) : callee},
                                    {realm_get_root(ROOT_ARRAY_VALUES)}};
    Vector *overflow = vector_from_values(properties, COUNT_OF(properties), COUNT_OF(properties));
    Array *arguments = unpadded_array_from_values(values, count);
    arguments->header.kind = CELL_ARGUMENTS;
    slot_init_ref(&arguments->shape, realm_get_cell(strict ? ROOT_STRICT_ARGUMENTS_SHAPE
                                                           : ROOT_SLOPPY_ARGUMENTS_SHAPE));
    slot_init_ref(&arguments->overflow, overflow);
    return arguments;
}
