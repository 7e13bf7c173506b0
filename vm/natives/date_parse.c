/* Date.parse: the ISO format of the specification, and common English formats. */
#include "vm/natives/date.h"
#include "vm/runtime/number.h"

#include <math.h>

/* A field that could not be read is NaN. */
typedef struct {
    StringView remaining;
    double fields[WEEKDAY];
    double offset; /* in minutes east of UTC */
} DateParser;

static uint32_t peek_unit(const DateParser *parser) {
    return parser->remaining.length > 0 ? view_get_unit(parser->remaining, 0) : 0;
}

static void skip_units(DateParser *parser, uint32_t count) {
    parser->remaining = view_get_range(parser->remaining, count, parser->remaining.length);
}

static bool accept_unit(DateParser *parser, char unit) {
    bool found = peek_unit(parser) == (uint32_t)unit;
    skip_units(parser, found);
    return found;
}

static double read_number(DateParser *parser, uint32_t *length) {
    double number = number_scan_integer(parser->remaining, 10, length);
    skip_units(parser, *length);
    return number;
}

static double read_digits(DateParser *parser, uint32_t min_count, uint32_t max_count) {
    uint32_t length;
    double number = read_number(parser, &length);
    return length >= min_count && length <= max_count ? number : NAN;
}

/* Parses the minutes, seconds and milliseconds that follow the hour's colon. */
static void read_minutes(DateParser *parser, uint32_t min_digits) {
    parser->fields[MINUTE] = read_digits(parser, min_digits, 2);
    if (accept_unit(parser, ':'))
        parser->fields[SECOND] = read_digits(parser, min_digits, 2);
    if (!accept_unit(parser, '.'))
        return;
    parser->fields[MILLISECOND] = unit_to_digit(peek_unit(parser)) < 10 ? 0 : NAN;
    for (uint32_t weight = 100; unit_to_digit(peek_unit(parser)) < 10;
         weight /= 10, skip_units(parser, 1))
        parser->fields[MILLISECOND] += weight * unit_to_digit(peek_unit(parser));
}

/* Returns 1 for '+', -1 for '-', and 0 if there is no sign. */
static int read_sign(DateParser *parser) {
    return accept_unit(parser, '+') ? 1 : -accept_unit(parser, '-');
}

/* Parses a time zone offset of the form HH, HHMM or HH:MM, and returns it in minutes. */
static double read_offset(DateParser *parser) {
    uint32_t length;
    double number = read_number(parser, &length), hours = length > 2 ? floor(number / 100) : number;
    double minutes = length > 2                 ? number - hours * 100
                     : accept_unit(parser, ':') ? read_digits(parser, 2, 2)
                                                : 0;
    return hours < 24 && minutes < 60 ? hours * 60 + minutes : NAN;
}

/* Parses the ISO format of the specification. Returns false if the syntax does not match. */
static bool read_iso_date(DateParser *parser) {
    double *fields = parser->fields;
    int sign = read_sign(parser);
    fields[YEAR] = sign ? sign * read_digits(parser, 6, 6) : read_digits(parser, 4, 4);
    fields[MONTH] = accept_unit(parser, '-') ? read_digits(parser, 2, 2) - 1 : 0;
    fields[DAY] = accept_unit(parser, '-') ? read_digits(parser, 2, 2) : 1;
    if (isnan(fields[YEAR] + fields[MONTH] + fields[DAY]))
        return false;
    if (sign < 0 && fields[YEAR] == 0)
        fields[YEAR] = NAN;
    if (accept_unit(parser, 'T') || accept_unit(parser, 't')) {
        fields[HOUR] = read_digits(parser, 2, 2);
        if (accept_unit(parser, ':'))
            read_minutes(parser, 2);
        else
            fields[MINUTE] = NAN;
        if (!accept_unit(parser, 'Z') && !accept_unit(parser, 'z') && (sign = read_sign(parser)))
            parser->offset = sign * read_offset(parser);
    }
    return parser->remaining.length == 0;
}

static bool is_letter(uint32_t unit) {
    return unit_to_digit(unit) >= 10 && unit_to_digit(unit) != NOT_A_DIGIT;
}

/* Returns the index in `names`, which are padded with spaces, of the prefix of `word`, or -1. */
static int32_t find_name(StringView names, StringView word) {
    for (uint32_t start = 0; start < names.length; start += NAME_LENGTH) {
        uint32_t matched_count = 0;
        while (matched_count < NAME_LENGTH &&
               (view_get_unit(names, start + matched_count) | 0x20) ==
                   (matched_count < word.length ? view_get_unit(word, matched_count) | 0x20 : ' '))
            matched_count++;
        if (matched_count == NAME_LENGTH)
            return (int32_t)(start / NAME_LENGTH);
    }
    return -1;
}

/* Parses a month name, AM or PM, or a time zone name. Returns false for any other word. */
static bool read_word(DateParser *parser) {
    static const int8_t zone_hours[] = {0, 0, 0, 0, -4, -5, -5, -6, -6, -7, -7, -8};
    StringView word = view_get_range(parser->remaining, 0, 0);
    for (; is_letter(peek_unit(parser)); skip_units(parser, 1))
        word.length++;
    int32_t month = find_name(MONTH_NAMES, word), meridiem = find_name(STRING_VIEW("am pm "), word);
    int32_t zone = find_name(STRING_VIEW("z  ut utcgmtedtestcdtcstmdtmstpdtpst"), word);
    double *hour = &parser->fields[HOUR];
    if (month >= 0)
        parser->fields[MONTH] = month;
    else if (meridiem >= 0)
        *hour = *hour <= 12 ? (*hour == 12 ? 0 : *hour) + 12 * meridiem : NAN;
    else if (zone >= 0)
        parser->offset = zone_hours[zone] * 60;
    return month >= 0 || meridiem >= 0 || zone >= 0;
}

/* Assigns `numbers` to the date fields. A first number outside [1, 31] is the year, and the month
 * precedes the day. */
static void assign_numbers(double *fields, double numbers[3], uint32_t count) {
    bool year_first = numbers[0] > 31 || numbers[0] < 1, has_month_name = !isnan(fields[MONTH]);
    const double *next = numbers + year_first;
    if (!has_month_name)
        fields[MONTH] = *next++ - 1;
    fields[DAY] = *next++;
    fields[YEAR] = year_first ? numbers[0] : next < numbers + count ? *next : 2001;
    if (fields[YEAR] >= 0 && fields[YEAR] < 100)
        fields[YEAR] += fields[YEAR] < 50 ? 2000 : 1900;
}

/* Parses the output of toString and toUTCString, and forms such as "3/14/2015 9:26 PM" or "14 March
 * 2015". */
static bool read_legacy_date(DateParser *parser) {
    double numbers[3] = {1, 1, 1};
    uint32_t count = 0, length, previous = 0;
    bool has_time = false;
    parser->fields[MONTH] = NAN;
    while (parser->remaining.length > 0) {
        uint32_t unit = peek_unit(parser);
        int sign = has_time || (count > 0 && previous == ' ') ? read_sign(parser) : 0;
        if (sign && has_time) {
            parser->offset = sign * read_offset(parser);
        } else if (sign || unit_to_digit(unit) < 10) {
            double number = read_number(parser, &length);
            if (!has_time && accept_unit(parser, ':')) {
                parser->fields[HOUR] = number;
                read_minutes(parser, 1);
                has_time = true;
            } else if (count < COUNT_OF(numbers)) {
                numbers[count++] = sign < 0 ? -number : number;
            } else {
                return false;
            }
        } else if (is_letter(unit)) {
            if (!read_word(parser) && count > 0)
                return false;
        } else {
            do
                skip_units(parser, 1);
            while (unit == '(' && parser->remaining.length > 0 && peek_unit(parser) != ')');
        }
        previous = unit;
    }
    assign_numbers(parser->fields, numbers, count);
    return count > 0;
}

static bool are_fields_in_range(const double *fields) {
    bool end_of_day =
        fields[HOUR] == 24 && fields[MINUTE] + fields[SECOND] + fields[MILLISECOND] == 0;
    return fields[MONTH] >= 0 && fields[MONTH] < 12 && fields[DAY] >= 1 && fields[DAY] <= 31 &&
           (fields[HOUR] < 24 || end_of_day) && fields[MINUTE] < 60 && fields[SECOND] < 60;
}

static Value parse_date(Call call) {
    const DateParser start = {.remaining = string_get_view(call_get_string(call, 0))};
    DateParser parser = start;
    bool is_parsed = read_iso_date(&parser);
    if (!is_parsed) {
        parser = start;
        is_parsed = read_legacy_date(&parser);
    }
    return time_clip(is_parsed && are_fields_in_range(parser.fields)
                         ? time_from_fields(parser.fields) - parser.offset * MS_PER_MINUTE
                         : NAN);
}

const NativeEntry date_parse_natives[] = {
    {"dateParse", parse_date},
    {},
};
