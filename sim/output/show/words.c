#include "output/show/words.h"

#include "output/escape.h"
#include "output/figures.h"
#include "scenario/values.h"

#include <math.h>

static Figure figure_of(GString *text) {
    Figure figure;
    g_strlcpy(figure.text, text->str, sizeof figure.text);
    g_string_free(text, TRUE);
    return figure;
}

static Figure figure_by(void append(GString *, double), double number) {
    GString *text = g_string_new(NULL);
    append(text, number);
    return figure_of(text);
}

Figure grouped(double whole_number) {
    return figure_by(append_grouped, whole_number);
}

Figure compact(double whole_number) {
    static const char UNITS[] = "MBT";
    if (whole_number < 1e7) return grouped(whole_number);
    unsigned unit = 0;
    double scaled = whole_number / 1e6;
    for (; scaled >= 999.95 && UNITS[unit + 1]; unit++) scaled /= 1000;
    Figure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%.4g", round(scaled * 10) / 10);
    g_strlcat(figure.text, (char[]){UNITS[unit], '\0'}, sizeof figure.text);
    return figure;
}

Figure share_of(double share) {
    return figure_by(append_share, share);
}

Figure rough_time(double millis) {
    return figure_by(append_rough_duration, millis);
}

Figure counted(double count, const char *noun) {
    g_autofree char *plural = g_str_equal(noun, "copy") ? g_strdup("copies") : g_strconcat(noun, "s", NULL);
    GString *text = g_string_new(NULL);
    append_counted(text, count, noun, plural);
    return figure_of(text);
}

Figure exact_time(Millis time_ms) {
    GString *text = g_string_new(NULL);
    value_append_duration(text, time_ms);
    return figure_of(text);
}

Figure clock_time(Millis time_ms) {
    GString *text = g_string_new(exact_time(time_ms).text);
    for (size_t at = 1; at < text->len; at++)
        if (g_ascii_isalpha(text->str[at - 1]) && g_ascii_isdigit(text->str[at]))
            g_string_insert_c(text, (gssize)at, ' ');
    return figure_of(text);
}

char *visible(const char *text) {
    GString *out = g_string_new(NULL);
    append_for_terminal(out, text);
    return g_string_free(out, FALSE);
}
