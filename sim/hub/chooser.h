/* The one place where the hub's undocumented choices are made: ties (P5) and the order of the queue (S4). */
#pragma once

#include "kernel/random.h"
#include "model/settings.h"

typedef struct {
    Stream tie_draws, queue_draws;
    uint64_t jobs_queued;
    uint64_t queue_contests;
    uint32_t (*tie_breaker)(void *context, uint32_t count); /* if set, it decides every tie */
    void *context;
} Chooser;

/* If so, there is no need to count a tie. */
static inline bool chooser_takes_first(const Chooser *chooser, Ties ties) {
    return ties == TIES_FIRST && !chooser->tie_breaker;
}

/* The place of the engine to take, among `count` that rank equal. */
static inline uint32_t chooser_break_tie(Chooser *chooser, Ties ties, uint32_t count) {
    if (chooser_takes_first(chooser, ties) || count == 1) return 0;
    if (chooser->tie_breaker) return chooser->tie_breaker(chooser->context, count) % count;
    return ties == TIES_RANDOM ? stream_below(&chooser->tie_draws, count) : count - 1;
}

/* The job of the lowest rank is tried first. */
static inline uint64_t chooser_queue_rank(Chooser *chooser, QueueOrder order, bool has_rivals) {
    if (order == QUEUE_OLDEST) return chooser->jobs_queued++;
    chooser->queue_contests += has_rivals;
    return stream_next(&chooser->queue_draws);
}
