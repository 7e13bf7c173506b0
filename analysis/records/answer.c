/* Substitutes measured values for the placeholders of a record's answer. */
#include "analysis/records/answer.h"

#include "analysis/report/verdict_text.h"
#include <string.h>

typedef struct {
    const Record *record;
    const char *unavailable_reason, *inconclusive_reason; /* of a cited claim, or NULL */
} Substitution;

/* Returns false if `name` is neither the claim's name nor that of one of its results. */
static bool append_claim_value(Substitution *substitution, GString *text, const Claim *claim,
                               const char *name) {
    size_t length = strlen(claim->name);
    if (!g_str_has_prefix(name, claim->name) || (name[length] && name[length] != '/'))
        return false;
    if (claim->experiment->unavailable_reason) {
        substitution->unavailable_reason = claim->experiment->unavailable_reason;
        return true;
    }
    Range range = {INFINITY, -INFINITY};
    bool is_found = false;
    for (size_t i = 0; i < claim->result_count; i++) {
        const ClaimResult *result = &claim->results[i];
        if (name[length] && g_strcmp0(result->workload, name + length + 1) != 0)
            continue;
        is_found = true;
        range = (Range){fmin(range.low, result->measured.value),
                        fmax(range.high, result->measured.value)};
        if (result->inconclusive_reason)
            substitution->inconclusive_reason = result->inconclusive_reason;
    }
    if (is_found)
        g_string_append(text, range.low > range.high
                                  ? "(no value)"
                                  : quantity_format_range(claim->quantity, range).text);
    return is_found;
}

static gboolean replace_placeholder(const GMatchInfo *match, GString *text, void *context) {
    Substitution *substitution = context;
    const Record *record = substitution->record;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        if (append_claim_value(substitution, text, claim, name))
            return false;
        g_ptr_array_add(names, claim->name);
    }
    config_fail(config_get(record->config, "answer"), "%s",
                format_unknown_name("claim", name, (const char **)names->pdata, names->len));
}

static void append_line(GString *answer, const Record *record, const char *line) {
    Substitution substitution = {.record = record};
    g_autoptr(GRegex) placeholder = g_regex_new("\\{([^{}]*)\\}", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(placeholder, line, -1, 0, 0, replace_placeholder, &substitution, NULL);
    if (substitution.unavailable_reason)
        append_list_item(answer, " ", "Not run: %s.", substitution.unavailable_reason);
    else if (substitution.inconclusive_reason)
        append_list_item(answer, " ", "%s (Not judged: %s.)", text,
                         substitution.inconclusive_reason);
    else if (*text)
        append_list_item(answer, " ", "%s", text);
}

char *answer_format(const Record *record) {
    GString *answer = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(record_get_text(record, "answer"), "\n", 0);
    for (size_t i = 0; lines[i]; i++)
        append_line(answer, record, lines[i]);
    return g_string_free(answer, answer->len == 0);
}
