/* The trace loop's slow paths: roots, stack overflow, copy buffers and weak tables. */
#include "gc/parts/trace.h"

#include "gc/parts/free_cells.h"

enum {
    /* Set in a stack entry that starts a range of grey copies. The entry below it is its end. */
    RANGE_START_TAG = 1,
    /* bytes_copy_cells() may overwrite this many bytes after a copy. */
    COPY_OVERRUN = sizeof(ShortCells) - CELL_MIN_SIZE,
};

ALWAYS_INLINE Cell *get_cell(const Trace *trace, uint32_t offset) {
    return (Cell *)(trace->base + offset);
}

static void load_stack(Trace *trace) {
    const CellStack *stack = &trace->work->stack;
    trace->stack_bottom = cell_stack_cells(stack);
    trace->stack_top = trace->stack_bottom + stack->count;
    trace->stack_end = trace->stack_bottom + stack->capacity;
}

void trace_save(const Trace *trace) {
    trace->work->stack.count = (uint32_t)(trace->stack_top - trace->stack_bottom);
}

static void record_overflow(WorkList *work, uint32_t from, uint32_t to) {
    work->overflow.from = (uint32_t)size_min(work->overflow.from, from);
    work->overflow.to = (uint32_t)size_max(work->overflow.to, to);
}

void work_list_push(WorkList *work, Ref cell) {
    if (!cell_stack_push(&work->stack, cell))
        record_overflow(work, cell.offset, cell.offset + 1);
}

Ref *trace_push_on_full_stack(Trace *trace, Ref cell) {
    trace->work->stack.count = trace->work->stack.capacity;
    work_list_push(trace->work, cell);
    load_stack(trace);
    return trace->stack_top;
}

static void push_range(Trace *trace, uint32_t from, uint32_t to) {
    if (trace->stack_end - trace->stack_top < 2) {
        trace_save(trace);
        cell_stack_grow(&trace->work->stack);
        load_stack(trace);
    }
    if (trace->stack_end - trace->stack_top < 2)
        return record_overflow(trace->work, from, to);
    *trace->stack_top++ = (Ref){to};
    *trace->stack_top++ = (Ref){from | RANGE_START_TAG};
}

OffsetRange trace_pop_range(Trace *trace) {
    if (trace->stack_top == trace->stack_bottom)
        return (OffsetRange){};
    uint32_t from = (--trace->stack_top)->offset;
    if (from & RANGE_START_TAG)
        return (OffsetRange){from - RANGE_START_TAG, (--trace->stack_top)->offset};
    return (OffsetRange){from, from + get_cell(trace, from)->size};
}

void trace_bypass_rope(Ref *edge, void *context) {
    Trace *trace = context;
    *edge = rope_get_flat((const Cell *)(trace->tracer.origin + edge->offset));
    if (edge->offset >= trace->min_offset)
        trace->loop->visit_edge(edge, trace);
}

static NEVER_INLINE void scan_root_cell(Trace *trace, Cell *cell) {
    cell_scan(cell, trace->min_offset, trace_visit_edge_by_call, trace);
}

ALWAYS_INLINE Ref get_vm_stack(const Trace *trace) {
    return ((const Roots *)trace->base)->stack.target;
}

static void mark_range(Trace *trace, uint32_t offset, uint32_t size) {
    live_set(trace->marks, offset, size);
    trace->marked_bytes += size;
}

static void mark_root_cell(Trace *trace, Ref cell) {
    if (!live_test(trace->marks, cell.offset))
        mark_range(trace, cell.offset, get_cell(trace, cell.offset)->size);
}

/* The VM's stack is never left grey after a pause, since it may be replaced and become stale. If it
 * is copied, the loop scans it in this pause. */
void trace_scan_roots(Trace *trace) {
    Ref stack = get_vm_stack(trace);
    bool scans_stack =
        !ref_is_null(stack) &&
        !(trace->pages && *page_space_get_kind(trace->pages, stack.offset) & REGION_FROM_SPACE);
    mark_root_cell(trace, REF_NULL);
    if (scans_stack)
        mark_root_cell(trace, stack);
    scan_root_cell(trace, get_cell(trace, 0));
    if (scans_stack)
        scan_root_cell(trace, get_cell(trace, stack.offset));
}

ALWAYS_INLINE bool is_unused_tail(const CopyBuffer *buffer, uint32_t offset) {
    return offset == buffer->cursor && offset < buffer->end;
}

/* Returns the next marked cell in `work->rescan`, or NULL. */
static Cell *find_cell_to_rescan(Trace *trace) {
    OffsetRange *rescan = &trace->work->rescan;
    for (uint32_t offset;
         (offset = live_find_live(trace->marks, rescan->from, rescan->to)) < rescan->to;) {
        if (is_unused_tail(&trace->copies, offset)) {
            rescan->from = trace->copies.end;
        } else if (is_unused_tail(&trace->survivors, offset)) {
            rescan->from = trace->survivors.end;
        } else {
            rescan->from = offset + get_cell(trace, offset)->size;
            return get_cell(trace, offset);
        }
    }
    *rescan = (OffsetRange){};
    return NULL;
}

/* Scanning a cell twice is harmless. */
bool trace_push_overflowed_cell(Trace *trace) {
    WorkList *work = trace->work;
    while (work->rescan.to > 0 || work->overflow.to > 0) {
        if (work->rescan.to == 0) {
            work->rescan = work->overflow;
            work->overflow = EMPTY_OFFSET_RANGE;
        }
        Cell *cell = find_cell_to_rescan(trace);
        if (!cell)
            continue;
        Ref ref = {(uint32_t)((uint8_t *)cell - trace->base)};
        if (!cell_has_trait(cell, TRAIT_UNBARRIERED))
            trace_push(trace, ref);
        else if (!trace->skips_roots &&
                 (ref_is_null(ref) || ref.offset == get_vm_stack(trace).offset))
            scan_root_cell(trace, cell);
        return true;
    }
    return false;
}

ALWAYS_INLINE void drain_with(Trace *trace, void (*run_loop)(Trace *trace)) {
    do
        run_loop(trace);
    while (trace->work && UNLIKELY(trace->work->overflow.to | trace->work->rescan.to) &&
           trace_push_overflowed_cell(trace));
}

void trace_drain(Trace *trace) {
    drain_with(trace, trace->loop->run_strong);
}

static void retire_buffer(Trace *trace, CopyBuffer *buffer) {
    uint32_t cursor = (uint32_t)buffer->cursor;
    if (buffer->end == 0)
        return;
    if (trace_scans_copies(trace->loop->copy) && buffer->scan < cursor)
        push_range(trace, buffer->scan, cursor);
    if (cursor < buffer->end)
        live_clear(trace->marks, cursor, buffer->end - cursor);
    free_cell_write(cursor, buffer->end);
    trace->marked_bytes -= buffer->end - cursor;
    *buffer = (CopyBuffer){.retired_bytes = buffer->retired_bytes + cursor - buffer->start,
                           .to_space = buffer->to_space};
}

/* Marking a whole buffer at once makes marking free for each copy. */
static void replace_buffer(Trace *trace, CopyBuffer *buffer, Bump range) {
    retire_buffer(trace, buffer);
    mark_range(trace, range.cursor, range.limit - range.cursor);
    buffer->cursor = buffer->start = buffer->scan = range.cursor;
    buffer->end = range.limit;
    buffer->fast_limit = trace->has_copy_failed ? 0 : range.limit - COPY_OVERRUN;
}

/* Returns the marked memory for a copy of `size` bytes, or null if the to-space is exhausted. */
static Ref allocate_copy(Trace *trace, CopyBuffer *buffer, uint32_t size) {
    if (UNLIKELY(size > buffer->end - buffer->cursor)) {
        Bump range = buffer->to_space.acquire(buffer->to_space.space, trace->pages, size);
        if (range.limit == range.cursor)
            return REF_NULL;
        if (range.limit - range.cursor == size) {
            mark_range(trace, range.cursor, size);
            buffer->retired_bytes += size;
            return (Ref){range.cursor};
        }
        replace_buffer(trace, buffer, range);
    }
    buffer->cursor += size;
    return (Ref){(uint32_t)buffer->cursor - size};
}

static NEVER_INLINE Ref evacuate_any_cell(Trace *trace, CopyBuffer *buffer, Ref cell) {
    if (UNLIKELY(trace->has_copy_failed) && live_test(trace->marks, cell.offset))
        return cell;
    Cell *original = get_cell(trace, cell.offset);
    uint32_t size = original->size;
    Ref result = allocate_copy(trace, buffer, size);
    original->gc_bits =
        buffer == &trace->survivors && !ref_is_null(result) ? original->gc_bits + CELL_AGE_UNIT : 0;
    if (LIKELY(!ref_is_null(result))) {
        bytes_copy(get_cell(trace, result.offset), original, size);
        original->kind = CELL_FORWARDED;
        ((Forwarded *)original)->copy = result;
    } else {
        /* The fast path does not test marks, so it could copy this cell when it is reached again.
         */
        trace->has_copy_failed = true;
        trace->copies.fast_limit = trace->survivors.fast_limit = 0;
        mark_range(trace, (result = cell).offset, size);
    }
    Cell *current = get_cell(trace, result.offset);
    if (cell_has_trait(current, TRAIT_LEAF))
        return result;
    if (trace->ephemerons)
        ephemerons_report_cell(trace->ephemerons, cell, current);
    if (!trace_scans_copies(trace->loop->copy) || result.offset + size != buffer->cursor ||
        result.offset < buffer->start)
        trace_push(trace, result);
    return result;
}

Ref trace_evacuate_cell(Trace *trace, CopyBuffer *buffer, Ref cell) {
    Cell *original = get_cell(trace, cell.offset);
    size_t size = original->size;
    /* Only COPY_FEW calls this for a cell that fits the buffer. */
    if (buffer->cursor + size > buffer->fast_limit || trace->ephemerons ||
        trace->stack_top == trace->stack_end || size > 2 * sizeof(ShortCells))
        return evacuate_any_cell(trace, buffer, cell);
    Ref copy = {(uint32_t)buffer->cursor};
    buffer->cursor += size;
    trace_move_cell(original, trace->base, copy.offset, size);
    if (!cell_has_trait(get_cell(trace, copy.offset), TRAIT_LEAF))
        *trace->stack_top++ = copy;
    return copy;
}

ALWAYS_INLINE bool is_retained_in_place(const Trace *trace, Ref cell) {
    return cell.offset < trace->min_offset ||
           (trace->marks && live_test(trace->marks, cell.offset));
}

static Ref find_survivor(Tracer *tracer, Ref cell) {
    if (is_retained_in_place((Trace *)tracer, cell))
        return cell;
    const Forwarded *forwarded = (const Forwarded *)(tracer->origin + cell.offset);
    return forwarded->header.kind == CELL_FORWARDED ? forwarded->copy : REF_NULL;
}

static void trace_weak_value(Tracer *tracer, Ref *edge, Ephemerons *ephemerons) {
    Trace *trace = (Trace *)tracer;
    if (is_retained_in_place(trace, *edge))
        return;
    trace->ephemerons = ephemerons;
    trace->loop->visit_edge(edge, trace);
    drain_with(trace, trace->loop->run_weak);
}

void trace_init(Trace *trace, const TraceLoop *loop, uint8_t *base, uint64_t *marks,
                WorkList *work) {
    *trace = (Trace){
        .tracer = {.find_survivor = find_survivor, .trace_edge = trace_weak_value, .origin = base},
        .loop = loop,
        .base = base,
        .min_offset = MIN_NON_NULL_OFFSET,
        .marks = marks,
        .work = work};
    if (work)
        load_stack(trace);
}

void trace_set_to_space(Trace *trace, PageSpace *pages, ToSpace to_space) {
    trace->pages = pages;
    trace->page_kinds = page_space_get_kind(pages, 0);
    trace->copies.to_space = to_space;
}

void trace_finish(Trace *trace) {
    trace_drain(trace);
    ephemerons_trace(&trace->tracer);
    trace->ephemerons = NULL;
    retire_buffer(trace, &trace->copies);
    retire_buffer(trace, &trace->survivors);
    heap.counters.moved_bytes += trace->copies.retired_bytes + trace->survivors.retired_bytes;
}
