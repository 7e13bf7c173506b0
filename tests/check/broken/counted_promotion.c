/* Passes the survivors through a bump allocator, so that they count as allocation.
 * expect: allocated_bytes mismatch */
#define FAULT .counts_survivors_as_allocation = true
#include "non_moving.h"
