/* The public interface of the JavaScript VM. All its state is in the heap, so between any two calls
 * the heap may be collected, saved, restored or hashed. */
#pragma once

#include "gc/heap_lifecycle.h"
#include "gc/phase.h"

typedef enum {
    VM_DONE,
    VM_SLICE_ENDED,   /* the fuel is exhausted; vm_run() resumes */
    VM_SYNTAX_ERROR,  /* vm_get_error() has the file, line and column */
    VM_EXCEPTION,     /* uncaught; vm_get_error() has the message and the stack */
    VM_OUT_OF_MEMORY, /* the out-of-memory error was not caught */
    VM_HOST_REFUSED,  /* no state changed; the next call retries the step */
} VmStatus;

typedef struct {
    /* Receives the program's output as UTF-8. Runs in PHASE_UNMEASURED. */
    void (*write)(const char *text, size_t length);
    /* Untraced bytes added to each object made from now on: a multiple of 8. */
    uint32_t object_padding;
} VmConfig;

/* Returns the sealed image of the realm and library, created at build time, for heap_open(). */
Image vm_get_base_image(void);

/* Attaches the VM to the heap. Call after heap_open(). */
void vm_attach(const VmConfig *config);

/* Compiles `source` and prepares vm_run() to run it, followed by the promise jobs that it queues.
 * `source` is UTF-8, with an optional byte-order mark. */
VmStatus vm_load_script(const char *name, const char *source, size_t length);

/* Makes vm_run() run the timers and cleanup jobs, until none is left. */
VmStatus vm_load_timers(void);

/* Runs the loaded code in `phase` until it ends or the fuel of heap_set_fuel() is exhausted. If
 * `phase` is PHASE_MUTATOR, pauses use the collector's phases. Returns in PHASE_UNMEASURED. */
VmStatus vm_run(Phase phase);

/* Returns whether the program's behaviour may depend on collection timing: it called gclab.stats(),
 * registered a finalizer, or dereferenced a WeakRef whose target the current job did not keep
 * alive. The result is the same under every strategy. */
bool vm_has_observed_collection(void);

/* Returns the error message of the last failed call, as UTF-8. */
const char *vm_get_error(void);

/* Seals the heap. If `reorder` is set, first moves the short-lived cells to its end. */
VmStatus vm_seal(bool reorder);

/* Allocates `ballast` bytes that stay live, then `garbage` unreachable bytes. Consumes no fuel, and
 * is not observable by the program. */
VmStatus vm_perturb(size_t ballast, size_t garbage);

/* Allocates ballast as repeat() would for a string of `length` units: as many bytes, or a small
 * rope if the profile has a `repeat_rope_length` below `length`. */
VmStatus vm_pad(size_t length);

/* Zeroes the unused part of the stack, which may contain stale host addresses. Call before
 * heap_save() and heap_hash_image(). */
void vm_clear_dead_stack(void);
