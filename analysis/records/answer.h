/* A record's `answer`: a sentence in which {CLAIM} and {CLAIM/WORKLOAD} stand for measured values.
 */
#pragma once

#include "analysis/records/record.h"

/* A new string, or NULL if the record has no `answer`. A claim with several workloads gives the
 * range of their values. A line that cites an experiment which cannot be run is replaced by the
 * reason. Exits with a usage error if a placeholder names no claim. */
char *answer_format(const Record *record);
