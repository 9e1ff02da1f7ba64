/* The scenario's lines as steps: `at`, `every` and `random`, with `for` and `stagger`.
 *
 * A line has two turns at an instant: its undoings, then its firings. A timer's place in its turn is the
 * target's place in the line. */
#include "replay/state.h"

uint32_t line_firing_turn(uint32_t statement) {
    return FIRST_FREE_TURN + 2 * statement + 1;
}

/* A line at one of its firings. */
typedef struct {
    const Statement *statement;
    const Timing *timing;
    uint32_t turn;
    Millis time_ms;
} Firing;

static Firing firing_of(const Run *run, uint32_t turn, Millis time_ms) {
    const Statement *statement = &run->scenario->statements.at[(turn - FIRST_FREE_TURN) / 2];
    return (Firing){statement, &run->scenario->timings.at[statement->timing], turn, time_ms};
}

/* `random` passes over what cannot apply, as a pattern does. */
static Target target_at(const Run *run, const Firing *firing, uint32_t place) {
    Target target = run->scenario->targets.at[firing->statement->targets.first + place];
    target.from_pattern |= firing->statement->form == FORM_RANDOM;
    return target;
}

static bool targets_go_their_own_ways(const Firing *firing) {
    return firing->statement->form == FORM_RANDOM && !firing->timing->together;
}

static Event event_of(const Scenario *scenario, const Statement *statement) {
    Event event = {.verb = statement->verb, .noticed = statement->noticed};
    if (!statement->details.count) return event;
    const Setting *settings = &scenario->settings.at[statement->details.first];
    if (settings->key != KEY_ON) {
        event.settings = settings;
        event.setting_count = statement->details.count;
    } else if (settings->value.list.count) {
        event.on = &scenario->engine_lists.at[settings->value.list.first];
        event.on_count = settings->value.list.count;
    }
    return event;
}

static void schedule(Run *run, Timer timer) {
    if (timer.time_ms <= run->end_ms) queue_push(&run->hub.timers, timer);
}

static void schedule_whole_line(Run *run, const Firing *firing, Millis delay_ms) {
    schedule(run, (Timer){firing->time_ms + delay_ms, .order = timer_order(firing->turn, 0)});
}

static void begin_firing(Run *run, const Firing *firing, const Event *event, Millis lasts_ms) {
    step_begin(run, (Step){STEP_EVENT, firing->time_ms, firing->statement->line, event, lasts_ms});
}

static void fire_at(Run *run, const Firing *firing, uint32_t place, Target target) {
    Millis lasts_ms = run->step.lasts_ms;
    Ending ending = {0};
    if (lasts_ms != NO_TIME) ending = (Ending){firing->time_ms + lasts_ms, firing->turn - 1};
    if (!step_try(run, target, ending) || !ending.turn || ending.time_ms > run->end_ms) return;
    Timer undoing = {ending.time_ms, timer_order(ending.turn, place), .subject = target.packed};
    if (firing->timing->lasts.kind == DISTRIBUTION_FIXED) queue_push_in_order(&run->hub.timers, undoing);
    else queue_push(&run->hub.timers, undoing);
}

static void fire_alone(Run *run, const Firing *firing, uint32_t place, Target target, Millis lasts_ms) {
    Event event = event_of(run->scenario, firing->statement);
    begin_firing(run, firing, &event, lasts_ms);
    fire_at(run, firing, place, target);
    step_end(run);
}

/* Each target's timer sets the next one's, and carries how long the spell lasts. */
APART static void fire_staggered(Run *run, const Firing *firing, uint32_t place, Millis lasts_ms) {
    if (place + 1 < firing->statement->targets.count)
        schedule(run, (Timer){firing->time_ms + firing->timing->stagger_ms,
                              timer_order(firing->turn, place + 1), .carried = (uint64_t)lasts_ms});
    fire_alone(run, firing, place, target_at(run, firing, place), lasts_ms);
}

FLATTENED APART static void fire(Run *run, const Firing *firing, Millis lasts_ms) {
    uint32_t count = firing->statement->targets.count;
    if (firing->timing->stagger_ms != NO_TIME && count) {
        fire_staggered(run, firing, 0, lasts_ms);
        return;
    }
    Event event = event_of(run->scenario, firing->statement);
    begin_firing(run, firing, &event, lasts_ms);
    for (uint32_t place = 0; place < count; place++)
        fire_at(run, firing, place, target_at(run, firing, place));
    step_end(run);
}

static Millis fixed_spell(const Timing *timing) {
    return timing->lasts.kind == DISTRIBUTION_NONE ? NO_TIME : (Millis)timing->lasts.mean_ms;
}

/* Turns a `random` line's timer, which carries its stream, into that of the next firing. The draws are made
 * whether or not the event applies. Gives how long this firing lasts. */
static Millis draw_cycle(const Firing *firing, Timer *timer) {
    Stream stream = {timer->carried};
    Millis lasts_ms = stream_duration(&stream, &firing->timing->lasts);
    timer->time_ms += lasts_ms + stream_duration(&stream, &firing->timing->after);
    timer->carried = stream.counter;
    return lasts_ms ? lasts_ms : NO_TIME;
}

static void fire_timer(Run *run, const Firing *firing, Timer timer) {
    uint32_t place = (uint32_t)timer.order;
    if (targets_go_their_own_ways(firing)) {
        fire_alone(run, firing, place, (Target){.packed = timer.subject}, draw_cycle(firing, &timer));
        schedule(run, timer);
    } else if (place) {
        fire_staggered(run, firing, place, (Millis)timer.carried);
    } else if (firing->statement->form == FORM_RANDOM) {
        fire(run, firing, draw_cycle(firing, &timer));
        schedule(run, timer);
    } else {
        schedule_whole_line(run, firing, firing->timing->period_ms);
        fire(run, firing, fixed_spell(firing->timing));
    }
}

/* Fills in `undoing` for one target; false if it has been cancelled or cannot apply. */
static bool prepare_undoing(Run *run, const Firing *firing, Target target, Event *undoing,
                            Setting *restored) {
    Ending ending = {firing->time_ms, firing->turn};
    if (undoing->verb == VERB_RECOVER) return spells_end_silence(&run->spells, target.id, ending);
    if (undoing->verb != VERB_SET) return !hub_refusal(&run->hub, undoing, target);
    Event event = event_of(run->scenario, firing->statement);
    undoing->settings = restored;
    undoing->setting_count = spells_end_settings(&run->spells, &event, target, ending, restored);
    return undoing->setting_count;
}

/* What was one step is undone in one step. */
static bool undo(Run *run, const Firing *firing, Timer timer) {
    bool is_alone = targets_go_their_own_ways(firing) || firing->timing->stagger_ms != NO_TIME,
         has_begun = false;
    Event undoing = {.verb = VERBS[firing->statement->verb].undone_by, .restores = true};
    Setting restored[KEY_COUNT];
    prefetch_undoings(run);
    do {
        Target target = {.packed = timer.subject};
        if (!prepare_undoing(run, firing, target, &undoing, restored)) continue;
        if (!has_begun)
            step_begin(run, (Step){STEP_UNDOING, timer.time_ms, firing->statement->line, &undoing, NO_TIME});
        has_begun = true;
        step_apply(run, &undoing, target);
    } while (!is_alone && run_pop_fellow(run, &timer));
    if (has_begun) step_end(run);
    return has_begun;
}

APART static void expect(Run *run, const Firing *firing) {
    run_move_clock(run, firing->time_ms);
    if (!run->options.on_failure) return;
    if (firing->statement->form == FORM_ALWAYS)
        always_begin(run, (uint32_t)(firing->statement - run->scenario->statements.at));
    else expect_statement(run, firing->statement);
}

APART void line_do(Run *run, uint32_t statement) {
    Firing firing =
        firing_of(run, line_firing_turn(statement), run->scenario->statements.at[statement].at_ms);
    if (firing.statement->verb == NO_VERB) expect(run, &firing);
    else fire(run, &firing, fixed_spell(firing.timing));
}

bool line_do_timer(Run *run, Timer timer) {
    Firing firing = firing_of(run, timer_turn(&timer), timer.time_ms);
    if ((firing.turn - FIRST_FREE_TURN) % 2 == 0) return undo(run, &firing, timer);
    if (firing.statement->verb != NO_VERB) {
        fire_timer(run, &firing, timer);
        return true;
    }
    if (firing.statement->form == FORM_EVERY) schedule_whole_line(run, &firing, firing.timing->period_ms);
    expect(run, &firing);
    return true;
}

static void schedule_chance(Run *run, const Firing *firing) {
    const Scenario *scenario = run->scenario;
    uint32_t count = firing->statement->targets.count;
    for (uint32_t place = 0; place < (firing->timing->together ? MIN(count, 1) : count); place++) {
        Target target = target_at(run, firing, place);
        const char *name = firing->timing->together ? "" : scenario_name(scenario, target.kind, target.id);
        Stream stream = stream_for(scenario->hub.seed, run->options.number,
                                   STREAM_LINES + (uint64_t)firing->timing->random_place, name);
        Millis first_ms = stream_duration(&stream, &firing->timing->after);
        uint32_t instances = target.kind == KIND_JOB ? run->hub.jobs.at[target.id].instances.first : 0;
        schedule(run, (Timer){first_ms, timer_order(firing->turn, place), stream.counter, target.packed,
                              instances});
    }
}

void lines_schedule_repeats(Run *run) {
    for (uint32_t i = 0; i < run->scenario->statements.count; i++) {
        const Statement *statement = &run->scenario->statements.at[i];
        if (statement->form == FORM_AT) continue;
        Firing firing = firing_of(run, line_firing_turn(i), statement->at_ms);
        if (statement->form == FORM_RANDOM) schedule_chance(run, &firing);
        else schedule_whole_line(run, &firing, 0);
    }
}
