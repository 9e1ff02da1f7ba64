/* E1 to E4: engines come, go, fall silent and recover. */
#include "reference/model/state.h"

static void stop_copies(Model *model, const RefEngine *engine, Verb verb) {
    FOR_EACH_JOB (job, model) {
        RefCopy *copy = ref_copy_on(job, engine->id);
        if (!copy) continue;
        if (verb == VERB_CRASH) ref_hold_partitions(model, job, copy);
        ref_stop_copy(model, job, copy, verb != VERB_CRASH && engine->condition == ENGINE_UP);
    }
}

static void end_silence(RefEngine *engine, EngineCondition condition) {
    engine->condition = condition;
    engine->unresponsive = false;
    engine->timeout_at_ms = NEVER;
    ref_spell_cancel(&engine->silence);
}

/* E2 */
static void leave(Model *model, RefEngine *engine) {
    stop_copies(model, engine, VERB_LEAVE);
    end_silence(engine, ENGINE_UNREGISTERED);
    FOR_EACH_JOB (job, model) {
        RefInstance *instance = ref_instance_on(job, engine->id);
        if (!instance) continue;
        ref_vacate(model, job, instance);
        instance->engine_left = true;
    }
}

/* E3 */
static bool fall_silent(Model *model, RefEngine *engine, const Event *event) {
    if (engine->condition == ENGINE_DOWN || (engine->condition == ENGINE_CUT && event->verb == VERB_CUT))
        return false;
    if (engine->condition == ENGINE_UP)
        engine->timeout_at_ms = model->now_ms + model->hub.heartbeat_timeout_ms;
    if (event->noticed && !engine->unresponsive) engine->timeout_at_ms = model->now_ms;
    if (event->verb != VERB_CUT) stop_copies(model, engine, event->verb);
    engine->condition = event->verb == VERB_CUT ? ENGINE_CUT : ENGINE_DOWN;
    return true;
}

/* E4, O4 */
static void recover(Model *model, RefEngine *engine) {
    end_silence(engine, ENGINE_UP);
    FOR_EACH_JOB (job, model) {
        RefCopy *copy = ref_copy_on(job, engine->id);
        if (copy && !copy->instance) ref_stop_copy(model, job, copy, false);
        RefInstance *instance = ref_instance_on(job, engine->id);
        if (!instance || instance->failed) continue;
        copy = ref_copy_of(job, instance);
        instance->reported = copy ? copy->place : instance->exact;
        if (!copy) ref_start_copy(model, job, instance);
        instance->warned_no_backup = false;
    }
}

bool ref_engine_event(Model *model, RefEngine *engine, const Event *event) {
    if ((engine->condition == ENGINE_UNREGISTERED) != (event->verb == VERB_JOIN)) return false;
    switch (event->verb) {
    case VERB_JOIN:
        engine->condition = ENGINE_UP;
        ref_change(model, target_of(KIND_ENGINE, engine->id), event, false);
        return true;
    case VERB_LEAVE: leave(model, engine); return true;
    case VERB_RECOVER:
        if (!ref_is_silent(engine)) return false;
        recover(model, engine);
        return true;
    default: return fall_silent(model, engine, event);
    }
}
