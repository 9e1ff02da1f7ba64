/* Finds a trace's header, and which column holds what. */
#include "import/trace/numbers.h"
#include "import/trace/titles.h"

#include <string.h>

/* A header is looked for among so many rows, under any title and notes. */
enum { ROWS_SEARCHED = 100 };

/* The header */

/* In any order of day and month. */
static TimeForm form_of(Trace *trace, uint32_t row, uint32_t column) {
    const char *cell = grid_plain(&trace->grid, row, column);
    TimeStyle style = {.mark = number_mark(cell) == ',' ? ',' : '.'};
    TimeForm form = TIME_UNREADABLE;
    for (Millis ignored; form == TIME_UNREADABLE && style.order < DATE_ORDER_COUNT; style.order++)
        form = time_read(&style, cell, &ignored);
    return form;
}

static bool is_data(Trace *trace, uint32_t row, uint32_t time_column) {
    return time_column != NO_ID && grid_width(&trace->grid, row) > 1 &&
           form_of(trace, row, time_column) != TIME_UNREADABLE;
}

/* It is the last row to name a time column before that column holds a time. Where --time-column gives a
 * number, it is the row before, if there is one. */
static void find_header(Trace *trace) {
    const char *flagged = trace->options->time_column;
    uint32_t time_column = numbered_column(flagged);
    int best_tier = TIERS;
    trace->header = trace->grid.has_keys ? 0 : NO_ID;
    for (uint32_t row = 0; row < MIN(trace->grid.rows.count, ROWS_SEARCHED) && !trace->grid.has_keys; row++) {
        if (trace->grid.rows.at[row].cells.first > 2 * MAX_TRACE_COLUMNS) break;
        if (is_data(trace, row, time_column)) {
            if (trace->header == NO_ID) trace->first_row = row;
            break;
        }
        Found found = titles_find(trace, row, &TIME_ROLE, flagged);
        if (found.column == NO_ID || found.tier > best_tier || grid_width(&trace->grid, row) < 2) continue;
        trace->header = row;
        time_column = found.column;
        best_tier = found.tier;
    }
    if (trace->header != NO_ID) trace->first_row = trace->header + 1;
}

static void note_rows_above(Trace *trace) {
    const Grid *grid = &trace->grid;
    uint32_t top = trace->header == NO_ID ? trace->first_row : trace->header;
    bool is_excel_hint = top == 1 && g_str_has_prefix(grid_cell(grid, 0, 0), "sep=");
    if (top > 0 && !is_excel_hint)
        import_note(trace->import, (Place){grid->file, grid->rows.at[top].line, 0},
                    "the table begins here; the %u %s left out", top,
                    top == 1 ? "row above is" : "rows above are");
    if (trace->header != NO_ID && numbered_column(trace->options->time_column) != NO_ID && !grid->has_keys)
        import_note(trace->import, (Place){grid->file, grid->rows.at[top].line, 0},
                    "this row holds no time, so it is taken for the header");
}

/* The columns */

static uint32_t top_row(const Trace *trace) {
    return trace->header != NO_ID ? trace->header : trace->first_row;
}

static Place place_of_top(const Trace *trace) {
    return (Place){trace->grid.file, trace->grid.rows.at[top_row(trace)].line, 1};
}

static bool fail_at_header(Trace *trace, const char *message, const char *hint) {
    enum { MOST_LISTED = 8, LONGEST_LISTED = 30 };
    const Grid *grid = &trace->grid;
    uint32_t row = top_row(trace);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (uint32_t column = 0; column < MIN(grid_width(grid, row), MOST_LISTED); column++) {
        const char *cell = grid_cell(grid, row, column);
        g_autofree char *start = g_utf8_substring(cell, 0, MIN(LONGEST_LISTED, g_utf8_strlen(cell, -1)));
        g_string_append_printf(cells, "%s\"%s\"", column ? ", " : "", start);
    }
    return import_fail(trace->import, place_of_top(trace), hint, "%s among %s%s", message, cells->str,
                       grid_width(grid, row) > MOST_LISTED ? ", ..." : "");
}

static bool fail_to_find(Trace *trace, const Role *role, const char *flagged, const char *problem) {
    bool is_undivided = grid_width(&trace->grid, top_row(trace)) == 1 && trace->grid.separator;
    g_autofree char *message = flagged ? g_strdup_printf("%s %s: %s", role->flag, flagged, problem)
                                       : g_strdup_printf("%s for the %s", problem, role->what);
    g_autofree char *hint = g_strdup_printf("%s takes a column's name, or its number from 1%s", role->flag,
                                            is_undivided ? "; --separator says what parts the cells" : "");
    return fail_at_header(trace, message, hint);
}

/* Sets `column`, to NO_ID if no flag asks for one and the header has none. */
static bool settle(Trace *trace, const Role *role, const char *flagged, uint32_t *column) {
    Found found = titles_find(trace, trace->header, role, flagged);
    *column = found.column;
    if (found.rival != NO_ID) return fail_to_find(trace, role, flagged, "more than one column would do");
    if (flagged && found.column >= grid_width(&trace->grid, top_row(trace)))
        return fail_to_find(trace, role, flagged, "there is no such column");
    return true;
}

static bool settle_time(Trace *trace) {
    if (!settle(trace, &TIME_ROLE, trace->options->time_column, &trace->time_column)) return false;
    if (trace->time_column == NO_ID) return fail_to_find(trace, &TIME_ROLE, NULL, "there is no column");
    if (trace->first_row == trace->grid.rows.count)
        return import_fail(trace->import, place_of_top(trace), NULL, "there are no rows under this header");
    trace->date_column = titles_find_usual(trace, trace->header, &DATE_ROLE).column;
    if (trace->date_column == trace->time_column ||
        form_of(trace, trace->first_row, trace->time_column) != TIME_OF_DAY)
        trace->date_column = NO_ID;
    return true;
}

/* Which columns hold a number in some row. The caller frees it. */
static bool *find_numeric_columns(Trace *trace, uint32_t width) {
    bool *numeric = g_new0(bool, width);
    double ignored;
    for (uint32_t row = trace->first_row; row < trace->grid.rows.count; row++)
        for (uint32_t column = 0; column < MIN(width, grid_width(&trace->grid, row)); column++)
            numeric[column] =
                numeric[column] || number_read(grid_plain(&trace->grid, row, column), '.', &ignored);
    return numeric;
}

/* Every column that has no other use, bar those whose title is no name and, for readings, those with no
 * number. */
static void take_other_columns(Trace *trace) {
    uint32_t row = top_row(trace), width = grid_width(&trace->grid, row);
    g_autofree bool *numeric = find_numeric_columns(trace, width);
    g_autoptr(GRegex) tally = g_regex_new("^(#|id|index|row|no\\.?|total)$", G_REGEX_CASELESS, 0, NULL);
    for (uint32_t column = 0; column < width; column++) {
        if (column == trace->time_column || column == trace->date_column || column == trace->engine_column)
            continue;
        if (!*grid_cell(&trace->grid, row, column))
            trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "is no title for a column");
        else if (g_regex_match(tally, grid_cell(&trace->grid, row, column), 0, NULL))
            trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "heads row numbers or totals");
        else if (numeric[column] || trace->options->kind == AS_EVENTS)
            ARRAY_PUSH(trace->value_columns, column);
        else trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "heads a column with no numbers");
    }
}

static bool is_taken(Trace *trace, const char *pattern) {
    uint32_t column = titles_find_usual(trace, trace->header, &(Role){.tiers = {pattern}}).column;
    ARRAY_FOR_EACH (taken, trace->value_columns)
        if (*taken == column) return true;
    return false;
}

/* Whether the other columns may stand in for one with a usual name. */
static bool others_will_do(Trace *trace, bool is_named) {
    for (TraceKind kind = AS_CPU; kind <= AS_EVENTS; kind++)
        for (int tier = 0; tier + 1 < TIERS && VALUE_ROLES[kind].tiers[tier + 1]; tier++)
            if (is_taken(trace, VALUE_ROLES[kind].tiers[tier])) return false;
    if (!is_named) return trace->value_columns.count > 0;
    return trace->value_columns.count == 1 && !is_taken(trace, ".*(idle|free|avail).*");
}

static bool settle_values(Trace *trace) {
    const TraceOptions *options = trace->options;
    const Role *role = &VALUE_ROLES[options->kind];
    bool is_named = options->name || trace->engine_column != NO_ID;
    uint32_t column;
    if (!settle(trace, role, options->value_column, &column)) return false;
    if (column == NO_ID && options->name && numbered_column(options->name) == NO_ID)
        column = titles_find(trace, trace->header, role, options->name).column; /* one of a column for each */
    if (column != NO_ID) ARRAY_PUSH(trace->value_columns, column);
    else take_other_columns(trace);
    if (column == NO_ID && !others_will_do(trace, is_named))
        return fail_to_find(trace, role, NULL, "there is no column");
    if (column == NO_ID && is_named)
        import_note(trace->import, (Place){.file = trace->grid.file},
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

/* A table of time, host, metric and value would give memory's readings to the CPU. */
static bool holds_one_metric(Trace *trace) {
    const Grid *grid = &trace->grid;
    uint32_t column = titles_find_usual(trace, trace->header, &METRIC_ROLE).column;
    if (column == NO_ID || column == trace->engine_column || column == trace->value_columns.at[0])
        return true;
    const char *first = grid_cell(grid, trace->first_row, column);
    for (uint32_t row = trace->first_row; row < grid->rows.count; row++)
        if (strcmp(grid_cell(grid, row, column), first) != 0 && is_data(trace, row, trace->time_column))
            return trace_fail(
                trace, row, column, "is a second metric, but a trace holds one",
                "keep only the header and the rows of one metric, with grep or a spreadsheet's filter");
    return true;
}

bool trace_find_columns(Trace *trace) {
    const TraceOptions *options = trace->options;
    find_header(trace);
    note_rows_above(trace);
    return settle_time(trace) &&
           settle(trace, options->kind == AS_RATE ? &SOURCE_ROLE : &ENGINE_ROLE, options->engine_column,
                  &trace->engine_column) &&
           settle_values(trace) && holds_one_metric(trace);
}
