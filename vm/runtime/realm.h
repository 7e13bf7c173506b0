/* The VM's roots, and the library's scope, through which C code finds all other builtins. */
#pragma once

#include "gc/barrier.h"
#include "vm/runtime/names.h"

typedef enum {
    ROOT_ATOMS,
    ROOT_ATOM_INDEX,
    ROOT_FREE_ATOM,
    ROOT_ATOM_SWEEP_BUDGET,
    ROOT_ATOM_BUDGET_END_FUEL, /* the fuel consumed when the budget was exhausted */
    ROOT_GLOBAL,
    ROOT_LEXICALS, /* scripts' top-level let, const and class */
    ROOT_LIBRARY,
    ROOT_OBJECT_PROTOTYPE,
    ROOT_FUNCTION_PROTOTYPE,
    ROOT_ARRAY_PROTOTYPE,
    ROOT_STRING_PROTOTYPE,
    ROOT_PROXY_SENTINEL, /* see object_is_proxy() */
    ROOT_ARRAY_SHAPE,
    ROOT_CLOSURE_SHAPE,
    ROOT_SLOPPY_ARGUMENTS_SHAPE,
    ROOT_STRICT_ARGUMENTS_SHAPE,
    ROOT_RESTRICTED_ACCESSOR, /* a strict arguments object's `callee` */
    ROOT_ARRAY,
    ROOT_ARRAY_SPECIES, /* the getter of Array[Symbol.species] */
    ROOT_ARRAY_VALUES,
    ROOT_REGEXP_STATE,
    ROOT_REGEXP_CACHE, /* see regexp_compile_cached() */
    ROOT_PROMISE_STATE,
    ROOT_EMPTY_ELEMENTS,
    ROOT_EMPTY_DESCRIPTORS,
    ROOT_SHARED_CACHE,
    ROOT_OUT_OF_MEMORY,
    ROOT_DRIVER, /* the Code that vm_run() starts in */
    ROOT_BALLAST,
    ROOT_COUNT,
} Root;

/* Roots.vm_flags */
enum {
    /* Some prototype has or had an indexed property, so a hole may not read as undefined. */
    REALM_INDEXED_PROTOTYPES = 1 << 0,
    /* See vm_has_observed_collection(). */
    REALM_OBSERVED_COLLECTION = 1 << 1,
};

ALWAYS_INLINE void *value_to_cell(Value value) {
    return cell_at(value_ref(value));
}

ALWAYS_INLINE Value value_from_object(const void *object) {
    return value_from_ref(TAG_OBJECT, ref_from_pointer(object));
}

ALWAYS_INLINE Value value_from_string(const void *string) {
    return value_from_ref(TAG_STRING, ref_from_pointer(string));
}

ALWAYS_INLINE Value value_from_cell(const void *cell) {
    return value_from_ref(TAG_CELL, ref_from_pointer(cell));
}

/* Returns whether `value` refers to a cell of kind `kind`. */
ALWAYS_INLINE bool value_is_kind(Value value, CellKind kind) {
    return value_is_ref(value) && ((Cell *)value_to_cell(value))->kind == kind;
}

ALWAYS_INLINE Value realm_get_root(Root root) {
    return heap_roots()->values[root].value;
}

ALWAYS_INLINE void *realm_get_cell(Root root) {
    return value_to_cell(realm_get_root(root));
}

ALWAYS_INLINE void realm_set_root(Root root, Value value) {
    slot_init(&heap_roots()->values[root], value);
}

ALWAYS_INLINE bool realm_holes_are_undefined(void) {
    return !(heap_roots()->vm_flags & REALM_INDEXED_PROTOTYPES);
}

/* Returns the string or symbol whose atom number is `atom`. */
ALWAYS_INLINE Value atom_get_value(uint32_t atom) {
    return ((Vector *)realm_get_cell(ROOT_ATOMS))->values[atom].value;
}

/* Returns the library's top-level binding named `atom`, or undefined if it is not declared yet. */
Value library_get_value(uint32_t atom);

/* Makes Roots, the first cell of an empty heap, and the objects that the library builds on. */
void realm_create(void);

/* Initializes the roots that the library defines. Call after the library has run. */
void realm_link_library(void);

/* A slot whose target a program is likely to replace soon with a larger cell. */
typedef struct {
    void *source_cell;
    RefSlot *slot;
} ShortLivedSlot;

enum { REALM_MAX_SHORT_LIVED = 16 };

/* Fills `slots` and returns their count. Their targets are placed last in a sealed heap, so that
 * reclaiming them moves no other cell. */
size_t realm_list_short_lived_slots(ShortLivedSlot slots[REALM_MAX_SHORT_LIVED]);
