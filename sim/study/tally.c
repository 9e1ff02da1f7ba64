#include "study/tally.h"

#include "replay/inspect.h"
#include "study/chance.h"

#include <omp.h>

/* Threads meet after a batch of runs. Each makes runs for about this many jobs in it, which bounds the
 * memory. */
enum { BATCH_JOBS = 20000, FEWEST_IN_BATCH = 2, MOST_IN_BATCH = 1024 };
enum { WORK_OF_EMPTY_RUN = 32 };

/* A figure of one run that was not 0. A subject's wanted time comes before its shares. */
typedef struct {
    uint32_t subject, figure;
    double value;
} Finding;

typedef struct {
    ARRAY(Finding) findings;
    double work;
    bool finished, by_chance;
} Observation;

Tally *tally_new(const Scenario *scenario) {
    Tally *tally = g_new0(Tally, 1);
    tally->scenario = scenario;
    tally->subjects = scenario_count(scenario, KIND_JOB) + 1;
    tally->outage = chance_unseen_outage(scenario);
    tally->shares = g_new0(ShareSums, tally->subjects);
    return tally;
}

void tally_forget_runs(Tally *tally) {
    for (size_t figure = 0; figure < G_N_ELEMENTS(tally->kept); figure++) ARRAY_FREE(tally->kept[figure]);
}

void tally_free(Tally *tally) {
    tally_forget_runs(tally);
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++) g_free(tally->sums[figure]);
    g_free(tally->shares);
    g_free(tally);
}

static inline void add_finding(Observation *seen, uint32_t subject, unsigned figure, double value) {
    if (value != 0) ARRAY_PUSH(seen->findings, (Finding){subject, figure, value});
}

/* A job's figure, which also goes into the fleet's. */
static inline void note(Observation *seen, double *fleet, JobId job, unsigned figure, double value) {
    if (value == 0) return;
    add_finding(seen, job, figure, value);
    bool is_peak = figure < MEASURE_COUNT && MEASURES[figure].fold == FOLD_HIGHEST;
    fleet[figure] = is_peak ? fmax(fleet[figure], value) : fleet[figure] + value;
}

static void observe_job(Observation *seen, double *fleet, Run *run, JobId job) {
    JobTimes times = run_job_times(run, job);
    note(seen, fleet, job, FIGURE_WANTED, (double)times.wanted_ms);
    note(seen, fleet, job, MEASURE_AVAILABILITY, (double)(times.wanted_ms - times.running_ms));
    note(seen, fleet, job, MEASURE_FULL_STRENGTH, (double)(times.wanted_ms - times.full_strength_ms));
    note(seen, fleet, job, MEASURE_LONGEST_OUTAGE, (double)times.longest_outage_ms / SECOND_MS);
    if (times.running_ms < times.wanted_ms)
        for (DowntimeCause cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++)
            note(seen, fleet, job, FIGURE_DOWNTIME + cause, (double)run_downtime(run, job, cause));

    if (scenario_job(run_scenario(run), job)->source != NO_ID) {
        RecordFigures records = run_records(run, job);
        note(seen, fleet, job, MEASURE_PRODUCED, records.produced);
        note(seen, fleet, job, MEASURE_READ, records.read);
        note(seen, fleet, job, MEASURE_DISTINCT, records.distinct);
        note(seen, fleet, job, MEASURE_DUPLICATES, records.duplicates);
        note(seen, fleet, job, MEASURE_SKIPPED, records.skipped);
        note(seen, fleet, job, MEASURE_BACKLOG, records.backlog);
        note(seen, fleet, job, MEASURE_PEAK_BACKLOG, records.peak_backlog);
    }
}

/* What the hub counts, of which most kinds do not happen in a run, and what only the fleet has. */
static void observe_counts(Observation *seen, double *fleet, Run *run, uint32_t jobs) {
    for (Measure measure = MEASURE_MOVES; measure < MEASURE_COUNT; measure++) {
        if (!MEASURES[measure].is_metric) continue;
        fleet[measure] = run_fleet_measure(run, measure);
        if (fleet[measure] == 0 || MEASURES[measure].subject != OF_JOB) continue;
        for (JobId job = 0; job < jobs; job++)
            add_finding(seen, job, measure, run_job_measure(run, job, measure));
    }
}

static void observe(Observation *seen, Run *run) {
    const Scenario *scenario = run_scenario(run);
    uint32_t jobs = scenario_count(scenario, KIND_JOB);
    double fleet[FIGURE_COUNT] = {0};
    for (JobId job = 0; job < jobs; job++) observe_job(seen, fleet, run, job);

    observe_counts(seen, fleet, run, jobs);
    add_finding(seen, jobs, FIGURE_WANTED, fleet[FIGURE_WANTED]);
    for (unsigned figure = 0; figure < FIGURE_COUNT; figure++)
        if (figure != FIGURE_WANTED) add_finding(seen, jobs, figure, fleet[figure]);
    seen->work = (double)run_counts(run).steps + fleet[MEASURE_MOVES] + fleet[MEASURE_COMPLETED] +
                 fleet[MEASURE_OFFSET_LOSS] + jobs + scenario_count(scenario, KIND_ENGINE) +
                 WORK_OF_EMPTY_RUN;
    seen->by_chance = chance_in_run(run);
}

static void make_run(Observation *slot, const Scenario *scenario, uint64_t number, const Effort *effort) {
    slot->finished = false;
    if (effort_stopped(effort)) return;
    g_autoptr(Run) run = run_new(scenario, &(RunOptions){.number = number});
    while (run_step(run, NEVER))
        if (effort_stopped(effort)) return;
    run_finish(run);

    Observation seen = {slot->findings,
                        .finished = true}; /* slots lie side by side, and threads would jostle */
    seen.findings.count = 0;
    observe(&seen, run);
    *slot = seen;
}

static void keep(Tally *tally, const Finding *finding) {
    if (finding->figure > FIGURE_WANTED || tally->runs >= KEPT_RUNS) return;
    Series *series = &tally->kept[finding->figure];
    while (series->count < tally->runs) ARRAY_PUSH(*series, 0);
    ARRAY_PUSH(*series, finding->value);
}

static void add_run(Tally *tally, const Observation *seen) {
    double wanted_ms = 0, fleet_missed[2] = {0};
    ARRAY_FOR_EACH (finding, seen->findings) {
        bool of_fleet = finding->subject == tally->subjects - 1;
        if (!tally->sums[finding->figure]) tally->sums[finding->figure] = g_new0(Sums, tally->subjects);
        sums_add(&tally->sums[finding->figure][finding->subject], finding->value);
        if (of_fleet) keep(tally, finding);
        if (finding->figure == FIGURE_WANTED) wanted_ms = finding->value;
        if (finding->figure != MEASURE_AVAILABILITY && finding->figure != MEASURE_FULL_STRENGTH) continue;

        unsigned share = finding->figure - MEASURE_AVAILABILITY;
        ShareSums *sums = &tally->shares[finding->subject];
        sums->products[share] +=
            finding->value * (wanted_ms - tally->sums[FIGURE_WANTED][finding->subject].first);
        sums->worst[share] = fmax(sums->worst[share], finding->value / wanted_ms);
        if (of_fleet) fleet_missed[share] = finding->value / wanted_ms;
    }
    double *worst = tally->worst_run_missed;
    if (!tally->runs || fleet_missed[0] > worst[0] ||
        (fleet_missed[0] == worst[0] && fleet_missed[1] > worst[1])) {
        tally->worst_run = FIRST_RUN + tally->runs;
        memcpy(worst, fleet_missed, sizeof fleet_missed);
    }
    tally->by_chance |= seen->by_chance;
    tally->work += seen->work;
    tally->runs++;
}

void tally_extend(Tally *tally, uint64_t runs, const Effort *effort) {
    if (tally->runs >= runs) return;
    uint32_t each = CLAMP(BATCH_JOBS / tally->subjects, FEWEST_IN_BATCH, MOST_IN_BATCH);
    uint32_t slots = (uint32_t)MIN(each * (uint32_t)effort_threads(effort), runs - tally->runs);
    g_autofree Observation *batch = g_new0(Observation, slots);

    while (tally->runs < runs && !effort_stopped(effort)) {
        uint32_t count = (uint32_t)MIN(slots, runs - tally->runs);
#pragma omp parallel for schedule(dynamic) num_threads(effort_threads(effort))
        for (uint32_t i = 0; i < count; i++) {
            uint64_t place = tally->runs + i;
            if (!omp_get_thread_num()) effort_report(effort, (double)place / (double)runs, place);
            make_run(&batch[i], tally->scenario, FIRST_RUN + place, effort);
        }
        /* Runs beyond an unfinished one are dropped: to keep them would favour the runs that end soonest. */
        for (uint32_t i = 0; i < count && batch[i].finished; i++) add_run(tally, &batch[i]);
    }
    for (uint32_t i = 0; i < slots; i++) ARRAY_FREE(batch[i].findings);
}
