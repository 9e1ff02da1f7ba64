/* What `plot` and `report` share: the options that narrow what is shown, and the way to the file. */
#pragma once

#include "cli/command.h"
#include "output/show/judgement.h"

typedef struct {
    char *output, *from, *to, *run;
    char **engines, **jobs;
} ShowOptions;

// clang-format off
#define FOCUS_OPTIONS(options) \
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &(options).from, "show only from this time on", "TIME"}, \
    {"to", 0, 0, G_OPTION_ARG_FILENAME, &(options).to, "show only up to this time", "TIME"}, \
    {"engine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).engines, \
     "show only these engines: names, ranges or patterns; may be repeated", "ENGINES"}, \
    {"job", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).jobs, "show only these jobs, likewise", "JOBS"}, \
    {"run", 0, 0, G_OPTION_ARG_FILENAME, &(options).run, "show that run of `hubsim plan`, with its random ties", "N"}
// clang-format on

/* Gives the bytes of the file, or NULL and an error if the environment failed. */
typedef GString *Renderer(const Invocation *invocation, const Judgement *judgement, const Focus *focus,
                          GError **error);

/* Runs the scenario and writes what `render` makes of it, even if an expectation fails. */
ExitStatus cli_show(const Invocation *invocation, const ShowOptions *options, Renderer *render);
