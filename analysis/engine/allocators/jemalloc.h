/* Real jemalloc over a linear memory that never shrinks. */
#pragma once

#include "gc/base.h"

void jemalloc_model_init(void);

/* As realloc, but the block's bytes are never touched. */
void *jemalloc_model_resize(void *block, size_t size);

/* The size of the memory in bytes, rounded up to a multiple of LINEAR_PAGE. */
uint64_t jemalloc_model_get_size(void);
