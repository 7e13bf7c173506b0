/* The settings in effect. Without a profile they keep these defaults. */
#include "vm/profile.h"

VmProfile vm_profile = {.min_array_capacity = DEFAULT_MIN_ARRAY_CAPACITY,
                        .min_slice_length = DEFAULT_MIN_SLICE_LENGTH,
                        .max_shared_string_length = 1};
