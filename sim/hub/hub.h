/* Control Hub, as replay/ drives it. A step is any number of events, timeouts or finishes, then hub_settle().
 */
#pragma once

#include "hub/fleet.h"

typedef struct {
    const HubSettings *settings;
    const LabelSets *labels;
    const JobSettings *job_settings;
    uint32_t label_count, engine_count, job_count, job_settings_count;
    uint64_t run, queue_shuffle;
} HubSetup;

/* Then add every engine, call hub_index_engines(), and add every job. */
void hub_init(Hub *hub, ArraySet *owner, const HubSetup *setup);
void hub_add_engine(Hub *hub, EngineId engine, const EngineSettings *settings, bool registered);
void hub_index_engines(Hub *hub, ArraySet *owner, uint32_t label_count);

/* What must be known of a job in advance. */
typedef struct {
    uint32_t most_instances; /* that any event gives it */
    bool timed;              /* it has a duration at some time */
    bool holds_no_position;  /* its source is partitioned or push */
} JobOutlook;

/* `settings` is its place in the set-up's `job_settings`. */
void hub_add_job(Hub *hub, JobId id, uint32_t settings, JobOutlook outlook);

/* Call it once every job is added. */
void hub_make_instances(Hub *hub);

/* T4: why an event cannot apply to an engine or a job, if it cannot. */
Refusal hub_refusal(const Hub *hub, const Event *event, Target target);
void hub_refuse(Hub *hub, const Event *event, Target target, Refusal refusal);

/* The event must be one that can apply, or a silence of an engine that is already silent. */
void hub_apply(Hub *hub, const Event *event, Target target);

/* Gives `settings`, the struct of that kind, the values of the event. */
void hub_apply_settings(Hub *hub, const Event *event, Kind kind, void *settings);

/* T2: the hub's own timers come first at an instant. A timer's `order` is its turn, then its subject. */
enum { TURN_TIMEOUTS, TURN_FINISHES, FIRST_FREE_TURN };

static inline uint64_t timer_order(uint32_t turn, uint32_t place) {
    return turn * (UINT64_C(1) << 32) + place;
}

static inline uint32_t timer_turn(const Timer *timer) {
    return (uint32_t)(timer->order >> 32);
}

/* Timers are never taken back, so each is asked about, once, when it falls due. */
bool hub_timeout_is_due(Hub *hub, Timer timer);
bool hub_finish_is_due(Hub *hub, Timer timer);
void hub_time_out(Hub *hub, EngineId id);
void hub_finish(Hub *hub, JobId job);

/* Drops every timer but the timeouts. */
void hub_keep_only_timeouts(Hub *hub);

/* T3 and O3: what the hub does by itself at the end of a step. */
void hub_settle(Hub *hub);

/* `touched_jobs` and `touched_engines` say what the step has changed. Empty both before the next. */
Job *hub_take_touched_job(Hub *hub);
void hub_forget_touched_engines(Hub *hub);

/* A watched engine is touched by every change to it. */
void hub_watch_engine(Hub *hub, EngineId id, bool watched);

/* Counts a warning, and tells of it. */
void hub_warn(Hub *hub, Happening warning);
uint64_t hub_tally(const Hub *hub, JobId job, Measure measure);

/* Every Block between an engine and a further instance of a job. */
unsigned hub_verdict(const Hub *hub, JobId id, EngineId engine);

/* For a wanted job with no copy. */
DowntimeCause hub_downtime_cause(const Hub *hub, const Job *job);

static inline void hub_touch_job(Hub *hub, Job *job) {
    if (job->touched) return;
    job->touched = true;
    ARRAY_PUSH(hub->touched_jobs, job_id(hub, job));
}
