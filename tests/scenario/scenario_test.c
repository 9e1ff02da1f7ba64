/* What valid files resolve to. */
#include "model/states.h"
#include "scenario/origins.h"
#include "scenario/reading.h"

#include <string.h>

TEST(ranges_spell_out_names) {
    const Scenario *scenario = read_valid(
        "param n=2 zero=0\nengine s{08..10} {e,w}-{1..$n} no{1..0} nor{5..$zero} \"q{1..2}\"", NULL);
    assert_string_equal(names_of(scenario, KIND_ENGINE), "s08 s09 s10 e-1 e-2 w-1 w-2 q{1..2}");
}

TEST(engines_are_numbered_as_first_declared_or_joined) {
    const Scenario *scenario =
        read_valid("at 9m join b cpu=1\nat 5m join c cpu=2\nat 1m join c cpu=3\nengine a b cpu=4", NULL);
    assert_string_equal(names_of(scenario, KIND_ENGINE), "b c a");
    assert_int_equal(scenario_engine(scenario, 0)->cpu, 400);
    assert_int_equal(scenario_engine(scenario, 1)->cpu, 200);
    assert_memory_equal(scenario->joins_later.at, ((bool[]){false, true, false}), 3);
}

TEST(declarations_may_stand_anywhere) {
    const Scenario *scenario =
        read_valid("at $t start j\njob j source=s duration=uniform(1s,3s)\nsource s kind=file-tail "
                   "on=label:x\nengine a\nengine b labels=x\nparam t=1m",
                   NULL);
    const SourceSettings *source = scenario_source(scenario, scenario_job(scenario, 0)->source);
    assert_int_equal(source->kind, SOURCE_LOCAL);
    assert_int_equal(source->origin, origin_find("file-tail"));
    assert_int_equal(source->on.count, 1);
    assert_int_equal(scenario->engine_lists.at[source->on.first], 1);
    assert_int_equal(scenario->statements.at[0].at_ms, MINUTE_MS);
    Distribution duration = scenario->durations.at[scenario_job(scenario, 0)->duration];
    assert_true(duration.kind == DISTRIBUTION_UNIFORM && duration.mean_ms == 2000 && duration.spread == 1000);
}

TEST(growth_scales_declarations_but_not_events) {
    const Scenario *scenario = read_valid(
        "engine a cpu=10\njob j cpu=10\nsource s rate=10/s\nat 0 set j cpu=10\nhub growth=150%", NULL);
    assert_int_equal(scenario_engine(scenario, 0)->cpu, 1000);
    assert_int_equal(scenario_job(scenario, 0)->cpu, 1500);
    assert_true(scenario_source(scenario, 0)->rate_per_s == 15);
    assert_int_equal(scenario->settings.at[0].value.whole, 1000);
}

#define FLEET "engine e1 e2 labels=x\njob j1 e3 labels=x\nsource s1\nend 1d\n"

TEST(patterns_take_the_kind_of_the_verb_and_keys) {
    const Scenario *scenario =
        read_valid(FLEET "at 0 start *\nat 0 set * cpu=1\nat 0 set j* cpu=1\nat 0 set * rate=1/s\n"
                         "at 0 expect label:x moves=0\nat 0 expect label:x skew=0\nat 0 set e1 j1 cpu=1",
                   NULL);
    static const char *const EXPECTED[] = {"~j1 ~e3", "~e1 ~e2", "~j1", "~s1", "~j1 ~e3", "~e1 ~e2", "e1 j1"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(EXPECTED); i++)
        assert_string_equal(targets_of(scenario, i), EXPECTED[i]);
}

TEST(only_names_that_are_written_out_repeat) {
    const Scenario *scenario = read_valid(FLEET "at 0 crash e2 * e1\nrandom crash e2 * e1 after=1h\nat 0 "
                                                "start j1 on=e2,e2,e*\nat 0 expect j1 on=e2,e1,e2",
                                          NULL);
    assert_string_equal(targets_of(scenario, 0), "e2 ~e1 e1");
    assert_string_equal(targets_of(scenario, 1), "e2 ~e1");
    assert_int_equal(scenario->engine_lists.count, 4);
    assert_memory_equal(scenario->engine_lists.at, ((uint32_t[]){1, 0, 0, 1}), 4 * sizeof(uint32_t));
}

TEST(lines_share_a_repeated_pattern) {
    const Scenario *scenario = read_valid(FLEET "at 0 crash e*\nat 1s recover e*\nat 2s cut e*", NULL);
    assert_int_equal(scenario->targets.count, 2);
    assert_string_equal(targets_of(scenario, 2), "~e1 ~e2");
}

TEST(an_empty_range_anywhere_excuses_a_pattern) {
    assert_string_equal(
        targets_of(read_valid("engine a\nat 0 crash w-* label:w\nat 0 crash w-{1..0}", NULL), 0), "");
    assert_one_problem("engine a\nat 0 crash w-*", "2:12: no engines fit `w-*`");
}

static void append_random_text(GString *out, GRand *random, const char *letters, int most) {
    for (int length = g_rand_int_range(random, 1, most + 1); length--;)
        g_string_append_c(out, letters[g_rand_int_range(random, 0, (int)strlen(letters))]);
}

/* Enough patterns that the index is built, against GLib's matcher. */
TEST(patterns_agree_with_a_plain_search) {
    enum { PATTERNS = 600 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = g_string_new("engine none-{1..0}\n");
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < PATTERNS; i++) {
        GString *pattern = g_string_new(NULL);
        append_random_text(pattern, random, "aq1*", 6);
        g_string_insert_c(pattern, g_rand_int_range(random, 0, (int)pattern->len + 1), '*');
        g_string_append_printf(text, "at 0 crash %s\n", pattern->str);
        g_ptr_array_add(patterns, g_string_free(pattern, FALSE));
    }
    for (int i = 0; i < 500; i++) append_random_text(g_string_append(text, "\nat 0 join "), random, "aq1", 8);
    const Scenario *scenario = read_valid(text->str, NULL);
    for (uint32_t i = 0; i < PATTERNS; i++) {
        g_string_truncate(text, 0);
        for (EngineId id = 0; id < scenario_count(scenario, KIND_ENGINE); id++) {
            const char *name = scenario_name(scenario, KIND_ENGINE, id);
            if (g_pattern_match_simple(patterns->pdata[i], name))
                g_string_append_printf(text, "%s~%s", text->len ? " " : "", name);
        }
        assert_string_equal(targets_of(scenario, i), text->str);
    }
}

TEST(the_schedule_goes_by_time_and_then_file_order) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) text = g_string_new("job j\nalways expect j moves=0\n");
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(text, "at %dy%dms start j\n", g_rand_int_range(random, 0, 10) * 1000,
                               g_rand_int_range(random, 0, 20) << i % 26);
    const Scenario *scenario = read_valid(text->str, NULL);
    const uint32_t *order = scenario->schedule.at;
    assert_int_equal(scenario->schedule.count, 3000);
    for (uint32_t i = 1; i < 3000; i++) {
        Millis before = scenario->statements.at[order[i - 1]].at_ms,
               after = scenario->statements.at[order[i]].at_ms;
        assert_true(before < after || (before == after && order[i - 1] < order[i]));
    }
}

TEST(repeats_and_spells_have_timings) {
    const Scenario *scenario = read_valid(
        FLEET
        "every 1h start j1\nevery 1h from 5m cut e* noticed stagger=1m for=2m\nrandom stop j1 after=1h\n"
        "random cut e* after=gamma(1h,2) for=lognormal(1m,2m) together\nevery 2h expect j1 status!=queued",
        NULL);
    const Statement *lines = scenario->statements.at;
    const Timing *rolling = &scenario->timings.at[lines[1].timing],
                 *zone = &scenario->timings.at[lines[3].timing];
    assert_int_equal(lines[0].at_ms, HOUR_MS);
    assert_true(lines[1].at_ms == 5 * MINUTE_MS && lines[1].noticed);
    assert_true(rolling->period_ms == HOUR_MS && rolling->stagger_ms == MINUTE_MS &&
                rolling->lasts.mean_ms == 120000);
    assert_true(zone->together && zone->random_place == 1 && zone->after.spread == 2 &&
                zone->lasts.spread == 120000);
    assert_int_equal(scenario->timings.at[lines[4].timing].period_ms, 2 * HOUR_MS);
    assert_true(scenario->checks.at[0].comparison == IS_NOT_EQUAL &&
                scenario->checks.at[0].value.real == STATUS_QUEUED);
}

TEST(params_stand_for_whole_values) {
    const Scenario *scenario = read_valid("param zones=x,\"y z\" one=x who=a wait=exp($mean) mean=2s "
                                          "empty=none\nengine a labels=$zones,w\nengine b labels=$empty\n"
                                          "random crash $who after=$wait\nat 0 cut label:$one\nend 1m",
                                          NULL);
    assert_int_equal(label_sets_list(&scenario->label_sets, scenario_engine(scenario, 0)->labels).count, 3);
    assert_int_equal(scenario_engine(scenario, 1)->labels, NO_LABELS);
    assert_true(scenario->timings.at[1].after.mean_ms == 2000);
    assert_string_equal(targets_of(scenario, 0), "a");
    assert_string_equal(targets_of(scenario, 1), "~a");
    assert_true(script_has_param(scenario->script, "who"));
    assert_false(script_has_param(scenario->script, "wh"));
}

TEST(flags_override_the_file) {
    Overrides overrides = {(const char *[]){"n=1", "n=3", NULL}, (const char *[]){"seed=7", NULL},
                           .prefer_random_ties = true};
    const Scenario *scenario = read_valid("param n=2\nhub seed=5 queue=oldest\nengine e{1..$n}", &overrides);
    assert_string_equal(names_of(scenario, KIND_ENGINE), "e1 e2 e3");
    assert_true(scenario->hub.seed == 7 && scenario->hub.queue == QUEUE_OLDEST &&
                scenario->hub.ties == TIES_RANDOM);
    assert_int_equal(read_valid("param n=2\nhub ties=first\nengine a", &overrides)->hub.ties, TIES_FIRST);
}

static const char *selected(const Scenario *scenario, const char *word) {
    static char text[200];
    g_auto(Problems) problems = {0};
    IdArray ids = {0};
    text[0] = '\0';
    if (!scenario_select(scenario, KIND_JOB, word, "--job", &ids, &problems))
        g_snprintf(text, sizeof text, "%s; %s", problems.at[0].message, problems.at[0].hint);
    ARRAY_FOR_EACH (id, ids) g_snprintf(text + strlen(text), sizeof text - strlen(text), "%u", *id);
    ARRAY_FREE(ids);
    return text;
}

TEST(a_command_line_word_is_a_name_before_it_is_a_list) {
    const Scenario *scenario = read_valid("engine e\njob \"a,b\" a b \"my job\" \"b*\"", NULL);
    assert_string_equal(selected(scenario, "a,b"), "0");
    assert_string_equal(selected(scenario, "b,a"), "21");
    assert_string_equal(selected(scenario, "b*"), "4");
    assert_string_equal(selected(scenario, "a*"), "01");
    assert_string_equal(selected(scenario, "my jib"), "there is no job `my jib`; did you mean `\"my job\"`?");
    assert_contains(selected(scenario, "e"), "`e` is an engine");
    assert_contains(selected(scenario, "$n"), "no param");
    assert_contains(selected(scenario, ""), "empty");
}

TEST_SUITE("scenario/scenario", cmocka_unit_test(ranges_spell_out_names),
           cmocka_unit_test(engines_are_numbered_as_first_declared_or_joined),
           cmocka_unit_test(declarations_may_stand_anywhere),
           cmocka_unit_test(growth_scales_declarations_but_not_events),
           cmocka_unit_test(patterns_take_the_kind_of_the_verb_and_keys),
           cmocka_unit_test(only_names_that_are_written_out_repeat),
           cmocka_unit_test(lines_share_a_repeated_pattern),
           cmocka_unit_test(an_empty_range_anywhere_excuses_a_pattern),
           cmocka_unit_test(patterns_agree_with_a_plain_search),
           cmocka_unit_test(the_schedule_goes_by_time_and_then_file_order),
           cmocka_unit_test(repeats_and_spells_have_timings), cmocka_unit_test(params_stand_for_whole_values),
           cmocka_unit_test(flags_override_the_file),
           cmocka_unit_test(a_command_line_word_is_a_name_before_it_is_a_list))
