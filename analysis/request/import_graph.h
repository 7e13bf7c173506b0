/* The files that a workload can import. They are read and hashed before the run, and a run can
 * import no other file, so it cannot depend on one that its hash does not cover. */
#pragma once

#include "analysis/support/files.h"
#include "vm/modules.h"

typedef struct {
    char *path; /* absolute, without symbolic links if the file exists */
    char *name; /* relative to the main file's directory */
    ModuleType type;
    char *error; /* why the file cannot be imported, or NULL; contains no absolute path */
    ByteBuffer contents;
} ImportedFile;

/* A zeroed graph can be cleared. */
typedef struct {
    ImportedFile *files; /* the first is the main file, whose `contents` are not stored */
    size_t file_count;
    size_t total_bytes;
    void *indexes_by_path; /* a tsearch(3) tree */
} ImportGraph;

void import_graph_init(ImportGraph *graph, const char *main_path, const char *main_name);

/* Reads all that `main_source` can import, directly or not, and adds it to `*hash`. A file that
 * cannot be read is not a failure here, because the program may never import it. */
bool import_graph_read(ImportGraph *graph, const ByteBuffer *main_source, uint64_t *hash,
                       char **error);

/* Returns the new absolute path that `specifier` names in `referrer`, or NULL if it is not
 * relative. */
char *import_resolve_path(const ImportedFile *referrer, const char *specifier);

/* Returns NULL if `graph` has no file of `type` at the absolute `path`. */
const ImportedFile *import_graph_find(const ImportGraph *graph, const char *path, ModuleType type);

void import_graph_clear(ImportGraph *graph);
