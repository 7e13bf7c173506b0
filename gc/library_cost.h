/* The instruction counts charged for calls into uninstrumented code. The VM's costs, and the method
 * that derives all costs, are in vm/uncounted/charged_calls.c. */
#pragma once

#include "gc/host.h"

/* The cumulative charge. A counter that excludes library code adds it to the current phase. */
extern uint64_t library_instructions;

/* Charges for a block_resize(). The cost of a new block includes its block_free(). */
void library_charge_block(BlockUse use, size_t old_size, size_t new_size);
