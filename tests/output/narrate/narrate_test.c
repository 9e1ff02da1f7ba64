#include "output/narrate/narrate.h"

#include "support/suite.h"

typedef struct {
    Narrator *narrator;
    GString *story;
    bool *warned;
} Hearer;

static void hear(void *context, Run *run, const Happening *happening) {
    Hearer *hearer = context;
    size_t before = hearer->story->len;
    if (narrate(hearer->narrator, hearer->story, run, happening)) g_string_append_c(hearer->story, '\n');
    else assert_int_equal(hearer->story->len, before);
    if (happening->type != HAPPENING_WARNING) return;
    assert_true(g_str_has_suffix(narrate_advice(run, happening), "."));
    hearer->warned[happening->warning] = true;
}

static void assert_told(const char *text, const char *sentence, bool *warned) {
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("test", text, strlen(text), &problems);
    g_autoptr(Scenario) scenario = scenario_resolve(script, NULL, &problems);
    assert_non_null(scenario);
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    g_autoptr(GString) story = g_string_new("\n");
    Hearer hearer = {narrator, story, warned};
    g_autoptr(Run) run = run_new(scenario, &(RunOptions){FIRST_RUN, hear, .context = &hearer});
    run_finish(run);
    g_autofree char *line = g_strconcat("\n", sentence, "\n", NULL);
    assert_contains(story->str, line);
}

#define START "\nat 0 start j\n"

// clang-format off
static const char *const DOINGS[][2] = {
    {"engine a b c\njob j" START, "j #1 goes to a, the candidate with the fewest pipelines (load 0, tied with 2 others) [P4]"},
    {"hub placement=pack\nengine a\nengine b pipelines=3\njob j" START, "j #1 goes to b, the candidate with the most pipelines (load 3) [P4]"},
    {"engine a b\njob j instances=2" START, "j now runs 2 instances (was 0), on a, b"},
    {"engine e{1..9}\njob j instances=-1" START, "j now runs 9 instances (was 0), on e1, e2, e3, e4, e5, e6 and 3 more"},
    {"engine a\njob j" START "at 1m restart j", "j #1 returns to a, its last engine [S5]"},
    {"engine a b\njob j\nat 0 start j on=b", "j #1 is on b, as the scenario states [S10]"},
    {"engine a\njob j" START "at 1m fail j\nat 2m sync j", "j #1 restarts on a, where it had failed [Y2]"},
    {"engine a\njob j" START "at 1m sync j", "j stays as it is: 1 of 1 placed [Y3]"},
    {"engine a labels=x\njob j labels=x" START "at 1m set a labels-=x\nat 2m sync j", "j #1 is taken off a, which no longer has the job's labels [Y1]"},
    {"engine a b\njob j failover=on" START "at 1m crash a", "j #1 fails over from a to b, the candidate with the fewest pipelines (load 0) [F2]"},
    {"engine a\njob j\nat 0 crash a" START, "j #1 goes to a, the candidate with the fewest pipelines (load 0); but a is down, so nothing starts [P4]"},
    {"engine a\nat 0 crash a for=90s", "a crashes for 1m 30s; the hub takes 5m to notice [E3]"},
    {"engine a\nat 0 crash a for=90s", "a recovers before the hub has noticed [E4]"},
    {"engine a\nat 0 cut a noticed", "a is cut off but runs on; the hub knows at once [E3]"},
    {"engine a\nat 0 set a cpu=95% for=1m", "a takes no new instances, but keeps those it has: CPU 95% has reached 80% [P6]"},
    {"engine a\nat 0 set a cpu=95% for=1m", "a is back within its thresholds [P2]"},
    {"engine a\njob j" START "at 1m crash a", "j is degraded: the hub counts 0 healthy instances of 1"},
    {"engine a\njob j duration=1m" START, "j has run for its duration, and finishes [S9]"},
};

static const char *const WARNED[][2] = {
    {"engine a\njob j" START "at 1m crash a", "offset-loss: j #1 stopped on a in the crash; its offset is at risk [O3]"},
    {"engine a b\njob j instances=2" START "at 1m edit j instances=1", "offset-loss: j #2 gives up b as the count was lowered; its offset is lost [O3]"},
    {"engine a b labels=west\njob j labels=West" START, "start-failed: j needs 1 engine: of 2 engines, 2 lack label West; labels are case sensitive, and West is not west [S2]"},
    {"engine a cpu=95%\njob j" START, "queued: j waits for 1 engine: of 1 engine, 1 is at a threshold (a: CPU 95% has reached 80%) [S3]"},
    {"engine a\njob j" START "at 1m cut a\nat 2m stop j", "unconfirmed-stop: j had an instance on a silent engine, which cannot confirm the stop [S6]"},
    {"engine a\njob j" START "at 1m cut a\nat 2m stop j", "split-brain: j #1 runs on as an orphan on a, which is cut off and cannot be told to stop [E5]"},
    {"engine e{1..51}\njob j instances=-1" START, "autoscale-limit: j has reached the limit of 50 instances, and leaves an available engine out [A2]"},
    {"engine a\njob j" START "at 1m leave a\nat 2m sync j", "short: j has 0 of 1 instances healthy: of 1 engine, 1 is not registered [Y4]"},
    {"engine a\njob j failover=on" START "at 1m crash a", "no-backup: j #1 has nowhere to fail over to: of 1 engine, 1 is unresponsive (a) [F4]"},
    {"engine a\njob j failover=on global-retries=0" START "at 1m fail j", "retries-exhausted: the hub stops j, as failure 1 is one more than its global-retries [F5]"},
    {"engine a pipelines=22\njob j" START, "engine-capacity: a refuses j #1, as it is full at its capacity of 22 [P7]"},
    {"engine a\nat 0 recover a", "refused: cannot recover a: it is up already [T4]"},
    {"engine a b\nsource s kind=sftp\njob j instances=2 source=s" START, "duplicate-read: 2 copies of j each read all of s, so every record is read 2 times [R1]"},
    {"engine a b\nsource s kind=directory rate=1/s\njob j failover=on source=s" START "at 1m shutdown a noticed", "foreign-offset: j #1 starts on b from an offset made on a, and skips 60 unread records [R2]"},
    {"engine a\nsource s kind=kafka partitions=2\njob j threads=3 source=s" START, "idle-consumers: j has 3 consumers and s has 2 partitions, so 1 sits idle [R3]"},
};
// clang-format on

TEST(tells_what_the_hub_does_and_why) {
    bool warned[WARNING_COUNT];
    for (size_t i = 0; i < G_N_ELEMENTS(DOINGS); i++) assert_told(DOINGS[i][0], DOINGS[i][1], warned);
}

TEST(every_warning_has_words_and_advice) {
    bool warned[WARNING_COUNT] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(WARNED); i++) assert_told(WARNED[i][0], WARNED[i][1], warned);
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++) assert_true(warned[warning]);
}

TEST_SUITE("output/narrate", cmocka_unit_test(tells_what_the_hub_does_and_why),
           cmocka_unit_test(every_warning_has_words_and_advice))
