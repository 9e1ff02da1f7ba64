/* Start, stop and edit (S). S8 is in offsets.c, and S9 in finish.c. */
#include "hub/rules.h"

/* S1: a -1 job needs one engine. */
void job_adopt_settings(Hub *hub, Job *job) {
    const JobSettings *settings = job_settings(hub, job);
    job->auto_scales = settings->instances == AUTO_SCALE;
    job->needs = job->auto_scales ? 1 : (uint32_t)settings->instances;
    job->cpu = settings->cpu;
    job->memory = settings->memory;
    job->failover = settings->failover;
    job->pool = job_pool(hub, job);
}

static void change_settings(Hub *hub, Job *job, const Event *event) {
    uint32_t *own = &hub->settings_of_job.at[job_id(hub, job)];
    if (*own < hub->declared_settings) {
        ARRAY_PUSH(hub->job_settings, hub->job_settings.at[*own]);
        *own = hub->job_settings.count - 1;
    }
    hub_apply_settings(hub, event, KIND_JOB, &hub->job_settings.at[*own]);
    job_adopt_settings(hub, job);
}

static void become_wanted(Hub *hub, Job *job) {
    if (job->timed && !job->wanted) clock_restart(hub, job);
    job->wanted = true;
    job->gave_up = false;
}

static void become_started(Hub *hub, Job *job) {
    job->phase = JOB_STARTED;
    job->started_now = true;
    job->warned_of_limit = false;
    if (job->has_failed) failover_forget_failures(hub, job);
}

/* S5, the first pass; A2 caps it. */
APART static void return_to_last_engines(Hub *hub, Job *job) {
    uint32_t most = job->auto_scales ? (uint32_t)hub->settings.autoscale_limit : job->needs;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (!(instance->state & INSTANCE_HAS_OFFSET) || job->assigned == most) continue;
        if (!engine_is_available(hub, instance->engine, job) ||
            index_is_barred(&hub->index, hub->engines.at[instance->engine].entry.spot))
            continue;
        instance_assign(hub, job, instance, (Placement){instance->engine, RULE_S5, 0});
        bar_engine(hub, job->pool, instance->engine);
    }
}

/* S5, the second pass. */
static void take_best_engines(Hub *hub, Job *job) {
    for (Instance *instance = job_instance(hub, job, 1);; instance++) {
        if (instance->state & INSTANCE_ASSIGNED) continue;
        instance_assign(hub, job, instance,
                        choose_engine(hub, job->pool, index_best(&hub->index, job->pool), RULE_P4));
        if (job->assigned == job->needs) return;
        bar_engine(hub, job->pool, instance->engine);
    }
}

/* A4, and A1 within a start. */
APART static void scale_out(Hub *hub, Job *job) {
    JobId id = job_id(hub, job);
    autoscale_remove_unassigned(hub, job);
    if (autoscale_fill(hub, id)) waitlist_add(hub, id, WAIT_TO_SCALE, id);
}

/* S1. */
static void launch(Hub *hub, Job *job) {
    become_started(hub, job);
    if (!job->failover) return_to_last_engines(hub, job);
    if (!job->auto_scales && job->assigned < job->needs) take_best_engines(hub, job);
    index_lift_bars(&hub->index);
    if (job->auto_scales) scale_out(hub, job);
}

/* S3. */
APART static bool should_queue(const Hub *hub, const Job *job, uint32_t available) {
    return hub->settings.when_full == WHEN_FULL_QUEUE && !available &&
           index_count_responsive(&hub->index, job->pool, job->needs) >= job->needs;
}

APART static void enter_queue(Hub *hub, Job *job) {
    bool has_rivals = hub->waitlist.waiting[WAIT_IN_QUEUE];
    job->phase = JOB_QUEUED;
    waitlist_add(hub, job_id(hub, job), WAIT_IN_QUEUE,
                 chooser_queue_rank(&hub->chooser, hub->settings.queue, has_rivals));
    job_warn(hub, job, WARNING_QUEUED, 0, job->needs);
}

/* S1, S2 and S3. */
void job_start(Hub *hub, Job *job) {
    become_wanted(hub, job);
    uint32_t available = index_count_candidates(&hub->index, job->pool, job->needs);
    if (available >= job->needs) launch(hub, job);
    else if (should_queue(hub, job, available)) enter_queue(hub, job);
    else job_warn(hub, job, WARNING_START_FAILED, available, job->needs);
}

/* S4. The waitlist calls it once as many engines as the job needs are available. */
bool job_leave_queue(Hub *hub, JobId id) {
    Job *job = &hub->jobs.at[id];
    hub_touch_job(hub, job);
    if (hub->listening) hub_tell(hub, happening_of(HAPPENING_DEQUEUE, id, NO_ID));
    launch(hub, job);
    return false;
}

/* S10. */
APART void job_start_on(Hub *hub, Job *job, const Event *event) {
    g_assert(event->on_count <= job->instances.count);
    become_wanted(hub, job);
    become_started(hub, job);
    for (uint32_t i = 0; i < event->on_count; i++) {
        Instance *instance = job_instance(hub, job, i + 1);
        instance_assign(hub, job, instance, (Placement){event->on[i], RULE_S10, 0});
        instance_set_stranded(job, instance, hub->engines.at[event->on[i]].absence);
    }
    if (job->troubled) failover_recheck(hub, job);
    if (job->auto_scales) scale_out(hub, job);
}

/* S6, but the job stays wanted. */
void job_halt(Hub *hub, Job *job, Cause cause) {
    EngineId silent = NO_ID;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (instance->state & INSTANCE_ASSIGNED) {
            if (hub->engines.at[instance->engine].condition != ENGINE_UP && silent == NO_ID)
                silent = instance->engine;
            instance_withdraw(hub, job, instance, cause);
        }
        instance->state &= INSTANCE_HAS_OFFSET;
    }
    if (job->waiting) waitlist_remove(hub, job_id(hub, job));
    job->phase = JOB_INACTIVE;
    if (silent != NO_ID) hub_warn(hub, warning_of(WARNING_UNCONFIRMED_STOP, job_id(hub, job), silent));
}

/* S6. */
void job_stop(Hub *hub, Job *job, Cause cause) {
    job->wanted = false;
    job_halt(hub, job, cause);
}

/* S7. */
APART void job_restart(Hub *hub, Job *job) {
    job_halt(hub, job, CAUSE_RESTART);
    job_start(hub, job);
}

/* S7. */
APART void job_edit(Hub *hub, Job *job, const Event *event) {
    bool was_inactive = job->phase == JOB_INACTIVE;
    job_halt(hub, job, CAUSE_EDIT);
    change_settings(hub, job, event);
    g_assert(MIN(job->needs, hub->engines.count) <= job->instances.count);
    if (event_gives(event, KEY_INSTANCES) && !job->auto_scales) offsets_keep(hub, job, job->needs);
    if (event_gives(event, KEY_DURATION) && job->timed && job->wanted) clock_draw_duration(hub, job);
    if (!was_inactive) job_start(hub, job);
}

/* New figures for its CPU and memory, with no restart. */
APART void job_set(Hub *hub, Job *job, const Event *event) {
    Job before = *job;
    change_settings(hub, job, event);
    EngineUse change = {.cpu = job->cpu - before.cpu, .memory = job->memory - before.memory};
    FOR_EACH_INSTANCE (instance, hub, job)
        if ((instance->state & (INSTANCE_ASSIGNED | INSTANCE_FAILED)) == INSTANCE_ASSIGNED)
            engine_charge(hub, instance->engine, change);
}
