/* The queue of timers, earliest first.
 *
 * It is a hierarchical timing wheel, so a timer costs a few moves whatever the number waiting, the rate or
 * the spread of delays. Only the few that are about to fall due are kept sorted. */
#pragma once

#include "base/array.h"
#include "base/time.h"

#include <stdbool.h>

typedef struct {
    Millis time_ms;
    uint64_t order;   /* among the timers of one instant */
    uint64_t carried; /* the owner's own, as is the subject */
    uint32_t subject;
} Timer;

/* The whole order of events. */
static inline bool timer_is_before(const Timer *a, const Timer *b) {
    return a->time_ms != b->time_ms ? a->time_ms < b->time_ms : a->order < b->order;
}

enum { WHEEL_DIGIT_BITS = 6, WHEEL_SLOTS = 1 << WHEEL_DIGIT_BITS, WHEEL_LEVELS = 11 };

typedef struct {
    uint32_t end; /* in `chunks`, just past its newest timer */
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
    IdArray free_chunks;
} Queue;

void queue_init(Queue *queue, ArraySet *owner);
void queue_clear(Queue *queue);
void queue_push(Queue *queue, Timer timer);

void queue_refill(Queue *queue, Millis until_ms);

/* The first timer, if it falls due by `until_ms`. It stays valid until the queue next changes. */
static inline const Timer *queue_peek(Queue *queue, Millis until_ms) {
    if (!queue->near.count || queue->near_disordered) queue_refill(queue, until_ms);
    if (!queue->near.count) return NULL;
    const Timer *first = &queue->near.at[queue->near.count - 1];
    return first->time_ms <= until_ms ? first : NULL;
}

/* Takes the timer that queue_peek() has just shown. */
static inline Timer queue_pop(Queue *queue) {
    return queue->near.at[--queue->near.count];
}

/* The timer that many places behind the first, if it is known yet: a hint for prefetching. */
static inline const Timer *queue_upcoming(const Queue *queue, uint32_t places) {
    return places < queue->near.count ? &queue->near.at[queue->near.count - 1 - places] : NULL;
}
