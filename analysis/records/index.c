/* Reads each record's VERDICTS_FILE back, so that the index includes earlier commands' records. */

#include "analysis/records/page.h"
#include "analysis/records/verdicts.h"
#include "analysis/render/escape.h"
#include "analysis/support/files.h"

/* NULL if the field is absent or null. */
static const char *get_text_field(const json_t *row, const char *field) {
    return json_string_value(json_object_get(row, field));
}

static VerdictCounts count_verdicts(const json_t *verdict_rows) {
    VerdictCounts counts = {};
    for (size_t i = 0; i < json_array_size(verdict_rows); i++) {
        const json_t *row = json_array_get(verdict_rows, i);
        for (ClaimVerdict verdict = 0; verdict < CLAIM_VERDICT_LIMIT; verdict++)
            if (g_strcmp0(get_text_field(row, "verdict"), claim_verdict_names[verdict]) == 0)
                verdict_counts_add(&counts, verdict,
                                   json_is_true(json_object_get(row, "decisive")));
    }
    return counts;
}

/* Writes nothing if `text` is NULL. */
static void write_text(FILE *page, const char *prefix, const char *text, const char *suffix) {
    if (!text)
        return;
    fputs(prefix, page);
    escape_markdown(page, text);
    fputs(suffix, page);
}

static void write_table_row(FILE *page, const char *name, const json_t *verdict_rows) {
    const json_t *row = json_array_get(verdict_rows, 0);
    const char *headline = get_text_field(row, "headline"), *answer = get_text_field(row, "answer");
    const char *figures = get_text_field(row, "figures");
    VerdictCounts counts = count_verdicts(verdict_rows);
    g_autofree char *summary = verdict_counts_format(counts);
    if (!headline && !answer) {
        headline = claim_verdict_names[verdict_counts_get_overall(counts)];
        figures = summary;
    }
    g_autofree char *link = g_uri_escape_string(name, NULL, false);
    write_text(page, "| [", name, "]");
    fprintf(page, "(%s/" PAGE_FILE ") |", link);
    write_text(page, " ", get_text_field(row, "title") ?: "", " |");
    write_text(page, " **", headline, "**");
    write_text(page, " ", answer, "");
    write_text(page, " | ", get_text_field(row, "evidence") ?: "", " |");
    write_text(page, " ", figures ?: "", " |\n");
}

void index_write(const char *directory) {
    g_autofree char *path = g_build_filename(directory, PAGE_FILE, NULL);
    FILE *page = file_create(path);
    fputs("# Decision records\n\n"
          "A decision stands if its rule holds in a rerun of the original engine or, where there "
          "is no rerun, in gclab's model of that engine. " MODEL_CAVEAT "\n\n"
          "| Record | Question | Conclusion | Outcome of the rule | Published figures "
          "|\n|---|---|---|---|---|\n",
          page);
    AUTO_STRING_LIST names = record_list_names(directory);
    json_auto_t *all_rows = json_array();
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *record_directory = g_build_filename(directory, names.items[i], NULL);
        json_auto_t *rows = verdict_file_read(record_directory);
        if (json_array_size(rows) > 0)
            write_table_row(page, names.items[i], rows);
        json_array_extend(all_rows, rows);
    }
    file_close(page, path);
    verdict_file_write(directory, all_rows);
}
