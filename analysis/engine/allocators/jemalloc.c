/* A private jemalloc arena whose extents come from the end of a linear memory.
 *
 * These settings make it repeatable: no thread cache, no decay (which follows the clock), large
 * blocks aligned to a page (or they get a random offset), and its own metadata kept elsewhere.
 * `retain` is off because it asks for ever larger extents, assuming that address space is free.
 *
 * The result is that of a jemalloc with 4 KiB pages. If the library was built for larger pages,
 * each size class is multiplied by the ratio of the page sizes and the result is divided by it.
 * Size classes, slabs and extents all scale with the page, so the layout is the same.
 */
#include "analysis/engine/allocators/jemalloc.h"

#include "analysis/engine/allocators/linear.h"
#include "analysis/support/error.h"
#include <errno.h>
#include <jemalloc/jemalloc.h>
#include <unistd.h>

enum { MIN_LARGE_BLOCK = 14 * KIB + 1, MODEL_PAGE = 4 * KIB };

const char *malloc_conf = "retain:false,dirty_decay_ms:-1,muzzy_decay_ms:-1,narenas:1,tcache:false";

/* Interposes on libc's function, with which jemalloc reads options from the link /etc/malloc.conf.
 * Those would override `malloc_conf`. */
ssize_t readlink(UNUSED const char *restrict path, UNUSED char *restrict buffer,
                 UNUSED size_t size) {
    errno = ENOENT;
    return -1;
}

/* No block is ever touched, so the memory is only addresses, far from any that are mapped. */
static uint8_t *const memory = (uint8_t *)(UINT64_C(1) << 44);
static size_t memory_size;
static unsigned arena;
static size_t page_scale;

static void *allocate_extent(UNUSED extent_hooks_t *hooks, void *requested_address, size_t size,
                             size_t alignment, UNUSED bool *zero, bool *commit,
                             UNUSED unsigned index) {
    size_t start = size_round_up(memory_size, alignment);
    if (requested_address && requested_address != memory + start)
        return NULL;
    memory_size = start + size;
    *commit = true;
    return memory + start;
}

/* In these two hooks, false means success. */
static bool split_extent(UNUSED extent_hooks_t *hooks, UNUSED void *extent, UNUSED size_t size,
                         UNUSED size_t size_a, UNUSED size_t size_b, UNUSED bool committed,
                         UNUSED unsigned index) {
    return false;
}

static bool merge_extents(UNUSED extent_hooks_t *hooks, UNUSED void *a, UNUSED size_t size_a,
                          UNUSED void *b, UNUSED size_t size_b, UNUSED bool committed,
                          UNUSED unsigned index) {
    return false;
}

void jemalloc_model_init(void) {
    static extent_hooks_t hooks = {
        .alloc = allocate_extent, .split = split_extent, .merge = merge_extents};
    struct {
        extent_hooks_t *hooks;
        bool metadata_uses_hooks;
    } configuration = {&hooks, false};
    size_t page_size;
    errno = mallctl("arenas.page", &page_size, &(size_t){sizeof page_size}, NULL, 0);
    if (!errno)
        errno = mallctl("experimental.arenas_create_ext", &arena, &(size_t){sizeof arena},
                        &configuration, sizeof configuration);
    if (errno)
        exit_with_error(EXIT_FAILED, "cannot create a jemalloc arena: %m");
    page_scale = page_size / MODEL_PAGE;
}

/* These are rallocx()'s steps without its copy, which would take as long as the run. */
void *jemalloc_model_resize(void *block, size_t size) {
    int flags = MALLOCX_ARENA(arena) | MALLOCX_TCACHE_NONE;
    if (size >= MIN_LARGE_BLOCK)
        flags |= MALLOCX_ALIGN(MODEL_PAGE * page_scale);
    size_t scaled_size = size ? nallocx(size, 0) * page_scale : 0;
    if (block && size && xallocx(block, scaled_size, 0, flags) == scaled_size)
        return block;
    void *new_block = size ? mallocx(scaled_size, flags) : NULL;
    if (size && !new_block)
        exit_with_error(EXIT_FAILED, "jemalloc cannot allocate a block of %zu bytes", size);
    if (block)
        dallocx(block, MALLOCX_TCACHE_NONE);
    return new_block;
}

uint64_t jemalloc_model_get_size(void) {
    return size_round_up(memory_size / page_scale, LINEAR_PAGE);
}
