/* A file's id is its index in the concatenated import graphs of the prelude and the workloads. A
 * file that is in several graphs has the first id, so they share one instance of its module. */
#include "analysis/engine/module_host.h"

static const RunRequest *request;

/* Returns the prelude, if there is one, then each workload, then NULL. */
static const Workload *get_workload(size_t index) {
    if (request->prelude && index-- == 0)
        return request->prelude;
    return index < request->workload_count ? &request->workloads[index] : NULL;
}

static const ImportedFile *get_file(uint32_t id) {
    size_t index = 0;
    for (; id >= get_workload(index)->imports.file_count; index++)
        id -= (uint32_t)get_workload(index)->imports.file_count;
    return &get_workload(index)->imports.files[id];
}

static ModuleFile find_file(const char *path, ModuleType type) {
    uint32_t first_id = 0;
    const Workload *workload;
    for (size_t i = 0; (workload = get_workload(i)); i++) {
        const ImportGraph *graph = &workload->imports;
        const ImportedFile *file = import_graph_find(graph, path, type);
        if (file) {
            ByteBuffer contents = file == graph->files ? workload->source : file->contents;
            return (ModuleFile){file->error, first_id + (uint32_t)(file - graph->files), file->name,
                                contents.bytes, contents.length};
        }
        first_id += (uint32_t)graph->file_count;
    }
    return (ModuleFile){
        .error = "it was not among the files that were read before the run. A computed name must "
                 "belong to an existing file, and its directory must be in a string literal of the "
                 "importing file, as in `./data/${name}.js`"};
}

static ModuleFile resolve_import(uint32_t referrer_id, const char *specifier, ModuleType type) {
    AUTO_FREE char *path = import_resolve_path(get_file(referrer_id), specifier);
    if (!path)
        return (ModuleFile){
            .error = "the name must start with './' or '../'. To use a package, bundle the "
                     "program: npx esbuild main.js --bundle --format=esm --outfile=bundle.js"};
    ModuleFile file = find_file(path, type);
    /* `path` may contain a symbolic link that an earlier graph did not use. */
    return file.error ? file : find_file(get_file(file.id)->path, type);
}

void module_host_install(const RunRequest *new_request, const Workload *main_file) {
    request = new_request;
    ModuleFile file = find_file(main_file->imports.files[0].path, MODULE_JAVASCRIPT);
    vm_set_module_host((ModuleHost){resolve_import, file.id});
}
