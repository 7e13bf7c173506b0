/* The hash table of interned names. */
#include "vm/compiler/names.h"

#include "gc/bytes.h"

enum { INITIAL_CAPACITY = 256 };

static size_t get_capacity(const NameTable *table) {
    return block_get_size(table->slots) / sizeof(Name *);
}

static void grow_table(NameTable *table) {
    size_t old_capacity = get_capacity(table);
    size_t capacity = size_max(2 * old_capacity, INITIAL_CAPACITY);
    Block block = {};
    Name **slots = scratch_reserve(&block, capacity * sizeof(Name *));
    bytes_fill(slots, 0, capacity * sizeof(Name *));
    Name **old_slots = block_data(table->slots);
    for (size_t i = 0; i < old_capacity; i++) {
        if (!old_slots[i])
            continue;
        size_t index = old_slots[i]->hash & (capacity - 1);
        while (slots[index])
            index = (index + 1) & (capacity - 1);
        slots[index] = old_slots[i];
    }
    block_free(&table->slots);
    table->slots = block;
}

static StringView copy_text(Scratch *scratch, StringView text, bool wide) {
    void *units = scratch_alloc(scratch, (size_t)text.length << wide);
    view_copy_units(units, wide, text);
    return (StringView){units, text.length, wide};
}

static Name *intern_text(NameTable *table, StringView text, bool must_copy) {
    uint32_t hash = view_compute_hash(text);
    if (2 * (size_t)table->count >= get_capacity(table))
        grow_table(table);
    Name **slots = block_data(table->slots);
    size_t mask = get_capacity(table) - 1, index = hash & mask;
    for (; slots[index]; index = (index + 1) & mask)
        if (slots[index]->hash == hash && view_equals(slots[index]->text, text))
            return slots[index];

    bool wide = !view_is_latin1(text);
    Name *name = SCRATCH_NEW(table->scratch, Name);
    name->text = must_copy || wide != text.wide ? copy_text(table->scratch, text, wide) : text;
    name->hash = hash;
    table->count++;
    return slots[index] = name;
}

Name *name_intern(NameTable *table, StringView text) {
    return intern_text(table, text, false);
}

Name *name_intern_copy(NameTable *table, StringView text) {
    return intern_text(table, text, true);
}

void name_table_free(NameTable *table) {
    block_free(&table->slots);
    table->count = 0;
}
