/* What the files of rules ask of one another. Each rule is explained where it is carried out. */
#pragma once

#include "hub/hub.h"

#include <glib.h>

/* telling.c */
void hub_tell(Hub *hub, Happening happening);
void hub_count(Hub *hub, JobId job, Measure measure);
void instance_tell(Hub *hub, const Instance *instance, HappeningType type, Cause cause);
Happening instance_warning(const Hub *hub, const Instance *instance, Warning warning);
void job_warn(Hub *hub, const Job *job, Warning warning, int64_t have, int64_t need);

/* placement.c */
typedef struct {
    EngineId engine;
    Rule rule;
    uint32_t ties; /* for a listener */
} Placement;

PoolId job_pool(Hub *hub, const Job *job);
void engine_review(Hub *hub, EngineId id);
void engine_charge(Hub *hub, EngineId id, EngineUse change);
bool engine_matches(const Hub *hub, EngineId engine, const Job *job);
bool engine_is_available(const Hub *hub, EngineId engine, const Job *job);
void bar_engine(Hub *hub, PoolId pool, EngineId engine);
void bar_engines_of(Hub *hub, const Job *job, PoolId pool, const Instance *except);
Placement choose_engine(Hub *hub, PoolId pool, Leader best, Rule rule);

/* instances.c */
const IdArray *engine_instances(Hub *hub, EngineId engine);
void instance_assign(Hub *hub, Job *job, Instance *instance, Placement placement);
void instance_withdraw(Hub *hub, Job *job, Instance *instance, Cause cause);
void instance_vacate(Hub *hub, Job *job, Instance *instance, Cause cause);
void instance_move(Hub *hub, Job *job, Instance *instance, Placement placement, Cause cause);
void instance_fail(Hub *hub, Job *job, Instance *instance);
void instance_set_stranded(Job *job, Instance *instance, bool stranded);
void copy_start(Hub *hub, Job *job, Instance *instance);
void copy_stop(Hub *hub, Job *job, Instance *instance, Cause cause);

/* orphans.c */
void copy_orphan(Hub *hub, Job *job, Instance *instance, Cause cause);
void orphans_stop(Hub *hub, EngineId engine, Cause cause);

/* lifecycle.c */
void job_adopt_settings(Hub *hub, Job *job);
void job_start(Hub *hub, Job *job);
void job_start_on(Hub *hub, Job *job, const Event *event);
void job_halt(Hub *hub, Job *job, Cause cause);
void job_stop(Hub *hub, Job *job, Cause cause);
void job_restart(Hub *hub, Job *job);
void job_edit(Hub *hub, Job *job, const Event *event);
void job_set(Hub *hub, Job *job, const Event *event);
bool job_leave_queue(Hub *hub, JobId id);

/* finish.c */
void clock_restart(Hub *hub, const Job *job);
void clock_draw_duration(Hub *hub, const Job *job);
void clock_follow(Hub *hub, const Job *job);

/* autoscale.c */
bool autoscale_fill(Hub *hub, JobId id);
void autoscale_remove_unassigned(Hub *hub, Job *job);

/* sync.c */
void job_sync(Hub *hub, Job *job);
void job_balance(Hub *hub, Job *job);
void sync_warn_if_short(Hub *hub);

/* engines.c */
void engine_join(Hub *hub, EngineId id, const Event *event);
void engine_leave(Hub *hub, EngineId id);
void engine_go_silent(Hub *hub, EngineId id, const Event *event);
void engine_recover(Hub *hub, EngineId id);
void engine_set(Hub *hub, EngineId id, const Event *event);
Instance *copy_to_fail(const Hub *hub, const Job *job, const Event *event);
void job_fail(Hub *hub, Job *job, const Event *event);

/* failover.c */
void failover_recheck(Hub *hub, const Job *job);
bool failover_attempt(Hub *hub, JobId id);
void failover_count_failure(Hub *hub, Job *job, EngineId engine);
void failover_forget_failures(Hub *hub, Job *job);
unsigned failover_blocks(const Hub *hub, const Job *job, EngineId engine);

/* offsets.c */
void offset_drop(Hub *hub, Instance *instance, Cause cause);
void offset_remove_instance(Hub *hub, Instance *instance, Cause cause);
void offsets_keep(Hub *hub, Job *job, uint32_t count);
void offsets_reset(Hub *hub, Job *job);
void offset_note_copy_gone(Hub *hub, const Job *job, Instance *instance, Cause cause);
void offsets_warn_of_losses(Hub *hub);
