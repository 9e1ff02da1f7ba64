/* What can befall one instance, its copy and its offset. */
#include "reference/model/state.h"

void ref_warn_offset_loss(Model *model, RefJob *job, EngineId engine, Fate fate) {
    if (ref_reads(model, job, SOURCE_PARTITIONED) || ref_reads(model, job, SOURCE_PUSH)) fate = FATE_SAFE;
    ref_warn(model, WARNING_OFFSET_LOSS, job, engine);
    g_array_index(model->log, Happening, model->log->len - 1).fate = fate;
    job->offsets_lost += fate == FATE_LOST;
}

void ref_lose_offset(Model *model, RefJob *job, RefInstance *instance) {
    if (instance->last_engine == NO_ID) return;
    if (!instance->warned_loss) ref_warn_offset_loss(model, job, instance->last_engine, FATE_LOST);
    instance->warned_loss = true;
    instance->last_engine = NO_ID;
}

void ref_start_copy(Model *model, RefJob *job, RefInstance *instance) {
    RefCopy *copy = g_new(RefCopy, 1);
    *copy = (RefCopy){.engine = instance->engine,
                      .instance = instance,
                      .throughput_per_s = job->settings.throughput_per_s,
                      .threads = job->settings.threads,
                      .place = instance->exact};
    g_ptr_array_add(job->copies, copy);
    ref_reading_begin(model, job, copy);
}

/* O3, O4 */
void ref_stop_copy(Model *model, RefJob *job, RefCopy *copy, bool reports) {
    if (copy->instance) {
        copy->instance->exact = copy->place;
        if (reports) copy->instance->reported = copy->instance->exact;
    } else {
        ref_warn_offset_loss(model, job, copy->engine, FATE_LOST);
    }
    g_ptr_array_remove(job->copies, copy);
}

/* E5 */
void ref_withdraw(Model *model, RefJob *job, RefInstance *instance) {
    RefCopy *copy = ref_copy_of(job, instance);
    if (copy && model->engines[copy->engine].condition == ENGINE_CUT) {
        copy->instance = NULL;
        ref_warn(model, WARNING_SPLIT_BRAIN, job, copy->engine);
    } else if (copy) {
        ref_stop_copy(model, job, copy, true);
    }
    instance->engine = NO_ID;
    instance->failed = instance->engine_left = false;
}

/* A4. Whatever takes its number is another instance. */
void ref_remove(Model *model, RefJob *job, RefInstance *instance) {
    ref_lose_offset(model, job, instance);
    instance->warned_loss = false;
    instance->ran_before_on = NO_ID;
}

void ref_vacate(Model *model, RefJob *job, RefInstance *instance) {
    ref_withdraw(model, job, instance);
    if (ref_auto_scales(job)) ref_remove(model, job, instance);
    else if (!job->settings.failover) ref_lose_offset(model, job, instance);
}

static void log_placement(Model *model, const RefJob *job, const RefInstance *instance, EngineId engine,
                          Rule rule, uint32_t ties) {
    Happening placement = happening_of(HAPPENING_PLACE, job->id, engine);
    placement.instance = instance->number;
    placement.rule = rule;
    placement.ties = ties;
    g_array_append_val(model->log, placement);
}

void ref_assign(Model *model, RefJob *job, RefInstance *instance, EngineId engine, Rule rule, uint32_t ties) {
    ref_withdraw(model, job, instance);
    log_placement(model, job, instance, engine, rule, ties);
    job->moves += rule == RULE_F2 || rule == RULE_Y3 || rule == RULE_Y5;

    if (!job->settings.failover && instance->last_engine != engine) ref_lose_offset(model, job, instance);
    if (instance->last_engine == NO_ID) instance->reported = (RefOffset){0, NO_ID};
    instance->exact = instance->reported;

    g_autofree EngineUse *uses = ref_uses(model);
    instance->engine = instance->last_engine = engine;
    instance->warned_no_backup = false;
    instance->failed = uses[engine].load >= model->engines[engine].settings.capacity;
    if (instance->failed) ref_warn(model, WARNING_ENGINE_CAPACITY, job, engine);
    else if (model->engines[engine].condition == ENGINE_UP) ref_start_copy(model, job, instance);
}
