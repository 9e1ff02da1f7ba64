#include "scenario/reading.h"
#include "support/command.h"

#include <string.h>
#include <sys/stat.h>

TEST(includes_are_relative_and_keep_their_line_numbers) {
    const char *inner = scratch_file("script/parts/jobs.scn", "\r\njob \"#\" # note\r\n");
    scratch_file("script/parts/all.scn", "include jobs.scn");
    const char *path = scratch_file("script/main.scn", "engine a\ninclude \"parts/all.scn\" # both\nend 1h");
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_load(path, &problems);
    assert_int_equal(script_line_count(script), 6);
    assert_int_equal(g_strv_length((char **)script_files(script)), 3);
    ScriptLine job = script_line(script, 4), end = script_line(script, 5);
    assert_string_equal(job.file, inner);
    assert_true(job.number == 2 && job.length == strlen("job \"#\" # note") &&
                job.comment == strlen("job \"#\" "));
    assert_string_equal(end.file, path);
    assert_true(end.number == 3 && end.comment == end.length);
}

TEST(a_bad_include_is_blamed_on_its_line) {
    assert_contains(problems_of_file(scratch_file("script/lost.scn", "\ninclude \"absent.scn\"")),
                    "2:9: cannot read");
    scratch_file("script/pong.scn", "\n\ninclude \"./ping.scn\"");
    assert_contains(problems_of_file(scratch_file("script/ping.scn", "include \"pong.scn\"")),
                    "includes itself");
    assert_int_equal(mkfifo(scratch_file("script/pipe", NULL), 0600), 0);
    assert_contains(problems_of_file(scratch_file("script/waits.scn", "include \"pipe\"")),
                    "not an ordinary file");
    assert_one_problem("include my file.scn", "takes one file");
}

static void assert_bytes_refused(const char *bytes, size_t length, uint32_t line, const char *expected) {
    g_auto(Problems) problems = {0};
    assert_null(script_from_text("bytes", bytes, length, &problems));
    assert_int_equal(problems.at[0].line, line);
    assert_contains(problems.at[0].message, expected);
}

TEST(only_utf8_text_is_read) {
    assert_bytes_refused("\xff\xfej\0o\0", 6, 0, "UTF-16");
    assert_bytes_refused("\0j\0o\0b", 6, 0, "UTF-16");
    assert_bytes_refused("PK\3\4\0\0", 6, 0, "binary");
    assert_bytes_refused("job a\njob caf\xe9\n", 15, 2, "another encoding");
}

TEST(a_file_must_declare_something) {
    assert_one_problem("", "declares nothing");
    assert_one_problem("# later\nhub seed=2\nat 0 start *", "declares nothing");
    read_valid("at 0 join a", NULL);
}

TEST_SUITE("scenario/script", cmocka_unit_test(includes_are_relative_and_keep_their_line_numbers),
           cmocka_unit_test(a_bad_include_is_blamed_on_its_line), cmocka_unit_test(only_utf8_text_is_read),
           cmocka_unit_test(a_file_must_declare_something))
