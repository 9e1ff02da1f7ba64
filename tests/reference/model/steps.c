/* T: what a step does at its beginning and end, the steps that fall due by themselves, and the clock. */
#include "reference/model/state.h"

bool ref_apply(Model *model, const Event *event, Target target) {
    if (target.kind == KIND_ENGINE) return ref_engine_event(model, &model->engines[target.id], event);
    RefJob *job = &model->jobs[target.id];
    switch (event->verb) {
    case VERB_START: return ref_start(model, job, event);
    case VERB_STOP: return ref_stop(model, job);
    case VERB_RESTART: return ref_restart(model, job);
    case VERB_SYNC: return ref_sync(model, job);
    case VERB_BALANCE: return ref_balance(model, job);
    case VERB_RESET: return ref_reset(job);
    case VERB_EDIT: return ref_edit(model, job, event);
    case VERB_FAIL: return ref_fail(model, job, event);
    default: g_assert_not_reached();
    }
}

static int64_t consumers_of(const RefJob *job) {
    int64_t consumers = 0;
    FOR_EACH (RefCopy, copy, job->copies) consumers += copy->threads;
    return consumers;
}

void ref_begin_step(Model *model) {
    g_array_set_size(model->log, 0);
    FOR_EACH_JOB (job, model) {
        job->synced = false;
        job->copies_before = job->copies->len;
        job->consumers_before = consumers_of(job);
        FOR_EACH (RefInstance, instance, job->instances) {
            instance->ran_before_on = ref_copy_of(job, instance) ? instance->engine : NO_ID;
            instance->warned_loss = false;
        }
    }
}

/* F4, O3, Y4, R1, R3 */
static void warn_of_outcome(Model *model, RefJob *job) {
    FOR_EACH (RefInstance, instance, job->instances) {
        if (ref_waits(model, job, instance) && !instance->warned_no_backup) {
            ref_warn(model, WARNING_NO_BACKUP, job, NO_ID);
            instance->warned_no_backup = true;
        }
        if (job->wanted && instance->ran_before_on != NO_ID && !instance->warned_loss &&
            !ref_copy_of(job, instance))
            ref_warn_offset_loss(model, job, instance->ran_before_on, FATE_AT_RISK);
    }
    if (job->synced && ref_status(model, job) == STATUS_DEGRADED) ref_warn(model, WARNING_SHORT, job, NO_ID);
    if (ref_reads(model, job, SOURCE_SHARED) && job->copies_before < 2 && job->copies->len >= 2)
        ref_warn(model, WARNING_DUPLICATE_READ, job, NO_ID);
    if (!ref_reads(model, job, SOURCE_PARTITIONED)) return;
    int32_t partitions = model->sources[job->settings.source].settings.partitions;
    if (job->consumers_before <= partitions && consumers_of(job) > partitions)
        ref_warn(model, WARNING_IDLE_CONSUMERS, job, NO_ID);
}

void ref_note_peak_load(Model *model) {
    g_autofree EngineUse *uses = ref_uses(model);
    FOR_EACH_ENGINE (engine, model)
        if (engine->condition != ENGINE_UNREGISTERED)
            model->peak_load = MAX(model->peak_load, uses[engine->id].load);
}

/* T3 */
void ref_end_step(Model *model) {
    FOR_EACH_JOB (job, model) ref_fail_over(model, job);
    ref_start_queued(model);
    FOR_EACH_JOB (job, model) ref_auto_scale(model, job);
    FOR_EACH_JOB (job, model) warn_of_outcome(model, job);
    ref_note_peak_load(model);
}

Millis ref_next_timeout(const Model *model) {
    Millis next_ms = NEVER;
    FOR_EACH_ENGINE (engine, model) next_ms = MIN(next_ms, engine->timeout_at_ms);
    return next_ms;
}

void ref_do_timeouts(Model *model) {
    ref_begin_step(model);
    FOR_EACH_ENGINE (engine, model) {
        if (engine->timeout_at_ms != model->now_ms) continue;
        engine->unresponsive = true;
        engine->timeout_at_ms = NEVER;
    }
    ref_end_step(model);
}

/* S9 */
static Millis finish_of(const Model *model, const RefJob *job) {
    if (!model->is_scripted || !job->wanted || job->duration_ms == NEVER) return NEVER;
    if (job->spent_ms >= job->duration_ms) return model->now_ms;
    return ref_own_copy_count(job) ? model->now_ms + job->duration_ms - job->spent_ms : NEVER;
}

Millis ref_next_finish(const Model *model) {
    Millis next_ms = NEVER;
    FOR_EACH_JOB (job, model) next_ms = MIN(next_ms, finish_of(model, job));
    return next_ms;
}

void ref_do_finishes(Model *model) {
    ref_begin_step(model);
    FOR_EACH_JOB (job, model) {
        if (finish_of(model, job) != model->now_ms) continue;
        ref_stop(model, job);
        job->completed++;
    }
    ref_end_step(model);
}

static void count_time(RefJob *job, Millis elapsed_ms) {
    job->outage_ms = job->wanted && !job->copies->len ? job->outage_ms + elapsed_ms : 0;
    job->longest_outage_ms = MAX(job->longest_outage_ms, job->outage_ms);
    if (!job->wanted) return;
    uint32_t own = ref_own_copy_count(job);
    uint32_t instances = ref_auto_scales(job) ? ref_assigned_count(job) : (uint32_t)job->settings.instances;
    job->wanted_ms += elapsed_ms;
    if (job->copies->len) job->running_ms += elapsed_ms;
    if (own) job->spent_ms += elapsed_ms;
    if (own && own == instances) job->full_strength_ms += elapsed_ms;
}

static void move_clock(Model *model, Millis until_ms) {
    Millis elapsed_ms = until_ms - model->now_ms;
    if (!elapsed_ms) return;
    FOR_EACH_JOB (job, model) {
        count_time(job, elapsed_ms);
        ref_read_until(model, job, until_ms);
    }
    double hours = (double)elapsed_ms / HOUR_MS;
    FOR_EACH_ENGINE (engine, model) {
        if (engine->condition == ENGINE_UNREGISTERED) continue;
        model->engine_hours += hours;
        model->cost += hours * engine->settings.cost_per_hour;
    }
    model->now_ms = until_ms;
}

/* O4. A report comes after the events of its instant, and each replaces the one before. */
void ref_pass_time(Model *model, Millis until_ms) {
    if (until_ms <= model->now_ms) return;
    Millis last_report_ms = (until_ms - 1) / model->hub.report_interval_ms * model->hub.report_interval_ms;
    if (last_report_ms >= model->now_ms) {
        move_clock(model, last_report_ms);
        FOR_EACH_JOB (job, model) {
            FOR_EACH (RefCopy, copy, job->copies)
                if (copy->instance && model->engines[copy->engine].condition == ENGINE_UP)
                    copy->instance->reported = copy->place;
        }
    }
    move_clock(model, until_ms);
}
