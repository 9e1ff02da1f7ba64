/* A scenario's names, each escaped once, when it is first written. */
#pragma once

#include "scenario/scenario.h"

typedef void Escape(GString *out, const char *text);

typedef struct {
    const Scenario *scenario;
    Escape *escape;
    GStringChunk *long_names;
    struct EscapedName *of[NAMED_KINDS]; /* by id; NULL to keep none */
} EscapedNames;

void escaped_names_init(EscapedNames *names, const Scenario *scenario, Escape *escape);
void escaped_names_clear(EscapedNames *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EscapedNames, escaped_names_clear)

void append_name(GString *out, EscapedNames *names, Kind kind, uint32_t id);

/* For people: "a, b, c and 9 more", or "none". */
void append_name_list(GString *out, EscapedNames *names, Kind kind, IdArray ids, uint32_t most);

/* The same, safe for a terminal, for a caller that writes too few names to keep them. */
void append_some_names(GString *out, const Scenario *scenario, Kind kind, IdArray ids, uint32_t most);
