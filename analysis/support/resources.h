/* The memory and the CPUs that this process may use. */
#pragma once

#include "gc/base.h"

/* The resident size that this process, which has `resident_bytes`, can reach now. It is bounded by
 * the machine, the cgroups, and the `ulimit -m` by which a batch system states a job's allocation.
 * Every call but the first is async-signal-safe. */
uint64_t resources_get_available_memory(uint64_t resident_bytes);

/* The high-water mark of this process's resident size since its last exec, or 0 if unknown. */
uint64_t resources_get_peak_rss(void);

/* The smaller of the CPUs in the affinity mask and the cgroups' CPU quota. It is the default number
 * of parallel jobs. */
size_t resources_get_cpu_count(void);

/* The part of those resources that an experiment's processes may use. */
typedef struct {
    size_t job_count;       /* concurrent processes */
    double timeout_seconds; /* for each process */
    uint64_t memory_bytes;  /* resident, for all processes together */
} ProcessLimits;
