#include "scenario/reading.h"

#include <string.h>

static Script *script;
static Scenario *scenario;
static GString *report, *names;

__attribute__((destructor)) static void forget(void) {
    g_clear_pointer(&scenario, scenario_free);
    g_clear_pointer(&script, script_free);
}

static GString *emptied(GString **text) {
    if (!*text) *text = g_string_new(NULL);
    return g_string_truncate(*text, 0);
}

static const char *resolve(Script *loaded, const Overrides *overrides, Problems *problems) {
    forget();
    script = loaded;
    if (script) scenario = scenario_resolve(script, overrides, problems);
    assert_int_equal(scenario == NULL, problems->count > 0);
    emptied(&report);
    for (uint32_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->at[i];
        if (problem->line) g_string_append_printf(report, "%u:%u", problem->line, problem->column);
        else g_string_append(report, problem->file);
        g_string_append_printf(report, ": %s; %s\n", problem->message, problem->hint ? problem->hint : "");
    }
    if (problems->more) g_string_append(report, "more\n");
    return report->str;
}

const char *problems_of(const char *text, const Overrides *overrides) {
    g_auto(Problems) problems = {0};
    return resolve(script_from_text("test.scn", text, strlen(text), &problems), overrides, &problems);
}

const char *problems_of_file(const char *path) {
    g_auto(Problems) problems = {0};
    return resolve(script_load(path, &problems), NULL, &problems);
}

const Scenario *read_valid(const char *text, const Overrides *overrides) {
    assert_string_equal(problems_of(text, overrides), "");
    return scenario;
}

const char *names_of(const Scenario *read, Kind kind) {
    emptied(&names);
    for (uint32_t id = 0; id < scenario_count(read, kind); id++)
        g_string_append_printf(names, "%s%s", id ? " " : "", scenario_name(read, kind, id));
    return names->str;
}

const char *targets_of(const Scenario *read, uint32_t statement) {
    Span span = read->statements.at[statement].targets;
    emptied(&names);
    for (uint32_t i = 0; i < span.count; i++) {
        Target target = read->targets.at[span.first + i];
        g_string_append_printf(names, "%s%s%s", i ? " " : "", target.from_pattern ? "~" : "",
                               scenario_name(read, target.kind, target.id));
    }
    return names->str;
}

void assert_one_problem(const char *text, const char *expected) {
    const char *found = problems_of(text, NULL);
    assert_contains(found, expected);
    assert_string_equal(strchr(found, '\n'), "\n");
}
