/* Offsets (O): whether an instance has one, and the warning when it may be lost. Where O1 applies is in
 * instances.c; positions, and with them O4, are in records/. */
#include "hub/rules.h"

static uint32_t *loss_place(const Hub *hub, const Instance *instance) {
    return &hub->loss_of_instance.at[instance_id(hub, instance)];
}

APART static Loss *note_loss(Hub *hub, Instance *instance, Cause cause) {
    uint32_t *place = loss_place(hub, instance);
    if (!*place) {
        ARRAY_PUSH(hub->losses,
                   (Loss){instance->job, instance_id(hub, instance), instance_number(hub, instance),
                          instance->engine, cause, false, false});
        *place = hub->losses.count;
    }
    return &hub->losses.at[*place - 1];
}

/* O3 asks only about a wanted job, and about a copy that it had before the step. */
void offset_note_copy_gone(Hub *hub, const Job *job, Instance *instance, Cause cause) {
    if (job->wanted && !job->started_now) note_loss(hub, instance, cause);
}

static void forget_offset(Hub *hub, Instance *instance, Cause cause) {
    instance->state &= ~(uint32_t)INSTANCE_HAS_OFFSET;
    if (job_of(hub, instance)->watched) instance_tell(hub, instance, HAPPENING_OFFSET_DROP, cause);
}

/* O1. The instance must be unassigned. */
APART void offset_drop(Hub *hub, Instance *instance, Cause cause) {
    if (!(instance->state & INSTANCE_HAS_OFFSET)) return;
    Loss *loss = note_loss(hub, instance, cause);
    loss->offset_lost = true;
    loss->cause = cause;
    forget_offset(hub, instance, cause);
}

/* Whatever takes its number next is another instance. */
void offset_remove_instance(Hub *hub, Instance *instance, Cause cause) {
    offset_drop(hub, instance, cause);
    uint32_t *place = loss_place(hub, instance);
    if (*place) hub->losses.at[*place - 1].instance = NO_ID;
    *place = 0;
}

static void swap_ids(IdArray *by_instance, uint32_t a, uint32_t b) {
    uint32_t held = by_instance->at[a];
    by_instance->at[a] = by_instance->at[b];
    by_instance->at[b] = held;
}

static void swap_instances(Hub *hub, Instance *a, Instance *b) {
    if (a == b) return;
    Instance held = *a;
    *a = *b;
    *b = held;
    for (uint32_t id = hub->offset_ids.count; id < hub->instances.count; id++)
        ARRAY_PUSH(hub->offset_ids, id);
    swap_ids(&hub->offset_ids, instance_id(hub, a), instance_id(hub, b));
    swap_ids(&hub->loss_of_instance, instance_id(hub, a), instance_id(hub, b));
    if (*loss_place(hub, a)) hub->losses.at[*loss_place(hub, a) - 1].instance = instance_id(hub, a);
    if (*loss_place(hub, b)) hub->losses.at[*loss_place(hub, b) - 1].instance = instance_id(hub, b);
}

/* O2. */
void offsets_keep(Hub *hub, Job *job, uint32_t count) {
    uint32_t kept = 0;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (!(instance->state & INSTANCE_HAS_OFFSET)) continue;
        if (kept < count) swap_instances(hub, instance, job_instance(hub, job, ++kept));
        else offset_remove_instance(hub, instance, CAUSE_LOWERED);
    }
}

/* S8. */
APART void offsets_reset(Hub *hub, Job *job) {
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_HAS_OFFSET) forget_offset(hub, instance, CAUSE_RESET);
}

static void warn_of_loss(Hub *hub, const Loss *loss) {
    Happening warning = warning_of(WARNING_OFFSET_LOSS, loss->job, loss->engine);
    warning.instance = loss->number;
    warning.cause = loss->cause;
    warning.of_orphan = loss->of_orphan;
    warning.fate = hub->jobs.at[loss->job].holds_no_position ? FATE_SAFE
                   : loss->offset_lost                       ? FATE_LOST
                                                             : FATE_AT_RISK;
    if (warning.fate == FATE_LOST) hub_count(hub, loss->job, MEASURE_OFFSETS_LOST);
    hub_warn(hub, warning);
}

/* O3. */
FLATTENED APART void offsets_warn_of_losses(Hub *hub) {
    ARRAY_FOR_EACH (loss, hub->losses) {
        bool runs_again = false;
        if (loss->instance != NO_ID) {
            hub->loss_of_instance.at[loss->instance] = 0;
            runs_again = hub->instances.at[loss->instance].state & INSTANCE_RUNNING;
        }
        if (loss->offset_lost || !runs_again) warn_of_loss(hub, loss);
    }
    hub->losses.count = 0;
}
