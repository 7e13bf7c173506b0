/* The threshold and capacity rules, with the test values that djs publishes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "gc/arena.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

static Image empty_image;

static void open_with_options(const char *spec) {
    open_heap(parse_config(spec), empty_image);
}

static uint32_t compute_threshold(uint32_t live) {
    sizing_update((Survivors){.live = live});
    return heap.threshold;
}

static void test_the_default_threshold(UNUSED void **state) {
    open_with_options("compact");
    assert_int_equal(compute_threshold(0), 262144);
    assert_int_equal(compute_threshold(300000), 655360);
    assert_int_equal(compute_threshold(MIB), 2 * MIB);
    heap.arena.limit = 1000;
    assert_int_equal(compute_threshold(900), 950);
    assert_int_equal(compute_threshold(1200), 1200);
    /* Rounding 600000 up would exceed half the headroom. */
    heap.arena.limit = 920000;
    assert_int_equal(compute_threshold(300000), 600000);
}

static void test_other_factors(UNUSED void **state) {
    open_with_options("compact,growth=1.25,round=1");
    assert_int_equal(compute_threshold(4000000), 5000000);
    assert_int_equal(compute_threshold(400000), 400000 + 256 * KIB);
    open_with_options("compact,growth=3,min-growth=1M");
    assert_int_equal(compute_threshold(MIB), 3 * MIB);
    assert_int_equal(compute_threshold(0), MIB);
}

static void test_extra_growth_for_young_survivors(UNUSED void **state) {
    open_with_options("minor,young-extra=2");
    sizing_update((Survivors){.live = 3 * MIB, .old = MIB});
    assert_int_equal(heap.threshold, 10 * MIB);
    open_with_options("minor,young-extra=1,young-extra-max=256K");
    sizing_update((Survivors){.live = 3 * MIB, .old = MIB});
    assert_int_equal(heap.threshold, 6 * MIB + 256 * KIB);
}

static void test_discounted_bytes_add_no_headroom(UNUSED void **state) {
    open_with_options("aging");
    sizing_update((Survivors){.live = 3 * MIB, .discounted = 2 * MIB});
    assert_int_equal(heap.threshold, 4 * MIB);
}

static uint32_t compute_square_root_headroom(uint32_t traced, size_t bytes_per_safepoint) {
    open_with_options("compact,sizing=sqrt,sqrt-scale=100,round=1,min-growth=1K");
    cell_new(CELL_BYTES, bytes_per_safepoint);
    heap.countdown--;
    sizing_update((Survivors){.live = 8 * MIB, .traced = traced});
    return heap.threshold - 8 * MIB;
}

static void test_the_square_root_rule(UNUSED void **state) {
    assert_int_equal(compute_square_root_headroom(1000000, 64), 100 * 1000 * 8);
    assert_int_equal(compute_square_root_headroom(4000000, 64), 100 * 2000 * 8);
    assert_int_equal(compute_square_root_headroom(1000000, 256), 100 * 1000 * 16);
}

static void test_capacity_grows_up_to_the_threshold_then_by_quarters(UNUSED void **state) {
    open_with_options("compact");
    heap.threshold = 1000000;
    assert_int_equal(sizing_get_grown_capacity(0, 16, GROWTH_FOR_OVERSHOOT), 4096);
    assert_int_equal(sizing_get_grown_capacity(100000, 100008, GROWTH_FOR_OVERSHOOT), 200000);
    assert_int_equal(sizing_get_grown_capacity(100000, 300000, GROWTH_FOR_OVERSHOOT), 300000);
    assert_int_equal(sizing_get_grown_capacity(600000, 600008, GROWTH_FOR_OVERSHOOT), 1000000);
    assert_int_equal(sizing_get_grown_capacity(1000000, 1000008, GROWTH_FOR_OVERSHOOT), 1250000);
    assert_int_equal(sizing_get_grown_capacity(1000000, 3000000, GROWTH_FOR_OVERSHOOT), 3000000);
    open_with_options("compact,capacity-growth=1.5,capacity-stop=off");
    assert_int_equal(sizing_get_grown_capacity(1000000, 1000008, GROWTH_FOR_OVERSHOOT), 1500000);
}

static uint32_t get_capacity_after_collection(const char *spec, uint32_t before) {
    open_with_options(spec);
    assert_int_equal(arena_reach(before), HEAP_OK);
    assert_int_equal(heap.arena.capacity, before);
    heap.threshold = 2 * MIB;
    arena_resize_after_collection(MIB);
    return heap.arena.capacity;
}

static void test_capacity_after_a_collection(UNUSED void **state) {
    assert_int_equal(get_capacity_after_collection("compact", 4 * MIB), 4 * MIB);
    assert_int_equal(get_capacity_after_collection("compact", 5 * MIB), 2 * MIB);
    assert_int_equal(get_capacity_after_collection("compact", MIB), MIB);
    assert_int_equal(get_capacity_after_collection("compact,capacity-after=shrink", 3 * MIB), MIB);
    assert_int_equal(get_capacity_after_collection("compact,capacity-after=reserve", MIB), 2 * MIB);
    assert_int_equal(get_capacity_after_collection("compact,capacity-after=reserve", 3 * MIB),
                     3 * MIB);
    assert_int_equal(
        get_capacity_after_collection("compact,capacity-after=shrink-reserve", 3 * MIB), 2 * MIB);
    assert_int_equal(get_capacity_after_collection("compact,slack=always", MIB),
                     2 * MIB + 128 * KIB);
}

static void test_a_base_image_of_322_kb_starts_with_11_pages(UNUSED void **state) {
    open_heap(parse_config("none"), empty_image);
    slot_init(get_root_slot(0),
              value_from_test_cell(cell_new(CELL_BYTES, 322368 - empty_image.size)));
    Image image = heap_export_image(NULL, 0);
    open_heap(parse_config("minor"), image);
    assert_int_equal(heap.arena.capacity, 11 * 64 * KIB);
    cell_new(CELL_BYTES, MIB / 2);
    assert_int_equal(heap_seal(), HEAP_OK);
    assert_int_equal(heap.arena.capacity, 11 * 64 * KIB);
    open_heap(parse_config("minor,slack=never"), image);
    assert_int_equal(heap.arena.capacity, 10 * 64 * KIB);
    free((void *)image.bytes);
}

static void test_reaching_threshold_requests_collection(UNUSED void **state) {
    open_with_options("compact");
    cell_new(CELL_BYTES, heap.threshold - empty_image.size - CELL_MIN_SIZE);
    assert_true(heap.countdown > 0);
    cell_new(CELL_BYTES, CELL_MIN_SIZE);
    assert_int_equal(heap.countdown, 0);
    assert_int_equal(heap_get_consumed_fuel(), 0);
}

static void test_reserve_is_enabled_and_disabled(UNUSED void **state) {
    HeapConfig config = parse_config("compact");
    config.cap = 2 * MIB;
    open_heap(config, empty_image);
    uint32_t limit = 2 * MIB - 64 * KIB;
    assert_int_equal(arena_reach(limit + 1), HEAP_AT_CAP);
    slot_init(get_root_slot(0),
              value_from_test_cell(cell_new(CELL_BYTES, limit - empty_image.size)));
    heap_enable_reserve();
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
    assert_int_equal(arena_reach(config.cap), HEAP_OK);
    assert_int_equal(arena_reach(config.cap + 1), HEAP_AT_CAP);
    slot_init(get_root_slot(0), VALUE_NULL);
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
    assert_int_equal(arena_reach(limit + 1), HEAP_AT_CAP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_default_threshold),
        cmocka_unit_test(test_other_factors),
        cmocka_unit_test(test_extra_growth_for_young_survivors),
        cmocka_unit_test(test_discounted_bytes_add_no_headroom),
        cmocka_unit_test(test_the_square_root_rule),
        cmocka_unit_test(test_capacity_grows_up_to_the_threshold_then_by_quarters),
        cmocka_unit_test(test_capacity_after_a_collection),
        cmocka_unit_test(test_a_base_image_of_322_kb_starts_with_11_pages),
        cmocka_unit_test(test_reaching_threshold_requests_collection),
        cmocka_unit_test(test_reserve_is_enabled_and_disabled),
    };
    empty_image = create_random_image(0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
