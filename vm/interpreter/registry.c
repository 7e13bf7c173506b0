/* Assigns an index to each native. A Native cell stores the index, because cells must not contain
 * host addresses. */
#include "vm/interpreter/machine.h"
#include "vm/profile/variants.h"

enum { MAX_NATIVES = 1024 };

#define GROUP(name) name##_natives,
static const NativeEntry *const groups[] = {NATIVE_GROUPS(GROUP)};
#undef GROUP

NativeFunction native_functions[MAX_NATIVES];

static void for_each_native(void (*visit)(const NativeEntry *entry, uint32_t index)) {
    uint32_t index = 0;
    for (size_t group = 0; group < COUNT_OF(groups); group++)
        for (const NativeEntry *entry = groups[group]; entry->name; entry++)
            visit(entry, index++);
}

static void register_native(const NativeEntry *entry, uint32_t index) {
    assert(index < MAX_NATIVES);
    native_functions[index] = entry->function;
}

static void install_native(const NativeEntry *entry, uint32_t index) {
    Native *native =
        object_new_with_kind(realm_get_cell(ROOT_FUNCTION_PROTOTYPE), CELL_NATIVE, sizeof(Native));
    native->index = index;
    Key name = key_from_primitive(error_format("$%s", entry->name));
    Property existing;
    if (object_get_own_property(realm_get_cell(ROOT_LIBRARY), name, &existing))
        throw_error(ERROR_INTERNAL, "Two natives are named %k", name);
    object_add_property(realm_get_cell(ROOT_LIBRARY), name,
                        (Property){value_from_object(native), ATTRIBUTES_DEFAULT});
}

void natives_build_index(void) {
    for_each_native(register_native);
}

NativeFunction natives_replace(const char *name, NativeFunction function) {
    NativeFunction *slot = native_functions;
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        for (const NativeEntry *entry = groups[group]; entry->name; entry++, slot++) {
            if (view_equals(view_from_ascii(entry->name), view_from_ascii(name))) {
                *slot = function;
                return entry->function;
            }
        }
    }
    assert(!"no native has this name");
    return NULL;
}

void natives_install(void) {
    for_each_native(install_native);
}
