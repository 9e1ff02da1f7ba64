#include "import/expect.h"

#define ORIGIN "com_streamsets_pipeline_stage_origin_"

/* The JSON here is written with ' for ". */
static Outcome import_hub(const char *json) {
    g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
    return HUBSIM(text, "import", "hub", "-");
}

/* The imported scenario runs, meets the expectations, and has nothing refused. */
static void assert_runs(const Outcome *imported, const char *expectations) {
    assert_int_equal(imported->status, 0);
    g_autofree char *scenario = g_strconcat(imported->out, expectations, NULL);
    g_auto(Outcome) run = HUBSIM(scenario, "run", "-", "--format=jsonl");
    if (run.status != 0) fail_msg("%s\n%s%s", scenario, run.out, run.err);
    assert_lacks(run.out, "\"code\":\"refused\"");
}

TEST(the_fleet_replays_as_reported) {
    g_auto(Outcome) fleet = HUBSIM(NULL, "import", "hub", FIXTURE("engines.json"), FIXTURE("jobs.json"),
                                   FIXTURE("topology.json"));
    assert_runs(&fleet, "at 0 expect north-1 load=3 used-cpu=36% used-memory=40%\n"
                        "at 0 expect north-2 load=2 used-cpu=20.5%\n"
                        "at 0 expect south-1 load=2 used-cpu=24%\n"
                        "at 0 expect south-2 state=cut responsive=off\n"
                        "at 0 expect Clickstream on=north-1,south-1\n"
                        "at 0 expect \"Supplier files\" on=north-2,south-1 duplicate-read=1\n");
    assert_contains(fleet.out,
                    "job Clickstream labels=prod instances=2 failover=on cpu=12% threads=3 source=");
    assert_contains(fleet.out,
                    "job Invoices labels=north,prod instances=1 failover=on engine-retries=3 cpu=12%");
    assert_contains(fleet.out, "instances=2 failover=off cpu=10.25%");
    assert_contains(fleet.out, "kind=postgres-cdc");
    assert_lacks(fleet.out, "secret");
    assert_lacks(fleet.out, "Backfill");
    assert_contains(fleet.err, "skipped job \"Backfill\": it is a template");
    assert_contains(fleet.err, "TRANSFORMER");

    g_auto(Outcome) reversed = HUBSIM(NULL, "import", "hub", FIXTURE("topology.json"), FIXTURE("jobs.json"),
                                      FIXTURE("engines.json"));
    assert_string_equal(reversed.out, fleet.out);
}

TEST(each_file_runs_by_itself) {
    g_auto(Outcome) engines = HUBSIM(NULL, "import", "hub", FIXTURE("engines.json"));
    assert_runs(&engines, "at 0 expect north-1 load=3 used-cpu=36%\n");
    g_auto(Outcome) jobs = HUBSIM(NULL, "import", "hub", FIXTURE("jobs.json"));
    assert_runs(&jobs, "at 0 expect Invoices on=sdc-1c1f0e52\n");
    assert_contains(jobs.err, "no file lists 3 of the engines");
    g_auto(Outcome) exports = HUBSIM(NULL, "import", "hub", FIXTURE("topology.json"));
    assert_runs(&exports, "at 0 expect * status=active\n");
    assert_contains(exports.out, "param engines=3");
}

TEST(jobs_assumed_to_run_come_out_of_the_engines_totals) {
    g_auto(Outcome) fleet =
        import_hub("[{'id':'e','httpUrl':'a','pipelinesCount':5},{'minimalJobJson':{'id':'j','name':'j'}}]");
    assert_runs(&fleet, "at 0 expect a load=5\nat 0 expect j on=a\n");
}

TEST(a_reply_outranks_an_export) {
    g_auto(Outcome) fleet = import_hub("[{'id':'j','name':'new','numInstances':2,'currentJobStatus':null},"
                                       "{'minimalJobJson':{'id':'j','name':'old','numInstances':1}}]");
    assert_contains(fleet.out, "job new instances=2");
    assert_runs(&fleet, "at 0 expect * status=inactive\n");
}

TEST(pages_are_partial_until_all_are_given) {
#define PAGE(id) "{'totalCount':2,'len':1,'data':[{'id':'" id "','httpUrl':'http://" id "'}]}"
    g_auto(Outcome) twice = import_hub(PAGE("a") PAGE("a"));
    assert_contains(twice.err, "partial: the pages given hold 1 of 2");
    assert_contains(twice.out, "partial");
    g_auto(Outcome) both = import_hub(PAGE("a") PAGE("b"));
    assert_string_equal(both.err, "");
}

TEST(an_old_hubs_engine) {
    g_auto(Outcome) fleet =
        import_hub("[{'id':'e','httpUrl':'https://me:secret@10.0.0.7:1','cpuLoad':0.7,'usedMemory':1.0E9,"
                   "'totalMemory':4.0E9,'maxCpuLoad':60,'maxPipelinesRunning':'40','pipelinesCount':30},"
                   "{'id':'f','httpUrl':'http://edge','edge':true}]");
    assert_contains(
        fleet.out,
        "engine 10.0.0.7 max-cpu=60% max-pipelines=40 capacity=$capacity cpu=0.7% memory=25% pipelines=30\n");
    assert_contains(fleet.out, "param capacity=30");
    assert_lacks(fleet.out, "secret");
    assert_contains(fleet.err, "EDGE");
}

TEST(memory_in_percent_is_not_taken_for_a_fraction) {
    g_auto(Outcome) outcome =
        HUBSIM("[{\"id\": \"e\", \"httpUrl\": \"http://a:1\", \"memoryUsedPercentage\": 25,"
               " \"usedMemory\": 1, \"totalMemory\": 4}]",
               "import", "hub", "-");
    assert_contains(outcome.out, "memory=25%");
    assert_refused("[{\"id\": \"e\", \"httpUrl\": \"http://a:1\", \"memoryUsedPercentage\": 25}]",
                   "is over 1", "hub", "-");
}

TEST(an_unzipped_exports_list_of_connections_is_passed_over) {
    const char *connections = scratch_file("connections_metadata.json", "{\"connections\": []}");
    g_auto(Outcome) outcome =
        HUBSIM("[{\"id\": \"e\", \"httpUrl\": \"http://a:1\"}]", "import", "hub", connections, "-");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "engine a");
}

TEST(names_that_clash_are_told_apart) {
    g_auto(Outcome) fleet =
        import_hub("[{'id':'e','httpUrl':'http://a.x:1'},{'id':'f','httpUrl':'http://"
                   "a.x:2'},{'id':'g','httpUrl':'http://a.y'},"
                   "{'id':'h','httpUrl':'http://"
                   "b'},{'id':'1','name':'b','numInstances':1},{'id':'2','name':'j','numInstances':1},"
                   "{'id':'3','name':'j','numInstances':1},{'id':'same-start-1','name':'k','numInstances':1},"
                   "{'id':'same-start-2','name':'k','numInstances':1}]");
    assert_runs(&fleet, "at 0 expect \"a.x:1\" \"a.x:2\" a.y b state=up\n"
                        "at 0 expect \"b (1)\" \"j (2)\" \"j (3)\" k \"k (2)\" instances=1\n");
}

TEST(users_text_stays_text) {
    g_auto(Outcome) fleet =
        import_hub("[{'id':'1','name':'x\\nend "
                   "0\\u001b[2J\\u0000','numInstances':1,'labels':['*','$x','a,b','none','{1..3}']},"
                   "{'id':'2','name':'sdc-1','numInstances':1},{'id':'3','name':'\\u001b','numInstances':1,'"
                   "jobDeleted':true},"
                   "{'title':'noticed','stages':[{'stageName':'y\\nend 0'}]}]");
    assert_runs(&fleet, "at 1m expect * status=active\n");
    assert_lacks(fleet.out, "\x1b");
    assert_lacks(fleet.err, "\x1b");
    assert_contains(fleet.out, "# Assumed: shared, as the origin");
}

TEST(labels_that_look_alike_are_noted) {
    g_auto(Outcome) fleet = import_hub("[{'id':'e','httpUrl':'a','labels':['Prod "
                                       "']},{'id':'j','name':'j','numInstances':1,'labels':['prod']}]");
    assert_contains(fleet.err, "\"Prod \" and \"prod\" look alike");
}

TEST(settings_that_the_rules_forbid_are_mended_and_marked) {
    g_auto(Outcome) fleet = import_hub(
        "[{'id':'1','name':'auto','numInstances':-1,'migrateOffsets':true,'maxRetriesForFailedJob':0,"
        "'currentJobStatus':{'status':'ACTIVE','sdcIds':['a']}},"
        "{'id':'2','name':'wide','numInstances':1,'currentJobStatus':{'status':'ACTIVE','sdcIds':['a','b','b'"
        "]}},"
        "{'id':'3','name':'stuck','numInstances':1,'currentJobStatus':{'status':'INACTIVE_ERROR','sdcIds':['"
        "a']}}]");
    assert_runs(&fleet, "at 0 expect wide instances=2\nat 0 expect stuck status=inactive\n");
    assert_contains(fleet.out, "Assumed: no failover, which cannot go with -1");
    assert_contains(fleet.out, "Assumed: instances=2, though the hub says 1.");
}

TEST(an_auto_scaling_job_does_not_spread_to_a_silent_engine) {
    g_auto(Outcome) fleet = import_hub(
        "[{'id':'e','httpUrl':'a'},{'id':'f','httpUrl':'b','responding':false},"
        "{'id':'j','name':'j','numInstances':-1,'currentJobStatus':{'status':'ACTIVE','sdcIds':['e']}}]");
    assert_runs(&fleet, "at 0 expect j assigned=a status=active\n");
}

TEST(the_origin_is_found_within_its_fragment) {
    g_auto(Outcome) fleet = import_hub(
        "{'pipelineConfig':{'title':'p','testOriginStage':{'stageName':'" ORIGIN "s3_AmazonS3DSource'},"
        "'configuration':[{'name':'constants','value':[{'key':'N','value':'4'}]}],"
        "'stages':[{'stageName':'" ORIGIN
        "fragment_FragmentSource','configuration':[{'name':'conf.fragmentInstanceId','value':'in'}]}],"
        "'fragments':[{'fragmentInstanceId':'out','stages':[{'stageName':'other'}]},{'fragmentInstanceId':'"
        "in','stages':"
        "[{'stageName':'" ORIGIN
        "kafka_KafkaDSource','configuration':[{'name':'conf.numberOfThreads','value':'${N}'}]}]}]}}");
    assert_contains(fleet.out, "kind=kafka rate=$rate partitions=4");
    assert_contains(fleet.out, "threads=4");
    assert_runs(&fleet, "at 0 expect p instances=1\n");
}

TEST(a_pipeline_that_a_job_runs_is_only_its_source) {
    g_auto(Outcome) fleet =
        import_hub("[{'title':'p','metadata':{'dpm.pipeline.id':'x'},'stages':[{'stageName':'" ORIGIN
                   "jms_JmsDSource'}]},"
                   "{'id':'j','name':'j','numInstances':1,'pipelineId':'x'}]");
    assert_contains(fleet.out, "source \"j origin\" kind=jms");
    assert_contains(fleet.out, "# Assumed: partitioned;");
    assert_lacks(fleet.out, "job p");
}

TEST(check_finds_a_second_reader_of_a_change_log) {
    g_auto(Outcome) fleet =
        import_hub("[{'pipelineId':'x','stages':[{'stageName':'" ORIGIN "mysql_MysqlDSource'}]},"
                   "{'id':'j','name':'j','numInstances':2,'pipelineId':'x'}]");
    g_auto(Outcome) check = HUBSIM(fleet.out, "check", "-");
    assert_contains(check.out, "conflict");
}

TEST(wrong_json_is_refused_with_its_place) {
    assert_refused("[{\"id\": \"e\", \"httpUrl\": \"a\"},\n{\"id\": \"f\"", "-:2:11: this is not valid JSON",
                   "hub", "-");
    assert_refused("{\"a\": 1,}", "remove the comma", "hub", "-");
    assert_refused("<html>", "login page", "hub", "-");
    assert_refused("{\"ISSUES\": []}", "not a job, topology or pipeline export", "hub", "-");
    assert_refused("{\"id\": \"j\", \"name\": \"n\", \"numInstances\": 1.5}", "job \"n\": `numInstances`",
                   "hub", "-");
    assert_refused("[]", "no Data Collector engine", "hub", "-");
    const char *good_file = FIXTURE("engines.json");
    assert_refused("{}", "-:1:1: ", "hub", good_file, "-");
    assert_refused(NULL, "missing.json: cannot read it", "hub", "missing.json");
    g_auto(Outcome) broken = import_hub("{'password': secret}");
    assert_lacks(broken.err, "secret");
}

TEST_SUITE("import/hub/inventory", cmocka_unit_test(the_fleet_replays_as_reported),
           cmocka_unit_test(each_file_runs_by_itself),
           cmocka_unit_test(jobs_assumed_to_run_come_out_of_the_engines_totals),
           cmocka_unit_test(a_reply_outranks_an_export),
           cmocka_unit_test(pages_are_partial_until_all_are_given), cmocka_unit_test(an_old_hubs_engine),
           cmocka_unit_test(memory_in_percent_is_not_taken_for_a_fraction),
           cmocka_unit_test(an_unzipped_exports_list_of_connections_is_passed_over),
           cmocka_unit_test(names_that_clash_are_told_apart), cmocka_unit_test(users_text_stays_text),
           cmocka_unit_test(labels_that_look_alike_are_noted),
           cmocka_unit_test(settings_that_the_rules_forbid_are_mended_and_marked),
           cmocka_unit_test(an_auto_scaling_job_does_not_spread_to_a_silent_engine),
           cmocka_unit_test(the_origin_is_found_within_its_fragment),
           cmocka_unit_test(a_pipeline_that_a_job_runs_is_only_its_source),
           cmocka_unit_test(check_finds_a_second_reader_of_a_change_log),
           cmocka_unit_test(wrong_json_is_refused_with_its_place))
