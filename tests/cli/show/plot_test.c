#include "support/command.h"
#include "support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#define ODD_NAME "a_b `touch x` <script>"

static const char FLEET[] =
    "engine a b\nsource s kind=sftp rate=10/s\njob \"" ODD_NAME "\" instances=2 source=s\n"
    "job other\nat 0 start *\nat 30m crash b for=20m\nend 1h\n";

TEST(text_has_the_three_sections_and_names_as_they_are) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "plot", "-");
    assert_int_equal(outcome.status, 0);
    const char *parts[] = {"Engines",   "Instances running", "Records read", "down, unresponsive",
                           "1 at risk", "36,000 duplicates", "30m"};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) assert_contains(outcome.out, parts[part]);
    assert_contains(outcome.out, ODD_NAME " =");
    assert_int_not_equal(access("x", F_OK), 0);
}

TEST(the_files_name_gives_the_format) {
    const char *cases[][2] = {{"p.svg", "<?xml"}, {"p.PNG", "\x89PNG"}, {"p.pdf", "%PDF"}};
    for (size_t row = 0; row < G_N_ELEMENTS(cases); row++) {
        const char *path = scratch_file(cases[row][0], NULL);
        g_auto(Outcome) outcome = HUBSIM(FLEET, "plot", "-", "-o", path);
        assert_int_equal(outcome.status, 0);
        g_autofree char *picture = read_whole_file(path);
        assert_true(g_str_has_prefix(picture, cases[row][1]));
    }
    g_auto(Outcome) svg = HUBSIM(FLEET, "plot", "-", "--format", "svg");
    assert_contains(svg.out, "a_b `touch x` &lt;script>");
}

TEST(a_narrowed_picture_says_so) {
    g_auto(Outcome) outcome =
        HUBSIM(FLEET, "plot", "-", "--job", "other", "--engine", "a", "--from", "20m", "--to", "40m");
    assert_contains(outcome.out, "20m to 40m, 1 of 2 engines, 1 of 2 jobs");
    assert_lacks(outcome.out, ODD_NAME);
}

TEST(a_large_fleet_is_grouped_and_says_so) {
    g_auto(Outcome) outcome = HUBSIM("engine e{1..10000}\njob j{1..50}\nat 0 start *\nend 1h\n", "plot", "-");
    assert_contains(outcome.out, "10,000 engines, grouped");
    assert_contains(outcome.out, "The sum of 50 jobs");
}

TEST(a_run_of_no_length_is_still_drawn) {
    const char *inputs[] = {"engine a\n", "job j\n", "source s kind=s3\n", "engine a\njob j\nat 0 start j\n"};
    for (size_t row = 0; row < G_N_ELEMENTS(inputs); row++) {
        g_auto(Outcome) outcome = HUBSIM(inputs[row], "plot", "-", "--format", "svg");
        assert_string_equal(outcome.err, "");
        assert_contains(outcome.out, "No job ran");
    }
}

TEST(bad_options_are_named) {
    const char *cases[][3] = {{"-o", "p.jpg", "cannot tell the format"},
                              {"--from", "2h", "after the run's end"},
                              {"--to", "0", "must be later"},
                              {"--job", "othre", "othre"},
                              {"--width", "10", "--width"},
                              {"--engine", "e{1..0}", "--engine"}};
    for (size_t row = 0; row < G_N_ELEMENTS(cases); row++) {
        g_auto(Outcome) outcome = HUBSIM(FLEET, "plot", "-", cases[row][0], cases[row][1]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, cases[row][2]);
    }
}

TEST(a_failed_expectation_is_drawn_and_exits_1) {
    g_auto(Outcome) outcome = HUBSIM("engine a\njob j\nat 1m expect j instances=1\n", "plot", "-");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "1 expectation failed");
    assert_contains(outcome.err, "expected instances=1, found 0");
}

TEST(the_input_is_never_overwritten) {
    const char *path = scratch_file("fleet.txt", FLEET);
    g_auto(Outcome) outcome = HUBSIM(NULL, "plot", path, "-o", path);
    g_autofree char *text = read_whole_file(path);
    assert_int_equal(outcome.status, 2);
    assert_string_equal(text, FLEET);
}

TEST(without_gnuplot_it_exits_3_and_leaves_no_file) {
    const char *commands[] = {"plot", "report"}, *names[] = {"never.svg", "never.html"};
    for (size_t row = 0; row < G_N_ELEMENTS(commands); row++) {
        const char *path = scratch_file(names[row], NULL);
        const char *words[] = {
            g_getenv("HUBSIM"), commands[row], scratch_file("fleet.scn", FLEET), "-o", path, NULL};
        g_autofree char *setting = g_strconcat("PATH=", scratch_file("no-programs", NULL), NULL);
        g_autofree char *errors = NULL;
        int status = 0;
        assert_true(g_spawn_sync(NULL, (char **)words, (char *[]){setting, NULL}, 0, NULL, NULL, NULL,
                                 &errors, &status, NULL));
        assert_int_equal(WEXITSTATUS(status), 3);
        assert_contains(errors, "apt-get install gnuplot");
        assert_int_not_equal(access(path, F_OK), 0);
    }
}

TEST(in_text_an_engines_name_is_on_its_first_row) {
    g_auto(Outcome) outcome = HUBSIM("engine only\njob one two three\nat 0 start *\nend 1h\n", "plot", "-");
    assert_contains(outcome.out, "only = one =");
}

TEST_SUITE("cli/show/plot", cmocka_unit_test(text_has_the_three_sections_and_names_as_they_are),
           cmocka_unit_test(the_files_name_gives_the_format), cmocka_unit_test(a_narrowed_picture_says_so),
           cmocka_unit_test(a_large_fleet_is_grouped_and_says_so),
           cmocka_unit_test(a_run_of_no_length_is_still_drawn), cmocka_unit_test(bad_options_are_named),
           cmocka_unit_test(a_failed_expectation_is_drawn_and_exits_1),
           cmocka_unit_test(the_input_is_never_overwritten),
           cmocka_unit_test(without_gnuplot_it_exits_3_and_leaves_no_file),
           cmocka_unit_test(in_text_an_engines_name_is_on_its_first_row))
