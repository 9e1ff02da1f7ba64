#include "replay/state.h"

void spells_init(Spells *spells, ArraySet *owner) {
    array_set_add(owner, &spells->of[KIND_ENGINE][SILENCE].raw);
    for (int kind = 0; kind < NAMED_KINDS; kind++)
        for (int key = 0; key < KEY_COUNT; key++)
            if (KEYS[key].set_on & 1U << kind) array_set_add(owner, &spells->of[kind][key].raw);
}

static Spell *find_spell(const Spells *spells, Target target, unsigned key) {
    return spells->of[target.kind][key].count ? &spells->of[target.kind][key].at[target.id] : NULL;
}

bool spells_hold_silent(const Spells *spells, EngineId engine) {
    const Spell *spell = find_spell(spells, target_of(KIND_ENGINE, engine), SILENCE);
    return spell && spell->ending.turn;
}

static const void *settings_of(const Run *run, Target target) {
    if (target.kind == KIND_ENGINE) return engine_settings(&run->hub, target.id);
    if (target.kind == KIND_JOB) return job_settings(&run->hub, &run->hub.jobs.at[target.id]);
    return &run->records.sources.at[target.id].settings;
}

static void note(Run *run, Target target, unsigned key, Ending ending) {
    Spell *spell = find_spell(&run->spells, target, key);
    if (!ending.turn) {
        if (spell) spell->ending = ending;
        return;
    }
    if (!spell) ARRAY_RESIZE(run->spells.of[target.kind][key], scenario_count(run->scenario, target.kind));
    spell = &run->spells.of[target.kind][key].at[target.id];
    if (!spell->ending.turn && key != SILENCE)
        spell->before = settings_get(settings_of(run, target), target.kind, key);
    if (ending.time_ms > spell->ending.time_ms ||
        (ending.time_ms == spell->ending.time_ms && ending.turn > spell->ending.turn))
        spell->ending = ending;
}

APART void spells_note(Run *run, const Event *event, Target target, Ending ending) {
    if (verb_silences(event->verb)) note(run, target, SILENCE, ending);
    else if (event->verb == VERB_RECOVER || event->verb == VERB_LEAVE)
        note(run, target, SILENCE, (Ending){0});
    for (uint32_t i = 0; i < event->setting_count; i++) note(run, target, event->settings[i].key, ending);
}

static bool close_if_ended(Spell *spell, Ending ending) {
    if (!spell || spell->ending.time_ms != ending.time_ms || spell->ending.turn != ending.turn) return false;
    spell->ending = (Ending){0};
    return true;
}

bool spells_end_silence(Spells *spells, EngineId engine, Ending ending) {
    return close_if_ended(find_spell(spells, target_of(KIND_ENGINE, engine), SILENCE), ending);
}

APART uint32_t spells_end_settings(Spells *spells, const Event *event, Target target, Ending ending,
                                   Setting restored[KEY_COUNT]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < event->setting_count; i++) {
        Key key = event->settings[i].key;
        Spell *spell = find_spell(spells, target, key);
        if (close_if_ended(spell, ending)) restored[count++] = (Setting){key, SETTING_ASSIGN, spell->before};
    }
    return count;
}
