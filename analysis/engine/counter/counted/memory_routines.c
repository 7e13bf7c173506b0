/* Counted replacements for the calls to memcpy() and memset() that a compiler generates to copy or
 * clear a struct. build-aux/prepare-measured-object redirects measured code to them.
 *
 * They cannot call gc/bytes.h, which copies structs itself and so calls them when it is compiled
 * without optimization. Their cost depends on `length` alone. */
#include "gc/base.h"

void *measured_memcpy(void *to, const void *from, size_t length);
void *measured_memset(void *to, int byte, size_t length);

typedef uint8_t Vector __attribute__((vector_size(16), aligned(1), may_alias));

void *measured_memcpy(void *to, const void *from, size_t length) {
    uint8_t *target = to;
    const uint8_t *source = from;
    size_t offset = 0;
    for (; offset + sizeof(Vector) <= length; offset += sizeof(Vector))
        *(Vector *)(target + offset) = *(const Vector *)(source + offset);
    for (; offset < length; offset++) {
        target[offset] = source[offset];
        __asm__(""); /* a vectorized loop would branch on the distance between the addresses */
    }
    return to;
}

void *measured_memset(void *to, int byte, size_t length) {
    uint8_t *target = to;
    Vector pattern = (Vector){} + (uint8_t)byte;
    size_t offset = 0;
    for (; offset + sizeof(Vector) <= length; offset += sizeof(Vector))
        *(Vector *)(target + offset) = pattern;
    for (; offset < length; offset++)
        target[offset] = (uint8_t)byte;
    return to;
}
