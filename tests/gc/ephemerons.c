/* Weak tables under every strategy that collects. The verifier is on, so each collection is also
 * checked against its independent fixpoint. */
#include <setjmp.h>
#include <stdarg.h>

#include "gc/table.h"
#include "strategies/list.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

enum { TABLE_ROOT, KEY_ROOT, OTHER_ROOT };

static Image empty_image;

static void for_each_collector(void (*test)(void)) {
    for (const Strategy *const *strategy = strategies; *strategy; strategy++) {
        if (!(*strategy)->collect)
            continue;
        HeapConfig config = parse_config((*strategy)->name);
        config.verify = true;
        open_heap(config, empty_image);
        test();
    }
}

static Table *create_rooted_table(unsigned root, uint32_t capacity) {
    slot_init(get_root_slot(root), value_from_test_cell(table_new(CELL_WEAK_TABLE, capacity)));
    return get_root_cell(root);
}

static uint32_t collect_and_count_entries(CollectRequest request) {
    assert_int_equal(heap_collect(request), HEAP_OK);
    return ((Table *)get_root_cell(TABLE_ROOT))->count;
}

/* The chain is long enough that a quadratic fixpoint, one link per iteration, would take
 * minutes. */
enum { CHAIN_LENGTH = 1 << 17 };

static void check_reversed_chain(void) {
    Table *table = create_rooted_table(TABLE_ROOT, CHAIN_LENGTH);
    Value next = VALUE_NULL;
    for (unsigned i = 0; i < CHAIN_LENGTH; i++) {
        Value key = value_from_test_cell(create_object(0));
        add_entry(table, key, next);
        next = key;
    }
    slot_init(get_root_slot(KEY_ROOT), next);
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), CHAIN_LENGTH);
    slot_init(get_root_slot(KEY_ROOT), VALUE_NULL);
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 0);
    assert_int_equal(heap.counters.weak_entries_cleared, CHAIN_LENGTH);
}

/* Each table is reachable only through the previous one, and all share one key. */
static void check_table_chain(void) {
    Value key = value_from_test_cell(create_object(0)), next = VALUE_NULL;
    for (unsigned i = 0; i < CHAIN_LENGTH / 2; i++) {
        add_entry(create_rooted_table(TABLE_ROOT, 1), key, next);
        next = get_root_slot(TABLE_ROOT)->value;
    }
    slot_init(get_root_slot(KEY_ROOT), key);
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 1);
    assert_int_equal(heap.counters.weak_entries_cleared, 0);
}

static void check_key_referenced_by_own_value(void) {
    Object *key = create_object(0), *value = create_object(1);
    slot_init(&value->slots[0], value_from_test_cell(key));
    add_entry(create_rooted_table(TABLE_ROOT, 1), value_from_test_cell(key),
              value_from_test_cell(value));
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 0);
}

static void check_key_referenced_by_other_table(void) {
    Value key = value_from_test_cell(create_object(0));
    slot_init(get_root_slot(KEY_ROOT), value_from_test_cell(create_object(0)));
    add_entry(create_rooted_table(OTHER_ROOT, 1), get_root_slot(KEY_ROOT)->value, key);
    add_entry(create_rooted_table(TABLE_ROOT, 1), key, VALUE_TRUE);
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 1);
    slot_init(get_root_slot(OTHER_ROOT), VALUE_NULL);
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 0);
}

static void check_old_table_with_young_entries(void) {
    slot_init(get_root_slot(KEY_ROOT), value_from_test_cell(create_object(0)));
    add_entry(create_rooted_table(TABLE_ROOT, 4), get_root_slot(KEY_ROOT)->value, VALUE_TRUE);
    assert_int_equal(heap_seal(), HEAP_OK);
    assert_int_equal(collect_and_count_entries(COLLECT_MINOR), 1);

    Table *table = get_root_cell(TABLE_ROOT);
    add_entry(table, value_from_test_cell(create_object(0)), VALUE_TRUE);
    slot_init(get_root_slot(OTHER_ROOT), value_from_test_cell(create_object(0)));
    add_entry(table, get_root_slot(OTHER_ROOT)->value, value_from_test_cell(create_object(0)));
    table_set_value(table, &table->entries[0], value_from_test_cell(create_object(0)));
    collect_and_count_entries(COLLECT_MINOR);
    assert_non_null(find_entry(get_root_cell(TABLE_ROOT), get_root_slot(OTHER_ROOT)->value));
    assert_int_equal(collect_and_count_entries(COLLECT_PRECISE), 2);
}

static void test_long_chains_take_linear_time(UNUSED void **state) {
    for_each_collector(check_reversed_chain);
    for_each_collector(check_table_chain);
}

static void test_key_reachability(UNUSED void **state) {
    for_each_collector(check_key_referenced_by_own_value);
    for_each_collector(check_key_referenced_by_other_table);
}

static void test_old_tables(UNUSED void **state) {
    for_each_collector(check_old_table_with_young_entries);
}

static void test_old_entry_count(UNUSED void **state) {
    open_heap(parse_config("minor"), empty_image);
    slot_init(get_root_slot(KEY_ROOT), value_from_test_cell(create_object(0)));
    add_entry(create_rooted_table(TABLE_ROOT, 2), get_root_slot(KEY_ROOT)->value, VALUE_TRUE);
    assert_int_equal(heap_seal(), HEAP_OK);
    slot_init(get_root_slot(OTHER_ROOT), value_from_test_cell(create_object(0)));
    add_entry(get_root_cell(TABLE_ROOT), get_root_slot(OTHER_ROOT)->value, VALUE_TRUE);
    assert_int_equal(collect_and_count_entries(COLLECT_MINOR), 2);
    assert_int_equal(((Table *)get_root_cell(TABLE_ROOT))->old_entry_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_long_chains_take_linear_time),
        cmocka_unit_test(test_key_reachability),
        cmocka_unit_test(test_old_tables),
        cmocka_unit_test(test_old_entry_count),
    };
    empty_image = create_random_image(0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
