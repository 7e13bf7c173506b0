/* Parsing and formatting the numbers and names that users type and read. */
#pragma once

#include "analysis/support/memory.h"
#include "gc/size.h"

/* Ignores letter case. */
bool text_ends_with(const char *text, const char *suffix);

/* Accepts decimal digits and nothing else. */
bool parse_integer(const char *text, uint64_t *integer);

/* Accepts a finite number, optionally followed by `suffix`. */
bool parse_real(const char *text, const char *suffix, double *number);

/* A short string that is returned by value. It lives until the end of the full expression. */
typedef struct {
    char text[64];
} FixedString;

FixedString format_fixed_string(const char *format, ...) PRINTF_LIKE(1, 2);

/* "912 B", "64 KiB" or "1.50 MiB". */
FixedString format_size(uint64_t byte_count);

/* With thousands separators: "1,234,567". */
FixedString format_count(uint64_t count);

enum { HASH_DIGITS = 16 };

/* In hexadecimal, with HASH_DIGITS digits. */
FixedString format_hash(uint64_t hash);

/* "s", or "" for a count of 1. */
const char *get_plural_suffix(uint64_t count);

/* The candidate of which `name` is most likely a misspelling, or NULL if none is close. */
const char *find_nearest_name(const char *name, const char *const *candidates, size_t count);

/* A new message: "unknown KIND 'NAME'; did you mean 'X'?", or else one that lists the candidates.
 */
char *format_unknown_name(const char *kind, const char *name, const char *const *candidates,
                          size_t count);

/* A new command line that a POSIX shell splits into exactly these arguments. */
char *format_shell_command(const char *const *argv, size_t count);
