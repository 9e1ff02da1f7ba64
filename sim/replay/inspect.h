/* Questions to a run, as it stands. */
#pragma once

#include "model/states.h"
#include "replay/run.h"

const Scenario *run_scenario(const Run *run);
Millis run_now(const Run *run);

/* The run's own table, which the `labels` of the views below refer to. */
const LabelSets *run_label_sets(const Run *run);

typedef struct {
    const EngineSettings *settings;
    EngineCondition condition;
    EngineUse use;
    unsigned blocks; /* those Blocks that hold for every job */
} EngineView;

typedef struct {
    const JobSettings *settings; /* valid until the next step */
    JobStatus status;
    bool wanted;
    bool holds_no_position; /* its source is partitioned or push (O3) */
    bool gave_up;           /* F5 stopped it */
    uint32_t copies;        /* really running, orphans included */
    uint32_t orphans;
    uint32_t assigned, healthy;
    uint32_t highest_number; /* no instance above it is assigned or has an offset */
} JobView;

typedef struct {
    EngineId engine;      /* NO_ID if it is not assigned */
    EngineId last_engine; /* NO_ID if it has no offset */
    bool running, failed, stranded;
} InstanceView;

EngineView run_engine(const Run *run, EngineId id);
JobView run_job(const Run *run, JobId id);
InstanceView run_instance(const Run *run, JobId id, uint32_t number);

/* Y2: the failed instances that nothing moves, since the job has no failover and their engine is responsive.
 */
uint32_t run_failed_in_place(const Run *run, JobId id);

/* Replaces `engines` with those of MEASURE_ON or MEASURE_ASSIGNED, ascending. */
void run_job_engines(const Run *run, JobId id, Measure measure, IdArray *engines);

/* Replaces `jobs` with those that have an instance or an orphan on the engine, ascending. */
void run_engine_jobs(const Run *run, EngineId id, IdArray *jobs);

/* Every Block between this engine and a further instance of this job. */
unsigned run_verdict(const Run *run, JobId job, EngineId engine);

/* Word-parallel, so it is cheap enough for each failed start. */
Census run_census(Run *run, JobId job);

/* Each is in its measure's unit (model/measures.h), up to the present instant. Lists have no number. */
double run_job_measure(Run *run, JobId id, Measure measure);
double run_engine_measure(const Run *run, EngineId id, Measure measure);

/* A measure of the fleet; a job's measure, folded; or the skew of all engines. The fleet's `refused` also
 * counts events on engines. */
double run_fleet_measure(Run *run, Measure measure);

/* All zero for a job without a source. */
RecordFigures run_records(Run *run, JobId job);

typedef struct {
    Millis wanted_ms, running_ms, full_strength_ms, longest_outage_ms;
    uint64_t outages; /* stretches of wanted time with no copy */
} JobTimes;

JobTimes run_job_times(const Run *run, JobId job);

/* Over the causes, these add up to wanted_ms - running_ms. */
Millis run_downtime(const Run *run, JobId job, DowntimeCause cause);

typedef struct {
    uint64_t steps;
    uint64_t checks;         /* made so far, failed ones too */
    uint64_t queue_contests; /* times that a job was queued, in random order, beside another */
    uint32_t lines_done;     /* of the scenario's `schedule` */
} RunCounts;

RunCounts run_counts(const Run *run);
