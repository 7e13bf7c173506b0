/* Calendar arithmetic and date formatting. */
#include "vm/natives/date.h"

#include "vm/runtime/array.h"
#include "vm/runtime/builder.h"
#include "vm/runtime/number.h"

#include <math.h>

enum { DAYS_FROM_YEAR_ZERO = 719468, DAYS_PER_4_YEARS = 1461, DAYS_PER_400_YEARS = 146097 };

static int64_t floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* Returns the number of days from the epoch to the first day of `month` in `year`. Years start in
 * March here, so that the leap day is last and the month offsets are a linear function. */
static int64_t count_days_before(int64_t year, int64_t month) {
    int64_t years = year + floor_divide(month - 2, 12);
    int64_t months = month - 2 - (years - year) * 12;
    return years * 365 + floor_divide(years, 4) - floor_divide(years, 100) +
           floor_divide(years, 400) + (153 * months + 2) / 5 - DAYS_FROM_YEAR_ZERO;
}

/* The inverse of count_days_before(). It counts in quarter days, in which the average century and
 * the average year of a century have integer lengths. */
static void split_days(int64_t days, int32_t fields[FIELD_COUNT]) {
    enum { CYCLE_BIAS = 1000 }; /* 400-year cycles, to make every valid date positive */
    uint32_t quarter_days =
        4 * (uint32_t)(days + DAYS_FROM_YEAR_ZERO + (int64_t)CYCLE_BIAS * DAYS_PER_400_YEARS) + 3;
    uint32_t within_century = quarter_days % DAYS_PER_400_YEARS | 3;
    uint32_t years = quarter_days / DAYS_PER_400_YEARS * 100 + within_century / DAYS_PER_4_YEARS;
    uint32_t day_of_year = within_century % DAYS_PER_4_YEARS / 4;
    uint32_t months = (5 * day_of_year + 2) / 153;
    fields[YEAR] = (int32_t)(years + (months + 2) / 12) - 400 * CYCLE_BIAS;
    fields[MONTH] = (int32_t)((months + 2) % 12);
    fields[DAY] = (int32_t)(day_of_year - (153 * months + 2) / 5 + 1);
}

static void split_time(double time, int32_t fields[FIELD_COUNT]) {
    int64_t days = floor_divide((int64_t)time, MS_PER_DAY),
            time_of_day = (int64_t)time - days * MS_PER_DAY;
    split_days(days, fields);
    fields[HOUR] = (int32_t)(time_of_day / MS_PER_MINUTE / 60);
    fields[MINUTE] = (int32_t)(time_of_day / MS_PER_MINUTE % 60);
    fields[SECOND] = (int32_t)(time_of_day / 1000 % 60);
    fields[MILLISECOND] = (int32_t)(time_of_day % 1000);
    fields[WEEKDAY] = (int32_t)(days + 4 - floor_divide(days + 4, 7) * 7);
}

double time_from_fields(const double fields[WEEKDAY]) {
    if (!(fabs(fields[YEAR]) < 1e12 && fabs(fields[MONTH]) < 1e12))
        return NAN;
    double days =
        (double)count_days_before((int64_t)fields[YEAR], (int64_t)fields[MONTH]) + fields[DAY] - 1;
    return days * MS_PER_DAY +
           (fields[HOUR] * (60 * MS_PER_MINUTE) + fields[MINUTE] * MS_PER_MINUTE +
            fields[SECOND] * 1000 + fields[MILLISECOND]);
}

Value time_clip(double time) {
    return value_from_number(fabs(time) <= 8.64e15 ? number_to_integer(time) : NAN);
}

static Value clip_time(Call call) {
    return time_clip(call_get_number(call, 0));
}

/* Takes (fields), a list of numbers from the year to the millisecond, and returns the time
 * value. */
static Value make_time(Call call) {
    double fields[WEEKDAY];
    for (DateField field = YEAR; field < WEEKDAY; field++)
        fields[field] = trunc(
            value_to_number(array_get_dense_element(value_to_cell(call.arguments[0]), field)));
    return time_clip(time_from_fields(fields));
}

/* Takes (time), a valid time value, and returns its fields from the year to the millisecond. */
static Value list_fields(Call call) {
    int32_t fields[FIELD_COUNT];
    split_time(value_to_number(call.arguments[0]), fields);
    Array *list = array_new(WEEKDAY);
    for (DateField field = YEAR; field < WEEKDAY; field++)
        slot_init(&array_get_elements(list)->values[field], value_from_int(fields[field]));
    return value_from_object(list);
}

/* Takes (time, DateField) and returns that field, or NaN for an invalid time. */
static Value get_field(Call call) {
    double time = value_to_number(call.arguments[0]);
    if (isnan(time))
        return call.arguments[0];
    int32_t fields[FIELD_COUNT];
    split_time(time, fields);
    return value_from_int(fields[value_to_int(call.arguments[1])]);
}

static void append_padded(Builder *builder, int32_t number, uint32_t width) {
    char buffer[NUMBER_TEXT_SIZE];
    StringView digits = number_to_view(value_from_int(number < 0 ? -number : number), buffer);
    if (number < 0)
        builder_append_unit(builder, '-');
    builder_append_repeated(builder, '0', width > digits.length ? width - digits.length : 0);
    builder_append(builder, digits);
}

static StringView get_name(StringView names, int32_t index) {
    return view_get_range(names, (uint32_t)index * NAME_LENGTH,
                          (uint32_t)(index + 1) * NAME_LENGTH);
}

/* Takes (time, layout) and formats a valid time. In `layout`, `@` precedes a width and a letter:
 * one of "YmdHMSL" for a DateField, X for an ISO year, I for the 12-hour clock hour, p for AM or
 * PM, a for the weekday name, or b for the month name. */
static Value format_date(Call call) {
    int32_t fields[FIELD_COUNT];
    split_time(value_to_number(call.arguments[0]), fields);
    fields[MONTH]++;
    StringView layout = string_get_view(call.arguments[1]);
    Builder builder;
    builder_init(&builder);
    for (uint32_t i = 0; i < layout.length; i++) {
        if (view_get_unit(layout, i) != '@') {
            builder_append_unit(&builder, view_get_unit(layout, i));
            continue;
        }
        uint32_t width = unit_to_digit(view_get_unit(layout, ++i)),
                 letter = view_get_unit(layout, ++i);
        DateField index = YEAR;
        while (index < WEEKDAY && letter != (uint32_t)"YmdHMSL"[index])
            index++;
        if (index < WEEKDAY) {
            append_padded(&builder, fields[index], width);
        } else if (letter == 'X') {
            builder_append_repeated(&builder, '+', fields[YEAR] > 9999);
            append_padded(&builder, fields[YEAR], (uint32_t)fields[YEAR] > 9999 ? 6 : width);
        } else if (letter == 'I') {
            append_padded(&builder, (fields[HOUR] + 11) % 12 + 1, width);
        } else {
            builder_append(&builder, letter == 'a'       ? get_name(WEEKDAY_NAMES, fields[WEEKDAY])
                                     : letter == 'b'     ? get_name(MONTH_NAMES, fields[MONTH] - 1)
                                     : fields[HOUR] < 12 ? STRING_VIEW("AM")
                                                         : STRING_VIEW("PM"));
        }
    }
    return builder_finish(&builder);
}

const NativeEntry date_natives[] = {
    {"dateClip", clip_time},     {"dateGetField", get_field}, {"dateListFields", list_fields},
    {"dateFormat", format_date}, {"dateMake", make_time},     {},
};
