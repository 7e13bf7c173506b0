/* The minheap search, on programs whose failures are not monotonic. */
#include "analysis/scheduler/search.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static Search run_search(uint64_t initial_size, uint64_t max_size, bool (*is_passing)(uint64_t)) {
    Search search = {.unit = 1, .initial_size = initial_size, .max_size = max_size};
    uint64_t sizes[SEARCH_MAX_PROPOSALS];
    for (size_t count; (count = search_propose(&search, sizes));) {
        for (size_t i = 0; i < count; i++) {
            assert_in_range(sizes[i], 1, max_size);
            search_record(&search, sizes[i], is_passing(sizes[i]));
        }
        assert_in_range(search.probe_count, 1, 100);
    }
    return search;
}

static void assert_sizes(Search search, uint64_t expected_min, uint64_t expected_stable) {
    assert_int_equal(search_get_min_size(&search), expected_min);
    assert_int_equal(search_get_stable_size(&search), expected_stable);
    free(search.probes);
}

/* A first-fit heap that collects when full, and allocates 2 (dies), 1, 2 (dies), 2 and 3. */
static bool passes_first_fit(uint64_t size) {
    return size == 6 || size >= 10;
}

static void test_finds_a_pass_below_the_boundary(UNUSED void **state) {
    assert_sizes(run_search(1, 16, passes_first_fit), 6, 10);
}

/* Bisection from 1024 and 2048 tests no size between 1200 and 1250. */
static bool passes_with_gap(uint64_t size) {
    return size >= 1100 && (size < 1200 || size > 1250);
}

static void test_finds_a_failure_above_the_boundary(UNUSED void **state) {
    assert_sizes(run_search(256, MIB, passes_with_gap), 1100, 1251);
}

static uint64_t required_size;

static bool passes_monotonically(uint64_t size) {
    return size >= required_size;
}

static void test_is_exact_when_failure_is_monotonic(UNUSED void **state) {
    for (required_size = 1; required_size <= 2000; required_size++)
        assert_sizes(run_search(256, 2000, passes_monotonically), required_size, required_size);
    assert_sizes(run_search(256, 2000, passes_monotonically), 0, 0);
}

/* Runs that barely fit are the slow ones, so their number must not grow with the heap. */
static void test_finds_a_large_size_to_a_thousandth(UNUSED void **state) {
    for (required_size = 2001; required_size < 4 * MIB; required_size += required_size / 7) {
        Search search = run_search(256, 4 * MIB, passes_monotonically);
        assert_in_range(search_get_stable_size(&search), required_size,
                        required_size + required_size / 1000);
        size_t near_boundary_count = 0;
        for (size_t i = 0; i < search.probe_count; i++)
            near_boundary_count += llabs((long long)(search.probes[i].size - required_size)) <=
                                   (long long)required_size / 100;
        assert_in_range(near_boundary_count, 1,
                        8); /* the two ends, and six halvings of 2% to 0.05% */
        free(search.probes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_finds_a_pass_below_the_boundary),
        cmocka_unit_test(test_finds_a_failure_above_the_boundary),
        cmocka_unit_test(test_is_exact_when_failure_is_monotonic),
        cmocka_unit_test(test_finds_a_large_size_to_a_thousandth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
