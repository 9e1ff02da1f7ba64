/* Reading a command's input, and reporting what is wrong with it. */
#include "cli/command.h"

#include "output/escape.h"
#include "output/figures.h"
#include "output/problems.h"
#include "scenario/values.h"

ExitStatus cli_fail(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) out = g_string_new("hubsim: ");
    append_for_terminal(out, message);
    fprintf(stderr, "%s\n", out->str);
    return status;
}

ExitStatus cli_report(const Problems *problems) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_problems(out, problems, cli_colour(stderr));
    fputs(out->str, stderr);
    return EXIT_BAD_INPUT;
}

bool cli_load(Loaded *loaded, const char *path, const Overrides *overrides) {
    g_auto(Problems) problems = {0};
    loaded->script = script_load(path, &problems);
    if (loaded->script) loaded->scenario = scenario_resolve(loaded->script, overrides, &problems);
    if (!loaded->scenario) cli_report(&problems);
    return loaded->scenario != NULL;
}

void loaded_clear(Loaded *loaded) {
    g_clear_pointer(&loaded->scenario, scenario_free);
    g_clear_pointer(&loaded->script, script_free);
}

static bool read_value(const char *flag, const char *text, ValueType type, const char *const *words,
                       Value *value) {
    g_autofree char *cause = value_parse(text, type, words, value);
    if (cause) cli_fail(EXIT_BAD_INPUT, "%s: %s", flag, cause);
    return !cause;
}

bool cli_time(const char *flag, const char *text, Millis *time_ms) {
    Value value;
    if (!text) return true;
    if (!read_value(flag, text, VALUE_DURATION, NULL, &value)) return false;
    *time_ms = value.whole;
    return true;
}

bool cli_count(const char *flag, const char *text, uint64_t least, uint64_t most, uint64_t *count) {
    Value value;
    if (!text) return true;
    if (!read_value(flag, text, VALUE_COUNT, NULL, &value)) return false;
    bool too_few = value.whole < 0 || (uint64_t)value.whole < least;
    if (too_few || (uint64_t)value.whole > most) {
        g_autoptr(GString) limit = g_string_new(too_few ? "least " : "most ");
        append_grouped(limit, (double)(too_few ? least : most));
        cli_fail(EXIT_BAD_INPUT, "%s: must be at %s, not `%s`", flag, limit->str, text);
        return false;
    }
    *count = (uint64_t)value.whole;
    return true;
}

bool cli_choice(const char *flag, const char *text, const char *const *choices, unsigned *choice) {
    Value value;
    if (!text) return true;
    if (!read_value(flag, text, VALUE_WORD, choices, &value)) return false;
    *choice = (unsigned)value.whole;
    return true;
}

bool cli_select(const Scenario *scenario, Kind kind, char **words, const char *flag, IdArray *ids) {
    g_auto(Problems) problems = {0};
    for (; words && *words; words++) scenario_select(scenario, kind, *words, flag, ids, &problems);
    if (problems.count) cli_report(&problems);
    ids_sort_distinct(ids);
    return !problems.count;
}

bool cli_within_run(const Scenario *scenario, const char *flag, Millis time_ms) {
    if (scenario->end_ms == NO_TIME || time_ms <= scenario->end_ms) return true;
    g_autoptr(GString) words = g_string_new(NULL);
    value_append_duration(words, time_ms);
    g_string_append(words, " is after the scenario's end, at ");
    value_append_duration(words, scenario->end_ms);
    cli_fail(EXIT_BAD_INPUT, "%s: %s", flag, words->str);
    return false;
}
