/* Setting the hub up, and the course of a step (T). */
#include "hub/rules.h"

void hub_init(Hub *hub, ArraySet *owner, const HubSetup *setup) {
    hub->settings = *setup->settings;
    hub->chooser.tie_draws = stream_for(hub->settings.seed, setup->run, STREAM_TIES, "");
    hub->chooser.queue_draws = stream_for(hub->settings.seed, setup->run, STREAM_QUEUE, "");
    hub->chooser.queue_draws.counter ^= bits_mix(setup->queue_shuffle);
    label_sets_init(&hub->labels, owner, setup->labels);
    waitlist_init(&hub->waitlist, owner, setup->job_count, setup->label_count);
    queue_init(&hub->timers, owner);
    ARRAY_ENROL(owner, hub->engines, setup->engine_count);
    ARRAY_ENROL(owner, hub->engine_details, setup->engine_count);
    ARRAY_ENROL(owner, hub->jobs, setup->job_count);
    ARRAY_ENROL(owner, hub->job_settings, hub->declared_settings = setup->job_settings_count);
    for (uint32_t i = 0; i < hub->declared_settings; i++) hub->job_settings.at[i] = setup->job_settings[i];
    ARRAY_ENROL(owner, hub->settings_of_job, setup->job_count);
    ARRAY_ENROL(owner, hub->instances, 0);
    ARRAY_ENROL(owner, hub->offset_ids, 0);
    ARRAY_ENROL(owner, hub->loss_of_instance, 0);
    seats_init(&hub->seats, owner);
    ARRAY_ENROL(owner, hub->troubles, 0);
    ARRAY_ENROL(owner, hub->clocks, 0);
    ARRAY_ENROL(owner, hub->orphans, 1);
    ARRAY_ENROL(owner, hub->failures, 1);
    ARRAY_ENROL(owner, hub->touched_jobs, 0);
    ARRAY_ENROL(owner, hub->touched_engines, 0);
    ARRAY_ENROL(owner, hub->synced_jobs, 0);
    ARRAY_ENROL(owner, hub->losses, 0);
    ARRAY_ENROL(owner, hub->hosted, 0);
    for (int i = 0; i < TALLY_COUNT; i++) ARRAY_ENROL(owner, hub->tallies[i], 0);
}

void hub_add_engine(Hub *hub, EngineId engine, const EngineSettings *settings, bool registered) {
    hub->engines.at[engine] = (Engine){
        .use = {settings->cpu, settings->memory, settings->pipelines},
        .condition = registered ? ENGINE_UP : ENGINE_UNREGISTERED,
        .blocks = BLOCK_UNREGISTERED,
        .absence = registered ? 0 : BLOCK_UNREGISTERED,
    };
    *engine_settings(hub, engine) = *settings;
    hub->registered += registered;
}

void hub_index_engines(Hub *hub, ArraySet *owner, uint32_t label_count) {
    IdArray labels = {0};
    ARRAY_FOR_EACH (engine, hub->engine_details) ARRAY_PUSH(labels, engine->settings.labels);
    index_init(&hub->index, owner, &hub->labels, &labels, label_count);
    ARRAY_FREE(labels);

    const Policy *policy = POLICIES[hub->settings.placement];
    hub->index.policy = policy;
    hub->index.has_default_policy = policy == &FEWEST_PIPELINES;
    Rank idle = policy->rank(&(EngineUse){0}, &ENGINE_DEFAULTS) & WORST_RANK;
    index_begin_ranking(&hub->index, BY_POLICY, idle);
    for (EngineId id = 0; id < hub->engines.count; id++) {
        hub->engines.at[id].entry = (IndexEntry){hub->index.spots.at[id], idle};
        engine_charge(hub, id, (EngineUse){0});
    }
    hub_settle(hub);
    hub_forget_touched_engines(hub);
}

void hub_add_job(Hub *hub, JobId id, uint32_t settings, JobOutlook outlook) {
    Job *job = &hub->jobs.at[id];
    uint32_t first = id ? job[-1].instances.first + job[-1].instances.count : 0;
    /* By P3, an instance numbered above the count of engines is never assigned. */
    *job = (Job){
        .instances = {first, MIN(outlook.most_instances, hub->engines.count)},
        .timed = outlook.timed,
        .holds_no_position = outlook.holds_no_position,
    };
    hub->settings_of_job.at[id] = settings;
    job_adopt_settings(hub, job);
    hub->has_timed_jobs |= outlook.timed;
}

void hub_make_instances(Hub *hub) {
    uint32_t count = 1; /* a spare, so that the array has an address even if no job has room for any */
    ARRAY_FOR_EACH (job, hub->jobs) count += job->instances.count;
    ARRAY_RESIZE(hub->instances, count);
    ARRAY_RESIZE(hub->loss_of_instance, count);
    ARRAY_FOR_EACH (job, hub->jobs)
        FOR_EACH_INSTANCE (instance, hub, job) instance->job = job_id(hub, job);
    if (hub->has_timed_jobs) ARRAY_RESIZE(hub->clocks, hub->jobs.count);
}

void hub_apply_settings(Hub *hub, const Event *event, Kind kind, void *settings) {
    for (uint32_t i = 0; i < event->setting_count; i++)
        settings_apply(settings, kind, &event->settings[i], &hub->labels,
                       event->restores ? 1 : hub->settings.growth);
}

FLATTENED APART static void apply_to_engine(Hub *hub, const Event *event, EngineId engine) {
    switch (event->verb) {
    case VERB_JOIN: engine_join(hub, engine, event); break;
    case VERB_LEAVE: engine_leave(hub, engine); break;
    case VERB_RECOVER: engine_recover(hub, engine); break;
    case VERB_SET: engine_set(hub, engine, event); break;
    default: engine_go_silent(hub, engine, event); break;
    }
}

static void apply_to_job(Hub *hub, const Event *event, Job *job) {
    hub_touch_job(hub, job);
    switch (event->verb) {
    case VERB_START: event->on_count ? job_start_on(hub, job, event) : job_start(hub, job); break;
    case VERB_STOP: job_stop(hub, job, CAUSE_STOP); break;
    case VERB_RESTART: job_restart(hub, job); break;
    case VERB_EDIT: job_edit(hub, job, event); break;
    case VERB_SET: job_set(hub, job, event); break;
    case VERB_RESET: offsets_reset(hub, job); break;
    case VERB_SYNC: job_sync(hub, job); break;
    case VERB_BALANCE: job_balance(hub, job); break;
    default: job_fail(hub, job, event); break;
    }
}

void hub_apply(Hub *hub, const Event *event, Target target) {
    if (target.kind == KIND_JOB) apply_to_job(hub, event, &hub->jobs.at[target.id]);
    else apply_to_engine(hub, event, target.id);
}

/* T3. */
APART static void serve_those_waiting(Hub *hub) {
    waitlist_serve(hub, WAIT_FOR_BACKUP, failover_attempt);
    waitlist_serve(hub, WAIT_IN_QUEUE, job_leave_queue);
    waitlist_serve(hub, WAIT_TO_SCALE, autoscale_fill);
    /* This places nothing. A job just off the queue may have met a full engine (P7), and F4 warns of that. */
    waitlist_serve(hub, WAIT_FOR_BACKUP, failover_attempt);
    hub->waitlist.has_news = false;
}

APART static void note_peak_load(Hub *hub) {
    ARRAY_FOR_EACH (id, hub->touched_engines) {
        const Engine *engine = &hub->engines.at[*id];
        if (engine->condition != ENGINE_UNREGISTERED) hub->peak_load = MAX(hub->peak_load, engine->use.load);
    }
}

void hub_settle(Hub *hub) {
    if (RARELY(hub->waitlist.has_news)) serve_those_waiting(hub);
    if (RARELY(hub->losses.count)) offsets_warn_of_losses(hub);
    if (RARELY(hub->synced_jobs.count)) sync_warn_if_short(hub);
    if (RARELY(hub->has_timed_jobs))
        ARRAY_FOR_EACH (id, hub->touched_jobs) clock_follow(hub, &hub->jobs.at[*id]);
    if (RARELY(hub->touched_engines.count)) note_peak_load(hub);
}

Job *hub_take_touched_job(Hub *hub) {
    Job *job = &hub->jobs.at[hub->touched_jobs.at[--hub->touched_jobs.count]];
    job->touched = job->started_now = false;
    return job;
}

void hub_forget_touched_engines(Hub *hub) {
    IdArray *touched = &hub->touched_engines;
    while (RARELY(touched->count)) hub->engines.at[touched->at[--touched->count]].touched = false;
}
