/* Computes the count increments and where to insert them.
 *
 * A trace is a straight-line sequence of instructions with one entry. It adds its whole length
 * once, before its first branch and where the flags are dead. A side exit subtracts the remainder:
 * in the target's own increment if the target has no other predecessor, or else in a trampoline. A
 * trace ends at a call, so the count is exact at every call and across a long jump. */
#include "build-aux/rewriter/listing.h"

/* Keeps an increment's immediate operand within one byte. */
enum { MAX_TRACE_LENGTH = 127 };

/* Compilers place cold code far away, so a trampoline on a branch this long rarely executes. */
enum { COLD_BRANCH_DISTANCE = 200 };

static bool is_entry(const Line *line) {
    return line->incoming_jump_count || line->is_address_taken || line->is_symbol;
}

static bool has_single_predecessor(const Line *line) {
    return line->incoming_jump_count == 1 && !line->has_fallthrough_entry &&
           !line->is_address_taken && !line->is_symbol;
}

static bool can_correct_count(const Line *branch) {
    const Line *target = branch->target;
    if (!target || target->is_symbol || branch->effect.reads == FLAGS_NONE)
        return false;
    bool is_far = target->section != branch->section || target - branch > COLD_BRANCH_DISTANCE;
    return has_single_predecessor(target) || (is_far && !target->live);
}

static bool is_trace_continued(const Line *line) {
    Flow flow = line->effect.flow;
    return line->next && !is_entry(line->next) &&
           (flow == FLOW_NEXT || (flow == FLOW_BRANCH && can_correct_count(line)));
}

static void plan_trace(Line *first) {
    int length = 0;
    bool has_branched = false;
    Line *last = first->site = first;
    for (;; last = last->next) {
        last->is_in_trace = true;
        length += !last->effect.is_uncounted;
        if (first->site->live && !last->live && !has_branched)
            first->site = last;
        has_branched |= last->effect.flow == FLOW_BRANCH;
        if (!is_trace_continued(last) || length == MAX_TRACE_LENGTH)
            break;
    }
    first->charge += length;
    for (Line *line = first; line != last; line = line->next) {
        length -= !line->effect.is_uncounted;
        if (line->effect.flow == FLOW_BRANCH && has_single_predecessor(line->target))
            line->target->charge -= length;
        else if (line->effect.flow == FLOW_BRANCH)
            line->count_correction = length;
    }
}

void listing_plan_additions(Listing listing) {
    Line *end = listing.lines + listing.count;
    for (Line *line = listing.lines; line < end; line++)
        if (line->kind == LINE_INSTRUCTION && !line->is_in_trace)
            plan_trace(line);
    for (Line *line = listing.lines; line < end; line++)
        if (line->site)
            line->site->addition = line->charge;
}
