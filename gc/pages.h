/* Virtual address reservations for arenas: the heap's only system calls. */
#pragma once

#include "gc/base.h"

/* A small heap keeps small pages, so that its resident size stays close to what it uses. */
enum { HUGE_PAGE_MIN_OFFSET = 4 * MIB, HUGE_PAGE_SIZE = 2 * MIB };

/* The arena, the spare arena and, while it is moved, a copy of the arena. Unused items are NULL. */
enum { PAGES_MAX_RESERVATIONS = 3 };
extern uint8_t *pages_reservations[PAGES_MAX_RESERVATIONS];

/* Rounds an offset in a reservation up to the start of a page, small or huge. */
size_t pages_round_up(size_t offset);

/* Returns whether an arena of `size` bytes fits in a reservation. Unless the address space is
 * limited, a reservation covers every 32-bit offset. */
bool pages_can_hold(size_t size);

/* Reserves address space whose pages are committed on first access. Returns NULL on failure. */
uint8_t *pages_reserve(void);

/* Unmaps the reservation at `base`, which may be NULL. */
void pages_release(uint8_t *base);

/* Decommits the pages that overlap [from, to) and contain no byte below `from`. */
void pages_decommit(uint8_t *base, size_t from, size_t to);

/* `observer` is called with the range of whole pages, before they are decommitted. */
typedef void (*DecommitObserver)(const uint8_t *base, size_t from, size_t to);
void pages_observe_decommit(DecommitObserver observer);
