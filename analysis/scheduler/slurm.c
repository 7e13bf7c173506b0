/* Task K of the array writes to shards/K in the output directory, which the nodes must share. No
 * two tasks write to one file, and a second submission resumes each shard. */
#include "analysis/scheduler/slurm.h"

#include "analysis/scheduler/merge.h"
#include "analysis/scheduler/process_pool.h"
#include "analysis/support/error.h"
#include "analysis/support/files.h"
#include "analysis/support/output_directory.h"
#include "analysis/support/paths.h"
#include "analysis/support/text.h"
#include <glib.h>
#include <math.h>
#include <unistd.h>

/* One invocation of sbatch or scancel. */
typedef struct {
    const char *const *argv;
    bool is_started, has_succeeded;
    char *error_output; /* the caller frees it */
} SlurmCall;

static StringList build_call_argv(UNUSED size_t task, void *context) {
    StringList argv = {};
    for (const char *const *argument = ((SlurmCall *)context)->argv; *argument; argument++)
        string_list_append(&argv, *argument);
    return argv;
}

static TaskAction handle_call_result(UNUSED size_t task, const ProcessResult *result,
                                     void *context) {
    SlurmCall *call = context;
    call->is_started = result->termination != TERMINATION_NOT_STARTED;
    call->has_succeeded = result->termination == TERMINATION_EXIT && result->code == 0;
    call->error_output = g_strdup(result->error_output);
    return TASK_DONE;
}

/* Returns 0, or the signal that interrupted the call. */
static int execute_call(SlurmCall *call) {
    TaskList tasks = {1, build_call_argv, handle_call_result, call};
    return process_pool_run(&tasks, (ProcessLimits){1, INFINITY, UINT64_MAX});
}

/* The user's options come after -j, so that they override it, and before --shard and -o, which
 * override theirs. The operands after `--` stay last. */
static char *format_task_script(const SlurmJob *job, const char *shards_directory) {
    const char *const *argv = (const char *const *)job->argv;
    size_t argc = g_strv_length(job->argv), separator = 1;
    while (separator < argc && !g_str_equal(argv[separator], "--"))
        separator++;
    g_autofree char *program = get_program_path();
    g_autofree char *command = format_shell_command((const char *[]){program, argv[0]}, 2);
    g_autofree char *options = format_shell_command(argv + 1, separator - 1);
    g_autofree char *operands = format_shell_command(argv + separator, argc - separator);
    g_autofree char *directory = format_shell_command(&shards_directory, 1);
    return g_strdup_printf(
        "exec %s -j \"${SLURM_CPUS_PER_TASK:-1}\" %s --shard \"$SLURM_ARRAY_TASK_ID/%zu\" "
        "-o %s/$SLURM_ARRAY_TASK_ID %s >>%s/$SLURM_ARRAY_TASK_ID.log 2>&1",
        command, options, job->shard_count, directory, operands, directory);
}

/* Returns the value that the user's options or the environment give to an sbatch option, or NULL.
 * `long_name` may be abbreviated to `min_length` characters, as getopt_long() allows. */
static const char *find_sbatch_option(const SlurmJob *job, const char *short_name,
                                      const char *long_name, size_t min_length,
                                      const char *variable) {
    const char *value = getenv(variable);
    StringList options = job->sbatch_options;
    for (size_t i = 0; i < options.count; i++) {
        const char *option = options.items[i];
        bool is_short = g_str_has_prefix(option, short_name);
        size_t length = is_short ? strlen(short_name) : strcspn(option, "=");
        if (!is_short && (length < min_length || strncmp(option, long_name, length) != 0))
            continue;
        if (option[length])
            value = option + length + !is_short;
        else if (i + 1 < options.count)
            value = options.items[++i];
    }
    return value;
}

/* The indices are the shards' numbers. Of the user's own --array, only the throttle applies. */
static char *format_array_option(const SlurmJob *job) {
    const char *requested =
        find_sbatch_option(job, "-a", "--array", strlen("--ar"), "SBATCH_ARRAY_INX") ?: "";
    const char *throttle = strchrnul(requested, '%');
    g_autofree char *array = g_strdup_printf("1-%zu%s", job->shard_count, throttle);
    if (throttle != requested && !g_str_equal(requested, array))
        print_warning(
            "--slurm %zu sets the array's indices: using --array=%s instead of --array=%s",
            job->shard_count, array, requested);
    return g_strconcat("--array=", array, NULL);
}

/* Sends Slurm's own messages, such as the time limit's, to each shard's log. */
static char *format_output_option(const char *shards_directory) {
    g_autofree char *path = realpath(shards_directory, NULL);
    if (!path)
        exit_with_error(EXIT_FAILED, "cannot resolve %s: %m", shards_directory);
    if (strchr(path, '\\')) {
        print_warning("sbatch cannot expand a file name pattern with a backslash, so Slurm's own "
                      "messages will be missing from the logs in %s",
                      path);
        return g_strdup("--output=/dev/null");
    }
    g_autoptr(GString) escaped = g_string_new(path);
    g_string_replace(escaped, "%", "%%", 0);
    return g_strdup_printf("--output=%s/%%a.log", escaped->str);
}

/* `cluster` is NULL for the default cluster. */
static bool cancel_on_cluster(const char *job_name, const char *cluster) {
    SlurmCall scancel = {.argv = (const char *[]){"scancel", "--me", "--name", job_name,
                                                  cluster ? "-M" : NULL, cluster, NULL}};
    execute_call(&scancel);
    g_free(scancel.error_output);
    return scancel.has_succeeded;
}

/* sbatch submits to any one of the listed clusters, but scancel contacts only the first of a list.
 * So each cluster gets its own call, and the list "all" gives no certain result. */
static bool cancel_job(const SlurmJob *job, const char *job_name) {
    const char *list =
        find_sbatch_option(job, "-M", "--clusters", strlen("--cluster"), "SBATCH_CLUSTERS")
            ?: getenv("SLURM_CLUSTERS");
    if (!list || !*list)
        return cancel_on_cluster(job_name, NULL);
    bool is_cancelled = true;
    g_auto(GStrv) clusters = g_strsplit_set(list, ", ", 0);
    for (char **cluster = clusters; *cluster; cluster++)
        if (**cluster)
            is_cancelled &= cancel_on_cluster(job_name, *cluster) && !g_str_equal(*cluster, "all");
    return is_cancelled;
}

/* Waits for the job to end, and returns what sbatch wrote to standard error. */
static char *submit_job(const SlurmJob *job, const char *shards_directory) {
    FixedString name = format_fixed_string("gclab-%d-%ld", getpid(), (long)time(NULL));
    g_autofree char *output_option = format_output_option(shards_directory);
    g_autofree char *array_option = format_array_option(job);
    g_autofree char *script = format_task_script(job, shards_directory);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "sbatch");
    for (size_t i = 0; i < job->sbatch_options.count; i++)
        g_strv_builder_add(builder, job->sbatch_options.items[i]);
    g_strv_builder_add_many(builder, "--wait", output_option, "--open-mode=append", "--job-name",
                            name.text, array_option, "--wrap", script, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    print_warning("waiting for the Slurm job %s; its logs go to %s", name.text, shards_directory);
    SlurmCall sbatch = {.argv = (const char *const *)argv};
    int signal_number = execute_call(&sbatch);
    if (signal_number) {
        if (cancel_job(job, name.text))
            print_warning("interrupted; the job is cancelled, and the same command resumes");
        else
            print_warning("interrupted; the job may still be running, so cancel it with 'scancel "
                          "--name %s' on its cluster. The same command then resumes",
                          name.text);
        raise(signal_number);
    }
    if (!sbatch.is_started)
        exit_with_error(EXIT_USAGE, "cannot run sbatch; is Slurm installed here?");
    if (!sbatch.has_succeeded && strstr(sbatch.error_output, "Invalid job array specification"))
        exit_with_error(EXIT_USAGE,
                        "Slurm rejected an array of %zu tasks: --slurm must be below the cluster's "
                        "MaxArraySize (1001 by default; see 'scontrol show config'), and a "
                        "throttle must be a number\n%s",
                        job->shard_count, sbatch.error_output);
    return sbatch.error_output;
}

void slurm_run_job(const SlurmJob *job, const char *directory) {
    g_autofree char *shards_directory = g_strconcat(directory, "/shards", NULL);
    create_directory(shards_directory);
    /* A shard's plan then proves that its task ran, and that its rows are not an older job's. */
    for (size_t number = 1; number <= job->shard_count; number++) {
        remove_output_file(shards_directory, format_fixed_string("%zu/" PLAN_FILE, number).text);
        remove_output_file(shards_directory, format_fixed_string("%zu.log", number).text);
    }
    g_autofree char *sbatch_errors = submit_job(job, shards_directory);

    AUTO_STRING_LIST shards = {};
    for (size_t number = 1; number <= job->shard_count; number++)
        if (directory_contains(shards_directory,
                               format_fixed_string("%zu/" PLAN_FILE, number).text))
            string_list_append_printf(&shards, "%s/%zu", shards_directory, number);
    if (shards.count == 0)
        exit_with_error(EXIT_FAILED, "no task of the Slurm job got started; see the logs in %s\n%s",
                        shards_directory, sbatch_errors);
    size_t missing_count = merge_results(shards.items, shards.count, directory);
    if (missing_count > 0)
        exit_with_error(EXIT_FAILED,
                        "the Slurm job ended with %s runs remaining; see the logs in %s\n"
                        "The same command resumes.",
                        format_count(missing_count).text, shards_directory);
}
