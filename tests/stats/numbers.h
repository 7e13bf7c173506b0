/* Helpers for the statistics tests: comparing doubles, and seeded random numbers. */
#pragma once

#include "gc/base.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual);                                                            \
        if (!(fabs(actual_value - (expected)) <= (tolerance)))                                     \
            fail_msg("%s: expected %.10g, got %.10g", #actual, (double)(expected), actual_value);  \
    } while (0)

/* drand48() starts from a fixed seed unless srand48() is called. */
static inline double draw_normal(void) {
    double radius = sqrt(-2 * log(1 - drand48()));
    return radius * cos(2 * M_PI * drand48());
}
