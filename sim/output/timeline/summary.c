#include "output/timeline/summary.h"

#include "replay/inspect.h"

const CauseName SKIP_CAUSES[SKIP_CAUSE_COUNT] = {
    [SKIP_FOREIGN_OFFSET] = {"foreign-offset", "behind a foreign offset"},
    [SKIP_NO_READER] = {"no-reader", "pushed with no copy to take them"},
};

SkipCause skip_cause_of(const Scenario *scenario, JobId job) {
    SourceKind kind = scenario_source(scenario, scenario_job(scenario, job)->source)->kind;
    return kind == SOURCE_PUSH ? SKIP_NO_READER : SKIP_FOREIGN_OFFSET;
}

Summary summary_of(Run *run, const TimelineOptions *options, const RunOutcome *outcome) {
    Summary summary = {.run = run, .options = options, .outcome = outcome};
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++)
        summary.warnings[warning] = run_fleet_measure(run, measure_of_warning((Warning)warning));
    return summary;
}

uint32_t summary_job_count(const Summary *summary) {
    const IdArray *jobs = summary->options->jobs;
    return jobs ? jobs->count : scenario_count(run_scenario(summary->run), KIND_JOB);
}

JobId summary_job(const Summary *summary, uint32_t place) {
    return summary->options->jobs ? summary->options->jobs->at[place] : place;
}
