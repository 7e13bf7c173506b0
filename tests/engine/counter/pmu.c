/* Perf events through libpfm4: a real software event, and hardware events on a mock kernel. */
#include "analysis/engine/counter/counter.h"
#include "analysis/support/error.h"
#include "tests/support/fixture.h"
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { DEFAULT_PMU = 0, CORE_PMU = 4, ATOM_PMU = 10, PMU_LIMIT = 11 };

/* By PMU type: the pipe from which its mock event is read, or zeros if the PMU has no event. */
static int mock_events[PMU_LIMIT][2];

/* Interposes on libc's function, through which libpfm4's header calls perf_event_open. */
__attribute__((no_sanitize("address"))) long syscall(long number, ...) {
    va_list list;
    va_start(list);
    long arguments[6];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = va_arg(list, long);
    va_end(list);
    const struct perf_event_attr *attributes = (void *)arguments[0];
    if (number != SYS_perf_event_open || attributes->type != PERF_TYPE_HARDWARE)
        return ((typeof(syscall) *)dlsym(RTLD_NEXT, "syscall"))(number, arguments[0], arguments[1],
                                                                arguments[2], arguments[3],
                                                                arguments[4], arguments[5]);
    assert_int_equal(attributes->config & PERF_HW_EVENT_MASK, PERF_COUNT_HW_INSTRUCTIONS);
    assert_int_equal(attributes->read_format,
                     PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING);
    uint64_t pmu_type = attributes->config >> PERF_PMU_TYPE_SHIFT;
    assert_in_range(pmu_type, 0, PMU_LIMIT - 1);
    errno = ENOENT;
    return mock_events[pmu_type][0] ? dup(mock_events[pmu_type][0]) : -1;
}

static void queue_reading(int pmu_type, uint64_t count, uint64_t enabled, uint64_t running) {
    if (!mock_events[pmu_type][0])
        assert_int_equal(pipe(mock_events[pmu_type]), 0);
    uint64_t reading[] = {count, enabled, running};
    assert_int_equal(write(mock_events[pmu_type][1], reading, sizeof reading), sizeof reading);
}

static int set_up(void **state) {
    memset(mock_events, 0, sizeof mock_events);
    return fixture_set_up(state);
}

static void write_hybrid_devices(void) {
    fixture_write("devices/cpu_atom/type", "10\n");
    fixture_write("devices/cpu_atom/cpus", "16-23\n");
    fixture_write("devices/cpu_core/type", "4\n");
    fixture_write("devices/cpu_core/cpus", "0-15\n");
    fixture_write("devices/uncore_imc/type", "7\n");
    fixture_write("devices/uncore_imc/cpumask", "0\n");
}

static void test_sums_all_core_types(UNUSED void **state) {
    char *error;
    write_hybrid_devices();
    queue_reading(ATOM_PMU, 0, 50, 0);
    queue_reading(ATOM_PMU, 300, 1000, 400);
    queue_reading(CORE_PMU, 7000, 960, 560);
    assert_true(pmu_open("PERF_COUNT_HW_INSTRUCTIONS", "devices", &error));
    assert_int_equal(pmu_read(), 7300);
}

static void test_rejects_core_type_without_event(UNUSED void **state) {
    char *error;
    write_hybrid_devices();
    queue_reading(ATOM_PMU, 0, 0, 0);
    assert_false(pmu_open("PERF_COUNT_HW_INSTRUCTIONS", "devices", &error));
    assert_non_null(strstr(error, "core types"));
    free(error);
}

static void test_fails_if_event_was_not_always_running(UNUSED void **state) {
    char *error;
    queue_reading(DEFAULT_PMU, 0, 50, 50);
    queue_reading(DEFAULT_PMU, 900, 100000, 100000);
    queue_reading(DEFAULT_PMU, 1000, 200000, 190000);
    assert_true(pmu_open("PERF_COUNT_HW_INSTRUCTIONS", "devices", &error));
    assert_int_equal(pmu_read(), 900);
    fflush(NULL);
    if (fork() == 0) {
        pmu_read();
        _exit(EXIT_OK);
    }
    int status;
    wait(&status);
    assert_int_equal(status, W_EXITCODE(EXIT_FAILED, 0));
}

/* A software event is opened once even on a hybrid CPU. */
static void test_counts_page_faults(UNUSED void **state) {
    enum { PAGES = 200 };
    char *error;
    write_hybrid_devices();
    if (!pmu_open("PERF_COUNT_SW_PAGE_FAULTS", "devices", &error)) {
        assert_non_null(strstr(error, "perf_event_paranoid"));
        free(error);
        skip();
    }
    size_t page = (size_t)getpagesize();
    volatile char *memory =
        mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint64_t before = pmu_read();
    for (size_t i = 0; i < PAGES; i++)
        memory[i * page] = 1;
    assert_in_range(pmu_read() - before, PAGES, PAGES + PAGES / 4);
}

static void test_counts_further_events(UNUSED void **state) {
    char *error;
    queue_reading(DEFAULT_PMU, 0, 50, 50);
    queue_reading(DEFAULT_PMU, 0, 60, 60);
    queue_reading(DEFAULT_PMU, 900, 1000, 1000);
    queue_reading(DEFAULT_PMU, 17, 1010, 1010);
    assert_true(pmu_open("PERF_COUNT_HW_INSTRUCTIONS", "devices", &error));
    assert_true(pmu_add_event("instructions", "devices", &error));
    assert_int_equal(pmu_read(), 900);
    assert_int_equal(event_totals.counts[0], 17);
}

static void test_names_unknown_event(UNUSED void **state) {
    char *error;
    assert_false(pmu_open("NO_SUCH_EVENT", "devices", &error));
    assert_non_null(strstr(error, "NO_SUCH_EVENT"));
    free(error);
}

int main(void) {
#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, fixture_tear_down)
    const struct CMUnitTest tests[] = {
        TEST(test_sums_all_core_types),
        TEST(test_rejects_core_type_without_event),
        TEST(test_fails_if_event_was_not_always_running),
        TEST(test_counts_page_faults),
        TEST(test_counts_further_events),
        TEST(test_names_unknown_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
