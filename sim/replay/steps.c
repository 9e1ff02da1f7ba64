/* A step (T2): it begins, an event meets its targets, and then everyone hears what changed. */
#include "replay/state.h"

void run_move_clock(Run *run, Millis time_ms) {
    if (time_ms <= run->hub.now_ms) return;
    if (run->watches.due.count) always_end_instant(run);
    run->hub.now_ms = time_ms;
}

void step_begin(Run *run, Step step) {
    run_move_clock(run, step.time_ms);
    run->step = step;
    run->counts.steps++;
    if (!run->hub.listening) return;
    Happening happening = happening_of(HAPPENING_STEP_BEGIN, NO_ID, NO_ID);
    announce(run, &happening);
}

APART static void set_source(Run *run, const Event *event, SourceId source) {
    SourceSettings settings = run->records.sources.at[source].settings;
    hub_apply_settings(&run->hub, event, KIND_SOURCE, &settings);
    records_set_rate(&run->records, source, settings.rate_per_s, run->hub.now_ms);
}

static bool changes_the_bill(const Event *event) {
    return event->verb == VERB_JOIN || event->verb == VERB_LEAVE || event_gives(event, KEY_COST);
}

APART static void apply_to_engine(Run *run, const Event *event, Target target) {
    if (changes_the_bill(event)) meters_bill_engine(&run->meters, &run->hub, target.id);
    hub_apply(&run->hub, event, target);
    EngineCondition condition = run->hub.engines.at[target.id].condition;
    records_set_alive(&run->records, target.id, condition == ENGINE_UP || condition == ENGINE_CUT,
                      run->hub.now_ms);
}

void step_apply(Run *run, const Event *event, Target target) {
    if (run->hub.listening) announce_event(run, target);
    if (target.kind == KIND_JOB) hub_apply(&run->hub, event, target);
    else if (target.kind == KIND_ENGINE) apply_to_engine(run, event, target);
    else set_source(run, event, target.id);
}

static bool joins_silence(const Run *run, const Event *event, Target target) {
    return verb_silences(event->verb) && spells_hold_silent(&run->spells, target.id);
}

bool step_try(Run *run, Target target, Ending ending) {
    const Event *event = run->step.event;
    Refusal refusal = hub_refusal(&run->hub, event, target);
    if (refusal && !joins_silence(run, event, target)) {
        if (!target.from_pattern) hub_refuse(&run->hub, event, target, refusal);
        return false;
    }
    if (target.kind == KIND_ENGINE || event->setting_count) spells_note(run, event, target, ending);
    step_apply(run, event, target);
    return true;
}

APART static void settle_records(Run *run) {
    Records *records = &run->records;
    records_settle(records);
    ARRAY_FOR_EACH (warning, records->warnings) hub_warn(&run->hub, *warning);
    ARRAY_FOR_EACH (id, records->changed_readers)
        hub_touch_job(&run->hub, &run->hub.jobs.at[records->readers.at[*id].job]);
    records->warnings.count = records->changed_readers.count = 0;
}

void step_end(Run *run) {
    Hub *hub = &run->hub;
    hub_settle(hub);
    if (run->records.changed_readers.count) settle_records(run);
    if (RARELY(run->watches.all.count > 1)) always_note_step(run);
    if (RARELY(hub->listening)) announce_changes(run);
    while (hub->touched_jobs.count) meters_follow_job(&run->meters, hub, hub_take_touched_job(hub));
    hub_forget_touched_engines(hub);
}
