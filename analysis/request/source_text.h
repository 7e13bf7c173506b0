/* The text of a workload's files, as editors save it. */
#pragma once

#include "analysis/support/files.h"

enum { SOURCE_MAX_BYTES = 64 * MIB };

/* Fails unless `source` is UTF-8. `name` starts the message. */
bool source_check_encoding(const ByteBuffer *source, const char *name, char **error);

/* Removes a byte-order mark and the CR of each CRLF. The source is stored in the heap, so they
 * would change hashes and peaks. A CRLF that follows a CR is kept: together they are two lines. */
void source_normalize_line_endings(ByteBuffer *source);
