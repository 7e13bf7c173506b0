/* Settings that make the VM allocate and retain memory as another engine does. None changes a
 * program's result. docs/profiles.md describes them.
 *
 * A setting at its default adds no test to any path. It is either an operand that would otherwise
 * be a constant, or it selects an entry of a table: a native, an instruction handler or a function
 * pointer. vm/profile/ has the alternative entries. */
#pragma once

#include "vm/vm.h"

/* The Booleans are uint32_t, as gc/option.h requires. */
typedef struct {
    uint32_t startup_heap;
    uint32_t min_object_capacity;
    uint32_t array_padding, min_array_capacity;
    uint32_t copies_constant_arrays, grows_array_results, retains_array_capacity;
    uint32_t retains_dead_locals;
    uint32_t min_slice_length;
    uint32_t max_shared_string_length; /* 1, or 0 if strings of one unit are allocated */
    uint32_t has_eager_append_buffers, has_pairwise_templates;
    uint32_t repeat_rope_length;
    uint32_t concatenates_json;
    uint32_t join_scratch, split_scratch;
} VmProfile;

enum { DEFAULT_MIN_ARRAY_CAPACITY = 4, DEFAULT_MIN_SLICE_LENGTH = 32 };

extern VmProfile vm_profile;

/* Call after vm_attach(), before any script is loaded. All runs in a process must have the same
 * `profile`. */
VmStatus vm_apply_profile(const VmProfile *profile);
