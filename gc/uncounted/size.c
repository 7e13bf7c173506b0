/* Reads a size. This runs before a measurement, so it uses libc. */
#include "gc/size.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool size_parse(const char *text, uint64_t *size) {
    static const char units[] = "kmgt";
    char *end;
    double amount = strtod(text, &end);
    if (end == text || end != text + strspn(text, ".0123456789"))
        return false;
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, tolower((unsigned char)*end)) : NULL;
    if (unit) {
        amount *= (double)(UINT64_C(1) << 10 * (unit - units + 1));
        end += strcasecmp(end + 1, "ib") == 0 ? 2 : 1;
    }
    if ((*end && strcasecmp(end, "b") != 0) || amount > 0x1p53)
        return false;
    *size = (uint64_t)amount;
    return unit || (double)*size == amount;
}
