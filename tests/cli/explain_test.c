#include "support/command.h"
#include "support/suite.h"

#define FLEET                                                                                                \
    "engine host labels=West\n"                                                                              \
    "engine busy labels=West pipelines=3\n"                                                                  \
    "engine idle labels=West\n"                                                                              \
    "engine hot labels=West cpu=95% memory=100%\n"                                                           \
    "engine full labels=West pipelines=22\n"                                                                 \
    "engine dead labels=West\n"                                                                              \
    "engine misspelt labels=west cpu=80%\n"                                                                  \
    "job j labels=West\n"                                                                                    \
    "at 0 start j\n"                                                                                         \
    "at 1m crash dead\n"                                                                                     \
    "at 20m join late labels=West\n"                                                                         \
    "end 1h\n"

TEST(every_engine_is_counted_once_with_all_its_reasons) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "explain", "-", "j", "--at", "10m");
    assert_int_equal(outcome.status, 0);
    assert_string_equal(strstr(outcome.out, "Of 8 engines"),
                        "Of 8 engines\n"
                        "  1 has an instance of it [P3]\n"
                        "    host: load 1, CPU 0% of 80%, memory 0% of 100%\n"
                        "  2 are available [P2]; the best is the one with the fewest pipelines [P4]\n"
                        "    idle: load 0, CPU 0% of 80%, memory 0% of 100%\n"
                        "    busy: load 3, CPU 0% of 80%, memory 0% of 100%\n"
                        "  1 looks available to the hub, but is full [P7]\n"
                        "    full: load 22 has reached its capacity of 22\n"
                        "  1 is at a threshold [P2]\n"
                        "    hot: CPU 95% has reached 80%; memory 100% has reached 100%\n"
                        "  1 is unresponsive [E3]\n"
                        "    dead: unresponsive (down)\n"
                        "  1 lacks a label [P1]\n"
                        "    misspelt: CPU 80% has reached 80%; lacks label West (it has west)\n"
                        "  1 is not registered [P2]\n"
                        "    late: not registered\n");
}

TEST(it_tells_how_each_instance_came_to_its_engine) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "explain", "-", "j");
    assert_contains(outcome.out, "j at 1h (the end) is active");
    assert_contains(
        outcome.out,
        "#1 runs on host\n      at 0, j #1 goes to host, the candidate with the fewest pipelines");
}

TEST(it_tells_what_the_hub_does_not_know_yet) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "explain", "-", "j", "--at", "1m", "--engine", "dead");
    assert_contains(outcome.out, "; down, but the hub has not noticed yet\n");
    assert_lacks(outcome.out, "idle:");
}

TEST(the_outlook_and_the_reasons_fit_the_rule_at_work) {
    static const char *const CASES[][2] = {
        {"job j failover=on\nat 0 start j\nat 1m crash a\nend 2m", "fails over once the hub notices"},
        {"job j\nat 0 start j\nat 1m stop j", "returns to that engine if it is available [S5]"},
        {"hub autoscale-limit=1\njob j instances=-1\nat 0 start j", "takes up no more engines [A2]"},
        {"job j failover=on global-retries=0\nat 0 start j\nat 1m fail j", "until it is started [F5]"},
        {"job j\nat 0 start j\nat 1m fail j\nat 1m set a cpu=95\nat 2m sync j",
         "0 of 1 instances healthy: a failed instance restarts only on its own engine, which cannot take it "
         "["},
        {"job j failover=on\nat 0 set b pipelines=3\nat 0 start j\nat 1m fail j",
         "to b, the candidate with the fewest pipelines of those where the job has not failed (load 3)"},
        {"job j failover=on\nat 0 set a pipelines=1 capacity=1\nat 0 set b pipelines=3\nat 0 start j",
         "to b, the candidate with the fewest pipelines of those with room (load 3)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat("engine a b\n", CASES[i][0], NULL);
        g_auto(Outcome) outcome = HUBSIM(text, "explain", "-", "j");
        assert_contains(outcome.out, CASES[i][1]);
    }
}

TEST(a_large_fleet_is_shortened_but_counted_whole) {
    const char *scenario = "engine e{1..500} cpu=90%\njob j labels=x\nat 0 start j\n";
    g_auto(Outcome) brief = HUBSIM(scenario, "explain", "-", "j");
    assert_contains(brief.out, "start-failed: j needs 1 engine");
    assert_contains(brief.out, "and 490 more");
    assert_contains(brief.out, "labels 500, CPU 500");
    g_auto(Outcome) whole = HUBSIM(scenario, "explain", "-", "j", "--all");
    assert_contains(whole.out, "e500: CPU 90% has reached 80%; lacks label x\n");
}

TEST(it_needs_one_job_and_a_time_within_the_run) {
    g_auto(Outcome) unknown = HUBSIM(FLEET, "explain", "-", "nothing");
    g_auto(Outcome) several = HUBSIM(FLEET "job k\n", "explain", "-", "*");
    g_auto(Outcome) late = HUBSIM(FLEET, "explain", "-", "j", "--at", "2h");
    assert_contains(unknown.err, "nothing");
    assert_contains(several.err, "takes one job");
    assert_contains(late.err, "2h is after the scenario's end, at 1h");
    assert_true(unknown.status == 2 && several.status == 2 && late.status == 2);
}

TEST_SUITE("cli/explain", cmocka_unit_test(every_engine_is_counted_once_with_all_its_reasons),
           cmocka_unit_test(it_tells_how_each_instance_came_to_its_engine),
           cmocka_unit_test(it_tells_what_the_hub_does_not_know_yet),
           cmocka_unit_test(the_outlook_and_the_reasons_fit_the_rule_at_work),
           cmocka_unit_test(a_large_fleet_is_shortened_but_counted_whole),
           cmocka_unit_test(it_needs_one_job_and_a_time_within_the_run))
