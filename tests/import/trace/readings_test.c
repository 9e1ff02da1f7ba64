#include "import/expect.h"

#define TWO_READINGS "at 0 set a cpu=35.5%\nat 5m set a cpu=91%\n"

TEST(saved_forms_read_like_the_clean_file) {
    static const char *const files[] = {
        "time,host,cpu\n2024-03-14 09:00:00,a,35.5\n2024-03-14 09:05:00,a,91\n",
        "\xEF\xBB\xBFTime;Host;CPU\r\n14.03.2024 09:00;a;35,5\r\n;;\r\n14.03.2024 09:05;a;91\r\n",
        "sep=;\rtime;host;cpu\r0;a;35,5 %\r5m;a;91 %",
        "CPU Usage (%)\tnote\tNode\tTimestamp\n91\t\ta\t1710407100000\n35.5\t5\" disk\ta\t1710406800\n",
        "\"time\", \"engine\", \"value\",\n\n \"2024-03-14T10:00:00+01:00\" , a "
        ",\"35,5\",\n2024-03-14T09:05:00Z,a,\"9,1E+01\",\n",
        "date,time,host,CPUUtilization\n3/13/2024,11:58 PM,a,35.5\n3/14/2024,12:03 AM,a,91\n",
        "time_ms|host|cpu_ratio|note\n1000|a|0.355|\"two\nlines\"\n301000|\xC2\xA0"
        "a|0.91|\n",
        "time,host,cpu\n09:00,a,\xEF\xBC\x93\xEF\xBC\x95.5\n09:05,a,91\n",
        "[{\"time\": 1710406800, \"host\": \"a\", \"cpu\": 35.5}, {\"cpu\": \"91\", \"tags\": {}, \"host\": "
        "\"a\", \"time\": 1710407100}]",
        "{\"t\": \"0\", \"host\": \"a\", \"cpu\": 35.5}\n{\"t\": \"300s\", \"host\": \"a\", \"cpu\": 91}\n",
        "{\"Label\": \"x\", \"Datapoints\": [{\"t\": 0, \"host\": \"a\", \"Average\": 35.5}, {\"t\": \"5m\", "
        "\"host\": \"a\", \"Average\": 91}]}",
        "Time,\"cpu{job=\"\"x\"\", instance=\"\"a\"\"}\"\n0,35.5\n5m,91\n",
        "Series,Time,cpu_cores,cpu\na,0,4,35.5\na,5m,4,91\n",
        "time,host,cpu\n0,a,35.5\n0,a,35.5\n5m,a,91\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) assert_trace(files[i], TWO_READINGS, "", "cpu");
}

TEST(what_is_left_out_is_named) {
    assert_trace("CPU report, weekly\nDate,2024-03-14\n\ntime;host;cpu\n0;a;35,5\n5m;a;91\n", TWO_READINGS,
                 ":4: the table begins here", "cpu");
    assert_trace("time,host,cpu\n0,a,35.5\n1m,a,n/a\n5m,a,91\n", TWO_READINGS,
                 ":3: column \"cpu\": \"n/a\" gives no value", "cpu");
    assert_trace("time,host,cpu\n0,a,35.5\ntime,host,cpu\n5m,a,91\n", TWO_READINGS, "second header", "cpu");
    assert_trace("time,a,note\n0,35.5,x\n5m,91,y\n", TWO_READINGS, "\"note\" heads a column with no numbers",
                 "cpu");
    assert_trace("time,host,cpu\n0,a,35.5\n5m,a,91\nTotal,,126.5\n", TWO_READINGS,
                 "\"Total\" is not a time; left out", "cpu", "--skip-bad");
    assert_trace("time,a\n0,35.5\n1s,\n2s,\n3s,\n4s,\n5s,\n6s,\n5m,91\n", TWO_READINGS,
                 "6 cells without a value", "cpu");
    assert_trace("id,time,a,Total\n1,0,35.5,35.5\n2,5m,91,91\n", TWO_READINGS,
                 "\"Total\" heads row numbers or totals", "cpu");
    assert_trace("time,host,busy\n0,a,35.5\n5m,a,91\n", TWO_READINGS, "column 3 is taken for the CPU use",
                 "cpu");
}

TEST(ambiguous_files_name_the_flag_that_settles_them) {
    static const struct {
        const char *file, *place, *flag, *value;
    } cases[] = {
        {"time,host,cpu\n04/03/2024 09:00,a,35.5\n04/03/2024 09:05,a,91\n", ":2:1: ", "--date-order", "dmy"},
        {"time,host,cpu\n0,a,35.5\n300,a,91\n", ":3:1: ", "--time-unit", "s"},
        {"time,host,cpu\n0,a,0.355\n5m,a,0.91\n", ":3:3: ", "--full-scale", "1"},
        {"time,host,cpu\n0,a,142\n5m,a,364\n", ":2:3: ", "--full-scale", "400"},
        {"time,host,cpu\n0,a,142%\n5m,a,364%\n", ":2:3: ", "--full-scale", "400"},
        {"time,host,cpu_cores\n0,a,1.42\n5m,a,3.64\n", ":2:3: ", "--full-scale", "4"},
        {"time,cpu\n0,35.5\n5m,91\n", ":1:1: ", "--name", "a"},
        {"time,host,node,cpu\n0,a,x,35.5\n5m,a,x,91\n", ":1:1: ", "--engine-column", "Host"},
        {"zeit,host,cpu\n0,a,35.5\n5m,a,91\n", ":1:1: ", "--time-column", "zeit"},
        {"time,host,cpu_idle\n0,a,35.5\n5m,a,91\n", ":1:1: ", "--value-column", "3"},
        {"time host cpu\n0 a 35.5\n5m a 91\n", ":1:1: ", "--separator", " "},
        {"time,host,cpu,note\n0,a,35.5,caf\xE9\n5m,a,91,\n", ":2:1: ", "--encoding", "windows-1252"},
        {"time,host,cpu\n2024-03-14 10:00,a,35.5\n2024-03-14T09:05Z,a,91\n", ":3:1: ", "--time-zone",
         "+01:00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_trace_refused(cases[i].file, cases[i].place, "cpu");
        assert_trace_refused(cases[i].file, cases[i].flag, "cpu");
        assert_trace(cases[i].file, TWO_READINGS, "", "cpu", cases[i].flag, cases[i].value);
    }
}

TEST(bad_cells_are_refused_by_row_and_column) {
    assert_trace_refused("time,host,cpu\n0,a,35,5\n", ":2:4: column 4: \"5\" lies beyond", "cpu");
    assert_trace_refused("time,host,cpu\n0,a,about 5\n",
                         ":2:3: column \"cpu\": \"about 5\" is not a percentage", "cpu");
    assert_trace_refused("time,host,cpu\n0,a,-5\n", "below zero", "cpu");
    assert_trace_refused("time,host,cpu\n0,,5\n", ":2:2: column \"host\": an empty cell", "cpu");
    assert_trace_refused("time,host,cpu\n0,a,5\n0,a,6\n", "differs from line 2", "cpu");
    assert_trace_refused("time,host,cpu\n2024-02-30,a,5\n", "is not a time", "cpu");
    assert_trace_refused("time,host,cpu\n23:55,a,5\n00:05,a,6\n", "midnight", "cpu");
    assert_trace_refused("time,host,cpu\n0,\"a,5\n1m,\"b\",6\n", ":2:2: a quoted cell", "cpu");
    assert_trace_refused("time,host,memory\n0,a,5\n", "no column for the CPU use", "cpu");
    assert_trace_refused("time,host,cpu\n0,a,5\n0,b,5\n", "a second name", "cpu", "--name", "c");
    assert_trace_refused("[{\"t\":0,\"host\":\"a\",\"cpu\":5},{\"t\":0,\"host\":\"b\",\"cpu\":[]}]",
                         "record 2, key \"cpu\"", "cpu");
    assert_trace_refused("time,host,metric,value\n0,a,cpu,5\n1m,a,mem,60\n", ":3:3: column \"metric\"",
                         "cpu");
    assert_trace_refused("time,host,cpu\n", "no rows under", "cpu");
    assert_trace_refused("", "no rows", "cpu");
}

TEST(name_picks_one_of_a_column_for_each_engine) {
    assert_trace("time,b,a\n0,5,35.5\n5m,6,91\n", TWO_READINGS, "", "cpu", "--name", "a");
}

TEST(a_later_row_settles_the_order_of_dates) {
    assert_trace("time,a\n01/02/2024,5\n13/02/2024,6\n", "at 0 set a cpu=5%\nat 12d set a cpu=6%\n", "",
                 "cpu");
    assert_trace("time,a\n01/02/2024,5\n01/13/2024,6\n", "at 0 set a cpu=5%\nat 11d set a cpu=6%\n", "",
                 "cpu");
}

TEST(a_zone_accounts_for_the_clocks_changing) {
    assert_trace("time,a\n2024-03-31 01:30,5\n2024-03-31 03:30,6\n",
                 "at 0 set a cpu=5%\nat 1h set a cpu=6%\n", "", "cpu", "--time-zone",
                 "CET-1CEST,M3.5.0,M10.5.0/3");
}

#define BERLIN "--time-zone", "CET-1CEST,M3.5.0,M10.5.0/3"
#define NIGHT "2024-10-27 "

TEST(the_order_of_the_rows_settles_the_hour_that_repeats) {
    const char *hourly = "at 0 set a cpu=5%\nat 1h set a cpu=6%\nat 2h set a cpu=7%\nat 3h set a cpu=8%\n";
    assert_trace("time,a\n" NIGHT "01:00,5\n" NIGHT "02:00,6\n" NIGHT "02:00,7\n" NIGHT "03:00,8\n", hourly,
                 ":3: this time comes twice", "cpu", BERLIN);
    assert_trace("time,a\n" NIGHT "03:00,8\n" NIGHT "02:00,7\n" NIGHT "02:00,6\n" NIGHT "01:00,5\n", hourly,
                 "comes twice", "cpu", BERLIN);
    assert_trace("time,host,cpu\n" NIGHT "02:00,a,5\n" NIGHT "02:00,b,6\n" NIGHT "02:00,a,7\n" NIGHT
                 "02:00,b,8\n",
                 "at 0 set a cpu=5%\nat 0 set b cpu=6%\nat 1h set a cpu=7%\nat 1h set b cpu=8%\n",
                 "comes twice", "cpu", BERLIN);
    assert_trace("time,host,event\n" NIGHT "02:50,a,down\n" NIGHT "02:10,a,up\n",
                 "at 0 crash a\nat 20m recover a\n", "comes twice", "events", "--known", BERLIN);
    assert_trace("time,a\n" NIGHT "02:50+02:00,5\n" NIGHT "02:10+02:00,6\n",
                 "at 0 set a cpu=6%\nat 40m set a cpu=5%\n", "", "cpu", BERLIN);
}

TEST(a_date_and_hour_without_marks_is_no_epoch_time) {
    assert_trace("time,a\n2024013123,5\n2024020100,6\n", "at 0 set a cpu=5%\nat 1h set a cpu=6%\n", "",
                 "cpu");
    assert_trace("time,a\n20240131,5\n20240201,6\n", "at 0 set a cpu=5%\nat 1d set a cpu=6%\n", "", "cpu");
    assert_trace("time,a\n20240131,5\n20240201,6\n", "at 0 set a cpu=5%\nat 1m10s set a cpu=6%\n", "", "cpu",
                 "--time-unit", "s");
}

TEST(start_aligns_traces) {
    assert_trace("time,a\n2024-03-14 09:00,5\n", "at 9h set a memory=5%\n", "", "memory", "--start",
                 "2024-03-14");
    assert_trace_refused("time,a\n2024-03-14 09:00,5\n", "after the trace's first row", "memory", "--start",
                         "2024-03-15");
}

TEST(rates_take_their_unit_from_the_cell_the_header_or_a_flag) {
    assert_trace("time,source,rate\n0,s,1.2K req/s\n1m,s,90/min\n",
                 "at 0 set s rate=1200/s\nat 1m set s rate=1.5/s\n", "", "rate");
    assert_trace("time,topic,records_per_min\n0,s,\"1,200.6\"\n", "at 0 set s rate=1200.6/m\n", "", "rate");
    assert_trace("time,count\n0,600\n", "at 0 set s rate=2/s\n", "", "rate", "--name", "s", "--per", "5m");
    assert_trace("time,source,Requests per 5 min\n0,s,600\n", "at 0 set s rate=2/s\n", "", "rate",
                 "--value-column", "3");
    assert_trace("time,source,records/5min\n0,s,600\n", "at 0 set s rate=2/s\n", "", "rate", "--value-column",
                 "3");
    assert_trace("time,source,rate (5 min)\n0,s,600\n", "at 0 set s rate=600/s\n",
                 "taken as records a second", "rate", "--value-column", "3");
    assert_trace("time,s\n0,600\n", "at 0 set s rate=600/s\n", "taken as records a second", "rate");
    assert_trace_refused("time;s\n0;1.234\n", "--decimal", "rate");
    assert_trace("time;s\n0;1.234\n", "at 0 set s rate=1234/s\n", "", "rate", "--decimal", "comma", "--per",
                 "s");
}

TEST(names_stay_names) {
    const char *file = "time,host,cpu\n0,\"a\nat 0 crash "
                       "*\",5\n0,$x,5\n0,b{1..3},5\n0,*,5\n0,none,5\n0,\x1b[31m,5\n0,\"\"\"\",5\n";
    g_auto(Outcome) lines = HUBSIM(file, "import", "trace", "-", "--as", "cpu", "--declare");
    assert_lacks(lines.out, "\x1b");
    assert_lacks(lines.out, "\nat 0 crash");
    g_autofree char *scenario = g_strconcat(
        lines.out, "at 0 expect * used-cpu=5% state=up\nat 0 expect \"*\" \"$x\" \"b{1..3}\" load=0\n", NULL);
    g_auto(Outcome) run = HUBSIM(scenario, "run", "-");
    assert_int_equal(run.status, 0);
}

TEST(short_names_match_those_of_import_hub) {
    assert_trace("time,instance,cpu\n0,sdc-10.example.net:9100,5\n0,sdc-2:9100,5\n0,10.0.0.7:9100,5\n",
                 "at 0 set 10.0.0.7 cpu=5%\nat 0 set sdc-2 cpu=5%\nat 0 set sdc-10 cpu=5%\n", "", "cpu",
                 "--short-names");
}

TEST(flags_that_would_do_nothing_are_refused) {
    assert_refused("", "--as", "trace", "-");
    assert_refused("", "--name is for `import trace`", "hub", "-", "--name", "a");
    assert_trace_refused("", "--per is for", "cpu", "--per", "1m");
    assert_trace_refused("", "for --as events", "cpu", "--up", "1");
    assert_trace_refused("", "--time-zone", "cpu", "--time-zone", "Mars/Olympus");
}

TEST_SUITE("import/trace/readings", cmocka_unit_test(saved_forms_read_like_the_clean_file),
           cmocka_unit_test(what_is_left_out_is_named),
           cmocka_unit_test(ambiguous_files_name_the_flag_that_settles_them),
           cmocka_unit_test(bad_cells_are_refused_by_row_and_column),
           cmocka_unit_test(name_picks_one_of_a_column_for_each_engine),
           cmocka_unit_test(a_later_row_settles_the_order_of_dates),
           cmocka_unit_test(a_zone_accounts_for_the_clocks_changing),
           cmocka_unit_test(the_order_of_the_rows_settles_the_hour_that_repeats),
           cmocka_unit_test(a_date_and_hour_without_marks_is_no_epoch_time),
           cmocka_unit_test(start_aligns_traces),
           cmocka_unit_test(rates_take_their_unit_from_the_cell_the_header_or_a_flag),
           cmocka_unit_test(names_stay_names), cmocka_unit_test(short_names_match_those_of_import_hub),
           cmocka_unit_test(flags_that_would_do_nothing_are_refused))
