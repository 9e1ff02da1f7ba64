#include "output/escape.h"

#include "support/suite.h"

#include <jansson.h>

static void check(void (*append)(GString *, const char *), const char *text, const char *expected) {
    g_autoptr(GString) out = g_string_new("before:");
    append(out, text);
    assert_string_equal(out->str + strlen("before:"), expected);
}

TEST(ordinary_text_reaches_the_terminal_unchanged) {
    check(append_for_terminal, "a_b `touch x` <script> \\ \"q\"", "a_b `touch x` <script> \\ \"q\"");
    check(append_for_terminal, "Zürich 東京 👩‍💻", "Zürich 東京 👩‍💻");
}

TEST(what_would_steer_a_terminal_is_made_visible) {
    check(append_for_terminal, "\033[2J\a\r\n\t\177", "\\x1b[2J\\x07\\r\\n\\t\\x7f");
    check(append_for_terminal, "\xc2\x9b", "\\u009b");
    check(append_for_terminal, (const char[]){'\xe2', '\x80', '\xae', 0}, "\\u202e");
    check(append_for_terminal, "a\xff\xe2\x82", "a\\xff\\xe2\\x82");
}

TEST(json_strings_read_back_and_hold_no_control_code) {
    const char *texts[] = {"", "plain", "\"\\", "\033[2J\n", "Zürich", "\xc2\x9b"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        append_json_string(out, texts[i]);
        json_t *parsed = json_loads(out->str, JSON_DECODE_ANY, NULL);
        assert_string_equal(json_string_value(parsed), texts[i]);
        json_decref(parsed);
        check(append_for_terminal, out->str, out->str);
    }
    check(append_json_string, "a\xff", "\"a\xef\xbf\xbd\"");
}

TEST(csv_cells_are_never_formulas) {
    check(append_csv_text, "orders", "orders");
    check(append_csv_text, "", "");
    check(append_csv_text, "=1+1", "'=1+1");
    check(append_csv_text, "+1", "'+1");
    check(append_csv_text, "-1", "'-1");
    check(append_csv_text, "@SUM(A1)", "'@SUM(A1)");
    check(append_csv_text, " =1", "\"' =1\"");
    check(append_csv_text, "\t=1", "\\t=1");
    check(append_csv_text, "a;=1", "\"a;=1\"");
    check(append_csv_text, "a,\"b\"", "\"a,\"\"b\"\"\"");
}

TEST(shell_words_are_quoted_only_if_need_be) {
    check(append_shell_word, "fleet=4", "fleet=4");
    check(append_shell_word, "", "''");
    check(append_shell_word, "`x` $y *", "'`x` $y *'");
    check(append_shell_word, "it's", "'it'\\''s'");
}

TEST_SUITE("output/escape", cmocka_unit_test(ordinary_text_reaches_the_terminal_unchanged),
           cmocka_unit_test(what_would_steer_a_terminal_is_made_visible),
           cmocka_unit_test(json_strings_read_back_and_hold_no_control_code),
           cmocka_unit_test(csv_cells_are_never_formulas),
           cmocka_unit_test(shell_words_are_quoted_only_if_need_be))
