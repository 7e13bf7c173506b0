/* The hardware counter, through libpfm4 and perf events. It sees all user-mode code, libc included.
 * The library is loaded on demand, since relocating its tables takes longer than a short run.
 *
 * A hybrid CPU has one PMU for each core type, and an event counts only on the cores of its PMU. So
 * one event is opened for each PMU, and a reading is their sum. */
#include "analysis/engine/counter/counter.h"

#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include "analysis/support/machine.h"
#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <perfmon/pfmlib_perf_event.h>

/* PERF_PMU_TYPE_SHIFT of <linux/perf_event.h>, which cannot be included with libpfm4's copy. */
enum { PMU_TYPE_SHIFT = 32 };

typedef struct {
    uint64_t count;
    uint64_t enabled_nanoseconds, running_nanoseconds;
} EventReading;

typedef struct {
    char *name;
    int *descriptors; /* one for each PMU */
    size_t descriptor_count;
    uint64_t setup_nanoseconds; /* how long the first was enabled before all were open */
} Event;

/* The first is the instruction counter. */
static Event events[1 + MAX_EVENTS];
static size_t event_count;

#define PFM(library, function) ((typeof(function) *)dlsym(library, #function))

static bool encode_event(const char *event, struct perf_event_attr *attributes, char **error) {
    void *library = dlopen("libpfm.so.4", RTLD_NOW);
    if (!library)
        return set_error(error, "the pmu counter needs libpfm4: %s", dlerror());
    pfm_perf_encode_arg_t encoding = {.attr = attributes, .size = sizeof encoding};
    int status = PFM(library, pfm_initialize)();
    if (status == PFM_SUCCESS)
        status = PFM(library, pfm_get_os_event_encoding)(event, PFM_PLM3, PFM_OS_PERF_EVENT_EXT,
                                                         &encoding);
    return status == PFM_SUCCESS || set_error(error, "libpfm4 cannot encode %s: %s", event,
                                              PFM(library, pfm_strerror)(status));
}

/* Returns a new array. The PMU of a core type is a device with a file `cpus`. */
static uint64_t *list_core_pmu_types(const char *devices_directory, size_t *type_count) {
    AUTO_STRING_LIST names = directory_list(devices_directory, "");
    uint64_t *types = xcalloc(names.count, sizeof *types);
    *type_count = 0;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *directory = xasprintf("%s/%s", devices_directory, names.items[i]);
        AUTO_FREE char *type_path = xasprintf("%s/type", directory);
        if (directory_contains(directory, "cpus"))
            types[(*type_count)++] = read_kernel_value(type_path, "", 0);
    }
    return types;
}

/* A `pmu_type` of 0 leaves the choice of PMU to the kernel. */
static bool open_descriptor(Event *event, struct perf_event_attr attributes, uint64_t pmu_type,
                            char **error) {
    attributes.config |= pmu_type << PMU_TYPE_SHIFT;
    int descriptor = perf_event_open(&attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (descriptor >= 0) {
        event->descriptors = array_reserve_next(event->descriptors, event->descriptor_count,
                                                sizeof *event->descriptors);
        event->descriptors[event->descriptor_count++] = descriptor;
        return true;
    }
    if (errno == EACCES || errno == EPERM)
        return set_error(error, "the pmu counter may not open perf events; it needs sysctl "
                                "kernel.perf_event_paranoid at 2 or below");
    if (event != events)
        return set_error(error, "this machine cannot count %s (perf_event_open: %m)", event->name);
    return set_error(error, "%s (perf_event_open: %m); --counter %s needs none",
                     pmu_type ? "this kernel has no instruction counter for one of the hybrid "
                                "CPU's core types"
                              : "this machine has no hardware instruction counter, as is usual "
                                "in virtual machines",
                     counter_names[counter_get_default()]);
}

static EventReading read_descriptor(const Event *event, size_t index) {
    EventReading reading;
    if (read(event->descriptors[index], &reading, sizeof reading) != sizeof reading)
        exit_with_error(EXIT_FAILED,
                        "%s has no hardware register: they are taken by other events or users",
                        event->name);
    return reading;
}

bool pmu_add_event(const char *name, const char *devices_directory, char **error) {
    struct perf_event_attr attributes = {.size = sizeof attributes};
    if (!encode_event(name, &attributes, error))
        return false;
    /* A pinned event is never multiplexed: it counts everything or fails to read. */
    attributes.pinned = true;
    attributes.disabled = false;
    attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    Event *event = &events[event_count++];
    *event = (Event){.name = xstrdup(name)};

    size_t type_count;
    AUTO_FREE uint64_t *types = list_core_pmu_types(devices_directory, &type_count);
    bool is_generic =
        attributes.type == PERF_TYPE_HARDWARE || attributes.type == PERF_TYPE_HW_CACHE;
    bool is_hybrid = is_generic && type_count > 1;
    bool is_open = open_descriptor(event, attributes, is_hybrid ? types[0] : 0, error);
    for (size_t i = 1; is_hybrid && is_open && i < type_count; i++)
        is_open = open_descriptor(event, attributes, types[i], error);
    if (is_open)
        event->setup_nanoseconds = read_descriptor(event, 0).enabled_nanoseconds;
    return is_open;
}

bool pmu_open(const char *name, const char *devices_directory, char **error) {
    while (event_count > 0) {
        Event *event = &events[--event_count];
        for (size_t i = 0; i < event->descriptor_count; i++)
            close(event->descriptors[i]);
        free(event->descriptors);
        free(event->name);
    }
    return pmu_add_event(name, devices_directory, error);
}

static uint64_t read_event(const Event *event) {
    EventReading total = read_descriptor(event, 0);
    for (size_t i = 1; i < event->descriptor_count; i++) {
        EventReading reading = read_descriptor(event, i);
        total.count += reading.count;
        total.running_nanoseconds += reading.running_nanoseconds;
    }
    /* A migration between PMUs may leave a gap in the running time, so 0.1% is tolerated. */
    if (total.running_nanoseconds + event->setup_nanoseconds <
        total.enabled_nanoseconds - total.enabled_nanoseconds / 1000)
        exit_with_error(EXIT_FAILED,
                        "%s was counted for only %" PRIu64 " of %" PRIu64
                        " ns; use taskset to run on one core type, or --counter %s",
                        event->name, total.running_nanoseconds, total.enabled_nanoseconds,
                        counter_names[counter_get_default()]);
    return total.count;
}

uint64_t pmu_read(void) {
    uint64_t instructions = read_event(events);
    for (size_t i = 1; i < event_count; i++)
        event_totals.counts[i - 1] = read_event(&events[i]);
    return instructions;
}
