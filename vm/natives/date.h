/* Declarations shared by date construction, formatting and parsing. The only time zone is UTC. */
#pragma once

#include "vm/natives/native.h"

typedef enum {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND,
    WEEKDAY,
    FIELD_COUNT
} DateField;

enum { MS_PER_MINUTE = 60000, MS_PER_DAY = 24 * 60 * MS_PER_MINUTE, NAME_LENGTH = 3 };

#define MONTH_NAMES STRING_VIEW("JanFebMarAprMayJunJulAugSepOctNovDec")
#define WEEKDAY_NAMES STRING_VIEW("SunMonTueWedThuFriSat")

/* Implements MakeDate. Each of `fields` is an integer or NaN. */
double time_from_fields(const double fields[WEEKDAY]);

/* Implements the specification's TimeClip. */
Value time_clip(double time);
