/* Never calls phase_enter(), so that all its work counts as the phase control.
 * expect: missing phase_enter */
#define FAULT .omits_phases = true
#include "non_moving.h"
