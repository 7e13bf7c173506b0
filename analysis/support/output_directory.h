/* Output directories: creating one, and locking it for this process. */
#pragma once

#include "gc/base.h"

#define PLAN_FILE "plan.json"
#define RESULTS_FILE "results.jsonl"

/* Each kind has its own files, so a name that may be overwritten in one may not in another. */
typedef enum {
    DIRECTORY_RESULTS,
    DIRECTORY_RECORDS,
    DIRECTORY_REPORT,
    DIRECTORY_EXPLANATION,
} DirectoryKind;

/* Creates the directory and its parents, or exits. */
void create_directory(const char *path);

/* Creates the directory if necessary, and locks it until the program exits. Exits if another gclab
 * has locked it, or if it contains files and is not an earlier output directory of this kind. */
void lock_output_directory(const char *directory, DirectoryKind kind);

bool is_output_directory(const char *directory, DirectoryKind kind);

/* Removes the file if it exists, or exits. */
void remove_output_file(const char *directory, const char *name);

/* Removes the tables and pages that were generated from rows which are about to change. */
void remove_stale_reports(const char *directory);
