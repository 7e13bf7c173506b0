/* gclab report: generates the report again from stored rows. */
#include "analysis/report/report.h"
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/report_options.h"
#include "analysis/comparison/rule_result.h"
#include "analysis/report/labels.h"
#include <string.h>

/* The values of --expect, as bit indices: the verdicts, "no-worse", then the rule's results. */
enum { EXPECT_NO_WORSE = VERDICT_LIMIT, EXPECT_FIRST_RULE_RESULT };

static unsigned parse_expected_mask(const char *list) {
    const char *names[(size_t)EXPECT_FIRST_RULE_RESULT + RULE_RESULT_LIMIT + 1] = {};
    memcpy(names, verdict_names, sizeof verdict_names);
    names[EXPECT_NO_WORSE] = "no-worse";
    memcpy(names + EXPECT_FIRST_RULE_RESULT, rule_result_names, sizeof rule_result_names);
    unsigned mask = 0;
    g_autofree char *copy = g_strdup(list);
    for (char *rest = copy, *name; (name = strsep(&rest, ","));)
        mask |= 1U << options_find_choice(&command_report, "verdict", g_strchug(name), names);
    return mask;
}

static void set_metrics(ResultSet *results, const char *list) {
    AUTO_STRING_LIST metrics = {};
    g_autofree char *copy = g_strdup(list);
    for (char *rest = copy, *name; (name = strsep(&rest, ","));)
        string_list_append(&metrics, report_options_resolve_metric(results, g_strchug(name)));
    plan_set_metrics(&results->plan, metrics.items, metrics.count);
    results->has_default_metrics = false;
}

/* Warns and returns false unless the verdict at `index`, or `rule_result`, is in `expected_mask`.
 * The rule is evaluated over the suite, so its result applies to each workload. */
static bool check_verdict(const ComparisonSet *set, GridIndex index, RuleResult rule_result,
                          unsigned expected_mask) {
    const ExperimentPlan *plan = &set->results->plan;
    const Comparison *comparison = comparison_set_find(set, index.workload, index.configuration);
    unsigned rule_mask = expected_mask >> EXPECT_FIRST_RULE_RESULT;
    if (expected_mask >> comparison->verdict & 1 || rule_mask >> rule_result & 1 ||
        (expected_mask >> EXPECT_NO_WORSE & 1 && comparison_is_no_worse(comparison)))
        return true;
    g_autofree char *label = label_format_workload(plan, index.workload, index.configuration.heap);
    print_warning("not as expected: the %s is '%s' for %s, %s",
                  rule_mask ? "rule's result" : "verdict",
                  rule_mask ? rule_result_names[rule_result] : verdict_names[comparison->verdict],
                  plan->arms[index.configuration.arm].name, label);
    return false;
}

static bool check_verdicts(const ComparisonSet *set, unsigned expected_mask, bool is_per_workload) {
    const ExperimentPlan *plan = &set->results->plan;
    bool is_expected = true;
    FOR_EACH_CONFIGURATION(plan, configuration) {
        if (!plan_is_candidate(plan, configuration.arm))
            continue;
        RuleResult result = rule_evaluate(set, configuration, NULL);
        is_expected &=
            check_verdict(set, (GridIndex){EVERY_WORKLOAD, configuration}, result, expected_mask);
        for (size_t w = 0; is_per_workload && w < plan->workload_count; w++)
            is_expected &= check_verdict(set, (GridIndex){w, configuration}, result, expected_mask);
    }
    return is_expected;
}

static ExitCode execute_report(int argc, char **argv) {
    const char *output_directory = NULL, *older_path = NULL, *expected = NULL, *metrics = NULL;
    uint64_t budget_bytes = 0;
    bool is_per_workload = false, expects_out_of_memory = false;
    const CliOption options[] = {
        {"output", "DIR", "write the report here; by default, into the input directory", 'o',
         .text = &output_directory},
        {"against", "RESULTS", "compare with an older build's results of the same experiment",
         .text = &older_path},
        {"expect", "VERDICT,...",
         "exit with 1 unless each arm's verdict is one of these: better, worse, equivalent, "
         "trade-off, inconclusive, no-worse (every metric rules out worse) or, by the experiment's "
         "rule, accept, reject, undecided",
         .text = &expected},
        {"everywhere", NULL, "apply --expect to each workload too, not only to their geomean",
         .flag = &is_per_workload},
        {"expect-out-of-memory", NULL, "measure runs that caught an out-of-memory error",
         .flag = &expects_out_of_memory},
        {"metrics", "FIELD,...", "compare these fields rather than the experiment's",
         .text = &metrics},
        {"budget", "SIZE", "also report the fraction of runs whose peak exceeds this",
         .size = &budget_bytes, .min = 1},
        {},
    };
    AUTO_STRING_LIST operands = options_parse(&command_report, options, argc, argv);
    if (operands.count != 1)
        exit_with_usage_error(&command_report, "give one output directory or result file");
    if (is_per_workload && !expected)
        exit_with_usage_error(&command_report, "--everywhere needs --expect");
    const char *input_path = operands.items[0];
    unsigned expected_mask = expected ? parse_expected_mask(expected) : 0;

    g_autoptr(ResultSet) results = report_load_results(input_path);
    results->plan.expects_out_of_memory |= expects_out_of_memory;
    if (metrics)
        set_metrics(results, metrics);
    if (older_path) {
        g_autoptr(ResultSet) older = report_load_results(older_path);
        g_autoptr(ResultSet) newer = results;
        older->plan.expects_out_of_memory |= expects_out_of_memory;
        results = result_set_compare_builds(older, newer);
    }
    if (expected && results->plan.arm_count == 1)
        exit_with_error(EXIT_USAGE, "%s has one arm, so there is no verdict to expect", input_path);
    if (expected_mask >> EXPECT_FIRST_RULE_RESULT && results->plan.rule_count == 0)
        exit_with_error(EXIT_USAGE, "there is no rule here that could accept or reject an arm");

    /* A comparison of builds must not overwrite the newer build's own report. */
    if (!older_path)
        output_directory = report_options_resolve_output(input_path, output_directory);
    else if (output_directory)
        lock_output_directory(output_directory, DIRECTORY_REPORT);
    g_autoptr(ComparisonSet) set = comparison_set_create(results);
    if (output_directory)
        report_write(set, budget_bytes, output_directory);
    report_print(set, budget_bytes);
    if (output_directory)
        report_print_paths(output_directory);
    bool is_expected = !expected || check_verdicts(set, expected_mask, is_per_workload);
    return is_expected && !comparison_set_has_failure(set) ? EXIT_OK : EXIT_FAILED;
}

const Command command_report = {
    .name = "report",
    .usage = "DIR | FILE.jsonl",
    .description =
        "Reads stored rows and runs nothing. Prints the comparison and, for an output directory or "
        "with -o, writes report.html, report.md, results.csv, comparisons.csv and plots/. Exits "
        "with 1 if a run failed, a comparison is invalid, or only one side of --against has a "
        "workload, an arm or a heap factor.",
    .example = "gclab report results\n"
               "gclab report results --metrics instructions,peak_jemalloc_bytes -o jemalloc\n"
               "gclab report new --against old --expect better,equivalent",
    .main = execute_report,
};
