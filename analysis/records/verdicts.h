/* The evaluation of a record's claims, and the file that stores their verdicts. */
#pragma once

#include "analysis/records/record.h"

#define VERDICTS_FILE "verdicts.jsonl"

/* Sets the results of the claims about the experiment `entry`, from the rows in `directory`. */
void verdicts_evaluate(Record *record, const RecordExperiment *entry, const char *directory);

/* Writes VERDICTS_FILE in `directory`, with a row for each result that has an expected value. */
void verdicts_save(const Record *record, const char *directory);

/* These read and atomically replace the directory's VERDICTS_FILE, as a JSON array of its rows.
 * A missing file has no rows. They exit on failure. */
json_t *verdict_file_read(const char *directory);
void verdict_file_write(const char *directory, const json_t *rows);

typedef struct {
    size_t all[CLAIM_VERDICT_LIMIT], decisive[CLAIM_VERDICT_LIMIT];
} VerdictCounts;

void verdict_counts_add(VerdictCounts *counts, ClaimVerdict verdict, bool is_decisive);

/* Counts the results that have an expected value. */
VerdictCounts verdicts_count(const Record *record);

/* The worst verdict among the decisive claims, or among all if none is decisive. */
ClaimVerdict verdict_counts_get_overall(VerdictCounts counts);

/* A new string such as "3 reproduced, 1 contradicted". */
char *verdict_counts_format(VerdictCounts counts);
