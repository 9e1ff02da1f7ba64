#include "support/command.h"
#include "support/suite.h"

#include <string.h>

static void assert_healthy(const char *text) {
    g_auto(Outcome) outcome = HUBSIM(text, "check", "--strict", "-");
    assert_lacks(outcome.out, "warning");
    assert_contains(outcome.out, "-: ok (");
    assert_int_equal(outcome.status, 0);
}

static void assert_only_finding(const char *text, const char *expected) {
    g_auto(Outcome) outcome = HUBSIM(text, "check", "-");
    assert_contains(outcome.out, expected);
    assert_contains(outcome.out, "Fix: ");
    assert_contains(outcome.out, "valid, with 1 pitfall (");
    assert_int_equal(outcome.status, 0);
}

TEST(duplicate_reading) {
    assert_only_finding("engine a b\nsource s kind=sftp\njob j source=s instances=2",
                        "-:3:1: warning: `j` runs 2 instances on the shared source `s`");
    assert_only_finding("engine a\nsource s\njob j source=s instances=-1", "[several-instances]");
    assert_only_finding("engine a b\nsource s kind=postgres-cdc\njob j source=s instances=2", "conflicts");
    assert_only_finding("engine a\nsource s\njob j source=s\njob k l source=s",
                        "-:4:1: warning: 3 jobs read");
    assert_healthy("engine a b\nsource s\nsource d kind=directory\njob j source=s failover=on\njob k "
                   "source=d instances=2");
}

TEST(consumers_and_partitions) {
    assert_only_finding("engine a b\nsource s kind=kafka partitions=5\njob j source=s instances=-1 threads=3",
                        "6 consumers for the 5 partitions");
    assert_healthy("engine a b\nsource s kind=kafka partitions=6\njob j k source=s instances=2 threads=3");
}

TEST(failover) {
    assert_only_finding("engine a b labels=x\nengine c\njob j labels=x instances=2 failover=on",
                        "[no-spare]");
    assert_only_finding("engine a b\nsource s kind=file-tail\njob j source=s failover=on",
                        "[local-failover]");
    assert_healthy("engine a\njob j failover=on\nat 1h join b");
}

TEST(labels) {
    assert_only_finding("engine a labels=x\njob j{1..3} labels=x,y",
                        "`j1` (like 2 more on this line) asks for the label `y`");
    assert_only_finding("engine a labels=west\njob j labels=West instances=2", "only as `west`");
    assert_healthy("engine a\njob j labels=x\nat 1h set a labels+=x");
}

TEST(matching_engines) {
    assert_only_finding("engine a labels=x\nengine b labels=y\njob j labels=x,y", "has 0 matching engines");
    assert_only_finding("engine a b\njob j instances=3", "needs 3 engines");
    assert_only_finding("engine e{1..51}\njob j instances=-1", "[autoscale-limit]");
    assert_healthy("engine e{1..50}\njob j instances=-1\njob k instances=50");
}

TEST(room) {
    assert_only_finding("engine a b\njob j{1..45}", "need 45 pipelines on the fleet, which has room for 44");
    assert_only_finding("engine a pipelines=20 labels=x,y\nengine b\njob j k labels=x\njob l labels=x,y",
                        "labelled `x`");
    assert_only_finding(
        "engine a labels=x,y max-pipelines=1\nengine b labels=x\nengine c labels=y\njob j k labels=x,y",
        "matches `k`");
    assert_only_finding("engine a\njob j{1..11} cpu=8%\nat 0 start *\nat 1h stop *", "`max-cpu`");
    assert_only_finding("engine a cpu=80\njob j", "need 1 pipeline on the fleet, which has room for 0");
    assert_only_finding("engine a b cpu=90\nengine c\njob j instances=2", "`max-cpu`");
    assert_healthy("engine a cpu=79\njob j k");
    assert_healthy("engine a cpu=90\nengine b c\njob j instances=-1");
    assert_healthy("engine a b\njob j{1..44}");
    assert_healthy("engine a\njob j{1..10} cpu=8%");
    assert_healthy("engine a capacity=1\njob j k\nat 0 start j\nat 1h stop j\nat 1h start k");
    assert_healthy("engine a max-pipelines=1\njob j k duration=1h\nat 0 start *");
    assert_healthy("engine a capacity=1\njob j k\nat 0 set a capacity=2\nat 0 start *");
}

TEST(joins) {
    assert_only_finding("engine a\nat 2m join a\nat 1m crash a", "-:2:1: warning: `a` is still registered");
    assert_only_finding("at 0 join a\nat 1m join a", "-:2:1:");
    assert_only_finding("engine a\nat 0 leave a for=1m\nat 2m join a", "[still-registered]");
    assert_healthy("engine a\nat 2m join a\nat 1m leave a\nat 3m join *\nat 4m leave a for=1h\nat 5m join a");
    assert_healthy("engine a\nrandom leave a after=1m\nat 1h join a\nend 1d");
}

TEST(edits_are_blamed_only_for_what_they_bring) {
    assert_only_finding("engine a b\nsource s\njob j source=s\nat 1m edit j instances=2\nat 2m edit j cpu=1",
                        "-:4:1:");
    assert_only_finding("engine a b\njob j failover=on\nat 1m edit j instances=-1", "[auto-scale-failover]");
    assert_healthy("engine a b\njob j failover=on\nat 2m edit j instances=2\nat 1m edit j failover=off");
}

TEST(events_after_the_end) {
    assert_only_finding("engine a\nat 1h cut a\nat 61m recover a\nend 1h",
                        "-:3:1: warning: this event comes after");
}

TEST(a_long_list_is_cut_short_unless_asked_for) {
    g_autoptr(GString) text = g_string_new("engine a\n");
    for (int i = 0; i < 8; i++) g_string_append_printf(text, "job j%d instances=2\n", i);
    g_auto(Outcome) brief = HUBSIM(text->str, "check", "-"), whole = HUBSIM(text->str, "check", "-", "--all");
    assert_lacks(brief.out, "`j5`");
    assert_contains(brief.out, "3 more lines have [too-few-engines]");
    assert_contains(whole.out, "`j7`");
}

TEST(every_file_is_checked_and_the_worst_status_wins) {
    const char *bad = scratch_file("check/bad.scn", "jb j"),
               *risky = scratch_file("check/risky.scn", "job \"\033[2J\"");
    g_auto(Outcome) strict = HUBSIM(NULL, "check", "--strict", risky),
                    both = HUBSIM(NULL, "check", "--strict", bad, risky);
    assert_int_equal(strict.status, 1);
    assert_lacks(strict.out, "\033");
    assert_int_equal(both.status, 2);
    assert_contains(both.err, "bad.scn:1:1: unknown statement");
    assert_string_equal(both.out, strict.out);
}

TEST(json_is_one_mistake) {
    g_auto(Outcome) outcome = HUBSIM("{\n \"data\": []\n}\n", "check", "-");
    assert_contains(outcome.err, "-:1:1: this looks like JSON");
    assert_lacks(outcome.err, "-:2:");
}

TEST_SUITE("cli/check", cmocka_unit_test(json_is_one_mistake), cmocka_unit_test(duplicate_reading),
           cmocka_unit_test(consumers_and_partitions), cmocka_unit_test(failover), cmocka_unit_test(labels),
           cmocka_unit_test(matching_engines), cmocka_unit_test(room), cmocka_unit_test(joins),
           cmocka_unit_test(edits_are_blamed_only_for_what_they_bring),
           cmocka_unit_test(events_after_the_end),
           cmocka_unit_test(a_long_list_is_cut_short_unless_asked_for),
           cmocka_unit_test(every_file_is_checked_and_the_worst_status_wins))
