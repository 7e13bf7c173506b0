/* Marks the shapes in use, then prunes each tree bottom-up. Descriptors keep the entries of pruned
 * shapes, which lie past the `count` of every remaining shape and so are never used. */
#include "vm/runtime/shape_prune.h"

#include "vm/runtime/array.h"

typedef struct {
    uint32_t kept_count; /* in the current tree */
    uint32_t pruned_count;
} PruneCounts;

static void mark_shape(Shape *shape) {
    if (!(shape->header.flags & SHAPE_DICTIONARY))
        shape->header.flags |= SHAPE_IN_USE;
}

static void mark_shape_values(const ValueSlot *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (value_is_cell(values[i].value) && value_is_kind(values[i].value, CELL_SHAPE))
            mark_shape(value_to_cell(values[i].value));
}

static bool prune_subtree(Shape *shape, uint32_t depth, PruneCounts *counts);

/* Reinserts the children in `transitions`, whose probe sequences may have lost an entry. It starts
 * after `empty_slot`, which no probe sequence crossed. */
static void rehash_transitions(Vector *transitions, uint32_t empty_slot) {
    uint32_t bucket_count = vector_get_capacity(transitions) - 1;
    for (uint32_t i = 0; i < bucket_count; i++) {
        ValueSlot *slot = &transitions->values[(empty_slot + i) % bucket_count + 1];
        Value value = slot->value;
        if (value_is_hole(value))
            continue;
        const Shape *child = value_to_cell(value);
        slot_store(transitions, slot, VALUE_HOLE);
        uint32_t index =
            shape_find_transition_slot(transitions, (Key){child->last_key}, child->last_attributes);
        slot_store(transitions, &transitions->values[index], value);
    }
}

static void prune_transitions(Shape *shape, uint32_t depth, PruneCounts *counts) {
    Vector *transitions = slot_get_cell(shape->transitions);
    uint32_t empty_slot = 0;
    int32_t child_count = 0;
    for (uint32_t i = 1; i < vector_get_capacity(transitions); i++) {
        ValueSlot *slot = &transitions->values[i];
        if (value_is_hole(slot->value))
            empty_slot = i;
        else if (prune_subtree(value_to_cell(slot->value), depth + 1, counts))
            child_count++;
        else
            slot_store(transitions, slot, VALUE_HOLE);
    }
    if (child_count == 0) {
        slot_store_ref(shape, &shape->transitions, NULL);
    } else if (child_count != value_to_int(transitions->values[0].value)) {
        slot_store(transitions, &transitions->values[0], value_from_int(child_count));
        rehash_transitions(transitions, empty_slot);
    }
}

/* Returns whether `shape`, at `depth` in its tree, must be kept. The root and the initial shapes
 * always are. */
static bool prune_subtree(Shape *shape, uint32_t depth, PruneCounts *counts) {
    if (!slot_is_null(shape->child) &&
        !prune_subtree(slot_get_cell(shape->child), depth + 1, counts))
        slot_store_ref(shape, &shape->child, NULL);
    if (!slot_is_null(shape->transitions))
        prune_transitions(shape, depth, counts);
    bool is_kept = depth < 2 || shape->header.flags & SHAPE_IN_USE || !slot_is_null(shape->child) ||
                   !slot_is_null(shape->transitions);
    shape->header.flags &= (uint8_t)~SHAPE_IN_USE;
    counts->kept_count += is_kept;
    counts->pruned_count += !is_kept;
    return is_kept;
}

uint32_t shapes_prune(const Graph *graph) {
    mark_shape_values(heap_roots()->values, ROOT_COUNT);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Cell *cell = cell_at(graph->cells[i]);
        if (cell->kind >= CELL_OBJECT && cell->kind <= CELL_NATIVE)
            mark_shape(object_get_shape((const Object *)cell));
        else if (cell->kind == CELL_CODE)
            mark_shape_values(((const Code *)cell)->constants,
                              ((const Code *)cell)->constant_count);
    }
    PruneCounts counts = {};
    for (uint32_t i = 0; i < graph->count; i++) {
        Shape *root = cell_at(graph->cells[i]);
        if (root->header.kind != CELL_SHAPE || root->header.flags & SHAPE_DICTIONARY ||
            !slot_is_null(root->root))
            continue;
        counts.kept_count = 0;
        prune_subtree(root, 0, &counts);
        root->auxiliary_count = (uint32_t)size_min(root->auxiliary_count, counts.kept_count);
    }
    /* Cached transitions rely on `child` and `transitions`. */
    heap_roots()->cache_epoch += counts.pruned_count > 0;
    return counts.pruned_count;
}
