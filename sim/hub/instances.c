/* The moves that all the rules are made of: assigning and withdrawing instances, starting and stopping
 * copies. */
#include "hub/rules.h"

/* Those assigned to it, valid until the next call. Their order changes nothing but the order of the telling.
 */
const IdArray *engine_instances(Hub *hub, EngineId engine) {
    seats_list(&hub->seats, &hub->engines.at[engine].seating, &hub->hosted);
    if (hub->listening) ids_sort(&hub->hosted);
    return &hub->hosted;
}

static EngineUse use_of(const Job *job, int32_t instances) {
    return (EngineUse){(int64_t)instances * job->cpu, (int64_t)instances * job->memory, instances};
}

static void change_state(Job *job, Instance *instance, uint32_t state) {
    job->troubled += (uint32_t)(!!(state & INSTANCE_TROUBLED) - !!(instance->state & INSTANCE_TROUBLED));
    instance->state = state;
    if (instance_is_healthy(instance)) instance->state &= ~(uint32_t)INSTANCE_HAD_NO_BACKUP;
}

void instance_set_stranded(Job *job, Instance *instance, bool stranded) {
    change_state(job, instance,
                 (instance->state & ~(uint32_t)INSTANCE_STRANDED) | (stranded ? INSTANCE_STRANDED : 0));
}

void copy_start(Hub *hub, Job *job, Instance *instance) {
    instance->state |= INSTANCE_RUNNING;
    job->running++;
    if (job->watched) instance_tell(hub, instance, HAPPENING_COPY_START, NO_CAUSE);
}

static void part_from_copy(Hub *hub, Job *job, Instance *instance, Cause cause) {
    instance->state &= ~(uint32_t)INSTANCE_RUNNING;
    job->running--;
    offset_note_copy_gone(hub, job, instance, cause);
}

void copy_stop(Hub *hub, Job *job, Instance *instance, Cause cause) {
    part_from_copy(hub, job, instance, cause);
    if (job->watched) instance_tell(hub, instance, HAPPENING_COPY_STOP, cause);
}

/* It must be running. */
void instance_fail(Hub *hub, Job *job, Instance *instance) {
    copy_stop(hub, job, instance, CAUSE_FAIL);
    change_state(job, instance, instance->state | INSTANCE_FAILED);
    engine_charge(hub, instance->engine, use_of(job, -1));
}

/* P7 and F2: the Blocks that may have put engines of a better rank behind the one chosen. */
static unsigned blocks_ranked_last(const Hub *hub, const Job *job, Placement placement) {
    bool had_room = job->failover && hub->full && !(hub->engines.at[placement.engine].blocks & BLOCK_FULL);
    bool was_fresh =
        placement.rule == RULE_F2 && job->has_failed && !failover_blocks(hub, job, placement.engine);
    return (had_room ? BLOCK_FULL : 0U) | (was_fresh ? BLOCK_FAILED_HERE : 0U);
}

APART static void tell_of_placement(Hub *hub, const Instance *instance, Placement placement) {
    Happening happening = happening_of(HAPPENING_PLACE, instance->job, placement.engine);
    happening.instance = instance_number(hub, instance);
    happening.from = instance->state & INSTANCE_HAS_OFFSET ? instance->engine : NO_ID;
    happening.rule = placement.rule;
    happening.ties = placement.ties;
    happening.have = hub->engines.at[placement.engine].use.load;
    happening.need = blocks_ranked_last(hub, job_of(hub, instance), placement);
    hub_tell(hub, happening);
}

/* P7. */
APART static void turn_away(Hub *hub, Job *job, Instance *instance) {
    change_state(job, instance, instance->state | INSTANCE_FAILED | INSTANCE_TURNED_AWAY);
    Happening warning = instance_warning(hub, instance, WARNING_ENGINE_CAPACITY);
    warning.need = engine_settings(hub, instance->engine)->capacity;
    hub_warn(hub, warning);
    failover_recheck(hub, job);
}

/* It must be unassigned. */
void instance_assign(Hub *hub, Job *job, Instance *instance, Placement placement) {
    Engine *engine = &hub->engines.at[placement.engine];
    if (hub->listening) tell_of_placement(hub, instance, placement);
    /* O1. */
    if (!job->failover && instance->engine != placement.engine)
        offset_drop(hub, instance, placement.rule == RULE_Y3 ? CAUSE_SYNC : CAUSE_MOVED);

    instance->state = INSTANCE_HAS_OFFSET | INSTANCE_ASSIGNED;
    instance->engine = placement.engine;
    instance->seat = seats_take(&hub->seats, &engine->seating, instance_id(hub, instance));
    job->assigned++;
    if (engine->blocks & BLOCK_FULL) {
        turn_away(hub, job, instance);
        return;
    }
    if (engine->condition == ENGINE_UP) copy_start(hub, job, instance);
    engine_charge(hub, placement.engine, use_of(job, 1));
}

/* It must be assigned. E5: a cut engine does not hear of it, unless it is leaving (E2). */
void instance_withdraw(Hub *hub, Job *job, Instance *instance, Cause cause) {
    Engine *engine = &hub->engines.at[instance->engine];
    if (job->watched) instance_tell(hub, instance, HAPPENING_WITHDRAW, cause);
    if (instance->state & INSTANCE_RUNNING) {
        if (engine->condition == ENGINE_UP || cause == CAUSE_LEAVE) {
            copy_stop(hub, job, instance, cause);
        } else {
            part_from_copy(hub, job, instance, cause);
            copy_orphan(hub, job, instance, cause);
        }
    }
    uint32_t state = instance->state;
    instance->state = state & (INSTANCE_HAS_OFFSET | INSTANCE_HAD_NO_BACKUP);
    job->troubled -= !!(state & INSTANCE_TROUBLED);
    job->assigned--;
    seats_give_up(&hub->seats, &engine->seating, instance->seat);
    if (!(state & INSTANCE_FAILED)) engine_charge(hub, instance->engine, use_of(job, -1));
}

/* Y1 and E2. A4: a -1 job has no vacant instances. O1: without failover the offset stays behind. */
void instance_vacate(Hub *hub, Job *job, Instance *instance, Cause cause) {
    instance_withdraw(hub, job, instance, cause);
    if (job->auto_scales) {
        offset_remove_instance(hub, instance, cause);
        waitlist_recheck(hub, instance->job, WAIT_TO_SCALE);
    } else if (!job->failover) {
        offset_drop(hub, instance, cause);
    }
}

/* F2, Y3 and Y5. */
void instance_move(Hub *hub, Job *job, Instance *instance, Placement placement, Cause cause) {
    if (instance->state & INSTANCE_ASSIGNED) instance_withdraw(hub, job, instance, cause);
    hub_count(hub, instance->job, MEASURE_MOVES);
    instance_assign(hub, job, instance, placement);
}
