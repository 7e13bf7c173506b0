/* Compares the heap after a pause with the graph that it had before.
 *
 * Cells are processed in the order of the first trace, so each cell's new offset is known before
 * its slots are followed. A cell's content is compared as soon as an edge reaches it, so a stale
 * reference to some other cell is attributed to the right slot.
 *
 * Most pauses change little, so a fast path runs first. It assumes that no cell has moved below the
 * first changed one, and follows only the edges that could contradict that. It never accepts a
 * faulty heap; on any mismatch, the full comparison runs. */
#include "gc/uncounted/verify/verifier.h"

#include <string.h>

#include "gc/bytes.h"
#include "gc/scan.h"
#include "gc/table.h"

#define NO_DIFFERENCE UINT32_MAX

/* The granularity, in bytes, of the initial comparison of the arenas. */
enum { CHUNK_SIZE = 512 };

ALWAYS_INLINE CellLocation *get_location(uint32_t number) {
    return (CellLocation *)verifier.locations.bytes + number;
}

ALWAYS_INLINE const Cell *get_cell_before_pause(uint32_t number) {
    return (const Cell *)(verifier.before.bytes + verifier.graph.cells[number].offset);
}

ALWAYS_INLINE Ref load_reference(const void *cell, uint32_t slot) {
    return *(const Ref *)((const uint8_t *)cell + slot);
}

static void copy_reference(const Cell *expected, uint32_t offset, bool holds_value, void *after) {
    if (!ref_is_null(cell_get_slot_target(expected, offset, holds_value)))
        *(Ref *)((uint8_t *)expected + offset) = load_reference(after, offset);
}

/* Copies to `expected` the fields that a collection may change. check_table() verifies them. */
static void copy_table_links(Table *expected, const Table *after) {
    expected->old_entry_count = after->old_entry_count;
    expected->next_table = after->next_table;
    for (uint32_t i = 0; i < expected->used; i++) {
        expected->entries[i].hash = after->entries[i].hash;
        expected->entries[i].next = after->entries[i].next;
    }
    if (cell_has_trait(&expected->header, TRAIT_EPHEMERONS)) {
        expected->count = after->count;
        memcpy(expected->entries, after->entries, expected->used * sizeof(TableEntry));
    }
}

/* Returns the offset of the first differing byte that a collection must preserve, or
 * NO_DIFFERENCE. */
static uint32_t find_first_difference(const Cell *before, const Cell *after) {
    if (before->kind != after->kind || before->size != after->size ||
        before->size > heap.arena.capacity - ref_from_pointer(after).offset)
        return 0;
    if (memcmp(before, after, before->size) == 0)
        return NO_DIFFERENCE;
    verifier_copy(&verifier.scratch, before, before->size);
    Cell *expected = (Cell *)verifier.scratch.bytes;
    expected->gc_bits = after->gc_bits;
    cell_for_each_slot(expected, copy_reference, (void *)after);
    size_t size = before->size;
    if (before->kind == CELL_ROOTS)
        ((Roots *)expected)->tables = ((const Roots *)after)->tables;
    if (cell_has_trait(before, TRAIT_OFFSET_KEYS))
        copy_table_links((Table *)expected, (const Table *)after);
    if (cell_has_trait(before, TRAIT_OFFSET_KEYS) || before->kind == CELL_STACK)
        size = cell_get_tail_end(before, cell_get_layout(before->kind));
    size_t equal_length = bytes_find_mismatch(expected, after, size);
    return equal_length == size ? NO_DIFFERENCE : (uint32_t)equal_length;
}

/* Returns whether this pause could have discovered `edge` only through the write barrier. */
static bool is_barrier_dependent(Edge edge) {
    const Cell *source = get_cell_before_pause(edge.source);
    uint32_t offset = verifier.graph.cells[edge.source].offset;
    bool partial = verifier.pause->kind != PAUSE_FULL || verifier.increment_count > 0;
    return partial && !cell_has_trait(source, TRAIT_UNBARRIERED | TRAIT_EPHEMERONS) &&
           get_location(edge.source)->offset == offset &&
           offset + edge.slot < verifier.previous_arena.size &&
           verifier.previous_cell_states.bytes[offset / CELL_ALIGNMENT] != NO_CELL &&
           load_reference(verifier.previous_arena.bytes + offset, edge.slot).offset !=
               load_reference(source, edge.slot).offset;
}

/* Returns whether some allocated cell matches the one that was at `original`. */
static bool has_matching_cell(Ref original) {
    const Cell *before = (const Cell *)(verifier.before.bytes + original.offset);
    for (Ref ref = {}; ref.offset < verifier.allocated_end; ref.offset += CELL_ALIGNMENT)
        if ((heap.may_move || ref.offset == original.offset) &&
            verifier.cell_states.bytes[ref.offset / CELL_ALIGNMENT] == ALLOCATED &&
            find_first_difference(before, cell_at(ref)) == NO_DIFFERENCE)
            return true;
    return false;
}

static bool has_survived(uint32_t number) {
    return get_location(number)->offset || has_matching_cell(verifier.graph.cells[number]);
}

static bool is_unchanged(Edge edge) {
    return load_reference(get_cell_before_pause(edge.source), edge.slot).offset ==
           load_reference(cell_at((Ref){get_location(edge.source)->offset}), edge.slot).offset;
}

[[noreturn]] static COLD void report_edge(Edge edge) {
    verifier_leave_fast_path();
    const uint8_t *before = verifier.before.bytes;
    Ref target = load_reference(get_cell_before_pause(edge.source), edge.slot);
    Ref after = load_reference(cell_at((Ref){get_location(edge.source)->offset}), edge.slot);
    Description slot = fault_describe_slot(before, verifier.graph.cells[edge.source], edge.slot);
    Description cell = fault_describe_cell(before, target);
    /* The graph has only a flattened rope's flat string, but an unchanged slot needs the rope. */
    bool survived =
        is_unchanged(edge) && cell_is_flattened_rope((const Cell *)(before + target.offset))
            ? has_matching_cell(target)
            : has_survived(graph_get_target_number(&verifier.graph, before, target));
    if (!is_unchanged(edge) && survived)
        fault_report(FAULT_WRONG_SLOT,
                     "%s referred to %s, but now refers to %#x, which is not that cell's offset",
                     slot.text, cell.text, after.offset);
    if (is_unchanged(edge) && is_barrier_dependent(edge))
        fault_report(
            FAULT_MISSED_BARRIER,
            "%s was set to %s since the last collection, and was neither traced nor updated",
            slot.text, cell.text);
    if (survived)
        fault_report(FAULT_STALE_SLOT, "%s still refers to %s, which has moved", slot.text,
                     cell.text);
    fault_report(FAULT_LOST_CELL, "%s referred to %s, which has been freed", slot.text, cell.text);
}

[[noreturn]] static COLD void report_corruption(uint32_t number, uint32_t offset) {
    fault_report(
        FAULT_DAMAGED_CELL, "%s has changed",
        fault_describe_slot(verifier.before.bytes, verifier.graph.cells[number], offset).text);
}

/* Reports two edges that disagree on a cell's offset. An unchanged edge is the likelier fault. */
[[noreturn]] static COLD void report_conflict(Edge edge, const CellLocation *other) {
    report_edge(!is_unchanged(edge) && is_unchanged(other->found_by) ? other->found_by : edge);
}

[[noreturn]] static COLD void report_merge(Edge edge, Ref matched) {
    const CellLocation *other = get_location(0);
    while (other->offset != matched.offset)
        other++;
    report_conflict(edge, other);
}

static void find_cell(Edge edge, uint32_t number, Ref after) {
    if (is_allocated(after) && cell_is_flattened_rope(cell_at(after)))
        after = rope_get_flat(cell_at(after));
    CellLocation *location = get_location(number);
    if (ref_is_null(after) || !is_allocated(after))
        report_edge(edge);
    if (location->offset == after.offset)
        return;
    if (location->offset)
        report_conflict(edge, location);
    uint8_t *state = &verifier.cell_states.bytes[after.offset / CELL_ALIGNMENT];
    if (*state == MATCHED)
        report_merge(edge, after);
    uint32_t difference = find_first_difference(get_cell_before_pause(number), cell_at(after));
    if (difference != NO_DIFFERENCE) {
        /* Another cell moved to this offset would look like corruption of this one. */
        bool is_wrong_edge = difference == 0 ||
                             (is_unchanged(edge) && is_barrier_dependent(edge)) ||
                             has_survived(number);
        if (is_wrong_edge)
            report_edge(edge);
        report_corruption(number, difference);
    }
    *state = MATCHED;
    *location = (CellLocation){after.offset, edge};
}

typedef struct {
    uint32_t number;
    const Cell *after;
} SourceCell;

ALWAYS_INLINE void follow_slot(const Cell *before, uint32_t slot, bool holds_value, void *context) {
    const SourceCell *source = context;
    Ref target = cell_get_slot_target(before, slot, holds_value);
    if (ref_is_null(target))
        return;
    uint32_t number = graph_get_target_number(&verifier.graph, verifier.before.bytes, target);
    Ref after = load_reference(source->after, slot);
    if (after.offset != get_location(number)->offset || ref_is_null(after))
        find_cell((Edge){source->number, slot}, number, after);
}

static void follow_weak_entries(SourceCell *source, const Table *before) {
    const Table *after = (const Table *)source->after;
    for (uint32_t i = 0; i < before->used; i++) {
        const TableEntry *old_entry = &before->entries[i], *entry = &after->entries[i];
        uint32_t key = (uint32_t)((const uint8_t *)old_entry - (const uint8_t *)before);
        uint32_t value = key + offsetof(TableEntry, value);
        bool is_key_reachable = graph_has_key(&verifier.graph, old_entry);
        if (value_is_hole(entry->key.value) && !is_key_reachable)
            continue;
        if (value_get_tag(entry->key.value) != value_get_tag(old_entry->key.value) ||
            value_get_tag(entry->value.value) != value_get_tag(old_entry->value.value) ||
            (!value_is_ref(old_entry->value.value) &&
             !value_is_identical(old_entry->value.value, entry->value.value)))
            fault_report(is_key_reachable ? FAULT_EPHEMERON_LOST : FAULT_DAMAGED_CELL,
                         "%s or its value has changed%s",
                         fault_describe_slot(heap.base, ref_from_pointer(after), key).text,
                         is_key_reachable ? ", though the key is reachable" : "");
        if (is_key_reachable) {
            follow_slot(&before->header, key, true, source);
            follow_slot(&before->header, value, true, source);
        } else if (!is_allocated(value_ref(entry->key.value)) ||
                   (value_is_ref(entry->value.value) &&
                    !is_allocated(value_ref(entry->value.value)))) {
            fault_report(FAULT_EPHEMERON_KEPT,
                         "%s was not cleared, though it or its value has been freed",
                         fault_describe_slot(heap.base, ref_from_pointer(after), key).text);
        }
    }
}

static void compare_chunks(void) {
    size_t end = size_min(verifier.before.size, heap.arena.capacity);
    size_t count = verifier.before.size / CHUNK_SIZE + 1;
    uint32_t *change_counts =
        verifier_resize(&verifier.change_counts, (count + 1) * sizeof(uint32_t));
    change_counts[0] = 0;
    for (size_t chunk = 0, offset = 0; chunk < count; chunk++, offset += CHUNK_SIZE)
        change_counts[chunk + 1] =
            change_counts[chunk] +
            (offset + CHUNK_SIZE > end ||
             memcmp(verifier.before.bytes + offset, heap.base + offset, CHUNK_SIZE) != 0);
}

ALWAYS_INLINE bool is_in_unchanged_chunks(Ref ref, const Cell *before) {
    const uint32_t *change_counts = (const uint32_t *)verifier.change_counts.bytes;
    return change_counts[ref.offset / CHUNK_SIZE] ==
           change_counts[(ref.offset + before->size - 1) / CHUNK_SIZE + 1];
}

/* Marks the cells below the first changed one as unmoved, and returns that cell's offset. */
static uint32_t mark_unmoved_cells(void) {
    compare_chunks();
    const Graph graph = verifier.graph;
    uint32_t bound = UINT32_MAX;
    for (uint32_t number = 0; number < graph.count; number++) {
        Ref ref = graph.cells[number];
        const Cell *before = get_cell_before_pause(number);
        if (ref.offset < bound &&
            !(is_allocated(ref) && (is_in_unchanged_chunks(ref, before) ||
                                    find_first_difference(before, cell_at(ref)) == NO_DIFFERENCE)))
            bound = ref.offset;
    }
    uint8_t *cell_states = verifier.cell_states.bytes;
    CellLocation *locations = get_location(0);
    for (uint32_t number = 0; number < graph.count; number++) {
        uint32_t offset = graph.cells[number].offset;
        if (offset < bound) {
            locations[number].offset = offset;
            cell_states[offset / CELL_ALIGNMENT] = MATCHED;
        }
    }
    return bound;
}

static void compare_graphs(void) {
    verifier_list_allocated_cells();
    const Graph graph = verifier.graph;
    size_t size = graph.count * sizeof(CellLocation);
    memset(verifier_resize(&verifier.locations, size), 0, size);
    uint32_t difference = find_first_difference(get_cell_before_pause(0), cell_at(REF_NULL));
    if (difference != NO_DIFFERENCE)
        report_corruption(0, difference);
    uint32_t unmoved = verifier.is_fast_path ? mark_unmoved_cells() : 0, table_count = 0;
    verifier.cell_states.bytes[0] = MATCHED;
    for (uint32_t number = 0; number < graph.count; number++) {
        const Cell *before = get_cell_before_pause(number);
        Ref ref = graph.cells[number];
        if (UNLIKELY(cell_has_trait(before, TRAIT_OFFSET_KEYS)))
            table_count += (before->flags & TABLE_LISTED) != 0;
        uint32_t highest = graph.highest_target[number];
        if (highest == 0 ||
            (highest < unmoved && ref.offset < unmoved && is_in_unchanged_chunks(ref, before)))
            continue;
        SourceCell source = {number, cell_at((Ref){get_location(number)->offset})};
        cell_for_each_slot(before, follow_slot, &source);
        if (cell_has_trait(before, TRAIT_EPHEMERONS))
            follow_weak_entries(&source, (const Table *)before);
    }
    verifier_check_tables(table_count);
}

void verifier_compare_heaps(void) {
    verifier.is_fast_path = true;
    if (setjmp(verifier.full_comparison) != 0)
        verifier.is_fast_path = false;
    compare_graphs();
    verifier.is_fast_path = false;
}
