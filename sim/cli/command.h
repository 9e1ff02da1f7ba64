/* What every command is made of, and what they share. */
#pragma once

#include "scenario/scenario.h"

#include <stdio.h>

typedef enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,      /* an expectation or requirement failed, or a difference was found */
    EXIT_BAD_INPUT = 2,   /* or bad usage */
    EXIT_ENVIRONMENT = 3, /* a full disk, no gnuplot */
} ExitStatus;

typedef struct {
    char **arguments; /* what is left after the options, ending with NULL */
    uint32_t argument_count;
    Overrides overrides; /* --set, --hub, --seed and --max-steps, which every command takes */
} Invocation;

/* Help, the man page and completion all follow from this. */
typedef struct {
    const char *name;
    const char *arguments; /* "FILE JOB" */
    uint32_t least_arguments, most_arguments;
    const char *summary;  /* the question that it answers, in one line */
    const char *examples; /* lines of "hubsim ...  # what it does" */
    const char *details;  /* a paragraph or two, or NULL */
    /* Take text as G_OPTION_ARG_FILENAME, which leaves its bytes alone in every locale. Write a choice's
     * argument as "text|json". NULL if it has no options. */
    const GOptionEntry *options;
    ExitStatus (*run)(const Invocation *invocation);
} Command;

#define ANY_NUMBER UINT32_MAX

/* Prints "hubsim: MESSAGE" on standard error, safe for a terminal, and gives `status` back. */
ExitStatus cli_fail(ExitStatus status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the problems on standard error, and gives EXIT_BAD_INPUT. */
ExitStatus cli_report(const Problems *problems);

/* A scenario with the script that it came from. Declare it `g_auto(Loaded) loaded = {0}`. */
typedef struct {
    Script *script;
    Scenario *scenario;
} Loaded;

/* False if the input is bad, which it has then reported. */
bool cli_load(Loaded *loaded, const char *path, const Overrides *overrides);
void loaded_clear(Loaded *loaded);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loaded_clear)

/* Each reads an option's text, if it was given, and is false if that is bad, which it has then reported. */
bool cli_time(const char *flag, const char *text, Millis *time_ms);
bool cli_count(const char *flag, const char *text, uint64_t least, uint64_t most, uint64_t *count);
bool cli_choice(const char *flag, const char *text, const char *const *choices, unsigned *choice);

/* Likewise for a repeated option of names, ranges and patterns. It leaves `ids` ascending, without repeats.
 */
bool cli_select(const Scenario *scenario, Kind kind, char **words, const char *flag, IdArray *ids);

/* False if the time is after the scenario's `end`, which it has then reported. */
bool cli_within_run(const Scenario *scenario, const char *flag, Millis time_ms);

/* Whether the stream is a terminal, and NO_COLOR is not set. */
bool cli_colour(FILE *stream);

/* Writes `out` to standard output and empties it. A write that fails ends the process with EXIT_ENVIRONMENT.
 */
void cli_flush(GString *out);

/* Writes a file whole or not at all, unless it is one of `inputs` (ending with NULL). It reports a failure.
 */
ExitStatus cli_write_file(const char *path, const char *bytes, size_t length, const char *const *inputs);

/* Appends the flags that would make the same overrides again, each after a space. */
void cli_append_overrides(GString *out, const Overrides *overrides);
