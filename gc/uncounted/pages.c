/* Address reservations, by mmap. */
#include "gc/pages.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_RESERVATION_SIZE ((size_t)4 * GIB)
#define MIN_HINT_ADDRESS (256 * MAX_RESERVATION_SIZE)

uint8_t *pages_reservations[PAGES_MAX_RESERVATIONS];
static DecommitObserver decommit_observer;

/* Under RLIMIT_AS, a reservation is a third of the limit: two arenas and the process must fit. */
static size_t get_reservation_size(void) {
    static size_t size;
    struct rlimit limit;
    if (!size && getrlimit(RLIMIT_AS, &limit) == 0)
        size =
            size_min(MAX_RESERVATION_SIZE, size_round_up(limit.rlim_cur / 3, HUGE_PAGE_MIN_OFFSET));
    return size;
}

bool pages_can_hold(size_t size) {
    return size < get_reservation_size();
}

size_t pages_round_up(size_t offset) {
    return size_round_up(offset,
                         offset > HUGE_PAGE_MIN_OFFSET ? HUGE_PAGE_SIZE : (size_t)getpagesize());
}

static void replace_reservation(const uint8_t *old_base, uint8_t *base) {
    size_t index = 0;
    while (pages_reservations[index] != old_base)
        index++;
    assert(index < PAGES_MAX_RESERVATIONS);
    pages_reservations[index] = base;
}

/* The base is aligned to a huge page, so that offsets determine the pages. */
uint8_t *pages_reserve(void) {
    /* Without a hint, mmap() alternates between two addresses, so a stale pointer would be valid
     * again after two moves. */
    static uint8_t *next_hint;
    size_t size = get_reservation_size(), mapping_size = size + HUGE_PAGE_SIZE;
    uint8_t *mapping = mmap(next_hint, mapping_size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    size_t gap = -(uintptr_t)mapping % HUGE_PAGE_SIZE;
    uint8_t *base = mapping + gap;
    munmap(mapping, gap);
    munmap(base + size, HUGE_PAGE_SIZE - gap);
    next_hint = (uintptr_t)base > MIN_HINT_ADDRESS ? base - mapping_size : NULL;
    madvise(base, HUGE_PAGE_MIN_OFFSET, MADV_NOHUGEPAGE);
    madvise(base + HUGE_PAGE_MIN_OFFSET, size - HUGE_PAGE_MIN_OFFSET, MADV_HUGEPAGE);
    replace_reservation(NULL, base);
    return base;
}

void pages_release(uint8_t *base) {
    if (!base)
        return;
    munmap(base, get_reservation_size());
    replace_reservation(base, NULL);
}

void pages_decommit(uint8_t *base, size_t from, size_t to) {
    from = pages_round_up(from);
    to = pages_round_up(to);
    if (from >= to)
        return;
    if (decommit_observer)
        decommit_observer(base, from, to);
    madvise(base + from, to - from, MADV_DONTNEED);
}

void pages_observe_decommit(DecommitObserver observer) {
    decommit_observer = observer;
}
