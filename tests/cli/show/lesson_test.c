#include "output/embedded.h"
#include "support/command.h"
#include "support/suite.h"

#include <string.h>

TEST(each_lesson_is_listed_holds_and_prints_its_file) {
    g_auto(Outcome) course = HUBSIM(NULL, "lesson");
    int count = 0;
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        if (!g_str_has_suffix(file->path, ".scn")) continue;
        g_autofree char *number = g_strdup_printf("%d", ++count);
        g_autofree char *start = g_strdup_printf("scenarios/lessons/%d-", count);
        g_autofree char *question = g_strndup(file->text + 2, strcspn(file->text + 2, "\n"));
        assert_true(g_str_has_prefix(file->path, start) && g_str_has_suffix(question, "?"));
        assert_contains(course.out, question);

        g_auto(Outcome) told = HUBSIM(NULL, "lesson", number);
        assert_int_equal(told.status, 0);
        const char *parts[] = {question, "The mistake", "fix", "✓ at "};
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) assert_contains(told.out, parts[part]);
        g_auto(Outcome) printed = HUBSIM(NULL, "lesson", number, "--print");
        assert_string_equal(printed.out, file->text);
    }
    assert_int_equal(count, 8);
}

TEST(the_first_lesson_fits_on_a_screen) {
    g_auto(Outcome) outcome = HUBSIM(NULL, "lesson", "SFTP-duplicates");
    g_auto(GStrv) lines = g_strsplit(outcome.out, "\n", -1);
    assert_in_range(g_strv_length(lines), 20, 42);
    assert_contains(outcome.out, "█ 60,000 distinct + 60,000 duplicates");
    assert_lacks(outcome.out, "\033");
}

TEST(a_lesson_is_simulated_not_recited) {
    g_auto(Outcome) outcome = HUBSIM(NULL, "lesson", "7", "--hub", "report-interval=30s");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "✗ at 10m");
    assert_contains(outcome.out, "2,000 duplicates");
}

TEST(an_unknown_lesson_is_refused) {
    const char *words[] = {"0", "9", "kafak", "--print"};
    for (size_t row = 0; row < G_N_ELEMENTS(words); row++) {
        g_auto(Outcome) outcome = HUBSIM(NULL, "lesson", words[row]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, "hubsim lesson");
    }
}

TEST_SUITE("cli/show/lesson", cmocka_unit_test(each_lesson_is_listed_holds_and_prints_its_file),
           cmocka_unit_test(the_first_lesson_fits_on_a_screen),
           cmocka_unit_test(a_lesson_is_simulated_not_recited),
           cmocka_unit_test(an_unknown_lesson_is_refused))
