/* The stages of a trace's import, in order, and what they share. Each gives false if it added a problem. */
#pragma once

#include "import/trace/grid.h"
#include "import/trace/trace.h"
#include "model/ids.h"

/* One cell that says something of one engine or source at one time. */
typedef struct {
    Millis at_ms;
    double value; /* a reading, or what an event's word means */
    uint32_t name, row, column;
} TracePoint;

typedef enum { LEFT_OUT_GAP, LEFT_OUT_BAD, LEFT_OUT_ASIDE, LEFT_OUT_IDLE, LEFT_OUT_KINDS } LeftOut;

typedef struct {
    Import *import;
    const TraceOptions *options;
    Grid grid;
    uint32_t left_out[LEFT_OUT_KINDS];

    /* From columns.c. What the file lacks is NO_ID. */
    uint32_t header, first_row;
    uint32_t time_column, date_column, engine_column;
    IdArray value_columns;
    bool column_per_engine;

    /* From timing.c. */
    ARRAY(Millis) row_times; /* by row, from time 0; NO_TIME for a row that is left out */
    char *origin;            /* what time 0 is, in words */

    /* From samples.c. */
    ARRAY(TracePoint) samples;
    GPtrArray *names; /* as the language writes them, in order */
} Trace;

bool trace_find_columns(Trace *trace);
bool trace_read_times(Trace *trace);
bool trace_take_samples(Trace *trace);
bool trace_write_readings(Trace *trace);
bool trace_write_events(Trace *trace);

/* By time, then name, then place in the file. */
void trace_sort_samples(Trace *trace);

/* Drops the samples whose `name` has been set to NO_ID. False if none is left. */
bool trace_keep_named_samples(Trace *trace);

/* A header in lower-case words between single spaces: "cpu usage pct" for "CPUUsage (%)"; "" if there is
 * none. The caller frees it. */
char *trace_column_words(Trace *trace, uint32_t column);

/* Whether the cell stands for no value: "", "n/a", "null" and the like. */
bool trace_is_gap(const char *cell);

/* Each tells of one cell: `FILE:LINE:COLUMN: column "cpu": "CELL" CAUSE`. */
bool trace_fail(Trace *trace, uint32_t row, uint32_t column, const char *cause, const char *hint);
void trace_leave_out(Trace *trace, LeftOut kind, uint32_t row, uint32_t column, const char *cause);

/* With --skip-bad it leaves the cell out and gives true; without, it fails. `hint` may be NULL. */
bool trace_bad_cell(Trace *trace, uint32_t row, uint32_t column, const char *cause, const char *hint);

/* Settles the decimal mark of some columns. Unless `may_be_large`, 1,234 is taken for a little over one. */
bool trace_decimal_mark(Trace *trace, const uint32_t *columns, uint32_t count, bool may_be_large, char *mark);

/* The comment that opens the output. */
void trace_write_heading(Trace *trace, const char *subject);

/* Begins a line: "at TIME VERB". */
GString *trace_begin_event(Trace *trace, Millis at_ms, const char *verb);
