/* Passes happenings on to the records and the listener, and adds those that sum up a step. */
#include "replay/state.h"

static bool concerns_records(HappeningType type) {
    return type == HAPPENING_WITHDRAW || (type >= HAPPENING_COPY_START && type <= HAPPENING_OFFSET_DROP);
}

FLATTENED APART void announce(void *context, Happening *happening) {
    Run *run = context;
    happening->step = &run->step;
    if (concerns_records(happening->type) && records_reader_id(&run->records, happening->job))
        records_hear(&run->records, happening, job_settings(&run->hub, &run->hub.jobs.at[happening->job]));
    if (!run->options.listener) return;
    if (happening->type == HAPPENING_COPY_START || happening->type == HAPPENING_COPY_STOP) {
        uint64_t mark = bits_mix(happening->engine + UINT64_C(1));
        run->jobs_told.at[happening->job].moves += happening->type == HAPPENING_COPY_START ? mark : -mark;
    }
    run->options.listener(run->options.context, run, happening);
}

APART void announce_event(Run *run, Target target) {
    Happening happening = happening_of(HAPPENING_EVENT, NO_ID, NO_ID);
    *(target.kind == KIND_JOB      ? &happening.job
      : target.kind == KIND_ENGINE ? &happening.engine
                                   : &happening.source) = target.id;
    announce(run, &happening);
}

static JobAsTold job_as_it_is(const Run *run, JobId id) {
    const Job *job = &run->hub.jobs.at[id];
    return (JobAsTold){.copies = job->running + job->orphans, .status = job_status(job)};
}

static EngineAsTold engine_as_it_is(const Run *run, EngineId id) {
    return (EngineAsTold){run->hub.engines.at[id].condition, run->hub.engines.at[id].blocks};
}

static void announce_change(Run *run, Happening happening, int64_t now, int64_t before) {
    happening.have = now;
    happening.need = before;
    announce(run, &happening);
}

APART void announce_changes(Run *run) {
    ARRAY_FOR_EACH (id, run->hub.touched_engines) {
        EngineAsTold before = run->engines_told.at[*id],
                     now = run->engines_told.at[*id] = engine_as_it_is(run, *id);
        if (now.condition != before.condition || now.blocks != before.blocks)
            announce_change(run, happening_of(HAPPENING_ENGINE, NO_ID, *id), now.blocks, before.blocks);
    }
    ARRAY_FOR_EACH (id, run->hub.touched_jobs) {
        JobAsTold before = run->jobs_told.at[*id], now = run->jobs_told.at[*id] = job_as_it_is(run, *id);
        if (before.moves)
            announce_change(run, happening_of(HAPPENING_COUNT, *id, NO_ID), now.copies, before.copies);
        if (now.status != before.status)
            announce_change(run, happening_of(HAPPENING_STATUS, *id, NO_ID), now.status, before.status);
    }
    announce_change(run, happening_of(HAPPENING_STEP_END, NO_ID, NO_ID), 0, 0);
}

/* The hub tells only of what is watched. */
void announce_from_now(Run *run) {
    Hub *hub = &run->hub;
    hub->listening = run->options.listener;
    ARRAY_RESIZE(run->jobs_told, hub->listening ? hub->jobs.count : 0);
    ARRAY_RESIZE(run->engines_told, hub->listening ? hub->engines.count : 0);
    for (JobId id = 0; id < hub->jobs.count; id++) {
        hub->jobs.at[id].watched = hub->listening || records_reader_id(&run->records, id);
        if (hub->listening) run->jobs_told.at[id] = job_as_it_is(run, id);
    }
    for (EngineId id = 0; id < hub->engines.count; id++) {
        hub_watch_engine(hub, id, hub->listening || always_watches(&run->watches, KIND_ENGINE, id));
        if (hub->listening) run->engines_told.at[id] = engine_as_it_is(run, id);
    }
}
