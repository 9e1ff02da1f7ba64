/* T4: events that cannot apply. */
#include "hub/rules.h"

static Refusal engine_refusal(const Engine *engine, Verb verb) {
    if (verb == VERB_JOIN) return engine->condition == ENGINE_UNREGISTERED ? NO_REFUSAL : REFUSAL_REGISTERED;
    if (engine->condition == ENGINE_UNREGISTERED) return REFUSAL_NOT_REGISTERED;
    if (verb == VERB_RECOVER && engine->condition == ENGINE_UP) return REFUSAL_ALREADY_UP;
    if (verb_silences(verb) && engine->condition == ENGINE_DOWN) return REFUSAL_ALREADY_DOWN;
    if (verb == VERB_CUT && engine->condition == ENGINE_CUT) return REFUSAL_ALREADY_CUT;
    return NO_REFUSAL;
}

static EngineId first_unregistered(const Hub *hub, const Event *event) {
    for (uint32_t i = 0; i < event->on_count; i++)
        if (hub->engines.at[event->on[i]].condition == ENGINE_UNREGISTERED) return event->on[i];
    return NO_ID;
}

/* S10. */
APART static Refusal start_on_refusal(const Hub *hub, const Job *job, const Event *event) {
    if (first_unregistered(hub, event) != NO_ID) return REFUSAL_NOT_REGISTERED;
    return !job->auto_scales && event->on_count > job->needs ? REFUSAL_TOO_MANY_ENGINES : NO_REFUSAL;
}

/* S7, A3. */
APART static Refusal edit_refusal(const Job *job, const Event *event) {
    bool auto_scales = job->auto_scales, fails_over = job->failover;
    for (uint32_t i = 0; i < event->setting_count; i++) {
        const Setting *setting = &event->settings[i];
        if (setting->key == KEY_INSTANCES) auto_scales = setting->value.whole == AUTO_SCALE;
        if (setting->key == KEY_FAILOVER) fails_over = setting->value.whole;
    }
    return auto_scales && fails_over ? REFUSAL_AUTO_SCALE_WITH_FAILOVER : NO_REFUSAL;
}

static Refusal job_refusal(const Hub *hub, const Job *job, const Event *event) {
    switch (event->verb) {
    case VERB_START:
        if (job->phase != JOB_INACTIVE) return REFUSAL_NOT_INACTIVE;
        return event->on_count ? start_on_refusal(hub, job, event) : NO_REFUSAL;
    case VERB_STOP: return job->wanted ? NO_REFUSAL : REFUSAL_INACTIVE;
    case VERB_RESET: return job->phase == JOB_INACTIVE ? NO_REFUSAL : REFUSAL_NOT_INACTIVE;
    case VERB_EDIT: return edit_refusal(job, event);
    case VERB_SYNC: return job->phase == JOB_STARTED ? NO_REFUSAL : REFUSAL_NOT_STARTED;
    case VERB_BALANCE:
        if (job->phase != JOB_STARTED) return REFUSAL_NOT_STARTED;
        return job->failover ? NO_REFUSAL : REFUSAL_NO_FAILOVER;
    case VERB_FAIL: return copy_to_fail(hub, job, event) ? NO_REFUSAL : REFUSAL_NO_COPY;
    default: return NO_REFUSAL;
    }
}

Refusal hub_refusal(const Hub *hub, const Event *event, Target target) {
    if (target.kind == KIND_JOB) return job_refusal(hub, &hub->jobs.at[target.id], event);
    return target.kind == KIND_ENGINE ? engine_refusal(&hub->engines.at[target.id], event->verb) : NO_REFUSAL;
}

APART void hub_refuse(Hub *hub, const Event *event, Target target, Refusal refusal) {
    Happening warning = warning_of(WARNING_REFUSED, NO_ID, target.id);
    warning.refusal = refusal;
    if (target.kind == KIND_JOB) {
        warning.job = target.id;
        warning.engine = refusal == REFUSAL_NOT_REGISTERED               ? first_unregistered(hub, event)
                         : refusal == REFUSAL_NO_COPY && event->on_count ? event->on[0]
                                                                         : NO_ID;
    }
    hub_warn(hub, warning);
}
