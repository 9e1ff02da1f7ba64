/* Each warning in one line. What it means, and what to do, is in advice.c. */
#include "output/append.h"
#include "output/figures.h"
#include "output/narrate/sentence.h"
#include "output/verdict.h"

static const char *const CAUSE_WORDS[CAUSE_COUNT] = {
    [NO_CAUSE] = "",
    [CAUSE_CRASH] = " in the crash",
    [CAUSE_SHUTDOWN] = " in the shutdown",
    [CAUSE_LEAVE] = " as the engine left",
    [CAUSE_RECOVER] = " as the engine recovered",
    [CAUSE_FAIL] = " as its pipeline failed",
    [CAUSE_STOP] = " as the job was stopped",
    [CAUSE_RESTART] = " in the restart",
    [CAUSE_EDIT] = " in the edit",
    [CAUSE_FINISH] = " as the job finished",
    [CAUSE_RETRIES] = " as the job ran out of retries",
    [CAUSE_LABELS] = " as the labels no longer match",
    [CAUSE_SYNC] = " in the sync",
    [CAUSE_BALANCE] = " in the balance",
    [CAUSE_FAILOVER] = " in the failover",
    [CAUSE_LOWERED] = " as the count was lowered",
    [CAUSE_MOVED] = " as it moved with failover off",
    [CAUSE_NOT_RETURNED] = " as it could not return there",
    [CAUSE_RESET] = " in the reset",
};

static const char *const REFUSAL_WORDS[REFUSAL_COUNT] = {
    [NO_REFUSAL] = "",
    [REFUSAL_NOT_REGISTERED] = "{engine} is not registered",
    [REFUSAL_REGISTERED] = "it is registered already",
    [REFUSAL_ALREADY_DOWN] = "it is down already",
    [REFUSAL_ALREADY_CUT] = "it is cut off already",
    [REFUSAL_ALREADY_UP] = "it is up already",
    [REFUSAL_NOT_INACTIVE] = "it is {condition}; stop it first",
    [REFUSAL_INACTIVE] = "it is inactive already",
    [REFUSAL_NOT_STARTED] = "it is {condition}, not started",
    [REFUSAL_NO_FAILOVER] = "it needs failover=on",
    [REFUSAL_AUTO_SCALE_WITH_FAILOVER] = "instances=-1 cannot be combined with failover",
    [REFUSAL_NO_COPY] = "no such copy is running on an engine that is up",
    [REFUSAL_TOO_MANY_ENGINES] = "on= names more engines than the job has instances",
};

/* Those that a template says in full. */
static const char *const WARNING_WORDS[WARNING_COUNT] = {
    [WARNING_UNCONFIRMED_STOP] = "{job} had an instance on a silent engine, which cannot confirm the stop",
    [WARNING_AUTOSCALE_LIMIT] =
        "{job} has reached the limit of {need} instances, and leaves an available engine out",
    [WARNING_SPLIT_BRAIN] =
        "{instance} runs on as an orphan on {engine}, which is cut off and cannot be told to stop",
    [WARNING_RETRIES_EXHAUSTED] =
        "the hub stops {job}, as failure {have} is one more than its global-retries",
    [WARNING_ENGINE_CAPACITY] = "{engine} refuses {instance}, as it is full at its capacity of {need}",
    [WARNING_DUPLICATE_READ] =
        "{have} copies of {job} each read all of {data}, so every record is read {have} times",
};

/* An instance can lose its offset while no copy is running, so only some of these say that one stopped. */
static void say_offset_loss(const Sentence *sentence) {
    static const char *const WORDS[FATE_COUNT][2] = {
        [FATE_LOST] = {"{instance} gives up {engine}", "; its offset is lost"},
        [FATE_AT_RISK] = {"{instance} stopped on {engine}", "; its offset is at risk"},
        [FATE_SAFE] = {"{instance} no longer runs on {engine}", "; its position is safe"},
    };
    const Happening *loss = sentence->happening;
    say(sentence, loss->of_orphan ? "the orphan of {instance} stopped on {engine}" : WORDS[loss->fate][0]);
    append_text(sentence->out, CAUSE_WORDS[loss->cause]);
    append_text(sentence->out, WORDS[loss->fate][1]);
}

static void say_refusal(const Sentence *sentence) {
    const Happening *refusal = sentence->happening;
    say(sentence, refusal->job != NO_ID      ? "cannot {verb} {job}: "
                  : refusal->engine != NO_ID ? "cannot {verb} {engine}: "
                                             : "cannot {verb} {source}: ");
    say(sentence, REFUSAL_WORDS[refusal->refusal]);
}

static void say_need(const Sentence *sentence, const char *words) {
    say(sentence, words);
    append_counted(sentence->out, (double)sentence->happening->need, "engine: ", "engines: ");
    say_census(sentence);
}

/* An available engine may still be of no use to an instance that is already one of a started job's. */
static void say_shortage(const Sentence *sentence, const char *words) {
    say(sentence, words);
    if (say_census(sentence).available)
        say(sentence,
            "; no available one will do, as each has an instance already, is full or is out of retries");
}

static void say_short(const Sentence *sentence) {
    const Happening *warning = sentence->happening;
    uint32_t failed = run_failed_in_place(sentence->run, warning->job);
    say(sentence, "{job} has {have} of {need} instances healthy: ");
    if (failed) say(sentence, "a failed instance restarts only on its own engine, which cannot take it");
    if (warning->have + failed < warning->need) say_shortage(sentence, failed ? "; for the rest, " : "");
}

static void say_idle_consumers(const Sentence *sentence) {
    const Happening *idle = sentence->happening;
    say(sentence, "{job} has {have} consumers and {data} has ");
    append_counted(sentence->out, (double)idle->need, "partition, so ", "partitions, so ");
    append_counted(sentence->out, (double)(idle->have - idle->need), "sits idle", "sit idle");
}

static void say_foreign_offset(const Sentence *sentence) {
    say(sentence, "{instance} starts on {engine} from an offset made on {from}, and skips ");
    append_counted(sentence->out, sentence->happening->records, "unread record", "unread records");
}

bool narrate_warning(const Sentence *sentence) {
    Warning warning = sentence->happening->warning;
    append_text(sentence->out, WARNINGS[warning].code);
    append_text(sentence->out, ": ");
    switch (warning) {
    case WARNING_OFFSET_LOSS: say_offset_loss(sentence); break;
    case WARNING_REFUSED: say_refusal(sentence); break;
    case WARNING_START_FAILED: say_need(sentence, "{job} needs "); break;
    case WARNING_QUEUED: say_need(sentence, "{job} waits for "); break;
    case WARNING_SHORT: say_short(sentence); break;
    case WARNING_NO_BACKUP: say_shortage(sentence, "{instance} has nowhere to fail over to: "); break;
    case WARNING_IDLE_CONSUMERS: say_idle_consumers(sentence); break;
    case WARNING_FOREIGN_OFFSET: say_foreign_offset(sentence); break;
    default: say(sentence, WARNING_WORDS[warning]);
    }
    return cite(sentence, sentence->happening->rule);
}
