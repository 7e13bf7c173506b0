/* Atoms: the interned strings and symbols used as keys, each with a number that is stable across
 * moves.
 *
 * Collections never free atoms, because atom numbers would then depend on collection timing.
 * Instead the VM sweeps them when the sweep budget is exhausted. That step depends only on the
 * program, and the sweep uses a trace that is identical under every strategy. */
#pragma once

#include "vm/runtime/string.h"

/* A hash index from string content to atom. It is open-addressed and at most half full. Each bucket
 * holds an atom number plus one, or 0 if it is empty. That number is below `count`, and the higher
 * bits are those of the atom's hash, so that a probe rarely reads another atom. */
typedef struct {
    uint32_t *buckets;
    uint32_t count; /* a power of two */
} AtomIndex;

ALWAYS_INLINE AtomIndex atom_get_index(void) {
    Bytes *index = realm_get_cell(ROOT_ATOM_INDEX);
    return (AtomIndex){(uint32_t *)index->data, (uint32_t)(index->length / sizeof(uint32_t))};
}

/* Returns the atom of the non-empty `bucket`, or KEY_ABSENT if its hash cannot be `hash`. */
ALWAYS_INLINE Key atom_get_candidate(AtomIndex index, uint32_t bucket, uint32_t hash) {
    return (bucket ^ hash) < index.count ? (Key){(bucket & (index.count - 1)) - 1} : KEY_ABSENT;
}

/* Returns the key whose atom is the cell `string` itself, or KEY_ABSENT. Reads no code units. */
ALWAYS_INLINE Key atom_find_identical(Value string) {
    AtomIndex index = atom_get_index();
    uint32_t hash = ((String *)value_to_cell(string))->identity;
    for (uint32_t i = hash, bucket; (bucket = index.buckets[i & (index.count - 1)]); i++) {
        Key key = atom_get_candidate(index, bucket, hash);
        if (!key_equals(key, KEY_ABSENT) && value_is_identical(atom_get_value(key.bits), string))
            return key;
    }
    return KEY_ABSENT;
}

/* Returns the key of the atom equal to `text`, or KEY_ABSENT. */
Key atom_find(StringView text, uint32_t hash);

/* Interns `value`, a symbol or flat string that is not yet an atom. May abort the step for a
 * sweep. */
uint32_t atom_add(Value value);

void atoms_create(void);

/* Call before creating a cell that only a sweep can free, and atoms_spend_budget() afterwards. May
 * abort the step for a sweep. */
void atoms_sweep_if_due(void);
void atoms_spend_budget(uint32_t cost);

/* Prunes unused shapes, and frees the atoms that no reachable cell uses as a key. The VM must be
 * suspended. Does not allocate cells and cannot fail. */
void atoms_sweep(void);

/* Frees each atom whose mark, stored in the index bucket of the same number, is 0, and rebuilds the
 * index. The sweep visited `cell_count` cells and `word_count` words of slots and bytecode. */
void atoms_free_unmarked(uint32_t cell_count, uint64_t word_count);

/* Aborts the current step, which is retried after atoms_sweep(). */
[[noreturn]] void abort_step_for_sweep(void);
