/* Marks a flattened rope's flat string instead of the rope, but leaves the slot unchanged.
 * expect: lost cell */
#define FAULT .frees_flattened_ropes = true
#include "non_moving.h"
