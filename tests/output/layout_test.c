#include "output/layout.h"

#include "support/suite.h"

TEST(wraps_between_words_from_where_the_line_stands) {
    g_autoptr(GString) out = g_string_new("above\nlead ");
    append_wrapped(out, "one two three unbreakable-word four", 2, 12);
    assert_string_equal(out->str, "above\nlead one two\n  three\n  unbreakable-word\n  four\n");
}

TEST(aligns_columns_by_cells_and_leaves_no_space_at_an_end) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_table(out, "job\tn\tnote\n東京都\t100\t\nx", "lrl", 1);
    assert_string_equal(out->str, " job       n  note\n"
                                  " 東京都  100\n"
                                  " x\n");
}

TEST_SUITE("output/layout", cmocka_unit_test(wraps_between_words_from_where_the_line_stands),
           cmocka_unit_test(aligns_columns_by_cells_and_leaves_no_space_at_an_end))
