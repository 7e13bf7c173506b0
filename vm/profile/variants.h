/* The functions that a profile installs in place of the VM's own. */
#pragma once

#include "vm/interpreter/machine.h"
#include "vm/profile.h"

/* Makes the native `$name` call `function`, and returns its default function. */
NativeFunction natives_replace(const char *name, NativeFunction function);

/* shape_get_initial() for the objects of a literal or a constructor. */
extern typeof(shape_get_initial) *shape_get_estimated_initial;

/* string_concat_all() for the parts of a template literal. */
extern typeof(string_concat_all) *concatenate_template;

/* Allocates, as garbage, the property stores that an object outgrows on its way to `key_count`. */
void allocate_outgrown_stores(size_t key_count);

/* Returns the array for a literal of the constants `elements`. */
Array *profiled_array_from_constant(const Vector *elements);

/* Each replaces the functions or natives that the settings in `vm_profile` affect. */
void profile_install_object_variants(void);
void profile_install_string_variants(void);
