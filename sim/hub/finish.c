/* S9: a job with a duration finishes once it has run that long. */
#include "hub/rules.h"

static JobClock *clock_of(const Hub *hub, const Job *job) {
    return &hub->clocks.at[job_id(hub, job)];
}

void clock_draw_duration(Hub *hub, const Job *job) {
    uint32_t duration = job->settings.duration;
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

/* A timer that is already set for earlier will do, so that a job that often restarts does not pile them up.
 */
static void set_timer(Hub *hub, JobId job, Millis time_ms) {
    JobClock *clock = &hub->clocks.at[job];
    if (time_ms == NEVER || (clock->has_timer && clock->timer_ms <= time_ms)) return;
    clock->has_timer = true;
    clock->timer_ms = time_ms;
    queue_push(&hub->timers, (Timer){time_ms, timer_order(TURN_FINISHES, job), .subject = job});
}

/* At the end of each step that touched the job. */
APART void clock_follow(Hub *hub, const Job *job) {
    if (!job->timed) return;
    JobClock *clock = clock_of(hub, job);
    if (clock->is_running) clock->spent_ms += hub->now_ms - clock->since_ms;
    clock->since_ms = hub->now_ms;
    clock->is_running = job->running;
    set_timer(hub, job_id(hub, job), finish_time(clock, job));
}

bool hub_finish_is_due(Hub *hub, JobId job, Millis time_ms) {
    JobClock *clock = &hub->clocks.at[job];
    if (!clock->has_timer || clock->timer_ms != time_ms) return false;
    clock->has_timer = false;
    Millis finish_ms = finish_time(clock, &hub->jobs.at[job]);
    if (finish_ms > time_ms) set_timer(hub, job, finish_ms);
    return finish_ms <= time_ms;
}

void hub_finish(Hub *hub, JobId job) {
    if (hub->listening) hub_tell(hub, happening_of(HAPPENING_FINISH, job, NO_ID));
    hub_count(hub, job, MEASURE_COMPLETED);
    job_stop(hub, &hub->jobs.at[job], CAUSE_FINISH);
}
