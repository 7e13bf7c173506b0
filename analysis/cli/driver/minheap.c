/* gclab minheap: the smallest heap budget for each workload under each strategy. */
#include "analysis/scheduler/minheap.h"
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"
#include "analysis/render/document.h"
#include <inttypes.h>

/* In KiB, as --heap takes it. */
static FixedString format_budget(uint64_t size) {
    return size ? format_fixed_string("%" PRIu64 "K", size / KIB) : format_fixed_string("-");
}

/* A new string, or NULL if no run failed unexpectedly. */
static char *describe_failures(const Minheap *minheap) {
    if (minheap->error)
        return g_strdup(minheap->error);
    if (minheap->timeout_count + minheap->wrong_answer_count + minheap->crash_count > 0)
        return g_strdup_printf("of its runs, %zu timed out, %zu answered wrongly and %zu crashed",
                               minheap->timeout_count, minheap->wrong_answer_count,
                               minheap->crash_count);
    return search_get_stable_size(&minheap->search) ? NULL
                                                    : g_strdup("it failed at the largest size");
}

static ExitCode print_minheaps(const ExperimentPlan *plan, const GPtrArray *minheaps) {
    ExitCode code = EXIT_OK;
    g_autoptr(Document) document = document_create();
    document_add_table(document, "glrrrn");
    document_add_cells(document, "", "arm", "minheap", "smallest pass", "sizes", "");
    for (size_t i = 0; i < minheaps->len; i++) {
        const Minheap *minheap = minheaps->pdata[i];
        uint64_t stable_size = search_get_stable_size(&minheap->search);
        g_autofree char *failures = describe_failures(minheap);
        document_add_cells(document, plan->workloads[minheap->workload],
                           plan->arms[minheap->arm].name, format_budget(stable_size).text,
                           format_budget(search_get_min_size(&minheap->search)).text,
                           format_fixed_string("%zu", minheap->search.probe_count).text,
                           failures ?: "");
        if (stable_size == 0 || minheap->crash_count > 0)
            code = EXIT_FAILED;
    }
    document_print(document);
    return code;
}

static ExitCode execute_minheap(int argc, char **argv) {
    const char *output_directory = NULL;
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    config_put_text(keys, "arms", "minor");
    config_put_text(keys, "seeds", "%d", MINHEAP_DEFAULT_SEEDS);
    AUTO_STRING_LIST operands = experiment_options_parse(
        &command_minheap, (CliOption[]){OUTPUT_OPTION(&output_directory), {}},
        KEYS_PROGRAM | KEYS_SEEDS | KEYS_LIMITS, argc, argv, keys);
    experiment_options_put_workloads(keys, operands);
    g_autoptr(Experiment) experiment = experiment_create(keys);
    if (output_directory)
        lock_output_directory(output_directory, DIRECTORY_RESULTS);
    g_autoptr(GPtrArray) minheaps = minheap_search_all(experiment, output_directory);
    return print_minheaps(&experiment->plan, minheaps);
}

const Command command_minheap = {
    .name = "minheap",
    .usage = "[--gc SPEC]... [-o DIR] [WORKLOAD | FILE.js]...",
    .description =
        "Searches for the smallest --heap budget at which a workload prints the right output on "
        "each of 3 seeds. A program can pass at one size and fail at a larger one, so the search "
        "also scans from half to one and a half times that size. 'minheap' is the size from which "
        "every size tried passed, and 'smallest pass' is the smallest that passed at all.",
    .example = "gclab minheap --gc minor --gc cheney json props",
    .main = execute_minheap,
};
