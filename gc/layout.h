/* The layout table: the one declaration of every cell kind's fields. The structs, the scanners, the
 * slot plans, the verifier, the hashes and heap statistics are generated from it.
 *
 * Cells are 8-aligned and at least 16 bytes. The VM initialises every byte of a cell, and no cell
 * holds a host address while the VM is stopped. */
#pragma once

#include "gc/value.h"

enum { CELL_ALIGNMENT = 8, CELL_MIN_SIZE = 16 };

typedef struct __attribute__((may_alias)) {
    uint8_t kind;
    uint8_t flags;   /* owned by the VM; depends on `kind` */
    uint8_t count;   /* the length of a short tail */
    uint8_t gc_bits; /* owned by the strategy; zero on allocation */
    uint32_t size;   /* in bytes, header included; depends on the program alone */
} Cell;

typedef enum {
    TRAIT_NONE = 0,
    TRAIT_LEAF = 1 << 0,         /* has no slots */
    TRAIT_ROPE = 1 << 1,         /* if ROPE_FLATTENED, references may be forwarded to `left` */
    TRAIT_OFFSET_KEYS = 1 << 2,  /* hashes objects by offset, so is rehashed after they move */
    TRAIT_EPHEMERONS = 1 << 3,   /* scanners skip its entries; gc/parts/ephemerons.h traces them */
    TRAIT_UNBARRIERED = 1 << 4,  /* written without a barrier, so every collection scans it */
    TRAIT_UNHASHED_END = 1 << 5, /* the bytes after its tail are caches or unused capacity */
} Trait;

enum { ROPE_FLATTENED = 1 << 7 };

/* An entry of a Table; see gc/table.h. */
typedef struct {
    ValueSlot key;
    ValueSlot value;
    uint32_t hash;
    uint32_t next;
} TableEntry;

/* Fields:
 *   VALUE(name), REF(name)   traced slots
 *   DATA(type, name)         untraced, and part of the graph hash
 *   CACHE(type, name)        untraced, and left out of the graph hash
 * A tail follows the fields:
 *   VALUES(name, length), ENTRIES(name, length), BYTES(name)
 * where length is TO_END, or COUNTED(field) if only that many elements are traced. */

// clang-format off
#define OBJECT_FIELDS REF(shape) REF(overflow)
#define ARRAY_FIELDS OBJECT_FIELDS REF(elements) DATA(uint32_t, length)
#define STRING_FIELDS DATA(uint32_t, length) CACHE(uint32_t, identity)
#define TABLE_FIELDS                                                                               \
    CACHE(uint32_t, used) CACHE(uint32_t, capacity) DATA(uint32_t, count)                          \
    CACHE(uint32_t, old_entry_count) CACHE(Ref, next_table) REF(successor)

#define CELL_KINDS(CELL)                                                                           \
    /* Free space that a strategy keeps walkable. It may be as small as a header. */               \
    CELL(FREE, Free, TRAIT_LEAF, CACHE(Ref, next), NO_TAIL)                                        \
    /* The forwarding record of a copied cell. */                                                  \
    CELL(FORWARDED, Forwarded, TRAIT_LEAF, CACHE(Ref, copy), NO_TAIL)                              \
    CELL(ROOTS, Roots, TRAIT_UNBARRIERED,                                                          \
         REF(stack) CACHE(Ref, tables) CACHE(uint32_t, cache_epoch) CACHE(uint32_t, last_shape_id) \
         CACHE(uint32_t, last_symbol_id) DATA(uint32_t, atom_count) DATA(uint64_t, random_state)   \
         DATA(uint32_t, object_padding) CACHE(uint32_t, vm_flags)                                  \
         CACHE(uint64_t, weak_entries_seen),                                                       \
         VALUES(values, TO_END))                                                                   \
    CELL(STACK, Stack, TRAIT_UNBARRIERED | TRAIT_UNHASHED_END,                                     \
         DATA(uint32_t, top) DATA(uint32_t, depth),                                                \
         VALUES(values, COUNTED(top)))                                                             \
    CELL(OBJECT, Object, TRAIT_NONE, OBJECT_FIELDS, VALUES(slots, COUNTED(header.count)))          \
    CELL(ARRAY, Array, TRAIT_NONE, ARRAY_FIELDS, NO_TAIL)                                          \
    CELL(ARGUMENTS, Arguments, TRAIT_NONE, ARRAY_FIELDS, NO_TAIL)                                  \
    CELL(TYPED_ARRAY, TypedArray, TRAIT_NONE,                                                      \
         OBJECT_FIELDS REF(buffer) REF(bytes) DATA(uint32_t, start) DATA(uint32_t, length),        \
         NO_TAIL)                                                                                  \
    CELL(CLOSURE, Closure, TRAIT_NONE,                                                             \
         OBJECT_FIELDS REF(code) DATA(uint32_t, unused),                                           \
         VALUES(captures, TO_END))                                                                 \
    CELL(NATIVE, Native, TRAIT_NONE, OBJECT_FIELDS REF(fallback) DATA(uint32_t, index), NO_TAIL)   \
    CELL(VECTOR, Vector, TRAIT_NONE, , VALUES(values, TO_END))                                     \
    CELL(BOX, Box, TRAIT_NONE, VALUE(content), NO_TAIL)                                            \
    CELL(STRING, String, TRAIT_LEAF, STRING_FIELDS, BYTES(units))                                  \
    CELL(ROPE, Rope, TRAIT_ROPE, STRING_FIELDS REF(left) REF(right), NO_TAIL)                      \
    CELL(SLICE, Slice, TRAIT_NONE, STRING_FIELDS REF(parent) DATA(uint32_t, start), NO_TAIL)       \
    CELL(SYMBOL, Symbol, TRAIT_NONE,                                                               \
         VALUE(description) CACHE(uint32_t, id) DATA(uint32_t, atom),                              \
         NO_TAIL)                                                                                  \
    CELL(BIGINT, BigInt, TRAIT_LEAF,                                                               \
         DATA(uint32_t, length) DATA(uint32_t, is_negative),                                       \
         BYTES(limbs))                                                                             \
    CELL(BYTES, Bytes, TRAIT_LEAF, DATA(uint64_t, length), BYTES(data))                            \
    /* Cached data that the VM can recompute. */                                                   \
    CELL(MEMO, Memo, TRAIT_LEAF | TRAIT_UNHASHED_END, , NO_TAIL)                                   \
    CELL(ACCESSOR, Accessor, TRAIT_NONE, VALUE(getter) VALUE(setter), NO_TAIL)                     \
    CELL(SHAPE, Shape, TRAIT_NONE,                                                                 \
         CACHE(uint32_t, id) REF(prototype) REF(descriptors) REF(root) REF(child) REF(transitions) \
         DATA(uint32_t, count) DATA(uint32_t, last_key) DATA(uint32_t, auxiliary_count)            \
         DATA(uint8_t, last_attributes) DATA(uint8_t, capacity_hint) CACHE(uint16_t, is_watched),  \
         NO_TAIL)                                                                                  \
    CELL(DESCRIPTORS, Descriptors, TRAIT_LEAF,                                                     \
         DATA(uint32_t, used) DATA(uint32_t, capacity),                                            \
         BYTES(data))                                                                              \
    CELL(CODE, Code, TRAIT_UNHASHED_END,                                                           \
         DATA(uint32_t, entry) DATA(uint16_t, parameter_count) DATA(uint16_t, frame_size)          \
         DATA(uint16_t, traits) DATA(uint16_t, capture_count) DATA(uint16_t, declared_length)      \
         DATA(uint16_t, this_property_count) DATA(uint32_t, constant_count) REF(name) REF(script)  \
         DATA(uint32_t, source_start) DATA(uint32_t, source_end) DATA(uint32_t, captures)          \
         DATA(uint32_t, handlers) DATA(uint32_t, positions),                                       \
         VALUES(constants, COUNTED(constant_count)))                                               \
    CELL(COROUTINE, Coroutine, TRAIT_NONE,                                                         \
         DATA(uint32_t, resume_at) DATA(uint32_t, saved),                                          \
         VALUES(registers, TO_END))                                                                \
    CELL(TABLE, Table, TRAIT_OFFSET_KEYS | TRAIT_UNHASHED_END,                                     \
         TABLE_FIELDS, ENTRIES(entries, COUNTED(used)))                                            \
    CELL(WEAK_TABLE, WeakTable, TRAIT_OFFSET_KEYS | TRAIT_EPHEMERONS | TRAIT_UNHASHED_END,         \
         TABLE_FIELDS, ENTRIES(entries, COUNTED(used)))

#define CELL(KIND, Type, traits, fields, tail) CELL_##KIND,
typedef enum { CELL_KINDS(CELL) CELL_KIND_COUNT } CellKind;
#undef CELL

#define VALUE(name) ValueSlot name;
#define REF(name) RefSlot name;
#define DATA(type, name) type name;
#define CACHE(type, name) type name;
#define NO_TAIL
#define VALUES(name, length) ValueSlot name[];
#define ENTRIES(name, length) TableEntry name[];
#define BYTES(name) uint8_t name[];
#define CELL(KIND, Type, traits, fields, tail)                                                     \
    typedef struct __attribute__((may_alias, aligned(CELL_ALIGNMENT))) {                           \
        Cell header;                                                                               \
        fields tail                                                                                \
    } Type;
CELL_KINDS(CELL)
#undef VALUE
#undef REF
#undef DATA
#undef CACHE
#undef NO_TAIL
#undef VALUES
#undef ENTRIES
#undef BYTES
#undef CELL
// clang-format on

/* One bit for each kind that has `trait`: a constant, so that testing a trait loads no table. */
#define CELL_KIND_BIT(KIND, Type, traits, fields, tail)                                            \
    | (uint32_t)!!((traits) & trait) << CELL_##KIND
ALWAYS_INLINE uint32_t cell_get_kind_mask(Trait trait) {
    return 0 CELL_KINDS(CELL_KIND_BIT);
}
#undef CELL_KIND_BIT

ALWAYS_INLINE bool cell_has_trait(const Cell *cell, Trait trait) {
    return cell_get_kind_mask(trait) >> cell->kind & 1;
}
