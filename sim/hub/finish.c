/* S9: a job with a duration finishes once it has run that long. */
#include "hub/rules.h"

static JobClock *clock_of(const Hub *hub, const Job *job) {
    return &hub->clocks.at[job_id(hub, job)];
}

void clock_draw_duration(Hub *hub, const Job *job) {
    uint32_t duration = job_settings(hub, job)->duration;
    clock_of(hub, job)->duration_ms =
        duration == NO_ID ? NEVER : hub->hooks.draw_duration(hub->hooks.context, job_id(hub, job), duration);
}

APART void clock_restart(Hub *hub, const Job *job) {
    JobClock *clock = clock_of(hub, job);
    clock->spent_ms = 0;
    clock->is_running = false;
    clock_draw_duration(hub, job);
}

/* When the job will finish if nothing changes. */
static Millis finish_time(const JobClock *clock, const Job *job) {
    Millis left_ms = clock->duration_ms - clock->spent_ms;
    if (!job->wanted || clock->duration_ms == NEVER || (left_ms > 0 && !clock->is_running)) return NEVER;
    return clock->since_ms + MAX(left_ms, 0);
}

/* At the end of each step that touched the job. */
APART void clock_follow(Hub *hub, const Job *job) {
    if (!job->timed) return;
    JobClock *clock = clock_of(hub, job);
    if (clock->is_running) clock->spent_ms += hub->now_ms - clock->since_ms;
    clock->since_ms = hub->now_ms;
    clock->is_running = job->running;
    JobId id = job_id(hub, job);
    alarm_set(&clock->alarm, &hub->timers,
              (Timer){finish_time(clock, job), timer_order(TURN_FINISHES, id), .subject = id});
}

bool hub_finish_is_due(Hub *hub, Timer timer) {
    JobClock *clock = &hub->clocks.at[timer.subject];
    return alarm_rings(&clock->alarm, &hub->timers, timer, finish_time(clock, &hub->jobs.at[timer.subject]));
}

void hub_finish(Hub *hub, JobId job) {
    if (hub->listening) hub_tell(hub, happening_of(HAPPENING_FINISH, job, NO_ID));
    hub_count(hub, job, MEASURE_COMPLETED);
    job_stop(hub, &hub->jobs.at[job], CAUSE_FINISH);
}
