/* The interface through which the VM gets imported files. The VM never accesses the file system,
 * and knows a file only by its id and its relative name, so no absolute path affects a run. */
#pragma once

#include "vm/module_type.h"

enum { MODULE_MAX_IMPORT_DEPTH = 1000 };

typedef struct {
    const char *error; /* if not NULL, why the import fails; the other fields are then unset */
    uint32_t id;       /* equal for two imports exactly if they have the same file and type */
    const char *name;  /* the name in stack traces */
    const char *bytes; /* valid UTF-8, unless the type is MODULE_BYTES */
    size_t length;
} ModuleFile;

typedef struct {
    /* Returns the file that the UTF-8 `specifier` names in the file `referrer_id`. The result must
     * be a function of the arguments, and stay valid until the next call. */
    ModuleFile (*resolve)(uint32_t referrer_id, const char *specifier, ModuleType type);
    uint32_t main_file_id; /* of the file that vm_load_script() is given next */
} ModuleHost;

void vm_set_module_host(ModuleHost host);
