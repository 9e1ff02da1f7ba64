/* Finds a trace's header, and which column holds what. */
#include "import/trace/numbers.h"
#include "import/trace/stages.h"

#include <string.h>

/* A header is looked for among so many rows, under any title and notes. */
enum { ROWS_SEARCHED = 100, TIERS = 3 };

/* The usual names, as patterns over a header's letters and digits in lower case. An earlier tier wins. */
typedef struct {
    const char *flag, *what;
    const char *tiers[TIERS];
} Role;

#define TIME_UNIT                                                                                            \
    "(in)?(utc|gmt|local|iso|epoch|unix|[nmu]?s|[mhd]|(nano|micro|milli)s|(nano|micro|milli|m)?(sec|second)" \
    "s?|(min|minute|hour|day)s?)*"
#define MEASURE(names)                                                                                       \
    "(avg|average|mean|max|total|system|process|jvm|used|pct|percent)*(" names ")" MEASURE_DETAIL
#define MEASURE_DETAIL                                                                                       \
    "(load|use|used|usage|util|utili[sz]ation|busy|avg|average|mean|max|total|in|pct|percent|percentage|"    \
    "ratio|fraction|cores|bytes|[kmg]i?b)*"
#define ANY_VALUE                                                                                            \
    "(value|val|reading|average|avg|mean|usage|utili[sz]ation|pct|percent|percentage)" MEASURE_DETAIL

static const Role TIME = {"--time-column",
                          "time",
                          {"(event|sample|log|unix|epoch|utc|local)?(time|timestamp|datetime|ts)" TIME_UNIT,
                           "(t|date|when|epoch|elapsed|at|day)?" TIME_UNIT,
                           "(created|recorded|occurred)(at|on)"}};
static const Role DATE = {.tiers = {"date|day"}};
static const Role ENGINE = {"--engine-column",
                            "engine",
                            {"(engine|sdc|collector|datacollector|executor)(id|name)?",
                             "(host|node|machine|server|instance|worker|pod|vm)(id|name)?", "name"}};
static const Role SOURCE = {
    "--engine-column",
    "source",
    {"(source|origin)(id|name)?", "(topic|stream|queue)(id|name)?", "(engine|host|node)(id|name)?|name"}};
static const Role VALUES[] = {
    [AS_CPU] = {"--value-column", "CPU use", {MEASURE("cpu"), ANY_VALUE}},
    [AS_MEMORY] = {"--value-column", "memory use", {MEASURE("memory|mem|heap|ram"), ANY_VALUE}},
    [AS_RATE] = {"--value-column",
                 "rate",
                 {"(input|arrival|record|message)?(rate|throughput|rps|rpm|records|messages|msgs|requests)("
                  "in|per|records)*" TIME_UNIT,
                  ANY_VALUE "|count|sum"}},
    [AS_EVENTS] = {"--value-column",
                   "event",
                   {"event(type|name|kind)?", "action|state|status|up", "type|kind|value"}},
};

static char *words_of(const char *title) {
    GString *words = g_string_new(NULL);
    for (const char *at = title; *at && at - title < MAX_IMPORTED_NAME_BYTES; at++) {
        bool begins_word = at > title && g_ascii_isupper(*at) &&
                           (g_ascii_islower(at[-1]) || (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1])));
        bool is_letter = g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
        if ((begins_word || !is_letter) && words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (is_letter) g_string_append_c(words, g_ascii_tolower(*at));
        if (*at == '%') g_string_append(words, "pct ");
        if (*at == '/') g_string_append(words, "per ");
    }
    return g_strchomp(g_string_free(words, FALSE));
}

char *trace_column_words(Trace *trace, uint32_t column) {
    return words_of(trace->header == NO_ID ? "" : sheet_plain(&trace->sheet, trace->header, column));
}

/* "Date/Time" and "Date Time" are both "datetime"; "records/s" is "recordss". */
static char *letters_of(const char *title) {
    g_autofree char *unslashed = g_strdelimit(g_strndup(title, MAX_IMPORTED_NAME_BYTES), "/", ' ');
    char *letters = words_of(unslashed), *end = letters;
    for (const char *at = letters; *at; at++)
        if (*at != ' ') *end++ = *at;
    *end = '\0';
    return letters;
}

typedef struct {
    uint32_t column, rival; /* NO_ID if there is none; a rival's name is as good */
    int tier;
} Found;

static void add_match(Found *found, uint32_t column) {
    if (found->column == NO_ID) found->column = column;
    else if (found->rival == NO_ID) found->rival = column;
}

static Found find_usual(Trace *trace, uint32_t row, const Role *role) {
    enum { LONGEST_USUAL_NAME = 40 };
    Found found = {NO_ID, NO_ID, 0};
    for (int tier = 0; row != NO_ID && tier < TIERS && role->tiers[tier] && found.column == NO_ID; tier++) {
        found.tier = tier;
        g_autofree char *pattern = g_strconcat("^(?=.)(", role->tiers[tier], ")$", NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        for (uint32_t column = 0; column < sheet_width(&trace->sheet, row); column++) {
            g_autofree char *letters = letters_of(sheet_plain(&trace->sheet, row, column));
            if (strlen(letters) <= LONGEST_USUAL_NAME && g_regex_match(regex, letters, 0, NULL))
                add_match(&found, column);
        }
    }
    return found;
}

/* NO_ID unless the flag's text is a column's number. */
static uint32_t numbered_column(const char *flagged) {
    guint64 number;
    return flagged && g_ascii_string_to_unsigned(flagged, 10, 1, MAX_TRACE_COLUMNS, &number, NULL)
               ? (uint32_t)number - 1
               : NO_ID;
}

static Found find_column(Trace *trace, uint32_t row, const Role *role, const char *flagged) {
    if (!flagged) return find_usual(trace, row, role);
    Found found = {numbered_column(flagged), NO_ID, 0};
    if (found.column != NO_ID || row == NO_ID) return found;
    for (uint32_t column = 0; column < sheet_width(&trace->sheet, row); column++)
        if (strcmp(sheet_cell(&trace->sheet, row, column), flagged) == 0) add_match(&found, column);
    if (found.column != NO_ID) return found;
    g_autofree char *wanted = letters_of(flagged);
    for (uint32_t column = 0; column < sheet_width(&trace->sheet, row); column++) {
        g_autofree char *letters = letters_of(sheet_plain(&trace->sheet, row, column));
        if (*letters && strcmp(letters, wanted) == 0) add_match(&found, column);
    }
    return found;
}

/* The header */

/* In any order of day and month. */
static TimeForm form_of(Trace *trace, uint32_t row, uint32_t column) {
    const char *cell = sheet_plain(&trace->sheet, row, column);
    TimeStyle style = {.mark = number_mark(cell) == ',' ? ',' : '.'};
    TimeForm form = TIME_UNREADABLE;
    for (Millis ignored; form == TIME_UNREADABLE && style.order < DATE_ORDER_COUNT; style.order++)
        form = time_read(&style, cell, &ignored);
    return form;
}

static bool is_data(Trace *trace, uint32_t row, uint32_t time_column) {
    return time_column != NO_ID && sheet_width(&trace->sheet, row) > 1 &&
           form_of(trace, row, time_column) != TIME_UNREADABLE;
}

/* It is the last row to name a time column before that column holds a time. Where --time-column gives a
 * number, it is the row before, if there is one. */
static void find_header(Trace *trace) {
    const char *flagged = trace->options->time_column;
    uint32_t time_column = numbered_column(flagged);
    int best_tier = TIERS;
    trace->header = trace->sheet.has_keys ? 0 : NO_ID;
    for (uint32_t row = 0; row < MIN(trace->sheet.rows.count, ROWS_SEARCHED) && !trace->sheet.has_keys;
         row++) {
        if (trace->sheet.rows.at[row].cells.first > 2 * MAX_TRACE_COLUMNS) break;
        if (is_data(trace, row, time_column)) {
            if (trace->header == NO_ID) trace->first_row = row;
            break;
        }
        Found found = find_column(trace, row, &TIME, flagged);
        if (found.column == NO_ID || found.tier > best_tier || sheet_width(&trace->sheet, row) < 2) continue;
        trace->header = row;
        time_column = found.column;
        best_tier = found.tier;
    }
    if (trace->header != NO_ID) trace->first_row = trace->header + 1;
}

static void note_rows_above(Trace *trace) {
    const Sheet *sheet = &trace->sheet;
    uint32_t top = trace->header == NO_ID ? trace->first_row : trace->header;
    bool is_excel_hint = top == 1 && g_str_has_prefix(sheet_cell(sheet, 0, 0), "sep=");
    if (top > 0 && !is_excel_hint)
        import_note(trace->import, (Place){sheet->file, sheet->rows.at[top].line, 0},
                    "the table begins here; the %u %s left out", top,
                    top == 1 ? "row above is" : "rows above are");
    if (trace->header != NO_ID && numbered_column(trace->options->time_column) != NO_ID && !sheet->has_keys)
        import_note(trace->import, (Place){sheet->file, sheet->rows.at[top].line, 0},
                    "this row holds no time, so it is taken for the header");
}

/* The columns */

static uint32_t top_row(const Trace *trace) {
    return trace->header != NO_ID ? trace->header : trace->first_row;
}

static bool fail_at_header(Trace *trace, const char *message, const char *hint) {
    enum { MOST_LISTED = 8, LONGEST_LISTED = 30 };
    const Sheet *sheet = &trace->sheet;
    uint32_t row = top_row(trace);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (uint32_t column = 0; column < MIN(sheet_width(sheet, row), MOST_LISTED); column++) {
        const char *cell = sheet_cell(sheet, row, column);
        g_autofree char *start = g_utf8_substring(cell, 0, MIN(LONGEST_LISTED, g_utf8_strlen(cell, -1)));
        g_string_append_printf(cells, "%s\"%s\"", column ? ", " : "", start);
    }
    return import_fail(trace->import, (Place){sheet->file, sheet->rows.at[row].line, 1}, hint,
                       "%s among %s%s", message, cells->str,
                       sheet_width(sheet, row) > MOST_LISTED ? ", ..." : "");
}

static bool fail_to_find(Trace *trace, const Role *role, const char *flagged, const char *problem) {
    bool is_undivided = sheet_width(&trace->sheet, top_row(trace)) == 1 && trace->sheet.separator;
    g_autofree char *message = flagged ? g_strdup_printf("%s %s: %s", role->flag, flagged, problem)
                                       : g_strdup_printf("%s for the %s", problem, role->what);
    g_autofree char *hint = g_strdup_printf("%s takes a column's name, or its number from 1%s", role->flag,
                                            is_undivided ? "; --separator says what parts the cells" : "");
    return fail_at_header(trace, message, hint);
}

/* Sets `column`, to NO_ID if no flag asks for one and the header has none. */
static bool settle(Trace *trace, const Role *role, const char *flagged, uint32_t *column) {
    Found found = find_column(trace, trace->header, role, flagged);
    *column = found.column;
    if (found.rival != NO_ID) return fail_to_find(trace, role, flagged, "more than one column would do");
    if (flagged && found.column >= sheet_width(&trace->sheet, top_row(trace)))
        return fail_to_find(trace, role, flagged, "there is no such column");
    return true;
}

static bool settle_time(Trace *trace) {
    if (!settle(trace, &TIME, trace->options->time_column, &trace->time_column)) return false;
    if (trace->time_column == NO_ID) return fail_to_find(trace, &TIME, NULL, "there is no column");
    if (trace->first_row == trace->sheet.rows.count)
        return import_fail(trace->import,
                           (Place){trace->sheet.file, trace->sheet.rows.at[top_row(trace)].line, 1}, NULL,
                           "there are no rows under this header");
    trace->date_column = find_usual(trace, trace->header, &DATE).column;
    if (trace->date_column == trace->time_column ||
        form_of(trace, trace->first_row, trace->time_column) != TIME_OF_DAY)
        trace->date_column = NO_ID;
    return true;
}

/* Which columns hold a number in some row. The caller frees it. */
static bool *find_numeric_columns(Trace *trace, uint32_t width) {
    bool *numeric = g_new0(bool, width);
    double ignored;
    for (uint32_t row = trace->first_row; row < trace->sheet.rows.count; row++)
        for (uint32_t column = 0; column < MIN(width, sheet_width(&trace->sheet, row)); column++)
            numeric[column] =
                numeric[column] || number_read(sheet_plain(&trace->sheet, row, column), '.', &ignored);
    return numeric;
}

/* Every column that has no other use, bar those with no title and, for readings, those with no number. */
static void take_other_columns(Trace *trace) {
    uint32_t row = top_row(trace), width = sheet_width(&trace->sheet, row);
    g_autofree bool *numeric = find_numeric_columns(trace, width);
    for (uint32_t column = 0; column < width; column++) {
        if (column == trace->time_column || column == trace->date_column || column == trace->engine_column)
            continue;
        if (!*sheet_cell(&trace->sheet, row, column))
            trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "is no title for a column");
        else if (numeric[column] || trace->options->kind == AS_EVENTS)
            ARRAY_PUSH(trace->value_columns, column);
        else trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "heads a column with no numbers");
    }
}

static bool is_taken(Trace *trace, const char *pattern) {
    uint32_t column = find_usual(trace, trace->header, &(Role){.tiers = {pattern}}).column;
    ARRAY_FOR_EACH (taken, trace->value_columns)
        if (*taken == column) return true;
    return false;
}

/* Whether the other columns may stand in for one with a usual name. */
static bool others_will_do(Trace *trace, bool is_named) {
    for (TraceKind kind = AS_CPU; kind <= AS_EVENTS; kind++)
        if (is_taken(trace, VALUES[kind].tiers[0])) return false;
    if (!is_named) return trace->value_columns.count > 0;
    return trace->value_columns.count == 1 && !is_taken(trace, ".*(idle|free|avail).*");
}

static bool settle_values(Trace *trace) {
    const TraceOptions *options = trace->options;
    const Role *role = &VALUES[options->kind];
    bool is_named = options->name || trace->engine_column != NO_ID;
    uint32_t column;
    if (!settle(trace, role, options->value_column, &column)) return false;
    if (column != NO_ID) ARRAY_PUSH(trace->value_columns, column);
    else take_other_columns(trace);
    if (column == NO_ID && !others_will_do(trace, is_named))
        return fail_to_find(trace, role, NULL, "there is no column");
    if (column == NO_ID && is_named)
        import_note(trace->import, (Place){.file = trace->sheet.file},
                    "column %u is taken for the %s, as no other could be", trace->value_columns.at[0] + 1,
                    role->what);
    if (is_named) return true;
    trace->column_per_engine = column == NO_ID && trace->header != NO_ID;
    return trace->column_per_engine ||
           fail_at_header(trace,
                          options->kind == AS_RATE ? "there is no column for the source"
                                                   : "there is no column for the engine",
                          "--name says whose the rows are, or --engine-column which column says");
}

bool trace_find_columns(Trace *trace) {
    const TraceOptions *options = trace->options;
    find_header(trace);
    note_rows_above(trace);
    return settle_time(trace) &&
           settle(trace, options->kind == AS_RATE ? &SOURCE : &ENGINE, options->engine_column,
                  &trace->engine_column) &&
           settle_values(trace);
}
