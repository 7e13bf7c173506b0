/* Parses and formats numbers, names and shell commands. */
#include "analysis/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}

bool parse_integer(const char *text, uint64_t *integer) {
    errno = 0;
    *integer = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno;
}

bool parse_real(const char *text, const char *suffix, double *number) {
    char *end;
    *number = strtod(text, &end);
    const char *rest = end + strspn(end, " ");
    return end != text && isfinite(*number) && (!*rest || strcasecmp(rest, suffix) == 0);
}

const char *get_plural_suffix(uint64_t count) {
    return count == 1 ? "" : "s";
}

FixedString format_fixed_string(const char *format, ...) {
    FixedString result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

FixedString format_size(uint64_t byte_count) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    unsigned unit = (63 - (unsigned)__builtin_clzll(byte_count | 1)) / 10;
    uint64_t scale = UINT64_C(1) << 10 * unit;
    double amount = (double)byte_count / (double)scale;
    int decimals = byte_count % scale ? (amount < 10) + (amount < 100) : 0;
    return format_fixed_string("%.*f %s", decimals, amount, units[unit]);
}

FixedString format_count(uint64_t count) {
    if (count < 1000)
        return format_fixed_string("%" PRIu64, count);
    return format_fixed_string("%s,%03" PRIu64, format_count(count / 1000).text, count % 1000);
}

FixedString format_hash(uint64_t hash) {
    return format_fixed_string("%016" PRIx64, hash);
}

enum { MAX_NAME_LENGTH = 64 };

/* The Damerau-Levenshtein distance between `a` and `b`, ignoring letter case. */
static size_t compute_edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, MAX_NAME_LENGTH);
    size_t b_length = strnlen(b, MAX_NAME_LENGTH);
    size_t cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = size_min(size_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                  cost[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = size_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *find_nearest_name(const char *name, const char *const *candidates, size_t count) {
    size_t tolerance = strlen(name) / 3 + 1;
    const char *nearest = NULL;
    size_t min_distance = tolerance + 1;
    for (size_t i = 0; i < count; i++) {
        size_t distance = compute_edit_distance(name, candidates[i]);
        if (strlen(name) > 2 && strcasestr(candidates[i], name))
            distance = size_min(distance, tolerance);
        if (distance < min_distance) {
            min_distance = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

char *format_unknown_name(const char *kind, const char *name, const char *const *candidates,
                          size_t count) {
    const char *nearest = find_nearest_name(name, candidates, count);
    if (nearest)
        return xasprintf("unknown %s '%s'; did you mean '%s'?", kind, name, nearest);
    char *message;
    size_t length;
    FILE *stream = open_memstream(&message, &length);
    fprintf(stream, "unknown %s '%s'; %s", kind, name,
            count ? "the choices are" : "there are none");
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s %s", i ? "," : "", candidates[i]);
    fclose(stream);
    return message;
}

static bool needs_shell_quotes(const char *argument) {
    for (const char *cursor = argument; *cursor; cursor++)
        if (!isalnum((unsigned char)*cursor) && !strchr("%+,-./:=@_", *cursor))
            return true;
    return !*argument;
}

char *format_shell_command(const char *const *argv, size_t count) {
    char *command;
    size_t length;
    FILE *stream = open_memstream(&command, &length);
    for (size_t i = 0; i < count; i++) {
        const char *quote = needs_shell_quotes(argv[i]) ? "'" : "";
        fprintf(stream, "%s%s", i ? " " : "", quote);
        for (const char *cursor = argv[i]; *cursor; cursor++)
            fputs(*cursor == '\'' ? "'\\''" : (char[]){*cursor, '\0'}, stream);
        fputs(quote, stream);
    }
    fclose(stream);
    return command;
}
