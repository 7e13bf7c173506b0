/* Lookups in the tables of build-aux/make_unicode_tables.c. They are read-only data without
 * relocations, so a run loads only the pages that it reads. */
#include "vm/regexp/unicode.h"

/* Sorted by `name`, which starts with "gc=", "sc=" or "scx=" unless the property is binary. */
typedef struct {
    const char *name;
    const ClassSet *set;
} NamedSet;

/* One for each character that has a case-equivalent, sorted by `character`. */
typedef struct {
    uint32_t character;
    uint16_t first_index; /* of the lowest equivalent */
    uint16_t next_index;  /* in the circular list of equivalents */
} CaseEntry;

#include "vm/regexp/unicode_tables.inc"

/* Compares the concatenation of `prefix` and `value` with `name`. `value` contains no NUL. */
static int compare_to_name(const char *prefix, StringView value, const char *name) {
    for (; *prefix; prefix++, name++)
        if (*prefix != *name)
            return *prefix - *name;
    for (uint32_t i = 0; i < value.length; i++, name++)
        if (view_get_unit(value, i) != *name)
            return view_get_unit(value, i) - *name;
    return -*name;
}

static const ClassSet *find_named_set(const char *prefix, StringView value) {
    for (size_t low = 0, high = COUNT_OF(properties); low < high;) {
        size_t middle = (low + high) / 2;
        int order = compare_to_name(prefix, value, properties[middle].name);
        if (order == 0)
            return properties[middle].set;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}

const ClassSet *unicode_find_property(StringView name, StringView value) {
    static const struct {
        const char *short_name, *long_name, *prefix;
    } enumerated[] = {{"gc", "General_Category", "gc="},
                      {"sc", "Script", "sc="},
                      {"scx", "Script_Extensions", "scx="}};
    if (!name.units) {
        const ClassSet *category = find_named_set("gc=", value);
        return category ? category : find_named_set("", value);
    }
    for (size_t i = 0; i < COUNT_OF(enumerated); i++)
        if (compare_to_name("", name, enumerated[i].short_name) == 0 ||
            compare_to_name("", name, enumerated[i].long_name) == 0)
            return find_named_set(enumerated[i].prefix, value);
    return nullptr;
}

typedef struct {
    const CaseEntry *entries;
    size_t count;
} CaseTable;

static CaseTable get_case_table(bool is_unicode) {
    return is_unicode ? (CaseTable){folding_entries, COUNT_OF(folding_entries)}
                      : (CaseTable){uppercase_entries, COUNT_OF(uppercase_entries)};
}

/* Returns the index of the first entry at or above `character`. */
static size_t find_case_entry(CaseTable table, uint32_t character) {
    enum { ASCII_LETTER_COUNT = 52 };
    size_t low = 0;
    for (size_t high = character <= LAST_ASCII ? ASCII_LETTER_COUNT : table.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (table.entries[middle].character < character)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t unicode_canonicalize(uint32_t character, bool is_unicode) {
    if (character <= LAST_ASCII)
        return character - 'a' < 26 ? character ^ 0x20 : character;
    CaseTable table = get_case_table(is_unicode);
    size_t index = find_case_entry(table, character);
    return index < table.count && table.entries[index].character == character
               ? table.entries[table.entries[index].first_index].character
               : character;
}

CharSet unicode_close_over_case(Scratch *scratch, CharSet set, bool is_unicode) {
    static_assert(COUNT_OF(uppercase_entries) <= COUNT_OF(folding_entries));
    CaseTable table = get_case_table(is_unicode);

    /* Marking the equivalents by table index sorts them. */
    uint64_t marks[COUNT_OF(folding_entries) / 64 + 1];
    bytes_fill_words(marks, 0, COUNT_OF(marks));
    size_t mark_count = 0;
    for (size_t i = 0; i < set.count; i += 2) {
        for (size_t index = find_case_entry(table, set.boundaries[i]);
             index < table.count && table.entries[index].character < set.boundaries[i + 1];
             index++) {
            for (size_t other = index; !(marks[other / 64] >> other % 64 & 1);
                 other = table.entries[other].next_index, mark_count++)
                marks[other / 64] |= UINT64_C(1) << other % 64;
        }
    }
    if (mark_count == 0)
        return set;

    uint32_t *boundaries = charset_allocate_words(scratch, 2 * mark_count);
    size_t count = 0;
    for (size_t word = 0; mark_count > 0; word++) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1, mark_count--) {
            uint32_t character = table.entries[word * 64 + __builtin_ctzll(bits)].character;
            if (count == 0 || boundaries[count - 1] != character) {
                boundaries[count] = character;
                count += 2;
            }
            boundaries[count - 1] = character + 1;
        }
    }
    return charset_combine(scratch, set, (CharSet){boundaries, count}, SET_UNION);
}
