/* Compiles a file together with all that it imports statically. Like any compilation, this has no
 * visible effect and can be retried. vm/library/deferred/modules.js then links and runs the result.
 *
 * The result is a *batch*: an array of the first file's id, then a record for each file that has
 * not been linked before. A record is the array [id, name, ModuleType, contents, entries, isAsync].
 * `contents` is a closure, a string or an ArrayBuffer. `entries` is CompiledFile.module_entries,
 * with the ROW_OPERAND of each request replaced by the id of its file. */
#pragma once

#include "vm/modules.h"
#include "vm/runtime/realm.h"

/* Compiles the main file, and prepares vm_run() to run it. */
void loader_prepare_main_file(Value name, Value source);

/* Returns the batch for `import(specifier)`. `referrer_id` is as in Compilation.file_id. */
Value loader_import(Value referrer_id, Value specifier, ModuleType type);
