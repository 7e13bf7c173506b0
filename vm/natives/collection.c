/* The natives of Map, Set, WeakMap, WeakSet and weak handles. vm/runtime/collection.h describes
 * their state. */
#include "vm/runtime/collection.h"
#include "vm/natives/native.h"
#include "vm/runtime/array.h"
#include "vm/runtime/bigint.h"
#include "vm/runtime/finalization.h"

enum { SATURATED_ITERATOR_COUNT = UINT8_MAX };

/* The slots of an iterator's state Vector. CURSOR_TABLE is undefined after the iteration ends. */
enum { CURSOR_TABLE, CURSOR_INDEX, CURSOR_ITERATION_KIND, CURSOR_SIZE };

typedef enum { ITERATE_KEYS, ITERATE_VALUES, ITERATE_ENTRIES } IterationKind;

typedef struct {
    Value value;
    uint32_t hash;
} TableKey;

[[noreturn]] static COLD void throw_incompatible(Value value, ObjectClass class) {
    static const char *const names[] = {
        [CLASS_MAP] = "Map",
        [CLASS_SET] = "Set",
        [CLASS_WEAK_MAP] = "WeakMap",
        [CLASS_WEAK_SET] = "WeakSet",
        [CLASS_MAP_ITERATOR] = "Map Iterator",
        [CLASS_SET_ITERATOR] = "Set Iterator",
    };
    throw_error(ERROR_TYPE, "%v is not a %s", value, names[class]);
}

ALWAYS_INLINE void *get_internal_state(Value object, ObjectClass class) {
    if (UNLIKELY(!value_has_class(object, class)))
        throw_incompatible(object, class);
    return value_to_cell(object_get_slot(value_to_cell(object), 0));
}

/* Normalizes `value` so that keys equal by SameValueZero have identical bits, except for
 * strings and BigInts. */
ALWAYS_INLINE TableKey value_to_table_key(Value value) {
    if (value_is_object(value))
        return (TableKey){value, table_hash_object(value_ref(value))};
    if (value_is_string(value))
        return (TableKey){value, string_get_hash(value)};
    if (UNLIKELY(value_is_ref(value)))
        return (TableKey){value, value_is_bigint(value)
                                     ? bigint_compute_hash(value_to_bigint(value))
                                     : table_hash_bits(((Symbol *)value_to_cell(value))->id)};
    if (value_is_double(value)) {
        double number = value_to_double(value);
        value = value_from_number(number == number ? number + 0.0 : __builtin_nan(""));
    }
    return (TableKey){value, table_hash_bits(value.bits)};
}

ALWAYS_INLINE TableEntry *find_entry(Table *table, TableKey key) {
    for (uint32_t link = *table_get_bucket(table, key.hash); link;) {
        TableEntry *entry = &table->entries[link - 1];
        Value candidate = entry->key.value;
        if (LIKELY(value_is_identical(candidate, key.value)))
            return entry;
        if (entry->hash == key.hash && (value_is_string(candidate) && value_is_string(key.value)
                                            ? string_equals(candidate, key.value)
                                            : value_is_equal_bigint(candidate, key.value)))
            return entry;
        link = entry->next;
    }
    return NULL;
}

/* Returns argument 0, or throws if it cannot be held weakly. */
static Value require_weak_key(Call call) {
    Value key = call.arguments[0];
    if (value_is_object(key) ||
        (value_is_symbol(key) && !(((Cell *)value_to_cell(key))->flags & SYMBOL_REGISTERED)))
        return key;
    throw_error(ERROR_TYPE, "Invalid weak key: %v is not an object or an unregistered symbol", key);
}

ALWAYS_INLINE Value collection_put(Call call, ObjectClass class, Value value) {
    Table *table = get_internal_state(call_get_this(call), class);
    if ((class == CLASS_WEAK_MAP || class == CLASS_WEAK_SET) && !value_is_object(call.arguments[0]))
        require_weak_key(call);
    TableKey key = value_to_table_key(call.arguments[0]);
    TableEntry *entry = find_entry(table, key);
    if (entry) {
        table_set_value(table, entry, value);
    } else {
        if (table->used == table->capacity || table_is_oversized(table))
            table = collection_resize_table(value_to_cell(call_get_this(call)), table);
        table_append(table, key.value, key.hash, value);
    }
    return call_get_this(call);
}

ALWAYS_INLINE Value collection_get(Call call, ObjectClass class) {
    Table *table = get_internal_state(call_get_this(call), class);
    TableEntry *entry = find_entry(table, value_to_table_key(call.arguments[0]));
    return entry ? entry->value.value : VALUE_UNDEFINED;
}

ALWAYS_INLINE Value collection_has(Call call, ObjectClass class) {
    Table *table = get_internal_state(call_get_this(call), class);
    return value_from_bool(find_entry(table, value_to_table_key(call.arguments[0])));
}

ALWAYS_INLINE Value collection_delete(Call call, ObjectClass class) {
    Table *table = get_internal_state(call_get_this(call), class);
    TableKey key = value_to_table_key(call.arguments[0]);
    if (UNLIKELY(table_is_oversized(table)))
        table = collection_resize_table(value_to_cell(call_get_this(call)), table);
    TableEntry *entry = find_entry(table, key);
    if (entry)
        table_remove(table, entry);
    return value_from_bool(entry);
}

static Value collection_clear(Call call, ObjectClass class) {
    Table *table = get_internal_state(call_get_this(call), class);
    if (table->used)
        collection_clear_table(value_to_cell(call_get_this(call)), table);
    return VALUE_UNDEFINED;
}

static Value collection_get_size(Call call, ObjectClass class) {
    return value_from_uint(((Table *)get_internal_state(call_get_this(call), class))->count);
}

static Value collection_iterate(Call call, ObjectClass class, IterationKind iteration_kind) {
    Table *table = get_internal_state(call_get_this(call), class);
    Vector *cursor = vector_new(CURSOR_SIZE);
    slot_init(&cursor->values[CURSOR_TABLE], value_from_cell(table));
    slot_init(&cursor->values[CURSOR_INDEX], value_from_int(0));
    slot_init(&cursor->values[CURSOR_ITERATION_KIND], value_from_int(iteration_kind));
    bool is_map = class == CLASS_MAP;
    Value prototype =
        library_get_value(is_map ? ATOM_MapIteratorPrototype : ATOM_SetIteratorPrototype);
    Object *iterator = object_new_with_class(value_to_cell(prototype),
                                             is_map ? CLASS_MAP_ITERATOR : CLASS_SET_ITERATOR,
                                             value_from_cell(cursor));
    table->header.count += table->header.count < SATURATED_ITERATOR_COUNT;
    return value_from_object(iterator);
}

/* Returns the first index from `start` whose entry is not deleted. Records the distance, so that
 * repeatedly deleting the first key does not take quadratic time. */
ALWAYS_INLINE uint32_t skip_deleted(Table *table, uint32_t start) {
    uint32_t index = start;
    while (index < table->used && value_is_hole(table->entries[index].key.value))
        index += 1 + table->entries[index].hash;
    if (index > start)
        table->entries[start].hash = index - start - 1;
    return index;
}

ALWAYS_INLINE Value iterator_step(Call call, ObjectClass class) {
    Vector *cursor = get_internal_state(call.arguments[0], class);
    Value position = cursor->values[CURSOR_TABLE].value;
    if (value_is_undefined(position))
        return VALUE_HOLE;
    Table *table = value_to_cell(position);
    uint32_t index = (uint32_t)value_to_int(cursor->values[CURSOR_INDEX].value);
    for (; !slot_is_null(table->successor); table = slot_get_cell(table->successor))
        index = index ? table->entries[index - 1].hash : 0;
    index = skip_deleted(table, index);
    if (index == table->used) {
        table->header.count -= table->header.count < SATURATED_ITERATOR_COUNT;
        slot_store(cursor, &cursor->values[CURSOR_TABLE], VALUE_UNDEFINED);
        return VALUE_HOLE;
    }

    TableEntry *entry = &table->entries[index];
    ValueSlot pair[] = {entry->key, class == CLASS_MAP_ITERATOR ? entry->value : entry->key};
    IterationKind iteration_kind =
        (IterationKind)value_to_int(cursor->values[CURSOR_ITERATION_KIND].value);
    Value result = iteration_kind == ITERATE_ENTRIES ? value_from_object(array_from_values(pair, 2))
                                                     : pair[iteration_kind].value;
    if (table != value_to_cell(position))
        slot_store(cursor, &cursor->values[CURSOR_TABLE], value_from_cell(table));
    slot_store(cursor, &cursor->values[CURSOR_INDEX], value_from_int((int32_t)index + 1));
    return result;
}

/* Returns the value of the entry that a Map iterator visited last. */
static Value map_get_current_value(Call call) {
    Vector *cursor = get_internal_state(call.arguments[0], CLASS_MAP_ITERATOR);
    Table *table = value_to_cell(cursor->values[CURSOR_TABLE].value);
    return table->entries[value_to_int(cursor->values[CURSOR_INDEX].value) - 1].value.value;
}

/* Takes (prototype, class) and returns an empty collection. */
static Value collection_new(Call call) {
    ObjectClass class = (ObjectClass)value_to_int(call.arguments[1]);
    bool strong = class == CLASS_MAP || class == CLASS_SET;
    Table *table = table_new(strong ? CELL_TABLE : CELL_WEAK_TABLE, COLLECTION_MIN_CAPACITY);
    return value_from_object(
        object_new_with_class(value_to_cell(call.arguments[0]), class, value_from_cell(table)));
}

static Value weak_handle_new(Call call) {
    Table *handle = table_new(CELL_WEAK_TABLE, WEAK_HANDLE_CAPACITY);
    TableKey target = value_to_table_key(call.arguments[0]);
    table_append(handle, target.value, target.hash, VALUE_UNDEFINED);
    return value_from_cell(handle);
}

static Value weak_handle_get_target(Call call) {
    Table *handle = value_to_cell(call.arguments[0]);
    return handle->count ? handle->entries[0].key.value : VALUE_UNDEFINED;
}

// clang-format off
#define COLLECTION_METHODS(METHOD)                                                                 \
    METHOD(mapGet, collection_get(call, CLASS_MAP))                                                \
    METHOD(mapSet, collection_put(call, CLASS_MAP, call.arguments[1]))                             \
    METHOD(mapHas, collection_has(call, CLASS_MAP))                                                \
    METHOD(mapDelete, collection_delete(call, CLASS_MAP))                                          \
    METHOD(mapClear, collection_clear(call, CLASS_MAP))                                            \
    METHOD(mapSize, collection_get_size(call, CLASS_MAP))                                          \
    METHOD(mapKeys, collection_iterate(call, CLASS_MAP, ITERATE_KEYS))                             \
    METHOD(mapValues, collection_iterate(call, CLASS_MAP, ITERATE_VALUES))                         \
    METHOD(mapEntries, collection_iterate(call, CLASS_MAP, ITERATE_ENTRIES))                       \
    METHOD(mapStep, iterator_step(call, CLASS_MAP_ITERATOR))                                       \
    METHOD(setAdd, collection_put(call, CLASS_SET, VALUE_UNDEFINED))                               \
    METHOD(setHas, collection_has(call, CLASS_SET))                                                \
    METHOD(setDelete, collection_delete(call, CLASS_SET))                                          \
    METHOD(setClear, collection_clear(call, CLASS_SET))                                            \
    METHOD(setSize, collection_get_size(call, CLASS_SET))                                          \
    METHOD(setValues, collection_iterate(call, CLASS_SET, ITERATE_KEYS))                           \
    METHOD(setEntries, collection_iterate(call, CLASS_SET, ITERATE_ENTRIES))                       \
    METHOD(setStep, iterator_step(call, CLASS_SET_ITERATOR))                                       \
    METHOD(weakMapGet, collection_get(call, CLASS_WEAK_MAP))                                       \
    METHOD(weakMapSet, collection_put(call, CLASS_WEAK_MAP, call.arguments[1]))                    \
    METHOD(weakMapHas, collection_has(call, CLASS_WEAK_MAP))                                       \
    METHOD(weakMapDelete, collection_delete(call, CLASS_WEAK_MAP))                                 \
    METHOD(weakSetAdd, collection_put(call, CLASS_WEAK_SET, VALUE_UNDEFINED))                      \
    METHOD(weakSetHas, collection_has(call, CLASS_WEAK_SET))                                       \
    METHOD(weakSetDelete, collection_delete(call, CLASS_WEAK_SET))

#define METHOD(name, body) static Value name(Call call) { return body; }
COLLECTION_METHODS(METHOD)
#undef METHOD

/* Takes (target, record, state), with the `records` of the registry's `state` as `this`. Both
 * updates happen in one step, so that no pause sees only one. */
static Value add_target_record(Call call) {
    weakMapSet(call);
    finalization_link_record(value_to_cell(call.arguments[2]), call.arguments[1]);
    return VALUE_UNDEFINED;
}

#define METHOD(name, body) {#name, name},
const NativeEntry collection_natives[] = {
    COLLECTION_METHODS(METHOD)
    {"mapGetCurrentValue", map_get_current_value},
    {"addTargetRecord", add_target_record},
    {"newCollection", collection_new},
    {"requireWeakKey", require_weak_key},
    {"newWeakHandle", weak_handle_new},
    {"getWeakTarget", weak_handle_get_target},
    {},
};
#undef METHOD
// clang-format on
