#include "import/trace/numbers.h"
#include "import/trace/stages.h"
#include "scenario/values.h"

#include <string.h>

const char *const TRACE_KIND_NAMES[] = {"cpu", "memory", "rate", "events", NULL};
const char *const REPEATS_NAMES[] = {"overlap", "restate", NULL};

/* Of each kind of cell that is left out, so many are named; the rest are counted. */
enum { MOST_NAMED = 5, MOST_QUOTED_CHARACTERS = 60 };

static void append_quoted(GString *out, const char *cell) {
    const char *end = cell;
    for (int i = 0; i < MOST_QUOTED_CHARACTERS && *end; i++) end = g_utf8_next_char(end);
    g_string_append_printf(out, "\"%.*s%s\"", (int)(end - cell), cell, *end ? "..." : "");
}

/* JSON is often on one line, so its records are numbered. */
static char *describe_cell(const Trace *trace, uint32_t row, uint32_t column, const char *cause) {
    const Grid *grid = &trace->grid;
    const char *title = trace->header == NO_ID ? "" : grid_cell(grid, trace->header, column);
    const char *cell = grid_cell(grid, row, column);
    GString *out = g_string_new(NULL);
    if (!grid->separator) g_string_append_printf(out, "record %u, ", row + !grid->has_keys);
    g_string_append(out, grid->has_keys ? "key " : "column ");
    if (*title) append_quoted(out, title);
    else g_string_append_printf(out, "%u", column + 1);
    g_string_append(out, *cell ? ": " : ": an empty cell");
    if (*cell) append_quoted(out, cell);
    g_string_append_printf(out, " %s", cause);
    return g_string_free(out, FALSE);
}

static Place place_of(const Trace *trace, uint32_t row, uint32_t column) {
    return (Place){trace->grid.file, trace->grid.rows.at[row].line, trace->grid.separator ? column + 1 : 1};
}

bool trace_fail(Trace *trace, uint32_t row, uint32_t column, const char *cause, const char *hint) {
    g_autofree char *message = describe_cell(trace, row, column, cause);
    return import_fail(trace->import, place_of(trace, row, column), hint, "%s", message);
}

void trace_leave_out(Trace *trace, LeftOut kind, uint32_t row, uint32_t column, const char *cause) {
    if (++trace->left_out[kind] > MOST_NAMED) return;
    g_autofree char *message = describe_cell(trace, row, column, cause);
    import_note(trace->import, place_of(trace, row, column), "%s; left out", message);
}

bool trace_bad_cell(Trace *trace, uint32_t row, uint32_t column, const char *cause, const char *hint) {
    if (trace->options->skip_bad) {
        trace_leave_out(trace, LEFT_OUT_BAD, row, column, cause);
        return true;
    }
    g_autofree char *hints = g_strconcat(hint ? hint : "mend it", "; or --skip-bad leaves it out", NULL);
    return trace_fail(trace, row, column, cause, hints);
}

static void note_totals(Trace *trace) {
    static const char *const things[LEFT_OUT_KINDS] = {"cells without a value", "bad rows or cells",
                                                       "comments, headers and other columns",
                                                       "events of engines that had left"};
    for (int kind = 0; kind < LEFT_OUT_KINDS; kind++)
        if (trace->left_out[kind] > MOST_NAMED)
            import_note(trace->import, (Place){.file = trace->grid.file}, "%u %s were left out in all",
                        trace->left_out[kind], things[kind]);
}

bool trace_is_gap(const char *cell) {
    static const char *const gaps[] = {"",    "-",    "--",   "n/a",       "#n/a",   "na",
                                       "nan", "null", "none", "undefined", "no data"};
    if (g_ascii_isdigit(*cell)) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (g_ascii_strcasecmp(cell, gaps[i]) == 0) return true;
    return false;
}

typedef struct {
    char mark; /* that some number proves; or EITHER_MARK, for the cell below; or NO_MARK */
    uint32_t row, column;
} Evidence;

static Evidence find_evidence(Trace *trace, const uint32_t *columns, uint32_t count) {
    Grid *grid = &trace->grid;
    Evidence evidence = {NO_MARK, 0, 0};
    for (uint32_t row = trace->first_row; row < grid->rows.count; row++)
        for (uint32_t i = 0; i < count && columns[i] < grid_width(grid, row); i++) {
            char mark = number_mark(grid_plain(grid, row, columns[i]));
            if (mark == '.' || mark == ',') return (Evidence){mark, row, columns[i]};
            if (evidence.mark == NO_MARK) evidence = (Evidence){mark, row, columns[i]};
        }
    return evidence;
}

bool trace_decimal_mark(Trace *trace, const uint32_t *columns, uint32_t count, bool may_be_large,
                        char *mark) {
    if ((*mark = trace->options->decimal_mark)) return true;
    Evidence own = find_evidence(trace, columns, count);
    *mark = own.mark == ',' ? ',' : '.';
    if (own.mark != EITHER_MARK) return true;
    bool has_comma = strchr(grid_plain(&trace->grid, own.row, own.column), ',');
    if (has_comma) *mark = ',';
    /* Semicolons come from the countries where 1.234 is over a thousand. */
    if (!may_be_large || (!has_comma && trace->grid.separator != ';')) return true;
    *mark = find_evidence(trace, trace->value_columns.at, trace->value_columns.count).mark;
    return *mark == '.' || *mark == ',' ||
           trace_fail(trace, own.row, own.column, "may have a decimal mark or a thousands mark",
                      "say which is the decimal mark: --decimal point or --decimal comma");
}

void trace_write_heading(Trace *trace, const char *subject) {
    g_string_append_printf(trace->import->lines, "# %s, imported from a trace. Time 0 is %s.\n", subject,
                           trace->origin);
}

GString *trace_begin_event(Trace *trace, Millis at_ms, const char *verb) {
    GString *out = g_string_append_len(trace->import->lines, "at ", 3);
    value_append_duration(out, at_ms);
    return g_string_append(g_string_append_c(out, ' '), verb);
}

bool import_trace(Import *import, const Input *input, const TraceOptions *options) {
    Trace trace = {.import = import, .options = options, .names = g_ptr_array_new_with_free_func(g_free)};
    bool written = grid_read(&trace.grid, import, input, options->separator) && trace_find_columns(&trace) &&
                   trace_read_times(&trace) && trace_take_samples(&trace) &&
                   (options->kind == AS_EVENTS ? trace_write_events(&trace) : trace_write_readings(&trace));
    note_totals(&trace);
    grid_clear(&trace.grid);
    ARRAY_FREE(trace.value_columns);
    ARRAY_FREE(trace.row_times);
    ARRAY_FREE(trace.samples);
    g_free(trace.origin);
    g_ptr_array_unref(trace.names);
    return written;
}
