/* A trial looks only at the jobs that it hears of, in a copy whose memory is reused. Here every job is looked
 * at, in fresh runs. */
#include "reference/generate.h"
#include "replay/inspect.h"
#include "study/outages/outages.h"
#include "support/suite.h"

static Run *run_until(const Scenario *scenario, Millis time_ms) {
    Run *run = run_new(scenario, NULL);
    run_advance(run, time_ms);
    return run;
}

/* `engine` is NO_ID to lose none. */
static Run *run_with_loss(const Scenario *scenario, Millis time_ms, EngineId engine) {
    Run *run = run_until(scenario, time_ms);
    run_drop_script(run);
    Target target = target_of(KIND_ENGINE, engine);
    if (engine != NO_ID) run_inject(run, &(Event){.verb = VERB_CRASH}, &target, 1);
    run_finish(run);
    return run;
}

static void compare_losses(const Scenario *scenario, Millis time_ms, Damage *total) {
    g_autoptr(Baseline) baseline = baseline_new(run_until(scenario, time_ms));
    g_autoptr(Run) before = run_until(scenario, time_ms), spared = run_with_loss(scenario, time_ms, NO_ID);
    Trial trial = {0};
    for (EngineId engine = 0; engine < scenario_count(scenario, KIND_ENGINE); engine++) {
        g_autoptr(Run) after = run_with_loss(scenario, time_ms, engine);
        Damage expected = {0};
        for (JobId job = 0; job < scenario_count(scenario, KIND_JOB); job++) {
            JobView lost = run_job(after, job), kept = run_job(spared, job);
            if (run_job(before, job).copies && !lost.copies) expected.down++;
            else if (lost.copies - lost.orphans < kept.copies - kept.orphans) expected.left_short++;
        }
        Damage damage = trial_lose(&trial, baseline, &(IdArray){.at = &engine, .count = 1});
        assert_int_equal(damage.down, expected.down);
        assert_int_equal(damage.left_short, expected.left_short);
        total->down += damage.down;
        total->left_short += damage.left_short;
    }
    trial_clear(&trial);
}

TEST(trials_agree_with_a_look_at_every_job) {
    Damage total = {0};
    for (uint64_t seed = 1; seed <= 300; seed++) {
        g_autofree char *text = generate_scenario(seed);
        g_auto(Problems) problems = {0};
        g_autoptr(Script) script = script_from_text("generated.scn", text, strlen(text), &problems);
        g_autoptr(Scenario) scenario = scenario_resolve(script, NULL, &problems);
        assert_non_null(scenario);
        compare_losses(scenario, outages_default_time(scenario) / 2, &total);
    }
    assert_true(total.down > 20 && total.left_short > 20);
}

TEST_SUITE("study/outages/damage", cmocka_unit_test(trials_agree_with_a_look_at_every_job))
