/* gclab doctor: tests each counter and tool that gclab can use, and says how to get a missing one.
 */
#include "analysis/cli/commands.h"
#include "analysis/engine/counter/counter.h"
#include "analysis/engine/fault_prices.h"
#include "analysis/request/request.h"
#include "analysis/support/paths.h"
#include "analysis/support/terminal.h"
#include "strategies/list.h"
#include <glib.h>
#include <inttypes.h>

/* Returns `is_available`. */
static bool print_feature(const char *name, bool is_available, const char *text) {
    enum { COLUMN = 26 };
    printf("%s%-4s%s%-*s", terminal_get_escape(is_available ? STYLE_GOOD : STYLE_WARNING),
           is_available ? "yes" : "no", terminal_get_escape(STYLE_PLAIN), COLUMN - 4, name);
    terminal_print_wrapped(text, COLUMN);
    return is_available;
}

/* Measures an empty script, which makes the counter run its self-check. */
static bool check_run(const char *name, const char *spec, CounterKind counter,
                      const char *purpose) {
    Workload workload = {};
    Arm arm = {};
    g_autofree char *error = NULL;
    if (counter_check_available(counter, &error) &&
        workload_resolve(&workload, "/dev/null", &error) && arm_resolve(&arm, spec, &error)) {
        RunRequest request = {&workload, 1, .arm = &arm, .counter = counter, .time_limit = 60};
        AUTO_ROW *row = request_execute(&request, PROCESS_COUNTING, NULL, OUTPUT_ERRORS);
        error = row_is_ok(row) ? NULL : g_strdup("a test run failed; see above");
    }
    workload_clear(&workload);
    arm_clear(&arm);
    return print_feature(name, !error, error ?: purpose);
}

static void check_tool(const char *program, const char *purpose, const char *package) {
    g_autofree char *path = g_find_program_in_path(program);
    g_autofree char *advice = g_strdup_printf("%s: apt-get install %s", purpose, package);
    print_feature(program, path, path ? purpose : advice);
}

static void print_fault_prices(void) {
    UnitTimes times = fault_prices_measure_times();
    FaultPrices prices = fault_prices_compute(times);
    printf("An instruction takes %.3g ns, a small page fault %.3g us and a huge one %.3g us.\n"
           "--fault-prices %" PRIu64 ",%" PRIu64 "\n",
           times.instruction * 1e9, times.small_fault * 1e6, times.huge_fault * 1e6, prices.small,
           prices.huge);
}

static ExitCode execute_doctor(int argc, char **argv) {
    static const char *const purposes[] = {
        [COUNTER_EXACT] = "exact instructions, at close to full speed",
        [COUNTER_PMU] = "the hardware's count, which is noisy and includes libc",
        [COUNTER_CALLGRIND] = "exact instructions under valgrind, some 50 times slower",
    };
    bool measures_prices = false;
    const CliOption options[] = {
        {"prices", NULL, "instead, measure this machine's --fault-prices; it must be idle",
         .flag = &measures_prices},
        {},
    };
    AUTO_STRING_LIST operands = options_parse(&command_doctor, options, argc, argv);
    if (operands.count > 0)
        exit_with_usage_error(&command_doctor, "doctor takes no operand");
    if (measures_prices) {
        print_fault_prices();
        return EXIT_OK;
    }
    printf("%s, build %s, %s\n\n", PACKAGE_STRING, build_identity, build_compiler);
    bool can_measure = false;
    for (CounterKind counter = COUNTER_EXACT; counter < COUNTER_NONE; counter++)
        can_measure |= check_run(format_fixed_string("counter %s", counter_names[counter]).text,
                                 DEFAULT_STRATEGY_NAME, counter, purposes[counter]);
    g_autofree char *plugin = get_data_path("strategies/none.c");
    if (!check_run("plugins", plugin, COUNTER_NONE, "--gc ./mine.c compiles and links"))
        print_feature("", false,
                      "plugins need the compiler, binutils and the -dev packages of the build");
    check_tool("gnuplot", "draws the plots; without it their scripts and data are still written",
               "gnuplot-nox");
    check_tool("sbatch", "distributes an experiment over a Slurm cluster", "slurm-client");
    check_tool("parallel", "distributes shards over machines", "parallel");
    return can_measure ? EXIT_OK : EXIT_FAILED;
}

const Command command_doctor = {
    .name = "doctor",
    .usage = "",
    .description =
        "Tries each counter, a plugin, the plotter and the cluster tools, and says how to "
        "get what is missing. It fails only if no counter works.",
    .example = "gclab doctor\ngclab doctor --prices",
    .main = execute_doctor,
};
