/* Why a wanted job has no copy running. */
#include "hub/rules.h"

APART DowntimeCause hub_downtime_cause(const Hub *hub, const Job *job) {
    if (job->phase == JOB_QUEUED) return DOWNTIME_QUEUED;
    if (job->phase == JOB_INACTIVE) return job->gave_up ? DOWNTIME_RETRIES : DOWNTIME_FAILED_START;
    /* With no copy, an instance that the hub takes to be healthy is on a silent engine. */
    if (job->failover && job->assigned > job->troubled) return DOWNTIME_TIMEOUT;
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_TURNED_AWAY) return DOWNTIME_ENGINE_FULL;
    return job->failover ? DOWNTIME_NO_BACKUP : DOWNTIME_NO_FAILOVER;
}
