/* Starts other programs, and captures their output. */
#include "analysis/support/process.h"

#include "analysis/support/error.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_EXECUTED = 127 };

/* Runs after vfork(), in the parent's memory, so it makes system calls and nothing else. */
[[noreturn]] static void exec_child(const SpawnOptions *options, pid_t parent,
                                    volatile int *exec_errno) {
    if (options->has_own_process_group)
        setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int target = 0; target <= ROW_DESCRIPTOR; target++) {
        int source = options->descriptors[target];
        if (source == SPAWN_NULL_DEVICE)
            source = open("/dev/null", O_RDWR | O_CLOEXEC);
        if (options->descriptors[target] != SPAWN_INHERIT)
            fcntl(dup2(source, target), F_SETFD, 0);
    }
    sigprocmask(SIG_SETMASK, &(sigset_t){}, NULL);
    if (getppid() == parent && (!options->directory || chdir(options->directory) == 0))
        execvpe(options->argv[0], (char *const *)options->argv,
                options->has_empty_environment ? (char *[]){NULL} : environ);
    *exec_errno = errno;
    _exit(EXIT_NOT_EXECUTED);
}

/* fork() takes time in proportion to the parent's memory, and posix_spawn() cannot set the child's
 * parent-death signal. */
pid_t process_spawn(SpawnOptions options) {
    volatile int exec_errno = 0;
    pid_t parent = getpid();
    pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions)
    if (child == 0)
        exec_child(&options, parent, &exec_errno); // NOLINT(clang-analyzer-unix.Vfork)
    if (!exec_errno)
        return child;
    process_wait(child);
    errno = exec_errno;
    return -1;
}

int process_wait(pid_t child) {
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        exit_with_error(EXIT_FAILED, "cannot wait for process %d: %m", child);
    return status;
}

int process_run(SpawnOptions options, int captured_descriptor, ByteBuffer *output) {
    int capture = memfd_create("output", MFD_CLOEXEC);
    if (capture < 0)
        exit_with_error(EXIT_FAILED, "cannot run %s: %m", options.argv[0]);
    if (output)
        options.descriptors[captured_descriptor] = capture;
    fflush(NULL);
    pid_t child = process_spawn(options);
    if (child < 0)
        print_warning("cannot start %s: %m", options.argv[0]);
    int status = child < 0 ? W_EXITCODE(EXIT_NOT_EXECUTED, 0) : process_wait(child);
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", capture);
    char *error;
    if (output && !file_read(path, GIB, output, &error))
        exit_with_error(EXIT_FAILED, "%s", error);
    close(capture);
    return status;
}

char *process_describe_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? xstrdup(strsignal(WTERMSIG(wait_status)))
                                    : xasprintf("exit status %d", WEXITSTATUS(wait_status));
}

bool process_is_on_path(const char *program) {
    const char *argv[] = {"/bin/sh", "-c", "command -v \"$0\"", program, NULL};
    SpawnOptions options = {argv, .descriptors[STDOUT_FILENO] = SPAWN_NULL_DEVICE};
    return process_run(options, 0, NULL) == 0;
}

void process_exec(const char *const *argv_head, char *const *argv_tail) {
    StringList argv = {};
    string_list_append(&argv, *argv_head++);
    while (*argv_head)
        string_list_append(&argv, *argv_head++);
    while (*argv_tail)
        string_list_append(&argv, *argv_tail++);
    execvp(argv.items[0], (char *const *)argv.items);
    exit_with_error(EXIT_FAILED, "cannot start %s: %m", argv.items[0]);
}
