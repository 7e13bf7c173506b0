/* Finds a process's cgroup directories as cgroups(7) and proc(5) describe, and reads each one from
 * there up to the mount point. */
#include "analysis/support/cgroup.h"

#include "analysis/support/files.h"
#include "analysis/support/machine.h"
#include <string.h>

/* cgroup v1 reports the absence of a limit as INT64_MAX rounded down to a page. */
static const uint64_t max_memory_limit = UINT64_C(1) << 62;

typedef void (*LimitReader)(CgroupLimits *limits, const char *directory);

/* Returns UINT64_MAX if the file is missing or the value is "max" or -1. */
static uint64_t read_value(const char *directory, const char *name, const char *label) {
    AUTO_FREE char *path = xasprintf("%s/%s", directory, name);
    return read_kernel_value(path, label, UINT64_MAX);
}

static void add_memory_limit(CgroupLimits *limits, const char *directory, uint64_t limit_bytes,
                             const char *anonymous_label) {
    if (limit_bytes >= max_memory_limit)
        return;
    limits->memory_limits = array_reserve_next(limits->memory_limits, limits->memory_limit_count,
                                               sizeof *limits->memory_limits);
    limits->memory_limits[limits->memory_limit_count++] =
        (CgroupMemoryLimit){limit_bytes, xasprintf("%s/memory.stat", directory), anonymous_label};
}

static void add_cpu_quota(CgroupLimits *limits, uint64_t quota, uint64_t period) {
    if (quota != UINT64_MAX && quota > 0 && period > 0)
        limits->cpu_count = size_min(limits->cpu_count, (quota - 1) / period + 1);
}

/* Above memory.high the kernel throttles a process until it is reclaimed from or times out. */
static void read_v2_limits(CgroupLimits *limits, const char *directory) {
    add_memory_limit(
        limits, directory,
        size_min(read_value(directory, "memory.max", ""), read_value(directory, "memory.high", "")),
        "anon ");
    add_cpu_quota(limits, read_value(directory, "cpu.max", ""),
                  read_value(directory, "cpu.max", " "));
}

/* hierarchical_memory_limit includes the ancestors that a container's mount hides. */
static void read_v1_memory_limit(CgroupLimits *limits, const char *directory) {
    add_memory_limit(limits, directory,
                     size_min(read_value(directory, "memory.limit_in_bytes", ""),
                              read_value(directory, "memory.stat", "hierarchical_memory_limit ")),
                     "total_rss ");
}

static void read_v1_cpu_quota(CgroupLimits *limits, const char *directory) {
    add_cpu_quota(limits, read_value(directory, "cpu.cfs_quota_us", ""),
                  read_value(directory, "cpu.cfs_period_us", ""));
}

/* Whether the comma-separated `list` contains `item`. An empty list contains only "". */
static bool list_contains(const char *list, const char *item) {
    for (;; list++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(item) && strncmp(list, item, length) == 0)
            return true;
        list += length;
        if (!*list)
            return false;
    }
}

/* Decodes, in place, the octal escapes with which mountinfo writes blanks and backslashes. */
static char *unescape_path(char *path) {
    char *output = path;
    for (const char *input = path; *input; input++) {
        bool is_escape = *input == '\\' && strspn(input + 1, "01234567") >= 3;
        *output++ =
            is_escape ? (char)strtol((char[]){input[1], input[2], input[3], 0}, NULL, 8) : *input;
        input += is_escape ? 3 : 0;
    }
    *output = '\0';
    return path;
}

/* Returns a new copy of the process's path in the hierarchy of `controller`, or NULL. */
static char *find_cgroup_path(const char *memberships, const char *controller) {
    AUTO_FREE char *text = xstrdup(memberships);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (line && list_contains(controllers, controller))
            return xstrdup(line);
    }
    return NULL;
}

typedef struct {
    const char *root; /* the cgroup that appears at `mount_point` */
    const char *mount_point, *type, *options;
} Mount;

/* Splits a line of mountinfo in place. */
static bool parse_mount(char *line, Mount *mount) {
    char *suffix = strstr(line, " - ");
    if (!suffix)
        return false;
    *suffix = '\0';
    suffix += strlen(" - ");
    for (int i = 0; i < 3; i++)
        strsep(&line, " ");
    char *root = strsep(&line, " "), *mount_point = strsep(&line, " ");
    const char *type = strsep(&suffix, " ");
    strsep(&suffix, " ");
    if (!mount_point || !suffix)
        return false;
    *mount = (Mount){unescape_path(root), unescape_path(mount_point), type, suffix};
    return true;
}

/* Calls `read_limits` on `path` and each of its ancestors that `mount` shows. */
static void read_ancestors(CgroupLimits *limits, Mount mount, const char *path,
                           LimitReader read_limits) {
    size_t root_length = strcmp(mount.root, "/") == 0 ? 0 : strlen(mount.root);
    if (strncmp(path, mount.root, root_length) != 0 ||
        (path[root_length] != '/' && path[root_length] != '\0'))
        return;
    AUTO_FREE char *directory =
        xasprintf("%s%s/", mount.mount_point, strcmp(path, "/") == 0 ? "" : path + root_length);
    for (char *slash; (slash = strrchr(directory + strlen(mount.mount_point), '/'));) {
        *slash = '\0';
        read_limits(limits, directory);
    }
}

static void read_mount(CgroupLimits *limits, Mount mount, const char *memberships) {
    static const struct {
        const char *type, *controller;
        LimitReader read_limits;
    } hierarchies[] = {
        {"cgroup2", "", read_v2_limits},
        {"cgroup", "memory", read_v1_memory_limit},
        {"cgroup", "cpu", read_v1_cpu_quota},
    };
    for (size_t i = 0; i < COUNT_OF(hierarchies); i++) {
        const char *controller = hierarchies[i].controller;
        if (strcmp(mount.type, hierarchies[i].type) != 0 ||
            (*controller && !list_contains(mount.options, controller)))
            continue;
        AUTO_FREE char *path = find_cgroup_path(memberships, controller);
        if (path)
            read_ancestors(limits, mount, path, hierarchies[i].read_limits);
    }
}

/* Returns a new string, which is empty if the file cannot be read. */
static char *read_text(const char *directory, const char *name) {
    AUTO_FREE char *path = xasprintf("%s/%s", directory, name), *error = NULL;
    ByteBuffer contents;
    return file_read(path, GIB, &contents, &error) ? contents.bytes : xstrdup("");
}

CgroupLimits cgroup_read_limits(const char *process_directory) {
    CgroupLimits limits = {.cpu_count = SIZE_MAX};
    AUTO_FREE char *memberships = read_text(process_directory, "cgroup");
    AUTO_FREE char *mounts = read_text(process_directory, "mountinfo");
    Mount mount;
    for (char *rest = mounts, *line; (line = strsep(&rest, "\n"));)
        if (parse_mount(line, &mount))
            read_mount(&limits, mount, memberships);
    return limits;
}

void cgroup_clear_limits(CgroupLimits *limits) {
    for (size_t i = 0; i < limits->memory_limit_count; i++)
        free(limits->memory_limits[i].stat_path);
    free(limits->memory_limits);
}

uint64_t cgroup_get_available_memory(const CgroupLimits *limits, uint64_t resident_bytes) {
    uint64_t available = UINT64_MAX;
    for (size_t i = 0; i < limits->memory_limit_count; i++) {
        const CgroupMemoryLimit *limit = &limits->memory_limits[i];
        uint64_t anonymous = read_kernel_value(limit->stat_path, limit->anonymous_label, 0);
        uint64_t other_bytes = anonymous - size_min(anonymous, resident_bytes);
        available =
            size_min(available, limit->limit_bytes - size_min(limit->limit_bytes, other_bytes));
    }
    return available;
}
