/* Writes a figure's gnuplot script and data file. */
#include "analysis/render/figure.h"

#include "analysis/render/escape.h"
#include "analysis/support/files.h"
#include "analysis/support/output_directory.h"

enum { CHARACTER_WIDTH = 7, PIXELS_PER_INCH = 96, X_TIC_SPACING = 42, Y_TIC_SPACING = 30 };

/* Okabe and Ito's colours and some of Tol's, darkest first. Open markers come first, because they
 * stay visible where they overlap. */
static const struct {
    const char *colour, *dash;
    int marker;
} styles[FIGURE_BASE_STYLES] = {
    {"#000000", "solid", 6},         {"#D55E00", "(8,4)", 8},       {"#0072B2", "(2,3)", 4},
    {"#009E73", "(10,3,2,3)", 12},   {"#AA4499", "(4,4)", 10},      {"#B8860B", "(14,4)", 2},
    {"#332288", "(8,3,2,3,2,3)", 1}, {"#3C9BD0", "solid", 7},       {"#882255", "(2,6)", 9},
    {"#777777", "(8,8)", 5},         {"#117733", "(14,3,5,3)", 13}, {"#CC6677", "(2,2,2,7)", 11},
};

static void write_and_free(FILE *out, char *text) {
    fputs(text, out);
    g_free(text);
}

/* Styles beyond the base styles combine the same colours and markers differently. */
static void define_styles(Figure *figure, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        size_t line = i % FIGURE_BASE_STYLES;
        size_t marker = (i + i / FIGURE_BASE_STYLES) % FIGURE_BASE_STYLES;
        figure_add_command(figure, "set style line %d lc rgb '%s' dt %s lw 1.5 pt %d ps 0.8",
                           figure_get_style(i), styles[line].colour, styles[line].dash,
                           styles[marker].marker);
    }
}

/* Each format is scaled so that text and markers have the same size relative to the figure. */
static void set_terminal(Figure *figure) {
    ImageFormat format = figure->plots->format;
    int width = figure->width, height = figure->height;
    if (format == IMAGE_SVG)
        figure_add_command(
            figure, "set terminal svg size %d,%d noenhanced font 'Helvetica,12' background 'white'",
            width, height);
    else if (format == IMAGE_PDF)
        figure_add_command(figure,
                           "set terminal pdfcairo size %gin,%gin noenhanced font 'Helvetica,12' "
                           "fontscale 0.5625 linewidth 1.4 dashlength 1.2 pointscale 1.1",
                           (double)width / PIXELS_PER_INCH, (double)height / PIXELS_PER_INCH);
    else
        figure_add_command(figure,
                           "set terminal pngcairo size %d,%d noenhanced font 'Helvetica,12' "
                           "fontscale 1.5 linewidth 2 dashlength 2 pointscale 2.7",
                           2 * width, 2 * height);
    figure_add_command(figure, "set output '%s.%s'", figure->file->name,
                       image_format_names[format]);
}

Figure *figure_open(PlotSet *plots, const char *name_format, ...) {
    g_autofree char *name = FORMAT_VARIADIC(name_format);
    create_directory(plots->directory);
    PlotFile *file = plot_set_add_file(plots, name);
    g_autofree char *script_path = plot_set_build_path(plots, file->name, "gp");
    g_autofree char *data_path = plot_set_build_path(plots, file->name, "dat");
    Figure *figure = g_new(Figure, 1);
    *figure = (Figure){plots, file, file_create(script_path), .data = file_create(data_path)};
    return figure;
}

void figure_begin(Figure *figure, int width, int height, const char *title_format, ...) {
    g_autofree char *title = FORMAT_VARIADIC(title_format);
    figure->width = (int)fmax(width, 1.2 * figure_get_text_width(title));
    figure->height = height;
    figure_add_command(figure,
                       "# To render this again, run in this directory: gnuplot %s.gp\n"
                       "reset session\nset encoding utf8",
                       figure->file->name);
    set_terminal(figure);
    define_styles(figure, 0, FIGURE_BASE_STYLES);
    figure_add_command(figure, "set border 3 lc rgb '#444444'\n"
                               "set tics nomirror out scale 0.5 textcolor rgb 'black'\n"
                               "set grid back lt 1 lc rgb '#ECECEC' lw 0.8\n"
                               "set errorbars small; set pointintervalbox 0\n"
                               "unset key\n"
                               "set multiplot");
    figure_add_label(figure, title, "screen %.4f, screen %.4f left font 'Helvetica,14'",
                     10.0 / figure->width, 1 - 16.0 / height);
}

void figure_set_caption(Figure *figure, const char *format, ...) {
    figure->file->caption = FORMAT_VARIADIC(format);
}

/* gnuplot does not count an empty block, which would shift the indices of later series. */
static void end_series(Figure *figure) {
    if (figure->series_count && !figure->point_count)
        fputs("NaN\tNaN\n", figure->data);
    figure->point_count = 0;
}

void figure_close(Figure *figure) {
    figure_add_command(figure, "unset multiplot\nunset output");
    end_series(figure);
    g_autofree char *script_path = plot_set_build_path(figure->plots, figure->file->name, "gp");
    g_autofree char *data_path = plot_set_build_path(figure->plots, figure->file->name, "dat");
    file_close(figure->script, script_path);
    file_close(figure->data, data_path);
    g_free(figure);
}

/* Labels, arrows and the key apply to one panel only. */
static void end_plot_command(Figure *figure) {
    if (figure->is_in_plot_command)
        fputs("\nunset label; unset arrow; unset key\n\n", figure->script);
    figure->is_in_plot_command = false;
}

void figure_add_command(Figure *figure, const char *format, ...) {
    end_plot_command(figure);
    write_and_free(figure->script, FORMAT_VARIADIC(format));
    fputc('\n', figure->script);
}

void figure_add_label(Figure *figure, const char *text, const char *position_format, ...) {
    end_plot_command(figure);
    fputs("set label ", figure->script);
    escape_gnuplot(figure->script, text);
    fputs(" at ", figure->script);
    write_and_free(figure->script, FORMAT_VARIADIC(position_format));
    fputc('\n', figure->script);
}

void figure_add_series(Figure *figure, const char *label, const char *columns) {
    end_series(figure);
    fputs(figure->series_count++ ? "\n\n# " : "# ", figure->data);
    escape_plain(figure->data, label);
    fprintf(figure->data, "\n# %s\n", columns);
}

void figure_add_point(Figure *figure, const char *replay, const char *format, ...) {
    write_and_free(figure->data, FORMAT_VARIADIC(format));
    if (replay) {
        fputs("\t# ", figure->data);
        escape_plain(figure->data, replay);
    }
    fputc('\n', figure->data);
    figure->point_count++;
}

void figure_add_clause(Figure *figure, const char *format, ...) {
    fputs(figure->is_in_plot_command ? ", \\\n     " : "plot ", figure->script);
    figure->is_in_plot_command = true;
    write_and_free(figure->script, FORMAT_VARIADIC(format));
}

void figure_plot_series(Figure *figure, const char *format, ...) {
    figure_add_clause(figure, "'%s.dat' index %zu ", figure->file->name, figure->series_count - 1);
    write_and_free(figure->script, FORMAT_VARIADIC(format));
}

void figure_extend_styles(Figure *figure, size_t count) {
    assert(count <= FIGURE_MAX_STYLES);
    define_styles(figure, FIGURE_BASE_STYLES, count);
}

int figure_get_style(size_t index) {
    return (int)index + 1;
}

void figure_set_panel(Figure *figure, Panel panel) {
    double width = figure->width, height = figure->height;
    figure_add_command(figure,
                       "set lmargin at screen %.4f; set rmargin at screen %.4f; "
                       "set tmargin at screen %.4f; set bmargin at screen %.4f",
                       panel.left / width, (panel.left + panel.width) / width,
                       1 - panel.top / height, 1 - (panel.top + panel.height) / height);
}

void extent_include_value(Extent *extent, double value) {
    if (isfinite(value))
        *extent = (Extent){fmin(extent->low, value), fmax(extent->high, value)};
}

/* Rounds `value` up to 1, 2 or 5 times a power of ten. */
static double round_up_step(double value) {
    double power = pow(10, floor(log10(value))), mantissa = value / power;
    return power * (mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10);
}

static void set_logarithmic_axis(Figure *figure, const char *axis, Extent extent, int tic_count) {
    double padding = pow(extent.high / extent.low, 0.04);
    double low = extent.low / padding, high = extent.high * padding;
    figure_add_command(figure, "set %srange [%.10g:%.10g]; set logscale %s", axis, low, high, axis);
    bool uses_decades = 3 * log10(high / low) > 1.5 * tic_count;
    g_autoptr(GString) tics = g_string_new(NULL);
    for (double tic = uses_decades ? pow(10, ceil(log10(low))) : round_up_step(low); tic <= high;) {
        g_string_append_printf(tics, "%s%g", tics->len ? ", " : "", tic);
        tic = uses_decades ? 10 * tic : round_up_step(1.1 * tic);
    }
    figure_add_command(figure, "set %stics (%s)", axis, tics->str);
}

static void set_axis(Figure *figure, const char *axis, Extent extent, int tic_count,
                     bool may_be_logarithmic) {
    if (extent.low > extent.high)
        extent = (Extent){0, 1};
    figure_add_command(figure, "unset logscale %s; set format %s '%%.10g'", axis, axis);
    if (may_be_logarithmic && extent.low > 0 && extent.high > 8 * extent.low) {
        set_logarithmic_axis(figure, axis, extent, tic_count);
        return;
    }
    double padding = fmax(0.04 * (extent.high - extent.low), 0.002 * fabs(extent.high));
    padding = padding > 0 ? padding : 1;
    double low = extent.low == 0 ? 0 : extent.low - padding, high = extent.high + padding;
    figure_add_command(figure, "set %srange [%.10g:%.10g]; set %stics %g", axis, low, high, axis,
                       round_up_step((high - low) / tic_count));
}

void figure_set_axis(Figure *figure, char axis, Extent extent, int length,
                     bool may_be_logarithmic) {
    set_axis(figure, axis == 'x' ? "x" : "y", extent,
             length / (axis == 'x' ? X_TIC_SPACING : Y_TIC_SPACING), may_be_logarithmic);
}

void figure_set_count_axis(Figure *figure, char axis, Extent extent) {
    enum { TIC_COUNT = 7 };
    set_logarithmic_axis(figure, axis == 'x' ? "x" : "y",
                         (Extent){extent.low / 1.5, extent.high * 1.5}, TIC_COUNT);
    figure_add_command(figure, "set format %c '%%.0s %%c'", axis);
}

void figure_set_axis_labels(Figure *figure, const char *x_label, const char *y_label) {
    g_autofree char *x_literal = escape_to_string(escape_gnuplot, x_label);
    g_autofree char *y_literal = escape_to_string(escape_gnuplot, y_label);
    figure_add_command(figure, "set xlabel %s; set ylabel %s", x_literal, y_literal);
}

void figure_set_right_axis(Figure *figure, Extent extent, int length, const char *label) {
    g_autofree char *literal = escape_to_string(escape_gnuplot, label);
    figure_add_command(
        figure, "set border 11; set y2tics nomirror out scale 0.5 tc rgb 'black'; set y2label %s",
        literal);
    set_axis(figure, "y2", extent, length / Y_TIC_SPACING, true);
}

/* gnuplot interprets a tic label as a format string, so these are ordinary labels. */
void figure_set_rows(Figure *figure, char *const *labels, size_t count) {
    figure_add_command(figure,
                       "unset logscale y; set yrange [%g:-0.6]; set ytics 1; set format y ''",
                       (double)count - 0.4);
    for (size_t i = 0; labels && i < count; i++)
        figure_add_label(figure, labels[i], "graph 0, first %zu right offset -1,0", i);
}

void figure_add_key(Figure *figure, Panel panel, char *const *names, const char *plot_style) {
    figure_add_command(figure,
                       "set key at screen %.4f, screen %.4f left top Left reverse samplen 4 "
                       "spacing 1.1 noautotitle vertical maxcols 1",
                       (panel.left + panel.width + 12.0) / figure->width,
                       1 - (double)panel.top / figure->height);
    for (size_t i = 0; names[i]; i++) {
        figure_add_clause(figure, "keyentry with %s ls %d title ", plot_style, figure_get_style(i));
        escape_gnuplot(figure->script, names[i]);
    }
}

int figure_get_text_width(const char *text) {
    return (int)text_get_width(text) * CHARACTER_WIDTH;
}

int figure_get_max_text_width(char *const *texts) {
    int width = 0;
    for (; *texts; texts++)
        width = MAX(width, figure_get_text_width(*texts));
    return width;
}

int figure_get_key_width(char *const *names) {
    enum { SAMPLE_WIDTH = 76, MIN_TEXT_WIDTH = 75 /* for an entry that the caller adds */ };
    return SAMPLE_WIDTH + MAX(figure_get_max_text_width(names), MIN_TEXT_WIDTH);
}
