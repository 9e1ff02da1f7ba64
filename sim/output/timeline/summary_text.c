/* The summary for people: a few jobs in a table, then the fleet in a few lines, however large it is. */
#include "output/colour.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/timeline/summary_totals.h"
#include "replay/inspect.h"

enum { TOPIC_WIDTH = 16 };

/* One of the shares in which a total is split. */
typedef struct {
    double amount;
    const char *words;
} Part;

typedef void AppendAmount(GString *out, double amount);

/* "3 active, 1 queued": those that are not 0. */
static void append_parts(GString *out, const Part *parts, size_t count, AppendAmount *append,
                         const char *link) {
    const char *lead = "";
    for (const Part *part = parts; part < parts + count; part++) {
        if (part->amount == 0) continue;
        append_text(out, lead);
        append(out, part->amount);
        append_text(out, link);
        append_text(out, part->words);
        lead = ", ";
    }
}

/* In brackets. A sole cause does not repeat the total. */
static void append_causes(GString *out, const Part *parts, size_t count, AppendAmount *append,
                          const char *link) {
    const Part *last = NULL;
    size_t present = 0;
    for (const Part *part = parts; part < parts + count; part++)
        if (part->amount > 0) last = part, present++;
    if (!last) return;
    append_text(out, " (");
    if (present > 1) {
        append_parts(out, parts, count, append, link);
    } else {
        append_text(out, link + strspn(link, ": "));
        append_text(out, last->words);
    }
    append_text(out, ")");
}

void append_reread_causes(GString *out, const double by_cause[REREAD_CAUSE_COUNT]) {
    Part parts[REREAD_CAUSE_COUNT];
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++)
        parts[cause] = (Part){by_cause[cause], REREAD_CAUSES[cause].words};
    append_causes(out, parts, REREAD_CAUSE_COUNT, append_grouped, " from ");
}

static void append_job_table(GString *out, const Summary *summary, const Totals *totals) {
    static const Measure COLUMNS[] = {MEASURE_STATUS,        MEASURE_INSTANCES,      MEASURE_AVAILABILITY,
                                      MEASURE_FULL_STRENGTH, MEASURE_LONGEST_OUTAGE, MEASURE_MOVES,
                                      MEASURE_DUPLICATES,    MEASURE_SKIPPED};
    size_t columns = G_N_ELEMENTS(COLUMNS) - (totals->has_records ? 0 : 2);
    uint32_t count = totals->listed_count;
    if (!count) return;

    g_autoptr(GString) rows = g_string_new(count < summary_job_count(summary) ? "worst jobs" : "job");
    for (size_t column = 0; column < columns; column++)
        g_string_append_printf(rows, "\t%s", MEASURES[COLUMNS[column]].name);
    for (const JobTrouble *row = totals->listed; row < totals->listed + count; row++) {
        append_text(rows, "\n");
        append_for_terminal(rows, scenario_name(run_scenario(summary->run), KIND_JOB, row->job));
        for (size_t column = 0; column < columns; column++) {
            append_text(rows, "\t");
            append_measure(rows, COLUMNS[column], run_job_measure(summary->run, row->job, COLUMNS[column]));
        }
    }
    append_table(out, rows->str, "llrrrrrrr", 2);
    append_text(out, "\n");
}

static void describe_jobs(GString *line, const Totals *totals) {
    Part parts[] = {{totals->by_status[STATUS_ACTIVE], "active"},
                    {totals->by_status[STATUS_DEGRADED], "degraded"},
                    {totals->by_status[STATUS_QUEUED], "queued"},
                    {totals->by_status[STATUS_INACTIVE], "inactive"}};
    append_parts(line, parts, G_N_ELEMENTS(parts), append_grouped, " ");
    if (!line->len) return;
    append_text(line, "; ");
    append_counted(line, (double)totals->copies, "instance running", "instances running");
}

static void append_fleet_measure(GString *line, Run *run, const char *lead, Measure measure) {
    append_text(line, lead);
    append_measure(line, measure, run_fleet_measure(run, measure));
}

static void describe_engines(GString *line, Run *run) {
    Part parts[] = {{0, "up"}, {0, "down"}, {0, "cut off"}, {0, "not registered"}};
    for (EngineId engine = 0; engine < scenario_count(run_scenario(run), KIND_ENGINE); engine++)
        parts[run_engine(run, engine).condition].amount++;
    append_parts(line, parts, G_N_ELEMENTS(parts), append_grouped, " ");
    if (!line->len) return;
    append_fleet_measure(line, run, "; peak load ", MEASURE_PEAK_LOAD);
    append_fleet_measure(line, run, "; engine-hours ", MEASURE_ENGINE_HOURS);
    if (run_fleet_measure(run, MEASURE_COST) > 0) append_fleet_measure(line, run, "; cost ", MEASURE_COST);
}

static void describe_availability(GString *line, const Totals *totals) {
    if (totals->wanted_ms == 0) {
        if (totals->by_status[STATUS_INACTIVE] && !totals->any_wanted)
            append_text(line, "none, as no job ran; `at 0 start *` starts them all");
        return;
    }
    append_share(line, totals->running_ms / totals->wanted_ms);
    double downtime_ms = 0;
    Part parts[DOWNTIME_CAUSE_COUNT];
    for (unsigned cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++) {
        parts[cause] = (Part){totals->downtime_ms[cause], DOWNTIME_CAUSES[cause].words};
        downtime_ms += totals->downtime_ms[cause];
    }
    if (downtime_ms == 0) return;
    append_text(line, "; jobs were down for ");
    append_rough_duration(line, downtime_ms);
    append_causes(line, parts, DOWNTIME_CAUSE_COUNT, append_rough_duration, ": ");
}

static void describe_records(GString *line, const Totals *totals) {
    if (!totals->has_records) return;
    append_grouped(line, totals->records.produced);
    append_text(line, " produced, ");
    append_grouped(line, totals->records.distinct);
    append_text(line, " of them read, ");
    append_grouped(line, totals->records.backlog);
    append_text(line, " still waiting");
}

static void describe_duplicates(GString *line, const Totals *totals) {
    if (!totals->has_records) return;
    append_grouped(line, totals->records.duplicates);
    append_reread_causes(line, totals->records.duplicates_by);
}

static void describe_skipped(GString *line, const Totals *totals) {
    if (!totals->has_records) return;
    append_grouped(line, totals->records.skipped);
    Part parts[SKIP_CAUSE_COUNT];
    for (unsigned cause = 0; cause < SKIP_CAUSE_COUNT; cause++)
        parts[cause] = (Part){totals->skipped_by[cause], SKIP_CAUSES[cause].words};
    append_causes(line, parts, SKIP_CAUSE_COUNT, append_grouped, " ");
}

static void describe_warnings(GString *line, const Summary *summary) {
    Part parts[WARNING_COUNT];
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++)
        parts[warning] = (Part){summary->warnings[warning], WARNINGS[warning].code};
    append_parts(line, parts, WARNING_COUNT, append_grouped, " ");
    if (!line->len) append_text(line, "none");
    if (summary->warnings[WARNING_OFFSET_LOSS] == 0) return;
    append_text(line, "; ");
    append_counted(line, run_fleet_measure(summary->run, MEASURE_OFFSETS_LOST), "offset lost for good",
                   "offsets lost for good");
}

static void describe_checks(GString *line, const Summary *summary) {
    double made = (double)run_counts(summary->run).checks, failed = (double)summary->outcome->failed_checks;
    if (made == 0) return;
    append_grouped(line, made);
    append_text(line, " checked, ");
    append_grouped(line, failed);
    append_text(line, failed > 0 ? " FAILED" : " failed");
}

/* Writes the line under its topic, unless it is empty, and then empties it. */
static void append_topic(GString *out, const char *topic, GString *line) {
    if (!line->len) return;
    g_string_append_printf(out, "  %-*s", TOPIC_WIDTH - 2, topic);
    append_wrapped_list(out, line->str, TOPIC_WIDTH, PAGE_WIDTH);
    g_string_truncate(line, 0);
}

static void append_title(GString *out, const Summary *summary) {
    const TimelineOptions *options = summary->options;
    bool narrowed = options->from_ms || options->to_ms || options->jobs || options->engines;
    append_colour(out, options->colour, COLOUR_BOLD);
    append_text(out, narrowed ? "Summary of the whole run, after " : "Summary after ");
    append_rough_duration(out, (double)run_now(summary->run));
    append_colour(out, options->colour, COLOUR_OFF);
    append_text(out, "\n");
}

void append_text_summary(GString *out, const Summary *summary) {
    Totals totals = totals_of(summary);
    append_title(out, summary);
    append_job_table(out, summary, &totals);

    g_autoptr(GString) line = g_string_new(NULL);
    describe_jobs(line, &totals);
    append_topic(out, "All jobs", line);
    describe_engines(line, summary->run);
    append_topic(out, "Engines", line);
    describe_availability(line, &totals);
    append_topic(out, "Availability", line);
    describe_records(line, &totals);
    append_topic(out, "Records", line);
    describe_duplicates(line, &totals);
    append_topic(out, "Duplicates", line);
    describe_skipped(line, &totals);
    append_topic(out, "Skipped", line);
    describe_warnings(line, summary);
    append_topic(out, "Warnings", line);
    describe_checks(line, summary);
    append_topic(out, "Expectations", line);
}
