/* A gnuplot figure: the script NAME.gp, the data NAME.dat and an image, in one directory.
 * Lengths are in pixels, at 96 per inch.
 *
 * A script defines line styles 1 to FIGURE_BASE_STYLES, which differ in colour, dash pattern and
 * marker, so that they are distinct in greyscale. Users' text must not be passed to
 * figure_add_command() or to a plot clause; the other functions escape it. Every list of strings
 * ends with NULL. */
#pragma once

#include "analysis/render/plot_set.h"

#include <math.h>
#include <stdio.h>

enum { FIGURE_BASE_STYLES = 12, FIGURE_MAX_STYLES = FIGURE_BASE_STYLES * FIGURE_BASE_STYLES };
enum { FIGURE_LINE_HEIGHT = 18 };

typedef struct {
    const PlotSet *plots;
    PlotFile *file;
    FILE *script, *data;
    int width, height;
    size_t series_count, point_count; /* `point_count` is that of the last series */
    bool is_in_plot_command;
} Figure;

/* Adds a figure to `plots` and creates its files, or exits. The name may be any text. Call
 * figure_begin() before anything else that writes to the script, and figure_close() last. */
Figure *figure_open(PlotSet *plots, const char *name_format, ...) PRINTF_LIKE(2, 3);

/* The title occupies the top 30 pixels. `width` is increased if the title needs it. */
void figure_begin(Figure *figure, int width, int height, const char *title_format, ...)
    PRINTF_LIKE(4, 5);

/* Sets the PlotFile's caption, for pages that show the figure. */
void figure_set_caption(Figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);

/* Completes the files and frees `figure`. */
void figure_close(Figure *figure);

/* Writes a line of the script. */
void figure_add_command(Figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes "set label TEXT at POSITION". */
void figure_add_label(Figure *figure, const char *text, const char *position_format, ...)
    PRINTF_LIKE(3, 4);

/* Starts a block of the data file. `label` and `columns` are written as its comments. */
void figure_add_series(Figure *figure, const char *label, const char *columns);

/* Adds a line to the last series: its columns and, unless it is NULL, the `replay` command. */
void figure_add_point(Figure *figure, const char *replay, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Each adds a clause to the plot command, which the first clause starts and the next command ends.
 * figure_plot_series() plots the last series, and its format starts at "using" or "with". */
void figure_plot_series(Figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);
void figure_add_clause(Figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);

/* Defines the line styles after the base styles, up to `count`. */
void figure_extend_styles(Figure *figure, size_t count);

/* The number of the line style for item `index`. */
int figure_get_style(size_t index);

/* The rectangle of a plot, relative to the figure's top left corner. */
typedef struct {
    int left, top, width, height;
} Panel;

void figure_set_panel(Figure *figure, Panel panel);

/* The range of values that an axis must contain. */
typedef struct {
    double low, high;
} Extent;

#define EXTENT_EMPTY ((Extent){INFINITY, -INFINITY})

/* Ignores a `value` that is not finite. */
void extent_include_value(Extent *extent, double value);

/* Sets the range and tics of axis 'x' or 'y', which is `length` pixels long. The scale is
 * logarithmic if `may_be_logarithmic` is set and `extent` spans more than a factor of 8. */
void figure_set_axis(Figure *figure, char axis, Extent extent, int length, bool may_be_logarithmic);

/* A logarithmic axis for positive counts, with tics such as "10 k" and "2 M". */
void figure_set_count_axis(Figure *figure, char axis, Extent extent);

void figure_set_axis_labels(Figure *figure, const char *x_label, const char *y_label);

/* Adds a second y axis. `extent` is a multiple of the first's, which may be logarithmic. */
void figure_set_right_axis(Figure *figure, Extent extent, int length, const char *label);

/* Makes the y axis a list of `count` rows, with row 0 at the top. `labels` may be NULL. */
void figure_set_rows(Figure *figure, char *const *labels, size_t count);

/* Adds a key to the right of `panel`, with figure_get_style(i) for name i. Call it before the
 * panel's first clause. `plot_style` is a gnuplot style such as "linespoints". */
void figure_add_key(Figure *figure, Panel panel, char *const *names, const char *plot_style);

/* The estimated width of a text, of the longest of `texts`, and of a key with `names`. */
int figure_get_text_width(const char *text);
int figure_get_max_text_width(char *const *texts);
int figure_get_key_width(char *const *names);
