/* Allocation in the holes between unmoved survivors, under frontier. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "tests/gc/mutator.h"

#include <cmocka.h>

enum { KEPT_SIZE = 16 * KIB, SMALL_HOLE = 24 * KIB, LARGE_HOLE = 64 * KIB };

static Image image;

static uint32_t allocate_cell(size_t size) {
    return ref_from_pointer(cell_new(CELL_BYTES, size)).offset;
}

static uint32_t allocate_rooted_cell(unsigned root) {
    Ref cell = {allocate_cell(KEPT_SIZE)};
    slot_init(get_root_slot(root), value_from_test_cell(cell_at(cell)));
    return cell.offset;
}

static uint32_t get_root_offset(unsigned root) {
    return ref_from_pointer(get_root_cell(root)).offset;
}

typedef struct {
    uint32_t small_hole, first, large_hole, second, top;
} Layout;

/* A small hole, a survivor, a large hole and another survivor. */
static Layout open_with_holes(const char *spec, CollectRequest request) {
    HeapConfig config = parse_config(spec);
    config.verify = config.checks.poison = true;
    open_heap(config, image);
    slot_init(get_root_slot(0), VALUE_NULL);
    slot_init(get_root_slot(1), VALUE_NULL);
    assert_int_equal(heap_seal(), HEAP_OK);
    Layout layout = {.small_hole = allocate_cell(SMALL_HOLE)};
    layout.first = allocate_rooted_cell(0);
    layout.large_hole = allocate_cell(LARGE_HOLE);
    layout.second = allocate_rooted_cell(1);
    layout.top = layout.second + KEPT_SIZE;
    assert_int_equal(heap_collect(request), HEAP_OK);
    return layout;
}

static void test_holes_are_used_in_order_and_then_the_top(UNUSED void **state) {
    Layout layout = open_with_holes("frontier", COLLECT_MINOR);
    assert_int_equal(get_root_offset(0), layout.first);
    assert_int_equal(get_root_offset(1), layout.second);
    assert_int_equal(heap.counters.live_bytes, layout.top - SMALL_HOLE - LARGE_HOLE);
    assert_in_range(allocate_cell(SMALL_HOLE - KIB), layout.small_hole, layout.first);
    assert_in_range(allocate_cell(LARGE_HOLE - KIB), layout.large_hole, layout.second);
    assert_int_equal(allocate_cell((size_t)2 * KIB), layout.top);
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
}

static void test_oversized_cell_skips_no_hole(UNUSED void **state) {
    Layout layout = open_with_holes("frontier", COLLECT_MINOR);
    uint64_t allocated = heap_allocated_bytes();
    uint32_t before = allocate_cell(KIB);
    assert_int_equal(allocate_cell(LARGE_HOLE), layout.top);
    assert_int_equal(allocate_cell(KIB), before + KIB);
    assert_int_equal(heap_allocated_bytes() - allocated, LARGE_HOLE + 2 * KIB);
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
}

static void test_overflow_past_threshold_forces_compaction(UNUSED void **state) {
    Layout layout = open_with_holes("frontier", COLLECT_MINOR);
    allocate_cell(heap.threshold);
    uint64_t collections = heap.counters.collections_minor;
    bool slice_ended;
    assert_true(--heap.countdown < 0);
    assert_int_equal(heap_handle_safepoint(&slice_ended), HEAP_OK);
    assert_int_equal(heap.counters.collections_minor, collections + 1);
    assert_int_equal(get_root_offset(0), layout.small_hole);
}

static void test_snapshot_preserves_current_hole(UNUSED void **state) {
    open_with_holes("frontier", COLLECT_MINOR);
    uint32_t before = allocate_cell(KIB);
    uint64_t hash = heap_hash_image();
    assert_int_equal(heap_restore(heap_save()), HEAP_OK);
    assert_int_equal(heap_hash_image(), hash);
    assert_int_equal(allocate_cell(KIB), before + KIB);
}

static void test_precise_collection_may_sweep_but_sealing_compacts(UNUSED void **state) {
    Layout layout = open_with_holes("frontier", COLLECT_PRECISE);
    assert_int_equal(get_root_offset(0), layout.first);
    assert_int_equal(heap_seal(), HEAP_OK);
    assert_int_equal(get_root_offset(0), layout.small_hole);
    assert_int_equal(get_root_offset(1), layout.small_hole + KEPT_SIZE);
}

static void test_sweep_off_compacts_survivors(UNUSED void **state) {
    Layout layout = open_with_holes("frontier,sweep=off", COLLECT_MINOR);
    assert_int_equal(get_root_offset(0), layout.small_hole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_holes_are_used_in_order_and_then_the_top),
        cmocka_unit_test(test_oversized_cell_skips_no_hole),
        cmocka_unit_test(test_overflow_past_threshold_forces_compaction),
        cmocka_unit_test(test_snapshot_preserves_current_hole),
        cmocka_unit_test(test_precise_collection_may_sweep_but_sealing_compacts),
        cmocka_unit_test(test_sweep_off_compacts_survivors),
    };
    image = create_random_image(1, 2000);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    heap_close();
    free((void *)image.bytes);
    return failures;
}
