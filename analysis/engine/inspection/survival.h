/* The lifetimes of cells, measured in bytes allocated. They depend on the program alone. */
#pragma once

#include "analysis/request/request.h"

/* The finding `survival` of request/inspection.h. `row` is that of the measured run. */
json_t *survival_measure(const RunRequest *request, const Row *row);
