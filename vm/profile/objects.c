/* Rounded object capacities, padded arrays, results that grow as they are filled, and scratch
 * memory for join(). */
#include "vm/profile/variants.h"

static NativeFunction default_create_species_array, default_new_array, default_join;

static Shape *get_rounded_shape(Object *prototype, CellKind kind, uint32_t capacity) {
    size_t rounded = vm_profile.min_object_capacity;
    while (rounded < capacity)
        rounded *= 2;
    return shape_get_initial(prototype, kind, (uint32_t)size_min(rounded, SHAPE_MAX_SHARED_KEYS));
}

void allocate_outgrown_stores(size_t key_count) {
    for (size_t capacity = vm_profile.min_object_capacity; capacity < key_count; capacity *= 2)
        cell_new(CELL_BYTES, sizeof(Bytes) + capacity * sizeof(ValueSlot));
}

/* `elements` is NULL for an empty array. */
static Array *padded_array_from_vector(const Vector *elements, size_t length) {
    Array *array = cell_new(CELL_ARRAY, sizeof(Array) + vm_profile.array_padding);
    array_initialize(heap_roots(), array,
                     ref_from_pointer(elements ?: realm_get_cell(ROOT_EMPTY_ELEMENTS)),
                     (uint32_t)length, elements ? 0 : ARRAY_SHARES_ELEMENTS);
    return array;
}

static Array *padded_array_new(size_t length) {
    return padded_array_from_vector(length ? vector_new(length) : NULL, length);
}

static Array *padded_array_from_values(const ValueSlot *values, size_t count) {
    return padded_array_from_vector(count ? vector_from_values(values, count, count) : NULL, count);
}

Array *profiled_array_from_constant(const Vector *elements) {
    if (vm_profile.copies_constant_arrays)
        return array_from_values(elements->values, vector_get_capacity(elements));
    Array *array = padded_array_from_vector(elements, vector_get_capacity(elements));
    array->header.flags = ARRAY_SHARES_ELEMENTS;
    return array;
}

/* Calls `create` with 0 for its length, which is argument `index`, so that it reserves no capacity.
 * Then sets the length. */
static Value create_without_capacity(NativeFunction create, Call call, size_t index) {
    Value length = call.arguments[index], arguments[] = {call.arguments[0], call.arguments[1]};
    if (!value_is_int(length) || value_to_int(length) < 0)
        return create(call);
    arguments[index] = value_from_int(0);
    Value result = create((Call){arguments, COUNT_OF(arguments)});
    if (value_is_object(result))
        ((Array *)value_to_cell(result))->length = (uint32_t)value_to_int(length);
    return result;
}

static Value create_empty_species_array(Call call) {
    return create_without_capacity(default_create_species_array, call, 1);
}

static Value create_empty_array(Call call) {
    return create_without_capacity(default_new_array, call, 0);
}

/* The library's version appends one element at a time. */
static Value use_fallback(Call call UNUSED) {
    return NATIVE_USE_FALLBACK;
}

static Value join_with_scratch(Call call) {
    const Array *array = value_to_dense_array(call_get_this(call));
    Block scratch = {};
    if (array && array->length > 0)
        scratch_resize(&scratch, (size_t)array->length * vm_profile.join_scratch);
    Value result = default_join(call);
    block_free(&scratch);
    return result;
}

void profile_install_object_variants(void) {
    if (vm_profile.min_object_capacity)
        shape_get_estimated_initial = get_rounded_shape;
    if (vm_profile.array_padding) {
        array_new = padded_array_new;
        array_from_values = padded_array_from_values;
    }
    if (vm_profile.retains_array_capacity)
        small_vector_bytes = UINT32_MAX;
    if (vm_profile.grows_array_results) {
        default_create_species_array =
            natives_replace("arraySpeciesCreate", create_empty_species_array);
        default_new_array = natives_replace("newArray", create_empty_array);
        natives_replace("arraySlice", use_fallback);
        natives_replace("arrayConcat", use_fallback);
    }
    if (vm_profile.join_scratch)
        default_join = natives_replace("arrayJoin", join_with_scratch);
}
