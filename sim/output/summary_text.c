/* The summary for people: a few jobs in a table, then the fleet in a few lines, however large it is. */
#include "output/colour.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/layout.h"
#include "output/summary.h"
#include "replay/inspect.h"

#include <math.h>

enum { MOST_ROWS = 12, WORST_ROWS = 5, TOPIC_WIDTH = 16 };

typedef struct {
    JobId job;
    double harmed_records;
    Millis downtime_ms, short_ms;
} JobTrouble;

typedef struct {
    uint32_t by_status[STATUS_DEGRADED + 1];
    uint64_t copies;
    double downtime_ms[DOWNTIME_CAUSE_COUNT];
    bool has_records;
    RecordFigures records;
    double skipped_by[SKIP_CAUSE_COUNT];
} Totals;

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

static void add_records(Totals *totals, Run *run, JobId job) {
    RecordFigures records = run_records(run, job);
    totals->has_records = true;
    totals->records.produced += records.produced;
    totals->records.distinct += records.distinct;
    totals->records.duplicates += records.duplicates;
    totals->records.skipped += records.skipped;
    totals->records.backlog += records.backlog;
    totals->skipped_by[skip_cause_of(run_scenario(run), job)] += records.skipped;
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++)
        totals->records.duplicates_by[cause] += records.duplicates_by[cause];
}

static Totals add_up(Run *run) {
    Totals totals = {0};
    for (JobId job = 0; job < scenario_count(run_scenario(run), KIND_JOB); job++) {
        JobView view = run_job(run, job);
        totals.by_status[view.status]++;
        totals.copies += view.copies;
        if (view.settings->source != NO_ID) add_records(&totals, run, job);
        JobTimes times = run_job_times(run, job);
        for (unsigned cause = 0; times.running_ms < times.wanted_ms && cause < DOWNTIME_CAUSE_COUNT; cause++)
            totals.downtime_ms[cause] += (double)run_downtime(run, job, (DowntimeCause)cause);
    }
    return totals;
}

static JobTrouble trouble_of(Run *run, JobId job) {
    JobTimes times = run_job_times(run, job);
    JobTrouble trouble = {job, 0, times.wanted_ms - times.running_ms,
                          times.wanted_ms - times.full_strength_ms};
    if (scenario_job(run_scenario(run), job)->source == NO_ID) return trouble;
    RecordFigures records = run_records(run, job);
    trouble.harmed_records = records.duplicates + records.skipped;
    return trouble;
}

static bool is_worse(const JobTrouble *one, const JobTrouble *other) {
    if (one->harmed_records != other->harmed_records) return one->harmed_records > other->harmed_records;
    if (one->downtime_ms != other->downtime_ms) return one->downtime_ms > other->downtime_ms;
    return one->short_ms > other->short_ms;
}

/* All the jobs if they are few, or else the worst of those that had any trouble. Gives their number. */
static uint32_t choose_rows(const Summary *summary, JobId *jobs) {
    uint32_t count = summary_job_count(summary);
    if (count <= MOST_ROWS) {
        for (uint32_t place = 0; place < count; place++) jobs[place] = summary_job(summary, place);
        return count;
    }
    JobTrouble worst[WORST_ROWS + 1] = {0};
    uint32_t found = 0;
    for (uint32_t place = 0; place < count; place++) {
        JobTrouble trouble = trouble_of(summary->run, summary_job(summary, place));
        uint32_t rank = WORST_ROWS;
        for (; rank && is_worse(&trouble, &worst[rank - 1]); rank--) worst[rank] = worst[rank - 1];
        worst[rank] = trouble;
        if (rank < WORST_ROWS && found < WORST_ROWS) found++;
    }
    for (uint32_t rank = 0; rank < found; rank++) jobs[rank] = worst[rank].job;
    return found;
}

static void append_job_table(GString *out, const Summary *summary, bool with_records) {
    static const Measure COLUMNS[] = {MEASURE_STATUS,        MEASURE_INSTANCES,      MEASURE_AVAILABILITY,
                                      MEASURE_FULL_STRENGTH, MEASURE_LONGEST_OUTAGE, MEASURE_MOVES,
                                      MEASURE_DUPLICATES,    MEASURE_SKIPPED};
    size_t columns = G_N_ELEMENTS(COLUMNS) - (with_records ? 0 : 2);
    JobId jobs[MOST_ROWS];
    uint32_t count = choose_rows(summary, jobs);
    if (!count) return;

    g_autoptr(GString) rows = g_string_new(count < summary_job_count(summary) ? "worst jobs" : "job");
    for (size_t column = 0; column < columns; column++)
        g_string_append_printf(rows, "\t%s", MEASURES[COLUMNS[column]].name);
    for (const JobId *job = jobs; job < jobs + count; job++) {
        append_text(rows, "\n");
        append_for_terminal(rows, scenario_name(run_scenario(summary->run), KIND_JOB, *job));
        for (size_t column = 0; column < columns; column++) {
            append_text(rows, "\t");
            append_measure(rows, COLUMNS[column], run_job_measure(summary->run, *job, COLUMNS[column]));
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

static void describe_availability(GString *line, Run *run, const Totals *totals) {
    double availability = run_fleet_measure(run, MEASURE_AVAILABILITY), downtime_ms = 0;
    if (isnan(availability)) return;
    append_share(line, availability);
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
    Totals totals = add_up(summary->run);
    append_title(out, summary);
    append_job_table(out, summary, totals.has_records);

    g_autoptr(GString) line = g_string_new(NULL);
    describe_jobs(line, &totals);
    append_topic(out, "All jobs", line);
    describe_engines(line, summary->run);
    append_topic(out, "Engines", line);
    describe_availability(line, summary->run, &totals);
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
