/* Never calls arena_note_free().
 * expect: missing arena_note_free */
#define FAULT .omits_poisoning = true
#include "non_moving.h"
