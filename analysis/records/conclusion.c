/* Derives a record's conclusion from its claims. A rerun of the original engine is direct evidence
 * and gclab is a model, so only a rerun can show that a decision does not stand. */
#include "analysis/records/conclusion.h"

#include "analysis/records/answer.h"
#include "analysis/report/verdict_text.h"

/* A measurement's relation to the rerun's value, or to the published one if there is no rerun. */
typedef enum {
    AGREEMENT_WITHIN_MARGIN,
    AGREEMENT_SAME_DIRECTION,
    AGREEMENT_INCONCLUSIVE,
    AGREEMENT_DIFFERS,
    AGREEMENT_MODEL_MISSES, /* it is outside the margin of the rerun, so the model is at fault */
    AGREEMENT_LIMIT,
} Agreement;

static const Assessment agreements[AGREEMENT_LIMIT] = {
    {"agrees", STYLE_GOOD},     {"same direction", STYLE_PLAIN}, {"inconclusive", STYLE_WARNING},
    {"differs", STYLE_WARNING}, {"our model misses", STYLE_BAD},
};

/* Each array is indexed by Outcome. */
static const Assessment outcomes[] = {{"holds", STYLE_GOOD},
                                      {"undecided", STYLE_WARNING},
                                      {"not run", STYLE_WARNING},
                                      {"fails", STYLE_BAD}};
static const char *const answer_headlines[] = {"Yes.", "Undecided.", "Not run.", "No."};

typedef enum { SOURCE_RERUN = 1, SOURCE_GCLAB = 2 } EvidenceSource;

static Outcome evaluate_measurement(const Claim *claim, const ClaimResult *result, Range range) {
    if (!claim->experiment->experiment)
        return OUTCOME_NOT_RUN;
    return result->inconclusive_reason
               ? OUTCOME_UNDECIDED
               : range_evaluate(range, (Range){result->measured.low, result->measured.high});
}

/* `sources` is a set of EvidenceSource, of which the rerun takes precedence. */
static Outcome evaluate_expectation(const Claim *claim, const ClaimResult *result,
                                    unsigned sources) {
    Range accepted = result->expectation.accepted;
    if (sources & SOURCE_RERUN && result->has_rerun)
        return range_evaluate(accepted, result->rerun.published);
    return sources & SOURCE_GCLAB ? evaluate_measurement(claim, result, accepted) : OUTCOME_NOT_RUN;
}

static Outcome evaluate_conditions(const Record *record, const Replication *replication,
                                   unsigned sources) {
    Outcome outcome = OUTCOME_HOLDS;
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        if (claim->kind != CLAIM_CONDITION || claim->experiment->replication != replication)
            continue;
        for (size_t j = 0; j < claim->result_count; j++)
            outcome = MAX(outcome, evaluate_expectation(claim, &claim->results[j], sources));
    }
    return outcome;
}

static Agreement evaluate_agreement(const Claim *claim, const ClaimResult *result) {
    static const Agreement by_verdict[CLAIM_VERDICT_LIMIT] = {
        AGREEMENT_WITHIN_MARGIN, AGREEMENT_SAME_DIRECTION, AGREEMENT_INCONCLUSIVE,
        AGREEMENT_DIFFERS};
    if (!result->has_rerun || result->inconclusive_reason)
        return by_verdict[result->verdict];
    if (evaluate_measurement(claim, result, result->rerun.accepted) == OUTCOME_FAILS)
        return AGREEMENT_MODEL_MISSES;
    return by_verdict[expectation_evaluate(claim->quantity, result->rerun, result->measured)];
}

static Assessment assess_model(Outcome model, Outcome rerun) {
    bool is_opposite = MIN(model, rerun) == OUTCOME_HOLDS && MAX(model, rerun) == OUTCOME_FAILS;
    return is_opposite ? agreements[AGREEMENT_MODEL_MISSES] : outcomes[model];
}

Assessment claim_assess_result(const Claim *claim, const ClaimResult *result) {
    if (claim->kind == CLAIM_PUBLISHED)
        return agreements[evaluate_agreement(claim, result)];
    return assess_model(evaluate_expectation(claim, result, SOURCE_GCLAB),
                        evaluate_expectation(claim, result, SOURCE_RERUN));
}

static Assessment assess_conditions(const Record *record, const Replication *replication) {
    return assess_model(evaluate_conditions(record, replication, SOURCE_GCLAB),
                        evaluate_conditions(record, replication, SOURCE_RERUN));
}

char *record_format_rerun_label(const Record *record) {
    return g_strdup_printf("%s rerun",
                           config_get_optional_text(record->config, "engine") ?: "Original");
}

char *record_format_model_label(const Record *record) {
    const char *profile = config_get_optional_text(record->config, "profile");
    return profile ? g_strdup_printf("gclab as %s", profile) : g_strdup("gclab");
}

static char *format_evidence(const Record *record) {
    GString *text = g_string_new(NULL);
    g_autofree char *rerun_label = record_format_rerun_label(record);
    g_autofree char *model_label = record_format_model_label(record);
    Outcome rerun = evaluate_conditions(record, NULL, SOURCE_RERUN);
    if (rerun != OUTCOME_NOT_RUN)
        append_list_item(text, "; ", "%s (%s)", outcomes[rerun].text, rerun_label);
    append_list_item(text, "; ", "%s (%s)", assess_conditions(record, NULL).text, model_label);
    for (size_t i = 0; i < record->replications->len; i++) {
        const Replication *replication = record->replications->pdata[i];
        append_list_item(text, "; ", "%s (%s)", assess_conditions(record, replication).text,
                         replication->title);
    }
    return g_string_free(text, false);
}

static char *format_figures(const Record *record) {
    size_t counts[AGREEMENT_LIMIT] = {};
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        for (size_t j = 0; claim->kind == CLAIM_PUBLISHED && j < claim->result_count; j++)
            counts[evaluate_agreement(claim, &claim->results[j])]++;
    }
    GString *text = g_string_new(NULL);
    for (Agreement agreement = 0; agreement < AGREEMENT_LIMIT; agreement++)
        if (counts[agreement] > 0)
            append_list_item(text, ", ", "%s (%zu)", agreements[agreement].text, counts[agreement]);
    return g_string_free(text, text->len == 0);
}

static void set_decision(Conclusion *conclusion, const Record *record, Outcome outcome) {
    const char *text = "The runs neither confirm nor refute the decision.";
    conclusion->decision = "undecided";
    if (outcome == OUTCOME_HOLDS) {
        text = "The decision stands.";
        conclusion->decision = "stands";
    } else if (evaluate_conditions(record, NULL, SOURCE_RERUN) == OUTCOME_FAILS) {
        text = "The decision's reason does not stand.";
        conclusion->decision = "does-not-stand";
    } else if (outcome == OUTCOME_FAILS) {
        text = "gclab's model does not confirm the decision.";
        conclusion->decision = "unconfirmed";
    }
    conclusion->headline = (Assessment){text, outcomes[outcome].style};
}

Conclusion conclusion_create(const Record *record) {
    Conclusion conclusion = {.answer = answer_format(record), .figures = format_figures(record)};
    if (!record_has_claim(record, CLAIM_CONDITION))
        return conclusion;
    Outcome outcome = evaluate_conditions(record, NULL, SOURCE_RERUN | SOURCE_GCLAB);
    bool is_decision = *record_get_text(record, "decision");
    if (is_decision)
        set_decision(&conclusion, record, outcome);
    else
        conclusion.headline = (Assessment){answer_headlines[outcome], STYLE_BOLD};
    if (is_decision || record->replications->len > 0)
        conclusion.evidence = format_evidence(record);
    return conclusion;
}

void conclusion_clear(Conclusion *conclusion) {
    g_free(conclusion->answer);
    g_free(conclusion->evidence);
    g_free(conclusion->figures);
}

void conclusion_check_record(const Record *record) {
    if (*record_get_text(record, "rule") && !record_has_claim(record, CLAIM_CONDITION))
        config_fail(config_get(record->config, "rule"),
                    "'rule' needs at least one claim with a 'condition'");
    g_free(answer_format(record));
}
