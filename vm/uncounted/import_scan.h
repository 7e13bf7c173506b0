/* Finds the files that a source can import, so that they are read and hashed before the run. */
#pragma once

#include "vm/uncounted/source_scan.h"

/* `specifier` is UTF-8. If `is_pattern`, it is a glob(7) pattern. */
typedef void (*ImportVisitor)(const char *specifier, bool is_pattern, ModuleType type,
                              void *context);

/* Reports each specifier that is a string literal. For an import() with a computed specifier, it
 * reports a pattern in which the computed parts are wildcards. If even its start is computed, it
 * reports every string literal in the source, both as a name and as a prefix. A `type` that is not
 * a literal is reported as each type. `source` is valid UTF-8. */
ScanStatus find_imports(const char *source, size_t length, bool is_main_file, ImportVisitor visit,
                        void *context);
