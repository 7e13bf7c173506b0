/* Shared shapes and their transition trees. A shape's first transition is its `child`; the others
 * are in `transitions`, an open-addressed table at most half full. A tree's root counts the tree's
 * shapes in `auxiliary_count`, and records the maximum key count of its objects in `capacity_hint`.
 */
#include "vm/profile/variants.h"
#include "vm/runtime/array.h"
#include "vm/runtime/atoms.h"
#include "vm/runtime/dictionary.h"

enum {
    INITIAL_DESCRIPTOR_CAPACITY = 4,
    INITIAL_TRANSITION_CAPACITY = 4,
    /* Limits `capacity_hint`, so that one object with many keys does not enlarge all later
     * objects. */
    MAX_CAPACITY_HINT = 24,

};

Descriptors *descriptors_new(uint32_t capacity) {
    size_t size = sizeof(Descriptors) + capacity * (sizeof(Descriptor) + sizeof(uint32_t));
    Descriptors *descriptors = cell_new(CELL_DESCRIPTORS, size);
    descriptors->capacity = capacity;
    return descriptors;
}

void descriptors_append(Descriptors *descriptors, Key key, Attributes attributes) {
    uint32_t *bucket = descriptors_get_bucket(descriptors, key);
    ((Descriptor *)descriptors->data)[descriptors->used] = (Descriptor){key, attributes, *bucket};
    *bucket = ++descriptors->used;
}

Shape *shape_new(const Object *prototype, const Descriptors *descriptors) {
    Shape *shape = cell_new(CELL_SHAPE, sizeof(Shape));
    shape->id = SHAPE_NO_ID;
    slot_init_ref(&shape->prototype, prototype);
    slot_init_ref(&shape->descriptors, descriptors);
    return shape;
}

uint32_t shape_ensure_id(Shape *shape) {
    if (shape->id == SHAPE_NO_ID) {
        if (heap_roots()->last_shape_id == UINT32_MAX)
            return 0;
        shape->id = ++heap_roots()->last_shape_id;
    }
    return shape->id;
}

static bool shape_ends_with(const Shape *shape, Key key, Attributes attributes) {
    return shape->last_key == key.bits && shape->last_attributes == attributes;
}

ALWAYS_INLINE uint32_t probe_transitions(const Vector *transitions, Key key,
                                         Attributes attributes) {
    uint32_t bucket_count = vector_get_capacity(transitions) - 1, mask = bucket_count - 1;
    for (uint32_t i = key_get_bucket(key, bucket_count);; i++) {
        Value child = transitions->values[(i & mask) + 1].value;
        if (value_is_hole(child) || shape_ends_with(value_to_cell(child), key, attributes))
            return (i & mask) + 1;
    }
}

uint32_t shape_find_transition_slot(const Vector *transitions, Key key, Attributes attributes) {
    return probe_transitions(transitions, key, attributes);
}

ALWAYS_INLINE Shape *transition_find(const Shape *shape, Key key, Attributes attributes) {
    if (!slot_is_null(shape->child) &&
        shape_ends_with(slot_get_cell(shape->child), key, attributes))
        return slot_get_cell(shape->child);
    if (slot_is_null(shape->transitions))
        return NULL;
    const Vector *transitions = slot_get_cell(shape->transitions);
    Value child = transitions->values[probe_transitions(transitions, key, attributes)].value;
    return value_is_hole(child) ? NULL : value_to_cell(child);
}

static void transitions_insert(Vector *transitions, const Shape *child) {
    uint32_t slot =
        shape_find_transition_slot(transitions, (Key){child->last_key}, child->last_attributes);
    slot_store(transitions, &transitions->values[slot], value_from_cell(child));
    slot_store(transitions, &transitions->values[0],
               value_from_int(value_to_int(transitions->values[0].value) + 1));
}

/* Returns the transition table of `shape`, with capacity for one more child. Shrinks a table from
 * which most children were pruned. */
static Vector *transitions_reserve(Shape *shape) {
    Vector *old = slot_is_null(shape->transitions) ? NULL : slot_get_cell(shape->transitions);
    uint32_t bucket_count = old ? vector_get_capacity(old) - 1 : 0;
    uint32_t child_count = old ? (uint32_t)value_to_int(old->values[0].value) : 0;
    if (child_count < bucket_count / 2 && child_count >= bucket_count / 8)
        return old;
    size_t new_bucket_count = INITIAL_TRANSITION_CAPACITY;
    while (child_count >= new_bucket_count / 2)
        new_bucket_count *= 2;
    Vector *new_table = vector_new(new_bucket_count + 1);
    /* A cached slot index may lie outside a smaller table. */
    heap_roots()->cache_epoch += new_bucket_count < bucket_count;
    slot_init(&new_table->values[0], value_from_int(0));
    for (uint32_t i = 1; i <= bucket_count; i++)
        if (!value_is_hole(old->values[i].value))
            transitions_insert(new_table, value_to_cell(old->values[i].value));
    slot_store_ref(shape, &shape->transitions, new_table);
    return new_table;
}

static Shape *shape_get_root(Shape *shape) {
    return slot_is_null(shape->root) ? shape : slot_get_cell(shape->root);
}

/* The caller completes the child without allocating. */
static Shape *transition_add(Shape *parent, Descriptors *descriptors, Key key,
                             Attributes attributes) {
    Vector *transitions = slot_is_null(parent->child) ? NULL : transitions_reserve(parent);
    Shape *child = shape_new(slot_get_cell(parent->prototype), descriptors);
    slot_init_ref(&child->root, shape_get_root(parent));
    child->last_key = key.bits;
    child->last_attributes = (uint8_t)attributes;
    if (transitions)
        transitions_insert(transitions, child);
    else
        slot_store_ref(parent, &parent->child, child);
    shape_get_root(parent)->auxiliary_count++;
    return child;
}

/* Returns the pseudo-key of a first-level transition, which encodes `kind` and `capacity`. */
ALWAYS_INLINE Key make_initial_key(CellKind kind, uint32_t capacity) {
    return key_from_index(kind << 8 | capacity);
}

Shape *shape_get_initial(Object *prototype, CellKind kind, uint32_t capacity) {
    if (!prototype)
        return dictionary_shape_new(NULL, realm_get_cell(ROOT_EMPTY_DESCRIPTORS));
    object_ensure_prototype_shape(prototype);
    Shape *owner = object_get_shape(prototype);
    if (slot_is_null(owner->root))
        slot_store_ref(owner, &owner->root,
                       shape_new(prototype, realm_get_cell(ROOT_EMPTY_DESCRIPTORS)));
    Shape *root = slot_get_cell(owner->root);
    Key key = make_initial_key(kind, capacity);
    Shape *shape = transition_find(root, key, 0);
    if (shape)
        return shape;
    if (kind == CELL_ARRAY || kind == CELL_ARGUMENTS)
        object_mark_array_ancestor(prototype);
    shape = transition_add(root, realm_get_cell(ROOT_EMPTY_DESCRIPTORS), key, 0);
    shape->header.count = (uint8_t)capacity;
    shape->header.flags = kind == CELL_CLOSURE ? SHAPE_LAZY : 0;
    return shape;
}

typeof(shape_get_initial) *shape_get_estimated_initial = shape_get_initial;

Shape *shape_get_instance_shape(Object *prototype, uint32_t expected) {
    if (!prototype)
        return shape_get_initial(NULL, CELL_OBJECT, 0);
    object_ensure_prototype_shape(prototype);
    Shape *owner = object_get_shape(prototype);
    if (slot_is_null(owner->child)) {
        uint32_t hint = slot_is_null(owner->root) ? 0 : shape_get_root(owner)->capacity_hint;
        uint32_t capacity = (uint32_t)size_min(size_max(expected, hint), SHAPE_MAX_SHARED_KEYS);
        if (prototype == realm_get_cell(ROOT_OBJECT_PROTOTYPE))
            capacity = EMPTY_OBJECT_CAPACITY;
        slot_store_ref(owner, &owner->child,
                       shape_get_estimated_initial(prototype, CELL_OBJECT, capacity));
    }
    return slot_get_cell(owner->child);
}

static void update_capacity_hint(Shape *shape) {
    Shape *root = shape_get_root(shape);
    uint32_t new_hint = (uint32_t)size_min(shape->count, MAX_CAPACITY_HINT);
    if (new_hint <= shape_get_capacity(shape) || new_hint <= root->capacity_hint)
        return;
    root->capacity_hint = (uint8_t)new_hint;
    Shape *owner = object_get_shape(slot_get_cell(shape->prototype));
    slot_store_ref(owner, &owner->child, NULL);
}

/* Returns the descriptors of `shape` if a child can append to them, and otherwise a copy. */
static Descriptors *get_child_descriptors(const Shape *shape) {
    Descriptors *descriptors = slot_get_cell(shape->descriptors);
    if (descriptors->used == shape->count && descriptors->used < descriptors->capacity)
        return descriptors;
    size_t capacity = size_max(shape->count + shape->count / 2, shape_get_capacity(shape));
    Descriptors *copy = descriptors_new((uint32_t)size_max(capacity, INITIAL_DESCRIPTOR_CAPACITY));
    const Descriptor *entries = shape_get_descriptors(shape);
    for (uint32_t i = 0; i < shape->count; i++)
        descriptors_append(copy, entries[i].key, entries[i].attributes);
    return copy;
}

static NEVER_INLINE Shape *shape_extend(Shape *shape, Key key, Attributes attributes) {
    Descriptors *descriptors = get_child_descriptors(shape);
    Shape *child = transition_add(shape, descriptors, key, attributes);
    descriptors_append(descriptors, key, attributes);
    child->header.count = shape_get_capacity(shape);
    child->count = shape->count + 1;
    update_capacity_hint(child);
    return child;
}

ALWAYS_INLINE Shape *find_or_add_child(Shape *shape, Key key, Attributes attributes) {
    Shape *child = transition_find(shape, key, attributes);
    if (child)
        return child;
    if (shape->count >= SHAPE_MAX_SHARED_KEYS ||
        shape_get_root(shape)->auxiliary_count >= SHAPE_TREE_BUDGET)
        return NULL;
    return shape_extend(shape, key, attributes);
}

Shape *shape_add_key(Shape *shape, Key key, Attributes attributes) {
    return find_or_add_child(shape, key, attributes);
}

Shape *shape_remove_key(const Shape *shape, uint32_t slot) {
    const Descriptor *entries = shape_get_descriptors(shape);
    Shape *result = transition_find(slot_get_cell(shape->root),
                                    make_initial_key(CELL_OBJECT, shape_get_capacity(shape)), 0);
    for (uint32_t i = 0; result && i < shape->count; i++)
        if (i != slot)
            result = find_or_add_child(result, entries[i].key, entries[i].attributes);
    return result;
}

Shape *shape_get_literal_shape(const Key *keys, uint32_t count, uint32_t capacity) {
    Shape *shape =
        shape_get_estimated_initial(realm_get_cell(ROOT_OBJECT_PROTOTYPE), CELL_OBJECT, capacity);
    for (uint32_t i = 0; i < count; i++) {
        Shape *child = transition_find(shape, keys[i], ATTRIBUTES_DEFAULT);
        if (!child) {
            atoms_sweep_if_due();
            child = shape_extend(shape, keys[i], ATTRIBUTES_DEFAULT);
            atoms_spend_budget(1);
            shape_get_root(shape)->auxiliary_count--;
        }
        shape = child;
    }
    return shape;
}
