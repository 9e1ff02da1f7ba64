#include "output/failed_check.h"

#include "output/escape.h"
#include "output/figures.h"
#include "scenario/values.h"

#include <math.h>

enum { MOST_NAMES = 12 };

static void append_engines(GString *out, const Scenario *scenario, const EngineId *engines, uint32_t count) {
    if (!count) g_string_append(out, "none");
    for (uint32_t i = 0; i < MIN(count, MOST_NAMES); i++) {
        if (i) g_string_append_c(out, ',');
        append_for_terminal(out, scenario_name(scenario, KIND_ENGINE, engines[i]));
    }
    if (count > MOST_NAMES) g_string_append_printf(out, " and %u more", count - MOST_NAMES);
}

/* Appends the engines of `these` that `those` lacks, if there are any. Both are ascending. */
static void append_difference(GString *out, const Scenario *scenario, const char *heading, IdArray these,
                              IdArray those) {
    IdArray only = {0};
    uint32_t other = 0;
    ARRAY_FOR_EACH (engine, these) {
        while (other < those.count && those.at[other] < *engine) other++;
        if (other == those.count || those.at[other] != *engine) ARRAY_PUSH(only, *engine);
    }
    if (only.count) {
        g_string_append(out, heading);
        append_engines(out, scenario, only.at, only.count);
    }
    ARRAY_FREE(only);
}

static void append_lists(GString *out, const Scenario *scenario, const FailedCheck *failure) {
    Span list = failure->check->value.list;
    IdArray expected = {.at = list.count ? scenario->engine_lists.at + list.first : NULL,
                        .count = list.count};
    IdArray found = *failure->engines;
    append_engines(out, scenario, expected.at, expected.count);
    g_string_append(out, ", found ");
    append_engines(out, scenario, found.at, found.count);
    if (MAX(expected.count, found.count) <= MOST_NAMES) return;
    append_difference(out, scenario, "; missing: ", expected, found);
    append_difference(out, scenario, "; not expected: ", found, expected);
}

/* As the language writes it, and unrounded, so that a near miss does not look like a match. */
static void append_value(GString *out, Measure measure, double value) {
    ValueType type = MEASURES[measure].type;
    if (!isfinite(value) || type == VALUE_WORD || type == VALUE_SWITCH || type == VALUE_PERCENT) {
        append_measure(out, measure, value);
    } else if (type == VALUE_DURATION) {
        value_append_duration(out, llround(value * SECOND_MS));
    } else if (type == VALUE_SHARE) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.14g", 100 * value));
        g_string_append_c(out, '%');
    } else {
        append_number(out, value);
    }
}

void append_failed_check(GString *out, const Scenario *scenario, const FailedCheck *failure) {
    const Check *check = failure->check;
    const MeasureInfo *measure = &MEASURES[check->measure];
    append_for_terminal(out, scenario_name(scenario, (Kind)failure->target.kind, failure->target.id));
    if (measure->subject == OF_ENGINE_GROUP) g_string_append(out, " and its group");
    g_string_append_printf(out, ": expected %s%s", measure->name, COMPARISON_SIGNS[check->comparison]);
    if (measure->type == VALUE_ENGINES) {
        append_lists(out, scenario, failure);
        return;
    }
    append_value(out, check->measure, check->value.real);
    g_string_append(out, ", found ");
    append_value(out, check->measure, failure->actual);
}
