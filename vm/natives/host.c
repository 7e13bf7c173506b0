/* The natives behind the host globals: output, the virtual clock and the heap counters. */

#include "vm/natives/native.h"
#include "vm/runtime/object.h"

static Value write_text(Call call) {
    vm_write(string_get_view(call.arguments[0]));
    return VALUE_UNDEFINED;
}

static Value get_fuel_consumed(Call call UNUSED) {
    return value_from_number((double)heap_get_consumed_fuel());
}

static Value record_observation(Call call UNUSED) {
    heap_roots()->vm_flags |= REALM_OBSERVED_COLLECTION;
    return VALUE_UNDEFINED;
}

/* The property names match the fields of a result row. */
static Value get_heap_stats(Call call) {
    record_observation(call);
    const struct {
        const char *name;
        uint64_t count;
    } stats[] = {
        {"collections_minor", heap.counters.collections_minor},
        {"collections_full", heap.counters.collections_full},
        {"allocated_bytes", heap_allocated_bytes()},
        {"moved_bytes", heap.counters.moved_bytes},
        {"live_bytes", heap.counters.live_bytes},
    };
    Object *result = object_new(realm_get_cell(ROOT_OBJECT_PROTOTYPE));
    for (size_t i = 0; i < COUNT_OF(stats); i++)
        object_define_property(
            result, key_from_ascii(stats[i].name),
            (Property){value_from_number((double)stats[i].count), ATTRIBUTES_DEFAULT});
    return value_from_object(result);
}

const NativeEntry host_natives[] = {
    {"write", write_text},
    {"getFuelConsumed", get_fuel_consumed},
    {"getHeapStats", get_heap_stats},
    {"recordObservation", record_observation},
    {},
};
