/* Spells that may overlap on a target: the silences of an engine, and each key of `set`. Only the undoing
 * that comes last takes effect, and a lasting event cancels it. */
#pragma once

#include "replay/run.h"

/* When an undoing falls due. A turn of 0 is none. */
typedef struct {
    Millis time_ms;
    uint32_t turn;
} Ending;

typedef struct {
    Ending ending;
    Value before;
} Spell;

enum { SILENCE = KEY_COUNT }; /* stands beside the keys */

typedef struct {
    ARRAY(Spell) of[NAMED_KINDS][KEY_COUNT + 1]; /* by target; empty until such a spell begins */
} Spells;

void spells_init(Spells *spells, ArraySet *owner);

bool spells_hold_silent(const Spells *spells, EngineId engine);

/* Just before an event applies. `ending` is its undoing, if it has one. */
void spells_note(Run *run, const Event *event, Target target, Ending ending);

/* Each closes what this undoing ends. The first is false, and the second gives 0, if it ends nothing. */
bool spells_end_silence(Spells *spells, EngineId engine, Ending ending);
uint32_t spells_end_settings(Spells *spells, const Event *event, Target target, Ending ending,
                             Setting restored[KEY_COUNT]);
