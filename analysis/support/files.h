/* Reading and writing whole files, for the code that the engine links. */
#pragma once

#include "analysis/support/memory.h"
#include <stdio.h>

/* `bytes` may contain zeros, and is followed by a zero that `length` excludes. Free `bytes`. */
typedef struct {
    char *bytes;
    size_t length;
} ByteBuffer;

/* Rejects a file, pipe or device that holds more than `max_length` bytes. */
bool file_read(const char *path, size_t max_length, ByteBuffer *buffer, char **error);

/* These two exit if the file cannot be created, or if any write to it failed. */
FILE *file_create(const char *path);
void file_close(FILE *file, const char *path);

bool directory_contains(const char *directory, const char *name);

/* The sorted names of the directory's entries that end in `suffix`, without that suffix. */
StringList directory_list(const char *directory, const char *suffix);

/* `text` after its UTF-8 byte-order mark, if it has one. */
const char *skip_byte_order_mark(const char *text);
