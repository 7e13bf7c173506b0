/* What a record's evaluated claims imply: whether its decision stands or how its question is
 * answered, and how well its published figures agree with the measured ones. */
#pragma once

#include "analysis/records/record.h"
#include "analysis/support/terminal.h"

/* A term for a page, with its style. */
typedef struct {
    const char *text;
    Style style;
} Assessment;

/* A published value's agreement, or the Outcome of a hypothesis or a condition. */
Assessment claim_assess_result(const Claim *claim, const ClaimResult *result);

/* Each string is NULL if the record lacks the keys from which it is derived. */
typedef struct {
    const char *decision; /* "stands", "undecided", "unconfirmed" or "does-not-stand" */
    Assessment headline;  /* a sentence that states `decision`, or answers an open question */
    char *answer;         /* the key `answer`, with the measured values */
    char *evidence;       /* the rule's outcome in the rerun, the model and each replication */
    char *figures;        /* the number of published values with each kind of agreement */
} Conclusion;

Conclusion conclusion_create(const Record *record);
void conclusion_clear(Conclusion *conclusion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Conclusion, conclusion_clear)

/* Exits with a usage error if `rule` has no condition, or `answer` cites an unknown claim. */
void conclusion_check_record(const Record *record);

/* New strings that name the rerun and the record's own experiments, such as "djs rerun". */
char *record_format_rerun_label(const Record *record);
char *record_format_model_label(const Record *record);
