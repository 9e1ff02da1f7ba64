#include "output/embedded.h"

#include "support/command.h"
#include "support/suite.h"

#include <string.h>

TEST(each_file_is_as_on_disk_and_in_order) {
    assert_non_null(EMBEDDED_FILES[0].path);
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        g_autofree char *text = read_whole_file(file->path);
        assert_string_equal(embedded_text(file->path), text);
        assert_int_equal(file->length, strlen(text));
        if (file > EMBEDDED_FILES) assert_true(strcmp(file[-1].path, file->path) < 0);
    }
}

TEST_SUITE("output/embedded", cmocka_unit_test(each_file_is_as_on_disk_and_in_order))
