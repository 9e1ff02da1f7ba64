/* What a run of the scenario would take, worked out before any is made. */
#include "scenario/reader.h"

#include <math.h>

static Word enter_statement(ScriptReader *reader, LineId line) {
    reader_enter_line(reader, line);
    return reader_statement(reader);
}

/* For `random`, on average. */
static double firings_of(const Statement *statement, const Timing *timing, Millis end_ms) {
    if (statement->form == FORM_RANDOM) {
        double cycle_ms = fmax(timing->after.mean_ms, 1) + timing->lasts.mean_ms;
        return (double)end_ms / cycle_ms;
    }
    Millis count = statement->at_ms > end_ms ? 0 : (end_ms - statement->at_ms) / timing->period_ms + 1;
    return (double)count;
}

static double steps_of(const Statement *statement, const Timing *timing, double firings) {
    double targets = statement->targets.count;
    bool one_by_one = timing->stagger_ms != NO_TIME || (statement->form == FORM_RANDOM && !timing->together);
    return firings * (one_by_one ? targets : ceil(fmax(targets, 1) / TARGETS_PER_STEP)) *
           (timing->lasts.kind ? 2 : 1);
}

/* The firings of one line overlap if each takes longer than the wait for the next. */
static double timers_of(const Statement *statement, const Timing *timing, double firings) {
    double targets = statement->targets.count;
    if (statement->form == FORM_RANDOM) return targets;
    double lasts_ms = timing->lasts.mean_ms + (double)MAX(timing->stagger_ms, 0) * targets;
    return fmin(firings, ceil(lasts_ms / (double)timing->period_ms)) * (timing->lasts.kind ? targets : 1);
}

static void check_repeats(ScriptReader *reader, double max_steps) {
    const Scenario *scenario = reader->scenario;
    double steps = 0, timers = 0, most_steps = 0;
    LineId busiest = NO_ID;
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (statement->form != FORM_EVERY && statement->form != FORM_RANDOM) continue;
        const Timing *timing = &scenario->timings.at[statement->timing];
        double firings = firings_of(statement, timing, scenario->end_ms),
               own = steps_of(statement, timing, firings);
        steps += own;
        if (own > most_steps) busiest = statement->line;
        most_steps = fmax(most_steps, own);
        timers += timers_of(statement, timing, firings);
        if (timers <= MAX_TIMERS || steps > max_steps) continue;
        reader_fail_limit(reader, enter_statement(reader, statement->line),
                          "firings and undoings pending at once", MAX_TIMERS);
        return;
    }
    if (steps <= max_steps) return;
    reader_fail(reader, enter_statement(reader, busiest),
                "`every` and `random` would make about %s steps, past the limit of %s\n"
                "repeat less often, end sooner, or raise the limit with --max-steps",
                GROUPED(steps), GROUPED(max_steps));
}

static uint32_t slots_for(const Scenario *scenario, int64_t instances) {
    int64_t most = instances == AUTO_SCALE ? scenario->hub.autoscale_limit : instances;
    return (uint32_t)MIN(most, scenario_count(scenario, KIND_ENGINE));
}

static uint32_t slots_given(const Scenario *scenario, const Statement *statement) {
    for (uint32_t i = 0; i < statement->details.count; i++) {
        const Setting *setting = &scenario->settings.at[statement->details.first + i];
        if (setting->key == KEY_INSTANCES) return slots_for(scenario, setting->value.whole);
        if (setting->key == KEY_ON) return setting->value.list.count;
    }
    return 0;
}

/* Raises each job's slots to what its events give it. A list of targets that lines share is gone through
 * once. */
static void count_events(const Scenario *scenario, uint32_t *slots) {
    g_autofree uint32_t *given = g_new0(uint32_t, scenario->targets.count + 1);
    ARRAY_FOR_EACH (statement, scenario->statements) {
        uint32_t count = may_raise_count(statement) ? slots_given(scenario, statement) : 0;
        given[statement->targets.first] = MAX(given[statement->targets.first], count);
    }
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (!may_raise_count(statement)) continue;
        uint32_t count = given[statement->targets.first];
        given[statement->targets.first] = 0;
        for (uint32_t i = 0; count && i < statement->targets.count; i++) {
            uint32_t *own = &slots[scenario->targets.at[statement->targets.first + i].id];
            *own = MAX(*own, count);
        }
    }
}

/* `matching`, by label set, remembers one more than each count. */
static uint32_t local_streams_of(ScriptReader *reader, const JobSettings *job, const SourceSettings *source,
                                 uint32_t *matching) {
    const Scenario *scenario = reader->scenario;
    if (source->on.first != ON_MATCHING_ENGINES) return source->on.count;
    if (matching[job->labels]) return matching[job->labels] - 1;
    LabelList labels = label_sets_list(&scenario->label_sets, job->labels);
    matching[job->labels] =
        1 + holders_count(holders_search(&reader->holders[KIND_ENGINE], scenario, KIND_ENGINE, labels),
                          UINT32_MAX);
    return matching[job->labels] - 1;
}

static void check_jobs(ScriptReader *reader) {
    const Scenario *scenario = reader->scenario;
    g_autofree uint32_t *raised = g_new0(uint32_t, scenario_count(scenario, KIND_JOB) + 1);
    g_autofree uint32_t *matching = g_new0(uint32_t, scenario->label_sets.sets.count);
    if (reader->raises_counts) count_events(scenario, raised);
    uint64_t instances = 0, partitions = 0, streams = 0;
    for (JobId id = 0; id < scenario_count(scenario, KIND_JOB); id++) {
        const JobSettings *job = scenario_job(scenario, id);
        const SourceSettings *source = job->source == NO_ID ? NULL : scenario_source(scenario, job->source);
        instances += MAX(raised[id], slots_for(scenario, job->instances));
        if (source && source->kind == SOURCE_PARTITIONED) partitions += (uint64_t)source->partitions;
        if (source && source->kind == SOURCE_LOCAL)
            streams += local_streams_of(reader, job, source, matching);
        if (instances <= MAX_INSTANCES && partitions <= MAX_PARTITIONS && streams <= MAX_LOCAL_STREAMS)
            continue;
        Word line = enter_statement(reader, scenario->declared[KIND_JOB].at[id].line);
        if (instances > MAX_INSTANCES)
            reader_fail_limit(reader, line, "instances over all jobs", MAX_INSTANCES);
        else if (partitions > MAX_PARTITIONS)
            reader_fail_limit(reader, line, "partitions over all jobs", MAX_PARTITIONS);
        else
            reader_fail_limit(reader, line,
                              "local streams (one for each job and engine that holds its source)",
                              MAX_LOCAL_STREAMS);
        return;
    }
}

void check_workload(ScriptReader *reader, uint64_t max_steps) {
    if (reader->has_repeats) check_repeats(reader, max_steps ? (double)max_steps : DEFAULT_MAX_STEPS);
    check_jobs(reader);
}
