#include "output/gnuplot.h"

#include "output/show/canvas.h"
#include "support/command.h"
#include "support/suite.h"

#include <string.h>

static GString *draw_words(PictureFormat format, const char *const *words, GError **error) {
    Canvas canvas = canvas_begin(format, 400);
    canvas_box(&canvas, (Box){0, 0, 1, 1}, INK_LANE);
    double top = 0;
    for (; *words; words++) canvas_label(&canvas, (Label){.top = top += canvas.line}, *words);
    GString *picture = canvas_draw(&canvas, top + 2 * canvas.line, error);
    canvas_clear(&canvas);
    return picture;
}

static GString *draw_with(const char *variable, const char *value, GError **error) {
    g_autofree char *before = g_strdup(g_getenv(variable));
    g_setenv(variable, value, TRUE);
    GString *picture = draw_words(PICTURE_TEXT, (const char *[]){"hello", NULL}, error);
    if (before) g_setenv(variable, before, TRUE);
    else g_unsetenv(variable);
    return picture;
}

TEST(the_name_gives_the_format) {
    PictureFormat format;
    assert_true(picture_format_of("a.b/Fleet.PNG", &format) && format == PICTURE_PNG);
    assert_true(picture_format_of("x.svg", &format) && format == PICTURE_SVG);
    assert_true(picture_format_of("x.pdf", &format) && format == PICTURE_PDF);
    assert_true(picture_format_of("-", &format) && format == PICTURE_TEXT);
    assert_false(picture_format_of("x.jpg", &format));
    assert_false(picture_format_of("a.svg/x", &format));
    assert_false(picture_format_of("svg", &format));
}

TEST(text_stays_text) {
    const char *words[] = {"a_b^c {/x}", "`echo ran`", "it's \"so\"", "@macro $1 %s",
                           "back\\n\\",  "é 日本",     NULL};
    g_autoptr(GString) picture = draw_words(PICTURE_TEXT, words, NULL);
    for (const char **word = words; *word; word++) assert_contains(picture->str, *word);
}

TEST(a_character_that_no_font_has_is_a_question_mark) {
    g_autoptr(GString) unassigned = draw_words(PICTURE_PNG, (const char *[]){"a \U000efffd", NULL}, NULL);
    g_autoptr(GString) marked = draw_words(PICTURE_PNG, (const char *[]){"a ?", NULL}, NULL);
    g_autoptr(GString) accented = draw_words(PICTURE_PNG, (const char *[]){"a é", NULL}, NULL);
    assert_true(g_string_equal(unassigned, marked));
    assert_false(g_string_equal(accented, marked));
}

TEST(control_codes_become_visible) {
    g_autoptr(GString) picture = draw_words(PICTURE_TEXT, (const char *[]){"a\nb\033[2J", NULL}, NULL);
    assert_contains(picture->str, "a\\nb\\x1b[2J");
}

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, void *out,
                         GError **error) {
    (void)context, (void)error;
    g_string_append_len(out, text, (gssize)length);
}

TEST(an_svg_is_well_formed_whatever_it_says) {
    const char *words[] = {"<script>x</script>", "&#x3c; &amp; &#xZ", "a]]>b", "c\xef\xbf\xbf", NULL};
    g_autoptr(GString) picture = draw_words(PICTURE_SVG, words, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){.text = collect_text}, 0, text, NULL);
    assert_true(g_markup_parse_context_parse(parser, picture->str, -1, NULL));
    for (int word = 0; word < 3; word++) assert_contains(text->str, words[word]);
    assert_lacks(picture->str, "]]>b");
    assert_lacks(picture->str, "\xef\xbf\xbf");
}

TEST(a_pdf_holds_no_date) {
    g_autoptr(GString) picture = draw_words(PICTURE_PDF, (const char *[]){"hello", NULL}, NULL);
    assert_memory_equal(picture->str, "%PDF", 4);
    for (size_t at = 0; at < picture->len; at++)
        assert_false(g_str_has_prefix(picture->str + at, "/CreationDate"));
}

TEST(the_users_settings_are_not_read) {
    g_autofree char *home =
        g_path_get_dirname(scratch_file("home/.gnuplot", "set label 99 'INTRUDER' at 20,1\n"));
    g_autoptr(GString) picture = draw_with("HOME", home, NULL);
    assert_contains(picture->str, "hello");
    assert_lacks(picture->str, "INTRUDER");
}

TEST(a_script_that_fails_gives_no_picture) {
    g_autoptr(Plot) plot = plot_new(PICTURE_SVG, 100, 100);
    g_autoptr(GError) error = NULL;
    assert_null(plot_draw(plot, "plots/run.gp", &error));
    assert_contains(error->message, "undefined variable");
}

TEST(a_missing_gnuplot_is_explained) {
    g_autoptr(GError) error = NULL;
    assert_null(draw_with("PATH", scratch_file("no-programs", NULL), &error));
    assert_contains(error->message, "apt-get install gnuplot");
}

TEST_SUITE("output/gnuplot", cmocka_unit_test(the_name_gives_the_format), cmocka_unit_test(text_stays_text),
           cmocka_unit_test(a_character_that_no_font_has_is_a_question_mark),
           cmocka_unit_test(control_codes_become_visible),
           cmocka_unit_test(an_svg_is_well_formed_whatever_it_says), cmocka_unit_test(a_pdf_holds_no_date),
           cmocka_unit_test(the_users_settings_are_not_read),
           cmocka_unit_test(a_script_that_fails_gives_no_picture),
           cmocka_unit_test(a_missing_gnuplot_is_explained))
