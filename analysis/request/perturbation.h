/* Perturbation: the bytes that a seed adds to the heap before the program starts, and the small
 * blocks that it adds to the host.
 *
 * A program's cost and peak are step functions of its size, since a collection either happens or
 * does not. PERTURB_SCALED sizes its ranges from a calibration run, so that the seeds sample the
 * collection schedule whatever the heap's size. */
#pragma once

#include "analysis/request/profile.h"
#include "analysis/results/row.h"

typedef enum { PERTURB_SCALED, PERTURB_WIDE, PERTURB_PAD } PerturbationKind;

/* Ends with NULL. */
extern const char *const perturbation_names[];

/* In bytes. Ballast stays alive to the end, and garbage is dead from the start. */
typedef struct {
    uint64_t ballast, garbage;
} PerturbationSizes;

typedef struct {
    PerturbationKind kind;
    PerturbationSizes ranges; /* of PERTURB_SCALED; 0 until they are calibrated */
} Perturbation;

enum { PERTURB_PAD_STEP = 1000, PERTURB_PAD_MAX_SEED = 100000 };

/* The exclusive upper bounds of perturbation_get_sizes(); 0 under PERTURB_PAD. */
PerturbationSizes perturbation_get_ranges(Perturbation perturbation);

/* Both are 0 for seed 0. */
PerturbationSizes perturbation_get_sizes(Perturbation perturbation, uint64_t seed);

/* The fraction of the program's own garbage that is added to it as it runs; see gc/garbage.h. */
double perturbation_get_garbage_rate(Perturbation perturbation, uint64_t seed);

/* `layout` with the persistent blocks that `seed` selects. It is unchanged for seed 0, under any
 * kind but PERTURB_SCALED, and if it has blocks of its own. */
HostLayout perturbation_vary_host_layout(Perturbation perturbation, uint64_t seed,
                                         HostLayout layout);

/* The strategy of every calibration run. It does not depend on the arms, so neither do the ranges.
 */
#define CALIBRATION_SPEC "compact,growth=1.5,capacity-growth=1.05,capacity-stop=off,slack=never"

/* The ranges of PERTURB_SCALED for the program that `calibration_row` describes. `has_budget` is
 * whether every run that uses them has a --heap budget. */
PerturbationSizes perturbation_scale_ranges(const Row *calibration_row, bool has_budget);
