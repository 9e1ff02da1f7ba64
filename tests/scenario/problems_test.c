/* Each mistake gets one problem, at its place, with its cause and a fix. */
#include "scenario/reading.h"

#include <string.h>

/* The mistake is on the first line. */
static void assert_each(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text =
            g_strconcat(cases[i][0], "\nengine a b labels=west\njob ingest\nsource files\nend 1d", NULL);
        assert_one_problem(text, cases[i][1]);
    }
}

TEST(mistakes_in_declarations) {
    static const char *const CASES[][2] = {
        {"engine c lables=x", "1:10: unknown key `lables`; did you mean `labels`?"},
        {"engine \xc3\xa9\xc3\xa9 cpu=x", "1:15: `x` is not a percent"},
        {"engine w1..3", "1:8: `w1..3` looks like a range"},
        {"engine w[1-3]", "1:8: `w[1-3]` looks like a range"},
        {"engine c -- spare box", "1:10: `--` does not begin a comment"},
        {"engine c labels prod", "1:10: `labels` looks like a key"},
        {"engine c labels: prod", "1:10: `labels:` looks like a key"},
        {"engine c labels= cpu=5", "1:10: `labels` has no value"},
        {"engine c cpu=5 %", "remove the space"},
        {"engine c cpu=5 cpu=6", "1:16: `cpu` is given twice"},
        {"engine c labels+=x", "`set`, `edit` and `join`"},
        {"engine c labels=x;y", "`;` separates nothing"},
        {"engine c labels=[x,y]", "no brackets"},
        {"engine c // mine", "use `#`"},
        {"engine c instances=2", "a key of jobs"},
        {"engine labels=x", "has no name"},
        {"engine c-*", "a pattern cannot declare"},
        {"engine c{3..1}", "write {1..3}"},
        {"engine c{1..3", "do not pair up"},
        {"engine c{a..z}", "whole number"},
        {"engine c{1-3}", "not a range"},
        {"engine c-$n", "cannot be part of a name"},
        {"job 'my job'", "use double quotes"},
        {"job \"my job", "never closed"},
        {"job \"\"", "cannot be empty"},
        {"job a", "2:8: `a` is already the name of a job, on line 1"},
        {"job j instances=0", "at least 1"},
        {"job j instances=auto failover=on", "(A3)"},
        {"job j source=file", "did you mean `files`?"},
        {"job j duration=exp(0)", "mean must be above 0"},
        {"job j duration=uniform(2h,1h)", "uniform(MIN,MAX)"},
        {"job j duration=weibull(1h)", "write weibull(MEAN,SHAPE)"},
        {"job j duration=gama(1h,2)", "did you mean `gamma`?"},
        {"source s kind=kafak", "did you mean `kafka`?"},
        {"source s kind=push backlog=1", "no backlog"},
        {"source s kind=sftp partitions=2", "for a partitioned source"},
        {"hub report-interval=0", "at least 1ms"},
        {"hub placement=least_cpu", "did you mean `least-cpu`?"},
        {"end 2d", "5:1: there is already an `end`, on line 1"},
        {"param n=1 n=2", "already declared"},
        {"param n=$n\nat $n stop ingest", "leads back to itself"},
        {"param n=a,$n", "cannot hold another param"},
        {"\033[31mjob j", "control code"},
        {"seed=3", "after `hub`"},
    };
    assert_each(CASES, G_N_ELEMENTS(CASES));
}

TEST(mistakes_in_events) {
    static const char *const CASES[][2] = {
        {"start ingest", "write `at 0 start ...`"},
        {"at start ingest", "`at` needs a time"},
        {"at 5 min start ingest", "1:4: `5` has no unit"},
        {"at 1h 30m start ingest", "no spaces"},
        {"at 0 strat ingest", "1:6: unknown verb `strat`; did you mean `start`?"},
        {"at 0 start", "needs the jobs"},
        {"at 0 start Ingest", "1:12: there is no job `Ingest`; did you mean `ingest`?"},
        {"at 0 crash ingest", "`ingest` is a job, but `crash` is for engines"},
        {"at 0 crash label:West", "did you mean `label:west`?"},
        {"at 0 crash a for 5m", "write for=VALUE"},
        {"at 0 crash a for=5 m", "has no unit"},
        {"at 0 crash a for=exp(1h)", "only `random`"},
        {"at 0 crash a together", "is for `random`"},
        {"at 0 crash a after=1h", "is for `random`"},
        {"at 0 sync ingest for=1h", "cannot be undone"},
        {"at 0 stop ingest noticed", "takes no `noticed`"},
        {"at 0 start ingest on=none", "names no engine"},
        {"at 0 fail ingest on=a,b", "one engine"},
        {"at 0 set a", "changes nothing"},
        {"at 0 set ingest instances=2", "`edit`"},
        {"at 0 set ingest max-cpu=2", "`max-cpu` is for engines"},
        {"at 0 set a cpu=1 rate=1/s", "a line of its own"},
        {"at 0 edit ingest source=files", "fixed on its `job` line"},
        {"at 0 join c cpu=x", "not a percent"},
        {"at 0 join ingest", "`ingest` is already the name of an engine"},
        {"every 0 start ingest", "above 0"},
        {"random crash a", "needs `after=`"},
        {"random crash a b after=1h stagger=1m", "needs `together`"},
        {"at $when start ingest", "there is no param `when`"},
    };
    assert_each(CASES, G_N_ELEMENTS(CASES));
    assert_one_problem("job j\nevery 1h start j\nrandom stop j after=1h", "2:1: `every` repeats for ever");
}

TEST(mistakes_in_expectations) {
    static const char *const CASES[][2] = {
        {"at 0 expect ingest", "checks nothing"},
        {"at 0 expect ingest duplicate=0", "did you mean `duplicates`?"},
        {"at 0 expect ingest status=actve", "did you mean `active`?"},
        {"at 0 expect ingest on>a", "with = or !="},
        {"at 0 expect ingest moves=>1", "not a comparison"},
        {"at 0 expect ingest availability>101%", "100% or less"},
        {"at 0 expect a cpu=5", "did you mean `used-cpu`?"},
        {"at 0 expect a cost<5", "whole fleet"},
        {"at 0 expect * load=1 moves=1", "a line of its own"},
        {"at 1d1ms expect a load=0", "after the run ends, at 1d (line 5)"},
        {"always from 2d expect a load=0", "after the run ends"},
        {"always start ingest", "goes with `expect`"},
    };
    assert_each(CASES, G_N_ELEMENTS(CASES));
}

TEST(one_mistake_does_not_cascade) {
    assert_one_problem("engin a labels=x\nat 0 crash a\nat 0 cut label:x", "did you mean `engine`?");
    assert_one_problem("engine e{1..$m}\nat 0 crash e1 e*", "no param `m`");
    assert_one_problem("parm n=2\nengine e{1..$n}\nat 0 crash e1", "did you mean `param`?");
    assert_one_problem("job j\nevery 1h start j\nedn 1d", "did you mean `end`?");
    assert_one_problem("job j\nevery 1h start j\nend 10", "has no unit");
    assert_one_problem("at 5 min join a\nat 9m crash a", "has no unit");
    assert_one_problem("job j\nat 5m jion a\nat 9m crash a", "did you mean `join`?");
    assert_one_problem("param n=x l=z{1..$n}\nengine a\nat 0 cut label:$l", "3:16: a range's bound");
    assert_one_problem("param t=5\njob j\nat $t start j\nat $t stop j",
                       "3:4: `5` has no unit (`$t` is from line 1)");
}

TEST(problems_come_in_file_order_whatever_pass_finds_them) {
    g_auto(GStrv) lines = g_strsplit(
        problems_of("at 0 start k\njob j cpu=x threads=y\nengine a cpu=z\nparam p", NULL), "\n", 0);
    static const char *const PLACES[] = {"1:12:", "2:11:", "2:21:", "3:14:", "4:7:"};
    assert_int_equal(g_strv_length(lines), G_N_ELEMENTS(PLACES) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++)
        assert_memory_equal(lines[i], PLACES[i], strlen(PLACES[i]));
}

TEST(the_first_twenty_are_kept) {
    g_autoptr(GString) text = g_string_new("at 0 stop nobody\n");
    for (int i = 0; i < 30; i++) g_string_append_printf(text, "job j%d cpu=x\n", i);
    const char *found = problems_of(text->str, NULL);
    assert_true(g_str_has_prefix(found, "1:11:") && g_str_has_suffix(found, "\nmore\n"));
    assert_contains(found, "\n20:");
    assert_lacks(found, "\n21:");
}

TEST(flags_are_checked) {
    static const char TEXT[] = "param fleet=2\nengine e{1..$fleet}";
    assert_string_equal(problems_of(TEXT, &(Overrides){.params = (const char *[]){"flet=1", NULL}}),
                        "--set: there is no param `flet`; did you mean `fleet`?\n");
    assert_contains(problems_of(TEXT, &(Overrides){.params = (const char *[]){"fleet=x", NULL}}),
                    "not `x` (`$fleet` is from the command line)");
    assert_contains(problems_of(TEXT, &(Overrides){.params = (const char *[]){"fleet", NULL}}), "NAME=VALUE");
    assert_contains(problems_of(TEXT, &(Overrides){.params = (const char *[]){"fleet=1 2", NULL}}),
                    "one value");
    assert_contains(problems_of(TEXT, &(Overrides){.params = (const char *[]){"ties=last", NULL}}),
                    "use --hub");
    assert_string_equal(problems_of(TEXT, &(Overrides){.hub = (const char *[]){"tie=last", NULL}}),
                        "--hub: unknown key `tie`; did you mean `ties`?\n");
}

TEST_SUITE("scenario/problems", cmocka_unit_test(mistakes_in_declarations),
           cmocka_unit_test(mistakes_in_events), cmocka_unit_test(mistakes_in_expectations),
           cmocka_unit_test(one_mistake_does_not_cascade),
           cmocka_unit_test(problems_come_in_file_order_whatever_pass_finds_them),
           cmocka_unit_test(the_first_twenty_are_kept), cmocka_unit_test(flags_are_checked))
