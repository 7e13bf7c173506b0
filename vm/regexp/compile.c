/* The compiler's entry points, and the cache for patterns that are constructed at run time. A
 * literal needs no cache: its program is a constant of the function that contains it. */
#include "vm/regexp/tree.h"
#include "vm/runtime/array.h"
#include "vm/runtime/error.h"

int32_t regexp_parse_flags(StringView letters) {
    int32_t flags = 0;
    for (uint32_t i = 0; i < letters.length; i++) {
        int32_t bit = 0;
        while (REGEXP_FLAG_LETTERS[bit] && REGEXP_FLAG_LETTERS[bit] != view_get_unit(letters, i))
            bit++;
        if (!REGEXP_FLAG_LETTERS[bit] || flags >> bit & 1)
            return -1;
        flags |= 1 << bit;
    }
    return (flags & REGEXP_EITHER_UNICODE) == REGEXP_EITHER_UNICODE ? -1 : flags;
}

/* `flags` is a result of regexp_parse_flags(). */
static const char *parse_pattern(Tree *tree, Scratch *scratch, StringView pattern, int32_t flags) {
    return flags < 0 ? "Unknown, repeated or incompatible flag"
                     : tree_parse(tree, scratch, pattern, (RegExpFlags)flags);
}

const char *regexp_check_syntax(StringView pattern, StringView flags) {
    Scratch scratch = {};
    Tree tree;
    const char *error = parse_pattern(&tree, &scratch, pattern, regexp_parse_flags(flags));
    scratch_free(&scratch);
    return error;
}

Value regexp_compile(Value pattern, Value flags) {
    Scratch scratch = {};
    Tree tree;
    int32_t flag_bits = regexp_parse_flags(string_get_view(flags));
    const char *error = parse_pattern(&tree, &scratch, string_get_view(pattern), flag_bits);
    if (error)
        throw_error(ERROR_SYNTAX, "Invalid regular expression: /%t/%t: %s", pattern, flags, error);
    tree_analyze(&tree, &scratch);
    Value program = tree_emit(&tree, &scratch, (RegExpFlags)flag_bits);
    scratch_free(&scratch);
    return program;
}

/* The cache is a Vector of CACHE_SETS sets, and then the total size of the cells that it holds. A
 * set has CACHE_WAYS entries, newest first. An entry is a pattern and its program, or two holes. */
enum { ENTRY_PATTERN, ENTRY_PROGRAM, ENTRY_SLOTS };
enum {
    CACHE_SETS = 32,
    CACHE_WAYS = 4,
    SET_SLOTS = CACHE_WAYS * ENTRY_SLOTS,
    TOTAL_SIZE_SLOT = CACHE_SETS * SET_SLOTS,
    MAX_CACHED_BYTES = 128 * KIB,
};

static Vector *get_cache(void) {
    if (!value_is_ref(realm_get_root(ROOT_REGEXP_CACHE))) {
        Vector *cache = vector_new(TOTAL_SIZE_SLOT + 1);
        slot_init(&cache->values[TOTAL_SIZE_SLOT], value_from_int(0));
        realm_set_root(ROOT_REGEXP_CACHE, value_from_cell(cache));
    }
    return realm_get_cell(ROOT_REGEXP_CACHE);
}

static size_t get_cell_size(Value value) {
    return value_is_ref(value) ? ((const Cell *)value_to_cell(value))->size : 0;
}

/* Replaces the oldest entry of `set`, and empties the cache if it would exceed MAX_CACHED_BYTES. */
static void insert_entry(Vector *cache, ValueSlot *set, Value pattern, Value program) {
    const ValueSlot *oldest = set + SET_SLOTS - ENTRY_SLOTS;
    size_t entry_size = get_cell_size(pattern) + get_cell_size(program);
    if (entry_size > MAX_CACHED_BYTES)
        return;
    size_t total_size = (size_t)value_to_int(cache->values[TOTAL_SIZE_SLOT].value) + entry_size -
                        get_cell_size(oldest[ENTRY_PATTERN].value) -
                        get_cell_size(oldest[ENTRY_PROGRAM].value);
    if (total_size > MAX_CACHED_BYTES) {
        slots_store_fill(cache, cache->values, VALUE_HOLE, TOTAL_SIZE_SLOT);
        total_size = entry_size;
    }
    slots_store_copy(cache, set + ENTRY_SLOTS, set, SET_SLOTS - ENTRY_SLOTS);
    slot_store(cache, &set[ENTRY_PATTERN], pattern);
    slot_store(cache, &set[ENTRY_PROGRAM], program);
    slot_store(cache, &cache->values[TOTAL_SIZE_SLOT], value_from_int((int32_t)total_size));
}

Value regexp_compile_cached(Value pattern, Value flags) {
    Vector *cache = get_cache();
    uint32_t flag_bits = (uint32_t)regexp_parse_flags(string_get_view(flags));
    ValueSlot *set = cache->values + (size_t)(string_get_hash(pattern) % CACHE_SETS) * SET_SLOTS;
    for (const ValueSlot *entry = set; entry < set + SET_SLOTS && value_is_ref(entry->value);
         entry += ENTRY_SLOTS) {
        Value program = entry[ENTRY_PROGRAM].value;
        if (regexp_get_program(program)->flags == flag_bits &&
            string_get_hash(entry[ENTRY_PATTERN].value) == string_get_hash(pattern) &&
            string_equals(entry[ENTRY_PATTERN].value, pattern))
            return program;
    }
    Value program = regexp_compile(pattern, flags);
    /* The key is a flat copy, because `pattern` may be a slice of a much longer string. */
    insert_entry(cache, set, string_from_view(string_get_view(pattern)), program);
    return program;
}
