#include "output/show/shown.h"

#include "support/suite.h"

#include <string.h>

Shown shown_of(const char *text, Focus focus, Audience *audience, void *context) {
    g_auto(Problems) problems = {0};
    Shown shown = {.script = script_from_text("test.scn", text, strlen(text), &problems)};
    if (shown.script) shown.scenario = scenario_resolve(shown.script, NULL, &problems);
    if (problems.count) fail_msg("line %u: %s", problems.at[0].line, problems.at[0].message);
    shown.judgement = judgement_reach(shown.scenario, &focus);
    shown.chronicle = chronicle_gather(shown.judgement, &focus, audience, context);
    return shown;
}

void shown_clear(Shown *shown) {
    chronicle_free(shown->chronicle);
    judgement_free(shown->judgement);
    scenario_free(shown->scenario);
    script_free(shown->script);
}
