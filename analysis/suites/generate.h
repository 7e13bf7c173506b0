/* Generates an external suite in the user's data directory. */
#pragma once

#include "analysis/request/suite.h"

/* Runs the suite's generator in workloads/suites/, and adds or replaces the suite. `checkout` is
 * NULL for a suite that needs none. Exits on any error, and then changes no suite. */
void suite_generate(const ExternalSuite *suite, const char *checkout);
