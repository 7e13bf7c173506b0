/* A generator prints the recipes of its suite's members. That of npm runs on Node.js. Those of the
 * checkouts run on gclab itself, which also confines the checkout's code: it has no file system. */
#include "analysis/suites/generate.h"

#include "analysis/suites/recipe.h"
#include "analysis/suites/transaction.h"
#include "analysis/support/error.h"
#include "analysis/support/paths.h"
#include "analysis/support/process.h"

/* A new path. */
static char *get_generator_path(const char *name) {
    g_autofree char *directory = get_data_path("workloads/suites");
    return g_build_filename(directory, name, NULL);
}

static void check_prerequisites(const ExternalSuite *suite, const char *checkout) {
    if (checkout && !directory_contains(checkout, suite->checkout_file))
        exit_with_error(EXIT_USAGE, "'%s' is not a checkout of %s: cannot find %s in it", checkout,
                        suite->name, suite->checkout_file);
    for (const char *const *tool = (const char *[]){"node", "npm", NULL}; !checkout && *tool;
         tool++)
        if (!process_is_on_path(*tool))
            exit_with_error(EXIT_FAILED,
                            "adding @%s needs Node.js 26 and npm, but %s is not in PATH",
                            suite->name, *tool);
}

static ByteBuffer run_npm_generator(const char *directory) {
    static const char *const files[] = {"package.json", "package-lock.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        g_autofree char *name = g_build_filename("npm", files[i], NULL);
        g_autofree char *path = get_generator_path(name);
        ByteBuffer file;
        char *error;
        if (!file_read(path, MIB, &file, &error))
            exit_with_error(EXIT_FAILED, "%s", error);
        transaction_write_file(files[i], file.bytes, file.length);
        free(file.bytes);
    }
    fputs("Installing the packages\n", stderr);
    transaction_run_program("install the packages",
                            (const char *[]){"npm", "ci", "--prefix=.", "--ignore-scripts",
                                             "--engine-strict", "--include=optional", "--no-audit",
                                             "--no-fund", "--no-progress", "--loglevel=error",
                                             NULL},
                            directory, NULL);
    fputs("Bundling the workloads, and computing their expected results\n", stderr);
    g_autofree char *generator = get_generator_path("npm/generate.js");
    ByteBuffer output;
    transaction_run_program("bundle the workloads", (const char *[]){"node", generator, NULL},
                            directory, &output);
    transaction_remove_file("node_modules");
    return output;
}

/* A generator that reads the checkout's own list of benchmarks has a shell.js, which defines what
 * that file expects of its host. */
static ByteBuffer run_checkout_generator(const ExternalSuite *suite, const char *checkout) {
    g_autofree char *directory = get_generator_path(suite->name);
    g_autofree char *shell = g_build_filename(directory, "shell.js", NULL);
    g_autofree char *generator = g_build_filename(directory, "generate.js", NULL);
    g_autofree char *gclab = get_program_path();
    const char *argv[] = {gclab, "run", shell, suite->checkout_file, generator, NULL};
    if (!directory_contains(directory, "shell.js"))
        argv[2] = generator, argv[3] = NULL;
    ByteBuffer output;
    transaction_run_program("list the checkout's benchmarks", argv, checkout, &output);
    return output;
}

/* Writes the member's file, and appends its line to `suite_text`. Returns whether it can run. */
static bool add_member(const json_t *recipe, const char *checkout, GString *suite_text) {
    const char *name = json_string_value(json_object_get(recipe, "name")) ?: "";
    if (!suite_is_member_name(name))
        exit_with_error(EXIT_FAILED, "invalid benchmark name '%s'; no suite was changed", name);
    const char *reason = json_string_value(json_object_get(recipe, "reason"));
    g_autofree char *error = NULL;
    g_autoptr(GString) source = reason ? NULL : recipe_assemble(recipe, checkout, &error);
    if (!source) {
        if (error)
            print_warning("%s cannot run: %s", name, g_strdelimit(error, "\r\n", ' '));
        g_string_append_printf(suite_text, "!%s %s\n", name, reason ?: error);
        return false;
    }
    g_autofree char *file_name = g_strconcat(name, ".js", NULL);
    transaction_write_file(file_name, source->str, source->len);
    g_string_append_printf(suite_text, "%s/%s\n", transaction_get_relative_path(), file_name);
    return true;
}

void suite_generate(const ExternalSuite *suite, const char *checkout) {
    check_prerequisites(suite, checkout);
    const char *directory = transaction_begin(suite->name);
    ByteBuffer output =
        checkout ? run_checkout_generator(suite, checkout) : run_npm_generator(directory);
    json_error_t error;
    json_auto_t *recipes = json_loadb(output.bytes, output.length, JSON_ALLOW_NUL, &error);
    free(output.bytes);
    if (!recipes)
        exit_with_error(EXIT_FAILED, "the generator of @%s printed invalid JSON: %s", suite->name,
                        error.text);
    g_autoptr(GString) suite_text = g_string_new("");
    g_string_printf(suite_text, "# %s\n", suite->summary);
    size_t runnable_count = 0;
    for (size_t i = 0; i < json_array_size(recipes); i++)
        runnable_count += add_member(json_array_get(recipes, i), checkout, suite_text);
    if (runnable_count == 0)
        exit_with_error(EXIT_USAGE, "no benchmark of @%s can run; no suite was changed",
                        suite->name);
    transaction_commit(suite_text->str);
}
