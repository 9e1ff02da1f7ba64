/* Values to text. literals.c reads them. */
#include "scenario/values.h"

#include "scenario/grammar.h"

#include <inttypes.h>
#include <math.h>

static bool is_unprintable(gunichar c) {
    return g_unichar_iscntrl(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

static bool needs_quotes(const char *name) {
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isalnum(c) && !strchr("-_.", *at)) return true;
    }
    Word word = word_of(name);
    return !word.length || looks_like_a_range(word) || word_is(word, "--") || word_is(word, "none") ||
           is_flag_word(word) || key_named(word) != KEY_COUNT;
}

void value_append_name(GString *out, const char *name) {
    g_autofree char *mended = g_utf8_validate(name, -1, NULL) ? NULL : g_utf8_make_valid(name, -1);
    if (mended) name = mended;
    if (!needs_quotes(name)) {
        g_string_append(out, name);
        return;
    }
    g_string_append_c(out, '"');
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' || c == '\\') g_string_append_c(out, '\\');
        if (is_unprintable(c)) g_string_append_printf(out, "\\u{%x}", c);
        else g_string_append_unichar(out, c);
    }
    g_string_append_c(out, '"');
}

/* Timelines and imports write millions of these, and printf would be most of their cost. */
static void append_whole(GString *out, int64_t number, const char *unit) {
    char digits[sizeof "9223372036854775807"], *end = digits + sizeof digits, *at = end;
    do *--at = (char)('0' + number % 10);
    while (number /= 10);
    g_string_append_len(out, at, end - at);
    for (; *unit; unit++) g_string_append_c(out, *unit);
}

void value_append_duration(GString *out, Millis duration_ms) {
    static const struct {
        Millis ms;
        const char *name;
    } UNITS[] = {{YEAR_MS, "y"},   {DAY_MS, "d"},    {HOUR_MS, "h"},
                 {MINUTE_MS, "m"}, {SECOND_MS, "s"}, {1, "ms"}};
    if (duration_ms <= 0) g_string_append_c(out, '0');
    for (size_t i = 0; duration_ms > 0; i++) {
        if (duration_ms < UNITS[i].ms) continue;
        append_whole(out, duration_ms / UNITS[i].ms, UNITS[i].name);
        duration_ms %= UNITS[i].ms;
    }
}

void value_append_percent(GString *out, int64_t hundredths) {
    int64_t fraction = hundredths % ONE_PERCENT;
    append_whole(out, hundredths / ONE_PERCENT, fraction ? "." : "%");
    if (!fraction) return;
    append_whole(out, fraction / 10, fraction % 10 ? "" : "%");
    if (fraction % 10) append_whole(out, fraction % 10, "%");
}

static bool append_if_exact(GString *out, double per_second, const char *format, double seconds,
                            const char *unit) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, format, per_second * seconds);
    if (g_ascii_strtod(text, NULL) / seconds != per_second) return false;
    g_string_append(g_string_append(out, text), unit);
    return true;
}

void value_append_rate(GString *out, double per_second) {
    static const struct {
        double seconds;
        const char *name;
    } UNITS[] = {{1, "/s"}, {60, "/m"}, {3600, "/h"}, {86400, "/d"}};
    if (isinf(per_second)) {
        g_string_append(out, "unlimited");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (append_if_exact(out, per_second, "%.13g", UNITS[i].seconds, UNITS[i].name)) return;
    append_if_exact(out, per_second, "%.17g", 1, "/s");
}
