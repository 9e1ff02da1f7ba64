/* Fills the narrator's templates from a happening. Only this folder uses it. */
#pragma once

#include "output/names.h"
#include "output/narrate/narrate.h"
#include "replay/inspect.h"

struct Narrator {
    EscapedNames names;
    IdArray engines;     /* scratch */
    LabelId *other_case; /* by label: one that differs only in letter case, or NO_ID; made on first use */
};

typedef struct {
    Narrator *narrator;
    GString *out;
    Run *run;
    const Happening *happening;
} Sentence;

/* Appends `words`, with the happening's fields in place of {job}, {instance}, {engine}, {from}, {source},
 * {have} and {need}. {data} is its job's source, {condition} its job's status, {verb} its step's, and
 * {timeout} the hub's. */
void say(const Sentence *sentence, const char *words);

/* Ends the sentence with its rule. Always true, as narrate() is once it has spoken. */
bool cite(const Sentence *sentence, Rule rule);

/* How the engines stand towards the happening's job. */
Census say_census(const Sentence *sentence);

bool narrate_event(const Sentence *sentence);
bool narrate_warning(const Sentence *sentence);
