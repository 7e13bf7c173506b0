/* The atom table: a Vector of strings and symbols indexed by atom number, and a hash index. Free
 * slots of the Vector form a linked list of atom numbers, terminated by 0. */
#include "vm/runtime/atoms.h"

#include "vm/runtime/array.h"

enum {
    INITIAL_CAPACITY = 512,
    /* The sweep budget limits the cost of new atoms between sweeps: 1 for each atom, plus 1 for
     * every UNITS_PER_COST code units. It grows with the heap, so sweeping takes amortized constant
     * time. */
    MIN_SWEEP_BUDGET = 8192,
    UNITS_PER_COST = 32,
    WORDS_PER_COST = 16,
};

Key atom_find(StringView text, uint32_t hash) {
    AtomIndex index = atom_get_index();
    for (uint32_t i = hash, bucket; (bucket = index.buckets[i & (index.count - 1)]); i++) {
        Key key = atom_get_candidate(index, bucket, hash);
        if (!key_equals(key, KEY_ABSENT) &&
            view_equals(string_get_view(atom_get_value(key.bits)), text))
            return key;
    }
    return KEY_ABSENT;
}

/* `atom` must not be in the index. */
static void index_insert(uint32_t atom) {
    Value value = atom_get_value(atom);
    if (!value_is_string(value))
        return;
    AtomIndex index = atom_get_index();
    uint32_t hash = string_get_hash(value), mask = index.count - 1, i = hash;
    while (index.buckets[i & mask])
        i++;
    index.buckets[i & mask] = (hash & ~mask) | (atom + 1);
}

static void index_fill(void) {
    for (uint32_t atom = 0; atom < heap_roots()->atom_count; atom++)
        index_insert(atom);
}

static void index_replace(size_t buckets) {
    Bytes *index = cell_new(CELL_BYTES, sizeof(Bytes) + buckets * sizeof(uint32_t));
    index->length = buckets * sizeof(uint32_t);
    realm_set_root(ROOT_ATOM_INDEX, value_from_cell(index));
    index_fill();
}

static void set_atom(uint32_t atom, Value value) {
    Vector *atoms = realm_get_cell(ROOT_ATOMS);
    slot_store(atoms, &atoms->values[atom], value);
}

static uint32_t allocate_atom_number(void) {
    uint32_t atom = (uint32_t)value_to_int(realm_get_root(ROOT_FREE_ATOM));
    if (atom) {
        realm_set_root(ROOT_FREE_ATOM, atom_get_value(atom));
        return atom;
    }
    atom = heap_roots()->atom_count;
    if (atom >= atom_get_index().count / 2)
        index_replace((size_t)2 * atom_get_index().count);
    const Vector *atoms = realm_get_cell(ROOT_ATOMS);
    if (atom == vector_get_capacity(atoms))
        realm_set_root(ROOT_ATOMS,
                       value_from_cell(vector_from_values(atoms->values, atom, atom + atom / 4)));
    return heap_roots()->atom_count++;
}

/* The step that exhausts the sweep budget may create any number of atoms. Otherwise a sweep would
 * free them and the step would be retried forever. */
void atoms_sweep_if_due(void) {
    if (value_to_int(realm_get_root(ROOT_ATOM_SWEEP_BUDGET)) <= 0 &&
        value_to_number(realm_get_root(ROOT_ATOM_BUDGET_END_FUEL)) !=
            (double)heap_get_consumed_fuel())
        abort_step_for_sweep();
}

void atoms_spend_budget(uint32_t cost) {
    int32_t sweep_budget = value_to_int(realm_get_root(ROOT_ATOM_SWEEP_BUDGET));
    if (sweep_budget <= 0)
        return;
    sweep_budget -= (int32_t)cost;
    realm_set_root(ROOT_ATOM_SWEEP_BUDGET, value_from_int(sweep_budget));
    if (sweep_budget <= 0)
        realm_set_root(ROOT_ATOM_BUDGET_END_FUEL,
                       value_from_number((double)heap_get_consumed_fuel()));
}

uint32_t atom_add(Value value) {
    atoms_sweep_if_due();
    uint32_t atom = allocate_atom_number();
    set_atom(atom, value);
    index_insert(atom);
    Value text =
        value_is_symbol(value) ? ((Symbol *)value_to_cell(value))->description.value : value;
    atoms_spend_budget(1 + (value_is_string(text) ? string_get_length(text) / UNITS_PER_COST : 0));
    return atom;
}

void atoms_free_unmarked(uint32_t cell_count, uint64_t word_count) {
    AtomIndex marks = atom_get_index();
    uint32_t count = heap_roots()->atom_count, first_free = 0;
    for (uint32_t atom = count; atom-- > KNOWN_ATOM_COUNT;) {
        if (marks.buckets[atom])
            continue;
        Value value = atom_get_value(atom);
        cell_count -= value_is_ref(value);
        if (value_is_symbol(value))
            ((Symbol *)value_to_cell(value))->atom = 0;
        set_atom(atom, value_from_int((int32_t)first_free));
        first_free = atom;
    }
    bytes_fill(marks.buckets, 0, marks.count * sizeof *marks.buckets);
    index_fill();
    realm_set_root(ROOT_FREE_ATOM, value_from_int((int32_t)first_free));
    size_t sweep_budget = cell_count / 2 + word_count / WORDS_PER_COST + count / 4;
    realm_set_root(ROOT_ATOM_SWEEP_BUDGET,
                   value_from_int((int32_t)size_max(MIN_SWEEP_BUDGET, sweep_budget)));
}

void atoms_create(void) {
    realm_set_root(ROOT_ATOMS, value_from_cell(vector_new(INITIAL_CAPACITY)));
    realm_set_root(ROOT_ATOM_SWEEP_BUDGET, value_from_int(MIN_SWEEP_BUDGET));
    index_replace((size_t)2 * INITIAL_CAPACITY);
    for (uint32_t unit = 0; unit < ATOM_EMPTY; unit++) {
        String *string = string_new(1, false);
        string->units[0] = (uint8_t)unit;
        atom_add(value_from_string(string));
    }
    atom_add(value_from_string(string_new(0, false)));

#define NAME(name) #name,
    static const char *const names[] = {"true", "false", "return", KNOWN_NAMES(NAME)};
#undef NAME
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Key key = key_from_ascii(names[i]);
        assert(key.bits == ATOM_TRUE + i);
    }

#define SYMBOL(name) "Symbol." #name,
    static const char *const symbols[] = {KNOWN_SYMBOLS(SYMBOL)};
#undef SYMBOL
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        key_from_primitive(symbol_new(string_from_view(view_from_ascii(symbols[i])), 0));
}
