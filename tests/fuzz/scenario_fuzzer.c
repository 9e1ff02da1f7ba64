/* Reads any bytes as a scenario; and checks, replays and narrates those that are valid and small. */
#include "output/narrate/narrate.h"
#include "output/pitfalls.h"
#include "output/problems.h"
#include "scenario/scenario.h"
#include "scenario/values.h"

#include <string.h>

enum { MOST_STEPS = 300, MOST_REPLAYED = 100, MOST_PARTITIONS = 1000, MOST_DIGITS_IN_RANGES = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An include would read this machine's files, and a large range only spends the fuzzer's time. */
static bool is_worth_reading(const char *text, size_t size) {
    g_autofree char *lower = g_ascii_strdown(text, (gssize)size);
    if (strstr(lower, "include")) return false;
    for (const char *dots = lower; (dots = strstr(dots, "..")); dots++)
        if (strspn(dots + 2, "0123456789") > MOST_DIGITS_IN_RANGES) return false;
    return true;
}

static void check_problems(const Problems *problems) {
    g_assert(problems->count > 0);
    for (uint32_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->at[i];
        g_assert(g_utf8_validate(problem->message, -1, NULL));
        g_assert(i == 0 || problem->line >= problems->at[i - 1].line);
        if (problem->text) g_assert(problem->column <= g_utf8_strlen(problem->text, -1) + 1);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    append_problems(out, problems, false);
}

static void check_name_reads_back(const Scenario *scenario) {
    if (!scenario_count(scenario, KIND_JOB)) return;
    const char *name = scenario_name(scenario, KIND_JOB, 0);
    g_autoptr(GString) text = g_string_new("job other ");
    value_append_name(text, name);
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("name.scn", text->str, text->len, &problems);
    g_autoptr(Scenario) again = scenario_resolve(script, NULL, &problems);
    g_assert(again ? scenario_find(again, KIND_JOB, name) == 1
                   : !strcmp(name, "other") || strlen(name) > 500);
}

static void discard(GString *out) {
    g_string_truncate(out, 0);
}

static void check_pitfalls(const Scenario *scenario) {
    g_autoptr(GString) out = g_string_new(NULL);
    Findings findings = pitfalls_find(scenario);
    append_findings(out, scenario, findings, UINT32_MAX, false, discard);
    ARRAY_FREE(findings);
}

static void tell(void *narrator, Run *run, const Happening *happening) {
    g_autoptr(GString) out = g_string_new(NULL);
    narrate(narrator, out, run, happening);
}

static void ignore_failure(void *narrator, Run *run, const FailedCheck *failure) {
    (void)narrator, (void)run, (void)failure;
}

static void replay(const Scenario *scenario) {
    if (scenario_count(scenario, KIND_ENGINE) + scenario_count(scenario, KIND_JOB) > MOST_REPLAYED) return;
    for (uint32_t i = 0; i < scenario->source_settings.count; i++)
        if (scenario->source_settings.at[i].partitions > MOST_PARTITIONS) return;
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    RunOptions told = {FIRST_RUN, tell, .on_failure = ignore_failure, .context = narrator};
    g_autoptr(Run) heard = run_new(scenario, &told);
    g_autoptr(Run) silent = run_new(scenario, NULL);
    run_finish(heard);
    run_finish(silent);
}

static void use(const Scenario *scenario) {
    for (LineId line = 0; line < script_line_count(scenario->script); line++) {
        ScriptLine text = script_line(scenario->script, line);
        g_assert(text.comment == text.length || text.text[text.comment] == '#');
    }
    check_name_reads_back(scenario);
    check_pitfalls(scenario);
    replay(scenario);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!is_worth_reading((const char *)data, size)) return -1;
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("fuzz.scn", (const char *)data, size, &problems);
    g_autoptr(Scenario) scenario =
        script ? scenario_resolve(script, &(Overrides){.max_steps = MOST_STEPS}, &problems) : NULL;
    if (scenario) use(scenario);
    else check_problems(&problems);
    return 0;
}
