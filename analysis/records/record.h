/* A decision record that can be run: a directory with RECORD_FILE and the experiments that it
 * names. docs/experiments.md lists the keys. Functions that read a record exit if it is invalid. */
#pragma once

#include "analysis/records/claim.h"

#define RECORD_FILE "record.yaml"

/* A repetition of the record's conditions, and of other claims, with changed experiment keys. */
typedef struct {
    const char *name, *title;
    const ConfigNode *config;
} Replication;

typedef struct {
    const char *file_name;          /* without the suffix */
    const Replication *replication; /* or NULL */
    char *directory_name;           /* of its results */
    char *profile_spec;             /* as the files give it; NULL if it has no profile */
    Experiment *experiment;         /* NULL if it cannot be run */
    char *unavailable_reason;       /* why it cannot be run, or NULL */
    bool is_scaled_down;            /* --quick changed more than its seed count */
} RecordExperiment;

/* One value of a claim: for one workload, or for all of the claim's workloads together. */
typedef struct {
    const char *workload; /* NULL if it is for all */
    Expectation expectation;
    bool has_rerun;
    Expectation rerun; /* the value from a rerun of the original engine, with the claim's margin */
    /* verdicts_evaluate() sets these. */
    Interval measured;
    ClaimVerdict verdict;
    char *inconclusive_reason; /* why it is inconclusive whatever the interval is, or NULL */
} ClaimResult;

static inline const char *claim_result_get_label(const ClaimResult *result) {
    return result->workload ? result->workload : "all";
}

/* The range with which a page compares the measurement: around the rerun's value if there is one.
 */
static inline Range claim_result_get_accepted(const ClaimResult *result) {
    return (result->has_rerun ? result->rerun : result->expectation).accepted;
}

/* What a claim's value is compared with. */
typedef enum {
    CLAIM_PUBLISHED,
    CLAIM_HYPOTHESIS,  /* the record's own prediction */
    CLAIM_CONDITION,   /* a range that the decision's rule, or the answer "yes", requires */
    CLAIM_MEASUREMENT, /* nothing, so it has no verdict */
} ClaimKind;

/* The key that gives the expected values, for each ClaimKind. NULL for CLAIM_MEASUREMENT. */
extern const char *const claim_kind_names[];

typedef struct {
    char *name; /* "REPLICATION/NAME" in a replication */
    const char *text, *formula_text;
    const RecordExperiment *experiment;
    ClaimKind kind;
    Quantity quantity;
    Formula formula;
    bool is_decisive;     /* the decision was based on it */
    GArray *workloads;    /* of size_t: indices into the experiment's plan */
    ClaimResult *results; /* one for each of `workloads` if the formula is per workload */
    size_t result_count;
} Claim;

static inline bool claim_has_rerun(const Claim *claim) {
    bool has_rerun = false;
    for (size_t i = 0; i < claim->result_count; i++)
        has_rerun |= claim->results[i].has_rerun;
    return has_rerun;
}

/* The strings of its experiments and claims are borrowed from `config`. */
typedef struct {
    char *name; /* the last component of `directory` */
    char *directory;
    ConfigNode *config;
    GPtrArray *aliases; /* of strings; has a NULL after its last item */
    /* These are NULL before record_load_claims(). */
    GPtrArray *replications; /* of Replication */
    GPtrArray *experiments;  /* of RecordExperiment */
    GPtrArray *claims;       /* of Claim: the record's own, then each replication's */
} Record;

/* A new array that owns the records installed with gclab, in natural order of their names. */
GPtrArray *record_list_bundled(void);

/* The names of the directory's entries, in that order. */
StringList record_list_names(const char *directory);

/* A new array that owns the records that `names` select, each once. A name is "all", a bundled
 * record's name or alias in any letter case, or any record's path. */
GPtrArray *record_select(StringList names);

/* Reads the claims and their experiments. The map `overrides` replaces the experiments' keys. */
void record_load_claims(Record *record, bool is_quick, const ConfigNode *overrides);

bool record_has_claim(const Record *record, ClaimKind kind);

/* The text of a top-level key, or "" if the record lacks it. */
const char *record_get_text(const Record *record, const char *key);
