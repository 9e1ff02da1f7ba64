/* Engines (E). E5 is in orphans.c. */
#include "hub/rules.h"

typedef void InstanceAction(Hub *hub, Job *job, Instance *instance, Cause cause);

static void act_on_instances(Hub *hub, EngineId engine, InstanceAction *action, Cause cause) {
    const IdArray *hosted = engine_instances(hub, engine);
    if (hub->hooks.foresee) hub->hooks.foresee(hub->hooks.context, hosted);
    ARRAY_FOR_EACH (id, *hosted) {
        Instance *instance = &hub->instances.at[*id];
        hub_touch_job(hub, job_of(hub, instance));
        action(hub, job_of(hub, instance), instance, cause);
    }
}

static void change_condition(Hub *hub, EngineId id, EngineCondition condition, unsigned absence) {
    hub->engines.at[id].condition = (uint8_t)condition;
    hub->engines.at[id].absence = (uint8_t)absence;
    engine_review(hub, id);
}

void engine_set(Hub *hub, EngineId id, const Event *event) {
    EngineSettings *settings = engine_settings(hub, id), before = *settings;
    hub_apply_settings(hub, event, KIND_ENGINE, settings);
    if (settings->labels != before.labels) {
        index_relabel(&hub->index, &hub->labels, id, before.labels, settings->labels);
        for (WaitReason reason = 0; reason < WAIT_REASONS; reason++) waitlist_engine_opened(hub, id, reason);
    }
    hub->engines.at[id].notable_load = 0; /* its limits may have changed */
    engine_charge(hub, id,
                  (EngineUse){settings->cpu - before.cpu, settings->memory - before.memory,
                              settings->pipelines - before.pipelines});
}

/* E1. */
void engine_join(Hub *hub, EngineId id, const Event *event) {
    engine_set(hub, id, event);
    hub->registered++;
    change_condition(hub, id, ENGINE_UP, 0);
}

static void leave_vacant(Hub *hub, Job *job, Instance *instance, Cause cause) {
    instance_vacate(hub, job, instance, cause);
    if (job->failover) instance->state |= INSTANCE_ENGINE_LEFT;
    failover_recheck(hub, job);
}

/* E2. */
void engine_leave(Hub *hub, EngineId id) {
    orphans_stop(hub, id, CAUSE_LEAVE);
    act_on_instances(hub, id, leave_vacant, CAUSE_LEAVE);
    hub->registered--;
    change_condition(hub, id, ENGINE_UNREGISTERED, BLOCK_UNREGISTERED);
}

static void stop_if_running(Hub *hub, Job *job, Instance *instance, Cause cause) {
    if (instance->state & INSTANCE_RUNNING) copy_stop(hub, job, instance, cause);
}

static void lose_contact(Hub *hub, Job *job, Instance *instance, Cause cause) {
    if (instance->state & INSTANCE_RUNNING && job->watched)
        instance_tell(hub, instance, HAPPENING_CONTACT_LOST, cause);
}

static bool awaits_timeout(const Engine *engine) {
    return engine_is_silent(engine) && !engine->absence;
}

static void set_timeout(Hub *hub, EngineId id, Millis time_ms) {
    hub->engine_details.at[id].timeout_ms = time_ms;
    alarm_set(&hub->engine_details.at[id].alarm, &hub->timers,
              (Timer){time_ms, timer_order(TURN_TIMEOUTS, id), .subject = id});
}

/* E3. */
void engine_go_silent(Hub *hub, EngineId id, const Event *event) {
    Engine *engine = &hub->engines.at[id];
    bool was_up = engine->condition == ENGINE_UP;
    if (event->verb != VERB_CUT) {
        Cause cause = event->verb == VERB_CRASH ? CAUSE_CRASH : CAUSE_SHUTDOWN;
        orphans_stop(hub, id, cause);
        act_on_instances(hub, id, stop_if_running, cause);
        change_condition(hub, id, ENGINE_DOWN, engine->absence);
    } else if (was_up) {
        act_on_instances(hub, id, lose_contact, NO_CAUSE);
        change_condition(hub, id, ENGINE_CUT, engine->absence);
    }
    if (event->noticed && awaits_timeout(engine)) set_timeout(hub, id, hub->now_ms);
    else if (was_up) set_timeout(hub, id, hub->now_ms + hub->settings.heartbeat_timeout_ms);
}

bool hub_timeout_is_due(Hub *hub, Timer timer) {
    EngineDetails *details = &hub->engine_details.at[timer.subject];
    Millis deadline_ms = awaits_timeout(&hub->engines.at[timer.subject]) ? details->timeout_ms : NEVER;
    return alarm_rings(&details->alarm, &hub->timers, timer, deadline_ms);
}

static void strand(Hub *hub, Job *job, Instance *instance, Cause cause) {
    (void)cause;
    instance_set_stranded(job, instance, true);
    failover_recheck(hub, job);
}

/* E3. */
void hub_time_out(Hub *hub, EngineId id) {
    change_condition(hub, id, hub->engines.at[id].condition, BLOCK_UNRESPONSIVE);
    if (hub->listening) hub_tell(hub, happening_of(HAPPENING_TIMEOUT, NO_ID, id));
    act_on_instances(hub, id, strand, NO_CAUSE);
}

void hub_keep_only_timeouts(Hub *hub) {
    queue_clear(&hub->timers);
    hub->has_timed_jobs = false;
    for (EngineId id = 0; id < hub->engines.count; id++) {
        hub->engine_details.at[id].alarm = (Alarm){0};
        if (awaits_timeout(&hub->engines.at[id])) set_timeout(hub, id, hub->engine_details.at[id].timeout_ms);
    }
}

static void resume(Hub *hub, Job *job, Instance *instance, Cause cause) {
    instance_set_stranded(job, instance, false);
    if (job->watched) instance_tell(hub, instance, HAPPENING_CONTACT_BACK, cause);
    if (!(instance->state & (INSTANCE_FAILED | INSTANCE_RUNNING))) copy_start(hub, job, instance);
}

/* E4. */
void engine_recover(Hub *hub, EngineId id) {
    orphans_stop(hub, id, CAUSE_RECOVER);
    change_condition(hub, id, ENGINE_UP, 0);
    act_on_instances(hub, id, resume, CAUSE_RECOVER);
}

/* E6. */
APART Instance *copy_to_fail(const Hub *hub, const Job *job, const Event *event) {
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_RUNNING && hub->engines.at[instance->engine].condition == ENGINE_UP &&
            (!event->on_count || event->on[0] == instance->engine))
            return instance;
    return NULL;
}

APART void job_fail(Hub *hub, Job *job, const Event *event) {
    Instance *instance = copy_to_fail(hub, job, event);
    instance_fail(hub, job, instance);
    if (job->failover) failover_count_failure(hub, job, instance->engine);
}
