/* S and A: starting, stopping, editing and auto-scaling. */
#include "reference/model/state.h"

#include <string.h>

static bool is_inactive(const RefJob *job) {
    return !job->started && !job->queued;
}

/* S1 */
static uint32_t need_of(const RefJob *job) {
    return ref_auto_scales(job) ? 1 : (uint32_t)job->settings.instances;
}

static uint32_t count_matching(const Model *model, const RefJob *job, unsigned without_blocks) {
    g_autofree EngineUse *uses = ref_uses(model);
    uint32_t count = 0;
    FOR_EACH_ENGINE (engine, model)
        count += ref_matches(engine, job) && !(ref_blocks(engine, &uses[engine->id]) & without_blocks);
    return count;
}

static bool is_at_limit(const Model *model, const RefJob *job) {
    return ref_auto_scales(job) && ref_assigned_count(job) >= (uint32_t)model->hub.autoscale_limit;
}

/* A1, A2 */
void ref_auto_scale(Model *model, RefJob *job) {
    if (!job->started || !ref_auto_scales(job)) return;
    for (;;) {
        uint32_t number = 1;
        while (ref_instance(job, number)->engine != NO_ID) number++;
        RefInstance *instance = ref_instance(job, number);
        RefBest best = ref_best(model, job, instance, RULE_A1);
        if (!best.at) return;
        if (is_at_limit(model, job)) {
            if (!job->warned_limit) ref_warn(model, WARNING_AUTOSCALE_LIMIT, job, NO_ID);
            job->warned_limit = true;
            g_free(best.at);
            return;
        }
        ref_place_on_one_of(model, job, instance, best, RULE_A1);
    }
}

/* S5's first pass. */
static void return_to_last_engines(Model *model, RefJob *job) {
    FOR_EACH (RefInstance, instance, job->instances) {
        EngineId last = instance->last_engine;
        if (last == NO_ID || is_at_limit(model, job) || ref_instance_on(job, last)) continue;
        if (ref_is_available(model, job, last)) ref_assign(model, job, instance, last, RULE_S5, 0);
    }
}

/* S5, S10 */
static void place_all(Model *model, RefJob *job, const EngineId *on, uint32_t on_count) {
    job->started = true;
    job->queued = job->warned_limit = false;
    job->failures = 0;
    memset(job->failures_on, 0, model->engine_count * sizeof *job->failures_on);
    ref_instance(job, need_of(job));

    for (uint32_t i = 0; i < on_count; i++)
        ref_assign(model, job, ref_instance(job, i + 1), on[i], RULE_S10, 0);
    if (!on_count && !job->settings.failover) return_to_last_engines(model, job);
    FOR_EACH (RefInstance, instance, job->instances) {
        if (instance->engine != NO_ID) continue;
        if (ref_auto_scales(job)) ref_remove(model, job, instance);
        else if (!on_count) ref_place_on_best(model, job, instance, RULE_P4);
    }
    ref_auto_scale(model, job);
}

/* S1 to S3 */
static void try_to_start(Model *model, RefJob *job) {
    uint32_t available = count_matching(model, job, BLOCKS_UNAVAILABLE);
    if (available >= need_of(job)) {
        place_all(model, job, NULL, 0);
    } else if (available == 0 && model->hub.when_full == WHEN_FULL_QUEUE &&
               count_matching(model, job, BLOCKS_ABSENT) >= need_of(job)) {
        job->queued = true;
        job->queue_rank =
            model->hub.queue == QUEUE_OLDEST ? model->times_queued++ : stream_next(&model->queue_draws);
        ref_warn(model, WARNING_QUEUED, job, NO_ID);
    } else {
        ref_warn(model, WARNING_START_FAILED, job, NO_ID);
    }
}

/* S4 */
void ref_start_queued(Model *model) {
    bool *tried = g_new0(bool, model->job_count + 1);
    for (;;) {
        RefJob *next = NULL;
        FOR_EACH_JOB (job, model)
            if (job->queued && !tried[job->id] && (!next || job->queue_rank < next->queue_rank)) next = job;
        if (!next) break;
        tried[next->id] = true;
        if (count_matching(model, next, BLOCKS_UNAVAILABLE) >= need_of(next)) place_all(model, next, NULL, 0);
    }
    g_free(tried);
}

/* S9 */
static void draw_duration(const Model *model, RefJob *job) {
    uint32_t duration = job->settings.duration;
    job->duration_ms = duration == NO_ID
                           ? NEVER
                           : stream_duration(&job->duration_draws, &model->scenario->durations.at[duration]);
}

bool ref_start(Model *model, RefJob *job, const Event *event) {
    if (!is_inactive(job)) return false;
    if (!ref_auto_scales(job) && event->on_count > need_of(job)) return false;
    for (uint32_t i = 0; i < event->on_count; i++)
        if (model->engines[event->on[i]].condition == ENGINE_UNREGISTERED) return false;

    if (!job->wanted) {
        job->wanted = true;
        job->spent_ms = 0;
        draw_duration(model, job);
    }
    if (event->on_count) place_all(model, job, event->on, event->on_count);
    else try_to_start(model, job);
    return true;
}

/* S6, for all that stop as it does. Whether the job stays wanted is the caller's to say. */
void ref_halt(Model *model, RefJob *job) {
    bool unconfirmed = false;
    FOR_EACH (RefInstance, instance, job->instances) {
        unconfirmed |= instance->engine != NO_ID && ref_is_silent(&model->engines[instance->engine]);
        ref_withdraw(model, job, instance);
    }
    if (unconfirmed) ref_warn(model, WARNING_UNCONFIRMED_STOP, job, NO_ID);
    job->started = job->queued = false;
}

bool ref_stop(Model *model, RefJob *job) {
    if (is_inactive(job) && !job->wanted) return false;
    ref_halt(model, job);
    job->wanted = false;
    return true;
}

/* S7 */
bool ref_restart(Model *model, RefJob *job) {
    ref_halt(model, job);
    return ref_start(model, job, &(Event){.verb = VERB_START});
}

/* O2 */
static void keep_lowest_offsets(Model *model, RefJob *job) {
    for (uint32_t kept = 0; kept < job->instances->len;) {
        RefInstance *instance = job->instances->pdata[kept];
        if (kept >= need_of(job)) ref_lose_offset(model, job, instance);
        if (instance->last_engine == NO_ID) g_ptr_array_remove_index(job->instances, kept);
        else instance->number = ++kept;
    }
}

static int64_t value_after(const Event *event, Key key, int64_t value) {
    for (uint32_t i = 0; i < event->setting_count; i++)
        if (event->settings[i].key == key) value = event->settings[i].value.whole;
    return value;
}

/* S7, A3 */
bool ref_edit(Model *model, RefJob *job, const Event *event) {
    if (value_after(event, KEY_INSTANCES, job->settings.instances) == AUTO_SCALE &&
        value_after(event, KEY_FAILOVER, job->settings.failover))
        return false;
    bool starts_again = !is_inactive(job);
    ref_halt(model, job);
    ref_change(model, target_of(KIND_JOB, job->id), event, false);
    if (ref_gives(event, KEY_INSTANCES) && !ref_auto_scales(job)) keep_lowest_offsets(model, job);
    if (ref_gives(event, KEY_DURATION) && job->wanted) draw_duration(model, job);
    if (starts_again) try_to_start(model, job);
    return true;
}

/* S8 */
bool ref_reset(RefJob *job) {
    if (!is_inactive(job)) return false;
    g_ptr_array_set_size(job->instances, 0);
    return true;
}
