/* The touches so far are the pages that are committed now, and those that have been decommitted. */
#include "analysis/engine/page_faults.h"

#include "analysis/support/error.h"
#include "gc/pages.h"
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    uint64_t small, huge;
} PageCounts;

static int pagemap = -1;
static PageCounts decommitted_pages, faults;

/* Counts the system's pages in `size` bytes from `start`, which is at most HUGE_PAGE_SIZE. */
static size_t count_committed_pages(const uint8_t *start, size_t size) {
    constexpr uint64_t PRESENT_OR_SWAPPED = UINT64_C(3) << 62;
    uint64_t entries[HUGE_PAGE_SIZE / (4 * KIB)];
    size_t page_size = (size_t)getpagesize(), entry_count = size / page_size, count = 0;
    if (pread(pagemap, entries, entry_count * sizeof *entries,
              (off_t)((uintptr_t)start / page_size * sizeof *entries)) < 0)
        exit_with_error(EXIT_FAILED, "cannot read /proc/self/pagemap: %m");
    for (size_t i = 0; i < entry_count; i++)
        count += (entries[i] & PRESENT_OR_SWAPPED) != 0;
    return count;
}

/* A huge page counts if any part of it is committed, so the kernel need not have used one. */
static void add_committed_pages(PageCounts *counts, const uint8_t *base, size_t from, size_t to) {
    for (size_t end; from < to; from = end) {
        end = size_min(to, size_round_up(from + 1, HUGE_PAGE_SIZE));
        size_t count = count_committed_pages(base + from, end - from);
        counts->small += from < HUGE_PAGE_MIN_OFFSET ? count : 0;
        counts->huge += from >= HUGE_PAGE_MIN_OFFSET && count > 0;
    }
}

static void handle_decommit(const uint8_t *base, size_t from, size_t to) {
    add_committed_pages(&decommitted_pages, base, from, to);
}

void page_faults_start(const RunRequest *request) {
    if (request->counter == COUNTER_NONE || request->verify || request->slice)
        return;
    pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    pages_observe_decommit(pagemap < 0 ? NULL : handle_decommit);
}

void page_faults_mark_boundary(int sign) {
    if (pagemap < 0)
        return;
    size_t max_capacity = 0;
    for (const HostBlock *block = host_blocks; block < host_blocks + HOST_MAX_BLOCKS; block++)
        max_capacity = size_max(max_capacity, block->use == BLOCK_ARENA ? block->size : 0);
    PageCounts touches = decommitted_pages;
    for (size_t i = 0; i < PAGES_MAX_RESERVATIONS; i++)
        if (pages_reservations[i])
            add_committed_pages(&touches, pages_reservations[i], 0, pages_round_up(max_capacity));
    faults.small += (uint64_t)sign * touches.small;
    faults.huge += (uint64_t)sign * touches.huge;
}

void page_faults_fill_row(Row *row, FaultPrices prices) {
    if (pagemap < 0)
        return;
    row_set_integer(row, "page_faults_small", faults.small);
    row_set_integer(row, "page_faults_huge", faults.huge);
    row_set_integer(row, "estimated_cost",
                    row_get_integer(row, "instructions") + faults.small * prices.small +
                        faults.huge * prices.huge);
}
