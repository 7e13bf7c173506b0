/* The fields of a result row, and the values of its `status`. */
#pragma once

#include "gc/phase.h"

#define RUN_STATUSES(STATUS)                                                                       \
    STATUS(OK, "ok")                                                                               \
    STATUS(SYNTAX_ERROR, "syntax-error")                                                           \
    STATUS(EXCEPTION, "exception")         /* uncaught, as when a workload's answer is wrong */    \
    STATUS(OUT_OF_MEMORY, "out-of-memory") /* at the cap or the budget */                          \
    STATUS(HOST_REFUSED, "host-refused")                                                           \
    STATUS(TIMEOUT, "timeout")                                                                     \
    STATUS(SKIPPED, "skipped") /* not started, because a related run timed out */                  \
    STATUS(CRASH, "crash")                                                                         \
    STATUS(DIVERGED, "diverged") /* the counted and the plain copy ran differently */

#define STATUS(NAME, name) RUN_##NAME,
typedef enum { RUN_STATUSES(STATUS) } RunStatus;
#undef STATUS

/* Ends with NULL. */
extern const char *const run_status_names[];

typedef enum {
    FIELD_TEXT,
    FIELD_FLAG,
    FIELD_COUNT,
    FIELD_BYTES,
    FIELD_SECONDS,
    FIELD_FACTOR
} RowFieldType;

typedef enum {
    FIELD_REQUEST, /* says what was run */
    FIELD_EXACT,   /* repeats exactly */
    FIELD_COUNTED, /* repeats exactly, except under the pmu counter */
    FIELD_NOISY,
    FIELD_SCHEDULED, /* present only in the rows of an experiment */
} FieldRole;

/* Calls FIELD(name, type, role) for each field, and PHASE(NAME, name) for each collector phase's
 * field instructions_NAME. */
// clang-format off
#define ROW_FIELDS(FIELD, PHASE)                                                                   \
    FIELD(format, COUNT, REQUEST)                                                                  \
    FIELD(workload, TEXT, REQUEST)      /* several files are quoted as for a shell */              \
    FIELD(arm, TEXT, SCHEDULED)                                                                    \
    FIELD(heap_factor, FACTOR, SCHEDULED)                                                          \
    FIELD(workload_hash, TEXT, REQUEST) /* of the sources, the sizes and the prelude */            \
    FIELD(prelude, TEXT, REQUEST)                                                                  \
    FIELD(gc, TEXT, REQUEST)            /* with every effective option */                          \
    FIELD(plugin_hash, TEXT, REQUEST)                                                              \
    FIELD(profile, TEXT, REQUEST)                                                                  \
    FIELD(profile_settings, TEXT, REQUEST) /* those that are not at their defaults */              \
    FIELD(seed, COUNT, REQUEST)                                                                    \
    FIELD(perturbation, TEXT, REQUEST)                                                             \
    FIELD(ballast_bytes, BYTES, REQUEST)                                                           \
    FIELD(garbage_bytes, BYTES, REQUEST)                                                           \
    FIELD(ballast_range_bytes, BYTES, REQUEST)                                                     \
    FIELD(garbage_range_bytes, BYTES, REQUEST)                                                     \
    FIELD(garbage_rate, FACTOR, REQUEST) /* see gc/garbage.h */                                    \
    FIELD(cap_bytes, BYTES, REQUEST)                                                               \
    FIELD(heap_bytes, BYTES, REQUEST)                                                              \
    FIELD(padding_bytes, BYTES, REQUEST)                                                           \
    FIELD(plain_seal, FLAG, REQUEST)                                                               \
    FIELD(stress, COUNT, REQUEST)                                                                  \
    FIELD(slice, COUNT, REQUEST)                                                                   \
    FIELD(restore, FLAG, REQUEST)                                                                  \
    FIELD(verify, FLAG, REQUEST)                                                                   \
    FIELD(counter, TEXT, REQUEST)                                                                  \
    FIELD(cache, TEXT, REQUEST)                                                                    \
    FIELD(events, TEXT, REQUEST)                                                                   \
    FIELD(fault_price_small, COUNT, REQUEST)                                                       \
    FIELD(fault_price_huge, COUNT, REQUEST)                                                        \
    FIELD(status, TEXT, EXACT)                                                                     \
    FIELD(error, TEXT, NOISY)           /* the first line of the error message */                  \
    FIELD(instructions, COUNT, COUNTED) /* mutator and collector, without start-up */              \
    FIELD(instructions_mutator, COUNT, COUNTED)                                                    \
    FIELD(instructions_library, COUNT, COUNTED) /* the part of the mutator that is charged */      \
    FIELD(instructions_gc, COUNT, COUNTED)                                                         \
    COLLECTOR_PHASES(PHASE)                                                                        \
    FIELD(instructions_startup, COUNT, COUNTED)                                                    \
    FIELD(page_faults_small, COUNT, COUNTED)                                                       \
    FIELD(page_faults_huge, COUNT, COUNTED)                                                        \
    FIELD(estimated_cost, COUNT, COUNTED) /* instructions, and the price of those faults */        \
    FIELD(longest_pause_instructions, COUNT, COUNTED)                                              \
    FIELD(pause_p50_instructions, COUNT, COUNTED)                                                  \
    FIELD(pause_p95_instructions, COUNT, COUNTED)                                                  \
    FIELD(pause_p99_instructions, COUNT, COUNTED)                                                  \
    FIELD(pause_histogram, TEXT, COUNTED)                                                          \
    FIELD(bmu, TEXT, COUNTED)                                                                      \
    FIELD(pauses, COUNT, EXACT)                                                                    \
    FIELD(collections_minor, COUNT, EXACT)                                                         \
    FIELD(collections_full, COUNT, EXACT)                                                          \
    FIELD(out_of_memory_errors, COUNT, EXACT) /* thrown, whether caught or not */                  \
    FIELD(observes_collection, FLAG, EXACT) /* so its output may differ between strategies */      \
    FIELD(allocated_bytes, BYTES, EXACT)                                                           \
    FIELD(moved_bytes, BYTES, EXACT)                                                               \
    FIELD(live_bytes, BYTES, EXACT)     /* after the last collection; null if there was none */    \
    FIELD(image_bytes, BYTES, EXACT)    /* the sealed image; null without a prelude */             \
    FIELD(image_unchanged_bytes, BYTES, EXACT)                                                     \
    FIELD(withheld_bytes, BYTES, EXACT) /* the request's scratch reserve, or null */               \
    FIELD(fuel, COUNT, EXACT)                                                                      \
    FIELD(peak_bytes, BYTES, EXACT)                                                                \
    FIELD(peak_dlmalloc_bytes, BYTES, EXACT)                                                       \
    FIELD(peak_pages_bytes, BYTES, EXACT)                                                          \
    FIELD(peak_jemalloc_bytes, BYTES, EXACT)                                                       \
    FIELD(peak_startup_bytes, BYTES, EXACT) /* while loading and compiling */                      \
    FIELD(peak_rss_bytes, BYTES, NOISY)                                                            \
    FIELD(seconds, SECONDS, NOISY)                                                                 \
    FIELD(output_hash, TEXT, EXACT)                                                                \
    FIELD(image_hash, TEXT, EXACT)                                                                 \
    FIELD(graph_hash, TEXT, EXACT)                                                                 \
    FIELD(build, TEXT, REQUEST)         /* a hash of the code that runs and measures */            \
    FIELD(compiler, TEXT, REQUEST)                                                                 \
    FIELD(flags, TEXT, REQUEST)                                                                    \
    FIELD(host, TEXT, NOISY)            /* the machine that the noisy values are from */           \
    FIELD(replay, TEXT, NOISY)          /* the command that repeats the run */                     \
    FIELD(run_id, TEXT, SCHEDULED)                                                                 \
    FIELD(time_limit, SECONDS, SCHEDULED) /* only after a timeout */
// clang-format on

typedef struct {
    const char *name;
    RowFieldType type;
    FieldRole role;
} RowField;

#define COUNT_FIELD(...) +1 // NOLINT(bugprone-macro-parentheses)
enum { ROW_FIELD_COUNT = 0 ROW_FIELDS(COUNT_FIELD, COUNT_FIELD) };
#undef COUNT_FIELD

/* In the order in which rows are written. Ends with an unnamed field. */
extern const RowField row_fields[ROW_FIELD_COUNT + 1];

/* NULL for a name that this version does not declare. */
const RowField *row_find_field(const char *name);

/* The prefixes of the undeclared fields that a run's strategy and options add. They are counts, or
 * sizes if their names end with _bytes. */
#define STRATEGY_FIELD_PREFIX "gc_"
#define CACHE_FIELD_PREFIX "cache_"
#define PMU_FIELD_PREFIX "pmu_"

bool row_is_optional_field(const char *name);

/* The values of the fields `build`, `compiler` and `flags`. */
extern const char build_identity[], build_compiler[], build_flags[];
