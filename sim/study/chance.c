#include "study/chance.h"

#include "policy/policy.h"
#include "replay/inspect.h"

bool chance_in_events(const Scenario *scenario) {
    ARRAY_FOR_EACH (duration, scenario->durations)
        if (duration->kind > DISTRIBUTION_FIXED) return true;
    ARRAY_FOR_EACH (statement, scenario->statements)
        if (statement->form == FORM_RANDOM) return true;
    return false;
}

bool chance_in_run(const Run *run) {
    const Scenario *scenario = run_scenario(run);
    return scenario->hub.ties == TIES_RANDOM || POLICIES[scenario->hub.placement]->draws_ties ||
           run_counts(run).queue_contests || chance_in_events(scenario);
}

/* Roughly: only a deviation well above the mean matters here, which the other kinds cannot have. */
static double deviation_ms(const Distribution *lasts) {
    double shape = lasts->spread;
    switch (lasts->kind) {
    case DISTRIBUTION_LOGNORMAL: return lasts->spread;
    case DISTRIBUTION_GAMMA: return lasts->mean_ms / sqrt(shape);
    case DISTRIBUTION_WEIBULL:
        return lasts->mean_ms * sqrt(expm1(lgamma(1 + 2 / shape) - 2 * lgamma(1 + 1 / shape)));
    default: return 0;
    }
}

static Unseen spell_of(const Scenario *scenario, const Statement *statement) {
    const Distribution *lasts = &scenario->timings.at[statement->timing].lasts;
    if (lasts->kind != DISTRIBUTION_NONE)
        return (Unseen){lasts->mean_ms, fmax(lasts->mean_ms, deviation_ms(lasts) - lasts->mean_ms)};
    /* An engine that is lost for good is missing for half of the run, on average. */
    bool loses_engine = verb_silences(statement->verb) || statement->verb == VERB_LEAVE;
    double spell_ms = loses_engine ? (double)scenario->end_ms / 2 : 0;
    return (Unseen){spell_ms, spell_ms};
}

Unseen chance_unseen_outage(const Scenario *scenario) {
    Unseen longest = {0};
    if (!chance_in_events(scenario)) return longest;
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (statement->form != FORM_RANDOM) continue;
        Unseen spell = spell_of(scenario, statement);
        longest = (Unseen){fmax(longest.usual, spell.usual), fmax(longest.tail, spell.tail)};
    }
    Millis timeout_ms = scenario->hub.heartbeat_timeout_ms;
    if (!timeout_ms && longest.usual == 0)
        timeout_ms = HUB_DEFAULTS.heartbeat_timeout_ms; /* never no allowance */
    return (Unseen){longest.usual + (double)timeout_ms, longest.tail + (double)timeout_ms};
}
