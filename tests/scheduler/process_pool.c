/* The process pool, with shell commands as its tasks. */
#include "analysis/scheduler/process_pool.h"

#include "analysis/support/text.h"
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

#include <cmocka.h>

enum { MAX_TASKS = 4 };

typedef struct {
    const char *script;
    const char *shell; /* NULL for bash */
    unsigned start_count, result_count;
    TerminationKind termination;
    int code;
    FixedString row_output, error_output;
} TestTask;

static StringList build_argv(size_t index, void *context) {
    TestTask *task = (TestTask *)context + index;
    task->start_count++;
    StringList argv = {};
    string_list_append(&argv, task->shell ?: "bash");
    string_list_append(&argv, "-c");
    string_list_append(&argv, task->script);
    return argv;
}

static TaskAction record_result(size_t index, const ProcessResult *result, void *context) {
    TestTask *task = (TestTask *)context + index;
    task->result_count++;
    task->termination = result->termination;
    task->code = result->code;
    task->row_output = format_fixed_string("%s", result->row_output);
    task->error_output = format_fixed_string("%s", result->error_output);
    return TASK_DONE;
}

static int run_tasks(TestTask *tasks, size_t count, ProcessLimits limits) {
    return process_pool_run(&(TaskList){count, build_argv, record_result, tasks}, limits);
}

static void test_reports_each_termination(UNUSED void **state) {
    TestTask tasks[] = {{.script = "echo row >&3; echo error >&2; echo output; exit 3"},
                        {.script = "true", .shell = "./missing-shell"},
                        {.script = "kill -SEGV $$"}};
    assert_int_equal(run_tasks(tasks, 3, (ProcessLimits){2, 60, UINT64_MAX}), 0);
    assert_int_equal(tasks[0].termination, TERMINATION_EXIT);
    assert_int_equal(tasks[0].code, 3);
    assert_string_equal(tasks[0].row_output.text, "row\n");
    assert_string_equal(tasks[0].error_output.text, "error\n");
    assert_int_equal(tasks[1].termination, TERMINATION_NOT_STARTED);
    assert_string_equal(tasks[1].error_output.text,
                        "cannot start ./missing-shell: No such file or directory");
    assert_int_equal(tasks[2].termination, TERMINATION_SIGNAL);
    assert_int_equal(tasks[2].code, SIGSEGV);
}

/* The grandchild keeps the pipe open, so read() returns only after it has exited. */
static void test_timeout_kills_the_process_group(UNUSED void **state) {
    int descriptors[2];
    assert_int_equal(pipe(descriptors), 0);
    assert_int_equal(dup2(descriptors[1], 9), 9);
    close(descriptors[1]);
    TestTask tasks[] = {{.script = "(sleep 20; echo alive >&9) & wait"}, {.script = "true"}};
    run_tasks(tasks, 2, (ProcessLimits){1, 1, UINT64_MAX});
    close(9);
    char byte;
    assert_int_equal(read(descriptors[0], &byte, 1), 0);
    assert_int_equal(tasks[0].termination, TERMINATION_TIMEOUT);
    assert_int_equal(tasks[1].result_count, 1);
}

static void test_restarts_tasks_that_exceed_the_memory_limit_together(UNUSED void **state) {
    TestTask tasks[MAX_TASKS];
    for (size_t i = 0; i < MAX_TASKS; i++)
        tasks[i] = (TestTask){.script = "printf -v buffer %8000000s; sleep 1; true"};
    run_tasks(tasks, MAX_TASKS, (ProcessLimits){MAX_TASKS, 60, 36 * (uint64_t)MIB});
    unsigned start_count = 0;
    for (size_t i = 0; i < MAX_TASKS; i++) {
        assert_int_equal(tasks[i].result_count, 1);
        assert_int_equal(tasks[i].termination, TERMINATION_EXIT);
        start_count += tasks[i].start_count;
    }
    assert_int_equal(tasks[0].start_count, 1);
    assert_true(start_count > MAX_TASKS);
}

static void test_task_that_exceeds_the_memory_limit_alone_fails(UNUSED void **state) {
    TestTask task = {.script = "printf -v buffer %20000000s; sleep 20; true"};
    run_tasks(&task, 1, (ProcessLimits){2, 60, 16 * (uint64_t)MIB});
    assert_int_equal(task.termination, TERMINATION_MEMORY);
}

static void test_interrupt_reports_no_result(UNUSED void **state) {
    TestTask tasks[] = {{.script = "kill -TERM $PPID; sleep 20"}, {.script = "true"}};
    assert_int_equal(run_tasks(tasks, 2, (ProcessLimits){1, 60, UINT64_MAX}), SIGTERM);
    assert_int_equal(tasks[0].result_count + tasks[1].start_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reports_each_termination),
        cmocka_unit_test(test_timeout_kills_the_process_group),
        cmocka_unit_test(test_restarts_tasks_that_exceed_the_memory_limit_together),
        cmocka_unit_test(test_task_that_exceeds_the_memory_limit_alone_fails),
        cmocka_unit_test(test_interrupt_reports_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
