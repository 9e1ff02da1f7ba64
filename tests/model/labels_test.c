#include "model/labels.h"
#include "support/suite.h"

enum { LABELS = 6, SUBSETS = 1 << LABELS };

TEST(sets_behave_as_bit_masks_do) {
    struct {
        ArraySet arrays;
        LabelSets table;
        IdArray labels;
    } own = {0};
    label_sets_init(&own.table, &own.arrays, NULL);
    ARRAY_ENROL(&own.arrays, own.labels, 0);
    LabelSetId ids[SUBSETS];
    for (unsigned mask = 0; mask < SUBSETS; mask++) {
        own.labels.count = 0;
        for (unsigned i = 2 * LABELS; i-- > 0;) /* descending, and each twice */
            if (mask >> (i % LABELS) & 1) ARRAY_PUSH(own.labels, i % LABELS);
        ids[mask] = label_sets_intern(&own.table, &own.labels);
    }
    assert_int_equal(ids[0], NO_LABELS);
    for (unsigned a = 0; a < SUBSETS; a++) {
        for (unsigned b = 0; b < SUBSETS; b++) {
            assert_int_equal(label_sets_union(&own.table, ids[a], ids[b]), ids[a | b]);
            assert_int_equal(label_sets_without(&own.table, ids[a], ids[b]), ids[a & ~b]);
            assert_int_equal(label_sets_match(&own.table, ids[a], ids[b]), (a & b) == b);
        }
    }
    assert_int_equal(own.table.sets.count, SUBSETS);
    array_set_free(&own.arrays);
}

TEST_SUITE("model/labels", cmocka_unit_test(sets_behave_as_bit_masks_do))
