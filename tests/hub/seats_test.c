#include "hub/seats.h"
#include "kernel/random.h"
#include "support/suite.h"

#include <stdbool.h>

enum { INSTANCES = 400, ENGINES = 2 };

TEST(an_engine_lists_just_those_seated_and_uses_its_seats_again) {
    struct {
        ArraySet arrays;
        Seats seats;
        IdArray listed;
    } own = {0};
    seats_init(&own.seats, &own.arrays);
    ARRAY_ENROL(&own.arrays, own.listed, 0);
    Seating engines[ENGINES] = {0};
    uint32_t seat_of[INSTANCES] = {0}; /* no one sits in row 0 */
    Stream stream = {1};
    for (int step = 0; step < 5000; step++) {
        uint32_t instance = stream_below(&stream, INSTANCES), engine = instance % ENGINES;
        if (seat_of[instance]) seats_give_up(&own.seats, &engines[engine], seat_of[instance]);
        seat_of[instance] = seat_of[instance] ? 0 : seats_take(&own.seats, &engines[engine], instance);

        seats_list(&own.seats, &engines[engine], &own.listed);
        ids_sort(&own.listed);
        uint32_t count = 0;
        for (uint32_t each = engine; each < INSTANCES; each += ENGINES)
            if (seat_of[each]) assert_true(count < own.listed.count && own.listed.at[count++] == each);
        assert_int_equal(own.listed.count, count);
    }
    assert_in_range(own.seats.instances.count, INSTANCES / 2, INSTANCES);
    array_set_free(&own.arrays);
}

TEST_SUITE("hub/seats", cmocka_unit_test(an_engine_lists_just_those_seated_and_uses_its_seats_again))
