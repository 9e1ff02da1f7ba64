#include "output/timeline/summary_totals.h"

#include "output/record_sums.h"
#include "replay/inspect.h"

/* Gives how many were duplicated or skipped. */
static double add_records(Totals *totals, Run *run, JobId job) {
    RecordFigures records = run_records(run, job);
    totals->has_records = true;
    records_add(&totals->records, records);
    totals->skipped_by[skip_cause_of(run_scenario(run), job)] += records.skipped;
    return records.duplicates + records.skipped;
}

static JobTrouble add_job(Totals *totals, Run *run, JobId job) {
    JobView view = run_job(run, job);
    totals->by_status[view.status]++;
    totals->copies += view.copies;
    totals->any_wanted |= view.wanted;

    JobTimes times = run_job_times(run, job);
    JobTrouble trouble = {job, 0, times.wanted_ms - times.running_ms,
                          times.wanted_ms - times.full_strength_ms};
    totals->wanted_ms += (double)times.wanted_ms;
    totals->running_ms += (double)times.running_ms;
    Millis unexplained_ms = trouble.downtime_ms;
    for (unsigned cause = 0; unexplained_ms && cause < DOWNTIME_CAUSE_COUNT; cause++) {
        Millis downtime_ms = run_downtime(run, job, (DowntimeCause)cause);
        totals->downtime_ms[cause] += (double)downtime_ms;
        unexplained_ms -= downtime_ms;
    }
    if (view.settings->source != NO_ID) trouble.harmed_records = add_records(totals, run, job);
    return trouble;
}

static bool is_worse(const JobTrouble *one, const JobTrouble *other) {
    if (one->harmed_records != other->harmed_records) return one->harmed_records > other->harmed_records;
    if (one->downtime_ms != other->downtime_ms) return one->downtime_ms > other->downtime_ms;
    return one->short_ms > other->short_ms;
}

/* Places that are not yet taken hold no trouble at all, so a job with none never enters. */
static void list_if_among_worst(Totals *totals, const JobTrouble *trouble) {
    uint32_t rank = WORST_JOBS;
    for (; rank && is_worse(trouble, &totals->listed[rank - 1]); rank--)
        totals->listed[rank] = totals->listed[rank - 1];
    if (rank == WORST_JOBS) return;
    totals->listed[rank] = *trouble;
    totals->listed_count = MIN(totals->listed_count + 1, WORST_JOBS);
}

Totals totals_of(const Summary *summary) {
    Totals totals = {0};
    uint32_t jobs = scenario_count(run_scenario(summary->run), KIND_JOB), chosen = summary_job_count(summary);
    for (JobId job = 0, place = 0; job < jobs; job++) {
        JobTrouble trouble = add_job(&totals, summary->run, job);
        if (place == chosen || summary_job(summary, place) != job) continue;
        place++;
        if (chosen <= MOST_LISTED_JOBS) totals.listed[totals.listed_count++] = trouble;
        else list_if_among_worst(&totals, &trouble);
    }
    return totals;
}
