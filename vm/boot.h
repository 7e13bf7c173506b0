/* The VM interface that build-aux/make_image.c uses to create the base image. */
#pragma once

#include "vm/compiler/compiler.h"
#include "vm/vm.h"

typedef struct {
    const char *name;
    const char *source; /* UTF-8 */
    size_t length;
} Script;

/* Calls `step(argument)` while the VM is suspended. If an allocation reaches the heap cap, collects
 * and retries once. */
VmStatus vm_run_with_retry(void (*step)(const void *argument), const void *argument);

/* Compiles `script` and returns a closure that runs it. */
Value script_compile(SourceKind kind, const Script *script);

/* To build the realm in an empty heap, call boot_begin(), then boot_run_library() for each library
 * file, then boot_end(). */
VmStatus boot_begin(void);
VmStatus boot_run_library(const Script *file);
VmStatus boot_end(Image *image);
