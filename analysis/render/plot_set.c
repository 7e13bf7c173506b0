/* Names, renders and deletes the figures of a directory. */
#include "analysis/render/plot_set.h"

#include "analysis/support/error.h"
#include "analysis/support/memory.h"
#include "analysis/support/output_directory.h"
#include "analysis/support/process.h"
#include "analysis/support/resources.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *const image_format_names[] = {"svg", "pdf", "png", NULL};

enum { MAX_NAME_LENGTH = 80 };

static void free_file(void *pointer) {
    PlotFile *file = pointer;
    g_free(file->name);
    g_free(file->image);
    g_free(file->caption);
    g_free(file);
}

PlotSet *plot_set_create(ImageFormat format, const char *directory_format, ...) {
    PlotSet *plots = g_new(PlotSet, 1);
    *plots = (PlotSet){FORMAT_VARIADIC(directory_format), format,
                       g_ptr_array_new_with_free_func(free_file),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return plots;
}

void plot_set_free(PlotSet *plots) {
    g_free(plots->directory);
    g_ptr_array_unref(plots->files);
    g_hash_table_unref(plots->name_counts);
    g_free(plots);
}

/* Ignores letter case, as some file systems do. */
static unsigned get_name_count(const PlotSet *plots, const char *name) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    return GPOINTER_TO_UINT(g_hash_table_lookup(plots->name_counts, key));
}

static unsigned increment_name_count(PlotSet *plots, const char *name) {
    unsigned count = get_name_count(plots, name) + 1;
    g_hash_table_insert(plots->name_counts, g_ascii_strdown(name, -1), GUINT_TO_POINTER(count));
    return count;
}

PlotFile *plot_set_add_file(PlotSet *plots, const char *text) {
    GString *name = g_string_new(NULL);
    for (; *text && name->len < MAX_NAME_LENGTH; text++) {
        if (g_ascii_isalnum(*text))
            g_string_append_c(name, *text);
        else if (name->len && !g_str_has_suffix(name->str, "-"))
            g_string_append_c(name, *text == '.' && g_ascii_isdigit(text[1]) ? '.' : '-');
    }
    g_string_truncate(name, name->len - g_str_has_suffix(name->str, "-"));
    /* `name` has no underscore, so a numbered name cannot collide with another. */
    unsigned count = increment_name_count(plots, name->str);
    if (count > 1) {
        g_string_append_printf(name, "_%u", count);
        increment_name_count(plots, name->str);
    }
    PlotFile *file = g_new0(PlotFile, 1);
    file->name = g_string_free(name, false);
    g_ptr_array_add(plots->files, file);
    return file;
}

char *plot_set_build_path(const PlotSet *plots, const char *name, const char *extension) {
    return g_strdup_printf("%s/%s.%s", plots->directory, name, extension);
}

static void remove_file(const PlotSet *plots, const char *name, const char *extension) {
    g_autofree char *path = plot_set_build_path(plots, name, extension);
    unlink(path);
}

/* Starts a gnuplot for the files `first`, `first + stride` and so on, since its start-up takes
 * longer than one figure. It ignores the user's initialisation files. Returns -1 with errno set. */
static pid_t spawn_gnuplot(const PlotSet *plots, size_t first, size_t stride) {
    AUTO_STRING_LIST argv = {};
    string_list_append(&argv, "gnuplot");
    string_list_append(&argv, "--default-settings");
    for (size_t i = first; i < plots->files->len; i += stride)
        string_list_append_printf(&argv, "%s.gp", ((PlotFile *)plots->files->pdata[i])->name);
    return process_spawn((SpawnOptions){argv.items,
                                        {SPAWN_NULL_DEVICE, SPAWN_NULL_DEVICE, SPAWN_NULL_DEVICE},
                                        .directory = plots->directory});
}

/* Sets the `image` of each of the process's files if it succeeded. */
static bool wait_for_gnuplot(PlotSet *plots, pid_t child, size_t first, size_t stride) {
    if (child < 0 || process_wait(child) != 0)
        return false;
    for (size_t i = first; i < plots->files->len; i += stride) {
        PlotFile *file = plots->files->pdata[i];
        file->image = g_strdup_printf("%s.%s", file->name, image_format_names[plots->format]);
    }
    return true;
}

bool plot_set_render(PlotSet *plots) {
    const char *extension = image_format_names[plots->format];
    size_t file_count = plots->files->len;
    size_t process_count = size_min(file_count, resources_get_cpu_count());
    /* A stale image must not be mistaken for a new one. */
    for (size_t i = 0; i < file_count; i++)
        remove_file(plots, ((PlotFile *)plots->files->pdata[i])->name, extension);
    g_autofree pid_t *children = g_new(pid_t, process_count);
    int spawn_errno = 0;
    for (size_t i = 0; i < process_count; i++) {
        children[i] = spawn_gnuplot(plots, i, process_count);
        spawn_errno = children[i] < 0 ? errno : spawn_errno;
    }
    for (size_t i = 0; i < process_count; i++)
        wait_for_gnuplot(plots, children[i], i, process_count);
    if (spawn_errno) {
        print_warning("cannot run gnuplot (%s), so %s has the plots' scripts and data but no "
                      "images; Debian's package is gnuplot-nox",
                      strerror(spawn_errno), plots->directory);
        return false;
    }
    /* gnuplot exits at the first script that fails, so retry each remaining script separately. */
    bool has_all_images = true;
    for (size_t i = 0; i < file_count; i++) {
        const PlotFile *file = plots->files->pdata[i];
        if (file->image ||
            wait_for_gnuplot(plots, spawn_gnuplot(plots, i, file_count), i, file_count))
            continue;
        remove_file(plots, file->name, extension);
        print_warning("gnuplot failed on %s/%s.gp; run it in that directory to see why",
                      plots->directory, file->name);
        has_all_images = false;
    }
    return has_all_images;
}

/* The manifest lists the figures that gclab wrote, so users' files are never deleted. */
void plot_set_remove_stale_files(const PlotSet *plots) {
    g_autofree char *path = g_build_filename(plots->directory, ".figures", NULL);
    g_autofree char *manifest = NULL;
    g_file_get_contents(path, &manifest, NULL, NULL);
    for (char *rest = manifest, *name; (name = strsep(&rest, "\n"));) {
        if (!*name || strchr(name, '/') || get_name_count(plots, name))
            continue;
        remove_file(plots, name, "gp");
        remove_file(plots, name, "dat");
        for (const char *const *extension = image_format_names; *extension; extension++)
            remove_file(plots, name, *extension);
    }
    create_directory(plots->directory);
    FILE *out = file_create(path);
    for (size_t i = 0; i < plots->files->len; i++)
        fprintf(out, "%s\n", ((PlotFile *)plots->files->pdata[i])->name);
    file_close(out, path);
}
