/* Prints the summaries of a dry run and of a local execution. */
#include "analysis/scheduler/launch.h"

#include "analysis/support/terminal.h"

/* Prints a line such as "2 arms  minor; cards", and clears `names`. */
static void print_names(const char *noun, StringList *names) {
    enum { NAMES_COLUMN = 18 };
    FixedString term =
        format_fixed_string("%zu %s%s", names->count, noun, get_plural_suffix(names->count));
    if (names->count > 0) {
        g_autofree char *list = g_strjoinv("; ", (char **)names->items);
        terminal_print_entry(term.text, NAMES_COLUMN, list);
    }
    string_list_clear(names);
}

static void print_dimensions(const ExperimentPlan *plan) {
    StringList arms = {}, workloads = {}, heap_factors = {};
    for (size_t i = 0; i < plan->arm_count; i++)
        string_list_append(&arms, plan->arms[i].name);
    for (size_t i = 0; i < plan->workload_count; i++)
        string_list_append(&workloads, plan->workloads[i]);
    for (size_t i = 0; i < plan->heap_factor_count; i++)
        string_list_append_printf(&heap_factors, "%g", plan->heap_factors[i]);
    print_names("arm", &arms);
    print_names("workload", &workloads);
    print_names("heap factor", &heap_factors);
}

void print_dry_run(Experiment *experiment, const char *directory, Shard shard,
                   size_t slurm_shard_count) {
    const ExperimentPlan *plan = &experiment->plan;
    RunCounts counts = scheduler_count_runs(experiment, directory, shard);
    printf("%zu run%s", counts.total, get_plural_suffix(counts.total));
    if (shard.count > 1)
        printf(" in shard %zu/%zu, of %zu", shard.number, shard.count, plan_get_run_limit(plan));
    if (counts.reused > 0)
        printf(", %zu of them already in %s", counts.reused, directory);
    printf("%s\n", plan->heap_factor_count ? ", after the search for any minheap not given" : "");
    print_dimensions(plan);
    if (!plan->stage_count)
        printf("  %zu seed%s\n", plan->seed_count, get_plural_suffix(plan->seed_count));
    else if (shard.count > 1)
        printf("  %zu seeds, of which 'gclab merge' uses as many as each verdict needs\n",
               plan->seed_count);
    else
        printf("  %zu seeds, and up to %zu where a verdict is open: at most %zu runs in all\n",
               plan->stages[0], plan->seed_count, counts.max_total);
    if (plan->stage_count && shard.count == 1 && slurm_shard_count > 1)
        printf("  Slurm's shards make all %zu runs; --runs sets a fixed number of seeds\n",
               plan_get_run_limit(plan));
}

ExitCode launch_locally(Experiment *experiment, const char *directory, Shard shard) {
    g_autoptr(ResultCache) cache = result_cache_create();
    RunCounts counts = scheduler_run_experiment(experiment, directory, shard, cache, "running");
    if (counts.reused > 0)
        print_warning("reused %s of the %s runs", format_count(counts.reused).text,
                      format_count(counts.total).text);
    if (shard.count > 1)
        printf("Shard %zu/%zu: %zu runs, %zu failed, in %s. Join the shards with 'gclab merge'.\n",
               shard.number, shard.count, counts.total, counts.failed, directory);
    return counts.failed > 0 ? EXIT_FAILED : EXIT_OK;
}
