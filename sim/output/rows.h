/* The timeline's rows, as JSON objects or CSV records. A row's fields are given in the order of the columns.
 */
#pragma once

#include "output/names.h"
#include "output/timeline/timeline.h"

// clang-format off
#define COLUMN_LIST(X) \
    X(TIME, "time_ms") X(TYPE, "type") X(LINE, "line") X(VERB, "verb") X(CODE, "code") \
    X(JOB, "job") X(INSTANCE, "instance") X(ENGINE, "engine") X(SOURCE, "source") X(FROM, "from") X(TO, "to") \
    X(RULE, "rule") X(TIE, "tie") X(INSTANCES, "instances") X(ON, "on") X(STATUS, "status") \
    X(CAUSE, "cause") X(FATE, "fate") X(SINCE, "since_ms") X(DUPLICATES, "duplicates") X(SKIPPED, "skipped") \
    X(AVAILABILITY, "availability") X(MESSAGE, "message")
// clang-format on

#define COLUMN_ENUMERATOR(name, heading) COLUMN_##name,
typedef enum { COLUMN_LIST(COLUMN_ENUMERATOR) COLUMN_COUNT } Column;

typedef struct {
    GString *out;
    bool json;
    Column column; /* of the last field */
    EscapedNames names;
    IdArray engines; /* scratch */
    GString *cell;   /* scratch */
} Rows;

void rows_init(Rows *rows, GString *out, const Scenario *scenario, TimelineFormat format);
void rows_clear(Rows *rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

/* CSV's first row; nothing in JSON. */
void rows_write_headings(Rows *rows);

void row_begin(Rows *rows, Millis time_ms, const char *type);
void row_end(Rows *rows);

/* Begins a field, whose value the caller then appends, or gives to one of the row_put functions. */
void row_field(Rows *rows, Column column);

void row_put_word(Rows *rows, const char *word); /* one of our own, which needs no escaping */
void row_put_text(Rows *rows, const char *text);
void row_put_name(Rows *rows, Kind kind, uint32_t id); /* NO_ID is null */
void row_put_number(Rows *rows, double number);        /* NAN is null */
void row_put_job_measure(Rows *rows, Run *run, JobId job, Measure measure);
