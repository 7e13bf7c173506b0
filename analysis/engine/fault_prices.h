/* Measures what page faults cost on this machine, for `estimated_cost`. */
#pragma once

#include "analysis/request/measurement.h"

/* The times, in seconds, from which the prices follow. A fault's includes decommitting the page. */
typedef struct {
    double instruction, small_fault, huge_fault;
} UnitTimes;

/* Takes a few seconds, and needs an idle machine. Exits if a run fails. */
UnitTimes fault_prices_measure_times(void);

/* Rounded to two significant digits. */
FaultPrices fault_prices_compute(UnitTimes times);
