#include "import/expect.h"
#include "import/json.h"
#include "import/promise.h"
#include "import/trace/grid.h"

#include <archive.h>
#include <archive_entry.h>

/* A zip of NAME, TEXT, ..., or the gzip of one TEXT. */
static GString *pack(bool gzip, const char *const *entries) {
    GString *bytes = g_string_set_size(g_string_new(NULL), 1 << 16);
    struct archive *archive = archive_write_new();
    (gzip ? archive_write_set_format_raw : archive_write_set_format_zip)(archive);
    if (gzip) archive_write_add_filter_gzip(archive);
    size_t length;
    archive_write_open_memory(archive, bytes->str, bytes->len, &length);
    for (; *entries; entries += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, entries[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (int64_t)strlen(entries[1]));
        archive_write_header(archive, entry);
        archive_write_data(archive, entries[1], strlen(entries[1]));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return g_string_truncate(bytes, length);
}

static const char *save(const char *name, const char *bytes, size_t length) {
    const char *path = scratch_file(name, NULL);
    assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    return path;
}

TEST(a_zip_reads_like_its_entries_and_not_at_all_if_damaged) {
    g_autofree char *topology = read_whole_file(FIXTURE("topology.json"));
    g_autoptr(GString) zip =
        pack(false, (const char *const[]){"a/t.json", topology, "connections_metadata.json", "{}",
                                          "notes.txt", "x", NULL});
    g_auto(Outcome) plain = HUBSIM(topology, "import", "hub", "-");
    g_auto(Outcome) packed = HUBSIM(NULL, "import", "hub", save("export.dat", zip->str, zip->len));
    assert_string_equal(packed.out, plain.out);
    assert_contains(packed.err, "notes.txt: skipped");
    assert_trace_refused("PK\3\4", "save the sheet as CSV", "cpu");

    assert_refused(NULL, "cut.zip: the zip is truncated", "hub", save("cut.zip", zip->str, zip->len - 30));
    zip->str[200] ^= 1;
    assert_refused(NULL, "damaged", "hub", save("flipped.zip", zip->str, zip->len));
}

TEST(a_gzip_reads_like_its_text_and_not_at_all_if_damaged) {
    g_autofree char *csv = read_whole_file(FIXTURE("cpu.csv"));
    g_autoptr(GString) gzip = pack(true, (const char *const[]){"", csv, NULL});
    g_auto(Outcome) plain = HUBSIM(csv, "import", "trace", "-", "--as=cpu");
    g_auto(Outcome) packed =
        HUBSIM(NULL, "import", "trace", save("cpu.gz", gzip->str, gzip->len), "--as=cpu");
    assert_string_equal(packed.out, plain.out);
    assert_refused(NULL, "truncated", "trace", save("cut.gz", gzip->str, gzip->len - 20), "--as=cpu");
    gzip->str[gzip->len - 8] ^= 1; /* in its checksum */
    assert_refused(NULL, "damaged", "trace", save("flipped.gz", gzip->str, gzip->len), "--as=cpu");
}

TEST(marked_utf16_needs_no_flag) {
    static const char text[] = "\xFF\xFEt\0,\0a\0\n\0"
                               "0\0,\0"
                               "5\0";
    g_auto(Outcome) read =
        HUBSIM(NULL, "import", "trace", save("wide.csv", text, sizeof text - 1), "--as=cpu");
    assert_contains(read.out, "at 0 set a cpu=5%");
}

TEST(a_zip_is_refused_for_the_size_that_it_states) {
    enum { SIZE_IN_LOCAL_HEADER = 22, SIZE_IN_DIRECTORY = 24 };
    g_autoptr(GString) zip = pack(false, (const char *const[]){"a.json", "[]", NULL});
    guint32 size = GUINT32_TO_LE(MAX_INPUT_MB * 1000000 + 1);
    memcpy(zip->str + SIZE_IN_LOCAL_HEADER, &size, sizeof size);
    for (size_t at = 0; at + SIZE_IN_DIRECTORY < zip->len; at++)
        if (memcmp(zip->str + at, "PK\1\2", 4) == 0)
            memcpy(zip->str + at + SIZE_IN_DIRECTORY, &size, sizeof size);
    assert_refused(NULL, "limit of 250 MB", "hub", save("bomb.zip", zip->str, zip->len));
}

static char *repeated(const char *start, char filler, size_t count, const char *end) {
    g_autofree char *middle = g_strnfill(count, filler);
    return g_strconcat(start, middle, end, NULL);
}

TEST(each_limit_is_named) {
    g_autofree char *most_rows = repeated("t,a\n0,5", '\n', MAX_TRACE_ROWS, "");
    g_autofree char *rows = g_strconcat(most_rows, "\n", NULL);
    g_autofree char *columns = repeated("t", ',', MAX_TRACE_COLUMNS, "a\n");
    g_autofree char *values = repeated("{\"a\": \"", ',', MAX_JSON_VALUES, "\"}");
    g_autofree char *longest_name = repeated("t,host,cpu\n0,", 'a', MAX_IMPORTED_NAME_BYTES, ",5\n");
    g_autofree char *name = repeated("t,host,cpu\n0,", 'a', MAX_IMPORTED_NAME_BYTES + 1, ",5\n");
    assert_trace(most_rows, "at 0 set a cpu=5%\n", "", "cpu");
    assert_trace_refused(rows, "limit of 5000000 rows", "cpu");
    assert_trace_refused(columns, "limit of 100000 columns", "cpu");
    assert_refused(values, "limit of 3000000 values", "hub", "-");
    assert_trace(longest_name, "at 0 set b cpu=5%\n", "", "cpu", "--name=b");
    assert_trace_refused(name, "limit of 1000 bytes", "cpu");
    assert_trace_refused("t,a\n-9000,5\n3650000,5\n", "limit of 10000 years", "cpu", "--time-unit=d");
}

static void replay_fuzz_inputs(const char *folder, const char *(*breaks_promise)(const char *, size_t)) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    assert_non_null(files);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        gsize length;
        assert_true(g_file_get_contents(path, &bytes, &length, NULL));
        const char *broken = breaks_promise(bytes, length);
        if (broken) fail_msg("%s breaks the promise that %s", path, broken);
    }
}

TEST(the_fuzzers_inputs_keep_every_promise) {
    replay_fuzz_inputs("tests/fuzz/import_hub", hub_breaks_promise);
    replay_fuzz_inputs("tests/fuzz/import_trace", trace_breaks_promise);
}

TEST_SUITE("import/input", cmocka_unit_test(a_zip_reads_like_its_entries_and_not_at_all_if_damaged),
           cmocka_unit_test(a_gzip_reads_like_its_text_and_not_at_all_if_damaged),
           cmocka_unit_test(marked_utf16_needs_no_flag),
           cmocka_unit_test(a_zip_is_refused_for_the_size_that_it_states),
           cmocka_unit_test(each_limit_is_named), cmocka_unit_test(the_fuzzers_inputs_keep_every_promise))
