/* The allocation log, replayed by the real program. */
#include "analysis/engine/allocators/allocation_log.h"

#include "analysis/support/resources.h"
#include "gc/host.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Tests run at the top of the build tree. */
const char linked_library_directory[] = ".";

static void resize_block(Block *block, size_t size) {
    assert_true(block_resize(block, BLOCK_ARENA, size));
}

static void test_growing_arena_peak_is_highest_under_dlmalloc(UNUSED void **state) {
    Block arena = {};
    resize_block(&arena, MIB);
    allocation_log_start((HostLayout){});
    for (size_t size = MIB; size <= (size_t)16 * MIB; size *= 2)
        resize_block(&arena, size);
    block_free(&arena);
    AllocatorPeaks peaks = allocation_log_finish();
    assert_int_equal(peaks.requested, 16 * MIB);
    assert_int_equal(peaks.pages, 16 * MIB);
    assert_int_equal(peaks.dlmalloc, 31 * MIB + 5 * 64 * KIB);
    assert_in_range(peaks.jemalloc, 16 * MIB, 32 * MIB);
}

static AllocatorPeaks replay_random_blocks(int step_count) {
    unsigned short seed[3] = {7};
    Block blocks[16] = {{}};
    allocation_log_start((HostLayout){});
    while (step_count--) {
        Block *block = &blocks[nrand48(seed) % COUNT_OF(blocks)];
        resize_block(block, (size_t)nrand48(seed) >> (7 + nrand48(seed) % 26));
    }
    block_free_all(BLOCK_ARENA);
    return allocation_log_finish();
}

static void test_peaks_are_deterministic_and_cover_the_blocks(UNUSED void **state) {
    AllocatorPeaks first = replay_random_blocks(5000);
    assert_true(first.requested > MIB && first.dlmalloc >= first.requested &&
                first.pages >= first.requested);
    assert_in_range(first.jemalloc, first.requested, 4 * first.requested);
    for (int i = 0; i < 10; i++) {
        AllocatorPeaks repeated = replay_random_blocks(5000);
        assert_memory_equal(&repeated, &first, sizeof first);
    }
}

static void test_log_takes_constant_memory(UNUSED void **state) {
    uint64_t initial_rss = resources_get_peak_rss();
    replay_random_blocks(500000);
    assert_in_range(resources_get_peak_rss(), 1, initial_rss + MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_growing_arena_peak_is_highest_under_dlmalloc),
        cmocka_unit_test(test_peaks_are_deterministic_and_cover_the_blocks),
        cmocka_unit_test(test_log_takes_constant_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
