/* Every listed strategy, with each of its options changed in turn, on seeded random heap graphs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "gc/pause.h"
#include "strategies/list.h"
#include "tests/gc/mutator.h"

#include <cmocka.h>

enum { IMAGE_STEPS = 3000, STEPS = 4000, SEED_COUNT = 3 };

typedef struct {
    HeapConfig config;
    uint64_t slice;
    bool restore;
    bool seal; /* halfway */
} RunOptions;

typedef struct {
    uint64_t image_hash, graph_hash, fuel;
    HeapCounters counters;
    MutatorLog log;
} RunResult;

static Image images[SEED_COUNT];
static uint64_t expected_hashes[SEED_COUNT];

static void run_steps(RunOptions run_options, unsigned steps, MutatorLog *log) {
    while (steps > 0) {
        heap_set_fuel(run_options.slice ? run_options.slice : UINT64_MAX);
        steps -= mutator_run(steps, log);
        if (run_options.restore) {
            const uint8_t *base = heap.base;
            assert_int_equal(heap_restore(heap_save()), HEAP_OK);
            assert_ptr_not_equal(heap.base, base);
        }
    }
}

static RunResult finish_run(RunOptions run_options) {
    RunResult result = {};
    run_steps(run_options, STEPS / 2, &result.log);
    while (run_options.seal && heap_seal() != HEAP_OK)
        result.log.allocation_failure_count++;
    run_steps(run_options, STEPS / 2, &result.log);
    result.image_hash = heap_hash_image();
    result.graph_hash = heap_hash_graph();
    result.fuel = heap_get_consumed_fuel();
    result.counters = heap.counters;
    return result;
}

static RunResult run_mutator(RunOptions run_options, int seed) {
    open_heap(run_options.config, images[seed]);
    return finish_run(run_options);
}

/* Returns a configuration with thresholds low enough for these short runs to reach. */
static HeapConfig create_eager_config(const Strategy *strategy) {
    char spec[SPEC_MAX_TEXT];
    (void)snprintf(spec, sizeof spec, "%s,growth=1.2,min-growth=8K,round=8", strategy->name);
    return parse_config(spec);
}

#define FOR_EACH_COLLECTOR(strategy)                                                               \
    for (const Strategy *const *at = strategies, *strategy; (strategy = *at); at++)                \
        if (strategy->collect)

static void assert_graph_preserved(HeapConfig config, int seed) {
    config.verify = true;
    RunResult result = run_mutator((RunOptions){config, .seal = seed == 1}, seed);
    if (result.graph_hash != expected_hashes[seed]) {
        char options[SPEC_MAX_TEXT];
        spec_format_options(&config.spec, options);
        fail_msg("%s,%s changed the graph of seed %d", config.spec.strategy->name, options, seed);
    }
    assert_int_equal(result.fuel, STEPS);
    assert_true(!config.stress ||
                result.counters.collections_minor + result.counters.collections_full > 0);
    assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
    assert_int_equal(heap_hash_graph(), expected_hashes[seed]);
}

static void test_every_strategy_preserves_graph(UNUSED void **state) {
    FOR_EACH_COLLECTOR(strategy) {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            HeapConfig config = create_eager_config(strategy);
            assert_graph_preserved(config, seed);
            config.stress = 17;
            assert_graph_preserved(config, seed);
            config.stress = 61;
            config.checks = (HeapChecks){.move_all = true, .poison = true, .tiny_mark_stack = true};
            assert_graph_preserved(config, seed);
        }
    }
}

static uint32_t get_non_default_value(const Option *option, int which) {
    if (option->type == OPTION_FLAG)
        return !option->initial;
    if (option->type != OPTION_CHOICE)
        return which ? option->max : option->min;
    uint32_t count = 2;
    while (option->choices[count])
        count++;
    return (option->initial + 1 + (uint32_t)which % (count - 1)) % count;
}

static size_t count_own_options(const Strategy *strategy) {
    size_t count = 0;
    while (strategy->options && strategy->options[count].name)
        count++;
    return count;
}

static void test_every_option_preserves_graph(UNUSED void **state) {
    FOR_EACH_COLLECTOR(strategy) {
        const Option *option;
        for (size_t i = 0; (option = spec_get_option(strategy, i)); i++) {
            /* Each sizing option is tested in turn at its minimum or maximum. */
            bool own = i < count_own_options(strategy);
            for (int which = 0; which < 2; which++) {
                if (!own && (at - strategies) % 2 != which)
                    continue;
                HeapConfig config = create_eager_config(strategy);
                config.spec.values[i] = get_non_default_value(option, which);
                config.checks.poison = true;
                config.verify = true;
                config.stress = 151;
                RunResult result = run_mutator((RunOptions){config, .seal = which}, which);
                if (result.graph_hash != expected_hashes[which])
                    fail_msg("%s: option %s changed the graph", strategy->name, option->name);
            }
        }
    }
}

static void test_slices_and_restores_preserve_image(UNUSED void **state) {
    FOR_EACH_COLLECTOR(strategy) {
        for (uint64_t stress = 0; stress <= 23; stress += 23) {
            HeapConfig config = create_eager_config(strategy);
            config.stress = stress;
            RunResult whole = run_mutator((RunOptions){config, .seal = true}, 0);
            const RunOptions others[] = {{config, .slice = 1, .seal = true},
                                         {config, .slice = 97, .restore = true, .seal = true}};
            for (size_t i = 0; i < COUNT_OF(others); i++)
                assert_int_equal(run_mutator(others[i], 0).image_hash, whole.image_hash);
            assert_int_not_equal(run_mutator((RunOptions){config, .seal = true}, 1).image_hash,
                                 whole.image_hash);
        }
    }
}

static void test_snapshot_rollback(UNUSED void **state) {
    FOR_EACH_COLLECTOR(strategy) {
        RunOptions run_options = {.config = create_eager_config(strategy)};
        run_mutator(run_options, 2);
        Snapshot *snapshot = heap_save();
        uint64_t first_time = finish_run(run_options).image_hash;
        assert_int_equal(heap_restore(snapshot), HEAP_OK);
        assert_int_equal(finish_run(run_options).image_hash, first_time);
    }
}

static void test_host_allocation_failures(UNUSED void **state) {
    uint64_t refusals = 0;
    FOR_EACH_COLLECTOR(strategy) {
        /* Shrinking the arena forces host requests even from a strategy whose collections make
         * none. */
        char spec[SPEC_MAX_TEXT];
        (void)snprintf(spec, sizeof spec, "%s,capacity-after=shrink", strategy->name);
        RunOptions run_options = {parse_config(spec), .seal = true};
        run_options.config.stress = STEPS / 5;
        run_options.config.verify = true;
        uint64_t first = host_get_request_count();
        run_mutator(run_options, 0);
        uint64_t request_count = host_get_request_count() - first;
        for (uint64_t nth = 1; nth <= request_count; nth++) {
            heap_close();
            host_inject_failure(nth);
            HeapStatus status = heap_open(&run_options.config, images[0]);
            if (status != HEAP_OK) {
                assert_int_equal(status, HEAP_HOST_REFUSED);
                continue;
            }
            RunResult result = finish_run(run_options);
            assert_int_equal(result.graph_hash, expected_hashes[0]);
            refusals += result.log.allocation_failure_count;
        }
        host_inject_failure(0);
    }
    assert_true(refusals > 0);
}

static size_t allocated_bytes, peak_bytes;

static void track_peak(UNUSED Block block, UNUSED BlockUse use, size_t old_size, size_t new_size) {
    allocated_bytes += new_size - old_size;
    peak_bytes = size_max(peak_bytes, allocated_bytes);
}

static void test_a_budget_is_never_exceeded(UNUSED void **state) {
    heap_close();
    host_observe(track_peak);
    FOR_EACH_COLLECTOR(strategy) {
        unsigned opened = 0;
        for (uint64_t budget = 100 * KIB; budget < (uint64_t)2 * MIB; budget += budget / 4) {
            RunOptions run_options = {.config = parse_config(strategy->name)};
            run_options.config.budget = budget;
            run_options.config.verify = true;
            peak_bytes = 0;
            if (heap_open(&run_options.config, images[0]) != HEAP_OK)
                continue;
            opened++;
            RunResult result = finish_run(run_options);
            assert_true(result.log.steps_at_cap > 0 || result.graph_hash == expected_hashes[0]);
            heap_close();
            assert_in_range(peak_bytes, 1, budget);
            assert_int_equal(allocated_bytes, 0);
        }
        assert_true(opened > 0);
    }
    host_observe(NULL);
}

static void test_exported_image_depends_only_on_graph(UNUSED void **state) {
    FOR_EACH_COLLECTOR(strategy) {
        run_mutator((RunOptions){.config = create_eager_config(strategy)}, 0);
        Ref last = heap_roots()->stack.target;
        uint32_t last_size = ((Cell *)cell_at(last))->size;
        Image image = heap_export_image(&last, 1);
        HeapConfig config = parse_config("compact");
        config.verify = true;
        open_heap(config, image);
        assert_int_equal(heap_hash_graph(), expected_hashes[0]);
        assert_int_equal(heap_roots()->stack.target.offset, image.size - last_size);
        assert_int_equal(heap_collect(COLLECT_PRECISE), HEAP_OK);
        assert_int_equal(heap.counters.live_bytes, image.size);
        free((void *)image.bytes);
    }
}

static int make_images(UNUSED void **state) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        images[seed] = create_random_image((uint64_t)seed + 1, IMAGE_STEPS);
        expected_hashes[seed] =
            run_mutator((RunOptions){.config = parse_config("none")}, seed).graph_hash;
        assert_int_not_equal(expected_hashes[seed], GRAPH_HASH_CORRUPT);
    }
    return 0;
}

static int free_images(UNUSED void **state) {
    heap_close();
    for (int seed = 0; seed < SEED_COUNT; seed++)
        free((void *)images[seed].bytes);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_strategy_preserves_graph),
        cmocka_unit_test(test_every_option_preserves_graph),
        cmocka_unit_test(test_slices_and_restores_preserve_image),
        cmocka_unit_test(test_snapshot_rollback),
        cmocka_unit_test(test_host_allocation_failures),
        cmocka_unit_test(test_a_budget_is_never_exceeded),
        cmocka_unit_test(test_exported_image_depends_only_on_graph),
    };
    return cmocka_run_group_tests(tests, make_images, free_images);
}
