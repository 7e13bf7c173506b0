/* The sections of a report. Each function adds nothing if the section has no content. `is_detailed`
 * is set for a page, and clear for a terminal. */
#pragma once

#include "analysis/comparison/comparison_set.h"
#include "analysis/comparison/metric.h"
#include "analysis/comparison/overhead.h"
#include "analysis/render/document.h"
#include "analysis/report/labels.h"
#include "analysis/report/verdict_text.h"

/* One sentence on each arm. A sweep has none, since its verdicts depend on the heap size. */
void section_add_summary(Document *document, const ComparisonSet *set);

void section_add_verdicts(Document *document, const ComparisonSet *set);

/* Each metric's verdict on each workload. Unless `is_detailed`, a sweep lists only the deciding
 * metrics. */
void section_add_metric_verdicts(Document *document, const ComparisonSet *set, bool is_detailed);

/* Caveats: missing, skipped and failed runs, identical arms, and limits of the intervals. */
void section_add_notes(Document *document, const ComparisonSet *set);

/* Unless `is_detailed`, only an invalid verdict is shown with its reason. */
void section_add_ratios(Document *document, const ComparisonSet *set, bool is_detailed);

void section_add_peaks(Document *document, const ResultSet *results);
void section_add_modes(Document *document, const ResultSet *results);

/* Adds nothing if `budget_bytes` is 0. */
void section_add_budget(Document *document, const ResultSet *results, uint64_t budget_bytes);

void section_add_pairs(Document *document, const ComparisonSet *set);
void section_add_pauses(Document *document, const ResultSet *results);
void section_add_overheads(Document *document, const Overheads *overheads);
void section_add_method(Document *document, const ComparisonSet *set);

/* Helpers for the sections. */

extern const Style verdict_styles[VERDICT_LIMIT];

/* The comparison at `index`, or NULL if its arm is the baseline. */
const Comparison *section_find_comparison(const ComparisonSet *set, GridIndex index);

/* Adds the first two cells of a table row: the workload and the arm. */
void section_start_row(Document *document, const ExperimentPlan *plan, GridIndex index);

/* Like section_start_row(), but the arm's cell also has its run count if some runs are missing. */
void section_start_sample_row(Document *document, const ResultSet *results, GridIndex index);

/* sample_get_quantile() of a sorted array of doubles, or NAN if it is empty. */
double get_array_quantile(const GArray *sample, double quantile);
