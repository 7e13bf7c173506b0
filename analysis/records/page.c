/* A record's page: the conclusion, the question, the values with their plots, and the discussion.
 */
#include "analysis/records/page.h"

#include "analysis/records/conclusion.h"
#include "analysis/records/verdicts.h"
#include "analysis/render/document.h"
#include "analysis/report/report.h"

static const Style claim_verdict_styles[CLAIM_VERDICT_LIMIT] = {STYLE_GOOD, STYLE_PLAIN,
                                                                STYLE_WARNING, STYLE_BAD};

/* `heading` may be NULL. Each line of `text` is a paragraph, as in YAML's folded style. */
static void add_prose(Document *page, const char *heading, const char *text) {
    if (*text && heading)
        document_add_heading(page, "%s", heading);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (size_t i = 0; lines[i]; i++)
        if (*lines[i])
            document_add_paragraph(page, "%s", lines[i]);
}

/* For a record with neither a condition nor an answer. */
static void add_worst_verdict(Document *page, const Record *record) {
    VerdictCounts counts = verdicts_count(record);
    ClaimVerdict verdict = verdict_counts_get_overall(counts);
    g_autofree char *summary = verdict_counts_format(counts);
    document_add_text(page, ELEMENT_VERDICT, claim_verdict_styles[verdict],
                      "Verdict: %s (all claims: %s)", claim_verdict_names[verdict], summary);
}

static void add_inconclusive_reasons(Document *page, const Record *record) {
    g_autoptr(GHashTable) reasons = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < record->claims->len; i++) {
        const Claim *claim = record->claims->pdata[i];
        for (size_t j = 0; j < claim->result_count; j++) {
            char *reason = claim->results[j].inconclusive_reason;
            if (reason && claim->experiment->experiment && g_hash_table_add(reasons, reason))
                document_add_text(page, ELEMENT_PARAGRAPH, STYLE_WARNING, "Not judged: %s.",
                                  reason);
        }
    }
}

static void add_title_and_conclusion(Document *page, const Record *record) {
    document_add_text(page, ELEMENT_TITLE, STYLE_BOLD, "%s: %s", record->name,
                      record_get_text(record, "title"));
    g_auto(Conclusion) conclusion = conclusion_create(record);
    Assessment headline = conclusion.headline;
    if (headline.text)
        document_add_text(page, ELEMENT_VERDICT, headline.style, "%s", headline.text);
    else if (!conclusion.answer)
        add_worst_verdict(page, record);
    add_prose(page, NULL, record_get_text(record, "decision"));
    if (conclusion.answer)
        document_add_paragraph(page, "%s", conclusion.answer);
    const struct {
        const char *label, *text;
    } items[] = {
        {"Rule", config_get_optional_text(record->config, "rule")},
        {"Outcome of the rule", conclusion.evidence},
        {"Published figures", headline.text || conclusion.answer ? conclusion.figures : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(items); i++)
        if (items[i].text)
            document_add_text(page, ELEMENT_ITEM, STYLE_PLAIN, "%s: %s", items[i].label,
                              items[i].text);
    add_inconclusive_reasons(page, record);
}

static void add_claim_table(Document *page, const Record *record, const Claim *claim) {
    static const char *const expected_labels[] = {"Published", "Hypothesis", "Required", NULL};
    Quantity quantity = claim->quantity;
    bool has_expectation = claim->kind != CLAIM_MEASUREMENT, has_rerun = claim_has_rerun(claim);
    bool has_margin = has_expectation && claim->kind != CLAIM_CONDITION;
    g_autofree char *rerun_label = has_rerun ? record_format_rerun_label(record) : NULL;
    g_autofree char *model_label =
        claim->experiment->replication ? NULL : record_format_model_label(record);
    document_add_text(
        page, ELEMENT_PARAGRAPH, STYLE_BOLD, "%s%s", claim->text,
        claim->is_decisive && !record_has_claim(record, CLAIM_CONDITION) ? " (Decisive.)" : "");
    g_autofree char *columns =
        g_strdup_printf("l%.*s%s", 2 + has_expectation + has_rerun + has_margin, "rrrrr",
                        has_expectation ? "l" : "");
    document_add_table(page, columns);
    document_add_cells(page, "Workload", expected_labels[claim->kind], rerun_label,
                       model_label ?: "Measured", "95% interval", has_margin ? "Accepted" : NULL,
                       has_expectation ? "Result" : NULL);
    for (size_t i = 0; i < claim->result_count; i++) {
        const ClaimResult *result = &claim->results[i];
        Range bounds = {result->measured.low, result->measured.high};
        Range accepted = claim_result_get_accepted(result);
        document_add_cells(page, claim_result_get_label(result));
        if (has_expectation)
            document_add_cells(page,
                               quantity_format_range(quantity, result->expectation.published).text);
        if (has_rerun)
            document_add_cells(page,
                               result->has_rerun
                                   ? quantity_format_range(quantity, result->rerun.published).text
                                   : "-");
        document_add_cells(page, quantity_format_value(quantity, result->measured.value).text);
        document_add_cell(page, STYLE_DIM, "%s", quantity_format_range(quantity, bounds).text);
        if (has_margin)
            document_add_cell(page, STYLE_DIM, "%s",
                              quantity_format_range(quantity, accepted).text);
        if (has_expectation) {
            Assessment assessment = claim_assess_result(claim, result);
            document_add_cell(page, assessment.style, "%s", assessment.text);
        }
    }
}

static bool has_plot(const Claim *claim) {
    bool has_value = false;
    for (size_t i = 0; i < claim->result_count; i++)
        has_value |= isfinite(claim->results[i].measured.value);
    return has_value && claim->kind != CLAIM_CONDITION &&
           (claim->is_decisive || claim->result_count > 1);
}

/* Maps each claim that has a plot to its PlotFile, which `plots` owns. */
static GHashTable *render_plots(const Record *record, PlotSet *plots) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    create_directory(plots->directory);
    for (size_t i = 0; i < record->claims->len; i++) {
        Claim *claim = record->claims->pdata[i];
        if (!has_plot(claim))
            continue;
        claim_add_plot(claim, plots);
        g_hash_table_insert(files, claim, plots->files->pdata[plots->files->len - 1]);
    }
    plot_set_render(plots);
    plot_set_remove_stale_files(plots);
    return files;
}

/* Starts the section of `claim`, unless `previous`, which may be NULL, is in the same one. */
static void add_section_heading(Document *page, const Claim *previous, const Claim *claim) {
    const Replication *replication = claim->experiment->replication;
    bool is_condition = claim->kind == CLAIM_CONDITION;
    if (replication && replication != previous->experiment->replication) {
        document_add_heading(page, "The same question: %s", replication->title);
        add_prose(page, NULL, config_get_optional_text(replication->config, "text") ?: "");
    } else if (!replication && (!previous || is_condition != (previous->kind == CLAIM_CONDITION))) {
        document_add_heading(page, is_condition ? "Conditions" : "Figures");
    }
}

/* `plot_files` is from render_plots(), or NULL for no plots. */
static void add_claims(Document *page, const Record *record, GHashTable *plot_files) {
    const Claim *previous = NULL;
    for (size_t i = 0; i < record->claims->len; previous = record->claims->pdata[i++]) {
        const Claim *claim = record->claims->pdata[i];
        add_section_heading(page, previous, claim);
        if (claim->experiment->experiment)
            add_claim_table(page, record, claim);
        else if (!previous || previous->experiment != claim->experiment)
            document_add_text(page, ELEMENT_PARAGRAPH, STYLE_WARNING, "Not run: %s.",
                              claim->experiment->unavailable_reason);
        const PlotFile *file = plot_files ? g_hash_table_lookup(plot_files, claim) : NULL;
        if (file && file->image)
            document_add_figure(page, file->caption, PLOTS_DIRECTORY "/%s", file->image);
    }
}

static void add_experiment_item(Document *page, const RecordExperiment *entry) {
    const Experiment *experiment = entry->experiment;
    if (!experiment)
        return;
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%s.yaml", entry->file_name);
    if (entry->replication)
        g_string_append_printf(label, ", for %s", entry->replication->title);
    if (entry->profile_spec)
        g_string_append_printf(label, ", with profile %s", entry->profile_spec);
    document_add_text(
        page, ELEMENT_ITEM, STYLE_PLAIN,
        "%s: %s runs, with %zu seeds under the %s perturbation and the %s counter, on build %s.",
        label->str, format_count(plan_get_run_count(&experiment->plan)).text,
        experiment->plan.seed_count, perturbation_names[experiment->perturbation],
        counter_names[experiment->counter], build_identity);
}

static void add_method(Document *page, const Record *record) {
    document_add_heading(page, "Method");
    add_prose(page, NULL, record_get_text(record, "method"));
    add_prose(page, NULL, record_get_text(record, "rerun"));
    if (record_has_claim(record, CLAIM_PUBLISHED))
        add_prose(page, NULL, MODEL_CAVEAT);
    for (size_t i = 0; i < record->experiments->len; i++)
        add_experiment_item(page, record->experiments->pdata[i]);
    const char *argv[] = {"gclab", "reproduce", record->name, "-o", "out"};
    g_autofree char *command = format_shell_command(argv, COUNT_OF(argv));
    document_add_text(page, ELEMENT_CODE, STYLE_PLAIN, "%s", command);
}

void page_write(const Record *record, const char *directory) {
    g_autoptr(PlotSet) plots = plot_set_create(IMAGE_SVG, "%s/" PLOTS_DIRECTORY, directory);
    g_autoptr(GHashTable) plot_files = render_plots(record, plots);
    g_autoptr(Document) page = document_create();
    add_title_and_conclusion(page, record);
    add_prose(page, "Question", record_get_text(record, "question"));
    if (*record_get_text(record, "source"))
        document_add_paragraph(page, "Source: %s", record_get_text(record, "source"));
    add_claims(page, record, plot_files);
    add_prose(page, "Discussion", record_get_text(record, "discussion"));
    add_method(page, record);
    document_write_markdown(page, directory, PAGE_FILE);
}

void page_print_summary(const Record *record) {
    g_autoptr(Document) summary = document_create();
    add_title_and_conclusion(summary, record);
    add_claims(summary, record, NULL);
    document_print(summary);
}
