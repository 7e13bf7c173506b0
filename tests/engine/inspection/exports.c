/* exports SNAPSHOT TRACE INSTRUCTIONS: validates the files that explain.sh exports for its linked
 * list. */
#include "gc/base.h"
#include <jansson.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { NODE_NAME = 1, NODE_EDGE_COUNT = 4, NODE_FIELDS = 6 };
enum { EDGE_TYPE, EDGE_NAME, EDGE_TARGET, EDGE_FIELDS, PROPERTY_EDGE = 2 };

static char **arguments;

static size_t get_integer_at(const json_t *array, size_t index) {
    assert_true(json_is_integer(json_array_get(array, index)));
    return (size_t)json_integer_value(json_array_get(array, index));
}

static size_t get_integer(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static bool is_named(const json_t *snapshot, size_t string_index, const char *name) {
    const json_t *text = json_array_get(json_object_get(snapshot, "strings"), string_index);
    assert_non_null(text);
    return strcmp(json_string_value(text), name) == 0;
}

static void test_snapshot_contains_the_list(UNUSED void **state) {
    json_auto_t *file = json_load_file(arguments[1], 0, NULL);
    const json_t *nodes = json_object_get(file, "nodes"), *edges = json_object_get(file, "edges");
    const json_t *counts = json_object_get(file, "snapshot");
    assert_int_equal(json_array_size(nodes), NODE_FIELDS * get_integer(counts, "node_count"));
    assert_int_equal(json_array_size(edges), EDGE_FIELDS * get_integer(counts, "edge_count"));
    size_t edge = 0, link_count = 0;
    for (size_t node = 0; node < json_array_size(nodes); node += NODE_FIELDS) {
        for (size_t remaining = get_integer_at(nodes, node + NODE_EDGE_COUNT); remaining--;
             edge += EDGE_FIELDS) {
            size_t target = get_integer_at(edges, edge + EDGE_TARGET);
            assert_int_equal(target % NODE_FIELDS, 0);
            link_count += is_named(file, get_integer_at(nodes, target + NODE_NAME), "Link") &&
                          get_integer_at(edges, edge + EDGE_TYPE) == PROPERTY_EDGE &&
                          is_named(file, get_integer_at(edges, edge + EDGE_NAME), "next");
        }
    }
    assert_int_equal(edge, json_array_size(edges));
    assert_int_equal(link_count, 50000);
}

static void test_trace_phases_cover_the_run(UNUSED void **state) {
    json_auto_t *file = json_load_file(arguments[2], 0, NULL);
    const json_t *events = json_object_get(file, "traceEvents");
    long end = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (strcmp(json_string_value(json_object_get(event, "ph")), "X") != 0 ||
            get_integer(event, "tid") != 2)
            continue;
        assert_int_equal(lround(1000 * json_number_value(json_object_get(event, "ts"))), end);
        end += lround(1000 * json_number_value(json_object_get(event, "dur")));
    }
    assert_int_equal(end, strtol(arguments[3], NULL, 10));
}

int main(int argc, char **argv) {
    assert(argc == 4);
    arguments = argv;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_snapshot_contains_the_list),
        cmocka_unit_test(test_trace_phases_cover_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
