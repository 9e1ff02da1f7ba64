#include "base/heap.h"
#include "kernel/random.h"
#include "support/suite.h"

#include <stdbool.h>

enum { IDS = 200 };

TEST(the_top_is_the_lowest_key_after_any_insertions_and_removals) {
    HeapNode nodes[IDS];
    bool held[IDS] = {0};
    uint32_t top = HEAP_EMPTY;
    Stream stream = {3};
    for (int step = 0; step < 20000; step++) {
        uint32_t id = step % 5 == 0 && top != HEAP_EMPTY ? top : stream_below(&stream, IDS);
        if (!held[id]) nodes[id].key = stream_next(&stream);
        top = held[id] ? heap_remove(nodes, top, id) : heap_insert(nodes, top, id);
        held[id] = !held[id];

        uint32_t lowest = HEAP_EMPTY;
        for (uint32_t i = 0; i < IDS; i++)
            if (held[i] && (lowest == HEAP_EMPTY || nodes[i].key < nodes[lowest].key)) lowest = i;
        assert_int_equal(top, lowest);
    }
}

TEST_SUITE("base/heap", cmocka_unit_test(the_top_is_the_lowest_key_after_any_insertions_and_removals))
