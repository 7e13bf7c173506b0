/* Gives the VM the imported files of a run's prelude and workloads. */
#pragma once

#include "analysis/request/request.h"

/* Call before vm_load_script() for `main_file`, the prelude or a workload of `request`. */
void module_host_install(const RunRequest *request, const Workload *main_file);
