/* The page and the figures of `gclab explain`, from the rows of inspections. */
#pragma once

#include "analysis/render/document.h"
#include "analysis/render/plot_set.h"
#include "analysis/results/row.h"

/* Each row has the fields that request/inspection.h describes. */
typedef struct {
    const Row *run;
    const Row *other;        /* a run to compare it with, or NULL */
    const Row *barrier_free; /* the same program under a strategy without a barrier, or NULL */
} Explanation;

/* Adds the figures `heap` and, if there is data for it, `survival`. */
void explanation_add_figures(const Explanation *explanation, PlotSet *plots);

/* `plots` is empty, or has those figures and has been rendered. */
Document *explanation_create_document(const Explanation *explanation, const PlotSet *plots);

/* The part of the document that costs.c adds. */
void explanation_add_cost_sections(const Explanation *explanation, Document *document);
