/* The five barriers, through the primitives that all code but the interpreter's handlers calls. */
#include <setjmp.h>
#include <stdarg.h>

#include "gc/verify.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

extern const Strategy strategy_shadow_heap;

static Image image;
static jmp_buf fault_jump;
static FaultKind fault_kind;

static void catch_fault(const Fault *fault) {
    fault_kind = fault->kind;
    longjmp(fault_jump, 1);
}

static void open_shadow_heap(void) {
    HeapConfig config = {.stress = 5, .verify = true};
    char error[SPEC_MAX_TEXT];
    assert_true(spec_parse(&config.spec, &strategy_shadow_heap, "", error));
    open_heap(config, image);
}

static void test_call_barrier_reports_every_store(UNUSED void **state) {
    open_shadow_heap();
    mutator_run(3000, &(MutatorLog){});
    assert_int_equal(heap.counters.collections_full, 3000 / 5);
}

static void test_shadow_heap_detects_missed_barrier(UNUSED void **state) {
    open_shadow_heap();
    Object *object = create_object(1);
    slot_init(&object->slots[0], value_from_test_cell(object));
    assert_int_equal(heap_collect(COLLECT_STRESS), HEAP_OK);
    slot_init(&object->slots[0], VALUE_NULL);
    verify_set_fault_handler(catch_fault);
    if (setjmp(fault_jump) == 0) {
        heap_collect(COLLECT_STRESS);
        fail();
    }
    verify_set_fault_handler(NULL);
    assert_int_equal(fault_kind, FAULT_BROKEN_INVARIANT);
}

static unsigned slow_path_count;

static void count_store(UNUSED Ref source, SlotId slot, Ref target) {
    assert_true(slot_is_value_slot(slot));
    /* The slot still has its old value. */
    assert_true(!slot_get_edge(slot) || slot_get_edge(slot)->offset != target.offset);
    slow_path_count++;
}

/* Stores a reference and a number, fills 20 slots with the reference and copies 10 of them. Returns
 * the number of slow-path calls. */
static unsigned count_slow_path_calls(BarrierKind kind, uint8_t gc_bits, uint8_t field_bits) {
    open_heap(parse_config("none"), image);
    Vector *vector = create_vector(40);
    vector->header.gc_bits = gc_bits;
    assert_true(barrier_resize_table(heap.arena.capacity / 32 + sizeof(uint32_t)));
    for (size_t i = 0; i < block_get_size(heap.barrier.table_block); i++)
        heap.barrier.table[i] = field_bits;
    heap.barrier.object_mask = 2;
    heap.barrier.kind = (uint8_t)kind;
    barrier_install(count_store);
    slow_path_count = 0;
    slot_store(vector, &vector->values[0], value_from_test_cell(vector));
    slot_store(vector, &vector->values[0], VALUE_TRUE);
    slots_store_fill(vector, vector->values + 1, value_from_test_cell(vector), 20);
    slots_store_copy(vector, vector->values + 25, vector->values + 5, 10);
    assert_true(value_is_identical(vector->values[34].value, value_from_test_cell(vector)));
    assert_true(value_is_int(vector->values[35].value));
    return slow_path_count;
}

static void test_slow_path_conditions(UNUSED void **state) {
    assert_int_equal(count_slow_path_calls(BARRIER_NONE, 2, 0xFF), 0);
    assert_int_equal(count_slow_path_calls(BARRIER_CARD, 2, 0xFF), 0);
    assert_int_equal(count_slow_path_calls(BARRIER_OBJECT, 1, 0xFF), 0);
    assert_int_equal(count_slow_path_calls(BARRIER_OBJECT, 2, 0), 31);
    assert_int_equal(count_slow_path_calls(BARRIER_FIELD, 2, 0), 0);
    assert_int_equal(count_slow_path_calls(BARRIER_FIELD, 0, 0xFF), 32);
    assert_int_equal(count_slow_path_calls(BARRIER_CALL, 0, 0), 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_call_barrier_reports_every_store),
        cmocka_unit_test(test_shadow_heap_detects_missed_barrier),
        cmocka_unit_test(test_slow_path_conditions),
    };
    image = create_random_image(1, 500);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
