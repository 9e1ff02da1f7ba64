/* A scenario's names, each escaped once, when it is first written. */
#pragma once

#include "scenario/scenario.h"

typedef void Escape(GString *out, const char *text);

typedef struct {
    const Scenario *scenario;
    Escape *escape;
    GString *texts;
    struct EscapedName *of[NAMED_KINDS];
} EscapedNames;

void escaped_names_init(EscapedNames *names, const Scenario *scenario, Escape *escape);
void escaped_names_clear(EscapedNames *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EscapedNames, escaped_names_clear)

void append_name(GString *out, EscapedNames *names, Kind kind, uint32_t id);

/* For people, and safe for a terminal: "a, b, c and 9 more", or "none". */
void append_some_names(GString *out, const Scenario *scenario, Kind kind, IdArray ids, uint32_t most);
