/* The memory and CPU limits of a process's cgroups and their ancestors, under cgroup v1 and v2. */
#pragma once

#include "analysis/support/memory.h"

typedef struct {
    uint64_t limit_bytes;
    char *stat_path;             /* the cgroup's memory.stat */
    const char *anonymous_label; /* precedes the anonymous bytes of its subtree in that file */
} CgroupMemoryLimit;

typedef struct {
    CgroupMemoryLimit *memory_limits; /* one for each cgroup that has a limit */
    size_t memory_limit_count;
    size_t cpu_count; /* the smallest CPU quota, rounded up, or SIZE_MAX */
} CgroupLimits;

/* `process_directory` is /proc/self, or another directory with the files cgroup and mountinfo. */
CgroupLimits cgroup_read_limits(const char *process_directory);
void cgroup_clear_limits(CgroupLimits *limits);

/* The resident size that a process with `resident_bytes` can reach before it exceeds a limit, given
 * the current anonymous memory of the other processes under that limit. UINT64_MAX if there is no
 * limit. Async-signal-safe. */
uint64_t cgroup_get_available_memory(const CgroupLimits *limits, uint64_t resident_bytes);
