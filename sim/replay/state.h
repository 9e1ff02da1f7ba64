/* The inside of a run, and what the files of replay/ ask of one another. */
#pragma once

#include "hub/hub.h"
#include "records/records.h"
#include "replay/always.h"
#include "replay/inspect.h"
#include "replay/meters.h"
#include "replay/spells.h"

/* What the listener last heard. */
typedef struct {
    uint64_t moves; /* since then: a sum over the copies started and stopped, which is 0 if they cancel out */
    uint32_t copies;
    JobStatus status;
} JobAsTold;

typedef struct {
    uint8_t condition, blocks;
} EngineAsTold;

struct Run {
    ArraySet arrays; /* owns every array below */
    const Scenario *scenario;
    RunOptions options;
    Millis end_ms;           /* NEVER without one */
    uint32_t next_scheduled; /* in the scenario's `schedule` */
    RunCounts counts;
    Step step;

    Records records;
    Meters meters;
    ARRAY(Stream) duration_draws; /* by job; empty unless some job is timed */
    ARRAY(JobAsTold) jobs_told;
    ARRAY(EngineAsTold) engines_told;
    IdArray engine_list; /* scratch */
    Watches watches;
    Spells spells;
    Hub hub;
};

/* setup.c */
void run_set_up(Run *run);

/* steps.c */
void run_move_clock(Run *run, Millis time_ms);
void step_begin(Run *run, Step step);
/* The step's event meets a target, unless it cannot apply. `ending` is its undoing, if it has one. */
bool step_try(Run *run, Target target, Ending ending);
void step_apply(Run *run, const Event *event, Target target);
void step_end(Run *run);

/* lines.c */
void lines_schedule_repeats(Run *run);
uint32_t line_firing_turn(uint32_t statement);
void line_do(Run *run, uint32_t statement);
bool line_do_timer(Run *run, Timer timer);

/* run.c: takes the next timer if it is of the same instant and turn as `timer`, and puts it there. */
bool run_pop_fellow(Run *run, Timer *timer);

/* prefetch.c */
void prefetch_connect(Run *run);
void prefetch_undoings(const Run *run);
void prefetch_lines(const Scenario *scenario, uint32_t next_scheduled);

/* announce.c */
void announce(void *context, Happening *happening);
void announce_event(Run *run, Target target);
void announce_changes(Run *run);
void announce_from_now(Run *run);

/* expect.c */
void expect_statement(Run *run, const Statement *statement);

/* Counts the check, and reports it if it fails. `actual` is ignored for a list. */
bool expect_check(Run *run, const Statement *statement, const Check *check, Target target, double actual);
double expect_actual(Run *run, Measure measure, Target target);

/* measure.c */
double record_figure(const RecordFigures *figures, Measure measure);

/* The highest and lowest load of some engines, among those that count for `skew`. Zero is that of none. */
static inline LoadRange engine_load_range(const Engine *engine) {
    if (engine->absence) return (LoadRange){0};
    return (LoadRange){engine->use.load, INT32_MAX - engine->use.load};
}
