#include "output/show/sheet.h"

#include "output/embedded.h"
#include "output/show/shown.h"
#include "support/suite.h"

static const char *const FLEETS[] = {
    "engine a\n",
    "engine \"https://a-very-long-host-name.in-some-region.of-some-cloud.example:18630\" b\n"
    "source s kind=sftp rate=5000000/s\njob \"Orders from the warehouse system to the lake, hourly\" "
    "instances=2 source=s\n"
    "at 0 start *\nat 1ms cut b for=7y\nend 9000y\n",
    "engine e{1..12}\njob j{1..15} failover=on\nat 0 start *\nrandom crash * after=exp(5h) for=exp(1h)\n"
    "random cut * after=exp(9h) for=exp(1h)\nend 1d\n",
    "engine e{1..30}\nsource s kind=sftp rate=1/s\njob j{1..90} instances=3 failover=on source=s\nat 0 start "
    "*\n"
    "random crash * after=exp(2d) for=exp(1h)\nend 10d\n",
    "engine e{1..10000}\njob j instances=9000\nat 0 start j\nat 1h crash e{1..900} for=1h\nat 2h set "
    "e{1..50} cpu=99\nend 3h\n",
};

static Box box_of_label(const Canvas *canvas, guint place) {
    const double *cells = &canvas->labels.at[(size_t)5 * place];
    double width = canvas_text_width(canvas, canvas->texts->pdata[place], (TextStyle)(cells[3] - 1));
    double left = cells[0] - width * cells[4] / 2, half = canvas_size(canvas, 7, 0.5);
    return (Box){left, cells[1] - half, left + width, cells[1] + half};
}

static void assert_labels_apart(const Chronicle *chronicle, PictureFormat format, uint32_t width) {
    Sheet sheet = sheet_begin(chronicle, format, width);
    draw_engines(&sheet);
    draw_instances(&sheet);
    draw_records(&sheet);
    char **texts = (char **)sheet.canvas.texts->pdata;
    assert_true(sheet.canvas.texts->len > 2);
    for (guint one = 0; one < sheet.canvas.texts->len; one++) {
        Box a = box_of_label(&sheet.canvas, one);
        if (a.left < 0 || a.right > width + 0.1) fail_msg("`%s` is outside a width of %u", texts[one], width);
        for (guint other = 0; other < one; other++) {
            Box b = box_of_label(&sheet.canvas, other);
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                fail_msg("`%s` overlaps `%s` at a width of %u", texts[one], texts[other], width);
        }
    }
    canvas_clear(&sheet.canvas);
}

static void check_layouts(const char *text) {
    g_auto(Shown) shown = shown_of(text, WHOLE_RUN, NULL, NULL);
    assert_labels_apart(shown.chronicle, PICTURE_SVG, 640);
    assert_labels_apart(shown.chronicle, PICTURE_SVG, 960);
    assert_labels_apart(shown.chronicle, PICTURE_TEXT, 72);
    assert_labels_apart(shown.chronicle, PICTURE_TEXT, 100);
}

TEST(no_label_overlaps_another_or_the_edge) {
    for (size_t fleet = 0; fleet < G_N_ELEMENTS(FLEETS); fleet++) check_layouts(FLEETS[fleet]);
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (g_str_has_suffix(file->path, ".scn")) check_layouts(file->text);
}

TEST(a_long_name_keeps_the_part_that_tells_it_from_the_others) {
    g_auto(Shown) shown =
        shown_of("engine sdc-prod-use1-{01..02}.corp.example.com\nend 1h\n", WHOLE_RUN, NULL, NULL);
    Sheet sheet = sheet_begin(shown.chronicle, PICTURE_TEXT, 100);
    draw_engines(&sheet);
    assert_true(g_ptr_array_find_with_equal_func(sheet.canvas.texts, "sdc-prod-use1-01…", g_str_equal, NULL));
    assert_true(g_ptr_array_find_with_equal_func(sheet.canvas.texts, "sdc-prod-use1-02…", g_str_equal, NULL));
    canvas_clear(&sheet.canvas);
}

TEST(scales_end_on_round_numbers) {
    const double cases[][2] = {{0, 1}, {0.2, 1}, {7, 7}, {11, 12}, {100, 100}, {101, 120}, {180000, 200000}};
    for (size_t row = 0; row < G_N_ELEMENTS(cases); row++)
        assert_true(round_up(cases[row][0]) == cases[row][1]);
}

TEST_SUITE("output/show/sheet", cmocka_unit_test(no_label_overlaps_another_or_the_edge),
           cmocka_unit_test(a_long_name_keeps_the_part_that_tells_it_from_the_others),
           cmocka_unit_test(scales_end_on_round_numbers))
