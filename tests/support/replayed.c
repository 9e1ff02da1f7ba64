#include "support/replayed.h"

#include "support/suite.h"

#include <string.h>

Replayed replayed_begin(const char *text, const RunOptions *options) {
    g_auto(Problems) problems = {0};
    Replayed replayed = {.script = script_from_text("test.scn", text, strlen(text), &problems)};
    if (replayed.script) replayed.scenario = scenario_resolve(replayed.script, NULL, &problems);
    if (problems.count) fail_msg("line %u: %s", problems.at[0].line, problems.at[0].message);
    replayed.run = run_new(replayed.scenario, options);
    return replayed;
}

Replayed replayed_whole(const char *text) {
    Replayed replayed = replayed_begin(text, NULL);
    run_finish(replayed.run);
    return replayed;
}

void replayed_clear(Replayed *replayed) {
    run_free(replayed->run);
    scenario_free(replayed->scenario);
    script_free(replayed->script);
}
