#include "kernel/random.h"
#include "support/suite.h"

TEST(select_finds_each_set_bit_in_turn) {
    Stream stream = {5};
    for (int round = 0; round < 500; round++) {
        uint64_t word =
            round ? stream_next(&stream) & (round % 2 ? stream_next(&stream) : UINT64_MAX) : UINT64_MAX;
        uint32_t skip = 0;
        for (uint32_t position = 0; position < WORD_BITS; position++)
            if (word & bit_at(position)) assert_int_equal(bits_select(word, skip++), position);
    }
}

TEST_SUITE("base/bits", cmocka_unit_test(select_finds_each_set_bit_in_turn))
