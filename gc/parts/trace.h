/* The trace loop: the transitive closure that every tracing strategy runs, whether it marks, copies
 * or evacuates.
 *
 * The loop is inlined with a constant TracePolicy, so an instance contains only the tests that its
 * spaces need. All its state is in the Trace that it is passed: it reads no global variable, and
 * may run on another thread if its mark stack cannot grow.
 *
 * A cell is grey from when it is reached until it is scanned. A marked grey cell is on the mark
 * stack, and a copied one lies behind its buffer's scan pointer, as in Cheney's algorithm. If the
 * stack overflows, a walk over the marked cells finds the remaining grey ones, so the result never
 * depends on the stack's size. A reference to a flattened rope is redirected to its flat string. */
#pragma once

#include "gc/bytes.h"
#include "gc/parts/cell_stack.h"
#include "gc/parts/ephemerons.h"
#include "gc/parts/page_space.h"
#include "gc/scan.h"

/* The gc_bits that a trace writes. */
enum {
    CELL_UNLOGGED = 1, /* scanned, so the object barrier must report the next store into it */
    CELL_AGE_UNIT = 2, /* times the number of collections that a young cell has survived */
};

typedef enum {
    COPY_NONE, /* mark every cell in place */
    COPY_ALL,  /* copy every cell into one contiguous to-space, which must be large enough */
    /* These two copy the cells of a page space's from-space blocks, and mark the others. They leave
     * a cell in place if the to-space is exhausted. They differ in which case is inlined. */
    COPY_MOST,
    COPY_FEW,
} CopyPolicy;

typedef enum {
    INSTANCE_STRONG, /* the hot loop */
    INSTANCE_WEAK,   /* the loop for values of weak tables, which reports each cell it reaches */
    INSTANCE_EDGE,   /* the visitor alone, as a function */
} TraceInstance;

typedef struct {
    CopyPolicy copy;
    bool is_sticky;     /* covers the arena; obeys `sets_unlogged_bit`; counts `marked_bytes` */
    bool is_sliced;     /* stops when `budget` is spent, or at a cell over LONG_CELL_SIZE */
    bool ages;          /* for COPY_MOST: copies cells below `promotion_bits` to `survivors` */
    bool is_concurrent; /* runs alongside the mutator, and so never reads a cell's flags */
    TraceInstance instance;
} TracePolicy;

enum { LONG_CELL_SIZE = 2 * KIB };

typedef struct {
    uint32_t from, to;
} OffsetRange;

#define EMPTY_OFFSET_RANGE ((OffsetRange){UINT32_MAX, 0})

/* The marked grey cells. It has no pointers, so it may persist between the slices of a trace. */
typedef struct {
    CellStack stack;
    OffsetRange overflow; /* bounds the cells that did not fit on the stack */
    OffsetRange rescan;   /* the remainder of the walk that finds those cells */
    Ref long_cell;        /* scanned over several slices */
    uint32_t long_cell_scanned_bytes;
} WorkList;

/* A space as the destination of copies, which do not count as allocation. */
typedef struct {
    /* Returns a free range of at least `size` bytes, or an empty one. A range of exactly `size`
     * bytes serves one cell, and does not replace the current buffer. */
    Bump (*acquire)(void *space, PageSpace *pages, uint32_t size);
    void *space;
} ToSpace;

/* The range [start, end) of a to-space. In a page space, all of it is marked until it is retired.
 */
typedef struct {
    size_t cursor;
    size_t fast_limit; /* a copy that ends above it takes the slow path */
    uint32_t start, end;
    uint32_t scan;          /* the copies in [scan, cursor) are grey */
    uint32_t retired_bytes; /* the size of the copies in earlier ranges */
    ToSpace to_space;
} CopyBuffer;

typedef struct Trace Trace;

/* The instances of the loop for one policy; see DEFINE_TRACE_LOOP. */
typedef struct {
    CopyPolicy copy;
    void (*run_strong)(Trace *trace);
    void (*run_weak)(Trace *trace);
    EdgeVisitor visit_edge; /* its context is the Trace */
} TraceLoop;

/* One trace, or one slice of it. It is a local variable of the collector. */
struct Trace {
    Tracer tracer;
    const TraceLoop *loop;
    uint8_t *base;
    uint32_t min_offset;    /* cells below it are assumed live, and are not scanned */
    Ephemerons *ephemerons; /* set while the values of weak tables are traced */

    /* Marking. */
    uint64_t *marks;
    WorkList *work;
    Ref *stack_bottom, *stack_top, *stack_end;
    size_t marked_bytes;
    int64_t budget; /* in bytes of cells to scan */
    bool sets_unlogged_bit;
    bool keeps_ropes; /* modifies no slot */
    bool skips_roots; /* does not read Roots or the VM's stack, even after an overflow */

    /* Copying. */
    PageSpace *pages;
    const uint8_t *page_kinds;
    CopyBuffer copies;
    bool has_copy_failed;

    /* Aging. `remember` is called for each old cell that is left with a reference to a survivor. */
    CopyBuffer survivors;
    uint8_t promotion_bits; /* the gc_bits from which a cell is promoted */
    uint8_t target_bits;    /* the union of the gc_bits of the current cell's copied targets */
    CellVisitor remember;
    void *remember_context;
};

/* Initialises `trace` for the arena at `base`. `marks` and `work` are NULL for COPY_ALL. */
void trace_init(Trace *trace, const TraceLoop *loop, uint8_t *base, uint64_t *marks,
                WorkList *work);

/* For COPY_MOST and COPY_FEW: the from-space blocks of `pages` are copied into `to_space`. */
void trace_set_to_space(Trace *trace, PageSpace *pages, ToSpace to_space);

/* Marks Roots and the VM's stack, and scans them even if they were marked. Not for COPY_ALL. */
void trace_scan_roots(Trace *trace);

/* Scans grey cells until none is left. */
void trace_drain(Trace *trace);

/* Completes the trace: drains it, processes weak tables and retires the copy buffers. */
void trace_finish(Trace *trace);

/* Stores the stack's height in the WorkList, so that a later Trace can resume. */
void trace_save(const Trace *trace);

/* Call when the stack is empty. Pushes a cell that may have overflowed; returns false if none is
 * left. */
bool trace_push_overflowed_cell(Trace *trace);

/* Pushes the marked `cell` between two slices, when no Trace exists. */
void work_list_push(WorkList *work, Ref cell);

/* The slow paths of the inline functions below. */
COLD Ref *trace_push_on_full_stack(Trace *trace, Ref cell);
COLD void trace_bypass_rope(Ref *edge, void *trace);
Ref trace_evacuate_cell(Trace *trace, CopyBuffer *buffer, Ref cell);
OffsetRange trace_pop_range(Trace *trace);

/* The hot part of a Trace. As a local variable whose address does not escape, it stays in registers
 * although every store into the heap may alias anything. */
typedef struct {
    TracePolicy policy;
    Trace *trace;
    uint8_t *base, *origin;
    uint64_t *marks;
    const uint8_t *page_kinds;
    uint32_t min_offset;
    bool sets_unlogged_bit;
    Ref *stack_top;
    size_t marked_bytes; /* since the cursor was opened */
    int64_t budget;
    size_t copy_cursor, scan, scan_end;
} TraceCursor;

ALWAYS_INLINE bool trace_scans_copies(CopyPolicy copy) {
    return copy == COPY_ALL || copy == COPY_MOST;
}

ALWAYS_INLINE bool trace_caches_stack(TracePolicy policy) {
    return !trace_scans_copies(policy.copy);
}

ALWAYS_INLINE bool trace_caches_copy_cursor(TracePolicy policy) {
    return trace_scans_copies(policy.copy) && !policy.ages;
}

/* These two bracket a call that uses the Trace. */
ALWAYS_INLINE void trace_spill_cursor(const TraceCursor *cursor) {
    if (trace_caches_stack(cursor->policy))
        cursor->trace->stack_top = cursor->stack_top;
    if (trace_caches_copy_cursor(cursor->policy))
        cursor->trace->copies.cursor = cursor->copy_cursor;
}

ALWAYS_INLINE void trace_reload_cursor(TraceCursor *cursor) {
    cursor->stack_top = cursor->trace->stack_top;
    cursor->copy_cursor = cursor->trace->copies.cursor;
}

ALWAYS_INLINE void trace_call(TraceCursor *cursor, EdgeVisitor visit, Ref *edge) {
    trace_spill_cursor(cursor);
    visit(edge, cursor->trace);
    trace_reload_cursor(cursor);
}

ALWAYS_INLINE TraceCursor trace_open_cursor(Trace *trace, TracePolicy policy) {
    return (TraceCursor){
        .policy = policy,
        .trace = trace,
        .base = trace->base,
        .origin = policy.copy == COPY_ALL ? (uint8_t *)trace->tracer.origin : trace->base,
        .marks = trace->marks,
        .page_kinds = trace->page_kinds,
        .min_offset = policy.is_sticky ? MIN_NON_NULL_OFFSET : trace->min_offset,
        .sets_unlogged_bit =
            policy.is_sticky && (policy.copy == COPY_MOST || trace->sets_unlogged_bit),
        .stack_top = trace->stack_top,
        .budget = trace->budget,
        .copy_cursor = trace->copies.cursor,
        .scan = policy.copy == COPY_ALL ? trace->copies.scan : 0};
}

ALWAYS_INLINE void trace_close_cursor(const TraceCursor *cursor) {
    trace_spill_cursor(cursor);
    if (cursor->policy.is_sticky)
        cursor->trace->marked_bytes += cursor->marked_bytes;
    if (cursor->policy.is_sliced)
        cursor->trace->budget = cursor->budget;
    if (cursor->policy.copy == COPY_ALL)
        cursor->trace->copies.scan = (uint32_t)cursor->scan;
}

ALWAYS_INLINE Ref *trace_push_at(Trace *trace, Ref *top, Ref cell) {
    if (UNLIKELY(top == trace->stack_end))
        return trace_push_on_full_stack(trace, cell);
    *top = cell;
    return top + 1;
}

/* Makes the marked `cell` grey. No cursor may be open. */
ALWAYS_INLINE void trace_push(Trace *trace, Ref cell) {
    trace->stack_top = trace_push_at(trace, trace->stack_top, cell);
}

ALWAYS_INLINE void trace_report_cell(const TraceCursor *cursor, size_t old_offset, Cell *cell) {
    if (cursor->policy.instance == INSTANCE_WEAK ||
        (cursor->policy.instance == INSTANCE_EDGE && cursor->trace->ephemerons))
        ephemerons_report_cell(cursor->trace->ephemerons, (Ref){(uint32_t)old_offset}, cell);
}

ALWAYS_INLINE void trace_mark_cell(TraceCursor *cursor, size_t offset, Cell *cell, bool is_leaf) {
    size_t size = cell->size;
    cursor->marked_bytes += size;
    live_set(cursor->marks, offset, size);
    if (is_leaf)
        return;
    trace_report_cell(cursor, offset, cell);
    if (trace_caches_stack(cursor->policy))
        cursor->stack_top =
            trace_push_at(cursor->trace, cursor->stack_top, (Ref){(uint32_t)offset});
    else
        trace_push(cursor->trace, (Ref){(uint32_t)offset});
}

/* Copies `cell` to the offset `to`, and leaves a Forwarded cell in its place. */
ALWAYS_INLINE void trace_move_cell(Cell *cell, uint8_t *base, size_t to, size_t size) {
    if (LIKELY(size <= 2 * sizeof(ShortCells)))
        bytes_copy_cells(base + to, (uint8_t *)cell, size);
    else
        bytes_copy(base + to, cell, size);
    cell->kind = CELL_FORWARDED;
    ((Forwarded *)cell)->copy.offset = (uint32_t)to;
}

/* Returns the cell's new offset. */
ALWAYS_INLINE Ref trace_copy_cell(TraceCursor *cursor, size_t offset, Cell *cell) {
    Trace *trace = cursor->trace;
    const TracePolicy policy = cursor->policy;
    bool stays_young = policy.ages && cell->gc_bits < trace->promotion_bits;
    CopyBuffer *buffer = stays_young ? &trace->survivors : &trace->copies;
    size_t size = cell->size, start = policy.ages ? buffer->cursor : cursor->copy_cursor;
    if (policy.copy == COPY_FEW ||
        (policy.copy == COPY_MOST && UNLIKELY(start + size > buffer->fast_limit))) {
        trace_spill_cursor(cursor);
        Ref copy = trace_evacuate_cell(trace, buffer, (Ref){(uint32_t)offset});
        trace_reload_cursor(cursor);
        return copy;
    }
    Cell *copy = (Cell *)(cursor->base + start);
    cursor->copy_cursor = start + size;
    trace_move_cell(cell, cursor->base, start, size);
    if (policy.ages) {
        buffer->cursor = start + size;
        copy->gc_bits = stays_young ? cell->gc_bits + CELL_AGE_UNIT : 0;
    }
    trace_report_cell(cursor, offset, copy);
    return (Ref){(uint32_t)start};
}

ALWAYS_INLINE void trace_update_edge(const TraceCursor *cursor, Ref *edge, Ref copy) {
    *edge = copy;
    if (cursor->policy.ages)
        cursor->trace->target_bits |= ((const Cell *)(cursor->base + copy.offset))->gc_bits;
}

ALWAYS_INLINE bool trace_is_in_from_space(const TraceCursor *cursor, size_t offset) {
    return cursor->page_kinds[offset >> SPACE_PAGE_SHIFT] & REGION_FROM_SPACE;
}

/* Returns whether this instance leaves an unreached cell to `visit_edge`, to keep its code small.
 */
ALWAYS_INLINE bool trace_is_outlined(TracePolicy policy, bool is_copied) {
    if (policy.instance == INSTANCE_WEAK)
        return policy.copy != COPY_ALL;
    return policy.instance == INSTANCE_STRONG && policy.copy == COPY_MOST && !is_copied;
}

/* Reaches the target of `edge`, and updates `edge` if it moves. `context` is a TraceCursor. */
ALWAYS_INLINE void trace_visit_edge(Ref *edge, void *context) {
    TraceCursor *cursor = context;
    const TracePolicy policy = cursor->policy;
    size_t offset = edge->offset;
    bool is_copied = policy.copy == COPY_ALL ||
                     (policy.copy == COPY_MOST && LIKELY(trace_is_in_from_space(cursor, offset)));
    if (!is_copied && live_test(cursor->marks, offset))
        return;
    if (UNLIKELY(trace_is_outlined(policy, is_copied)))
        return trace_call(cursor, cursor->trace->loop->visit_edge, edge);
    if (policy.copy == COPY_FEW)
        is_copied = UNLIKELY(trace_is_in_from_space(cursor, offset));

    Cell *cell = (Cell *)(cursor->origin + offset);
    if (is_copied && cell->kind == CELL_FORWARDED)
        return trace_update_edge(cursor, edge, ((Forwarded *)cell)->copy);
    if (UNLIKELY(cell->kind != CELL_OBJECT)) {
        if (!is_copied && cell_has_trait(cell, TRAIT_LEAF))
            return trace_mark_cell(cursor, offset, cell, true);
        if (!policy.is_concurrent && UNLIKELY(cell_is_flattened_rope(cell)) &&
            !cursor->trace->keeps_ropes)
            return trace_call(cursor, trace_bypass_rope, edge);
    }
    if (is_copied)
        return trace_update_edge(cursor, edge, trace_copy_cell(cursor, offset, cell));
    trace_mark_cell(cursor, offset, cell, false);
}

ALWAYS_INLINE bool trace_claim_copies(TraceCursor *cursor, CopyBuffer *buffer, size_t end) {
    cursor->scan = buffer->scan;
    cursor->scan_end = end;
    buffer->scan = (uint32_t)end;
    return cursor->scan < end;
}

/* For COPY_MOST: claims the next range of grey cells. Returns false if there is none. */
ALWAYS_INLINE bool trace_claim_range(TraceCursor *cursor) {
    Trace *trace = cursor->trace;
    bool ages = cursor->policy.ages;
    if (ages && trace_claim_copies(cursor, &trace->survivors, trace->survivors.cursor))
        return true;
    if (LIKELY(trace_claim_copies(cursor, &trace->copies,
                                  ages ? trace->copies.cursor : cursor->copy_cursor)))
        return true;
    OffsetRange range = trace_pop_range(cursor->trace);
    cursor->scan = range.from;
    cursor->scan_end = range.to;
    return range.from < range.to;
}

/* Removes a grey cell and stores it in `*cell`. Returns false if the loop must stop. */
ALWAYS_INLINE bool trace_pop_cell(TraceCursor *cursor, Cell **cell) {
    const TracePolicy policy = cursor->policy;
    if (trace_scans_copies(policy.copy)) {
        if (policy.copy == COPY_ALL
                ? cursor->scan >= cursor->copy_cursor
                : UNLIKELY(cursor->scan >= cursor->scan_end) && !trace_claim_range(cursor))
            return false;
        *cell = (Cell *)(cursor->base + cursor->scan);
        cursor->scan += (*cell)->size;
        /* Otherwise GCC defers the addition, and keeps both operands live through the scan. */
        __asm__("" : "+r"(cursor->scan));
        return true;
    }
    if (UNLIKELY(cursor->stack_top == cursor->trace->stack_bottom) ||
        (policy.is_sliced && cursor->budget <= 0))
        return false;
    *cell = (Cell *)(cursor->base + (--cursor->stack_top)->offset);
    cell_prefetch_earlier(*cell);
    if (policy.is_sliced && UNLIKELY((*cell)->size > LONG_CELL_SIZE)) {
        cursor->trace->work->long_cell = *cursor->stack_top;
        return false;
    }
    cursor->budget -= (*cell)->size;
    return true;
}

/* Called before a grey cell is read. Returns true if it has scanned the cell in some other way. */
typedef bool (*CellInterceptor)(TraceCursor *cursor, const Cell *cell, void *context);

ALWAYS_INLINE void trace_run_intercepted_loop(Trace *trace, TracePolicy policy,
                                              CellInterceptor intercept, void *context) {
    TraceCursor cursor = trace_open_cursor(trace, policy);
    ScanMemo memo = {};
    for (Cell *cell; trace_pop_cell(&cursor, &cell);) {
        if (intercept && intercept(&cursor, cell, context))
            continue;
        bool is_old = !policy.ages || cell->gc_bits < CELL_AGE_UNIT;
        if (is_old && cursor.sets_unlogged_bit)
            cell->gc_bits = CELL_UNLOGGED;
        if (policy.ages && is_old) {
            /* The memo could skip a reference to a survivor. */
            memo = (ScanMemo){};
            trace->target_bits = 0;
        }
        cell_trace(cell, cursor.min_offset, trace_visit_edge, &cursor, &memo,
                   policy.copy != COPY_NONE);
        if (policy.ages && is_old && UNLIKELY(trace->target_bits >= CELL_AGE_UNIT))
            trace->remember((Ref){(uint32_t)((uint8_t *)cell - cursor.base)},
                            trace->remember_context);
    }
    trace_close_cursor(&cursor);
}

/* By default GCC allocates registers separately for the inner loop over a cell's slots. That suits
 * marking, but costs a loop that scans copies up to twelve moves for each cell. */
#ifdef __clang__
#define TRACE_ATTRIBUTES_COPY_ALL
#else
#define TRACE_ATTRIBUTES_COPY_ALL __attribute__((optimize("ira-region=one")))
#endif
#define TRACE_ATTRIBUTES_COPY_MOST TRACE_ATTRIBUTES_COPY_ALL
#define TRACE_ATTRIBUTES_COPY_FEW
#define TRACE_ATTRIBUTES_COPY_NONE

ALWAYS_INLINE void trace_run_loop(Trace *trace, TracePolicy policy) {
    trace_run_intercepted_loop(trace, policy, NULL, NULL);
}

/* Defines `static const TraceLoop name`. The other arguments initialise the rest of its policy. */
#define DEFINE_TRACE_LOOP(name, copy_policy, ...)                                                  \
    static TRACE_ATTRIBUTES_##copy_policy void name##_run_strong(Trace *trace) {                   \
        trace_run_loop(trace, (TracePolicy){.copy = (copy_policy), __VA_ARGS__});                  \
    }                                                                                              \
    static void name##_run_weak(Trace *trace) {                                                    \
        trace_run_loop(                                                                            \
            trace, (TracePolicy){.copy = (copy_policy), .instance = INSTANCE_WEAK, __VA_ARGS__});  \
    }                                                                                              \
    static void name##_visit_edge(Ref *edge, void *trace) {                                        \
        TraceCursor cursor = trace_open_cursor(                                                    \
            trace, (TracePolicy){.copy = (copy_policy), .instance = INSTANCE_EDGE, __VA_ARGS__});  \
        trace_visit_edge(edge, &cursor);                                                           \
        trace_close_cursor(&cursor);                                                               \
    }                                                                                              \
    static const TraceLoop name = {(copy_policy), name##_run_strong, name##_run_weak,              \
                                   name##_visit_edge}

/* An EdgeVisitor for cold code. `context` is the Trace. Not for COPY_ALL. */
ALWAYS_INLINE void trace_visit_edge_by_call(Ref *edge, void *context) {
    Trace *trace = context;
    if (!live_test(trace->marks, edge->offset))
        trace->loop->visit_edge(edge, trace);
}
