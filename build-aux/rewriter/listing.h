/* An x86-64 assembly file in AT&T syntax, as gcc and clang emit it, parsed into lines that form a
 * control-flow graph. */
#pragma once

#include "gc/base.h"

/* The condition flags. Carry is tracked separately because inc, dec and bt treat it separately. */
typedef enum { FLAGS_NONE, FLAGS_CARRY, FLAGS_OTHER, FLAGS_ALL } Flags;

typedef enum {
    FLOW_NEXT,   /* to the next instruction */
    FLOW_BRANCH, /* to the next instruction or its target */
    FLOW_JUMP,   /* to its target, or else to any label whose address is taken */
    FLOW_CALL,
    FLOW_END, /* a return or a trap */
} Flow;

typedef struct {
    Flow flow;
    Flags reads;
    Flags kills;             /* flags always overwritten or left undefined */
    bool is_uncounted;       /* alignment padding, or strategy_counter_add() */
    bool has_unbounded_cost; /* such as a system call or a rep prefix */
} Effect;

typedef enum { LINE_OTHER, LINE_DEBUG, LINE_LABEL, LINE_INSTRUCTION } LineKind;

typedef struct Line Line;
struct Line {
    const char *text; /* as it was read; for a label, its name */
    LineKind kind;
    unsigned section;
    /* The rest is for labels and instructions in code sections. */
    Line *next;           /* the instruction that follows in the same section */
    const char *function; /* the enclosing symbol */
    const char *operands;
    Effect effect;
    Line *target; /* the instruction that a direct jump goes to, if that is in this file */
    unsigned incoming_jump_count; /* the number of direct jumps to it */
    bool has_fallthrough_entry;   /* from the previous instruction */
    bool is_address_taken;        /* as a label */
    bool is_symbol;               /* so other files may jump to it */
    Flags live;                   /* the live-in flags */
    /* The instrumentation plan. */
    bool is_in_trace;
    Line *site;           /* for a trace's head: where its increment is inserted */
    int charge;           /* for a trace's head: the trace's increment */
    int addition;         /* added to the count before this instruction */
    int count_correction; /* subtracted from the count if the branch is taken */
};

typedef struct {
    Line *lines;
    size_t count;
    const char *source_name; /* including its quotes */
} Listing;

/* Parses the file at `path`. Exits on unsupported input, which would silently corrupt the count. */
Listing listing_read(const char *path);

/* Sets each instruction's `live`. */
void listing_find_live_flags(Listing listing);

/* Sets each instruction's `addition` and `count_correction`, once `live` is known. */
void listing_plan_additions(Listing listing);

/* `mnemonic` is without prefixes. */
Effect get_instruction_effect(const char *mnemonic, const char *operands, bool repeats);
