#include "kernel/queue.h"
#include "kernel/random.h"
#include "support/suite.h"

typedef struct {
    ArraySet arrays;
    Queue queue;
    ARRAY(Timer) plain; /* the same timers, unsorted */
    Millis now_ms;
    uint64_t pushed;
} Pair;

static void push_both(Pair *pair, Stream *stream, Millis delay_ms) {
    Timer timer = {
        .time_ms = pair->now_ms + delay_ms, .order = stream_next(stream), .carried = pair->pushed++};
    if (timer.order % 4) queue_push(&pair->queue, timer);
    else queue_push_in_order(&pair->queue, timer);
    ARRAY_PUSH(pair->plain, timer);
}

static void pop_both(Pair *pair, Millis until_ms) {
    Timer *first = NULL;
    ARRAY_FOR_EACH (timer, pair->plain)
        if (timer->time_ms <= until_ms && (!first || timer_is_before(timer, first))) first = timer;
    Timer popped, limit = {.time_ms = until_ms + 1};
    assert_int_equal(queue_pop_before(&pair->queue, &limit, &popped), first != NULL);
    if (!first) return;
    assert_int_equal(popped.carried, first->carried);
    pair->now_ms = first->time_ms;
    *first = pair->plain.at[--pair->plain.count];
}

static Millis any_delay(Stream *stream, uint32_t most_bits) {
    return (Millis)(stream_next(stream) & (bit_at(stream_below(stream, most_bits)) - 1));
}

static void check_foreseen(void *context, const Timer *timers, uint32_t count) {
    const Pair *pair = context;
    for (uint32_t i = 0; i < count; i++) assert_true(timers[i].time_ms >= pair->now_ms);
}

TEST(pops_in_order_under_bursts_ties_and_skewed_delays) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        Stream stream = {seed};
        Pair pair = {0};
        queue_init(&pair.queue, &pair.arrays);
        ARRAY_ENROL(&pair.arrays, pair.plain, 0);
        if (seed % 2) pair.queue.foresee = check_foreseen;
        pair.queue.context = &pair;
        uint32_t bits = 2 + (uint32_t)seed;
        for (int round = 0; round < 30; round++) {
            uint32_t burst = stream_below(&stream, 150), burst_bits = 1 + stream_below(&stream, bits);
            for (uint32_t i = 0; i < burst; i++) push_both(&pair, &stream, any_delay(&stream, burst_bits));
            for (uint32_t i = stream_below(&stream, 200); i > 0; i--) {
                pop_both(&pair, pair.now_ms + any_delay(&stream, bits + 2));
                if (i % 3 == 0) push_both(&pair, &stream, any_delay(&stream, bits));
            }
        }
        while (pair.plain.count) pop_both(&pair, NEVER);
        pop_both(&pair, NEVER);
        array_set_free(&pair.arrays);
    }
}

TEST(timers_a_fixed_time_ahead_stay_in_order_as_their_lane_grows) {
    Pair pair = {0};
    queue_init(&pair.queue, &pair.arrays);
    Millis pushed = 0, popped = 0;
    for (int round = 0; round < 500; round++) {
        for (int i = 0; i < 3; i++) queue_push_in_order(&pair.queue, (Timer){.time_ms = pushed++});
        for (int i = 0; i < 2; i++) {
            Timer timer;
            assert_true(queue_pop_before(&pair.queue, &(Timer){.time_ms = NEVER}, &timer));
            assert_int_equal(timer.time_ms, popped++);
        }
    }
    array_set_free(&pair.arrays);
}

TEST(memory_follows_the_timers_waiting_not_those_gone) {
    Pair pair = {0};
    Stream stream = {1};
    queue_init(&pair.queue, &pair.arrays);
    for (int i = 0; i < 1000; i++) queue_push(&pair.queue, (Timer){.time_ms = i});
    for (int i = 0; i < 200000; i++) {
        Timer timer;
        assert_true(queue_pop_before(&pair.queue, &(Timer){.time_ms = NEVER}, &timer));
        timer.time_ms += stream_below(&stream, 100000);
        queue_push(&pair.queue, timer);
    }
    assert_in_range(pair.queue.chunks.count, 1000, 8000);
    array_set_free(&pair.arrays);
}

TEST_SUITE("kernel/queue", cmocka_unit_test(pops_in_order_under_bursts_ties_and_skewed_delays),
           cmocka_unit_test(timers_a_fixed_time_ahead_stay_in_order_as_their_lane_grows),
           cmocka_unit_test(memory_follows_the_timers_waiting_not_those_gone))
