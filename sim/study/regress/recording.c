#include "study/regress/recording.h"

#include "policy/policy.h"
#include "replay/inspect.h"

#include <math.h>

const EndFigure END_FIGURES[END_FIGURE_COUNT] = {
    {MEASURE_MOVES, .is_headline = true},
    {MEASURE_SKEW, .is_headline = true},
    {MEASURE_AVAILABILITY, .higher_is_better = true, .is_headline = true},
    {MEASURE_FULL_STRENGTH, .higher_is_better = true},
    {MEASURE_DUPLICATES, .is_headline = true},
    {.measure = MEASURE_SKIPPED},
    {.measure = MEASURE_BACKLOG},
    {.measure = MEASURE_PEAK_BACKLOG},
    {.measure = MEASURE_OFFSETS_LOST},
};

enum { TARGETS_NAMED = 3 }; /* in a step's comment; the rest are counted */

struct Recording {
    const Scenario *scenario;
    Run *run;
    bool skipping, ended;
    uint64_t decision_count;
    Entries entries;
    GStringChunk *strings; /* of `entries` */
    GString *line;
    GString *step_targets;
    uint32_t step_target_count, step_first_entry;
};

/* Whether the instance is placed again at once, in an entry that says where it came from. */
static bool is_part_of_move(const Happening *withdrawal) {
    Cause cause = withdrawal->cause;
    return cause == CAUSE_FAILOVER || cause == CAUSE_SYNC || cause == CAUSE_BALANCE;
}

bool is_decision(const Happening *happening) {
    switch (happening->type) {
    case HAPPENING_PLACE:
    case HAPPENING_WARNING:
    case HAPPENING_STATUS: return true;
    case HAPPENING_WITHDRAW: return !is_part_of_move(happening);
    case HAPPENING_COUNT: return happening->have != happening->need;
    default: return false;
    }
}

static GString *begin_line(Recording *recording, const char *kind, JobId job) {
    GString *line = g_string_assign(recording->line, kind);
    if (job == NO_ID) return line;
    g_string_append_c(line, ' ');
    entry_append_name(line, scenario_name(recording->scenario, KIND_JOB, job));
    return line;
}

static const char *keep_line(Recording *recording) {
    return g_string_chunk_insert_len(recording->strings, recording->line->str, (gssize)recording->line->len);
}

static void put_word(GString *line, const char *key, const char *word) {
    g_string_append_c(line, ' ');
    g_string_append(line, key);
    g_string_append_c(line, '=');
    g_string_append(line, word);
}

static void put_count(GString *line, const char *key, int64_t count) {
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, count);
    put_word(line, key, digits);
}

static void put_engine(Recording *recording, const char *key, EngineId engine) {
    if (engine == NO_ID) return;
    put_word(recording->line, key, "");
    entry_append_name(recording->line, scenario_name(recording->scenario, KIND_ENGINE, engine));
}

static void spell_warning(Recording *recording, const Happening *warning) {
    GString *line = begin_line(recording, "warning", warning->job);
    put_word(line, "code", WARNINGS[warning->warning].code);
    if (warning->instance) put_count(line, "instance", warning->instance);
    put_engine(recording, "engine", warning->engine);
    if (warning->warning == WARNING_REFUSED) put_word(line, "cause", REFUSAL_NAMES[warning->refusal]);
    if (warning->warning != WARNING_OFFSET_LOSS) return;
    put_word(line, "cause", CAUSE_NAMES[warning->cause]);
    put_word(line, "fate", FATE_NAMES[warning->fate]);
}

static void spell_decision(Recording *recording, const Happening *decision) {
    switch (decision->type) {
    case HAPPENING_PLACE:
        put_count(begin_line(recording, "place", decision->job), "instance", decision->instance);
        put_engine(recording, "from", decision->from);
        put_engine(recording, "to", decision->engine);
        put_word(recording->line, "rule", RULE_NAMES[decision->rule]);
        break;
    case HAPPENING_WITHDRAW:
        put_count(begin_line(recording, "withdraw", decision->job), "instance", decision->instance);
        put_engine(recording, "from", decision->engine);
        put_word(recording->line, "cause", CAUSE_NAMES[decision->cause]);
        break;
    case HAPPENING_COUNT:
        put_count(begin_line(recording, "running", decision->job), "copies", decision->have);
        break;
    case HAPPENING_STATUS:
        put_word(begin_line(recording, "status", decision->job), "now", STATUS_NAMES[decision->have]);
        break;
    default: spell_warning(recording, decision);
    }
}

/* NULL where the rule left no choice of engine. */
static const char *keep_reasons(Recording *recording, const Happening *place) {
    if (place->rule == RULE_S5 || place->rule == RULE_S10 || place->rule == RULE_Y2) return NULL;
    const Policy *policy =
        place->rule == RULE_Y5 ? &FEWEST_PIPELINES : POLICIES[recording->scenario->hub.placement];
    put_count(g_string_assign(recording->line, policy->name), "load", place->have);
    if (place->ties) put_count(recording->line, "ties", place->ties);
    return keep_line(recording);
}

static void add_decision(Recording *recording, const Happening *decision) {
    spell_decision(recording, decision);
    Entry entry = {decision->step->time_ms, keep_line(recording), .number = ++recording->decision_count};
    if (decision->type == HAPPENING_PLACE) entry.reasons = keep_reasons(recording, decision);
    ARRAY_PUSH(recording->entries, entry);
}

static void add_step_target(Recording *recording, const Happening *happening) {
    if (++recording->step_target_count > TARGETS_NAMED) return;
    Target target = happening->job != NO_ID      ? target_of(KIND_JOB, happening->job)
                    : happening->engine != NO_ID ? target_of(KIND_ENGINE, happening->engine)
                                                 : target_of(KIND_SOURCE, happening->source);
    g_string_append_c(recording->step_targets, ' ');
    entry_append_name(recording->step_targets, scenario_name(recording->scenario, target.kind, target.id));
}

static const char *keep_step(Recording *recording, const Step *step) {
    const char *verb = step->event                   ? VERBS[step->event->verb].name
                       : step->kind == STEP_TIMEOUTS ? "heartbeat-timeout"
                                                     : "finish";
    g_string_append(g_string_assign(recording->line, verb), recording->step_targets->str);
    if (recording->step_target_count > TARGETS_NAMED)
        g_string_append_printf(recording->line, " and %u more", recording->step_target_count - TARGETS_NAMED);
    return keep_line(recording);
}

static void end_step(Recording *recording, const Step *step) {
    Entries *entries = &recording->entries;
    const char *comment = recording->step_first_entry < entries->count ? keep_step(recording, step) : NULL;
    for (; recording->step_first_entry < entries->count; recording->step_first_entry++)
        entries->at[recording->step_first_entry].step = comment;
    g_string_truncate(recording->step_targets, 0);
    recording->step_target_count = 0;
}

static void hear(void *context, Run *run, const Happening *happening) {
    (void)run;
    switch (happening->type) {
    case HAPPENING_EVENT:
    case HAPPENING_TIMEOUT:
    case HAPPENING_FINISH: add_step_target(context, happening); break;
    case HAPPENING_STEP_END: end_step(context, happening->step); break;
    default:
        if (is_decision(happening)) add_decision(context, happening);
    }
}

/* A figure that is left out is 0, or for a share 100%. */
static void put_figure(GString *line, Measure measure, double value, bool always) {
    bool is_share = MEASURES[measure].type == VALUE_SHARE;
    if (!always && (isnan(value) || value == (is_share ? 1 : 0))) return;
    char text[G_ASCII_DTOSTR_BUF_SIZE] = ENTRY_NONE;
    if (!isnan(value))
        g_ascii_formatd(text, sizeof text, is_share ? "%.8f" : "%.0f", is_share ? 100 * value : value);
    put_word(line, MEASURES[measure].name, text);
    if (!is_share || isnan(value)) return;
    while (line->str[line->len - 1] == '0') g_string_truncate(line, line->len - 1);
    if (line->str[line->len - 1] == '.') g_string_truncate(line, line->len - 1);
    g_string_append_c(line, '%');
}

/* Of the fleet if `job` is NO_ID. */
static void put_figures(Recording *recording, JobId job) {
    for (uint32_t i = 0; i < END_FIGURE_COUNT + WARNING_COUNT; i++) {
        bool is_warning = i >= END_FIGURE_COUNT;
        Measure measure = is_warning ? measure_of_warning(i - END_FIGURE_COUNT) : END_FIGURES[i].measure;
        if (job == NO_ID)
            put_figure(recording->line, measure, run_fleet_measure(recording->run, measure),
                       !is_warning && END_FIGURES[i].is_headline);
        else if (MEASURES[measure].subject == OF_JOB)
            put_figure(recording->line, measure, run_job_measure(recording->run, job, measure), false);
    }
}

/* Each instance's engine, in number order, up to the last that has one. */
static void put_assignments(Recording *recording, JobId job, uint32_t highest_number) {
    GString *line = recording->line;
    size_t length = line->len;
    for (uint32_t number = 1; number <= highest_number; number++) {
        g_string_append(line, number == 1 ? " assigned=" : ",");
        EngineId engine = run_instance(recording->run, job, number).engine;
        if (engine == NO_ID) {
            g_string_append(line, ENTRY_NONE);
            continue;
        }
        entry_append_name(line, scenario_name(recording->scenario, KIND_ENGINE, engine));
        length = line->len;
    }
    g_string_truncate(line, length);
}

static void add_end_line(Recording *recording) {
    ARRAY_PUSH(recording->entries, (Entry){AT_THE_END, .text = keep_line(recording)});
}

/* A job with nothing to tell has no line, so declaring one that is never started changes no timeline. */
static void add_end_of_job(Recording *recording, JobId job) {
    JobView view = run_job(recording->run, job);
    GString *line = begin_line(recording, "job", job);
    put_word(line, "status", STATUS_NAMES[view.status]);
    size_t bare_length = line->len;
    put_assignments(recording, job, view.highest_number);
    put_figures(recording, job);
    if (view.status != STATUS_INACTIVE || line->len > bare_length) add_end_line(recording);
}

static void add_end(Recording *recording) {
    run_finish(recording->run);
    for (JobId job = 0; job < scenario_count(recording->scenario, KIND_JOB); job++)
        add_end_of_job(recording, job);
    begin_line(recording, "fleet", NO_ID);
    put_figures(recording, NO_ID);
    add_end_line(recording);
    recording->ended = true;
}

Recording *recording_new(const Scenario *scenario) {
    Recording *recording = g_new0(Recording, 1);
    recording->scenario = scenario;
    recording->strings = g_string_chunk_new(4096);
    recording->line = g_string_new(NULL);
    recording->step_targets = g_string_new(NULL);
    recording->run =
        run_new(scenario, &(RunOptions){.number = FIRST_RUN, .listener = hear, .context = recording});
    return recording;
}

void recording_free(Recording *recording) {
    run_free(recording->run);
    ARRAY_FREE(recording->entries);
    g_string_chunk_free(recording->strings);
    g_string_free(recording->line, TRUE);
    g_string_free(recording->step_targets, TRUE);
    g_free(recording);
}

const Entries *recording_next(Recording *recording) {
    Entries *entries = &recording->entries;
    entries->count = recording->step_first_entry = 0;
    g_string_chunk_clear(recording->strings);
    if (recording->ended) return entries;
    while (!recording->skipping && !entries->count && run_step(recording->run, NEVER))
        run_advance(recording->run, run_now(recording->run));
    if (!entries->count) add_end(recording);
    return entries;
}

void recording_skip_to_end(Recording *recording) {
    recording->skipping = true;
    run_listen(recording->run, NULL, NULL);
}
