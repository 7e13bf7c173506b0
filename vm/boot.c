/* Builds the realm and runs the library in it, at build time. */
#include "vm/boot.h"
#include "vm/interpreter/machine.h"

static void create_realm(const void *argument UNUSED) {
    realm_create();
    stack_create();
    cache_create_shared();
    natives_install();
}

VmStatus boot_begin(void) {
    return vm_run_with_retry(create_realm, NULL);
}

static void load_library(const void *file) {
    stack_prepare_call(script_compile(SOURCE_LIBRARY, file), VALUE_UNDEFINED, VALUE_UNDEFINED);
}

VmStatus boot_run_library(const Script *file) {
    VmStatus status = vm_run_with_retry(load_library, file);
    return status == VM_DONE ? vm_run(PHASE_STARTUP) : status;
}

static void link_library(const void *argument UNUSED) {
    realm_link_library();
    stack_prepare_call(VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED);
    vm_clear_dead_stack();
}

VmStatus boot_end(Image *image) {
    VmStatus status = vm_run_with_retry(link_library, NULL);
    ShortLivedSlot slots[REALM_MAX_SHORT_LIVED];
    Ref last[REALM_MAX_SHORT_LIVED];
    size_t count = realm_list_short_lived_slots(slots);
    for (size_t i = 0; i < count; i++)
        last[i] = slots[i].slot->target;
    *image = heap_export_image(last, count);
    return status;
}
