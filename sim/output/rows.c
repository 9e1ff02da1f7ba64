#include "output/rows.h"

#include "output/escape.h"
#include "output/figures.h"
#include "replay/inspect.h"
#include "scenario/values.h"

#include <math.h>

#define COLUMN_ROW(name, heading) {heading, ",\"" heading "\":", sizeof(heading) + 3},
static const struct {
    const char *heading, *json_key;
    size_t json_length;
} COLUMNS[COLUMN_COUNT] = {COLUMN_LIST(COLUMN_ROW)};

void rows_init(Rows *rows, GString *out, const Scenario *scenario, TimelineFormat format) {
    *rows = (Rows){.out = out, .json = format == TIMELINE_JSONL, .cell = g_string_new(NULL)};
    escaped_names_init(&rows->names, scenario, rows->json ? append_json_string : append_csv_text);
}

void rows_clear(Rows *rows) {
    escaped_names_clear(&rows->names);
    ARRAY_FREE(rows->engines);
    g_string_free(rows->cell, TRUE);
}

void rows_write_headings(Rows *rows) {
    for (unsigned column = 0; !rows->json && column < COLUMN_COUNT; column++) {
        append_text(rows->out, COLUMNS[column].heading);
        append_text(rows->out, column + 1 < COLUMN_COUNT ? "," : "\n");
    }
}

static void skip_to(Rows *rows, Column column) {
    size_t commas = column - rows->column;
    memset(append_room(rows->out, commas), ',', commas);
    rows->column = column;
}

void row_field(Rows *rows, Column column) {
    if (rows->json) append_bytes(rows->out, COLUMNS[column].json_key, COLUMNS[column].json_length);
    else skip_to(rows, column);
}

void row_begin(Rows *rows, Millis time_ms, const char *type) {
    if (rows->json) append_text(rows->out, "{\"time_ms\":");
    append_integer(rows->out, time_ms);
    rows->column = COLUMN_TIME;
    row_field(rows, COLUMN_TYPE);
    row_put_word(rows, type);
}

void row_end(Rows *rows) {
    if (rows->json) append_text(rows->out, "}");
    else skip_to(rows, COLUMN_COUNT - 1);
    append_text(rows->out, "\n");
}

void row_put_word(Rows *rows, const char *word) {
    if (rows->json) append_text(rows->out, "\"");
    append_text(rows->out, word);
    if (rows->json) append_text(rows->out, "\"");
}

void row_put_text(Rows *rows, const char *text) {
    rows->names.escape(rows->out, text);
}

void row_put_name(Rows *rows, Kind kind, uint32_t id) {
    if (id != NO_ID) append_name(rows->out, &rows->names, kind, id);
    else if (rows->json) append_text(rows->out, "null");
}

void row_put_number(Rows *rows, double number) {
    if (rows->json || isfinite(number)) append_number(rows->out, number);
}

static void put_engine_array(Rows *rows) {
    append_text(rows->out, "[");
    ARRAY_FOR_EACH (engine, rows->engines) {
        if (engine > rows->engines.at) append_text(rows->out, ",");
        row_put_name(rows, KIND_ENGINE, *engine);
    }
    append_text(rows->out, "]");
}

/* As the language writes a list, so that a name that holds a comma is still one name. */
static void put_engine_cell(Rows *rows) {
    g_string_truncate(rows->cell, 0);
    ARRAY_FOR_EACH (engine, rows->engines) {
        const char *name = scenario_name(rows->names.scenario, KIND_ENGINE, *engine);
        if (engine > rows->engines.at) append_text(rows->cell, ",");
        if (strpbrk(name, ",\"")) value_append_name(rows->cell, name);
        else append_text(rows->cell, name);
    }
    row_put_text(rows, rows->cell->str);
}

void row_put_job_measure(Rows *rows, Run *run, JobId job, Measure measure) {
    if (MEASURES[measure].type == VALUE_ENGINES) {
        run_job_engines(run, job, measure, &rows->engines);
        if (rows->json) put_engine_array(rows);
        else put_engine_cell(rows);
    } else if (MEASURES[measure].type == VALUE_WORD) {
        row_put_word(rows, MEASURES[measure].words[(size_t)run_job_measure(run, job, measure)]);
    } else {
        row_put_number(rows, run_job_measure(run, job, measure));
    }
}
