#include "study/regress/entry.h"

#include "support/suite.h"

static void assert_spelt(const char *name, const char *spelling) {
    g_autoptr(GString) out = g_string_new(NULL);
    entry_append_name(out, name);
    assert_string_equal(out->str, spelling);
}

TEST(names_keep_the_spelling_of_format_1) {
    assert_spelt("sdc-1.eu_west", "sdc-1.eu_west");
    assert_spelt("none", "\"none\"");
    assert_spelt("a=b", "\"a=b\"");
    assert_spelt("say \"hi\" \\", "\"say \\\"hi\\\" \\\\\"");
    assert_spelt("Zürich", "\"Zürich\"");
    assert_spelt("\033[2J\xe2\x80\xae", "\"\\u001b[2J\\u202e\"");
}

TEST(any_name_comes_back_from_any_place_in_an_entry) {
    static const char *const PIECES[] = {"a", "none", " ",  "\"",   "\\", "#",
                                         "=", ",",    "\t", "\033", "é",  "to="};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int pieces = g_rand_int_range(random, 1, 6); pieces--;)
            g_string_append(name, PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))]);
        g_autoptr(GString) text = g_string_new("place ");
        entry_append_name(text, name->str);
        entry_append_name(g_string_append(text, " instance=1 to="), name->str);
        Entry entry = {.text = g_string_append(text, " rule=P4")->str};

        g_autofree char *job = token_to_name(entry_job(&entry));
        g_autofree char *engine = token_to_name(entry_field(&entry, "to"));
        assert_string_equal(job, name->str);
        assert_string_equal(engine, name->str);
        assert_true(token_is(entry_field(&entry, "rule"), "P4"));
    }
}

TEST(an_entry_need_not_name_a_job) {
    Entry entry = {.text = "warning code=refused engine=a"};
    assert_null(entry_job(&entry).at);
    assert_true(token_is(entry_field(&entry, "code"), "refused"));
    assert_null(entry_field(&entry, "instance").at);
}

TEST_SUITE("study/regress/entry", cmocka_unit_test(names_keep_the_spelling_of_format_1),
           cmocka_unit_test(any_name_comes_back_from_any_place_in_an_entry),
           cmocka_unit_test(an_entry_need_not_name_a_job))
