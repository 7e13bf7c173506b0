/* Combines the machine's capacity with the limits on this process. */
#include "analysis/support/resources.h"

#include "analysis/support/cgroup.h"
#include "analysis/support/machine.h"
#include <sched.h>
#include <sys/resource.h>

static const CgroupLimits *get_cgroup_limits(void) {
    static CgroupLimits limits;
    if (limits.cpu_count == 0)
        limits = cgroup_read_limits("/proc/self");
    return &limits;
}

uint64_t resources_get_available_memory(uint64_t resident_bytes) {
    uint64_t machine =
        resident_bytes + read_kernel_value("/proc/meminfo", "MemAvailable:", UINT32_MAX) * KIB;
    uint64_t cgroups = cgroup_get_available_memory(get_cgroup_limits(), resident_bytes);
    struct rlimit job = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_RSS, &job);
    return size_min(size_min(machine, cgroups), job.rlim_cur);
}

/* getrusage() is unsuitable, since its value is inherited from the parent process. */
uint64_t resources_get_peak_rss(void) {
    return read_kernel_value("/proc/self/status", "VmHWM:", 0) * KIB;
}

size_t resources_get_cpu_count(void) {
    enum { KERNEL_MAX_CPUS = 8192 };
    cpu_set_t mask[KERNEL_MAX_CPUS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof mask, mask) != 0)
        return 1;
    return size_min((size_t)CPU_COUNT_S(sizeof mask, mask), get_cgroup_limits()->cpu_count);
}
