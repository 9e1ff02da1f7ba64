/* All that the model knows, and what its files ask of one another. */
#pragma once

#include "kernel/random.h"
#include "reference/model/model.h"

/* Over a GPtrArray, which must not change meanwhile. */
#define FOR_EACH(Type, item, list)                                                                           \
    for (__typeof__(Type) **item##_at = (void *)(list)->pdata, *(item);                                      \
         (guint)((gpointer *)item##_at - (list)->pdata) < (list)->len && ((item) = *item##_at, true);        \
         item##_at++)

/* Overlapping `for=` spells on one silence or key. */
typedef struct {
    uint32_t open;
    uint32_t era; /* an undoing from an earlier era was cancelled */
    Value before;
    LabelMask labels_before;
} RefSpell;

typedef struct {
    EngineId id;
    EngineSettings settings; /* but for its labels */
    LabelMask labels;
    EngineCondition condition;
    bool unresponsive;
    Millis timeout_at_ms; /* NEVER if none is due */
    RefSpell silence, spells[KEY_COST + 1];
} RefEngine;

/* A place in a stream, and the engine on which it was reached. */
typedef struct {
    double position;
    EngineId made_on; /* NO_ID until something is reported */
} RefOffset;

typedef struct {
    uint32_t number;
    EngineId engine;      /* NO_ID while it is not assigned */
    EngineId last_engine; /* NO_ID while it has no offset */
    bool failed;
    bool engine_left;
    bool warned_no_backup;
    RefOffset reported; /* what the hub holds */
    RefOffset exact;    /* what its engine holds */

    EngineId ran_before_on; /* at the beginning of the step, or NO_ID */
    bool warned_loss;       /* in this step */
} RefInstance;

typedef struct {
    EngineId engine;
    RefInstance *instance; /* NULL for an orphan */
    double throughput_per_s;
    int32_t threads;
    RefOffset place; /* on an engine with no stream, it stays as the copy found it */
} RefCopy;

typedef struct {
    LabelMask labels;
    RefSpell spells[KEY_MEMORY + 1];
    JobSettings settings; /* but for its labels */
    JobId id;

    bool started, queued, wanted, warned_limit;
    uint64_t queue_rank;
    GPtrArray *instances; /* RefInstance, by number; some may be blank */
    GPtrArray *copies;    /* RefCopy */
    uint32_t *failures_on, failures;

    bool synced; /* in this step */
    int64_t copies_before, consumers_before;

    Millis duration_ms, spent_ms; /* S9; the duration is NEVER if it has none */
    Stream duration_draws;

    uint64_t warnings[WARNING_COUNT], moves, completed, offsets_lost;
    Millis wanted_ms, running_ms, full_strength_ms, outage_ms, longest_outage_ms;
    struct RefReading *reading; /* NULL without a source */
} RefJob;

typedef struct {
    SourceSettings settings;
    RefSpell rate_spell;
} RefSource;

struct Model {
    const Scenario *scenario;
    ModelOptions options;
    HubSettings hub;
    Millis now_ms;
    bool is_finished;
    uint32_t engine_count, job_count, source_count;
    RefEngine *engines;
    RefJob *jobs;
    RefSource *sources;
    uint64_t times_queued;
    Stream tie_draws, queue_draws;

    Millis end_ms;     /* NEVER without one */
    bool is_scripted;  /* until model_drop_script() */
    GPtrArray *agenda; /* what the script has still to do */
    GArray *log;       /* Happening: the latest step's placements and warnings */
    GArray *failures;  /* ModelFailure */

    uint64_t refused_elsewhere; /* events on engines */
    int32_t peak_load;
    double engine_hours, cost;
};

#define FOR_EACH_JOB(job, model)                                                                             \
    for (RefJob * (job) = (model)->jobs; (job) < (model)->jobs + (model)->job_count; (job)++)
#define FOR_EACH_ENGINE(engine, model)                                                                       \
    for (RefEngine * (engine) = (model)->engines; (engine) < (model)->engines + (model)->engine_count;       \
         (engine)++)

/* words.c */
EngineUse *ref_uses(const Model *model); /* by engine; the caller frees it */
bool ref_is_silent(const RefEngine *engine);
bool ref_matches(const RefEngine *engine, const RefJob *job);
unsigned ref_blocks(const RefEngine *engine, const EngineUse *use);
bool ref_is_available(const Model *model, const RefJob *job, EngineId engine);
bool ref_auto_scales(const RefJob *job);
RefInstance *ref_instance(RefJob *job, uint32_t number);
RefInstance *ref_instance_on(const RefJob *job, EngineId engine);
RefCopy *ref_copy_on(const RefJob *job, EngineId engine);
RefCopy *ref_copy_of(const RefJob *job, const RefInstance *instance);
uint32_t ref_assigned_count(const RefJob *job);
uint32_t ref_own_copy_count(const RefJob *job);
bool ref_is_stranded(const Model *model, const RefInstance *instance);
bool ref_is_healthy(const Model *model, const RefInstance *instance);
JobStatus ref_status(const Model *model, const RefJob *job);
void ref_warn(Model *model, Warning warning, RefJob *job, EngineId engine);

/* placement.c */
typedef struct {
    uint32_t count;
    EngineId *at; /* the equally best engines, in file order; NULL if there is none */
    int32_t load; /* of the first */
} RefBest;

RefBest ref_best(const Model *model, const RefJob *job, const RefInstance *instance, Rule rule);
void ref_place_on_one_of(Model *model, RefJob *job, RefInstance *instance, RefBest best, Rule rule);
bool ref_place_on_best(Model *model, RefJob *job, RefInstance *instance, Rule rule);

/* instances.c */
void ref_assign(Model *model, RefJob *job, RefInstance *instance, EngineId engine, Rule rule, uint32_t ties);
void ref_withdraw(Model *model, RefJob *job, RefInstance *instance);
void ref_vacate(Model *model, RefJob *job, RefInstance *instance);
void ref_remove(Model *model, RefJob *job, RefInstance *instance);
void ref_start_copy(Model *model, RefJob *job, RefInstance *instance);
void ref_stop_copy(Model *model, RefJob *job, RefCopy *copy, bool reports);
void ref_lose_offset(Model *model, RefJob *job, RefInstance *instance);
void ref_warn_offset_loss(Model *model, RefJob *job, EngineId engine, Fate fate);

/* jobs.c, repairs.c and engines.c. Each verb gives false if it cannot apply. */
bool ref_start(Model *model, RefJob *job, const Event *event);
bool ref_stop(Model *model, RefJob *job);
bool ref_edit(Model *model, RefJob *job, const Event *event);
bool ref_restart(Model *model, RefJob *job);
bool ref_reset(RefJob *job);
void ref_halt(Model *model, RefJob *job);
void ref_start_queued(Model *model);
void ref_auto_scale(Model *model, RefJob *job);
bool ref_sync(Model *model, RefJob *job);
bool ref_balance(Model *model, RefJob *job);
bool ref_fail(Model *model, RefJob *job, const Event *event);
bool ref_waits(const Model *model, const RefJob *job, const RefInstance *instance);
void ref_fail_over(Model *model, RefJob *job);
bool ref_engine_event(Model *model, RefEngine *engine, const Event *event);

/* spells.c */
bool ref_gives(const Event *event, Key key);
void ref_change(Model *model, Target target, const Event *event, bool is_spell);
RefSpell *ref_spell(Model *model, Target target, Key key);
void ref_spell_cancel(RefSpell *spell);

/* What an undoing must know of the event that it undoes. */
typedef struct {
    Target target;
    uint32_t silence_era, eras[KEY_COUNT];
} RefUndo;

bool ref_fire(Model *model, const Event *event, Target target, bool may_warn, RefUndo *undo);
bool ref_undo_has_effect(Model *model, const Event *event, const RefUndo *undo);
void ref_undo(Model *model, const Event *event, const RefUndo *undo);

/* steps.c */
bool ref_apply(Model *model, const Event *event, Target target);
void ref_begin_step(Model *model);
void ref_end_step(Model *model);
Millis ref_next_timeout(const Model *model);
Millis ref_next_finish(const Model *model);
void ref_do_timeouts(Model *model);
void ref_do_finishes(Model *model);
void ref_pass_time(Model *model, Millis until_ms);
void ref_note_peak_load(Model *model);

/* agenda.c */
void ref_plan_script(Model *model);

/* records.c */
void ref_reading_new(const Model *model, RefJob *job);
void ref_reading_free(RefJob *job);
bool ref_reads(const Model *model, const RefJob *job, SourceKind kind);
void ref_reading_begin(Model *model, RefJob *job, RefCopy *copy);
void ref_hold_partitions(const Model *model, RefJob *job, const RefCopy *copy);
void ref_read_until(const Model *model, RefJob *job, Millis until_ms);
RecordFigures ref_records(const Model *model, const RefJob *job);

/* measures.c */
void ref_expect(Model *model, const Statement *statement);

/* chance.c */
void ref_seed(Model *model);
Stream ref_line_draws(const Model *model, const Timing *timing, Target target);
