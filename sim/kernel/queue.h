/* The queue of timers, earliest first.
 *
 * It is a hierarchical timing wheel, so a timer costs a few moves whatever the number waiting, the rate or
 * the spread of delays. Only the few that are about to fall due are kept sorted. */
#pragma once

#include "base/array.h"
#include "base/hints.h"
#include "base/time.h"

#include <stdbool.h>

typedef struct {
    Millis time_ms;
    uint64_t order;   /* among the timers of one instant */
    uint64_t carried; /* the owner's own, as are the rest */
    uint32_t subject, whereabouts;
} Timer;

/* The whole order of events. */
static inline bool timer_is_before(const Timer *a, const Timer *b) {
    if (RARELY(a->time_ms == b->time_ms)) return a->order < b->order;
    return a->time_ms < b->time_ms;
}

enum { WHEEL_DIGIT_BITS = 6, WHEEL_SLOTS = 1 << WHEEL_DIGIT_BITS, WHEEL_LEVELS = 11 };

typedef struct {
    uint32_t end, limit; /* in `chunks`: just past its newest timer, and past that timer's chunk */
    uint32_t count;
} WheelSlot;

typedef struct {
    ARRAY(Timer) near; /* every timer before `horizon_ms`, the earliest last */
    bool near_disordered;
    Millis horizon_ms;

    /* A later timer stands at the level of the highest digit in which its time differs from `base_ms`. */
    Millis base_ms;
    uint32_t occupied_levels;
    uint64_t occupied[WHEEL_LEVELS];
    WheelSlot slots[WHEEL_LEVELS][WHEEL_SLOTS];
    ARRAY(Timer) chunks;
    IdArray earlier; /* by chunk: the slot's chunk before it. Apart, so that a chain can be read ahead of its
                        timers. */
    IdArray free_chunks;

    /* A ring of timers that came in order, and so need no sorting. */
    ARRAY(Timer) lane;
    uint32_t lane_first, lane_count;

    /* If set, it is shown most timers shortly before they fall due, so that their subjects can be prefetched.
     */
    void (*foresee)(void *context, const Timer *timers, uint32_t count);
    void *context;
} Queue;

void queue_init(Queue *queue, ArraySet *owner);
void queue_clear(Queue *queue);
void queue_push(Queue *queue, Timer timer);

/* As queue_push(), but cheaper if timers come in order, as those set a fixed time ahead do. */
void queue_push_in_order(Queue *queue, Timer timer);

/* A timer some places down the lane, or NULL: a hint for prefetching. */
const Timer *queue_peek_lane(const Queue *queue, uint32_t place);

/* Takes the first timer, if it is before `limit`. */
bool queue_pop_before(Queue *queue, const Timer *limit, Timer *first);
