/* The ranges of each perturbation, and a seed's point in them. */
#include "analysis/request/perturbation.h"

#include <xxhash.h>

const char *const perturbation_names[] = {"scaled", "wide", "pad", NULL};

/* The quantum by which an arena grows, and about the first collection cycle. These are the ranges
 * of PERTURB_WIDE, and the minimum ranges of PERTURB_SCALED. */
static const PerturbationSizes wide_ranges = {.ballast = 64 * KIB, .garbage = 384 * KIB};

/* PERTURB_SCALED adds up to an eighth of the live size, and of the garbage. */
enum { SCALE_DIVISOR = 8 };

PerturbationSizes perturbation_get_ranges(Perturbation perturbation) {
    return perturbation.kind == PERTURB_WIDE ? wide_ranges : perturbation.ranges;
}

static uint64_t draw_random(uint64_t seed, uint64_t stream, uint64_t range) {
    return seed ? XXH3_64bits_withSeed(&seed, sizeof seed, stream) % range : 0;
}

/* The fractional parts of these numbers, times 2^64. */
static constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
static constexpr uint64_t square_root_of_2 = 0x6A09E667F3BCC909;
static constexpr uint64_t square_root_of_3 = 0xBB67AE8584CAA73B;

/* `range` times the fractional part of seed * step / 2^64. With an irrational step, any run of
 * consecutive seeds covers the range evenly, so an experiment can stop or grow at any count. */
static uint64_t draw_stratified(uint64_t seed, uint64_t step, uint64_t range) {
    return (uint64_t)((unsigned __int128)(seed * step) * range >> 64);
}

PerturbationSizes perturbation_get_sizes(Perturbation perturbation, uint64_t seed) {
    PerturbationSizes ranges = perturbation_get_ranges(perturbation);
    if (perturbation.kind == PERTURB_PAD)
        return (PerturbationSizes){.ballast = seed * PERTURB_PAD_STEP};
    if (perturbation.kind == PERTURB_WIDE)
        return (PerturbationSizes){draw_random(seed, 1, ranges.ballast),
                                   draw_random(seed, 2, ranges.garbage)};
    return (PerturbationSizes){draw_stratified(seed, golden_ratio, ranges.ballast),
                               draw_stratified(seed, square_root_of_2, ranges.garbage)};
}

/* Ballast makes collections rarer and garbage more frequent. A seed with much of one has little of
 * the other, which spreads the seeds widely and leaves their mean about where it was. */
double perturbation_get_garbage_rate(Perturbation perturbation, uint64_t seed) {
    enum { RESOLUTION = 1000000 };
    if (perturbation.kind != PERTURB_SCALED)
        return 0;
    return (double)draw_stratified(seed, -golden_ratio, RESOLUTION / SCALE_DIVISOR) / RESOLUTION;
}

/* A persistent block keeps the holes on its two sides from merging, whatever its size. */
HostLayout perturbation_vary_host_layout(Perturbation perturbation, uint64_t seed,
                                         HostLayout layout) {
    enum { BLOCK_SIZE = 256 };
    static const HostLayout layouts[] = {
        {},
        {.is_arena_first = true},
        {.bytes_after_arena = BLOCK_SIZE},
        {.bytes_after_arena = BLOCK_SIZE, .growth_count = 1},
    };
    if (perturbation.kind != PERTURB_SCALED || layout.is_arena_first)
        return layout;
    HostLayout varied = layouts[draw_stratified(seed, square_root_of_3, COUNT_OF(layouts))];
    varied.initial_memory = layout.initial_memory;
    return varied;
}

PerturbationSizes perturbation_scale_ranges(const Row *calibration_row, bool has_budget) {
    PerturbationSizes ranges = wide_ranges;
    if (row_get_effective_status(calibration_row, false) != RUN_OK)
        return ranges;
    /* CALIBRATION_SPEC holds at most about 1.5 times the live size. */
    uint64_t live = row_get_integer(calibration_row, "peak_bytes") * 2 / 3;
    uint64_t allocated = row_get_integer(calibration_row, "allocated_bytes");
    /* Ballast moves every threshold of a growing heap. Under a budget it would only take headroom
     * from the program, and initial garbage moves the first collection instead. */
    if (has_budget)
        ranges.garbage = size_max(ranges.garbage, size_min(allocated, 4 * live) / SCALE_DIVISOR);
    else
        ranges.ballast = size_max(ranges.ballast, live / SCALE_DIVISOR);
    return ranges;
}
