/* Reads the clock and the kernel's statistics. */
#include "analysis/support/machine.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

double get_monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

uint64_t read_kernel_value(const char *path, const char *label, uint64_t default_value) {
    char text[4 * KIB] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return default_value;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    const char *line = size > 0 ? strstr(text, label) : NULL;
    if (!line)
        return default_value;
    char *end;
    uint64_t value = strtoull(line + strlen(label), &end, 10);
    return end == line + strlen(label) ? default_value : value;
}
