/* Plots each metric against a numeric option, as a curve through the arms that differ in that
 * option alone. The options are read from the rows, so it does not matter how the arms were listed.
 */
#include "analysis/report/plots/common.h"

enum { MIN_CURVE_POINTS = 3, MAX_LABELLED_TICS = 10, PANEL_HEIGHT = 170, PANEL_GAP = 22 };

typedef struct {
    size_t arm;
    double value;
} CurvePoint;

typedef struct {
    const char *name;
    bool is_size;
    GPtrArray *curves; /* of arrays of at least MIN_CURVE_POINTS points, in ascending order */
} CurveOption;

/* The strategy, its options and the run options of an arm, as a new JSON object of strings. It is
 * empty for an A/A control, and for an arm without rows. */
static json_t *collect_settings(const ResultSet *results, size_t arm) {
    static const char *const fields[][2] = {
        {"padding", "padding_bytes"}, {"cap", "cap_bytes"}, {"heap", "heap_bytes"}};
    json_t *settings = json_object();
    const Row *run = result_set_get_runs(results, (GridIndex){0, {0, arm}})[0];
    if (!run || !row_get_text(run, "gc") || results->plan.arms[arm].seed_offset)
        return settings;
    g_auto(GStrv) items = g_strsplit(row_get_text(run, "gc"), ",", -1);
    for (size_t i = 0; items[i]; i++) {
        char *value = items[i];
        const char *name = strsep(&value, "=");
        json_object_set_new(settings, name, json_string(value ?: ""));
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!row_is_null(run, fields[i][1]))
            json_object_set_new(settings, fields[i][0],
                                json_sprintf("%.17gK", row_get_number(run, fields[i][1]) / KIB));
    json_object_set_new(
        settings, "prelude",
        json_sprintf("%s %d", row_get_text(run, "prelude") ?: "", row_get_flag(run, "plain_seal")));
    return settings;
}

/* NAN unless `text` is a number, optionally followed by K, M or G. */
static double parse_value(const char *text, bool *is_size) {
    static const char units[] = "KMG";
    if (!text || !g_ascii_isdigit(*text))
        return NAN;
    char *end;
    double value = strtod(text, &end);
    if (!*end)
        return value;
    const char *unit = end[1] ? NULL : strchr(units, *end);
    *is_size |= unit != NULL;
    return unit ? value * pow(KIB, (double)(1 + unit - units)) : NAN;
}

static int compare_points(const void *a, const void *b) {
    double difference = ((const CurvePoint *)a)->value - ((const CurvePoint *)b)->value;
    return (difference > 0) - (difference < 0);
}

static bool has_value(const GArray *curve, double value) {
    for (size_t i = 0; i < curve->len; i++)
        if (g_array_index(curve, CurvePoint, i).value == value)
            return true;
    return false;
}

/* `settings` has an object for each arm. */
static CurveOption find_curves(const json_t *settings, const char *name) {
    CurveOption option = {name,
                          .curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_autoptr(GHashTable) curves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t arm = 0; arm < json_array_size(settings); arm++) {
        json_auto_t *others = json_copy(json_array_get(settings, arm));
        CurvePoint point = {
            arm, parse_value(json_string_value(json_object_get(others, name)), &option.is_size)};
        if (isnan(point.value))
            continue;
        json_object_del(others, name);
        g_autofree char *key = json_dumps(others, JSON_SORT_KEYS);
        GArray *curve = g_hash_table_lookup(curves, key);
        if (!curve) {
            curve = g_array_new(false, false, sizeof point);
            g_hash_table_insert(curves, g_steal_pointer(&key), curve);
            g_ptr_array_add(option.curves, curve);
        }
        if (!has_value(curve, point.value))
            g_array_append_val(curve, point);
    }
    for (unsigned i = option.curves->len; i-- > 0;) {
        GArray *curve = option.curves->pdata[i];
        g_array_sort(curve, compare_points);
        if (curve->len < MIN_CURVE_POINTS)
            g_ptr_array_remove_index(option.curves, i);
    }
    return option;
}

/* For each curve and heap size, its last arm's name without the option. */
static GStrv list_curve_names(const ExperimentPlan *plan, const CurveOption *option) {
    g_autofree char *escaped_name = g_regex_escape_string(option->name, -1);
    g_autofree char *pattern = g_strdup_printf(", *%s *=[^,]*", escaped_name);
    g_autoptr(GRegex) setting = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    size_t heap_count = plan_get_heap_count(plan);
    GStrv names = g_new0(char *, option->curves->len *heap_count + 1);
    for (size_t i = 0; i < option->curves->len * heap_count; i++) {
        const GArray *curve = option->curves->pdata[i / heap_count];
        const char *arm_name =
            plan->arms[g_array_index(curve, CurvePoint, curve->len - 1).arm].name;
        g_autofree char *stem = g_regex_replace_literal(setting, arm_name, -1, 0, "", 0, NULL);
        names[i] = g_strconcat(stem, label_format_heap(plan, i % heap_count).text, NULL);
    }
    return names;
}

static FixedString format_option_value(const CurveOption *option, double value) {
    int unit = option->is_size ? (int)fmin(3, log2(fmax(1, value)) / 10) : 0;
    return format_fixed_string("%g%.1s", value / pow(KIB, unit), unit ? &"KMG"[unit - 1] : "");
}

/* The values of the first curve are the tics, unless they are too many. */
static void set_option_axis(Figure *figure, const CurveOption *option, bool has_labels) {
    Extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < option->curves->len; i++) {
        const GArray *curve = option->curves->pdata[i];
        extent_include_value(&extent, g_array_index(curve, CurvePoint, 0).value);
        extent_include_value(&extent, g_array_index(curve, CurvePoint, curve->len - 1).value);
    }
    if (extent.low > 0 && extent.high >= (option->is_size ? 4 : 8) * extent.low)
        figure_set_count_axis(figure, 'x', extent);
    else
        figure_set_axis(figure, 'x', extent, PLOT_WIDTH, false);
    const GArray *curve = option->curves->pdata[0];
    g_autoptr(GString) tics = g_string_new(NULL);
    for (size_t i = 0; i < curve->len; i += 1 + (curve->len - 1) / MAX_LABELLED_TICS) {
        double value = g_array_index(curve, CurvePoint, i).value;
        g_string_append_printf(tics, "%s'%s' %.10g", i ? ", " : "",
                               has_labels ? format_option_value(option, value).text : "", value);
    }
    figure_add_command(figure, "set xtics (%s)", tics->str);
}

/* One metric on one workload, or on the suite. */
typedef struct {
    const ResultSet *results;
    size_t workload;
    const Interval *values; /* for each configuration */
} CurvePanel;

static Extent get_value_extent(const CurvePanel *panel, const CurveOption *option) {
    const ExperimentPlan *plan = &panel->results->plan;
    Extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < option->curves->len * plan_get_heap_count(plan); i++) {
        const GArray *curve = option->curves->pdata[i / plan_get_heap_count(plan)];
        for (size_t j = 0; j < curve->len; j++) {
            Configuration configuration = {i % plan_get_heap_count(plan),
                                           g_array_index(curve, CurvePoint, j).arm};
            Interval value = panel->values[plan_get_configuration_number(plan, configuration)];
            extent_include_value(&extent, value.low);
            extent_include_value(&extent, value.high);
        }
    }
    return extent;
}

static void draw_curves(Figure *figure, const CurvePanel *panel, const CurveOption *option,
                        char *const *names) {
    const ExperimentPlan *plan = &panel->results->plan;
    size_t heap_count = plan_get_heap_count(plan);
    for (size_t i = 0; names[i]; i++) {
        const GArray *curve = option->curves->pdata[i / heap_count];
        figure_add_series(figure, names[i], "option, value, low, high");
        for (size_t j = 0; j < curve->len; j++) {
            CurvePoint point = g_array_index(curve, CurvePoint, j);
            GridIndex index = {panel->workload, {i % heap_count, point.arm}};
            plot_add_interval(
                figure, panel->results, index, point.value,
                panel->values[plan_get_configuration_number(plan, index.configuration)]);
        }
        figure_plot_series(figure,
                           "using 1:3:4 with filledcurves ls %d fs transparent solid 0.18 noborder",
                           figure_get_style(i));
        figure_plot_series(figure, "using 1:($2) with linespoints ls %d", figure_get_style(i));
    }
}

static void draw_figure(const PlotContext *context, const CurveOption *option, size_t workload) {
    const ResultSet *results = context->results;
    const ExperimentPlan *plan = &results->plan;
    bool is_suite = workload == EVERY_WORKLOAD;
    size_t metric_count = context->metric ? 1 : plan->metric_count;
    g_auto(GStrv) names = list_curve_names(plan, option);
    g_autofree char *scope =
        is_suite ? label_format_suite(plan) : g_strconcat("on ", plan->workloads[workload], NULL);
    g_autofree char *reference = label_format_configuration(plan, plot_get_reference(plan));
    int height =
        MAX(PANEL_HEIGHT, (FIGURE_LINE_HEIGHT + 2) * (int)g_strv_length(names) / (int)metric_count);
    Panel whole = {PLOT_LEFT, PLOT_TOP, PLOT_WIDTH,
                   (int)metric_count * (height + PANEL_GAP) - PANEL_GAP};
    Figure *figure = is_suite ? figure_open(context->plots, "curve-%s", option->name)
                              : figure_open(context->plots, "curve-%s-%s", option->name,
                                            plan->workloads[workload]);
    plot_begin_figure(figure, whole, names, "The effect of %s, %s%s%s", option->name, scope,
                      is_suite ? ", relative to " : "", is_suite ? reference : "");
    figure_set_caption(
        figure, "%s against %s, %s, with bands for the 95%% intervals. A gap is a failed run.",
        is_suite ? "Paired ratios" : "Means", option->name, scope);
    for (size_t m = 0; m < metric_count; m++) {
        const char *metric = context->metric ?: plan->metrics[m];
        Unit unit = {"ratio", 1};
        g_autofree Interval *values = is_suite
                                          ? plot_compute_relative_ratios(results, metric)
                                          : plot_compute_means(results, workload, metric, &unit);
        g_autofree char *y_label = plot_format_axis_label(metric, unit);
        CurvePanel panel = {results, workload, values};
        bool is_last = m + 1 == metric_count;
        figure_set_panel(figure, (Panel){whole.left, whole.top + (int)m * (height + PANEL_GAP),
                                         whole.width, height});
        set_option_axis(figure, option, is_last);
        figure_set_axis(figure, 'y', get_value_extent(&panel, option), height * 4 / 3, true);
        figure_set_axis_labels(figure, is_last ? option->name : "", y_label);
        if (m == 0)
            figure_add_key(figure, whole, names, "linespoints");
        if (is_suite)
            figure_add_clause(figure, "1 with lines lc rgb '#999999' dt (2,3)");
        draw_curves(figure, &panel, option, names);
    }
    figure_close(figure);
}

void plot_curves(const PlotContext *context) {
    const ExperimentPlan *plan = &context->results->plan;
    json_auto_t *settings = json_array(), *all_settings = json_object();
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        json_array_append_new(settings, collect_settings(context->results, arm));
        json_object_update(all_settings, json_array_get(settings, arm));
    }
    const char *name;
    json_t *value;
    json_object_foreach(all_settings, name, value) {
        CurveOption option = find_curves(settings, name);
        size_t line_count = option.curves->len * plan_get_heap_count(plan);
        if (line_count > 0 && line_count <= FIGURE_MAX_STYLES) {
            draw_figure(context, &option, EVERY_WORKLOAD);
            for (size_t workload = 0; workload < plan->workload_count; workload++)
                draw_figure(context, &option, workload);
        }
        g_ptr_array_unref(option.curves);
    }
}
