/* The figures of one directory, and their rendering by gnuplot. */
#pragma once

#include "gc/base.h"
#include <glib.h>

typedef enum { IMAGE_SVG, IMAGE_PDF, IMAGE_PNG } ImageFormat;

/* The file extensions. Ends with NULL. */
extern const char *const image_format_names[];

typedef struct {
    char *name;  /* the base name of its files */
    char *image; /* the image's file name, or NULL unless plot_set_render() has rendered it */
    char *caption;
} PlotFile;

typedef struct {
    char *directory;
    ImageFormat format;
    GPtrArray *files;        /* of PlotFile, in the order of creation */
    GHashTable *name_counts; /* maps each name, in lower case, to the number of requests for it */
} PlotSet;

/* The format gives the directory, which is created when the first file is written. */
PlotSet *plot_set_create(ImageFormat format, const char *directory_format, ...) PRINTF_LIKE(2, 3);
void plot_set_free(PlotSet *plots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlotSet, plot_set_free)

/* Adds a file whose name is a unique, portable form of `text`. */
PlotFile *plot_set_add_file(PlotSet *plots, const char *text);

/* A new string: DIRECTORY/NAME.EXTENSION. */
char *plot_set_build_path(const PlotSet *plots, const char *name, const char *extension);

/* Runs gnuplot on every script, with one process for each usable CPU. Prints a warning and returns
 * false if gnuplot is missing or fails on a script. */
bool plot_set_render(PlotSet *plots);

/* Deletes the figures that the previous call for this directory listed and `plots` lacks. */
void plot_set_remove_stale_files(const PlotSet *plots);
