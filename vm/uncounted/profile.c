/* Applies a profile at start-up. */
#include "vm/boot.h"
#include "vm/profile/variants.h"
#include "vm/uncounted/dead_locals.h"

static const char json_concatenation[] = {
#embed "../library/deferred/json_concatenation.js"
};

VmStatus vm_apply_profile(const VmProfile *profile) {
    vm_profile = *profile;
    profile_install_object_variants();
    profile_install_string_variants();
    if (profile->retains_dead_locals)
        compiler_resolve = resolve_with_hoisted_locals;

    size_t used_bytes = heap.counters.live_bytes + heap_allocated_bytes();
    VmStatus status = vm_perturb(size_max(profile->startup_heap, used_bytes) - used_bytes, 0);
    if (status != VM_DONE || !profile->concatenates_json)
        return status;
    return boot_run_library(
        &(Script){"json_concatenation", json_concatenation, sizeof json_concatenation});
}
