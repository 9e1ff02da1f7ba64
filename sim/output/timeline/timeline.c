#include "output/timeline/timeline.h"

#include "output/escape.h"
#include "output/failed_check.h"
#include "output/timeline/filter.h"
#include "output/timeline/summary.h"
#include "output/timeline/writer.h"
#include "replay/inspect.h"
#include "scenario/values.h"

#include <math.h>

typedef struct {
    GString *out;
    const Scenario *scenario;
    const TimelineOptions *options;
    const TimelineWriter *format;
    void *writer; /* NULL outside the stretch of time that is shown */
    TimelineFilter filter;
    RecordHarm *told; /* by job: its totals when it was last told of; NULL until the stretch has begun */
    RunOutcome outcome;
} Timeline;

static bool has_source(const Timeline *timeline, JobId job) {
    return scenario_job(timeline->scenario, job)->source != NO_ID;
}

static RecordHarm total_harm(Run *run, JobId job) {
    RecordFigures figures = run_records(run, job);
    RecordHarm total = {job, run_now(run), figures.duplicates, figures.skipped, {0}};
    memcpy(total.duplicates_by, figures.duplicates_by, sizeof total.duplicates_by);
    return total;
}

static void note_earlier_harm(Timeline *timeline, Run *run) {
    if (timeline->told || !scenario_count(timeline->scenario, KIND_SOURCE)) return;
    uint32_t jobs = scenario_count(timeline->scenario, KIND_JOB);
    timeline->told = g_new0(RecordHarm, jobs);
    for (JobId job = 0; job < jobs; job++)
        if (has_source(timeline, job)) timeline->told[job] = total_harm(run, job);
}

/* Rounding can move a total back by a record. That is not told, and the causes still add up. */
static RecordHarm harm_between(const RecordHarm *before, const RecordHarm *now) {
    RecordHarm harm = {now->job,
                       before->since_ms,
                       fmax(now->duplicates - before->duplicates, 0),
                       fmax(now->skipped - before->skipped, 0),
                       {0}};
    double unexplained = harm.duplicates;
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++) {
        harm.duplicates_by[cause] =
            CLAMP(now->duplicates_by[cause] - before->duplicates_by[cause], 0, unexplained);
        unexplained -= harm.duplicates_by[cause];
    }
    return harm;
}

/* Records flow between steps, so their harm is told when the job's copies next change, and at the end. */
static void tell_harm(Timeline *timeline, Run *run, JobId job, bool shown) {
    if (!timeline->told || !has_source(timeline, job)) return;
    RecordHarm now = total_harm(run, job), harm = harm_between(&timeline->told[job], &now);
    now.duplicates = fmax(now.duplicates, timeline->told[job].duplicates);
    now.skipped = fmax(now.skipped, timeline->told[job].skipped);
    timeline->told[job] = now;
    if (shown && (harm.duplicates > 0 || harm.skipped > 0))
        timeline->format->harm(timeline->writer, run, &harm);
}

static void listen(void *context, Run *run, const Happening *happening) {
    Timeline *timeline = context;
    if (happening->type == HAPPENING_STEP_BEGIN) note_earlier_harm(timeline, run);
    bool shown = filter_passes(&timeline->filter, run, happening);
    if (happening->type == HAPPENING_COUNT) tell_harm(timeline, run, happening->job, shown);
    timeline->format->happening(timeline->writer, run, happening, shown);
    flush_if_full(timeline->out, timeline->options->flush);
}

static void list_failure(GString *out, const Scenario *scenario, const FailedCheck *failure) {
    ScriptLine line = script_line(scenario->script, failure->statement->line);
    append_for_terminal(out, line.file);
    g_string_append_printf(out, ":%u: at ", line.number);
    value_append_duration(out, failure->time_ms);
    append_text(out, ", ");
    append_failed_check(out, scenario, failure);
    append_text(out, "\n");
}

static void note_failure(void *context, Run *run, const FailedCheck *failure) {
    Timeline *timeline = context;
    if (timeline->outcome.failed_checks++ < MOST_LISTED_FAILURES)
        list_failure(timeline->outcome.failures, timeline->scenario, failure);
    if (!timeline->writer || !filter_includes(&timeline->filter, failure->target)) return;
    timeline->format->failure(timeline->writer, run, failure);
    flush_if_full(timeline->out, timeline->options->flush);
}

/* As run_advance(), but it never makes a run that has no `end` last longer than it would have. */
static void reach(Run *run, Millis time_ms) {
    while (run_step(run, time_ms)) {
    }
    const Scenario *scenario = run_scenario(run);
    Millis lasts_until_ms = scenario->end_ms;
    if (lasts_until_ms == NO_TIME && scenario->schedule.count)
        lasts_until_ms = scenario->statements.at[scenario->schedule.at[scenario->schedule.count - 1]].at_ms;
    if (MIN(time_ms, lasts_until_ms) > run_now(run)) run_advance(run, MIN(time_ms, lasts_until_ms));
}

static void tell_end(Timeline *timeline, Run *run) {
    if (timeline->format->end) timeline->format->end(timeline->writer, run);
    for (JobId job = 0; timeline->told && job < scenario_count(timeline->scenario, KIND_JOB); job++) {
        tell_harm(timeline, run, job, filter_includes(&timeline->filter, target_of(KIND_JOB, job)));
        flush_if_full(timeline->out, timeline->options->flush);
    }
}

/* Outside the stretch that is shown the run has no listener, and goes at its full speed. */
static void tell_run(Timeline *timeline, Run *run) {
    const TimelineOptions *options = timeline->options;
    if (options->from_ms > 0) reach(run, options->from_ms - 1);
    filter_init(&timeline->filter, timeline->scenario, options->jobs, options->engines);
    timeline->writer = timeline->format->open(timeline->out, timeline->scenario, options);
    run_listen(run, listen, timeline);
    reach(run, options->from_ms);
    note_earlier_harm(timeline, run);

    if (options->to_ms) reach(run, *options->to_ms);
    else run_finish(run);
    tell_end(timeline, run);

    g_clear_pointer(&timeline->writer, timeline->format->close);
    filter_clear(&timeline->filter);
    g_free(timeline->told);
    if (!options->to_ms) return;
    run_listen(run, NULL, timeline);
    run_finish(run);
}

RunOutcome timeline_write(GString *out, const Scenario *scenario, const TimelineOptions *options) {
    Timeline timeline = {
        .out = out,
        .scenario = scenario,
        .options = options,
        .format = options->format == TIMELINE_TEXT ? &TEXT_WRITER : &ROW_WRITER,
        .outcome.failures = g_string_new(NULL),
    };
    RunOptions run_options = {
        .number = MAX(options->run_number, FIRST_RUN), .on_failure = note_failure, .context = &timeline};
    g_autoptr(Run) run = run_new(scenario, &run_options);
    if (options->summary_only) run_finish(run);
    else tell_run(&timeline, run);

    Summary summary = summary_of(run, options, &timeline.outcome);
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++)
        timeline.outcome.warnings += (uint64_t)summary.warnings[warning];
    if (options->format == TIMELINE_TEXT) append_text_summary(out, &summary);
    else if (options->format == TIMELINE_JSONL) append_json_summary(out, &summary);
    else append_csv_summary(out, &summary);
    return timeline.outcome;
}

void run_outcome_clear(RunOutcome *outcome) {
    if (outcome->failures) g_string_free(outcome->failures, TRUE);
}
