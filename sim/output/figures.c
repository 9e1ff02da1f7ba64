#include "output/figures.h"

#include "base/time.h"
#include "output/append.h"
#include "scenario/values.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Below this, a double holds every whole number. */
#define EXACT_LIMIT 0x1p53

enum { DIGITS_SIZE = DBL_MAX_10_EXP + 32 }; /* room for any double, written out in full */

void append_integer(GString *out, int64_t number) {
    char digits[24];
    char *end = digits + sizeof digits, *first = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--first = '-';
    append_bytes(out, first, (size_t)(end - first));
}

static void append_formatted(GString *out, const char *format, double number) {
    char digits[DIGITS_SIZE];
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, format, number));
}

/* Puts commas among the digits that run from `start` to `end`. */
static void group_digits(GString *out, size_t start, size_t end) {
    if (out->str[start] == '-') start++;
    for (; end > start + 3; end -= 3) g_string_insert_c(out, (gssize)end - 3, ',');
}

void append_grouped(GString *out, double whole_number) {
    size_t start = out->len;
    if (fabs(whole_number) < EXACT_LIMIT) append_integer(out, llround(whole_number));
    else append_formatted(out, "%.0f", whole_number);
    group_digits(out, start, out->len);
}

/* With up to `places` decimals, and no zeros at the end. */
static void append_decimal(GString *out, double number, int places) {
    char format[16];
    g_snprintf(format, sizeof format, "%%.%df", places);
    size_t start = out->len;
    append_formatted(out, format, number);
    const char *point = strchr(out->str + start, '.');
    if (!point) return;
    size_t whole_end = (size_t)(point - out->str), end = out->len;
    while (out->str[end - 1] == '0') end--;
    g_string_truncate(out, end == whole_end + 1 ? whole_end : end);
    group_digits(out, start, whole_end);
}

void append_share(GString *out, double share) {
    enum { MOST_PLACES = 14 };
    /* Two digits of the gap to the nearer end: 99.9987% says more than 100.00% does. */
    double gap = 100 * fmin(fabs(share), fabs(1 - share));
    int places = gap > 0 ? 1 - (int)floor(log10(gap)) : 0;
    append_decimal(out, 100 * share, CLAMP(places, 2, MOST_PLACES));
    g_string_append_c(out, '%');
}

void append_rough_duration(GString *out, double millis) {
    static const struct {
        double ms;
        const char *name;
    } UNITS[] = {{YEAR_MS, "y"},   {DAY_MS, "d"},    {HOUR_MS, "h"},
                 {MINUTE_MS, "m"}, {SECOND_MS, "s"}, {1, "ms"}};
    const size_t last = G_N_ELEMENTS(UNITS) - 1;

    size_t unit = 0;
    while (unit < last && millis < UNITS[unit].ms) unit++;
    double grain = UNITS[MIN(unit + 1, last)].ms;
    millis = round(millis / grain) * grain;
    if (unit > 0 && millis >= UNITS[unit - 1].ms) unit--;
    if (millis == 0) unit = last - 1;

    append_grouped(out, floor(millis / UNITS[unit].ms));
    g_string_append(out, UNITS[unit].name);
    double rest = fmod(millis, UNITS[unit].ms);
    if (unit == last || rest == 0) return;
    g_string_append_c(out, ' ');
    append_grouped(out, rest / UNITS[unit + 1].ms);
    g_string_append(out, UNITS[unit + 1].name);
}

void append_counted(GString *out, double count, const char *singular, const char *plural) {
    append_grouped(out, count);
    g_string_append_c(out, ' ');
    g_string_append(out, round(count) == 1 ? singular : plural);
}

void append_number(GString *out, double number) {
    if (!isfinite(number)) {
        g_string_append(out, "null");
    } else if (fabs(number) < EXACT_LIMIT && number == trunc(number)) {
        append_integer(out, (int64_t)number);
    } else {
        static const char *const FORMATS[] = {"%.15g", "%.16g", "%.17g"};
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
            if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, FORMATS[i], number), NULL) == number)
                break;
        g_string_append(out, digits);
    }
}

/* A mean over runs may be a small fraction, of which two digits are kept. */
static void append_amount(GString *out, double amount) {
    enum { MOST_PLACES = 9 };
    int places = amount != 0 ? 1 - (int)floor(log10(fabs(amount))) : 0;
    append_decimal(out, amount, CLAMP(places, 2, MOST_PLACES));
}

void append_measure(GString *out, Measure measure, double value) {
    if (!isfinite(value)) {
        g_string_append(out, "none");
        return;
    }
    switch (MEASURES[measure].type) {
    case VALUE_SHARE: append_share(out, value); break;
    case VALUE_DURATION: append_rough_duration(out, value * SECOND_MS); break;
    case VALUE_PERCENT: value_append_percent(out, llround(value * ONE_PERCENT)); break;
    case VALUE_SWITCH: g_string_append(out, value != 0 ? "true" : "false"); break;
    case VALUE_WORD: g_string_append(out, MEASURES[measure].words[(size_t)value]); break;
    case VALUE_COUNT:
        if (fabs(value) >= 100) append_grouped(out, value);
        else append_amount(out, value);
        break;
    default: append_amount(out, value);
    }
}
