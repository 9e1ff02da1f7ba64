#include "output/json.h"
#include "support/suite.h"

#include <math.h>

TEST(commas_come_only_between_values) {
    g_autoptr(GString) out = g_string_new(NULL);
    open_object(out, NULL);
    put_text(out, "ends {", "with [ ");
    put_text(out, "none", NULL);
    open_list(out, "empty");
    close_list(out);
    put_line(out, 1);
    open_list(out, "items");
    put_line(out, 2);
    put_number(out, NULL, 0.1);
    put_number(out, NULL, NAN);
    put_line(out, 2);
    put_integer(out, NULL, INT64_MAX);
    put_flag(out, NULL, true);
    close_list(out);
    close_object(out);
    assert_string_equal(out->str, "{\"ends {\": \"with [ \", \"none\": null, \"empty\": [],\n"
                                  " \"items\": [\n  0.1, null,\n  9223372036854775807, true]}");
}

TEST_SUITE("output/json", cmocka_unit_test(commas_come_only_between_values))
