/* The verifier's steps around a pause, and its memory. */
#include "gc/uncounted/verify/verifier.h"

#include <stdlib.h>
#include <string.h>

Verifier verifier;

void *verifier_resize(Buffer *buffer, size_t size) {
    if (size > buffer->capacity || !buffer->bytes) {
        buffer->capacity = size + size / 2;
        buffer->bytes = host_realloc_unmeasured(buffer->bytes, buffer->capacity);
    }
    buffer->size = size;
    return buffer->bytes;
}

void verifier_copy(Buffer *buffer, const void *bytes, size_t size) {
    memcpy(verifier_resize(buffer, size), bytes, size);
}

static void record_allocated_cell(Ref ref, void *cell_states) {
    if (ref.offset < heap.arena.capacity)
        ((uint8_t *)cell_states)[ref.offset / CELL_ALIGNMENT] = ALLOCATED;
}

void verifier_list_allocated_cells(void) {
    size_t size = heap.arena.capacity / CELL_ALIGNMENT + 1;
    uint8_t *cell_states = memset(verifier_resize(&verifier.cell_states, size), NO_CELL, size);
    heap.strategy->each_cell(record_allocated_cell, cell_states);
    const uint8_t *last = memrchr(cell_states, ALLOCATED, size);
    Ref ref = {last ? (uint32_t)(last - cell_states) * CELL_ALIGNMENT : 0};
    verifier.allocated_end =
        (uint32_t)size_min((size_t)ref.offset + ((Cell *)cell_at(ref))->size, heap.arena.capacity);
}

void verifier_trace(const Ref *more_roots, size_t count, FaultKind corruption_kind) {
    const Graph *graph = &verifier.graph;
    if (!graph_trace(&verifier.graph, more_roots, count))
        fault_report(
            corruption_kind, "%s does not refer to a valid cell",
            fault_describe_slot(heap.base, graph->invalid_source, graph->invalid_slot).text);
}

static void check_invariants(void) {
    Violation violation = heap.strategy->verify ? heap.strategy->verify() : (Violation){};
    if (violation.problem)
        fault_report(FAULT_BROKEN_INVARIANT, "%s: %s",
                     fault_describe_cell(heap.base, violation.cell).text, violation.problem);
}

static void save_previous_heap(void) {
    verifier_copy(&verifier.previous_arena, heap.base, verifier.allocated_end);
    Buffer spare = verifier.previous_cell_states;
    verifier.previous_cell_states = verifier.cell_states;
    verifier.cell_states = spare;
}

void verify_start(void) {
    if (heap.barrier.kind != BARRIER_NONE) {
        verifier_list_allocated_cells();
        save_previous_heap();
    }
}

void verify_before(const Pause *pause) {
    verifier.pause = pause;
    verifier_trace(NULL, 0, FAULT_CORRUPT_BEFORE_PAUSE);
    check_invariants();
    verifier_copy(&verifier.before, heap.base, verifier.graph.extent);
}

void verify_after(const Pause *pause) {
    verifier_compare_heaps();
    if (pause->cause == COLLECT_PRECISE && pause->kind != PAUSE_REFUSED)
        verifier_check_precision();
    check_invariants();
    /* An incremental cycle starts at its first increment, by which time more cells may be old. */
    verifier.increment_count =
        pause->kind == PAUSE_FULL ? 0 : verifier.increment_count + (pause->kind == PAUSE_INCREMENT);
    bool is_mid_cycle = pause->kind == PAUSE_REFUSED ||
                        (pause->kind == PAUSE_INCREMENT && verifier.increment_count > 1);
    if (heap.barrier.kind != BARRIER_NONE && !is_mid_cycle)
        save_previous_heap();
    verifier.pause = NULL;
}

void verify_reset(void) {
    Buffer *buffers[] = {&verifier.before,
                         &verifier.locations,
                         &verifier.cell_states,
                         &verifier.change_counts,
                         &verifier.scratch,
                         &verifier.previous_arena,
                         &verifier.previous_cell_states,
                         &verifier.snapshot_arena,
                         &verifier.snapshot_cells};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        free(buffers[i]->bytes);
    graph_free(&verifier.graph);
    memset(&verifier, 0, sizeof verifier);
}
