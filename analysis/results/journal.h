/* A journal is a result file in an output directory. It changes only by appending a line or by an
 * atomic replacement, so a killed process or a full disk loses no row. A failed write exits. */
#pragma once

#include "analysis/results/result_file.h"

/* Rows that RESULTS_FILE once held and that the experiment no longer asks for. */
#define SUPERSEDED_FILE "superseded.jsonl"

/* Maps each `run_id` to the latest row that has it. Release it with g_hash_table_unref(). */
typedef GHashTable ResultCache;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultCache, g_hash_table_unref)

ResultCache *result_cache_create(void);

/* Takes its own reference to `row`, whose `run_id` must not change afterwards. */
void result_cache_add(ResultCache *cache, Row *row);

/* Returns a borrowed row, or NULL. */
Row *result_cache_find(ResultCache *cache, const char *run_id);

typedef struct Journal Journal;

/* A missing file is an empty journal. Unless `cache` is NULL, the file's rows are added to it. */
Journal *journal_open(const char *directory, const char *name, ResultCache *cache);

/* Ignores NULL. */
void journal_close(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_close)

/* Takes its own reference to `row`. */
void journal_append(Journal *journal, Row *row);

/* Makes `rows` the journal's contents. Each present row whose measurement is not among them is
 * first appended to `superseded`. Returns a new array of those displaced rows. */
GPtrArray *journal_replace(Journal *journal, GPtrArray *rows, Journal *superseded);
