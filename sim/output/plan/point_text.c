#include "output/plan/point_text.h"

#include "output/colour.h"
#include "output/columns.h"
#include "output/escape.h"
#include "output/figures.h"

#include <inttypes.h>

enum { WORST_JOBS = 5, FEW_RUNS = 30 };

void append_estimate(GString *out, Measure measure, double value) {
    append_measure(out, measure,
                   MEASURES[measure].type == VALUE_AMOUNT && value >= 1000 ? round(value) : value);
}

void append_interval_ends(GString *out, Measure measure, const Interval *interval) {
    if (!(interval->low < interval->high)) return;
    g_autoptr(GString) low = g_string_new(NULL), high = g_string_new(NULL);
    append_estimate(low, measure, interval->low);
    append_estimate(high, measure, interval->high);
    if (isinf(interval->high)) g_string_append_printf(out, "%s or more", low->str);
    else if (g_string_equal(low, high)) g_string_append_printf(out, "about %s", low->str);
    else g_string_append_printf(out, "%s to %s", low->str, high->str);
}

void append_yearly_downtime(GString *out, double share) {
    double downtime_ms = (1 - share) * YEAR_MS;
    if (downtime_ms >= SECOND_MS) downtime_ms = round(downtime_ms / SECOND_MS) * SECOND_MS;
    if (!isnan(share)) append_rough_duration(out, downtime_ms);
}

static void append_with_interval(GString *out, Measure measure, const Interval *interval) {
    append_estimate(out, measure, interval->mean);
    if (!(interval->low < interval->high)) return;
    g_string_append(out, " (");
    append_interval_ends(out, measure, interval);
    g_string_append_c(out, ')');
}

void append_point_answer(GString *out, const Point *point) {
    Interval availability = point_estimate(point, FLEET, MEASURE_AVAILABILITY);
    if (isnan(availability.mean)) {
        g_string_append(out, "No job was wanted for any time, so there is no availability. Is a `start` or "
                             "an `end` missing?\n");
        return;
    }
    g_string_append(out, "Expect availability of ");
    append_with_interval(out, MEASURE_AVAILABILITY, &availability);
    g_string_append(out, ": ");
    if (availability.low == 1) {
        g_string_append(out, "no downtime.\n");
        return;
    }
    if (availability.mean == 1) g_string_append(out, "at most ");
    append_yearly_downtime(out, availability.mean < 1 ? availability.mean : availability.low);
    g_string_append_printf(out, " of downtime a year%s.\n", point->tally->jobs > 1 ? " per job" : "");
}

void append_point_runs(GString *out, const Point *point) {
    static const char *const WHY[STOP_COUNT] = {
        [STOP_AS_ASKED] = "",
        [STOP_NO_CHANCE] = ", since nothing is left to chance",
        [STOP_ANSWERED] = ", which was enough",
        [STOP_HOPELESS] = ", after which it was hopeless",
        [STOP_IN_DOUBT] = "; it is a close call, and --runs makes more",
        [STOP_WORK_LIMIT] = ", the most that it makes unasked; --runs makes more",
        [STOP_INTERRUPTED] = ", when it was interrupted",
    };
    g_string_append(out, "From ");
    append_counted(out, (double)point->tally->runs, "run", "runs");
    if (point->scenario->end_ms != NO_TIME) {
        g_string_append(out, " of ");
        append_rough_duration(out, (double)point->scenario->end_ms);
    }
    g_string_append_printf(out, "%s. Intervals are 95%%.\n", WHY[point->stop]);
}

static void append_evidence(GString *out, const Point *point, uint32_t place) {
    const Requirement *requirement = &point->requirements->at[place];
    const Ruling *ruling = &point->rulings[place];
    if (point->judged_jobs[place]) {
        append_for_terminal(out, point->judged_jobs[place]);
        g_string_append(out, " has ");
    }
    if (isnan(ruling->interval.mean)) {
        g_string_append(out, "no wanted time to measure it by");
    } else if (requirement_forbids(requirement) && ruling->verdict == VERDICT_MET) {
        g_string_append(out, "none in ");
        append_counted(out, (double)point->tally->runs, "run", "runs");
        if (ruling->interval.high == 0) return;
        g_string_append(out, ", though up to ");
        append_share(out, fmin(point->confidence.unseen / (double)point->tally->runs, 1));
        g_string_append(out, " of runs may have some");
    } else {
        append_with_interval(out, requirement->measure, &ruling->interval);
        if (ruling->verdict == VERDICT_NOT_PROVEN) g_string_append(out, ", which reaches across the bound");
    }
}

void append_point_rulings(GString *out, const Point *point, bool only_unmet, bool colour) {
    static const char *const WORDS[VERDICT_COUNT] = {"fails", "is not proven", "is met"};
    static const char *const COLOURS[VERDICT_COUNT] = {COLOUR_RED, COLOUR_YELLOW, COLOUR_GREEN};
    for (uint32_t i = 0; i < point->requirements->count; i++) {
        const Ruling *ruling = &point->rulings[i];
        if (only_unmet && ruling->verdict == VERDICT_MET) continue;
        g_string_append(out, "  ");
        append_for_terminal(out, point->requirements->at[i].text);
        g_string_append_c(out, ' ');
        append_coloured(out, colour, COLOURS[ruling->verdict], WORDS[ruling->verdict]);
        g_string_append(out, ": ");
        append_evidence(out, point, i);
        g_string_append_c(out, '\n');
    }
}

static void append_metrics(GString *out, const Point *point) {
    g_autoptr(Columns) table = columns_new("lrrrrr");
    COLUMNS_TEXTS(table, "all jobs, in a run", "mean", "95% interval", "median", "95th percentile", "worst");
    FOR_EACH_METRIC (measure) {
        bool follows_from_others = measure == MEASURE_READ || measure == MEASURE_DISTINCT;
        if (follows_from_others ||
            (!measure_is_share(measure) && !tally_sums(point->tally, FLEET, measure)->nonzero))
            continue;
        Interval interval = point_estimate(point, FLEET, measure);
        COLUMNS_TEXTS(table, MEASURES[measure].name);
        append_estimate(columns_cell(table), measure, interval.mean);
        append_interval_ends(columns_cell(table), measure, &interval);
        const Sums *sums = tally_sums(point->tally, FLEET, measure);
        bool varies = sample_of(sums, point->tally->runs).variance > 0;
        double spread[] = {point->spreads[measure].median, point->spreads[measure].p95,
                           estimate_worst(point->tally, FLEET, measure)};
        for (size_t i = 0; i < G_N_ELEMENTS(spread); i++) {
            GString *cell = columns_cell(table);
            if (varies) append_estimate(cell, measure, spread[i]);
        }
    }
    g_string_append_c(out, '\n');
    append_columns(out, table);
}

/* Rounding makes it neither none nor all. */
static void append_whole_percent(GString *out, double part) {
    long percent = lround(100 * part);
    if (!percent) g_string_append(out, "under 1%");
    else if (percent == 100 && part < 1) g_string_append(out, "over 99%");
    else g_string_append_printf(out, "%ld%%", percent);
}

/* "no backup 80%, queued 20%": the `most` greatest. */
static void append_causes(GString *out, const Tally *tally, JobId job, int most) {
    double parts[DOWNTIME_CAUSE_COUNT], total = estimate_figure(tally, job, MEASURE_AVAILABILITY);
    for (unsigned cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++)
        parts[cause] = estimate_figure(tally, job, FIGURE_DOWNTIME + cause) / total;
    for (int shown = 0; shown < most; shown++) {
        unsigned greatest = 0;
        for (unsigned cause = 1; cause < DOWNTIME_CAUSE_COUNT; cause++)
            if (parts[cause] > parts[greatest]) greatest = cause;
        if (!(parts[greatest] > 0)) return;
        g_string_append_printf(out, "%s%s ", shown ? ", " : "", DOWNTIME_CAUSES[greatest].words);
        append_whole_percent(out, parts[greatest]);
        parts[greatest] = 0;
    }
}

void append_point_causes(GString *out, const Point *point, const char *opening) {
    if (!tally_sums(point->tally, FLEET, MEASURE_AVAILABILITY)->nonzero) return;
    g_string_append(out, opening);
    append_causes(out, point->tally, FLEET, DOWNTIME_CAUSE_COUNT);
    g_string_append(out, ".\n");
}

/* The jobs with the most downtime for their wanted time, the worst first. Gives their number. */
static uint32_t find_worst_jobs(const Tally *tally, JobId worst[WORST_JOBS]) {
    double missed[WORST_JOBS] = {0};
    uint32_t count = 0;
    for (JobId job = 0; job < tally->jobs; job++) {
        double share =
            estimate_figure(tally, job, MEASURE_AVAILABILITY) / estimate_figure(tally, job, FIGURE_WANTED);
        if (!(share > missed[WORST_JOBS - 1])) continue;
        uint32_t place = count < WORST_JOBS ? count++ : WORST_JOBS - 1;
        for (; place > 0 && share > missed[place - 1]; place--) {
            missed[place] = missed[place - 1];
            worst[place] = worst[place - 1];
        }
        missed[place] = share;
        worst[place] = job;
    }
    return count;
}

void append_point_details(GString *out, const Point *point) {
    append_metrics(out, point);
    JobId worst[WORST_JOBS];
    uint32_t count = find_worst_jobs(point->tally, worst);
    if (!count) return;
    g_autoptr(Columns) table = columns_new("lrrrl");
    COLUMNS_TEXTS(table, "worst jobs", "availability", "95% interval", "down a year", "because of");
    for (const JobId *job = worst; job < worst + count; job++) {
        Interval availability = point_estimate(point, *job, MEASURE_AVAILABILITY);
        append_for_terminal(columns_cell(table), scenario_name(point->scenario, KIND_JOB, *job));
        append_share(columns_cell(table), availability.mean);
        append_interval_ends(columns_cell(table), MEASURE_AVAILABILITY, &availability);
        append_yearly_downtime(columns_cell(table), availability.mean);
        append_causes(columns_cell(table), point->tally, *job, 2);
    }
    g_string_append_c(out, '\n');
    append_columns(out, table);
    append_point_causes(out, point, "\nAll downtime, by cause: ");
}

void append_point_caveat(GString *out, const Point *point) {
    const Tally *tally = point->tally;
    const Sums *downtime = tally_sums(tally, FLEET, MEASURE_AVAILABILITY);
    double wanted_ms = tally_sums(tally, FLEET, FIGURE_WANTED)->highest;
    bool varies = sample_of(downtime, tally->runs).variance > 0;
    if (wanted_ms == 0 || tally->outage.usual == 0 || (varies && downtime->nonzero >= FEW_RUNS)) return;
    if (tally->runs == 1) {
        g_string_append(out, "\nOne run cannot show how runs vary, so it bounds nothing.\n");
        return;
    }
    if (varies) {
        g_string_append(out, downtime->nonzero < tally->runs ? "\nOnly " : "\nThere are only ");
        append_counted(out, (double)downtime->nonzero, "run", "runs");
        g_string_append(out, downtime->nonzero < tally->runs ? " saw an outage" : "");
        g_string_append(out, ", so the mean is rough: go by the interval. It allows for more outages\n"
                             "than were seen, and assumes that each lasts ");
    } else {
        g_string_append(out,
                        downtime->nonzero ? "\nChance added no outage to any run" : "\nNo run saw an outage");
        g_string_append(out, ", which does not prove that there are none. The interval allows for three\n"
                             "in all that time, and assumes that each lasts ");
    }
    append_rough_duration(out, fmin(varies ? tally->outage.tail : tally->outage.usual, wanted_ms));
    if (varies && tally->outage.tail > tally->outage.usual)
        g_string_append(out, ", since a `for=` has a long tail.\n");
    else g_string_append(out, " (the longest mean `for=` plus the heartbeat timeout).\n");
}

void append_point_replay(GString *out, const Point *point, const char *command) {
    double availability = estimate_worst(point->tally, FLEET, MEASURE_AVAILABILITY);
    if (isnan(availability)) return;
    double full_strength = estimate_worst(point->tally, FLEET, MEASURE_FULL_STRENGTH);
    Measure share = availability == 1 && full_strength < 1 ? MEASURE_FULL_STRENGTH : MEASURE_AVAILABILITY;
    g_string_append_printf(out, "\nReplay the worst run, with %s of ", MEASURES[share].name);
    append_share(out, estimate_worst(point->tally, FLEET, share));
    g_string_append(out, ":\n  ");
    append_for_terminal(out, command);
    g_string_append_printf(out, " --run %" PRIu64 "\n", point->tally->worst_run);
}
