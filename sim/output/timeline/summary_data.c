/* The summary for machines. It streams too, job by job. */
#include "output/figures.h"
#include "output/rows.h"
#include "output/timeline/summary.h"
#include "replay/inspect.h"

#define FOR_EACH_JOB_MEASURE(measure)                                                                        \
    for (Measure measure = 0; MEASURES[measure].subject == OF_JOB; (measure)++)

static void append_key(GString *out, const char *key) {
    append_text(out, out->str[out->len - 1] == '{' ? "\"" : ",\"");
    append_text(out, key);
    append_text(out, "\":");
}

static void append_member(GString *out, const char *key, double number) {
    append_key(out, key);
    append_number(out, number);
}

static void append_job_causes(GString *out, Run *run, JobId job) {
    RecordFigures records = run_records(run, job);
    append_text(out, ",\"duplicates-by\":{");
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++)
        if (records.duplicates_by[cause] > 0)
            append_member(out, REREAD_CAUSES[cause].key, records.duplicates_by[cause]);
    append_text(out, "},\"skipped-by\":{");
    if (records.skipped > 0)
        append_member(out, SKIP_CAUSES[skip_cause_of(run_scenario(run), job)].key, records.skipped);
    append_text(out, "},\"downtime-by\":{");
    JobTimes times = run_job_times(run, job);
    for (unsigned cause = 0; times.running_ms < times.wanted_ms && cause < DOWNTIME_CAUSE_COUNT; cause++) {
        Millis downtime_ms = run_downtime(run, job, (DowntimeCause)cause);
        if (downtime_ms) append_member(out, DOWNTIME_CAUSES[cause].key, (double)downtime_ms / SECOND_MS);
    }
    append_text(out, "}");
}

static void append_job_object(Rows *rows, Run *run, JobId job) {
    row_put_name(rows, KIND_JOB, job);
    append_text(rows->out, ":{");
    FOR_EACH_JOB_MEASURE (measure) {
        append_key(rows->out, MEASURES[measure].name);
        row_put_job_measure(rows, run, job, measure);
    }
    append_job_causes(rows->out, run, job);
    append_text(rows->out, "}");
}

void append_json_summary(GString *out, const Summary *summary) {
    Run *run = summary->run;
    g_auto(Rows) rows;
    rows_init(&rows, out, run_scenario(run), TIMELINE_JSONL);
    row_begin(&rows, run_now(run), "summary");
    append_member(out, "checks", (double)run_counts(run).checks);
    append_member(out, "failed-checks", (double)summary->outcome->failed_checks);
    append_text(out, ",\"fleet\":{");
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (MEASURES[measure].is_metric)
            append_member(out, MEASURES[measure].name, run_fleet_measure(run, measure));
    append_text(out, "},\"jobs\":{");
    for (uint32_t place = 0; place < summary_job_count(summary); place++) {
        if (place) append_text(out, ",");
        append_job_object(&rows, run, summary_job(summary, place));
        flush_if_full(out, summary->options->flush);
    }
    append_text(out, "}");
    row_end(&rows);
}

static void append_measure_headings(GString *out) {
    append_text(out, "job");
    FOR_EACH_JOB_MEASURE (measure) g_string_append_printf(out, ",%s", MEASURES[measure].name);
    append_text(out, "\n");
}

static void append_measure_row(Rows *rows, Run *run, JobId job) {
    row_put_name(rows, KIND_JOB, job);
    FOR_EACH_JOB_MEASURE (measure) {
        append_text(rows->out, ",");
        row_put_job_measure(rows, run, job, measure);
    }
    append_text(rows->out, "\n");
}

static void append_timeline_row(Rows *rows, Run *run, JobId job) {
    static const struct {
        Column column;
        Measure measure;
    } FIELDS[] = {
        {COLUMN_INSTANCES, MEASURE_INSTANCES}, {COLUMN_ON, MEASURE_ON},
        {COLUMN_STATUS, MEASURE_STATUS},       {COLUMN_DUPLICATES, MEASURE_DUPLICATES},
        {COLUMN_SKIPPED, MEASURE_SKIPPED},     {COLUMN_AVAILABILITY, MEASURE_AVAILABILITY},
    };
    row_begin(rows, run_now(run), "summary");
    row_field(rows, COLUMN_JOB);
    row_put_name(rows, KIND_JOB, job);
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        row_field(rows, FIELDS[i].column);
        row_put_job_measure(rows, run, job, FIELDS[i].measure);
    }
    row_end(rows);
}

void append_csv_summary(GString *out, const Summary *summary) {
    g_auto(Rows) rows;
    rows_init(&rows, out, run_scenario(summary->run), TIMELINE_CSV);
    if (summary->options->summary_only) append_measure_headings(out);
    for (uint32_t place = 0; place < summary_job_count(summary); place++) {
        if (summary->options->summary_only)
            append_measure_row(&rows, summary->run, summary_job(summary, place));
        else append_timeline_row(&rows, summary->run, summary_job(summary, place));
        flush_if_full(out, summary->options->flush);
    }
}
