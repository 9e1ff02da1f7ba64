/* Y and F: sync, balance, failure and failover. */
#include "reference/model/state.h"

bool ref_sync(Model *model, RefJob *job) {
    if (!job->started) return false;
    job->synced = true;
    FOR_EACH (RefInstance, instance, job->instances) /* Y1 */
        if (instance->engine != NO_ID && !ref_matches(&model->engines[instance->engine], job))
            ref_vacate(model, job, instance);
    FOR_EACH (RefInstance, instance, job->instances) /* Y2 */
        if (instance->failed && ref_is_available(model, job, instance->engine))
            ref_assign(model, job, instance, instance->engine, RULE_Y2, 0);
    if (ref_auto_scales(job)) return true;
    FOR_EACH (RefInstance, instance, job->instances) /* Y3 */
        if (instance->engine == NO_ID || ref_is_stranded(model, instance))
            ref_place_on_best(model, job, instance, RULE_Y3);
    return true;
}

/* Y5 */
static bool balance_once(Model *model, RefJob *job) {
    g_autofree EngineUse *uses = ref_uses(model);
    RefInstance *busiest = NULL;
    FOR_EACH (RefInstance, instance, job->instances) {
        if (!ref_is_healthy(model, instance)) continue;
        if (!busiest || uses[instance->engine].load > uses[busiest->engine].load) busiest = instance;
    }
    if (!busiest) return false;
    RefBest best = ref_best(model, job, busiest, RULE_Y5);
    if (!best.at || uses[busiest->engine].load - best.load < 2) {
        g_free(best.at);
        return false;
    }
    ref_place_on_one_of(model, job, busiest, best, RULE_Y5);
    return true;
}

bool ref_balance(Model *model, RefJob *job) {
    if (!job->started || !job->settings.failover) return false;
    while (balance_once(model, job)) continue;
    return true;
}

/* E6, F5 */
bool ref_fail(Model *model, RefJob *job, const Event *event) {
    FOR_EACH (RefInstance, instance, job->instances) {
        RefCopy *copy = ref_copy_of(job, instance);
        if (!copy || model->engines[copy->engine].condition != ENGINE_UP) continue;
        if (event->on_count && event->on[0] != copy->engine) continue;

        ref_stop_copy(model, job, copy, true);
        instance->failed = true;
        job->failures++;
        job->failures_on[instance->engine]++;
        int32_t retries = job->settings.global_retries;
        if (job->settings.failover && retries != UNLIMITED && job->failures == (uint32_t)retries + 1) {
            ref_halt(model, job);
            ref_warn(model, WARNING_RETRIES_EXHAUSTED, job, NO_ID);
        }
        return true;
    }
    return false;
}

/* F1 */
bool ref_waits(const Model *model, const RefJob *job, const RefInstance *instance) {
    return job->started && job->settings.failover &&
           (instance->failed || instance->engine_left || ref_is_stranded(model, instance));
}

/* F2 */
void ref_fail_over(Model *model, RefJob *job) {
    FOR_EACH (RefInstance, instance, job->instances)
        if (ref_waits(model, job, instance)) ref_place_on_best(model, job, instance, RULE_F2);
}
