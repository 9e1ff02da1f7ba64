/* In a large fleet nearly every step would begin with cache misses. Asking early, and for many at once, hides
 * them. */
#include "replay/state.h"

enum { CACHE_LINE = 64, ENGINES_WORTH_PREFETCHING = 4000 };

static void prefetch_both_ends(const void *first, size_t size) {
    __builtin_prefetch(first);
    __builtin_prefetch((const char *)first + size - 1);
}

static bool is_for_a_job(const Timer *timer, JobId *job) {
    Target target = {.packed = timer->subject};
    *job = target.id;
    return target.kind == KIND_JOB;
}

/* A `random` line's timer carries where its job's instances are, so they need not wait for the job. */
void prefetch_subjects(void *context, const Timer *timers, uint32_t count) {
    const Run *run = context;
    const Hub *hub = &run->hub;
    JobId job;
    for (const Timer *timer = timers; timer < timers + count; timer++) {
        if (!is_for_a_job(timer, &job)) continue;
        prefetch_both_ends(&hub->jobs.at[job], offsetof(Job, settings.duration));
        prefetch_both_ends(&run->meters.jobs.at[job], sizeof(Meter));
        prefetch_both_ends(&hub->instances.at[timer->whereabouts], CACHE_LINE + 1);
    }
    if (hub->engines.count < ENGINES_WORTH_PREFETCHING) return;
    for (const Timer *timer = timers; timer < timers + count; timer++) {
        if (!is_for_a_job(timer, &job)) continue;
        FOR_EACH_INSTANCE (instance, hub, &hub->jobs.at[job])
            __builtin_prefetch(&hub->engines.at[instance->engine]);
    }
}

APART void prefetch_meters(const Run *run) {
    ARRAY_FOR_EACH (job, run->hub.touched_jobs) {
        __builtin_prefetch(&run->meters.jobs.at[*job]);
        prefetch_both_ends(&run->meters.shortfalls.at[*job], sizeof(Shortfalls));
    }
}
