/* The callgrind counter. The plain copy runs under valgrind, which dumps its counts by address on
 * each client request. A reading adds up those that lie in measured code.
 *
 * The dumps are parsed by a process outside valgrind, so that parsing evicts nothing from the
 * simulated caches. It is a fork of this program, and so has the same code at the same addresses.
 */
#include "analysis/engine/counter/counter.h"

#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

/* The linker defines the bounds of the section that build-aux/prepare-measured-object fills. */
extern const uint8_t __start_measured_code[], __stop_measured_code[];

/* The columns of a dump, in callgrind's names. All but the first need the cache simulator. */
enum { IR, DR, DW, I1MR, D1MR, D1MW, ILMR, DLMR, DLMW, COLUMN_COUNT };

typedef struct {
    uint64_t columns[COLUMN_COUNT];
} DumpCounts;

static const char parser_variable[] = "GCLAB_CALLGRIND_PARSER";
static int parser_socket;
static pid_t parser_process;

/* Alignment padding, or the instruction of strategy_counter_add(). */
static bool is_uncounted(const uint8_t *code) {
#ifdef __x86_64__
    while (*code == 0x66 || *code == 0x2e)
        code++;
    return code[0] == 0x36 || code[0] == 0x90 || (code[0] == 0x0f && code[1] == 0x1f);
#else
    return !code;
#endif
}

static DumpCounts consume_dump(FILE *dump) {
    DumpCounts counts = {};
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    fseeko(dump, 0, SEEK_SET);
    /* The line after "calls=" has the callee's whole cost, which is also listed at the callee's
     * addresses. */
    for (bool is_call = false; getline(&line, &capacity, dump) > 0;
         is_call = strncmp(line, "calls=", 6) == 0) {
        if (is_call || line[0] != '0')
            continue;
        char *cursor;
        uint64_t offset = strtoull(line, &cursor, 16) - (uintptr_t)__start_measured_code;
        if (offset < (uintptr_t)__stop_measured_code - (uintptr_t)__start_measured_code &&
            !is_uncounted(__start_measured_code + offset))
            for (size_t column = 0; column < COLUMN_COUNT; column++)
                counts.columns[column] += strtoull(cursor, &cursor, 10);
    }
    if (ftruncate(fileno(dump), 0))
        exit_with_error(EXIT_FAILED, "cannot truncate callgrind's dump file: %m");
    return counts;
}

/* Answers each byte on `socket` with the counts that have been dumped since the last one. */
[[noreturn]] static void run_parser(int socket, FILE *dump) {
    while (read(socket, &(char){}, 1) == 1) {
        DumpCounts counts = consume_dump(dump);
        send(socket, &counts, sizeof counts, MSG_NOSIGNAL);
    }
    _exit(EXIT_OK);
}

static void start_parser(int dump) {
    int sockets[2];
    pid_t process = dump < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets) ? -1 : fork();
    if (process < 0)
        exit_with_error(EXIT_FAILED, "cannot start the process that reads callgrind's dumps: %m");
    close(sockets[process == 0 ? 0 : 1]);
    if (process == 0)
        run_parser(sockets[1], fdopen(dump, "r+"));
    setenv(parser_variable, format_fixed_string("%d %d", sockets[0], process).text, true);
}

static void stop_parser(void) {
    close(parser_socket);
    waitpid(parser_process, NULL, 0);
}

/* The instruction cache is given too, since valgrind would otherwise model the host's. */
static void append_cache_options(StringList *argv, Measurement measurement) {
    static const char *const names[] = {"I1", "D1", "LL"};
    CacheLevel levels[CACHE_LEVEL_COUNT];
    measurement_get_cache(measurement, levels);
    string_list_append(argv, "--cache-sim=yes");
    /* It warns that it uses the host's last-level cache, even if that is overridden. */
    string_list_append(argv, "--log-file=/dev/null");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CacheLevel level = levels[i / 2];
        string_list_append_printf(argv, "--%s=%" PRIu64 ",%" PRIu64 ",%" PRIu64, names[i],
                                  level.size, level.way_count, level.line_size);
    }
}

void callgrind_start(Measurement measurement, char **argv) {
    char *parser = getenv(parser_variable);
    if (parser) {
        parser_socket = (int)strtol(parser, &parser, 10);
        parser_process = (pid_t)strtol(parser, NULL, 10);
        atexit(stop_parser);
        return;
    }
    static const char *const options[] = {
        "valgrind",          "--command-line-only=yes", "--quiet",          "--vgdb=no",
        "--tool=callgrind",  "--combine-dumps=yes",     "--dump-instr=yes", "--dump-line=no",
        "--compress-pos=no", "--skip-plt=no",
    };
    int dump = memfd_create("callgrind", 0);
    start_parser(dump);
    StringList valgrind_argv = {};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        string_list_append(&valgrind_argv, options[i]);
    if (measurement.cache)
        append_cache_options(&valgrind_argv, measurement);
    string_list_append_printf(&valgrind_argv, "--callgrind-out-file=/proc/self/fd/%d", dump);
    string_list_append(&valgrind_argv, get_executable_path());
    process_exec(valgrind_argv.items, argv);
}

uint64_t callgrind_read(void) {
    static uint64_t total;
    CALLGRIND_DUMP_STATS;
    DumpCounts counts;
    if (send(parser_socket, "", 1, MSG_NOSIGNAL) != 1 ||
        TEMP_FAILURE_RETRY(read(parser_socket, &counts, sizeof counts)) != sizeof counts)
        exit_with_error(EXIT_FAILED, "the process that reads callgrind's dumps has ended");
    event_totals.counts[0] += counts.columns[DR] + counts.columns[DW];
    event_totals.counts[1] += counts.columns[D1MR] + counts.columns[D1MW];
    event_totals.counts[2] += counts.columns[DLMR] + counts.columns[DLMW];
    return total += counts.columns[IR];
}
