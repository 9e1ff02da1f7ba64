#include "output/layout.h"

#include "support/suite.h"

TEST(wraps_between_words_from_where_the_line_stands) {
    g_autoptr(GString) out = g_string_new("above\nlead ");
    append_wrapped(out, "one two three unbreakable-word four", 2, 12);
    assert_string_equal(out->str, "above\nlead one two\n  three\n  unbreakable-word\n  four\n");
}

TEST(a_list_breaks_only_between_items) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_wrapped_list(out, "1,000 a, 2 b; 3 c d", 1, 11);
    assert_string_equal(out->str, "1,000 a,\n 2 b; 3 c d\n");
}

TEST(aligns_columns_by_cells_and_leaves_no_space_at_an_end) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_table(out, "job\tn\tnote\n東京都\t100\t\nx", "lrl", 1);
    assert_string_equal(out->str, " job       n  note\n"
                                  " 東京都  100\n"
                                  " x\n");
}

TEST_SUITE("output/layout", cmocka_unit_test(a_list_breaks_only_between_items),
           cmocka_unit_test(wraps_between_words_from_where_the_line_stands),
           cmocka_unit_test(aligns_columns_by_cells_and_leaves_no_space_at_an_end))
