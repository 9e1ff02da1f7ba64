/* Gives each row of a trace its time from time 0. The whole column settles what one cell leaves open. */
#include "import/trace/stages.h"
#include "scenario/values.h"

#include <string.h>

typedef struct {
    Trace *trace;
    TimeStyle style;
    GString *joined;
    TimeForm form;        /* of the rows so far; TIME_UNREADABLE before the first */
    Millis last_ms;       /* of the row before */
    uint32_t instant_row; /* the first of the latest rows that have that time */
    bool goes_backwards;  /* the rows do, as far as the last two times show */
    bool noted_repeated_hour;
} Clock;

/* No time that can be read is as low. */
#define LEFT_OUT_TIME INT64_MIN

static const char *time_text(Clock *clock, uint32_t row) {
    Trace *trace = clock->trace;
    if (trace->date_column == NO_ID) return grid_plain(&trace->grid, row, trace->time_column);
    g_string_assign(clock->joined, grid_plain(&trace->grid, row, trace->date_column));
    g_string_append_c(clock->joined, ' ');
    return g_string_append(clock->joined, grid_plain(&trace->grid, row, trace->time_column))->str;
}

/* Gives the orders, as bits, in which the text is a time, and whether they disagree on which. */
static unsigned possible_orders(TimeStyle style, const char *text, bool *disagree) {
    unsigned orders = 0;
    Millis time_ms, earlier_ms = 0;
    for (style.order = 0; style.order < DATE_ORDER_COUNT; style.order++) {
        if (time_read(&style, text, &time_ms) == TIME_UNREADABLE) continue;
        *disagree |= orders && time_ms != earlier_ms;
        earlier_ms = time_ms;
        orders |= 1U << style.order;
    }
    return orders;
}

static bool settle_date_order(Clock *clock) {
    Trace *trace = clock->trace;
    clock->style.order = trace->options->date_order;
    if (clock->style.order != DATE_ORDER_COUNT) return true;
    unsigned orders = (1U << DATE_ORDER_COUNT) - 1;
    uint32_t doubtful_row = NO_ID;
    char last_date[sizeof "01/02/2024"] = "";
    for (uint32_t row = trace->first_row; row < trace->grid.rows.count && orders & (orders - 1); row++) {
        const char *text = time_text(clock, row);
        if (!time_depends_on_order(text) || strncmp(text, last_date, sizeof last_date - 1) == 0) continue;
        bool disagree = false;
        unsigned possible = possible_orders(clock->style, text, &disagree);
        if (possible) g_strlcpy(last_date, text, sizeof last_date);
        if (possible & orders) orders &= possible;
        if (disagree && doubtful_row == NO_ID) doubtful_row = row;
    }
    clock->style.order = (DateOrder)g_bit_nth_lsf(orders, -1);
    if (doubtful_row == NO_ID || !(orders & (orders - 1))) return true;
    return trace_fail(trace, doubtful_row,
                      trace->date_column == NO_ID ? trace->time_column : trace->date_column,
                      "could have its day or its month first, and no other row settles it",
                      "give --date-order dmy, mdy or ymd");
}

/* From a header such as time_ms or "Elapsed (days)". A column called "day" or "hour" may hold anything. */
static double unit_in_header(Trace *trace) {
    g_autofree char *words = trace_column_words(trace, trace->time_column);
    const char *last = strrchr(words, ' ');
    return last || g_str_has_suffix(words, "s") ? time_unit_ms(last ? last + 1 : words) : 0;
}

/* A comment, or the header again where files were joined. */
static bool is_aside(const Trace *trace, uint32_t row) {
    const Grid *grid = &trace->grid;
    if (!grid->separator) return false;
    return *grid_cell(grid, row, 0) == '#' ||
           (trace->header != NO_ID && strcmp(grid_cell(grid, row, trace->time_column),
                                             grid_cell(grid, trace->header, trace->time_column)) == 0);
}

static bool reject_time(Clock *clock, uint32_t row, TimeForm form) {
    Trace *trace = clock->trace;
    uint32_t column = trace->time_column;
    if (form == TIME_UNREADABLE && is_aside(trace, row)) {
        trace_leave_out(trace, LEFT_OUT_ASIDE, row, column, "is in a comment or a second header");
        return true;
    }
    if (form == TIME_UNREADABLE)
        return trace_bad_cell(
            trace, row, column, trace->date_column == NO_ID ? "is not a time" : "and its date are not a time",
            "write it as 2024-03-01 14:30:00, with an offset such as +01:00 if it has a zone");
    if (form == TIME_NEEDS_UNIT)
        return (clock->form > TIME_ELAPSED ? trace_bad_cell : trace_fail)(
            trace, row, column, "is a number with no unit, and not an epoch time",
            "give --time-unit ns, us, ms, s, m, h or d (a spreadsheet's dates are d)");
    if (MIN(form, clock->form) == TIME_LOCAL)
        return trace_fail(trace, row, column, "is one of a mix of times with a zone and without",
                          "--time-zone says where those without are: UTC, +01:00, Europe/Berlin");
    return trace_bad_cell(trace, row, column, "is not the same kind of time as the rows above",
                          "if all are numbers, give --time-unit");
}

/* An unquoted decimal comma would shift the cells after it. */
static bool is_too_wide(const Trace *trace, uint32_t row) {
    return trace->header != NO_ID && grid_width(&trace->grid, row) > grid_width(&trace->grid, trace->header);
}

/* Whether the row is a second reading of an engine at one time on the clock. */
static bool starts_round_again(const Clock *clock, uint32_t row) {
    const Trace *trace = clock->trace;
    uint32_t column = trace->engine_column;
    return trace->options->kind != AS_EVENTS &&
           (column == NO_ID || g_str_equal(grid_cell(&trace->grid, row, column),
                                           grid_cell(&trace->grid, clock->instant_row, column)));
}

static bool names_its_zone(Clock *clock, uint32_t row) {
    TimeStyle style = clock->style;
    style.zone = NULL;
    return time_read(&style, time_text(clock, row), &(Millis){0}) != TIME_LOCAL;
}

/* When the clocks go back an hour comes twice. This gives the reading that keeps the rows in order. */
static Millis settle_repeated_hour(Clock *clock, uint32_t row, Millis time_ms) {
    const Grid *grid = &clock->trace->grid;
    Millis earlier_ms, later_ms;
    time_readings(clock->style.zone, time_ms, &earlier_ms, &later_ms);
    if (earlier_ms == later_ms || names_its_zone(clock, row)) return time_ms;
    if (!clock->noted_repeated_hour)
        import_note(clock->trace->import, (Place){.file = grid->file, .line = grid->rows.at[row].line},
                    "this time comes twice, since the clocks go back; such rows are taken to be in order");
    clock->noted_repeated_hour = true;
    if (clock->form == TIME_UNREADABLE) return earlier_ms;
    Millis first_ms = clock->goes_backwards ? later_ms : earlier_ms;
    bool is_past = first_ms == clock->last_ms ? starts_round_again(clock, row)
                                              : (first_ms > clock->last_ms) == clock->goes_backwards;
    return is_past ? earlier_ms + later_ms - first_ms : first_ms;
}

static bool read_row(Clock *clock, uint32_t row, Millis *time_ms) {
    Trace *trace = clock->trace;
    Millis read_ms;
    TimeForm form = time_read(&clock->style, time_text(clock, row), &read_ms);
    *time_ms = LEFT_OUT_TIME;
    if (form < TIME_ELAPSED || (clock->form != TIME_UNREADABLE && form != clock->form))
        return reject_time(clock, row, form);
    if (is_too_wide(trace, row))
        return trace_bad_cell(
            trace, row, grid_width(&trace->grid, row) - 1, "lies beyond the header's last column",
            "give the column a title, or quote the cell that holds a separator or a decimal comma");
    if (form == TIME_OF_DAY && clock->form == form && ABS(clock->last_ms - read_ms) > DAY_MS / 2)
        return trace_fail(trace, row, trace->time_column,
                          "has no date, and midnight may lie between it and the row above",
                          "export the times with their dates");
    if (clock->style.zone && form == TIME_UNIVERSAL) read_ms = settle_repeated_hour(clock, row, read_ms);
    if (clock->form == TIME_UNREADABLE || read_ms != clock->last_ms) {
        clock->goes_backwards = clock->form != TIME_UNREADABLE && read_ms < clock->last_ms;
        clock->instant_row = row;
    }
    clock->form = form;
    *time_ms = clock->last_ms = read_ms;
    return true;
}

static char *describe_origin(const Clock *clock, Millis zero_ms) {
    GString *words = g_string_new(NULL);
    bool is_date = clock->form >= TIME_LOCAL || time_is_epoch((double)zero_ms);
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) date = is_date ? g_date_time_add(epoch, zero_ms * 1000) : NULL;
    g_autofree char *text = date ? g_date_time_format(date, "%Y-%m-%d %H:%M:%S UTC") : NULL;
    g_string_append(words, text ? text : zero_ms < 0 ? "the trace's -" : "the trace's ");
    if (!text) value_append_duration(words, ABS(zero_ms));
    if (clock->form == TIME_OF_DAY) g_string_append(words, " after midnight");
    return g_string_free(words, FALSE);
}

static bool settle_zero(Clock *clock, Millis earliest_ms, Millis *zero_ms) {
    const char *start = clock->trace->options->start;
    Import *import = clock->trace->import;
    *zero_ms = earliest_ms;
    if (!start) return true;
    TimeForm form = time_read(&clock->style, start, zero_ms);
    if (form != clock->form && MIN(form, clock->form) != TIME_LOCAL)
        return import_fail(import, (Place){.file = "--start"}, NULL, "\"%s\" is not a time like the trace's",
                           start);
    g_autofree char *earliest = describe_origin(clock, earliest_ms);
    return *zero_ms <= earliest_ms ||
           import_fail(import, (Place){.file = "--start"}, NULL,
                       "this is after the trace's first row, which is at %s", earliest);
}

static bool count_from_zero(Clock *clock) {
    Trace *trace = clock->trace;
    Millis zero_ms = INT64_MAX;
    ARRAY_FOR_EACH (time_ms, trace->row_times)
        if (*time_ms != LEFT_OUT_TIME) zero_ms = MIN(zero_ms, *time_ms);
    if (zero_ms == INT64_MAX)
        return import_fail(trace->import, (Place){.file = trace->grid.file}, import_last_note(trace->import),
                           "no row has a time that can be read");
    if (!settle_zero(clock, zero_ms, &zero_ms)) return false;
    trace->origin = describe_origin(clock, zero_ms);
    for (uint32_t row = 0; row < trace->row_times.count; row++) {
        Millis *time_ms = &trace->row_times.at[row];
        *time_ms = *time_ms == LEFT_OUT_TIME ? NO_TIME : *time_ms - zero_ms;
        if (*time_ms > MAX_TIME_MS)
            return trace_fail(trace, row, trace->time_column, "is past the limit of 10000 years from time 0",
                              "check --time-unit");
    }
    return true;
}

bool trace_read_times(Trace *trace) {
    const TraceOptions *options = trace->options;
    g_autoptr(GString) joined = g_string_new(NULL);
    Clock clock = {trace, {.unit_ms = options->time_unit_ms, .zone = options->zone}, .joined = joined};
    if (clock.style.unit_ms == 0) clock.style.unit_ms = unit_in_header(trace);
    if (!trace_decimal_mark(trace, &trace->time_column, 1, true, &clock.style.mark) ||
        !settle_date_order(&clock))
        return false;
    ARRAY_RESIZE(trace->row_times, trace->grid.rows.count);
    for (uint32_t row = 0; row < trace->grid.rows.count; row++) {
        if (row < trace->first_row) trace->row_times.at[row] = LEFT_OUT_TIME;
        else if (!read_row(&clock, row, &trace->row_times.at[row])) return false;
    }
    return count_from_zero(&clock);
}
