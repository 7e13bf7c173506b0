/* Parsing of byte sizes. */
#pragma once

#include "gc/base.h"

/* Parses `text`, such as 4096, 64k, 64MB, 64MiB or 1.5G, into `*size`. Units are case-insensitive
 * powers of 1024. Returns false if `text` is invalid. */
bool size_parse(const char *text, uint64_t *size);
