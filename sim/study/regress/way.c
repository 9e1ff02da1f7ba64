#include "study/regress/way.h"

#include "base/bits.h"

#include <inttypes.h>

#define SAMPLE_PREFIX "sample-"

/* A run has one context for all its callbacks, so the caller's are passed on from here. */
typedef struct {
    const Way *way;
    RunOptions caller;
    IdArray *widths;
    uint64_t ties;
} Walk;

static uint32_t break_tie(void *context, uint32_t count) {
    Walk *walk = context;
    const Way *way = walk->way;
    uint64_t tie = walk->ties++;
    if (walk->widths) ARRAY_PUSH(*walk->widths, count);
    if (way->kind == WAY_LAST) return count - 1;
    if (way->kind == WAY_SAMPLE) return (uint32_t)(bits_mix(bits_mix(way->sample) + tie) % count);
    return tie < way->choices.count ? MIN(way->choices.at[tie], count - 1) : 0;
}

static void pass_happening(void *context, Run *run, const Happening *happening) {
    const RunOptions *caller = &((Walk *)context)->caller;
    caller->listener(caller->context, run, happening);
}

static void pass_failure(void *context, Run *run, const FailedCheck *failure) {
    const RunOptions *caller = &((Walk *)context)->caller;
    caller->on_failure(caller->context, run, failure);
}

RunCounts way_run(const Scenario *scenario, const Way *way, RunOptions options, IdArray *widths) {
    Walk walk = {way, options, .widths = widths};
    if (widths) widths->count = 0;
    g_autoptr(Run) run =
        run_new(scenario, &(RunOptions){.number = FIRST_RUN,
                                        .queue_shuffle = way->sample,
                                        .listener = options.listener ? pass_happening : NULL,
                                        .tie_breaker = way->kind == WAY_OWN ? NULL : break_tie,
                                        .on_failure = options.on_failure ? pass_failure : NULL,
                                        .context = &walk});
    run_finish(run);
    return run_counts(run);
}

void way_append(GString *out, const Way *way) {
    if (way->kind == WAY_SAMPLE) g_string_append_printf(out, SAMPLE_PREFIX "%" PRIu64, way->sample);
    else if (way->kind == WAY_LAST) g_string_append(out, "last");
    else if (!way->choices.count) g_string_append(out, "first");
    ARRAY_FOR_EACH (choice, way->choices)
        g_string_append_printf(out, choice == way->choices.at ? "%u" : ",%u", *choice + 1);
}

bool way_parse(const char *text, Way *way) {
    guint64 number = 0;
    if (g_ascii_strcasecmp(text, "first") == 0) way->kind = WAY_FIRST;
    else if (g_ascii_strcasecmp(text, "last") == 0) way->kind = WAY_LAST;
    else if (g_ascii_strncasecmp(text, SAMPLE_PREFIX, strlen(SAMPLE_PREFIX)) == 0) {
        if (!g_ascii_string_to_unsigned(text + strlen(SAMPLE_PREFIX), 10, 1, UINT64_MAX, &number, NULL))
            return false;
        *way = (Way){WAY_SAMPLE, .sample = number};
    } else {
        way->kind = WAY_LISTED;
        g_auto(GStrv) words = g_strsplit(text, ",", -1);
        for (char **word = words; *word; word++) {
            if (!g_ascii_string_to_unsigned(g_strstrip(*word), 10, 1, UINT32_MAX, &number, NULL))
                return false;
            ARRAY_PUSH(way->choices, (uint32_t)number - 1);
        }
        return way->choices.count > 0;
    }
    return true;
}

void way_clear(Way *way) {
    ARRAY_FREE(way->choices);
}
