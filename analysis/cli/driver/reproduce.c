/* gclab reproduce: runs the experiments of decision records, and evaluates their claims. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"
#include "analysis/engine/counter/counter.h"
#include "analysis/records/conclusion.h"
#include "analysis/records/page.h"
#include "analysis/records/verdicts.h"
#include "analysis/report/report.h"
#include "analysis/scheduler/scheduler.h"

static void print_run_counts(const GPtrArray *records) {
    size_t total_count = 0;
    for (size_t i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        size_t run_count = 0;
        for (size_t j = 0; j < record->experiments->len; j++) {
            const RecordExperiment *entry = record->experiments->pdata[j];
            run_count += entry->experiment ? plan_get_run_count(&entry->experiment->plan) : 0;
        }
        printf("%-24s %6zu runs\n", record->name, run_count);
        total_count += run_count;
    }
    printf("%zu runs in all, less any that the records share\n", total_count);
}

/* Returns the number of runs that failed. */
static size_t reproduce_record(Record *record, const char *output_directory, ResultCache *cache) {
    g_autofree char *directory = g_build_filename(output_directory, record->name, NULL);
    size_t failed_count = 0;
    lock_output_directory(directory, DIRECTORY_RECORDS);
    remove_output_file(directory, VERDICTS_FILE);
    remove_output_file(directory, PAGE_FILE);
    for (size_t i = 0; i < record->experiments->len; i++) {
        const RecordExperiment *entry = record->experiments->pdata[i];
        if (!entry->experiment)
            continue;
        g_autofree char *results_directory =
            g_build_filename(directory, entry->directory_name, NULL);
        lock_output_directory(results_directory, DIRECTORY_RESULTS);
        counter_require_available(entry->experiment->counter);
        RunCounts counts = scheduler_run_experiment(entry->experiment, results_directory,
                                                    WHOLE_EXPERIMENT, cache, record->name);
        if (counts.failed > 0)
            print_warning("%zu runs failed; see %s/report.md", counts.failed, results_directory);
        failed_count += counts.failed;
        /* The report's exit code is about the arms, and does not apply to the record. */
        report_generate(results_directory, false);
        verdicts_evaluate(record, entry, results_directory);
    }
    page_write(record, directory);
    page_print_summary(record);
    verdicts_save(record, directory);
    index_write(output_directory);
    return failed_count;
}

static ExitCode execute_reproduce(int argc, char **argv) {
    const char *output_directory = NULL;
    bool is_quick = false, is_dry_run = false;
    const CliOption options[] = {
        {"quick", NULL, "a smoke test that is too small for a verdict", .flag = &is_quick},
        OUTPUT_OPTION(&output_directory),
        DRY_RUN_OPTION(&is_dry_run),
        {},
    };
    g_autoptr(ConfigNode) overrides = config_create(CONFIG_MAP, NULL, NULL);
    AUTO_STRING_LIST names = experiment_options_parse(
        &command_reproduce, options, KEYS_SEEDS | KEYS_LIMITS, argc, argv, overrides);
    if (names.count == 0)
        exit_with_usage_error(&command_reproduce,
                              "name a record, or 'all'; 'gclab list records' lists them");
    g_autoptr(GPtrArray) records = record_select(names);
    for (size_t i = 0; i < records->len; i++) {
        record_load_claims(records->pdata[i], is_quick, overrides);
        conclusion_check_record(records->pdata[i]);
    }
    if (is_dry_run) {
        print_run_counts(records);
        return EXIT_OK;
    }
    if (!output_directory)
        exit_with_usage_error(&command_reproduce, "specify an output directory with -o DIR");

    lock_output_directory(output_directory, DIRECTORY_RECORDS);
    g_autoptr(ResultCache) cache = result_cache_create();
    size_t failed_count = 0;
    for (size_t i = 0; i < records->len; i++) {
        failed_count += reproduce_record(records->pdata[i], output_directory, cache);
        putchar('\n');
        fflush(stdout);
    }
    printf("The pages start at %s/" PAGE_FILE ", and the verdicts are in %s/" VERDICTS_FILE ".\n",
           output_directory, output_directory);
    return failed_count > 0 ? EXIT_FAILED : EXIT_OK;
}

const Command command_reproduce = {
    .name = "reproduce",
    .usage = "RECORD... | all -o DIR",
    .description =
        "Runs each record's experiments, says whether its decision stands, and compares its "
        "published values with the measured ones. "
        "A RECORD is a name from 'gclab list records' or the path of a directory with a "
        "record.yaml. DIR gets verdicts.jsonl, and a page and the rows for each record. Every "
        "conclusion is a valid result, so the exit status is 1 only if a run failed.",
    .example = "gclab reproduce D2044 --quick -o out\n"
               "gclab reproduce all -o out",
    .main = execute_reproduce,
};
