/* What a scenario's events do to one target. The event is yet to apply when it is told. */
#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/narrate/sentence.h"
#include "output/verdict.h"
#include "scenario/values.h"

// clang-format off
static const struct {
    const char *words;
    Rule rule;
    bool restates; /* it says no more than the scenario's line does */
} EVENTS[VERB_COUNT] = {
    [VERB_JOIN] = {"{engine} joins", RULE_E1, true},
    [VERB_LEAVE] = {"{engine} leaves", RULE_E2, false},
    [VERB_CRASH] = {"{engine} crashes", RULE_E3, false},
    [VERB_SHUTDOWN] = {"{engine} shuts down", RULE_E3, false},
    [VERB_CUT] = {"{engine} is cut off", RULE_E3, false},
    [VERB_RECOVER] = {"{engine} recovers", RULE_E4, false},
    [VERB_SET] = {"", NO_RULE, true},
    [VERB_START] = {"{job} is started", RULE_S1, true},
    [VERB_STOP] = {"{job} is stopped", RULE_S6, false},
    [VERB_RESTART] = {"{job} is restarted", RULE_S7, true},
    [VERB_SYNC] = {"{job} is synchronized", RULE_Y1, true},
    [VERB_BALANCE] = {"{job} is balanced", RULE_Y5, true},
    [VERB_RESET] = {"{job} forgets its offsets", RULE_S8, false},
    [VERB_EDIT] = {"{job} is edited", RULE_S7, false},
    [VERB_FAIL] = {"a pipeline of {job} fails", RULE_E6, false},
};
// clang-format on

bool narration_restates_line(const Happening *happening) {
    return happening->type == HAPPENING_EVENT && EVENTS[happening->step->event->verb].restates;
}

/* Of the keys that `set` takes. */
static void say_setting(const Sentence *sentence, const Setting *setting) {
    static const char *const SIGNS[] = {
        [SETTING_ASSIGN] = "=", [SETTING_ADD] = "+=", [SETTING_REMOVE] = "-="};
    GString *out = sentence->out;
    append_text(out, " ");
    append_text(out, KEYS[setting->key].name);
    append_text(out, SIGNS[setting->operation]);
    switch (KEYS[setting->key].type) {
    case VALUE_LABELS: append_labels(out, sentence->run, (LabelSetId)setting->value.whole); break;
    case VALUE_PERCENT: value_append_percent(out, setting->value.whole); break;
    case VALUE_RATE: value_append_rate(out, setting->value.real); break;
    case VALUE_COST:
        append_number(out, setting->value.real);
        append_text(out, "/h");
        break;
    default: append_integer(out, setting->value.whole);
    }
}

static void say_set(const Sentence *sentence) {
    const Happening *happening = sentence->happening;
    const Event *event = happening->step->event;
    say(sentence, happening->job != NO_ID ? "{job}" : happening->engine != NO_ID ? "{engine}" : "{source}");
    say(sentence, happening->step->kind == STEP_UNDOING ? " goes back to" : " is set to");
    for (uint32_t i = 0; i < event->setting_count; i++) say_setting(sentence, &event->settings[i]);
}

static const char *silence_words(const Sentence *sentence) {
    const Event *event = sentence->happening->step->event;
    if (run_engine(sentence->run, sentence->happening->engine).condition != ENGINE_UP) return "";
    bool at_once = event->noticed || !run_scenario(sentence->run)->hub.heartbeat_timeout_ms;
    if (event->verb == VERB_CUT)
        return at_once ? " but runs on; the hub knows at once"
                       : " but runs on; the hub takes {timeout} to notice";
    return at_once ? "; the hub knows at once" : "; the hub takes {timeout} to notice";
}

static const char *consequence_words(const Sentence *sentence) {
    const Happening *happening = sentence->happening;
    Verb verb = happening->step->event->verb;
    if (verb_silences(verb)) return silence_words(sentence);
    switch (verb) {
    case VERB_LEAVE: return "; the hub knows at once";
    case VERB_RECOVER:
        return run_engine(sentence->run, happening->engine).blocks & BLOCK_UNRESPONSIVE
                   ? ""
                   : " before the hub has noticed";
    case VERB_STOP: return ", and keeps its offsets";
    case VERB_EDIT:
        return run_job(sentence->run, happening->job).status == STATUS_INACTIVE
                   ? ""
                   : ", so it stops and starts again";
    default: return "";
    }
}

bool narrate_event(const Sentence *sentence) {
    const Step *step = sentence->happening->step;
    Verb verb = step->event->verb;
    if (verb == VERB_SET) say_set(sentence);
    else say(sentence, EVENTS[verb].words);
    if (step->lasts_ms != NO_TIME) {
        append_text(sentence->out, " for ");
        append_rough_duration(sentence->out, (double)step->lasts_ms);
    }
    say(sentence, consequence_words(sentence));
    return EVENTS[verb].rule == NO_RULE || cite(sentence, EVENTS[verb].rule);
}
