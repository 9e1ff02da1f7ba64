#include "output/timeline/clock.h"

#include "output/append.h"
#include "output/figures.h"

static const struct {
    Millis ms;
    char letter;
} UNITS[] = {{DAY_MS, 'd'}, {HOUR_MS, 'h'}, {MINUTE_MS, 'm'}, {SECOND_MS, 's'}};

enum { MINUTES = 2, SECONDS = 3 };

static bool splits_seconds(Millis time_ms) {
    return time_ms > 0 && time_ms % SECOND_MS != 0;
}

static bool may_split_seconds(const Distribution *delay) {
    return delay->kind > DISTRIBUTION_FIXED || splits_seconds((Millis)delay->mean_ms);
}

static bool needs_millis(const Scenario *scenario) {
    ARRAY_FOR_EACH (statement, scenario->statements)
        if (splits_seconds(statement->at_ms)) return true;
    ARRAY_FOR_EACH (timing, scenario->timings)
        if (splits_seconds(timing->period_ms) || splits_seconds(timing->stagger_ms) ||
            may_split_seconds(&timing->after) || may_split_seconds(&timing->lasts))
            return true;
    ARRAY_FOR_EACH (duration, scenario->durations)
        if (may_split_seconds(duration)) return true;
    return splits_seconds(scenario->end_ms) || splits_seconds(scenario->hub.heartbeat_timeout_ms);
}

static Millis likely_end(const Scenario *scenario) {
    if (scenario->end_ms != NO_TIME) return scenario->end_ms;
    double last_ms = 0, then_ms = (double)scenario->hub.heartbeat_timeout_ms;
    ARRAY_FOR_EACH (statement, scenario->statements) {
        const Timing *timing = &scenario->timings.at[statement->timing];
        double staggered_ms = (double)MAX(timing->stagger_ms, 0) * statement->targets.count;
        last_ms = MAX(last_ms, (double)statement->at_ms + staggered_ms + timing->lasts.mean_ms);
    }
    ARRAY_FOR_EACH (duration, scenario->durations) then_ms = MAX(then_ms, duration->mean_ms);
    return (Millis)MIN(last_ms + then_ms, (double)MAX_TIME_MS);
}

Clock clock_for(const Scenario *scenario) {
    Millis end_ms = likely_end(scenario);
    Clock clock = {.has_millis = needs_millis(scenario)};
    while (clock.first_unit < MINUTES && end_ms < UNITS[clock.first_unit].ms) clock.first_unit++;
    g_autoptr(GString) widest = g_string_new(NULL);
    append_clock_time(widest, &clock, MAX(end_ms, 10 * MINUTE_MS));
    clock.width = widest->len;
    return clock;
}

static void append_digits(GString *out, Millis number, Millis first_place) {
    for (Millis place = first_place; place; place /= 10)
        g_string_append_c(out, (char)('0' + number / place % 10));
}

void append_clock_time(GString *out, const Clock *clock, Millis time_ms) {
    for (unsigned unit = clock->first_unit; unit <= SECONDS; unit++) {
        if (unit == clock->first_unit) append_integer(out, time_ms / UNITS[unit].ms);
        else append_digits(out, time_ms / UNITS[unit].ms, 10);
        time_ms %= UNITS[unit].ms;
        if (unit == SECONDS && (clock->has_millis || time_ms)) {
            g_string_append_c(out, '.');
            append_digits(out, time_ms, 100);
        }
        g_string_append_c(out, UNITS[unit].letter);
    }
}
