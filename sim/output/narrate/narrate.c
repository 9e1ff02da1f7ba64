/* What the hub does, and what comes of it. Events and warnings have files of their own. */
#include "output/append.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/narrate/sentence.h"
#include "output/verdict.h"
#include "policy/policy.h"

/* Listing engines costs time in proportion to the job, so a larger job's are only counted. */
enum { MOST_NAMED_ENGINES = 6, LARGEST_LISTED_JOB = 64 };

Narrator *narrator_new(const Scenario *scenario) {
    Narrator *narrator = g_new0(Narrator, 1);
    escaped_names_init(&narrator->names, scenario, append_for_terminal);
    return narrator;
}

void narrator_free(Narrator *narrator) {
    if (!narrator) return;
    escaped_names_clear(&narrator->names);
    ARRAY_FREE(narrator->engines);
    g_free(narrator->other_case);
    g_free(narrator);
}

static void say_ties(const Sentence *sentence, const char *lead) {
    if (!sentence->happening->ties) return;
    append_text(sentence->out, lead);
    append_counted(sentence->out, sentence->happening->ties, "other", "others");
}

static void say_why_best(const Sentence *sentence, const Policy *policy) {
    append_text(sentence->out, ", the candidate with ");
    append_text(sentence->out, policy->best);
    int64_t ranked_last = sentence->happening->need;
    if (ranked_last) say(sentence, " of those");
    if (ranked_last & BLOCK_FULL) say(sentence, " with room");
    if (ranked_last & BLOCK_FAILED_HERE) say(sentence, " where the job has not failed");
    say(sentence, " (load {have}");
    say_ties(sentence, ", tied with ");
    append_text(sentence->out, ")");
}

static const char *move_words(const Happening *place) {
    bool moves = place->from != NO_ID && place->from != place->engine;
    switch (place->rule) {
    case RULE_S5: return "{instance} returns to {engine}, its last engine";
    case RULE_S10: return "{instance} is on {engine}, as the scenario states";
    case RULE_Y2: return "{instance} restarts on {engine}, where it had failed";
    case RULE_A1: return "{instance} is added by auto-scaling on {engine}";
    case RULE_F2:
        return moves ? "{instance} fails over from {from} to {engine}" : "{instance} is retried on {engine}";
    default: return moves ? "{instance} moves from {from} to {engine}" : "{instance} goes to {engine}";
    }
}

static bool narrate_place(const Sentence *sentence) {
    const Happening *place = sentence->happening;
    say(sentence, move_words(place));
    if (place->rule == RULE_Y5) say_why_best(sentence, &FEWEST_PIPELINES);
    else if (place->rule == RULE_P4 || place->rule == RULE_Y3 || place->rule == RULE_F2)
        say_why_best(sentence, POLICIES[run_scenario(sentence->run)->hub.placement]);
    else say_ties(sentence, ", tied with ");

    EngineCondition condition = run_engine(sentence->run, place->engine).condition;
    if (condition == ENGINE_DOWN) say(sentence, "; but {engine} is down, so nothing starts");
    if (condition == ENGINE_CUT) say(sentence, "; but {engine} is cut off, so it does not hear");
    return cite(sentence, place->rule);
}

/* Other withdrawals are plain from the event, or are told by the placement or the warning that follows. */
static bool narrate_withdrawal(const Sentence *sentence) {
    if (sentence->happening->cause != CAUSE_LABELS) return false;
    say(sentence, "{instance} is taken off {engine}, which no longer has the job's labels");
    return cite(sentence, RULE_Y1);
}

static bool narrate_unchanged(const Sentence *sentence) {
    Rule rule = sentence->happening->rule;
    say(sentence, rule == RULE_Y5 ? "{job} stays as it is: no move would even out the load"
                                  : "{job} stays as it is: {have} of {need} placed");
    return cite(sentence, rule);
}

static bool narrate_count(const Sentence *sentence) {
    const Happening *count = sentence->happening;
    say(sentence, count->have == count->need ? "{job} still runs " : "{job} now runs ");
    append_counted(sentence->out, (double)count->have, "instance", "instances");
    if (count->have != count->need) say(sentence, " (was {need})");
    if (!count->have || count->have > LARGEST_LISTED_JOB) return true;

    IdArray *engines = &sentence->narrator->engines;
    run_job_engines(sentence->run, count->job, MEASURE_ON, engines);
    append_text(sentence->out, count->have == count->need ? ", now on " : ", on ");
    append_name_list(sentence->out, &sentence->narrator->names, KIND_ENGINE, *engines, MOST_NAMED_ENGINES);
    return true;
}

/* Starting, queueing and stopping are told by other happenings. */
static bool narrate_status(const Sentence *sentence) {
    const Happening *status = sentence->happening;
    if (status->have == STATUS_DEGRADED) {
        JobView job = run_job(sentence->run, status->job);
        say(sentence, "{job} is degraded: the hub counts ");
        append_counted(sentence->out, job.healthy, "healthy instance", "healthy instances");
        if (job.settings->instances != AUTO_SCALE) {
            say(sentence, " of ");
            append_grouped(sentence->out, job.settings->instances);
        } else if (job.healthy) {
            say(sentence, ", and at least one that is not");
        }
        return true;
    }
    if (status->have != STATUS_ACTIVE || status->need != STATUS_DEGRADED) return false;
    say(sentence, "{job} is healthy again");
    return true;
}

static bool narrate_thresholds(const Sentence *sentence) {
    const Happening *change = sentence->happening;
    unsigned now = (unsigned)change->have, before = (unsigned)change->need;
    if (now & BLOCKS_ABSENT) return false;
    if (now & ~before & BLOCKS_THRESHOLD) {
        say(sentence, "{engine} takes no new instances, but keeps those it has: ");
        append_blocks(sentence->out, sentence->run, NO_ID, change->engine, now & BLOCKS_THRESHOLD);
        return cite(sentence, RULE_P6);
    }
    if (now & BLOCKS_THRESHOLD || !(before & BLOCKS_THRESHOLD)) return false;
    say(sentence, "{engine} is back within its thresholds");
    return cite(sentence, RULE_P2);
}

bool narrate(Narrator *narrator, GString *out, Run *run, const Happening *happening) {
    const Sentence *sentence = &(Sentence){narrator, out, run, happening};
    switch (happening->type) {
    case HAPPENING_EVENT: return narrate_event(sentence);
    case HAPPENING_TIMEOUT:
        say(sentence, "the hub finds {engine} unresponsive");
        return cite(sentence, RULE_E3);
    case HAPPENING_FINISH:
        say(sentence, "{job} has run for its duration, and finishes");
        return cite(sentence, RULE_S9);
    case HAPPENING_DEQUEUE:
        say(sentence, "{job} leaves the queue, now that there is room");
        return cite(sentence, RULE_S4);
    case HAPPENING_PLACE: return narrate_place(sentence);
    case HAPPENING_WITHDRAW: return narrate_withdrawal(sentence);
    case HAPPENING_UNCHANGED: return narrate_unchanged(sentence);
    case HAPPENING_WARNING: return narrate_warning(sentence);
    case HAPPENING_COUNT: return narrate_count(sentence);
    case HAPPENING_STATUS: return narrate_status(sentence);
    case HAPPENING_ENGINE: return narrate_thresholds(sentence);
    default: return false;
    }
}
