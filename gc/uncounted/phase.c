/* The current phase, and its observer. */
#include "gc/phase.h"

static Phase current = PHASE_STARTUP;
static bool marks_ignored;
static PhaseObserver phase_observer;

Phase phase_enter(Phase phase) {
    Phase previous = current;
    if (marks_ignored || phase == previous)
        return previous;
    current = phase;
    if (phase_observer)
        phase_observer(previous, phase);
    return previous;
}

Phase phase_get_current(void) {
    return current;
}

void phase_enter_collector(Phase outer) {
    phase_enter(outer >= PHASE_MUTATOR ? PHASE_CONTROL : outer);
    marks_ignored = outer < PHASE_MUTATOR;
}

void phase_leave_collector(void) {
    marks_ignored = false;
    phase_enter(PHASE_UNMEASURED);
}

const char *phase_get_name(Phase phase) {
#define PHASE(NAME, name) [PHASE_##NAME] = #name,
    static const char *const names[PHASE_LIMIT] = {
        [PHASE_STARTUP] = "startup", [PHASE_UNMEASURED] = "unmeasured", [PHASE_REFILL] = "refill",
        [PHASE_RERUN] = "rerun",     [PHASE_MUTATOR] = "mutator",       COLLECTOR_PHASES(PHASE)};
#undef PHASE
    return names[phase];
}

void phase_observe(PhaseObserver observer) {
    phase_observer = observer;
}
