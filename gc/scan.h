/* The scanners that collectors inline: each kind's slot plan, compiled from the layout table into
 * straight-line code. A slot costs a load and a compare, and only references reach the visitor.
 *
 * Pass an ALWAYS_INLINE visitor and a local context whose address does not escape; the whole loop
 * then stays in registers. The scanners skip a weak table's entries, which gc/parts/ephemerons.h
 * traces. */
#pragma once

#include "gc/heap.h"

/* `edge` holds a reference, which the visitor may change. */
typedef void (*EdgeVisitor)(Ref *edge, void *context);

/* The minimum non-null offset. As `min_offset`, it filters out no reference. */
enum { MIN_NON_NULL_OFFSET = CELL_ALIGNMENT };

typedef struct {
    uint32_t min_offset;
    EdgeVisitor visit;
    void *context;
    const void *from, *to; /* if `clipped`, only slots in this range are scanned */
    bool clipped;
    bool skips_fields, skips_tail;
} Scan;

ALWAYS_INLINE bool scan_is_in_range(Scan scan, const void *slot) {
    return !scan.clipped || (slot >= scan.from && slot < scan.to);
}

ALWAYS_INLINE void scan_ref(Scan scan, RefSlot *slot) {
    if (scan_is_in_range(scan, slot) && slot->target.offset >= scan.min_offset)
        scan.visit(&slot->target, scan.context);
}

ALWAYS_INLINE void scan_covered_value(Scan scan, ValueSlot *slot) {
    const Ref *halves = (Ref *)slot;
    /* A value with a reference's tag is not null, so the tag test alone then suffices. */
    bool accepts_all =
        __builtin_constant_p(scan.min_offset) && scan.min_offset == MIN_NON_NULL_OFFSET;
    if ((accepts_all || halves[0].offset >= scan.min_offset) &&
        LIKELY(halves[1].offset - TAG_OBJECT < TAG_FIRST_DOUBLE - TAG_OBJECT))
        scan.visit((Ref *)slot, scan.context);
}

ALWAYS_INLINE void scan_value(Scan scan, ValueSlot *slot) {
    if (scan_is_in_range(scan, slot))
        scan_covered_value(scan, slot);
}

ALWAYS_INLINE void scan_values(Scan scan, ValueSlot *slot, void *end) {
    if (scan.clipped) {
        slot = (const void *)slot < scan.from ? (ValueSlot *)scan.from : slot;
        end = end > scan.to ? (void *)scan.to : end;
    }
    for (; (void *)slot < end; slot++)
        scan_covered_value(scan, slot);
}

ALWAYS_INLINE void scan_entries(Scan scan, TableEntry *entry, void *end) {
    if (scan.clipped) {
        if ((const void *)entry < scan.from)
            entry += (size_t)((const uint8_t *)scan.from - (uint8_t *)entry) / sizeof *entry;
        end = end > scan.to ? (void *)scan.to : end;
    }
    for (; (void *)entry < end; entry++) {
        scan_value(scan, &entry->key);
        scan_value(scan, &entry->value);
    }
}

ALWAYS_INLINE void *scan_get_tail_end(Cell *cell, void *tail, size_t length, size_t element_size) {
    return length == SIZE_MAX ? (uint8_t *)cell + cell->size
                              : (uint8_t *)tail + length * element_size;
}

// clang-format off
ALWAYS_INLINE void scan_cell_of_kind(CellKind kind, Cell *cell, Scan scan) {
#ifdef GCLAB_DEBUG
    /* Hides the visitor, since inlining it at every slot takes minutes under the sanitizers. */
    __asm__("" : "+r"(scan.visit));
#endif
#define VALUE(name) scan_value(scan, &self->name);
#define REF(name) scan_ref(scan, &self->name);
#define DATA(type, name)
#define CACHE(type, name)
#define NO_TAIL
#define BYTES(name)
#define TO_END SIZE_MAX
#define COUNTED(field) self->field
#define VALUES(name, length)                                                                       \
    scan_values(scan, self->name, scan_get_tail_end(cell, self->name, length, sizeof(ValueSlot)));
#define ENTRIES(name, length)                                                                      \
    if (!(cell_get_kind_mask(TRAIT_EPHEMERONS) >> self_kind & 1))                                     \
        scan_entries(scan, self->name, scan_get_tail_end(cell, self->name, length, sizeof(TableEntry)));
#define CELL(KIND, Type, traits, fields, tail)                                                     \
    case CELL_##KIND: {                                                                            \
        UNUSED const CellKind self_kind = CELL_##KIND;                                             \
        UNUSED Type *self = (Type *)cell;                                                          \
        if (!scan.skips_fields) { fields }                                                         \
        if (!scan.skips_tail) { tail }                                                             \
        return;                                                                                    \
    }
    switch (kind) { // NOLINT(bugprone-branch-clone)
        CELL_KINDS(CELL)
    default:
        unreachable();
    }
#undef VALUE
#undef REF
#undef DATA
#undef CACHE
#undef NO_TAIL
#undef BYTES
#undef TO_END
#undef COUNTED
#undef VALUES
#undef ENTRIES
#undef CELL
}
// clang-format on

/* Calls `visit` for each reference in `cell` whose offset is at least `min_offset` (nonzero). */
ALWAYS_INLINE void cell_scan(Cell *cell, uint32_t min_offset, EdgeVisitor visit, void *context) {
    Scan scan = {.min_offset = min_offset, .visit = visit, .context = context};
    CellKind kind = cell->kind;
    if (LIKELY(kind == CELL_OBJECT))
        scan_cell_of_kind(CELL_OBJECT, cell, scan);
    else
        scan_cell_of_kind(kind, cell, scan);
}

/* An object's fields, which are its shape and its overflow, as one word. */
typedef uint64_t __attribute__((may_alias)) ObjectFields;
static_assert(sizeof(Object) == sizeof(Cell) + sizeof(ObjectFields), "two references");

/* The last object's fields before and after the visitor ran. Zero-initialise it. */
typedef struct {
    ObjectFields before, after;
} ScanMemo;

/* cell_scan() for an idempotent visitor. Consecutive objects usually have equal fields, which
 * `memo` then skips. Unless `moves` is set, `visit` must also be a no-op for a reference that it
 * has rewritten. */
ALWAYS_INLINE void cell_trace(Cell *cell, uint32_t min_offset, EdgeVisitor visit, void *context,
                              ScanMemo *memo, bool moves) {
    Scan scan = {.min_offset = min_offset, .visit = visit, .context = context};
    if (UNLIKELY(cell->kind != CELL_OBJECT))
        return scan_cell_of_kind(cell->kind, cell, scan);
    ObjectFields *fields = (ObjectFields *)(cell + 1);
    if (UNLIKELY(*fields != memo->before)) {
        ObjectFields before = *fields;
        scan_cell_of_kind(CELL_OBJECT, cell,
                          (Scan){min_offset, visit, context, .skips_tail = true});
        *memo = (ScanMemo){moves ? before : *fields, *fields};
    } else if (moves) {
        *fields = memo->after;
    }
    scan.skips_fields = true;
    scan_cell_of_kind(CELL_OBJECT, cell, scan);
}

/* cell_scan() for the slots that lie in [from, to), which are 8-aligned. */
ALWAYS_INLINE void cell_scan_range(Cell *cell, const void *from, const void *to,
                                   uint32_t min_offset, EdgeVisitor visit, void *context) {
    scan_cell_of_kind(cell->kind, cell,
                      (Scan){min_offset, visit, context, from, to, .clipped = true});
}

/* A reference to a flattened rope may be replaced by rope_get_flat(), so that the rope dies. */
ALWAYS_INLINE bool cell_is_flattened_rope(const Cell *cell) {
    return cell_has_trait(cell, TRAIT_ROPE) && cell->flags & ROPE_FLATTENED;
}

ALWAYS_INLINE Ref rope_get_flat(const Cell *rope) {
    return ((const Rope *)rope)->left.target;
}

enum { PREFETCH_DISTANCE = 3 * KIB };

/* Prefetches below `cell`, for a depth-first trace. A cell's targets are usually allocated just
 * before it, so the trace moves to lower addresses in strides that the hardware prefetcher
 * misses. */
ALWAYS_INLINE void cell_prefetch_earlier(const Cell *cell) {
    __builtin_prefetch((const uint8_t *)cell - PREFETCH_DISTANCE);
}
