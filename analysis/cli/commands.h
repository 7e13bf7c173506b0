/* The commands. Each defines `const Command command_NAME`, in cli/engine/ or cli/driver/.
 *
 * The program `gclab` has the commands that execute JavaScript. For the others it replaces itself
 * with `gclab-driver`, so that a run does not load the driver's code and libraries. */
#pragma once

#include "analysis/cli/options.h"

/* In the order of `gclab --help`, which omits the commands without a summary. */
// clang-format off
#define COMMANDS(ENGINE, DRIVER)                                                                   \
    ENGINE(run, "run JavaScript once, and measure it if asked")                                    \
    DRIVER(compare, "compare strategies over perturbed runs")                                      \
    DRIVER(experiment, "run the experiment in a YAML file")                                        \
    DRIVER(tune, "search a strategy's options, and report on held-out runs")                       \
    DRIVER(reproduce, "rerun published decision records and judge their claims")                   \
    DRIVER(explain, "show where one run's memory and instructions go")                             \
    ENGINE(check, "find and name the faults of a strategy")                                        \
    DRIVER(minheap, "find the smallest heap in which each workload runs")                          \
    DRIVER(characterize, "show how each workload stresses a collector")                            \
    DRIVER(merge, "join the shards of an experiment")                                              \
    DRIVER(suite, "add a suite of real programs: npm, jetstream or octane")                        \
    DRIVER(list, "list the strategies, workloads, suites, profiles or decision records")           \
    DRIVER(report, "print and write a comparison from stored results")                             \
    DRIVER(plot, "draw plots from stored results, as SVG, PDF or PNG")                             \
    DRIVER(doctor, "say which counters and tools work on this machine")                            \
    DRIVER(profile, NULL)                                                                          \
    ENGINE(engine, NULL)                                                                           \
    ENGINE(inspect, NULL)                                                                          \
    ENGINE(spec, NULL)
// clang-format on

#define DECLARE_COMMAND(name, summary) extern const Command command_##name;
COMMANDS(DECLARE_COMMAND, DECLARE_COMMAND)
#undef DECLARE_COMMAND
