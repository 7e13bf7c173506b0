/* The profile setting `dead-locals: retained`. */
#pragma once

#include "vm/compiler/variable.h"

/* The function that the compiler calls: resolve_script() or the next one. */
extern void (*compiler_resolve)(Compilation *compilation, FunctionNode *script);

/* Like resolve_script(), and then gives the variables of each block and loop a register for the
 * whole activation of their function. Library code is left unchanged. */
void resolve_with_hoisted_locals(Compilation *compilation, FunctionNode *script);
