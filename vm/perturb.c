/* Ballast and initial garbage. */
#include "vm/boot.h"
#include "vm/profile.h"
#include "vm/runtime/array.h"
#include "vm/runtime/string.h"

enum { PERTURBING_CELL_SIZE = 64 };

/* Any earlier ballast stays alive too. */
static void retain_ballast(Value ballast) {
    Value previous = realm_get_root(ROOT_BALLAST);
    if (value_is_cell(previous))
        ballast = value_from_cell(vector_from_values((ValueSlot[]){{previous}, {ballast}}, 2, 2));
    realm_set_root(ROOT_BALLAST, ballast);
}

static void allocate_ballast(const void *size) {
    retain_ballast(value_from_cell(cell_new(CELL_BYTES, sizeof(Bytes) + *(const size_t *)size)));
}

static void allocate_rope_ballast(const void *length) {
    retain_ballast(string_repeat_as_rope(string_from_unit('x'), (uint32_t)*(const size_t *)length));
}

static void allocate_garbage_cell(const void *argument UNUSED) {
    cell_new(CELL_BYTES, PERTURBING_CELL_SIZE);
}

VmStatus vm_perturb(size_t ballast, size_t garbage) {
    VmStatus status = ballast ? vm_run_with_retry(allocate_ballast, &ballast) : VM_DONE;
    for (size_t allocated_bytes = 0; status == VM_DONE && allocated_bytes < garbage;
         allocated_bytes += PERTURBING_CELL_SIZE)
        status = vm_run_with_retry(allocate_garbage_cell, NULL);
    return status;
}

VmStatus vm_pad(size_t length) {
    return vm_profile.repeat_rope_length && length > vm_profile.repeat_rope_length
               ? vm_run_with_retry(allocate_rope_ballast, &length)
               : vm_perturb(length, 0);
}
