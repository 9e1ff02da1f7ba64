#include "study/plan/tally.h"

#include "study/chance.h"

Tally *tally_new(const Scenario *scenario) {
    Tally *tally = g_new0(Tally, 1);
    tally->scenario = scenario;
    tally->jobs = scenario_count(scenario, KIND_JOB);
    tally->subjects = tally->jobs + 1;
    tally->outage = chance_unseen_outage(scenario);
    ARRAY_FOR_EACH (source, scenario->source_settings) tally->source_kinds |= 1U << source->kind;
    tally->shares = g_new0(ShareSums, tally->subjects);
    return tally;
}

void tally_forget_runs(Tally *tally) {
    for (size_t figure = 0; figure < G_N_ELEMENTS(tally->kept); figure++) ARRAY_FREE(tally->kept[figure]);
}

Unseen tally_unseen_downtime(const Tally *tally, JobId job) {
    if (job != FLEET) return unseen_at_most(tally->outage, tally_sums(tally, job, FIGURE_WANTED)->highest);
    Unseen total = tally->of_forgotten_jobs;
    for (job = 0; job < tally->subjects - 1; job++) {
        Unseen own = tally_unseen_downtime(tally, job);
        total = (Unseen){total.usual + own.usual, total.tail + own.tail};
    }
    return total;
}

static void *keep_last(void *items, uint32_t count, size_t size) {
    void *last = items ? g_memdup2((char *)items + (count - 1) * size, size) : NULL;
    g_free(items);
    return last;
}

void tally_forget_jobs(Tally *tally) {
    tally->of_forgotten_jobs = tally_unseen_downtime(tally, FLEET);
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        tally->sums[figure] = keep_last(tally->sums[figure], tally->subjects, sizeof(Sums));
    tally->shares = keep_last(tally->shares, tally->subjects, sizeof(ShareSums));
    tally->subjects = 1;
    tally->scenario = NULL;
}

void tally_free(Tally *tally) {
    tally_forget_runs(tally);
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++) g_free(tally->sums[figure]);
    g_free(tally->shares);
    g_free(tally);
}

static void keep(Tally *tally, const Sighting *sighting) {
    if (sighting->figure > FIGURE_WANTED || tally->runs >= KEPT_RUNS) return;
    RunFigures *figures = &tally->kept[sighting->figure];
    while (figures->count < tally->runs) ARRAY_PUSH(*figures, 0);
    ARRAY_PUSH(*figures, sighting->value);
}

void tally_add(Tally *tally, const Observation *seen) {
    double wanted_ms = 0, fleet_missed[2] = {0};
    ARRAY_FOR_EACH (sighting, seen->sightings) {
        bool of_fleet = sighting->subject == tally->subjects - 1;
        if (!tally->sums[sighting->figure]) tally->sums[sighting->figure] = g_new0(Sums, tally->subjects);
        sums_add(&tally->sums[sighting->figure][sighting->subject], sighting->value);
        if (of_fleet) keep(tally, sighting);
        if (sighting->figure == FIGURE_WANTED) wanted_ms = sighting->value;
        if (sighting->figure != MEASURE_AVAILABILITY && sighting->figure != MEASURE_FULL_STRENGTH) continue;

        unsigned share = sighting->figure - MEASURE_AVAILABILITY;
        ShareSums *sums = &tally->shares[sighting->subject];
        sums->products[share] +=
            sighting->value * (wanted_ms - tally->sums[FIGURE_WANTED][sighting->subject].first);
        sums->worst[share] = fmax(sums->worst[share], sighting->value / wanted_ms);
        if (of_fleet) fleet_missed[share] = sighting->value / wanted_ms;
    }
    double *worst = tally->worst_run_missed;
    if (!tally->runs || fleet_missed[0] > worst[0] ||
        (fleet_missed[0] == worst[0] && fleet_missed[1] > worst[1])) {
        tally->worst_run = FIRST_RUN + tally->runs;
        memcpy(worst, fleet_missed, sizeof fleet_missed);
    }
    tally->by_chance |= seen->by_chance;
    tally->work += seen->work;
    tally->runs++;
}
