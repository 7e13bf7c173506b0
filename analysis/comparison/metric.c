/* Labels, units and number formats of metrics. */
#include "analysis/comparison/metric.h"

#include "analysis/results/row_fields.h"
#include <string.h>

const char *metric_get_label(const char *metric) {
    static const struct {
        const char *metric, *label;
    } labels[] = {
        {"estimated_cost", "estimated cost"},
        {"instructions_gc", "collector instr."},
        {"instructions_mutator", "mutator instr."},
        {"longest_pause_instructions", "longest pause"},
        {"peak_bytes", "peak (blocks)"},
        {"peak_dlmalloc_bytes", "peak (dlmalloc)"},
        {"peak_jemalloc_bytes", "peak (jemalloc)"},
        {"peak_pages_bytes", "peak memory"},
        {"peak_rss_bytes", "peak (RSS)"},
        {"seconds", "time"},
    };
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (strcmp(labels[i].metric, metric) == 0)
            return labels[i].label;
    return metric;
}

Unit metric_choose_unit(const char *metric, double max_value) {
    static const Unit bytes[] = {{"B", 1}, {"KiB", KIB}, {"MiB", MIB}, {"GiB", GIB}};
    static const Unit seconds[] = {{"ms", 1e-3}, {"s", 1}, {"", INFINITY}, {"", INFINITY}};
    static const Unit counts[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}};
    const RowField *field = row_find_field(metric);
    RowFieldType type = field                              ? field->type
                        : text_ends_with(metric, "_bytes") ? FIELD_BYTES
                                                           : FIELD_COUNT;
    const Unit *units = type == FIELD_BYTES ? bytes : type == FIELD_SECONDS ? seconds : counts;
    size_t index = 0;
    while (index + 1 < COUNT_OF(bytes) && units[index + 1].size <= max_value)
        index++;
    return units[index];
}

/* Larger numbers get an exponent, so that an interval fits in a FixedString. A corrected interval
 * on two seeds can have such bounds. */
static constexpr double MAX_FIXED_POINT = 1e12;

FixedString format_number(double value) {
    if (!isfinite(value))
        return (FixedString){"-"};
    double size = fabs(value);
    if (size >= MAX_FIXED_POINT)
        return format_fixed_string("%.3e", value);
    int decimal_count = value == 0 ? 0 : (size < 9.9995) + (size < 99.995) + (size < 999.95);
    return format_fixed_string("%.*f", decimal_count, value);
}

FixedString format_metric(const char *metric, double value) {
    Unit unit = metric_choose_unit(metric, fabs(value));
    if (!isfinite(value) || !*unit.name)
        return value == round(value) ? format_fixed_string("%.0f", value) : format_number(value);
    return format_fixed_string("%s %s", format_number(value / unit.size).text, unit.name);
}

static FixedString format_interval(Interval interval, FixedString (*format)(double)) {
    if (isnan(interval.low))
        return format(interval.value);
    return format_fixed_string("%s [%s, %s]", format(interval.value).text,
                               format(interval.low).text, format(interval.high).text);
}

FixedString format_ratio(Interval ratio) {
    return format_interval(ratio, format_number);
}

FixedString format_change(double ratio) {
    double percent = 100 * (ratio - 1);
    if (fabs(percent) >= MAX_FIXED_POINT)
        return format_fixed_string("%+.3e%%", percent);
    return format_fixed_string("%+.*f%%", fabs(percent) < 10 ? 2 : 1, percent);
}

FixedString format_change_interval(Interval ratio) {
    return format_interval(ratio, format_change);
}
