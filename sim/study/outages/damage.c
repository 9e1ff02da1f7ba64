#include "study/outages/damage.h"

#include "replay/inspect.h"

/* A job as it is, and as it will be if no engine is lost. */
typedef struct {
    bool running;
    uint32_t own_copies; /* no orphans */
    double reread, skipped;
} Outlook;

struct Baseline {
    Run *run;
    Millis reacted_ms;   /* every timeout has fired */
    Millis caught_up_ms; /* whatever a failover reads again has been read */
    Outlook *outlooks;   /* by job */
};

enum { MARK_TOUCHED = 1, MARK_EMPTIED = 2 };

#define WORSE_FIRST(field)                                                                                   \
    if (a->field != b->field) return a->field > b->field ? -1 : 1

int damage_compare(const Damage *a, const Damage *b) {
    WORSE_FIRST(down);
    WORSE_FIRST(left_short);
    WORSE_FIRST(paused);
    WORSE_FIRST(skipped);
    WORSE_FIRST(reread);
    WORSE_FIRST(offsets_at_risk);
    WORSE_FIRST(failovers);
    WORSE_FIRST(gap_ms);
    return 0;
}

/* Leaves out what several copies read side by side, which goes on with or without a loss. */
static double reread_after_moves(Run *run, JobId job) {
    RecordFigures records = run_records(run, job);
    return records.duplicates_by[REREAD_STALE_REPORT] + records.duplicates_by[REREAD_LOST_OFFSET] +
           records.duplicates_by[REREAD_FOREIGN_OFFSET];
}

static uint32_t own_copies(const Run *run, JobId job) {
    JobView view = run_job(run, job);
    return view.copies - view.orphans;
}

static void touch(Trial *trial, JobId job) {
    if (!trial->marks.at[job]) ARRAY_PUSH(trial->touched, job);
    trial->marks.at[job] |= MARK_TOUCHED;
}

static void observe(void *context, Run *run, const Happening *happening) {
    Trial *trial = context;
    if (happening->job == NO_ID) return;
    touch(trial, happening->job);
    if (happening->type == HAPPENING_COUNT && happening->need && !happening->have)
        trial->marks.at[happening->job] |= MARK_EMPTIED;
    if (happening->type == HAPPENING_PLACE && happening->rule == RULE_F2 && happening->from != NO_ID &&
        trial->lost.at[happening->from]) {
        trial->damage.failovers++;
        trial->damage.gap_ms = run_now(run) - trial->loss_ms;
    }
    if (happening->type == HAPPENING_WARNING && happening->warning == WARNING_OFFSET_LOSS &&
        happening->fate != FATE_SAFE && happening->engine != NO_ID && trial->lost.at[happening->engine])
        trial->damage.offsets_at_risk++;
}

static void foresee(Baseline *baseline) {
    g_autoptr(Run) run = run_copy(NULL, baseline->run);
    uint32_t jobs = scenario_count(run_scenario(run), KIND_JOB);
    Outlook *outlooks = baseline->outlooks = g_new0(Outlook, jobs);
    for (JobId job = 0; job < jobs; job++) outlooks[job].running = run_job(run, job).copies > 0;
    run_advance(run, baseline->reacted_ms);
    for (JobId job = 0; job < jobs; job++) {
        outlooks[job].own_copies = own_copies(run, job);
        outlooks[job].skipped = run_records(run, job).skipped;
    }
    run_advance(run, baseline->caught_up_ms);
    for (JobId job = 0; job < jobs; job++) outlooks[job].reread = reread_after_moves(run, job);
}

Baseline *baseline_new(Run *run) {
    const HubSettings *hub = &run_scenario(run)->hub;
    Baseline *baseline = g_new0(Baseline, 1);
    baseline->run = run;
    baseline->reacted_ms = run_now(run) + hub->heartbeat_timeout_ms;
    /* Reading again is no slower than reading was, and an engine reports until a timeout before it is left.
     */
    baseline->caught_up_ms = baseline->reacted_ms + hub->heartbeat_timeout_ms + hub->report_interval_ms;
    run_drop_script(run);
    foresee(baseline);
    run_listen(run, observe, NULL); /* here, once, since a run pays for its first listener */
    return baseline;
}

void baseline_free(Baseline *baseline) {
    run_free(baseline->run);
    g_free(baseline->outlooks);
    g_free(baseline);
}

static void begin(Trial *trial, const Baseline *baseline, const IdArray *engines) {
    const Scenario *scenario = run_scenario(baseline->run);
    ARRAY_RESIZE(trial->lost, scenario_count(scenario, KIND_ENGINE));
    ARRAY_RESIZE(trial->marks, scenario_count(scenario, KIND_JOB));
    ARRAY_FOR_EACH (target, trial->targets) trial->lost.at[target->id] = false;
    ARRAY_FOR_EACH (job, trial->touched) trial->marks.at[*job] = 0;
    trial->targets.count = trial->touched.count = trial->down.count = trial->left_short.count = 0;

    ARRAY_FOR_EACH (engine, *engines) {
        Target target = target_of(KIND_ENGINE, *engine);
        target.from_pattern = true;
        ARRAY_PUSH(trial->targets, target);
        trial->lost.at[*engine] = true;
    }
    trial->damage = (Damage){0};
    trial->loss_ms = run_now(baseline->run);
    trial->run = run_copy(trial->run, baseline->run);
    run_listen(trial->run, observe, trial);
}

static void assess_job(Trial *trial, JobId job, const Outlook *outlook) {
    uint32_t copies = run_job(trial->run, job).copies;
    if (outlook->running && !copies) ARRAY_PUSH(trial->down, job);
    else if (own_copies(trial->run, job) < outlook->own_copies) ARRAY_PUSH(trial->left_short, job);
    if (copies && trial->marks.at[job] & MARK_EMPTIED) trial->damage.paused++;
    trial->damage.skipped += MAX(run_records(trial->run, job).skipped - outlook->skipped, 0);
}

Damage trial_lose(Trial *trial, const Baseline *baseline, const IdArray *engines) {
    static const Event crash = {.verb = VERB_CRASH};
    begin(trial, baseline, engines);
    run_inject(trial->run, &crash, trial->targets.at, trial->targets.count);
    run_advance(trial->run, baseline->reacted_ms);
    ids_sort(&trial->touched);
    ARRAY_FOR_EACH (job, trial->touched) assess_job(trial, *job, &baseline->outlooks[*job]);
    trial->damage.down = trial->down.count;
    trial->damage.left_short = trial->left_short.count;

    run_advance(trial->run, baseline->caught_up_ms);
    ARRAY_FOR_EACH (job, trial->touched)
        trial->damage.reread +=
            MAX(reread_after_moves(trial->run, *job) - baseline->outlooks[*job].reread, 0);
    return trial->damage;
}

void trial_clear(Trial *trial) {
    if (trial->run) run_free(trial->run);
    ARRAY_FREE(trial->down);
    ARRAY_FREE(trial->left_short);
    ARRAY_FREE(trial->targets);
    ARRAY_FREE(trial->lost);
    ARRAY_FREE(trial->marks);
    ARRAY_FREE(trial->touched);
}
