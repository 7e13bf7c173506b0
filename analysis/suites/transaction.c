/* A signal handler only records and forwards the signal. The main code then exits, so that all
 * cleanup happens in one exit handler. */
#include "analysis/suites/transaction.h"

#include "analysis/request/suite.h"
#include "analysis/support/error.h"
#include "analysis/support/output_directory.h"
#include "analysis/support/process.h"
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

static struct {
    char *suite_path, *files_directory, *new_directory;
    size_t user_directory_length;
    bool is_committed;
} transaction;

static volatile sig_atomic_t received_signal, child_group;

static int remove_visited_file(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

static void remove_recursively(const char *path) {
    enum { MAX_OPEN_DIRECTORIES = 16 };
    nftw(path, remove_visited_file, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

static void finish_transaction(void) {
    if (!transaction.is_committed)
        remove_recursively(transaction.new_directory);
    rmdir(transaction.files_directory);
    if (received_signal) {
        signal(received_signal, SIG_DFL);
        raise(received_signal);
    }
}

/* The child gets SIGKILL, since it writes only to the new directory and to npm's cache, which
 * tolerates that. */
static void handle_signal(int number) {
    received_signal = number;
    if (child_group)
        kill(-child_group, SIGKILL);
}

static void exit_if_interrupted(void) {
    if (received_signal)
        exit_with_error(EXIT_FAILED, "interrupted; no suite was changed");
}

static void lock_suite(const char *user_directory, const char *suite_name) {
    g_autofree char *path = g_strdup_printf("%s/.%s.lock", user_directory, suite_name);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return;
    if (errno == EWOULDBLOCK)
        exit_with_error(EXIT_USAGE, "another gclab is changing @%s; wait for it to finish",
                        suite_name);
    exit_with_error(EXIT_FAILED, "cannot lock %s: %m", path);
}

const char *transaction_begin(const char *suite_name) {
    g_autofree char *user_directory = suite_get_user_directory();
    create_directory(user_directory);
    lock_suite(user_directory, suite_name);
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], handle_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    transaction.user_directory_length = strlen(user_directory);
    transaction.suite_path = g_strdup_printf("%s/%s" SUITE_EXTENSION, user_directory, suite_name);
    transaction.files_directory = g_strdup_printf("%s/%s.files", user_directory, suite_name);
    transaction.new_directory = g_strconcat(transaction.files_directory, "/XXXXXX", NULL);
    create_directory(transaction.files_directory);
    if (!g_mkdtemp_full(transaction.new_directory, 0777))
        exit_with_error(EXIT_FAILED, "cannot write in %s: %m", transaction.files_directory);
    atexit(finish_transaction);
    at_quick_exit(finish_transaction);
    return transaction.new_directory;
}

const char *transaction_get_relative_path(void) {
    return transaction.new_directory + transaction.user_directory_length + 1;
}

static char *get_new_path(const char *name) {
    return g_build_filename(transaction.new_directory, name, NULL);
}

void transaction_remove_file(const char *name) {
    g_autofree char *path = get_new_path(name);
    remove_recursively(path);
}

void transaction_run_program(const char *task, const char *const *argv, const char *directory,
                             ByteBuffer *output) {
    g_autofree char *output_path = get_new_path("output");
    FILE *output_file = file_create(output_path);
    pid_t child =
        process_spawn((SpawnOptions){argv, .descriptors = {SPAWN_NULL_DEVICE, fileno(output_file)},
                                     .directory = directory, .has_own_process_group = true});
    if (child < 0)
        exit_with_error(EXIT_FAILED, "cannot %s: cannot start %s: %m", task, argv[0]);
    child_group = child;
    if (received_signal)
        handle_signal(received_signal);
    int status = process_wait(child);
    child_group = 0;
    exit_if_interrupted();
    if (status != 0)
        exit_with_error(EXIT_FAILED, "cannot %s: %s failed (%s); no suite was changed", task,
                        basename(argv[0]), process_describe_status(status));
    file_close(output_file, output_path);
    char *error;
    if (output && !file_read(output_path, GIB, output, &error))
        exit_with_error(EXIT_FAILED, "%s", error);
    remove(output_path);
}

/* The data reaches the disk before the suite file that names it. */
void transaction_write_file(const char *name, const char *bytes, size_t length) {
    exit_if_interrupted();
    g_autofree char *path = get_new_path(name);
    FILE *file = file_create(path);
    if (fwrite(bytes, 1, length, file) != length || fflush(file) != 0 || fsync(fileno(file)) != 0)
        exit_with_error(EXIT_FAILED, "cannot write %s: %m", path);
    file_close(file, path);
}

void transaction_commit(const char *suite_text) {
    g_autofree char *new_path = get_new_path("suite");
    if (suite_text)
        transaction_write_file("suite", suite_text, strlen(suite_text));
    if ((suite_text ? rename(new_path, transaction.suite_path) : unlink(transaction.suite_path)) !=
        0)
        exit_with_error(EXIT_FAILED, "cannot change %s: %m", transaction.suite_path);
    transaction.is_committed = suite_text != NULL;
    AUTO_STRING_LIST names = directory_list(transaction.files_directory, "");
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *path = g_build_filename(transaction.files_directory, names.items[i], NULL);
        if (!g_str_equal(names.items[i], basename(transaction.new_directory)))
            remove_recursively(path);
    }
}
