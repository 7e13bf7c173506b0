/* Workloads: the bundled ones and the members of suites by name, and any other JavaScript file by
 * its path.
 *
 * A first line that starts with "// " is the summary. A call `gclab.size('rounds', 150, 3)` with
 * literal arguments declares a size with its default and its reduced value. The value replaces
 * the call in the source, since a function that supplied it would be garbage in the heap. */
#pragma once

#include "analysis/request/import_graph.h"
#include "analysis/support/text.h"

typedef struct {
    char *name;
    uint64_t value, default_value, small_value;
    size_t call_start, call_end; /* byte offsets in the source before substitution */
} WorkloadSize;

typedef struct {
    char *name; /* a bundled workload's name, @SUITE/MEMBER, or the path as it was given */
    char *text; /* the name and the non-default sizes, as workload_resolve() accepts them */
    /* The name in stack traces. It is stored in the heap, so it must not include a directory. */
    char *file_name;
    char *summary; /* may be empty */
    ByteBuffer source;
    WorkloadSize *sizes;
    size_t size_count;
    ImportGraph imports;
    FixedString hash; /* of the file name, the source, the sizes and the imported files */
} Workload;

/* The sorted names of the bundled workloads. */
StringList workload_list_bundled(void);

/* The new path of the file of a workload that suite_expand() returned, or NULL. */
char *workload_find_path(const char *text, char **error);

/* `text` is NAME, @SUITE/MEMBER or FILE.js, followed by any of ",SIZE=N" and ",small". Call
 * workload_clear() afterwards, even on failure. */
bool workload_resolve(Workload *workload, const char *text, char **error);
/* Exits with a usage error instead of failing. */
Workload workload_resolve_or_exit(const char *text);
void workload_clear(Workload *workload);
