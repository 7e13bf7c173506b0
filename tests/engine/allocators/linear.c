/* The models of dlmalloc and of the page allocator. */
#include "analysis/engine/allocators/linear.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define PAGES(count) ((uint64_t)(count) * LINEAR_PAGE)

static void free_allocator(LinearAllocator *allocator) {
    free(allocator->memory.free.items);
    free(allocator->dlmalloc.free.items);
}

#define AUTO_ALLOCATOR __attribute__((cleanup(free_allocator))) LinearAllocator

static LinearBlock allocate_block(LinearAllocator *allocator, uint64_t size) {
    LinearBlock block = {};
    linear_resize(allocator, &block, size);
    return block;
}

static void test_dlmalloc_packs_chunks_and_reuses_the_best_fit(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {};
    LinearBlock blocks[] = {allocate_block(&allocator, 1), allocate_block(&allocator, 300),
                            allocate_block(&allocator, 12), allocate_block(&allocator, 100),
                            allocate_block(&allocator, 13)};
    const uint64_t starts[] = {0, 16, 320, 336, 440};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_int_equal(blocks[i].span.start, starts[i]);
    linear_resize(&allocator, &blocks[1], 0);
    linear_resize(&allocator, &blocks[3], 0);
    assert_int_equal(allocate_block(&allocator, 90).span.start, 336);
    assert_int_equal(allocator.memory.size, PAGES(1));
}

static void test_dlmalloc_grows_by_the_full_request(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {};
    allocate_block(&allocator, 8);
    assert_int_equal(allocate_block(&allocator, PAGES(1)).span.start, 16);
    assert_int_equal(allocator.memory.size, PAGES(3));
}

static void test_dlmalloc_moves_the_last_block_to_grow_it(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {};
    LinearBlock arena = allocate_block(&allocator, PAGES(16));
    linear_resize(&allocator, &arena, PAGES(16) + 1000);
    assert_int_equal(arena.span.start, 0);
    linear_resize(&allocator, &arena, PAGES(32));
    assert_int_equal(arena.span.start, PAGES(16) + 1008);
    assert_int_equal(allocator.memory.size, PAGES(17 + 33));
}

static void test_dlmalloc_grows_only_into_the_next_free_chunk(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {};
    LinearBlock before = allocate_block(&allocator, 996);
    LinearBlock block = allocate_block(&allocator, 96);
    LinearBlock after = allocate_block(&allocator, 96);
    allocate_block(&allocator, 8);
    linear_resize(&allocator, &before, 0);
    linear_resize(&allocator, &after, 0);
    linear_resize(&allocator, &block, 200);
    assert_int_equal(block.span.start, 1000);
    linear_resize(&allocator, &block, 1100);
    assert_int_equal(block.span.start, 1224);
}

/* The start-up sequence of djs's decision record D2054, without the eight pages below its heap. */
static void test_arena_moves_once_and_then_grows_in_place(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {.uses_page_runs = true};
    allocate_block(&allocator, 100);
    assert_int_equal(allocate_block(&allocator, PAGES(5)).span.start, PAGES(9 - 8));
    LinearBlock arena = allocate_block(&allocator, PAGES(11));
    assert_int_equal(arena.span.start, PAGES(14 - 8));
    assert_int_equal(allocate_block(&allocator, 100000).span.start, PAGES(25 - 8));
    linear_resize(&allocator, &arena, PAGES(20));
    assert_int_equal(arena.span.start, PAGES(27 - 8));
    linear_resize(&allocator, &arena, PAGES(100));
    assert_int_equal(arena.span.start, PAGES(27 - 8));
    assert_int_equal(allocator.memory.size, PAGES(127 - 8));
}

static void test_page_run_reuses_trailing_free_pages(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {.uses_page_runs = true};
    LinearBlock arena = allocate_block(&allocator, PAGES(10));
    linear_resize(&allocator, &arena, PAGES(6));
    assert_int_equal(allocate_block(&allocator, PAGES(5)).span.start, PAGES(6));
    assert_int_equal(allocator.memory.size, PAGES(11));
}

static void test_page_run_leaks_when_the_free_list_is_full(UNUSED void **state) {
    AUTO_ALLOCATOR allocator = {.uses_page_runs = true};
    LinearBlock blocks[2 * 65];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = allocate_block(&allocator, PAGES(4));
    for (size_t i = 0; i < COUNT_OF(blocks); i += 2)
        linear_resize(&allocator, &blocks[i], 0);
    for (size_t i = 0; i < 65; i++)
        allocate_block(&allocator, PAGES(4));
    assert_int_equal(allocator.memory.size, PAGES(4 * 131));
}

static void test_blocks_fit_and_never_overlap(UNUSED void **state) {
    unsigned short seed[3] = {1};
    for (int pages = 0; pages < 2; pages++) {
        AUTO_ALLOCATOR allocator = {.uses_page_runs = pages};
        LinearBlock blocks[24] = {};
        for (int step = 0; step < 20000; step++) {
            LinearBlock *block = &blocks[nrand48(seed) % COUNT_OF(blocks)];
            uint64_t size = (uint64_t)nrand48(seed) >> (9 + nrand48(seed) % 26);
            linear_resize(&allocator, block, size);
            Span span = block->span;
            assert_true(span_get_size(span) >= size && span.end <= allocator.memory.size);
            for (const LinearBlock *other = blocks; other < blocks + COUNT_OF(blocks); other++)
                assert_true(other == block || other->span.end <= span.start ||
                            other->span.start >= span.end);
        }
        assert_true(allocator.memory.size < (uint64_t)40 * MIB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dlmalloc_packs_chunks_and_reuses_the_best_fit),
        cmocka_unit_test(test_dlmalloc_grows_by_the_full_request),
        cmocka_unit_test(test_dlmalloc_moves_the_last_block_to_grow_it),
        cmocka_unit_test(test_dlmalloc_grows_only_into_the_next_free_chunk),
        cmocka_unit_test(test_arena_moves_once_and_then_grows_in_place),
        cmocka_unit_test(test_page_run_reuses_trailing_free_pages),
        cmocka_unit_test(test_page_run_leaks_when_the_free_list_is_full),
        cmocka_unit_test(test_blocks_fit_and_never_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
