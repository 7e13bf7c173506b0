/* cgroup limits, read from fixture copies of /proc/self and /sys/fs/cgroup. */
#include "analysis/support/cgroup.h"
#include "tests/support/fixture.h"
#include <setjmp.h>

#include <cmocka.h>

static void assert_limits(uint64_t expected_bytes, size_t expected_cpu_count) {
    CgroupLimits limits = cgroup_read_limits("proc");
    assert_int_equal(cgroup_get_available_memory(&limits, 0), expected_bytes);
    assert_int_equal(limits.cpu_count, expected_cpu_count);
    cgroup_clear_limits(&limits);
}

static void write_v2_process(const char *membership) {
    fixture_write("proc/cgroup", membership);
    fixture_write("proc/mountinfo", "21 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
                                    "30 21 0:26 / sys/v2 rw shared:4 - cgroup2 cgroup2 rw\n");
}

static void test_no_cgroups(UNUSED void **state) {
    assert_limits(UINT64_MAX, SIZE_MAX);
}

static void test_v2_namespace_root(UNUSED void **state) {
    write_v2_process("0::/\n");
    fixture_write("sys/v2/memory.max", "max\n");
    fixture_write("sys/v2/cpu.max", "max 100000\n");
    fixture_write("sys/memory.max", "1\n");
    assert_limits(UINT64_MAX, SIZE_MAX);
    fixture_write("sys/v2/memory.max", "5000\n");
    fixture_write("sys/v2/cpu.max", "20000 100000\n");
    assert_limits(5000, 1);
}

static void test_v2_ancestors(UNUSED void **state) {
    write_v2_process("0::/slice/job:7/step\n");
    fixture_write("sys/v2/slice/job:7/step/memory.max", "9000\n");
    fixture_write("sys/v2/slice/job:7/step/cpu.max", "800000 100000\n");
    fixture_write("sys/v2/slice/sibling/memory.max", "1\n");
    assert_limits(9000, 8);
    fixture_write("sys/v2/slice/memory.max", "7000\n");
    fixture_write("sys/v2/slice/cpu.max", "125000 50000\n");
    assert_limits(7000, 3);
    fixture_write("sys/v2/slice/job:7/memory.high", "6000\n");
    assert_limits(6000, 3);
}

static void test_subtracts_other_processes(UNUSED void **state) {
    write_v2_process("0::/slice/job\n");
    fixture_write("sys/v2/slice/memory.max", "7000\n");
    fixture_write("sys/v2/slice/memory.stat", "anon 3000\nfile 3500\nactive_anon 10\n");
    CgroupLimits limits = cgroup_read_limits("proc");
    assert_int_equal(cgroup_get_available_memory(&limits, 1000), 5000);
    assert_int_equal(cgroup_get_available_memory(&limits, 3200), 7000);
    fixture_write("sys/v2/slice/memory.stat", "anon 9000\n");
    assert_int_equal(cgroup_get_available_memory(&limits, 1000), 0);
    cgroup_clear_limits(&limits);
}

static void test_v1_ancestors(UNUSED void **state) {
    fixture_write("proc/cgroup",
                  "5:cpuset:/other\n4:memory:/slurm/job\n2:cpu,cpuacct:/a/b\n0::/\n");
    fixture_write("proc/mountinfo", "35 30 0:31 / sys/cpuset rw - cgroup cgroup rw,cpuset\n"
                                    "36 30 0:32 / sys/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                                    "37 30 0:33 / sys/memory rw - cgroup cgroup rw,memory\n"
                                    "38 30 0:34 / sys/unified rw - cgroup2 cgroup2 rw\n");
    fixture_write("sys/memory/slurm/job/memory.limit_in_bytes", "9223372036854771712\n");
    fixture_write("sys/cpu/a/b/cpu.cfs_quota_us", "-1\n");
    fixture_write("sys/cpu/a/b/cpu.cfs_period_us", "100000\n");
    assert_limits(UINT64_MAX, SIZE_MAX);
    fixture_write("sys/memory/slurm/memory.limit_in_bytes", "8000\n");
    fixture_write("sys/memory/slurm/memory.stat", "rss 1\ntotal_rss 500\ntotal_rss_huge 2\n");
    fixture_write("sys/cpu/a/cpu.cfs_quota_us", "200000\n");
    fixture_write("sys/cpu/a/cpu.cfs_period_us", "100000\n");
    assert_limits(7500, 2);
}

/* Without a cgroup namespace, a container mounts its own cgroup but sees the host's paths. */
static void test_v1_container(UNUSED void **state) {
    fixture_write("proc/cgroup", "4:memory:/pod\\x2d1/box/inner\n");
    fixture_write("proc/mountinfo",
                  "37 30 0:33 /pod\\134x2d1/box sys/my\\040memory ro - cgroup cgroup rw,memory\n"
                  "38 30 0:33 /pod\\134x2d1/bo sys/other ro - cgroup cgroup rw,memory\n");
    fixture_write("sys/other/memory.limit_in_bytes", "1\n");
    fixture_write("sys/my memory/inner/memory.limit_in_bytes", "4000\n");
    assert_limits(4000, SIZE_MAX);
    fixture_write("sys/my memory/memory.stat", "hierarchical_memory_limit 3000\n");
    assert_limits(3000, SIZE_MAX);
}

int main(void) {
#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)
    const struct CMUnitTest tests[] = {
        TEST(test_no_cgroups),   TEST(test_v2_namespace_root),
        TEST(test_v2_ancestors), TEST(test_subtracts_other_processes),
        TEST(test_v1_ancestors), TEST(test_v1_container),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
