/* The finding `pause_timeline`; see analysis/request/inspection.h. */
#pragma once

#include "gc/pause.h"
#include <jansson.h>

/* Call at the end of each pause of the measured run. */
void pause_timeline_record(const Pause *pause);

json_t *pause_timeline_create(void);
