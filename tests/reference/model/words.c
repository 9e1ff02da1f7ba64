/* The words in which the rules are written, each worked out from nothing whenever it is asked for. */
#include "reference/model/state.h"

LabelMask label_mask(const LabelSets *table, LabelSetId set) {
    LabelList list = label_sets_list(table, set);
    LabelMask mask = 0;
    for (uint32_t i = 0; i < list.count; i++) mask |= (LabelMask)1 << list.at[i];
    return mask;
}

EngineUse *ref_uses(const Model *model) {
    EngineUse *uses = g_new0(EngineUse, model->engine_count + 1);
    FOR_EACH_ENGINE (engine, model) {
        const EngineSettings *own = &engine->settings;
        uses[engine->id] = (EngineUse){.cpu = own->cpu, .memory = own->memory, .load = own->pipelines};
    }
    FOR_EACH_JOB (job, model) {
        FOR_EACH (RefInstance, instance, job->instances) {
            if (instance->engine == NO_ID || instance->failed) continue;
            uses[instance->engine].load++;
            uses[instance->engine].cpu += job->settings.cpu;
            uses[instance->engine].memory += job->settings.memory;
        }
    }
    return uses;
}

bool ref_is_silent(const RefEngine *engine) {
    return engine->condition == ENGINE_DOWN || engine->condition == ENGINE_CUT;
}

/* P1 */
bool ref_matches(const RefEngine *engine, const RefJob *job) {
    return (job->labels & ~engine->labels) == 0;
}

/* P2, P7 */
unsigned ref_blocks(const RefEngine *engine, const EngineUse *use) {
    unsigned blocks = 0;
    if (engine->condition == ENGINE_UNREGISTERED) blocks |= BLOCK_UNREGISTERED;
    if (engine->unresponsive) blocks |= BLOCK_UNRESPONSIVE;
    if (use->cpu >= engine->settings.max_cpu) blocks |= BLOCK_CPU;
    if (use->memory >= engine->settings.max_memory) blocks |= BLOCK_MEMORY;
    if (use->load >= engine->settings.max_pipelines) blocks |= BLOCK_PIPELINES;
    if (use->load >= engine->settings.capacity) blocks |= BLOCK_FULL;
    return blocks;
}

bool ref_is_available(const Model *model, const RefJob *job, EngineId engine) {
    g_autofree EngineUse *uses = ref_uses(model);
    return ref_matches(&model->engines[engine], job) &&
           !(ref_blocks(&model->engines[engine], &uses[engine]) & BLOCKS_UNAVAILABLE);
}

bool ref_auto_scales(const RefJob *job) {
    return job->settings.instances == AUTO_SCALE;
}

RefInstance *ref_instance(RefJob *job, uint32_t number) {
    while (job->instances->len < number) {
        RefInstance *blank = g_new(RefInstance, 1);
        *blank = (RefInstance){
            .number = job->instances->len + 1, .engine = NO_ID, .last_engine = NO_ID, .ran_before_on = NO_ID};
        g_ptr_array_add(job->instances, blank);
    }
    return job->instances->pdata[number - 1];
}

RefInstance *ref_instance_on(const RefJob *job, EngineId engine) {
    FOR_EACH (RefInstance, instance, job->instances)
        if (instance->engine == engine) return instance;
    return NULL;
}

RefCopy *ref_copy_on(const RefJob *job, EngineId engine) {
    FOR_EACH (RefCopy, copy, job->copies)
        if (copy->engine == engine) return copy;
    return NULL;
}

RefCopy *ref_copy_of(const RefJob *job, const RefInstance *instance) {
    FOR_EACH (RefCopy, copy, job->copies)
        if (copy->instance == instance) return copy;
    return NULL;
}

uint32_t ref_assigned_count(const RefJob *job) {
    uint32_t count = 0;
    FOR_EACH (RefInstance, instance, job->instances) count += instance->engine != NO_ID;
    return count;
}

uint32_t ref_own_copy_count(const RefJob *job) {
    uint32_t count = 0;
    FOR_EACH (RefCopy, copy, job->copies) count += copy->instance != NULL;
    return count;
}

bool ref_is_stranded(const Model *model, const RefInstance *instance) {
    return instance->engine != NO_ID && model->engines[instance->engine].unresponsive;
}

bool ref_is_healthy(const Model *model, const RefInstance *instance) {
    return instance->engine != NO_ID && !instance->failed && !ref_is_stranded(model, instance);
}

JobStatus ref_status(const Model *model, const RefJob *job) {
    if (!job->started) return job->queued ? STATUS_QUEUED : STATUS_INACTIVE;
    uint32_t healthy = 0;
    FOR_EACH (RefInstance, instance, job->instances) healthy += ref_is_healthy(model, instance);
    uint32_t instances = ref_auto_scales(job) ? ref_assigned_count(job) : (uint32_t)job->settings.instances;
    return healthy == instances && healthy > 0 ? STATUS_ACTIVE : STATUS_DEGRADED;
}

void ref_warn(Model *model, Warning warning, RefJob *job, EngineId engine) {
    if (job) job->warnings[warning]++;
    else model->refused_elsewhere++;
    Happening happening = warning_of(warning, job ? job->id : NO_ID, engine);
    g_array_append_val(model->log, happening);
}
