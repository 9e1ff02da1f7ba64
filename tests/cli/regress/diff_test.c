#include "support/command.h"
#include "support/suite.h"

#include <jansson.h>

#define FLEET                                                                                                \
    "param n=3\nengine e{1..$n}\nsource files kind=shared rate=10/s\njob j k failover=on source=files\n"     \
    "at 0 start j k\nat 10m crash e1\nend 20m\n"

static json_t *diff_as_json(const char *input, const char *const *arguments, int status) {
    g_auto(Outcome) outcome = hubsim_call(input, arguments);
    assert_int_equal(outcome.status, status);
    json_t *json = json_loads(outcome.out, 0, NULL);
    assert_non_null(json);
    return json;
}

#define DIFF_JSON(status, input, ...)                                                                        \
    diff_as_json((input), (const char *const[]){"diff", "--format", "json", __VA_ARGS__, NULL}, (status))

static void assert_json(const json_t *actual, const char *expected) {
    g_autofree char *text = json_dumps(actual, JSON_COMPACT | JSON_ENCODE_ANY);
    assert_string_equal(g_strdelimit(text, "\"", '\''), expected);
}

TEST(another_policy_shows_both_reasons_and_what_came_of_it) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "diff", "-", "--vs", "placement=pack");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "A  place k instance=1 to=e2 rule=P4  (after start j k)");
    assert_contains(outcome.out, "B  place k instance=1 to=e1 rule=P4");
    assert_contains(outcome.out, "the fewest pipelines");
    assert_contains(outcome.out, "the most pipelines");
    assert_contains(outcome.out, "e1: available; load 1");
    assert_contains(outcome.out, "1 instance ended elsewhere: j #1 e3 -> e2");
    assert_contains(outcome.out, "warnings gained: 1 offset-loss (k)");
    assert_contains(outcome.out, "moves 1 -> 2 (worse)");
    assert_contains(outcome.out, "skew 0 -> 2 (worse)");
    assert_contains(outcome.out, "availability 87.5% -> 75% (worse)");
}

TEST(json_has_the_same_facts) {
    json_auto_t *json = DIFF_JSON(1, FLEET, "-", "--vs", "placement=pack");
    assert_json(json_object_get(json, "same"), "false");
    assert_json(json_object_get(json_object_get(json, "divergence"), "time_ms"), "0");
    assert_json(json_object_get(json, "ended_elsewhere"), "[{'job':'j','instance':1,'a':'e3','b':'e2'}]");
    assert_json(json_object_get(json, "warnings_gained"), "[{'job':'k','code':'offset-loss','count':1}]");
    assert_json(json_object_get(json, "warnings_lost"), "[]");
    const json_t *metrics = json_object_get(json, "metrics");
    assert_json(json_object_get(metrics, "availability"), "{'a':0.875,'b':0.75}");
    assert_json(json_object_get(metrics, "duplicates"), "{'a':600,'b':1200}");
}

TEST(a_saved_timeline_gives_the_same_outcome_as_its_scenario) {
    const char *path = scratch_file("sides.scn", FLEET), *saved = scratch_file("sides.expected", NULL);
    g_auto(Outcome) saving = HUBSIM(NULL, "test", "--update", path);
    g_autofree char *text = read_whole_file(saved);
    json_auto_t *live = DIFF_JSON(1, NULL, path, path, "--vs", "n=2");
    json_auto_t *named = DIFF_JSON(1, NULL, saved, path, "--set", "n=2");
    json_auto_t *piped = DIFF_JSON(1, text, "-", path, "--vs", "n=2");
    json_auto_t *beside = DIFF_JSON(1, NULL, path, "--set", "n=2");
    const char *keys[] = {"ended_elsewhere", "statuses", "warnings_gained", "warnings_lost", "metrics"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const json_t *expected = json_object_get(live, keys[i]);
        assert_true(json_equal(expected, json_object_get(named, keys[i])));
        assert_true(json_equal(expected, json_object_get(piped, keys[i])));
        assert_true(json_equal(expected, json_object_get(beside, keys[i])));
    }
    json_auto_t *same = DIFF_JSON(0, NULL, path, saved);
    assert_json(json_object_get(same, "divergence"), "null");
}

TEST(both_sides_meet_the_same_luck) {
    const char *text =
        "param spare=0\nengine s{1..$spare}\nengine e{1..4} labels=x\njob j{1..6} labels=x failover=on\n"
        "at 0 start j*\nrandom crash s* e* after=exp(1d) for=exp(1h)\nend 30d\n";
    g_auto(Outcome) spares = HUBSIM(text, "diff", "-", "--vs", "spare=3", "--seed", "7");
    assert_int_equal(spares.status, 0);
    assert_contains(spares.out, "No difference");
    g_auto(Outcome) seeds = HUBSIM(text, "diff", "-", "--vs", "seed=7");
    assert_int_equal(seeds.status, 1);
    assert_contains(seeds.out, "seeds differ");
}

TEST(a_side_that_does_nothing_says_how_the_job_stands) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "diff", "-", "--vs", "heartbeat-timeout=1m");
    assert_contains(outcome.out, "First difference, at 11m");
    assert_contains(outcome.out, "j is active, with 0 copies running");
    assert_contains(outcome.out, "no instance ended elsewhere");
    assert_contains(outcome.out, "(better)");
}

TEST(the_same_decisions_with_other_results_differ) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "diff", "-", "--vs", "growth=200%");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "Every decision is the same");
    assert_contains(outcome.out, "duplicates 600 -> 1,200 (worse)");
}

TEST(users_text_stays_text) {
    const char *saved = scratch_file("odd \033.expected",
                                     "hubsim timeline 1\n# \033[2J\n0 place \033j to=\"\\u001b\" # \033\n"
                                     "end job \"\\u001b\\\"\" status=active assigned=\033\nend fleet\n");
    g_auto(Outcome) outcome = HUBSIM(FLEET, "diff", saved, "-");
    assert_int_equal(outcome.status, 1);
    assert_lacks(outcome.out, "\033");
    json_auto_t *json = DIFF_JSON(1, FLEET, saved, "-");
    const json_t *first = json_array_get(json_object_get(json, "ended_elsewhere"), 0);
    assert_string_equal(json_string_value(json_object_get(first, "job")), "\033\"");
}

TEST(bad_usage_names_the_cause) {
    const char *path = scratch_file("usage.scn", FLEET),
               *saved = scratch_file("other.expected", "hubsim timeline 1\n");
    const struct {
        const char *words[6], *message;
    } cases[] = {
        {{"diff", path}, "nothing to compare"},
        {{"diff", "-", "-"}, "only one of the two"},
        {{"diff", path, saved, "--vs", "n=2"}, "cannot be changed"},
        {{"diff", path, "--vs", "placement=pak"}, "`pack`"},
        {{"diff", path, "--vs", "placment=pack"}, "--vs"},
        {{"diff", path, "absent.expected"}, "absent.expected"},
        {{"diff", path, "placement=pack"}, "did you mean `--vs placement=pack`?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) outcome = hubsim_call(NULL, cases[i].words);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, cases[i].message);
    }
}

TEST_SUITE("cli/regress/diff", cmocka_unit_test(another_policy_shows_both_reasons_and_what_came_of_it),
           cmocka_unit_test(json_has_the_same_facts),
           cmocka_unit_test(a_saved_timeline_gives_the_same_outcome_as_its_scenario),
           cmocka_unit_test(both_sides_meet_the_same_luck),
           cmocka_unit_test(a_side_that_does_nothing_says_how_the_job_stands),
           cmocka_unit_test(the_same_decisions_with_other_results_differ),
           cmocka_unit_test(users_text_stays_text), cmocka_unit_test(bad_usage_names_the_cause))
