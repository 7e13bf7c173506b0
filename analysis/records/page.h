/* The presentation of records whose claims have been evaluated. */
#pragma once

#include "analysis/records/record.h"
#include "analysis/render/plot_set.h"

#define PAGE_FILE "README.md"
#define MODEL_CAVEAT                                                                               \
    "A published figure comes from another engine, which gclab only models, so a measurement "     \
    "that differs from it is not evidence against its source."

/* Writes PAGE_FILE and its plots in `directory`. */
void page_write(const Record *record, const char *directory);

/* Prints the record's conclusion and the table of each claim. */
void page_print_summary(const Record *record);

/* Adds a figure of each result's interval beside its published and accepted ranges. */
void claim_add_plot(const Claim *claim, PlotSet *plots);

/* Writes the index of all the records that have been run in `directory`: VERDICTS_FILE and
 * PAGE_FILE, from those in its subdirectories. */
void index_write(const char *directory);
