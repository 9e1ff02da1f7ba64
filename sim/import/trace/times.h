/* The text of one time. */
#pragma once

#include "base/time.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { DAY_FIRST, MONTH_FIRST, YEAR_FIRST, DATE_ORDER_COUNT } DateOrder;

extern const char *const DATE_ORDER_NAMES[]; /* ends with NULL */

typedef enum {
    TIME_UNREADABLE,
    TIME_NEEDS_UNIT, /* a number that is no epoch time */
    TIME_ELAPSED,    /* a number of units, or a duration */
    TIME_OF_DAY,
    TIME_LOCAL,     /* a date in no known zone, read as UTC */
    TIME_UNIVERSAL, /* a date in a known zone, or an epoch time */
} TimeForm;

typedef struct {
    double unit_ms;  /* of a bare number, or 0 */
    char mark;       /* the decimal mark */
    DateOrder order; /* of a date such as 01/02/03 */
    GTimeZone *zone; /* of a date that names none, or NULL */
} TimeStyle;

/* A date becomes milliseconds since 1970. */
TimeForm time_read(const TimeStyle *style, const char *text, Millis *time_ms);

/* The two moments at which the zone's clocks show what they do at `time_ms`. They are the same but in the
 * hour that repeats when the clocks go back. */
void time_readings(GTimeZone *zone, Millis time_ms, Millis *earlier_ms, Millis *later_ms);

/* Whether `order` can change how the text reads. */
bool time_depends_on_order(const char *text);

/* Milliseconds in "ms", "Seconds", "day" and so on; 0 for any other word. */
double time_unit_ms(const char *word);

/* Whether a count of milliseconds is likely to be from 1970: the years 2000 to 2099. */
bool time_is_epoch(double time_ms);
