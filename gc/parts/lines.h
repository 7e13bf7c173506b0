/* The Immix space: blocks and lines in a page space (Blackburn and McKinley, 2008).
 *
 * Cells may cross lines but not blocks. Allocation bumps through holes, which are runs of free
 * lines: first those of recyclable blocks in address order, then free blocks. A cell that is larger
 * than a line and does not fit the current hole goes to an overflow allocator.
 *
 * Line marks are exact. The sweep derives them from the mark bitmap, so marking a cell costs no
 * more than in a free-list space. */
#pragma once

#include "gc/parts/trace.h"

typedef enum { LINE_FREE, LINE_MARKED, LINE_ALLOCATED } LineState;
typedef enum { BLOCK_UNAVAILABLE, BLOCK_RECYCLABLE } ImmixBlockState;

typedef struct {
    uint32_t line_size;
    uint32_t hole_cursor, overflow_cursor; /* the offsets at which the searches for a hole resume */
    uint32_t is_overflowing;               /* some size class uses the overflow allocator */
    Bump copy_overflow;                    /* the overflow allocator for copies */
} ImmixSpace;

/* For a state `Type` with the members `pages` and `immix`. */
// clang-format off
#define IMMIX_SPACE_OPTIONS(Type)                                                                  \
    {"block-size", "the size of a block", OPTION_SIZE, offsetof(Type, pages.block_size),           \
     .initial = 32 * KIB, .min = 8 * KIB, .max = 256 * KIB, .power_of_two = true},                 \
    {"line-size", "the unit in which memory is reclaimed", OPTION_SIZE,                            \
     offsetof(Type, immix.line_size), .initial = 128, .min = 64, .max = 512, .power_of_two = true}
// clang-format on

/* Call before page_space_init(). */
void immix_space_init(const ImmixSpace *immix, PageSpace *pages);

/* Returns the size of the line and block tables. */
uint64_t immix_space_get_footprint(const ImmixSpace *immix, const PageSpace *pages,
                                   uint64_t arena_size);

/* The vtable's `refill`, if the program allocates in this space. It uses bumps 0 and 1. */
HeapStatus immix_space_refill(ImmixSpace *immix, PageSpace *pages, Bump *bump, uint32_t size);

ToSpace immix_space_as_to_space(ImmixSpace *immix);

/* Returns the LineState of the line at `offset`, which those of later lines follow. */
ALWAYS_INLINE uint8_t *immix_space_get_line(const PageSpace *pages, uint32_t offset) {
    return (uint8_t *)page_space_get_table(pages, SIDE_LINES) +
           (offset >> pages->shifts[SIDE_LINES]);
}

/* Returns the ImmixBlockState of the block at `offset`. */
ALWAYS_INLINE uint8_t *immix_space_get_block_state(const PageSpace *pages, uint32_t offset) {
    return (uint8_t *)page_space_get_table(pages, SIDE_BLOCKS) +
           (offset >> pages->shifts[SIDE_BLOCKS]);
}

/* Sweeps the page space, freeing the lines that contain no marked cell. */
void immix_space_sweep(ImmixSpace *immix, PageSpace *pages, CollectionKind kind);

/* Visits the marked cells and the new ones, in the whole page space. */
void immix_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context);

/* Checks that every line of a marked cell is marked. */
Violation immix_space_verify(const PageSpace *pages);
