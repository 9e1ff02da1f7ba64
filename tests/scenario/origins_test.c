#include "scenario/origins.h"
#include "support/suite.h"

#include <glib.h>

TEST(every_name_and_stage_leads_to_its_own_row) {
    for (uint32_t row = 0; row < origin_count(); row++) {
        assert_int_equal(origin_find(origin_at(row)->name), row);
        g_auto(GStrv) stages = g_strsplit(origin_at(row)->stages, " ", -1);
        for (char **stage = stages; *stage; stage++) {
            g_autofree char *name = g_strconcat("com_streamsets_pipeline_stage_", *stage, NULL);
            assert_int_equal(origin_of_stage(name), row);
        }
    }
}

TEST(the_documented_origins_have_the_documented_kinds) {
    assert_int_equal(origin_at(origin_find("SFTP"))->kind, SOURCE_SHARED);
    assert_int_equal(origin_at(origin_find("directory"))->kind, SOURCE_LOCAL);
    assert_int_equal(origin_at(origin_find("file-tail"))->kind, SOURCE_LOCAL);
    assert_int_equal(origin_at(origin_find("kafka"))->kind, SOURCE_PARTITIONED);
}

TEST(a_part_of_a_stage_name_is_unknown) {
    assert_int_equal(origin_of_stage("com_streamsets_pipeline_stage_origin_s3"), NO_ID);
    assert_int_equal(origin_of_stage("com_streamsets_pipeline_stage_"), NO_ID);
    assert_int_equal(origin_of_stage("com_acme_origin_s3_AmazonS3DSource"), NO_ID);
}

TEST_SUITE("scenario/origins", cmocka_unit_test(every_name_and_stage_leads_to_its_own_row),
           cmocka_unit_test(the_documented_origins_have_the_documented_kinds),
           cmocka_unit_test(a_part_of_a_stage_name_is_unknown))
