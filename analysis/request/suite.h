/* Suites: named sets of workloads, written @NAME. One member is written @NAME/MEMBER.
 *
 * A suite is the text file NAME.suite, either bundled or in the user's data directory:
 *
 *   # The first line is the summary, if it is a comment.
 *   json,rounds=2             a bundled workload
 *   @npm/babel                another suite, or one of its members
 *   programs/mine.js          a file, relative to the suite's; this one is @NAME/mine
 *   !threads needs Worker     a member that cannot run, and the reason
 *
 * Only a file is named after the suite that lists it. Any other entry keeps its own name, so one
 * program has one name in rows. */
#pragma once

#include "analysis/support/memory.h"

#define SUITE_EXTENSION ".suite"

typedef struct {
    char *name, *directory;
    char *summary;                      /* may be empty */
    StringList entries;                 /* the lines that name workloads */
    StringList excluded_names, reasons; /* of the members that cannot run */
} Suite;

/* A suite that `gclab suite add` generates. */
typedef struct {
    const char *name, *summary;
    const char *checkout_file; /* identifies its checkout; NULL if it needs no checkout */
} ExternalSuite;

/* Ends with an unnamed entry. */
extern const ExternalSuite external_suites[];

/* NULL if `name` is not one of external_suites. */
const ExternalSuite *suite_find_external(const char *name);
/* The command that adds the suite, as a new string. */
char *suite_format_add_command(const ExternalSuite *suite);

/* The error message of a reference to such a suite contains this text until it is added. */
#define SUITE_NOT_ADDED_MESSAGE "has not been added"

/* The new path of the directory of the user's suites, which may not exist. */
char *suite_get_user_directory(void);

/* The names of the bundled suites, and then of the user's. */
StringList suite_list_names(void);

/* `name` has no '@'. Call suite_clear() afterwards, even on failure. */
bool suite_load(Suite *suite, const char *name, char **error);
void suite_clear(Suite *suite);

/* The new name by which the rest of gclab knows one of suite->entries, with the entry's sizes. */
char *suite_format_entry(const Suite *suite, const char *entry);

/* Whether `text` may name a member: it is made of ASCII letters, digits, '-' and '_'. */
bool suite_is_member_name(const char *text);

/* Whether the workload argument `text` names a suite or a member, as opposed to a file. */
bool suite_is_reference(const char *text);
/* Whether it names a whole suite. */
bool suite_is_whole_reference(const char *text);

/* Appends to `workloads` each workload that `text` stands for, followed by the sizes in `text`.
 * ",small" replaces the sizes that a suite gives to its entries. Text that is no reference is
 * appended unchanged. */
bool suite_expand(const char *text, StringList *workloads, char **error);
/* Expands each of `texts`, and exits with a usage error instead of failing. */
StringList suite_expand_or_exit(StringList texts);

/* The new path of the file that `name` stands for, or NULL. `name` is a reference that
 * suite_expand() returned, without its sizes. */
char *suite_find_file(const char *name, char **error);
