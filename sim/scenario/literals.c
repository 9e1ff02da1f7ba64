#include "scenario/literals.h"

#include "policy/policy.h"
#include "scenario/complaint.h"
#include "scenario/decimal.h"
#include "scenario/limits.h"
#include "scenario/origins.h"
#include "scenario/values.h"

#include <math.h>

// clang-format off
static const struct {
    Millis ms;
    const char *const names[6];
} UNITS[] = {
    {1, {"ms", "msec", "millisecond", "milliseconds"}},
    {SECOND_MS, {"s", "sec", "secs", "second", "seconds"}},
    {MINUTE_MS, {"m", "min", "mins", "minute", "minutes"}},
    {HOUR_MS, {"h", "hr", "hrs", "hour", "hours"}},
    {DAY_MS, {"d", "day", "days"}},
    {WEEK_MS, {"w", "wk", "week", "weeks"}},
    {YEAR_MS, {"y", "yr", "year", "years"}},
};
// clang-format on

/* In milliseconds; 0 if the word is no unit of time. */
static inline Millis unit_of(Word word) {
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (word_is(word, UNITS[i].names[0])) return UNITS[i].ms;
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (word_among(word, UNITS[i].names) >= 0) return UNITS[i].ms;
    return 0;
}

static char *malformed(Word word, const char *what, const char *examples) {
    if (word.length > 1 && word.at[0] == '-' && g_ascii_isdigit(word.at[1]))
        return g_strdup_printf("`%s` is negative\nwrite %s such as %s", SHOWN(word), what, examples);
    Decimal number;
    const char *rest = decimal_scan(word.at, word_end(word), false, &number);
    if (rest && rest < word_end(word) && *rest == ',')
        return g_strdup_printf(
            "`%s` has a comma in it\nwrite decimals with a point, and thousands with nothing "
            "between: 1.5, 1500",
            SHOWN(word));
    return g_strdup_printf("`%s` is not %s\nwrite it like %s", SHOWN(word), what, examples);
}

static char *clock_time(Word word) {
    g_auto(GStrv) parts = g_strsplit(SHOWN(word), ":", 3);
    if (!parts[0] || !parts[1] || strspn(SHOWN(word), "0123456789:.") != word.length)
        return g_strdup_printf("`%s` is not a duration\ntime counts from 0; write it like 90s, 1h30m or 2d",
                               SHOWN(word));
    if (parts[2])
        return g_strdup_printf("`%s` is a clock time, not a duration\nwrite `%sh%sm%ss`", SHOWN(word),
                               parts[0], parts[1], parts[2]);
    return g_strdup_printf(
        "`%s` could be hours and minutes, or minutes and seconds\nwrite `%sh%sm` or `%sm%ss`", SHOWN(word),
        parts[0], parts[1], parts[0], parts[1]);
}

static char *bad_duration(Word word) {
    if (memchr(word.at, ':', word.length)) return clock_time(word);
    if (memchr(word.at, '(', word.length))
        return g_strdup_printf(
            "`%s` is not a fixed duration\nonly `random` lines and a job's `duration` take a "
            "distribution",
            SHOWN(word));
    Decimal number;
    if (decimal_scan(word.at, word_end(word), false, &number) != word_end(word))
        return malformed(word, "a duration", "250ms, 90s, 5m, 1h30m, 30d, 2w or 1y");
    Shown bare = word_shown(word);
    return g_strdup_printf("`%s` has no unit\nwrite `%ss`, `%sm` or `%sh`, with no space", bare.text,
                           bare.text, bare.text, bare.text);
}

/* duration = "0" | (number unit)+ */
char *literal_duration(Word word, Millis *duration_ms) {
    const char *at = word.at, *end = word_end(word);
    *duration_ms = 0;
    do {
        Decimal number;
        const char *letters = decimal_scan(at, end, false, &number);
        if (!letters) return bad_duration(word);
        if (at == word.at && letters == end && !number.digits) return NULL;
        for (at = letters; at < end && g_ascii_isalpha(*at);) at++;
        Millis unit_ms = unit_of(word_between(letters, at)), part_ms;
        if (!unit_ms) return bad_duration(word);
        Wholeness wholeness = decimal_times(number, (uint64_t)unit_ms, &part_ms);
        if (wholeness == WHOLE_TOO_FINE)
            return g_strdup_printf("`%s` is not a whole number of milliseconds\nround it", SHOWN(word));
        if (wholeness == WHOLE_TOO_LARGE || part_ms > MAX_TIME_MS - *duration_ms)
            return g_strdup_printf("`%s` is past the limit of %s years", SHOWN(word),
                                   GROUPED((double)MAX_TIME_MS / YEAR_MS));
        *duration_ms += part_ms;
    } while (at < end);
    return NULL;
}

static char *too_large(Word word) {
    return g_strdup_printf("`%s` is too large", SHOWN(word));
}

static char *read_count(Word word, const char *examples, int64_t *count) {
    Decimal number;
    if (decimal_scan(word.at, word_end(word), true, &number) == word_end(word)) {
        Wholeness wholeness = decimal_times(number, 1, count);
        if (wholeness == WHOLE_TOO_LARGE) return too_large(word);
        if (wholeness == WHOLE_EXACT) return NULL;
    }
    return malformed(word, "a whole number", examples);
}

/* `instances` and the retries: a count, or -1 under either of its names. */
static char *read_count_or(Word word, const char *name, const char *examples, int64_t *count) {
    *count = -1;
    return word_is(word, "-1") || word_is(word, name) ? NULL : read_count(word, examples, count);
}

static char *scan_percent(Word word, Decimal *number) {
    const char *end = word_end(word) - (word.length && word_end(word)[-1] == '%');
    return decimal_scan(word.at, end, false, number) == end ? NULL
                                                            : malformed(word, "a percent", "80% or 0.25%");
}

static char *read_percent(Word word, int64_t *hundredths) {
    Decimal number;
    char *complaint = scan_percent(word, &number);
    if (complaint) return complaint;
    Wholeness wholeness = decimal_times(number, ONE_PERCENT, hundredths);
    if (wholeness == WHOLE_TOO_FINE)
        return g_strdup_printf("`%s` is finer than a hundredth of a percent\nround it to two decimals",
                               SHOWN(word));
    return wholeness == WHOLE_TOO_LARGE ? too_large(word) : NULL;
}

static char *read_share(Word word, double *share) {
    Decimal number;
    char *complaint = scan_percent(word, &number);
    if (complaint) return complaint;
    number.exponent -= 2;
    *share = decimal_real(number);
    if (*share <= MAX_SHARE && (*share >= MIN_RATE || !number.digits)) return NULL;
    return g_strdup_printf("`%s` is outside the limits: 0, or from 1e-10%% to %s%%", SHOWN(word),
                           GROUPED(MAX_SHARE * 100));
}

/* rate = "0" | number "/" unit. It is given per `per_ms`. */
static char *read_rate(Word word, Millis per_ms, double *rate) {
    bool is_cost = per_ms == HOUR_MS;
    Decimal number;
    const char *end = word_end(word), *slash = decimal_scan(word.at, end, !is_cost, &number);
    *rate = 0;
    if (slash == end && !number.digits) return NULL;
    if (slash == end)
        return g_strdup_printf("`%s` has no unit\nwrite `%s/%s`, with no space", SHOWN(word), SHOWN(word),
                               is_cost ? "h" : "s");
    Millis unit_ms = slash && *slash == '/' ? unit_of(word_between(slash + 1, end)) : 0;
    if (!unit_ms)
        return is_cost ? malformed(word, "a cost", "0.35/h or 8/d")
                       : malformed(word, "a rate", "100/s, 6000/m, 2.5/h or 1000000/d");
    double amount = decimal_real(number);
    *rate = unit_ms > per_ms ? amount / ((double)unit_ms / (double)per_ms)
                             : amount * ((double)per_ms / (double)unit_ms);
    if (*rate <= MAX_RATE && (*rate >= MIN_RATE || !number.digits)) return NULL;
    return g_strdup_printf("`%s` is outside the limits: 0, or from 1e-12 to 1e12 %s", SHOWN(word),
                           is_cost ? "an hour" : "a second");
}

static char *read_throughput(Word word, double *per_second) {
    *per_second = INFINITY;
    return word_is(word, "unlimited") ? NULL : read_rate(word, SECOND_MS, per_second);
}

static char *read_amount(Word word, double *amount) {
    Decimal number;
    if (decimal_scan(word.at, word_end(word), true, &number) != word_end(word))
        return malformed(word, "a number", "12 or 0.7");
    *amount = decimal_real(number);
    return isfinite(*amount) ? NULL : too_large(word);
}

static char *read_choice(Word word, const char *const *choices, int64_t *choice) {
    *choice = word_among(word, choices);
    if (*choice >= 0) return NULL;
    g_autofree char *fix = fix_among(word, choices);
    return g_strdup_printf("`%s` is not one of the choices\n%s", SHOWN(word), fix);
}

static char *read_switch(Word word, int64_t *on) {
    static const char *const WORDS[] = {"off", "on", "false", "true", "no", "yes", NULL};
    int place = word_among(word, WORDS);
    *on = place % 2;
    return place >= 0 ? NULL : g_strdup_printf("`%s` is not a switch\nwrite `on` or `off`", SHOWN(word));
}

static char *read_policy(Word word, int64_t *row) {
    g_autofree const char **names = g_new0(const char *, POLICY_COUNT + 1);
    for (uint32_t i = 0; i < POLICY_COUNT; i++) names[i] = POLICIES[i]->name;
    return read_choice(word, names, row);
}

uint32_t literal_origin(Word word) {
    return origin_find(SHOWN(word));
}

static char *read_source_kind(Word word, int64_t *kind) {
    *kind = word_among(word, SOURCE_KIND_NAMES);
    if (*kind >= 0) return NULL;
    uint32_t origin = literal_origin(word), count = 0;
    if (origin != NO_ID) {
        *kind = origin_at(origin)->kind;
        return NULL;
    }
    g_autofree const char **names = g_new0(const char *, SOURCE_PUSH + 1 + origin_count() + 1);
    for (; SOURCE_KIND_NAMES[count]; count++) names[count] = SOURCE_KIND_NAMES[count];
    for (uint32_t row = 0; row < origin_count(); row++) names[count++] = origin_at(row)->name;
    return read_choice(word, names, kind);
}

/* A bare 0.999 or 1.3 is unlikely to mean so few percent. `small` is the most that is in doubt. */
static char *read_sure_share(Word word, double small, double *share) {
    char *complaint = read_share(word, share);
    if (complaint || *share == 0 || *share > small / 100 || word_end(word)[-1] == '%') return complaint;
    return g_strdup_printf("`%s` could be a %s or a percent\nwrite %.10g%%, or %s%% if you mean that",
                           SHOWN(word), *share > 0.01 ? "factor" : "fraction", *share * 100 * 100,
                           SHOWN(word));
}

char *literal_value(Word word, ValueType type, const char *const *words, Value *value) {
    switch (type) {
    case VALUE_COUNT: return read_count(word, "0, 3 or 60000", &value->whole);
    case VALUE_INSTANCES:
        return read_count_or(word, "auto", "3, or -1 for every available engine", &value->whole);
    case VALUE_RETRIES: return read_count_or(word, "unlimited", "3, or `unlimited`", &value->whole);
    case VALUE_PERCENT: return read_percent(word, &value->whole);
    case VALUE_DURATION: return literal_duration(word, &value->whole);
    case VALUE_SWITCH: return read_switch(word, &value->whole);
    case VALUE_WORD: return read_choice(word, words, &value->whole);
    case VALUE_POLICY: return read_policy(word, &value->whole);
    case VALUE_SOURCE_KIND: return read_source_kind(word, &value->whole);
    case VALUE_SHARE: return read_sure_share(word, 5, &value->real);
    case VALUE_RATE: return read_rate(word, SECOND_MS, &value->real);
    case VALUE_THROUGHPUT: return read_throughput(word, &value->real);
    case VALUE_COST: return read_rate(word, HOUR_MS, &value->real);
    case VALUE_AMOUNT: return read_amount(word, &value->real);
    default: return g_strdup_printf("`%s` cannot be compared as a number", SHOWN(word));
    }
}

char *literal_measure(Word word, Measure measure, double *value) {
    ValueType type = MEASURES[measure].type;
    Value read = {0};
    char *complaint = type == VALUE_SHARE ? read_sure_share(word, 1, &read.real)
                                          : literal_value(word, type, MEASURES[measure].words, &read);
    if (complaint) return complaint;
    if (type == VALUE_SHARE || type == VALUE_AMOUNT) *value = read.real;
    else if (type == VALUE_PERCENT) *value = (double)read.whole / ONE_PERCENT;
    else if (type == VALUE_DURATION) *value = (double)read.whole / SECOND_MS;
    else *value = (double)read.whole;
    if (type != VALUE_SHARE || *value <= 1) return NULL;
    return g_strdup_printf("`%s` is more than all of the time\nwrite 100%% or less", SHOWN(word));
}

static char *on_one_line(char *complaint) {
    if (!complaint) return NULL;
    GString *text = g_string_new(complaint);
    g_free(complaint);
    g_string_replace(text, "\n", "; ", 0);
    return g_string_free(text, FALSE);
}

char *value_parse(const char *text, ValueType type, const char *const *words, Value *value) {
    return on_one_line(literal_value(word_trimmed(word_of(text)), type, words, value));
}

char *value_parse_measure(const char *text, Measure measure, double *value) {
    return on_one_line(literal_measure(word_trimmed(word_of(text)), measure, value));
}
