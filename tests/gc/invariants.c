/* The invariants of marksweep, immix and rc hold, and the verifier detects a violation of each. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "gc/parts/lines.h"
#include "gc/parts/pools.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

static Image image;

/* Opens a heap with one old object, which root 0 refers to. */
static Object *open_with_old_object(const char *spec) {
    open_heap(parse_config(spec), image);
    slot_init(get_root_slot(0), value_from_test_cell(create_object(2)));
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
    assert_null(heap.strategy->verify().problem);
    return get_root_cell(0);
}

static void expect_violation(const char *words, const void *cell) {
    Violation violation = heap.strategy->verify();
    assert_non_null(violation.problem);
    assert_non_null(strstr(violation.problem, words));
    assert_int_equal(violation.cell.offset, ref_from_pointer(cell).offset);
}

static void test_unlogged_old_to_young_reference_is_detected(UNUSED void **state) {
    const char *const specs[] = {"marksweep", "immix,sticky"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Object *source = open_with_old_object(specs[i]);
        slot_init(&source->slots[0], value_from_test_cell(create_object(1)));
        expect_violation("unmarked", source);
    }
}

static void test_black_to_white_reference_is_detected(UNUSED void **state) {
    Object *source = open_with_old_object("marksweep,generational=off,mark-slice=64");
    /* The roots are scanned in order and the stack is popped from the top. */
    Vector *long_work = create_vector(1000);
    slot_init(get_root_slot(0), value_from_test_cell(long_work));
    slot_init(get_root_slot(1), value_from_test_cell(source));
    source->header.gc_bits = 0;
    uint64_t collections = heap.counters.collections_full;
    while (source->header.gc_bits == 0)
        assert_int_equal(heap_collect(COLLECT_DUE), HEAP_OK);
    assert_int_equal(heap.counters.collections_full, collections);
    slot_store(source, &source->slots[0], value_from_test_cell(create_object(1)));
    assert_null(heap.strategy->verify().problem);
    slot_init(&source->slots[1], value_from_test_cell(create_object(1)));
    expect_violation("unmarked", source);
}

static void test_no_live_cell_is_on_a_free_list(UNUSED void **state) {
    Object *object = open_with_old_object("marksweep");
    /* The state of these strategies starts with the page space, which their other space follows. */
    FreeListSpace *pools = (FreeListSpace *)((PageSpace *)heap.strategy_state + 1);
    pools->lists[get_size_class(object->header.size)].first = ref_from_pointer(object);
    expect_violation("free list", object);
}

static void test_no_live_cell_is_in_a_free_line(UNUSED void **state) {
    const char *const specs[] = {"immix", "rc"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Object *object = open_with_old_object(specs[i]);
        *immix_space_get_line(heap.strategy_state, ref_from_pointer(object).offset) = LINE_FREE;
        expect_violation("free line", object);
    }
}

static void test_counts_equal_a_recount(UNUSED void **state) {
    Object *object = open_with_old_object("rc");
    object->header.gc_bits++;
    expect_violation("higher", object);
    object = open_with_old_object("rc");
    slot_init(&object->slots[0], value_from_test_cell(object));
    expect_violation("lower", object);
}

static int make_image(UNUSED void **state) {
    image = create_random_image(1, 100);
    return 0;
}

static int free_image(UNUSED void **state) {
    heap_close();
    free((void *)image.bytes);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_unlogged_old_to_young_reference_is_detected),
        cmocka_unit_test(test_black_to_white_reference_is_detected),
        cmocka_unit_test(test_no_live_cell_is_on_a_free_list),
        cmocka_unit_test(test_no_live_cell_is_in_a_free_line),
        cmocka_unit_test(test_counts_equal_a_recount),
    };
    return cmocka_run_group_tests(tests, make_image, free_image);
}
