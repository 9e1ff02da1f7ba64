/* `set` lines from readings of CPU, memory or a source's rate. */
#include "import/trace/numbers.h"
#include "import/trace/stages.h"
#include "model/settings.h"
#include "scenario/limits.h"
#include "scenario/values.h"

#include <math.h>
#include <string.h>

/* The most that the language takes. */
#define MOST_PERCENT_READ 10000.0

/* What a column's bare numbers are in. */
typedef struct {
    double times, over; /* make a number percent, or records a second; `times` is 0 if nothing does */
    bool is_stated;     /* by a flag, the header or the cell */
} Unit;

typedef struct {
    Trace *trace;
    char mark;
    Unit *units; /* by column */
    /* Of the numbers whose unit is not stated. */
    const TracePoint *highest;
} ValueReader;

static bool has_word(const char *words, const char *alternatives) {
    g_autofree char *pattern = g_strconcat("\\b(", alternatives, ")\\b", NULL);
    return g_regex_match_simple(pattern, words, G_REGEX_RAW, 0);
}

static Unit percent_unit(const TraceOptions *options, const char *words) {
    if (options->full_scale > 0) return (Unit){100, options->full_scale, true};
    if (has_word(words, "pct|percent|percentage")) return (Unit){1, 1, true};
    if (has_word(words, "ratio|fraction")) return (Unit){100, 1, true};
    return (Unit){has_word(words, "cores|bytes|[kmg]i? ?b") ? 0 : 1, 1, false};
}

/* The time that ends a title such as "records per min" or "requests per 5 min", or 0. In "rate 5 min" it is
 * only the stretch that was averaged. */
static double period_in_title(const char *words) {
    g_autoptr(GRegex) ending = g_regex_new("(?:^| )(per )?(\\d[\\d ]*)?([a-z]+)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!has_word(words, "per|rate") || !g_regex_match(ending, words, 0, &match)) return 0;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *per = parts[1], *digits = parts[2], *unit = parts[3];
    double count = 1;
    const char *rest = *digits ? number_read(digits, '.', &count) : "";
    return !*digits || (*per && rest && !*rest) ? count * time_unit_ms(unit) : 0;
}

static Unit rate_unit(const TraceOptions *options, const char *words) {
    double per_ms = options->per_ms > 0 ? options->per_ms : period_in_title(words);
    if (per_ms == 0 && has_word(words, "rp[sm]")) per_ms = has_word(words, "rps") ? SECOND_MS : MINUTE_MS;
    return per_ms > 0 ? (Unit){1, per_ms / SECOND_MS, true} : (Unit){1, 1, false};
}

/* An engine's name may be any word, so of its title only what is in brackets counts. */
static Unit unit_of(Trace *trace, uint32_t column) {
    bool is_only_a_name =
        trace->column_per_engine && !strpbrk(grid_plain(&trace->grid, trace->header, column), "([%");
    g_autofree char *words = is_only_a_name ? g_strdup("") : trace_column_words(trace, column);
    if (!*words && trace->options->full_scale == 0 && trace->options->per_ms == 0) return (Unit){1, 1, false};
    return (trace->options->kind == AS_RATE ? rate_unit : percent_unit)(trace->options, words);
}

/* What follows a number: "%"; or for a rate [k|M] [WORD] ["/" UNIT], as in "1.2K req/s". Gives whether it is
 * understood, and changes the unit if it states one. */
static bool read_suffix(const TraceOptions *options, const char *suffix, Unit *unit) {
    if (!*suffix) return true;
    if (options->kind != AS_RATE) {
        /* Four busy cores may be written 400%, so a full scale over 100 holds for percentages too. */
        if (options->full_scale <= 100) *unit = (Unit){1, 1, true};
        return strcmp(suffix, "%") == 0;
    }
    static const char *const things[] = {"", "req", "rec", "records", "msg", "msgs", "ops", "events", NULL};
    double multiple = 1;
    if (strchr("kKM", *suffix) && !g_ascii_isalpha(suffix[1])) multiple = *suffix++ == 'M' ? 1e6 : 1e3;
    suffix += strspn(suffix, " ");
    const char *slash = suffix + strcspn(suffix, "/");
    g_autofree char *thing = g_strndup(suffix, (size_t)(slash - suffix));
    if (*slash && time_unit_ms(slash + 1) == 0) return false;
    if (*slash) *unit = (Unit){1, time_unit_ms(slash + 1) / SECOND_MS, true};
    unit->times *= multiple;
    return g_strv_contains(things, thing);
}

static bool reject(Trace *trace, TracePoint *sample, const char *cause, const char *hint) {
    sample->name = NO_ID;
    return trace_bad_cell(trace, sample->row, sample->column, cause, hint);
}

static bool read_sample(ValueReader *reader, TracePoint *sample) {
    static const char *const full_scale_hint =
        "--full-scale gives the reading that means 100%, such as 100, 400 or 8192";
    Trace *trace = reader->trace;
    const TraceOptions *options = trace->options;
    const char *cell = grid_plain(&trace->grid, sample->row, sample->column);
    Unit unit = reader->units[sample->column];
    double number;
    const char *suffix = number_read(cell, reader->mark, &number);
    if (!suffix || !read_suffix(options, suffix, &unit))
        return reject(trace, sample, options->kind == AS_RATE ? "is not a rate" : "is not a percentage",
                      suffix && strchr(".,", *suffix)
                          ? "--decimal point or --decimal comma names the decimal mark"
                          : NULL);
    if (unit.times == 0)
        return trace_fail(trace, sample->row, sample->column, "is an amount, not a percentage",
                          full_scale_hint);
    sample->value = number * unit.times / unit.over;
    if (sample->value < MIN_RATE) sample->value = 0;
    if (number < 0) return reject(trace, sample, "is below zero", NULL);
    if (!(sample->value <= (options->kind == AS_RATE ? MAX_RATE : MOST_PERCENT_READ)))
        return reject(trace, sample, "is too large", options->kind == AS_RATE ? NULL : full_scale_hint);
    if (options->kind != AS_RATE && sample->value > 100 && options->full_scale == 0)
        return reject(trace, sample, "is over 100%", full_scale_hint);
    if (!unit.is_stated && (!reader->highest || sample->value > reader->highest->value))
        reader->highest = sample;
    return true;
}

static bool check_unstated_unit(ValueReader *reader) {
    Trace *trace = reader->trace;
    const TracePoint *highest = reader->highest;
    if (!highest || highest->value == 0) return true;
    if (trace->options->kind == AS_RATE)
        import_note(
            trace->import, (Place){.file = trace->grid.file},
            "the numbers are taken as records a second; --per 5m would take them as records in five minutes");
    return trace->options->kind == AS_RATE || highest->value > 1 ||
           trace_fail(trace, highest->row, highest->column,
                      "is the highest reading, so these may be fractions or percentages",
                      "give --full-scale 1 for fractions, or --full-scale 100 for percentages");
}

static bool read_samples(Trace *trace) {
    IdArray *columns = &trace->value_columns;
    g_autofree Unit *units = g_new0(Unit, columns->at[columns->count - 1] + 1);
    ARRAY_FOR_EACH (column, *columns) units[*column] = unit_of(trace, *column);
    ValueReader reader = {.trace = trace, .units = units};
    bool may_be_large = trace->options->kind == AS_RATE || trace->options->full_scale > 100;
    if (!trace_decimal_mark(trace, columns->at, columns->count, may_be_large, &reader.mark)) return false;
    ARRAY_FOR_EACH (sample, trace->samples)
        if (!read_sample(&reader, sample)) return false;
    return check_unstated_unit(&reader) && trace_keep_named_samples(trace);
}

/* Two readings of one name at one time mean that a column was overlooked, or that the clocks went back. */
static bool drop_repeats(Trace *trace) {
    const TracePoint *kept = trace->samples.at;
    for (uint32_t i = 1; i < trace->samples.count; i++) {
        TracePoint *sample = &trace->samples.at[i];
        if (sample->at_ms != kept->at_ms || sample->name != kept->name) {
            kept = sample;
            continue;
        }
        sample->name = NO_ID;
        if (sample->value == kept->value) continue;
        g_autofree char *cause = g_strdup_printf("differs from line %u's reading for the same name and time",
                                                 trace->grid.rows.at[kept->row].line);
        if (!reject(trace, sample, cause, "--engine-column names a column that tells them apart"))
            return false;
    }
    return trace_keep_named_samples(trace);
}

bool trace_write_readings(Trace *trace) {
    static const char *const subjects[] = {"CPU use", "Memory use", "Rates"};
    static const char *const keys[] = {" cpu=", " memory=", " rate="};
    TraceKind kind = trace->options->kind;
    if (!read_samples(trace)) return false;
    trace_sort_samples(trace);
    if (!drop_repeats(trace)) return false;

    trace_write_heading(trace, subjects[kind]);
    for (guint i = 0; i < trace->names->len && trace->options->declare; i++) {
        g_string_append_printf(trace->import->lines, kind == AS_RATE ? "source %s kind=shared" : "engine %s",
                               (char *)trace->names->pdata[i]);
        import_end_line(trace->import);
    }
    ARRAY_FOR_EACH (sample, trace->samples) {
        GString *out = trace_begin_event(trace, sample->at_ms, "set ");
        g_string_append(g_string_append(out, trace->names->pdata[sample->name]), keys[kind]);
        if (kind == AS_RATE) value_append_rate(out, sample->value);
        else value_append_percent(out, llround(sample->value * ONE_PERCENT));
        import_end_line(trace->import);
    }
    return true;
}
