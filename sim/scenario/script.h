/* A scenario's text, with its includes read in. It is loaded once, and resolved for each set of params. */
#pragma once

#include "model/ids.h"
#include "scenario/problems.h"

typedef struct Script Script;

typedef struct {
    const char *file;
    uint32_t number;  /* from 1, within that file */
    const char *text; /* without the line end, and not NUL-terminated */
    size_t length;
    size_t comment; /* where in `text` its `#` is; `length` if it has none */
} ScriptLine;

/* Each gives NULL if it added a problem. The path "-" is standard input. */
Script *script_load(const char *path, Problems *problems);
Script *script_from_text(const char *name, const char *text, size_t length, Problems *problems);
void script_free(Script *script);

/* Every line has an id, comments and blank lines too, so the lines above a statement can be looked up. */
uint32_t script_line_count(const Script *script);
ScriptLine script_line(const Script *script, LineId line);

/* The names of the files read, the main one first, ending with NULL. */
const char *const *script_files(const Script *script);

bool script_has_param(const Script *script, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
