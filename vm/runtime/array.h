/* Vectors and arrays.
 *
 * A dense array stores its elements in a Vector, in which a missing element is a hole, as is every
 * slot from `length` up. `length` may exceed the Vector's capacity. A sparse array's Vector has
 * only holes, and its elements are ordinary properties. An array with no flags is plain: it is
 * extensible, its length is writable, and its elements are unshared and have default attributes.
 *
 * An Arguments cell has the same layout and flags, but its length is an ordinary property and an
 * element may be a Box, which aliases a parameter. */
#pragma once

#include "vm/runtime/object.h"

/* Array flags */
enum {
    ARRAY_SHARES_ELEMENTS = 1 << 0, /* the element Vector is copy-on-write */
    ARRAY_SPARSE = 1 << 1,
    ARRAY_FIXED_LENGTH = 1 << 2, /* implies ARRAY_SPARSE, as does non-extensibility */
    ARRAY_QUEUE = 1 << 3,        /* implies ARRAY_SPARSE; see vm/runtime/queue.h */
    ARRAY_FROZEN = 1 << 4,       /* implies ARRAY_SPARSE, but elements stay in the Vector */
};

/* The maximum capacity of a dense array's Vector. */
enum { ARRAY_MAX_DENSE = 1 << 28 };

ALWAYS_INLINE uint32_t vector_get_capacity(const Vector *vector) {
    return (uint32_t)((vector->header.size - sizeof(Vector)) / sizeof(ValueSlot));
}

/* A Vector up to this capacity has no minimum density. */
enum { SMALL_VECTOR_CAPACITY = 1024 };

/* The size of a Vector of SMALL_VECTOR_CAPACITY. A profile raises it so that no Vector shrinks. */
extern size_t small_vector_bytes;

/* Returns whether an array of `length` elements should replace `vector` by one of twice that
 * length. Many removals separate two replacements, which amortizes the copy. */
ALWAYS_INLINE bool vector_is_oversized(const Vector *vector, size_t length) {
    return vector->header.size > small_vector_bytes + 8 * length * sizeof(ValueSlot);
}

/* Returns a Vector of max(`capacity`, 1) holes. */
Vector *vector_new(size_t capacity);

/* Returns a Vector of `capacity` slots: `count` from `values`, followed by holes. */
Vector *vector_from_values(const ValueSlot *values, size_t count, size_t capacity);

ALWAYS_INLINE Vector *array_get_elements(const Array *array) {
    return slot_get_cell(array->elements);
}

/* Returns element `index`, or a hole if it is missing or `array` is sparse. */
ALWAYS_INLINE Value array_get_dense_element(const Array *array, size_t index) {
    const Vector *elements = array_get_elements(array);
    return index < vector_get_capacity(elements) ? elements->values[index].value : VALUE_HOLE;
}

/* Returns `value` as an array if it is dense, its Vector covers its length, and holes read as
 * undefined, so that natives may operate on the Vector directly. Otherwise returns NULL. */
ALWAYS_INLINE Array *value_to_dense_array(Value value) {
    if (!value_is_object(value))
        return NULL;
    Array *array = value_to_cell(value);
    bool dense = array->header.kind == CELL_ARRAY && !(array->header.flags & ARRAY_SPARSE) &&
                 array->length <= vector_get_capacity(array_get_elements(array));
    return dense && realm_holes_are_undefined() ? array : NULL;
}

/* Initializes `array`, of which only the header has been written. */
ALWAYS_INLINE void array_initialize(const Roots *roots, Array *array, Ref elements, uint32_t length,
                                    uint8_t flags) {
    array->header.flags = flags;
    array->shape.target = value_ref(roots->values[ROOT_ARRAY_SHAPE].value);
    array->overflow.target = REF_NULL;
    array->elements.target = elements;
    array->length = length;
}

/* Returns a dense array of `length` holes, which the caller may initialize. A profile may replace
 * this function and the next. */
extern Array *(*array_new)(size_t length);

extern Array *(*array_from_values)(const ValueSlot *values, size_t count);

/* Gives the dense `array` an unshared Vector of at least `capacity` slots, growing it
 * geometrically, and returns the Vector. Throws a RangeError above ARRAY_MAX_DENSE. */
Vector *array_reserve(Array *array, size_t capacity);

/* Removes the elements of the dense `array` from `length` up, and shrinks an oversized Vector. */
void array_truncate_dense(Array *array, uint32_t length);

/* Appends `value` to `array`, which must be dense. */
void array_push(Array *array, Value value);

/* The length of `array` must be writable. Returns false if a non-configurable element prevents
 * truncation to `length`. */
bool array_set_length(Array *array, uint32_t length);

/* Makes a dense array's elements and length read-only, and prevents extensions. */
void array_freeze_elements(Array *array);

/* The functions below are internal to the runtime. */

/* Stores `property` at `index` in the Vector if dense storage permits it. Otherwise makes `array`
 * sparse and returns false. */
bool array_define_dense(Array *array, uint32_t index, Property property);

void array_make_sparse(Array *array);

/* Returns an unmapped arguments object. `callee` is undefined in strict code. */
Array *arguments_new(const ValueSlot *values, size_t count, Value callee);

void arguments_create_shapes(void);
