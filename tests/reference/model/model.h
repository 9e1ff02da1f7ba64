/* A deliberately naive model of docs/rules.md. It keeps no index, cache or running total that it can work out
 * again, and it shares no logic with sim/hub/, sim/records/ or sim/replay/. */
#pragma once

#include "model/happening.h"
#include "model/states.h"
#include "scenario/scenario.h"

typedef struct Model Model;

typedef struct {
    const Statement *statement;
    const Check *check;
    Target target;
    Millis time_ms;
    double actual; /* NAN for a list */
} ModelFailure;

typedef struct {
    uint64_t number;
    uint32_t (*tie_breaker)(void *context, uint32_t count); /* replaces `ties`; may be NULL */
    void *context;
} ModelOptions;

/* A set of labels is one word. */
typedef unsigned __int128 LabelMask;
enum { MODEL_MAX_LABELS = 128 };

Model *model_new(const Scenario *scenario, const ModelOptions *options);
void model_free(Model *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Does the expectations that come first and then one step; false if no step falls due by `until_ms`. */
bool model_step(Model *model, Millis until_ms);

/* These do as their namesakes in replay/run.h. */
void model_advance(Model *model, Millis until_ms);
void model_finish(Model *model);
void model_inject(Model *model, const Event *event, Target target);
void model_drop_script(Model *model);

/* In the units of model/measures.h, except that records are not rounded. */
double model_job_measure(const Model *model, JobId id, Measure measure);
double model_engine_measure(const Model *model, EngineId engine, Measure measure);
double model_fleet_measure(const Model *model, Measure measure);
bool model_job_is_on(const Model *model, JobId job, Measure on_or_assigned, EngineId engine);

LabelMask label_mask(const LabelSets *table, LabelSetId set);
