/* The timeline for machines: the same rows in jsonl and in csv. */
#include "output/rows.h"
#include "output/failed_check.h"
#include "output/figures.h"
#include "output/narrate/narrate.h"
#include "output/timeline/summary.h"
#include "output/timeline/writer.h"
#include "replay/inspect.h"

typedef struct {
    Rows rows;
    Narrator *narrator;
    GString *message;
} RowWriter;

static void *open_rows(GString *out, const Scenario *scenario, const TimelineOptions *options) {
    RowWriter *writer = g_new(RowWriter, 1);
    *writer = (RowWriter){.narrator = narrator_new(scenario), .message = g_string_new(NULL)};
    rows_init(&writer->rows, out, scenario, options->format);
    rows_write_headings(&writer->rows);
    return writer;
}

static void close_rows(void *context) {
    RowWriter *writer = context;
    rows_clear(&writer->rows);
    narrator_free(writer->narrator);
    g_string_free(writer->message, TRUE);
    g_free(writer);
}

/* An empty word, like NO_ID below, leaves the field out. */
static void word_field(Rows *rows, Column column, const char *word) {
    if (!*word) return;
    row_field(rows, column);
    row_put_word(rows, word);
}

static void name_field(Rows *rows, Column column, Kind kind, uint32_t id) {
    if (id == NO_ID) return;
    row_field(rows, column);
    row_put_name(rows, kind, id);
}

static void number_field(Rows *rows, Column column, double number) {
    row_field(rows, column);
    row_put_number(rows, number);
}

static void line_field(Rows *rows, LineId line) {
    if (line != NO_ID)
        number_field(rows, COLUMN_LINE, script_line(rows->names.scenario->script, line).number);
}

static void message_field(RowWriter *writer) {
    row_field(&writer->rows, COLUMN_MESSAGE);
    row_put_text(&writer->rows, writer->message->str);
    g_string_truncate(writer->message, 0);
}

static void instance_fields(Rows *rows, const Happening *happening) {
    name_field(rows, COLUMN_JOB, KIND_JOB, happening->job);
    if (happening->instance) number_field(rows, COLUMN_INSTANCE, happening->instance);
}

static void subject_fields(Rows *rows, const Happening *happening) {
    instance_fields(rows, happening);
    name_field(rows, COLUMN_ENGINE, KIND_ENGINE, happening->engine);
    name_field(rows, COLUMN_SOURCE, KIND_SOURCE, happening->source);
}

static void event_fields(Rows *rows, const Happening *event) {
    line_field(rows, event->step->line);
    word_field(rows, COLUMN_VERB, VERBS[event->step->event->verb].name);
    subject_fields(rows, event);
    if (event->step->kind == STEP_UNDOING) word_field(rows, COLUMN_CAUSE, "undoing");
}

static void place_fields(Rows *rows, const Happening *place) {
    instance_fields(rows, place);
    row_field(rows, COLUMN_FROM);
    row_put_name(rows, KIND_ENGINE, place->from);
    name_field(rows, COLUMN_TO, KIND_ENGINE, place->engine);
    word_field(rows, COLUMN_RULE, RULE_NAMES[place->rule]);
    row_field(rows, COLUMN_TIE);
    append_text(rows->out, place->ties ? "true" : "false");
}

static void count_fields(Rows *rows, Run *run, const Happening *count) {
    name_field(rows, COLUMN_JOB, KIND_JOB, count->job);
    number_field(rows, COLUMN_INSTANCES, (double)count->have);
    row_field(rows, COLUMN_ON);
    row_put_job_measure(rows, run, count->job, MEASURE_ON);
}

static void warning_fields(RowWriter *writer, Run *run, const Happening *warning) {
    Rows *rows = &writer->rows;
    word_field(rows, COLUMN_CODE, WARNINGS[warning->warning].code);
    subject_fields(rows, warning);
    name_field(rows, COLUMN_FROM, KIND_ENGINE, warning->from);
    word_field(rows, COLUMN_RULE, RULE_NAMES[warning->rule]);
    word_field(rows, COLUMN_CAUSE,
               warning->refusal ? REFUSAL_NAMES[warning->refusal] : CAUSE_NAMES[warning->cause]);
    word_field(rows, COLUMN_FATE, FATE_NAMES[warning->fate]);
    narrate(writer->narrator, writer->message, run, warning);
    message_field(writer);
}

static void other_fields(Rows *rows, const Happening *happening) {
    subject_fields(rows, happening);
    word_field(rows, COLUMN_RULE, RULE_NAMES[happening->rule]);
    if (happening->type == HAPPENING_STATUS) word_field(rows, COLUMN_STATUS, STATUS_NAMES[happening->have]);
    word_field(rows, COLUMN_CAUSE, CAUSE_NAMES[happening->cause]);
}

/* Happenings without a name here get no row. */
static const char *const ROW_TYPES[HAPPENING_TYPE_COUNT] = {
    [HAPPENING_EVENT] = "event",         [HAPPENING_TIMEOUT] = "timeout",   [HAPPENING_FINISH] = "finish",
    [HAPPENING_PLACE] = "place",         [HAPPENING_WITHDRAW] = "withdraw", [HAPPENING_DEQUEUE] = "dequeue",
    [HAPPENING_UNCHANGED] = "unchanged", [HAPPENING_WARNING] = "warning",   [HAPPENING_COUNT] = "count",
    [HAPPENING_STATUS] = "status",
};

static void write_happening(void *context, Run *run, const Happening *happening, bool shown) {
    RowWriter *writer = context;
    Rows *rows = &writer->rows;
    if (!shown || !ROW_TYPES[happening->type]) return;
    row_begin(rows, happening->step->time_ms, ROW_TYPES[happening->type]);
    switch (happening->type) {
    case HAPPENING_EVENT: event_fields(rows, happening); break;
    case HAPPENING_PLACE: place_fields(rows, happening); break;
    case HAPPENING_COUNT: count_fields(rows, run, happening); break;
    case HAPPENING_WARNING: warning_fields(writer, run, happening); break;
    default: other_fields(rows, happening);
    }
    row_end(rows);
}

static void write_records(Rows *rows, Run *run, const RecordHarm *harm, const char *cause, double duplicates,
                          double skipped) {
    if (duplicates == 0 && skipped == 0) return;
    row_begin(rows, run_now(run), "records");
    name_field(rows, COLUMN_JOB, KIND_JOB, harm->job);
    word_field(rows, COLUMN_CAUSE, cause);
    number_field(rows, COLUMN_SINCE, (double)harm->since_ms);
    number_field(rows, COLUMN_DUPLICATES, duplicates);
    number_field(rows, COLUMN_SKIPPED, skipped);
    row_end(rows);
}

static void write_harm(void *context, Run *run, const RecordHarm *harm) {
    Rows *rows = &((RowWriter *)context)->rows;
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++)
        write_records(rows, run, harm, REREAD_CAUSES[cause].key, harm->duplicates_by[cause], 0);
    write_records(rows, run, harm, SKIP_CAUSES[skip_cause_of(run_scenario(run), harm->job)].key, 0,
                  harm->skipped);
}

static void write_failure(void *context, Run *run, const FailedCheck *failure) {
    RowWriter *writer = context;
    Kind kind = (Kind)failure->target.kind;
    row_begin(&writer->rows, failure->time_ms, "failed-check");
    line_field(&writer->rows, failure->statement->line);
    word_field(&writer->rows, COLUMN_CODE, MEASURES[failure->check->measure].name);
    name_field(&writer->rows, kind == KIND_JOB ? COLUMN_JOB : COLUMN_ENGINE, kind, failure->target.id);
    append_failed_check(writer->message, run_scenario(run), failure);
    message_field(writer);
    row_end(&writer->rows);
}

const TimelineWriter ROW_WRITER = {open_rows, write_happening, write_harm, write_failure, NULL, close_rows};
