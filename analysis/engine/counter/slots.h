/* The counters that the counted copy's code increments; build-aux/rewriter/ writes that code. */
#pragma once

#include "gc/base.h"

/* With few slots each addition waits for the one before, and with many a reading is slow. */
enum { COUNTER_SLOTS = 1024 };

extern uint64_t counter_slots[COUNTER_SLOTS];

/* Holds a register while a block that must preserve the flags adds through it. */
extern uint64_t counter_spill;

/* The section counter_sites lists every operand in the code that holds a slot's address. The
 * program is not position-independent, so addresses fit 32 bits. */
typedef struct {
    uint32_t operand;
    uint32_t function_name; /* followed by a space and the name of its file */
} CounterSite;
