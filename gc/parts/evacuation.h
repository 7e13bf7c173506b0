/* Immix's opportunistic evacuation. Before a full trace, the sparsest blocks become from-space, as
 * many as the free blocks can take the cells of. The trace copies a cell out of such a block when
 * it first reaches it, or marks it in place if the to-space is exhausted. */
#pragma once

#include "gc/parts/lines.h"

/* For a state `Type` with the members `evacuate` and `headroom`. */
// clang-format off
#define EVACUATION_OPTIONS(Type)                                                                   \
    {"evacuate", "move cells out of sparse blocks while marking", OPTION_FLAG,                     \
     offsetof(Type, evacuate), .initial = true},                                                   \
    {"headroom", "the fraction of the arena reserved for evacuation", OPTION_RATIO,                \
     offsetof(Type, headroom), .initial = RATIO_ONE / 40, .min = 0, .max = RATIO_ONE / 2,          \
     .needs = "evacuate"}
// clang-format on

typedef struct {
    uint32_t selected_bytes; /* an upper bound on the live bytes in the selected blocks */
    uint32_t max_growth;     /* for page_space_begin_copying() */
} EvacuationPlan;

/* Call before the marks are cleared. Selects the blocks to evacuate, if that would free any. The
 * page space may grow by the fraction `headroom`, in units of 1/RATIO_ONE. */
EvacuationPlan evacuation_select_blocks(const ImmixSpace *immix, PageSpace *pages,
                                        uint32_t headroom);

/* The loop for a trace that marks most cells, and copies those of from-space blocks. */
const TraceLoop *evacuation_get_loop(void);
