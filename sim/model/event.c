#include "model/event.h"

// clang-format off
const VerbInfo VERBS[VERB_COUNT] = {
    [VERB_JOIN] = {"join", ON_ENGINES, TAKES_DECLARED_KEYS, NO_VERB, "register an engine, up"},
    [VERB_LEAVE] = {"leave", ON_ENGINES, TAKES_NOTICED, VERB_JOIN, "unregister an engine; the hub knows at once"},
    [VERB_CRASH] = {"crash", ON_ENGINES, TAKES_NOTICED, VERB_RECOVER, "take an engine down, with its copies"},
    [VERB_SHUTDOWN] = {"shutdown", ON_ENGINES, TAKES_NOTICED, VERB_RECOVER, "take an engine down cleanly"},
    [VERB_CUT] = {"cut", ON_ENGINES, TAKES_NOTICED, VERB_RECOVER, "cut an engine off from the hub; it runs on"},
    [VERB_RECOVER] = {"recover", ON_ENGINES, TAKES_NOTICED, NO_VERB, "bring a down or cut engine back"},
    [VERB_SET] = {"set", ON_ENGINES | ON_JOBS | ON_SOURCES, TAKES_SET_KEYS, VERB_SET,
                  "change an engine's keys, a job's CPU or memory, or a source's rate"},
    [VERB_START] = {"start", ON_JOBS, TAKES_ON_ENGINES, VERB_STOP, "start an inactive job"},
    [VERB_STOP] = {"stop", ON_JOBS, TAKES_NOTHING, VERB_START, "stop a job, keeping its offsets"},
    [VERB_RESTART] = {"restart", ON_JOBS, TAKES_NOTHING, NO_VERB, "stop a job and start it again"},
    [VERB_SYNC] = {"sync", ON_JOBS, TAKES_NOTHING, NO_VERB, "bring a job in line with its labels and count"},
    [VERB_BALANCE] = {"balance", ON_JOBS, TAKES_NOTHING, NO_VERB, "move a job's instances to less loaded engines"},
    [VERB_RESET] = {"reset", ON_JOBS, TAKES_NOTHING, NO_VERB, "forget an inactive job's offsets"},
    [VERB_EDIT] = {"edit", ON_JOBS, TAKES_DECLARED_KEYS, NO_VERB, "stop a job, change its keys and start it again"},
    [VERB_FAIL] = {"fail", ON_JOBS, TAKES_ON_ENGINE, NO_VERB, "end one copy of a job with an error"},
};
// clang-format on
