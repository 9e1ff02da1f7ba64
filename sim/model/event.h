/* The verbs of the language, and one thing done to some targets. */
#pragma once

#include "model/keys.h"

typedef enum {
    VERB_JOIN,
    VERB_LEAVE,
    VERB_CRASH,
    VERB_SHUTDOWN,
    VERB_CUT,
    VERB_RECOVER,
    VERB_SET,
    VERB_START,
    VERB_STOP,
    VERB_RESTART,
    VERB_SYNC,
    VERB_BALANCE,
    VERB_RESET,
    VERB_EDIT,
    VERB_FAIL,
    VERB_COUNT,
    NO_VERB = VERB_COUNT,
} Verb;

/* What may follow a verb's targets, besides `for`, `stagger` and the words of `random`. */
typedef enum {
    TAKES_NOTHING,
    TAKES_NOTICED,
    TAKES_DECLARED_KEYS, /* those of the kind's declaration, bar `source`, and `labels+=` and `labels-=` */
    TAKES_SET_KEYS,      /* those whose `set_on` has the target's kind */
    TAKES_ON_ENGINES,
    TAKES_ON_ENGINE,
} VerbArguments;

typedef struct {
    const char *name;
    unsigned on; /* the kinds of its targets, as ON_ENGINES and so on */
    VerbArguments takes;
    Verb undone_by; /* NO_VERB if it takes no `for` */
    const char *help;
} VerbInfo;

extern const VerbInfo VERBS[VERB_COUNT];

typedef struct {
    Verb verb;
    bool noticed;
    bool restores; /* the settings are values as they stood before, so `growth` is already in them */
    const Setting *settings;
    uint32_t setting_count;
    const EngineId *on; /* of `start` and `fail`; no engine stands twice */
    uint32_t on_count;
} Event;

static inline bool verb_silences(Verb verb) {
    return VERBS[verb].undone_by == VERB_RECOVER;
}

static inline bool event_gives(const Event *event, Key key) {
    for (uint32_t i = 0; i < event->setting_count; i++)
        if (event->settings[i].key == key) return true;
    return false;
}
