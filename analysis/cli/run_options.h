/* The options that describe one run, shared by `run`, `explain` and the engine's commands. Each
 * function exits with a usage error if its input is invalid. */
#pragma once

#include "analysis/cli/options.h"
#include "analysis/request/request.h"

/* The largest integer that every JSON reader represents exactly. */
#define RUN_MAX_INTEGER (UINT64_C(1) << 53)

/* `command_options` are the command's own, and end with an unnamed option. Call this once: the
 * request's arm and workloads live until the program exits. */
RunRequest run_options_parse(const Command *command, const CliOption *command_options, int argc,
                             char **argv);

/* Like run_options_parse(), but the last operand may be a whole suite. In that case `members` gets
 * its workloads, and the result is only for run_options_select_member(). */
RunRequest run_options_parse_with_suite(const Command *command, const CliOption *command_options,
                                        int argc, char **argv, StringList *members);

/* `suite_request` with `member` as its last workload. It is valid until the next call. */
RunRequest run_options_select_member(RunRequest suite_request, const char *member);

/* Checks that another process can read the request's files, which it cannot if they are pipes. */
void run_options_check_rereadable(const RunRequest *request);

/* Checks that too, and that the request's counter works on this machine. */
void run_options_check_measurable(const RunRequest *request);
