#include "study/plan/observation.h"

#include "replay/inspect.h"
#include "study/chance.h"

enum { WORK_OF_EMPTY_RUN = 32 };

static inline void add_sighting(Observation *seen, uint32_t subject, unsigned figure, double value) {
    if (value != 0) ARRAY_PUSH(seen->sightings, (Sighting){subject, figure, value});
}

/* A job's figure, which also goes into the fleet's. */
static inline void note(Observation *seen, double *fleet, JobId job, unsigned figure, double value) {
    if (value == 0) return;
    add_sighting(seen, job, figure, value);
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
            add_sighting(seen, job, measure, run_job_measure(run, job, measure));
    }
}

static void observe(Observation *seen, Run *run) {
    const Scenario *scenario = run_scenario(run);
    uint32_t jobs = scenario_count(scenario, KIND_JOB);
    double fleet[FIGURE_COUNT] = {0};
    for (JobId job = 0; job < jobs; job++) observe_job(seen, fleet, run, job);

    observe_counts(seen, fleet, run, jobs);
    add_sighting(seen, jobs, FIGURE_WANTED, fleet[FIGURE_WANTED]);
    for (unsigned figure = 0; figure < FIGURE_COUNT; figure++)
        if (figure != FIGURE_WANTED) add_sighting(seen, jobs, figure, fleet[figure]);
    seen->work = (double)run_counts(run).steps + fleet[MEASURE_MOVES] + fleet[MEASURE_COMPLETED] +
                 fleet[MEASURE_OFFSET_LOSS] + jobs + scenario_count(scenario, KIND_ENGINE) +
                 WORK_OF_EMPTY_RUN;
    seen->by_chance = chance_in_run(run);
}

bool observe_run(Observation *seen, const Scenario *scenario, uint64_t number, const Effort *effort) {
    g_autoptr(Run) run = run_new(scenario, &(RunOptions){.number = number});
    do {
        if (effort_stopped(effort)) return false;
    } while (run_step(run, NEVER));
    run_finish(run);

    Observation own = {.sightings =
                           seen->sightings}; /* observations lie side by side, where threads would jostle */
    own.sightings.count = 0;
    observe(&own, run);
    *seen = own;
    return true;
}
