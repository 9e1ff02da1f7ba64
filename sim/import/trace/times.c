#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strptime */
#include "import/trace/times.h"

#include "import/trace/numbers.h"
#include "scenario/values.h"

#include <math.h>
#include <string.h>
#include <time.h>

const char *const DATE_ORDER_NAMES[] = {"dmy", "mdy", "ymd", NULL};

enum { ANY_ORDER = DATE_ORDER_COUNT, JULIAN_DAY_OF_1970 = 719163 };

/* For strptime, in the C locale, which hubsim never leaves. */
static const struct {
    const char *format;
    unsigned order;
} DATES[] = {
    {"%Y-%m-%d", ANY_ORDER},    {"%Y/%m/%d", ANY_ORDER},   {"%Y.%m.%d", ANY_ORDER},
    {"%d.%m.%Y", ANY_ORDER},    {"%d/%m/%Y", DAY_FIRST},   {"%m/%d/%Y", MONTH_FIRST},
    {"%d-%m-%Y", DAY_FIRST},    {"%m-%d-%Y", MONTH_FIRST}, {"%d/%m/%y", DAY_FIRST},
    {"%m/%d/%y", MONTH_FIRST},  {"%y/%m/%d", YEAR_FIRST},  {"%d-%m-%y", DAY_FIRST},
    {"%m-%d-%y", MONTH_FIRST},  {"%y-%m-%d", YEAR_FIRST},  {"%d.%m.%y", ANY_ORDER},
    {"%d %b %Y", ANY_ORDER},    {"%d-%b-%Y", ANY_ORDER},   {"%d-%b-%y", ANY_ORDER},
    {"%b %d, %Y", ANY_ORDER},   {"%b %d %Y", ANY_ORDER},   {"%a, %d %b %Y", ANY_ORDER},
    {"%a %b %d %Y", ANY_ORDER},
};

static const struct {
    const char *words[5];
    double ms;
} UNITS[] = {
    {{"ns", "nanos", "nanosecond"}, 1e-6},
    {{"us", "micros", "microsecond"}, 1e-3},
    {{"ms", "millis", "msec", "millisecond"}, 1},
    {{"s", "sec", "second"}, SECOND_MS},
    {{"m", "min", "minute"}, MINUTE_MS},
    {{"h", "hr", "hour"}, HOUR_MS},
    {{"d", "day"}, DAY_MS},
};

double time_unit_ms(const char *word) {
    for (size_t unit = 0; unit < G_N_ELEMENTS(UNITS); unit++)
        for (const char *const *name = UNITS[unit].words; *name; name++) {
            size_t length = strlen(*name);
            if (g_ascii_strncasecmp(word, *name, length) != 0) continue;
            if (!word[length] || (length > 1 && g_ascii_strcasecmp(word + length, "s") == 0))
                return UNITS[unit].ms;
        }
    return 0;
}

bool time_is_epoch(double time_ms) {
    return time_ms >= 946684800e3 && time_ms < 4102444800e3;
}

bool time_depends_on_order(const char *text) {
    size_t digits = strspn(text, G_CSET_DIGITS);
    return digits >= 1 && digits <= 2 && (text[digits] == '/' || text[digits] == '-');
}

static const char *skip(const char *text, const char *characters) {
    return text + strspn(text, characters);
}

/* Gives the end of the date, or NULL. */
static const char *read_date(const char *text, DateOrder order, Millis *time_ms) {
    for (size_t i = 0; i < G_N_ELEMENTS(DATES); i++) {
        if (DATES[i].order != ANY_ORDER && DATES[i].order != order) continue;
        struct tm parts = {0};
        const char *end = strptime(text, DATES[i].format, &parts);
        if (!end || g_ascii_isdigit(*end) || parts.tm_year < 0) continue; /* %Y would take "24" as a year */
        GDateDay day = (GDateDay)parts.tm_mday;
        GDateMonth month = (GDateMonth)(parts.tm_mon + 1);
        GDateYear year = (GDateYear)(parts.tm_year + 1900);
        if (!g_date_valid_dmy(day, month, year)) continue;
        GDate date = {0};
        g_date_set_dmy(&date, day, month, year);
        *time_ms = ((Millis)g_date_get_julian(&date) - JULIAN_DAY_OF_1970) * DAY_MS;
        return end;
    }
    return NULL;
}

/* clock = H:M [:S [fraction]] [AM|PM]. Adds it to the time, and gives its end, or NULL. */
static const char *read_clock(const char *text, Millis *time_ms) {
    struct tm parts = {0};
    const char *end = strptime(text, "%H:%M", &parts);
    double fraction = 0;
    if (end && *end == ':') {
        end = strptime(end, ":%S", &parts);
        if (end && (*end == '.' || *end == ',')) end = number_read(end, *end, &fraction);
    }
    if (!end || fraction >= 1) return NULL;
    end = skip(end, " ");
    bool before_noon = g_ascii_strncasecmp(end, "AM", 2) == 0,
         after_noon = g_ascii_strncasecmp(end, "PM", 2) == 0;
    if (before_noon || after_noon) {
        if (parts.tm_hour > 12) return NULL;
        parts.tm_hour = parts.tm_hour % 12 + 12 * after_noon;
        end = skip(end + 2, " ");
    }
    *time_ms += parts.tm_hour * HOUR_MS + parts.tm_min * MINUTE_MS + parts.tm_sec * SECOND_MS +
                llround(fraction * 1000);
    return end;
}

/* zone = [UTC|GMT] [Z|+HH[[:]MM]] [UTC] */
static TimeForm read_zone(const TimeStyle *style, const char *text, Millis *time_ms) {
    if (!*text) {
        if (!style->zone) return TIME_LOCAL;
        gint64 seconds = *time_ms / SECOND_MS;
        int interval = g_time_zone_adjust_time(style->zone, G_TIME_TYPE_DAYLIGHT, &seconds);
        *time_ms +=
            (seconds - *time_ms / SECOND_MS - g_time_zone_get_offset(style->zone, interval)) * SECOND_MS;
        return TIME_UNIVERSAL;
    }
    if (g_ascii_strncasecmp(text, "UTC", 3) == 0 || g_ascii_strncasecmp(text, "GMT", 3) == 0) text += 3;
    if (!*text || g_ascii_strcasecmp(text, "Z") == 0) return TIME_UNIVERSAL;
    struct tm parts = {0};
    const char *end = strptime(text, "%z", &parts);
    if (!end || (*end && strcmp(end, " UTC") != 0)) return TIME_UNREADABLE;
    *time_ms -= parts.tm_gmtoff * SECOND_MS;
    return TIME_UNIVERSAL;
}

static TimeForm read_number(const TimeStyle *style, double number, Millis *time_ms) {
    static const double epoch_units_ms[] = {1e3, 1, 1e-3, 1e-6};
    double unit_ms = style->unit_ms;
    for (size_t i = 0; i < G_N_ELEMENTS(epoch_units_ms) && unit_ms == 0; i++)
        if (time_is_epoch(number * epoch_units_ms[i])) unit_ms = epoch_units_ms[i];
    if (fabs(number * unit_ms) > (double)MAX_TIME_MS) return TIME_UNREADABLE;
    *time_ms = llround(number * unit_ms);
    if (unit_ms == 0) return number == 0 ? TIME_ELAPSED : TIME_NEEDS_UNIT;
    return style->unit_ms == 0 ? TIME_UNIVERSAL : TIME_ELAPSED;
}

static TimeForm read_duration(const char *text, Millis *time_ms) {
    Value value = {0};
    g_autofree char *cause = value_parse(text, VALUE_DURATION, NULL, &value);
    *time_ms = value.whole;
    return cause ? TIME_UNREADABLE : TIME_ELAPSED;
}

/* compact = YYYYMMDD [[T] (HH [MM [SS]] | clock)]. Gives the end of it, or NULL. As an epoch time, 2024013123
 * would be in 2034. */
static const char *read_compact(const char *text, Millis *time_ms) {
    enum { DATE_DIGITS = sizeof "YYYYMMDD" - 1 };
    if ((strncmp(text, "20", 2) != 0 && strncmp(text, "199", 3) != 0) ||
        strspn(text, G_CSET_DIGITS) < DATE_DIGITS)
        return NULL;
    char spelt[sizeof "YYYY-MM-DD"];
    g_snprintf(spelt, sizeof spelt, "%.4s-%.2s-%.2s", text, text + 4, text + 6);
    if (!read_date(spelt, YEAR_FIRST, time_ms)) return NULL;
    text = skip(text + DATE_DIGITS, "Tt _");
    size_t digits = strspn(text, G_CSET_DIGITS);
    if (!digits) return *text ? NULL : text;
    if (text[digits] == ':') return read_clock(text, time_ms);
    if (digits % 2 || digits > 6 || text[digits] == '.') return NULL;
    g_snprintf(spelt, sizeof spelt, "%.2s:%.2s:%.2s", text, digits > 2 ? text + 2 : "0",
               digits > 4 ? text + 4 : "0");
    const char *end = read_clock(spelt, time_ms);
    return end && !*end ? skip(text + digits, " ") : NULL;
}

void time_readings(GTimeZone *zone, Millis time_ms, Millis *earlier_ms, Millis *later_ms) {
    gint64 seconds = time_ms / SECOND_MS;
    gint64 offset =
        g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, seconds));
    *earlier_ms = *later_ms = time_ms;
    for (GTimeType type = G_TIME_TYPE_STANDARD; type <= G_TIME_TYPE_DAYLIGHT; type++) {
        int interval = g_time_zone_find_interval(zone, type, seconds + offset);
        if (interval < 0) continue;
        Millis reading_ms = time_ms + (offset - g_time_zone_get_offset(zone, interval)) * SECOND_MS;
        *earlier_ms = MIN(*earlier_ms, reading_ms);
        *later_ms = MAX(*later_ms, reading_ms);
    }
}

TimeForm time_read(const TimeStyle *style, const char *text, Millis *time_ms) {
    const char *rest = style->unit_ms == 0 ? read_compact(text, time_ms) : NULL;
    if (rest) return read_zone(style, rest, time_ms);

    double number;
    rest = number_read(text, style->mark, &number);
    if (rest && !*rest) return read_number(style, number, time_ms);
    if (rest && g_ascii_isalpha(*rest) && time_unit_ms(rest) > 0)
        return read_number(&(TimeStyle){.unit_ms = time_unit_ms(rest)}, number, time_ms);

    *time_ms = 0;
    if ((rest = read_date(text, style->order, time_ms))) {
        if (*rest) rest = read_clock(skip(rest, "Tt ,@_"), time_ms);
        return rest ? read_zone(style, rest, time_ms) : TIME_UNREADABLE;
    }
    if ((rest = read_clock(text, time_ms))) return *rest ? TIME_UNREADABLE : TIME_OF_DAY;
    return read_duration(text, time_ms);
}
