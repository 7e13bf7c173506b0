/* Tests specific to sliding compaction: cell order, the old region, its schedule and aging. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "gc/parts/old_region.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

static Image image;

static void open_verified(const char *spec, uint64_t cap) {
    HeapConfig config = parse_config(spec);
    config.verify = true;
    config.cap = cap;
    open_heap(config, image);
}

static void run_collection(CollectRequest request) {
    assert_int_equal(heap_collect(request), HEAP_OK);
}

static uint32_t get_old_end(void) {
    return ((const OldRegion *)heap.strategy_state)->end;
}

/* "Fmm" is a full collection and two minor ones. */
static void expect_schedule(const char *kinds) {
    for (; *kinds; kinds++) {
        uint64_t fulls = heap.counters.collections_full;
        run_collection(COLLECT_STRESS);
        assert_int_equal(heap.counters.collections_full - fulls, *kinds == 'F');
    }
}

static void allocate_rooted_bytes(unsigned root, size_t size) {
    slot_init(get_root_slot(root), value_from_test_cell(cell_new(CELL_BYTES, size)));
}

/* Opens a sealed heap in which the roots that allocate_rooted_bytes() overwrites are empty, so that
 * no old cell dies later. */
static void open_sealed_heap(const char *spec) {
    open_verified(spec, 0);
    for (unsigned root = 0; root < 3; root++)
        slot_init(get_root_slot(root), VALUE_NULL);
    assert_int_equal(heap_seal(), HEAP_OK);
}

static void test_the_schedule_of_full_collections(UNUSED void **state) {
    open_verified("minor", 0);
    expect_schedule("FmmmmmmmmmmmmmmmFm");
    open_verified("cards,first-full=off,full-every=3", 0);
    expect_schedule("mmFmmF");
    open_sealed_heap("minor");
    expect_schedule("mm");
    open_verified("minor,first-full=off", 2 * MIB);
    allocate_rooted_bytes(0, MIB);
    expect_schedule("mFmF");
}

static void test_full_collection_before_growth(UNUSED void **state) {
    open_sealed_heap("minor,full-before-growth");
    expect_schedule("m");
    allocate_rooted_bytes(0, MIB);
    expect_schedule("Fm");
}

static void test_only_promotion_or_sealing_grows_the_old_region(UNUSED void **state) {
    open_sealed_heap("minor");
    uint32_t sealed = get_old_end();
    allocate_rooted_bytes(0, KIB);
    run_collection(COLLECT_MINOR);
    run_collection(COLLECT_PRECISE);
    assert_int_equal(get_old_end(), sealed);

    open_sealed_heap("minor,promote");
    allocate_rooted_bytes(0, KIB);
    run_collection(COLLECT_PRECISE);
    assert_int_equal(get_old_end(), sealed + KIB);
    allocate_rooted_bytes(1, (size_t)2 * sealed);
    expect_schedule("mFm");
}

static void test_cells_are_promoted_after_two_survivals(UNUSED void **state) {
    open_sealed_heap("aging");
    uint32_t sealed = get_old_end();
    allocate_rooted_bytes(0, KIB);
    allocate_rooted_bytes(1, 64);
    run_collection(COLLECT_MINOR);
    assert_int_equal(get_old_end(), sealed);
    run_collection(COLLECT_PRECISE);
    assert_int_equal(get_old_end(), sealed);
    slot_init(get_root_slot(1), VALUE_NULL);
    allocate_rooted_bytes(2, sealed);
    expect_schedule("m");
    assert_int_equal(get_old_end(), sealed + KIB);
    expect_schedule("mFm");
    assert_int_equal(get_old_end(), sealed + KIB + sealed);
}

static void test_remembered_set_overflow(UNUSED void **state) {
    const char *specs[] = {"minor", "minor,walk=generic", "cards", "cards,card-size=16"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        open_verified(specs[i], 0);
        size_t length = 2 * REMEMBERED_CAPACITY + 5;
        slot_init(get_root_slot(0), value_from_test_cell(create_vector(length)));
        assert_int_equal(heap_seal(), HEAP_OK);
        Vector *vector = get_root_cell(0);
        for (size_t at = 0; at < length; at++) {
            create_object(1);
            slot_store(vector, &vector->values[at], value_from_test_cell(create_object(0)));
        }
        run_collection(COLLECT_MINOR);
        assert_int_equal(heap.counters.live_bytes, get_old_end() + length * sizeof(Object));
    }
}

static void test_walk_skips_replaced_stack(UNUSED void **state) {
    open_sealed_heap("minor");
    Stack *replaced = slot_get_cell(heap_roots()->stack);
    slot_init(&replaced->values[0], value_from_test_cell(cell_new(CELL_BYTES, KIB)));
    slot_init_ref(&heap_roots()->stack, cell_new(CELL_STACK, sizeof(Stack)));
    run_collection(COLLECT_MINOR);
    assert_int_equal(heap.counters.live_bytes, get_old_end() + sizeof(Stack));
}

static void test_the_card_limit_follows_the_old_region(UNUSED void **state) {
    const char *specs[] = {"cards", "cards,ignore-cards"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        open_verified(specs[i], 0);
        mutator_run(500, &(MutatorLog){});
        run_collection(COLLECT_PRECISE);
        assert_true(get_old_end() < image.size);
        assert_int_equal(heap.barrier.card_limit, get_old_end());
    }
}

static size_t count_dirty_cards(void) {
    size_t count = 0;
    for (size_t card = 0; card << heap.barrier.card_shift < get_old_end(); card++)
        count += heap.barrier.table[card];
    return count;
}

static void test_cards_stay_dirty_only_while_they_refer_to_young_cells(UNUSED void **state) {
    open_verified("cards", 0);
    slot_init(get_root_slot(0), value_from_test_cell(create_vector(1000)));
    assert_int_equal(heap_seal(), HEAP_OK);
    assert_int_equal(count_dirty_cards(), 0);
    Vector *vector = get_root_cell(0);
    slots_store_fill(vector, vector->values, VALUE_TRUE, 64 * 3 + 1);
    assert_int_equal(count_dirty_cards(), 4);
    slot_store(vector, &vector->values[999], value_from_test_cell(create_object(0)));
    run_collection(COLLECT_MINOR);
    assert_int_equal(count_dirty_cards(), 1);
}

/* A weak table's capacity depends on when its entries were cleared, so the program that runs here
 * is collected only once it has ended. */
static void *hash_cells_after_collections(const char *spec, unsigned minors, unsigned fulls) {
    open_verified(spec, 0);
    mutator_run(2000, &(MutatorLog){});
    while (minors-- > 0)
        run_collection(COLLECT_MINOR);
    while (fulls-- > 0)
        run_collection(COLLECT_PRECISE);
    return memcpy(malloc(bump_space_length()), heap.base, bump_space_length());
}

static void test_repeated_collections_are_idempotent(UNUSED void **state) {
    const char *specs[] = {"compact,growth=50", "minor,growth=50", "cards,growth=50",
                           "cheney,growth=50"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        void *once = hash_cells_after_collections(specs[i], 0, 1);
        uint32_t length = bump_space_length();
        void *again = hash_cells_after_collections(specs[i], 3, 2);
        assert_int_equal(bump_space_length(), length);
        assert_memory_equal(once, again, length);
        free(once);
        free(again);
    }
}

static void test_only_move_all_moves_a_heap_without_garbage(UNUSED void **state) {
    open_verified("compact", 0);
    create_object(0);
    run_collection(COLLECT_PRECISE);
    assert_int_equal(heap.counters.moved_bytes, 0);
    heap.checks.move_all = true;
    for (int round = 0; round < 3; round++) {
        uint32_t stack = heap_roots()->stack.target.offset;
        run_collection(COLLECT_PRECISE);
        assert_int_not_equal(heap_roots()->stack.target.offset, stack);
    }
}

/* The padding cell is never written or moved, so its pages are never committed. */
static void test_offsets_beyond_two_gibibytes(UNUSED void **state) {
    open_heap(parse_config("none"), image);
    mutator_run(300, &(MutatorLog){});
    uint64_t expected = heap_hash_graph();
    const char *specs[] = {"cards", "aging"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        HeapConfig config = parse_config(specs[i]);
        config.cap = HEAP_MAX_CAP;
        open_heap(config, image);
        slot_init(get_root_slot(SPARE_ROOT),
                  value_from_test_cell(cell_new_raw(CELL_BYTES, (size_t)3 * GIB)));
        run_collection(COLLECT_MINOR);
        mutator_run(100, &(MutatorLog){});
        run_collection(COLLECT_MINOR);
        mutator_run(200, &(MutatorLog){});
        slot_init(get_root_slot(SPARE_ROOT), value_from_int(0));
        run_collection(COLLECT_PRECISE);
        assert_int_equal(heap_hash_graph(), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_schedule_of_full_collections),
        cmocka_unit_test(test_full_collection_before_growth),
        cmocka_unit_test(test_only_promotion_or_sealing_grows_the_old_region),
        cmocka_unit_test(test_cells_are_promoted_after_two_survivals),
        cmocka_unit_test(test_remembered_set_overflow),
        cmocka_unit_test(test_the_card_limit_follows_the_old_region),
        cmocka_unit_test(test_walk_skips_replaced_stack),
        cmocka_unit_test(test_cards_stay_dirty_only_while_they_refer_to_young_cells),
        cmocka_unit_test(test_repeated_collections_are_idempotent),
        cmocka_unit_test(test_only_move_all_moves_a_heap_without_garbage),
        cmocka_unit_test(test_offsets_beyond_two_gibibytes),
    };
    image = create_random_image(1, 2000);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
