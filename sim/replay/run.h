/* One run of a scenario. A run is a value: it can be advanced, given an event, and copied. */
#pragma once

#include "model/happening.h"
#include "scenario/scenario.h"

typedef struct Run Run;

/* It may inspect the run (replay/inspect.h), which is then in mid-step, but not advance it. */
typedef void Listener(void *context, Run *run, const Happening *happening);

/* Called for each tie among `count` engines (two or more, in file order); gives the place of the one to take.
 */
typedef uint32_t TieBreaker(void *context, uint32_t count);

/* One check on one target. */
typedef struct {
    const Statement *statement;
    const Check *check;
    Target target; /* for `skew`, the group's first engine */
    Millis time_ms;
    double actual;          /* in the measure's unit, unless it is a list */
    const IdArray *engines; /* the actual list, ascending; valid during the call */
} FailedCheck;

typedef void FailureListener(void *context, Run *run, const FailedCheck *failure);

/* Every callback may be NULL, and gets `context`. */
typedef struct {
    uint64_t number;         /* with the seed it decides every draw; a plan's runs are numbered from 1 */
    Listener *listener;      /* without one, nothing is made for the telling */
    TieBreaker *tie_breaker; /* replaces `ties` */
    /* Without one, expectations are not checked. An `always` check fails at most once for a target. */
    FailureListener *on_failure;
    void *context;
    uint64_t queue_shuffle; /* any but 0 draws the queue's ranks (S4) afresh, and changes no other luck */
} RunOptions;

enum { FIRST_RUN = 1 };

/* The run stands before the first step of time 0. `options` may be NULL, for a silent FIRST_RUN. */
Run *run_new(const Scenario *scenario, const RunOptions *options);
void run_free(Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Does all that falls due up to and including `until_ms`, which the clock then shows. It stops at `end`. */
void run_advance(Run *run, Millis until_ms);

/* Runs to the scenario's end, and makes the last checks of `always`. */
void run_finish(Run *run);

/* Does the next step or expectation, if one falls due by `until_ms` and `end`; false if none does. */
bool run_step(Run *run, Millis until_ms);

/* A step of its own, now. Timeouts of 0 that it causes fall due at the next advance. */
void run_inject(Run *run, const Event *event, const Target *targets, uint32_t target_count);

/* From now on only heartbeat timeouts fire: no scenario line, undoing or finish. `end` no longer holds, and
 * run_finish() stops at the last timeout. */
void run_drop_script(Run *run);

/* An independent copy, with the same callbacks. `into` is NULL, or a run of the same scenario whose memory is
 * reused; it is returned. */
Run *run_copy(Run *into, const Run *from);

/* Changes who listens, between steps; `context` goes to the other callbacks too. It costs time in proportion
 * to the fleet when a run gains its first listener or loses it. */
void run_listen(Run *run, Listener *listener, void *context);
